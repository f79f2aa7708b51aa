"""Trains the reader of answers. models/reader/README.md gives the whole recipe.

A run that is interrupted goes on from its last checkpoint when the same command is given again.
"""

import argparse
import time
from pathlib import Path

import numpy as np
import torch

import course
import spans
import windows
from network import Reader

NEW_RATE = 1e-3
LAYER_DECAY = 0.95
WARM_UP_SHARE = 0.06
# From this share of the steps on, the network computes with four-bit weights.
COARSE_SHARE = 0.8


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("windows", type=Path, help="file that `go run ./training/answers` wrote")
    parser.add_argument("start", type=Path, help="file that start.py wrote")
    parser.add_argument("out", type=Path, help="file for the checkpoint, which at the end holds the model")
    parser.add_argument("--epochs", type=int, default=1)
    parser.add_argument("--batch", type=int, default=6, help="questions in a step")
    parser.add_argument("--sample", type=int, default=3, help="windows of each question in a step")
    parser.add_argument("--rate", type=float, default=1.5e-4, help="the top layer's highest learning rate")
    parser.add_argument("--dropout", type=float, default=0, help="of use with several epochs")
    return parser.parse_args()


def optimiser_for(reader: Reader, rate: float) -> torch.optim.Optimizer:
    groups = [
        {"params": [reader.marks, *reader.head.parameters()], "lr": NEW_RATE},
        {"params": [reader.positions, *reader.norm.parameters()], "lr": rate},
    ]
    for depth, layer in enumerate(reversed(reader.layers)):
        groups.append({"params": list(layer.parameters()), "lr": rate * LAYER_DECAY**depth})
    return torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)


def scores_of(reader: Reader, batch: windows.Batch) -> torch.Tensor:
    with torch.autocast("cuda", torch.bfloat16, enabled=batch.pieces.is_cuda):
        scores: torch.Tensor = reader(batch.pieces, batch.marks)
    return scores


def fit(reader: Reader, questions: list[windows.Array], args: argparse.Namespace) -> None:
    dice = np.random.default_rng(1)
    order = np.concatenate([dice.permutation(len(questions)) for _ in range(args.epochs)])
    steps, optimiser, started = len(order) // args.batch, optimiser_for(reader, args.rate), time.monotonic()
    for step in course.steps(reader, optimiser, steps, WARM_UP_SHARE, args.out):
        if (step - 0.5) / steps > COARSE_SHARE:
            reader.coarsen()
        # Each step has its own dice, so that a resumed run takes the same steps.
        dice = np.random.default_rng([1, step])
        chosen = [
            windows.sample(questions[i], args.sample, dice) for i in order[(step - 1) * args.batch :][: args.batch]
        ]
        batch = windows.collate(chosen, reader.words.device)
        loss = spans.loss(scores_of(reader, batch), batch, args.batch)
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(reader.parameters(), 1)
        optimiser.step()
        optimiser.zero_grad()
        if step % 200 == 0:
            print(f"step {step} of {steps}: loss {loss.item():.2f}, {time.monotonic() - started:.0f} s", flush=True)


def main() -> None:
    args = arguments()
    torch.manual_seed(1)
    start = torch.load(args.start)
    reader = Reader(start["bert"], start["words"], args.dropout).to("cuda" if torch.cuda.is_available() else "cpu")
    fit(reader, [q for q in windows.read(args.windows) if not q["reserved"][0]], args)


if __name__ == "__main__":
    main()
