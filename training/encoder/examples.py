"""Reads the examples that `go run ./training/examples` writes, and deals them into batches."""

import json
import math
import random
from dataclasses import dataclass
from pathlib import Path

import torch
from transformers import PreTrainedTokenizerBase

MAX_TOKENS = 72
BATCH_TOKENS = 1400
# Leaving words out does the work of dropout, which takes a third of a step's time on a CPU.
DROPPED_SHARE = 0.08


@dataclass(frozen=True)
class Example:
    tokens: list[int]
    row: int
    # How often an epoch shows it, and how much it then counts.
    rate: float
    weight: float


@dataclass(frozen=True)
class Examples:
    labels: list[str]
    # How surely each kind of example (a row) has each label (to 1) or lacks it (to -1).
    targets: torch.Tensor
    items: list[Example]


@dataclass(frozen=True)
class Batch:
    tokens: torch.Tensor
    targets: torch.Tensor
    weights: torch.Tensor


def read(path: Path, tokeniser: PreTrainedTokenizerBase) -> Examples:
    with path.open(encoding="utf-8", newline="\n") as lines:
        header, *groups = map(json.loads, lines)
    items = []
    for row, group in enumerate(groups):
        texts = tokeniser([e["text"] for e in group["examples"]], truncation=True, max_length=MAX_TOKENS)
        # Time goes to what teaches most: weighty examples, and those with a label.
        interest = 1.0 if max(group["targets"]) > 0 else 0.5
        for tokens, example in zip(texts["input_ids"], group["examples"], strict=True):
            rate = interest * math.sqrt(example["weight"])
            items.append(Example(tokens, row, rate, example["weight"] / rate))
    return Examples(header["labels"], torch.tensor([g["targets"] for g in groups], dtype=torch.float32), items)


def epoch(examples: Examples, dice: random.Random) -> list[list[Example]]:
    """Returns batches of examples of like length, each example as often as its rate says."""
    drawn = [e for e in examples.items for _ in range(int(e.rate + dice.random()))]
    dice.shuffle(drawn)
    batches = by_length(drawn)
    dice.shuffle(batches)
    return batches


def by_length(items: list[Example]) -> list[list[Example]]:
    # Short texts fill a batch sooner than their tokens say, so that no step rests on hundreds of them.
    overhead = 6
    batches: list[list[Example]] = [[]]
    for item in sorted(items, key=lambda e: len(e.tokens)):
        if (len(batches[-1]) + 1) * (len(item.tokens) + overhead) > BATCH_TOKENS:
            batches.append([])
        batches[-1].append(item)
    return batches


def collate(examples: Examples, items: list[Example], dice: random.Random, device: torch.device) -> Batch:
    """Thins every text to a little under the shortest one's length, so that none needs padding."""
    inner = min(len(e.tokens) for e in items) - 2
    inner -= int(inner * DROPPED_SHARE)
    tokens = []
    for e in items:
        kept = sorted(dice.sample(range(1, len(e.tokens) - 1), inner))
        tokens.append([e.tokens[0], *(e.tokens[i] for i in kept), e.tokens[-1]])
    return Batch(
        torch.tensor(tokens, device=device),
        examples.targets[[e.row for e in items]].to(device),
        torch.tensor([e.weight for e in items], device=device),
    )
