"""The encoder with a head for ATT&CK's labels, and the loss that it is tuned on. Only the encoder is shipped."""

import random

import torch
from torch import nn
from torch.nn import functional
from transformers import PreTrainedModel

from examples import Batch, Examples, by_length, collate

# Vectors have length 1, as search compares them, so this sets how sharp the scores are.
SHARPNESS = 20.0
POSITIVE_WEIGHT = 2.0
TACTIC_WEIGHT = 0.3


class Tutor(nn.Module):
    parents: torch.Tensor
    others: torch.Tensor

    def __init__(self, encoder: PreTrainedModel, labels: list[str]) -> None:
        super().__init__()
        self.encoder = encoder
        self.head = nn.Linear(encoder.config.hidden_size, len(labels))
        parents = torch.tensor([not label.startswith("TA") and "." not in label for label in labels])
        others = torch.tensor([TACTIC_WEIGHT if label.startswith("TA") else float("." in label) for label in labels])
        self.register_buffer("parents", parents, persistent=False)
        self.register_buffer("others", others, persistent=False)

    def vectors(self, tokens: torch.Tensor) -> torch.Tensor:
        with torch.autocast(tokens.device.type, torch.bfloat16, enabled=has_bfloat16(tokens.device)):
            states = self.encoder(input_ids=tokens).last_hidden_state
        return functional.normalize(states.float().mean(dim=1))

    def loss(self, batch: Batch) -> torch.Tensor:
        scores = self.head(SHARPNESS * self.vectors(batch.tokens))
        has, lacks = batch.targets.clamp(min=0), (-batch.targets).clamp(min=0)
        missed = has * functional.softplus(-scores)
        # The hundreds of wrong techniques share one term, so that they cannot drown the right one.
        rivals = (scores + lacks.log())[:, self.parents]
        wrong = functional.pad(rivals, (0, 1)).logsumexp(dim=1)
        rest = (missed + lacks * functional.softplus(scores)) @ self.others
        each = POSITIVE_WEIGHT * missed[:, self.parents].sum(dim=1) + wrong + rest
        return (each * batch.weights).sum()

    @torch.no_grad()
    def centre_head(self, examples: Examples, dice: random.Random) -> None:
        """Points each label's row at the centre of some of its examples, which gives rare labels a start."""
        per_label, device = 10, self.head.weight.device
        chosen, counts = [], torch.zeros(len(examples.labels))
        for item in dice.sample(examples.items, len(examples.items)):
            has = examples.targets[item.row] > 0
            if (counts[has] < per_label).any():
                chosen.append(item)
                counts += has
        batches = [collate(examples, items, dice, device) for items in by_length(chosen)]
        vectors = torch.cat([self.vectors(b.tokens) for b in batches])
        targets = torch.cat([b.targets for b in batches])
        mean = vectors.mean(dim=0)
        rows = functional.normalize(targets.clamp(min=0).T @ (vectors - mean))
        rows *= torch.where(self.parents, 0.8, 0.4)[:, None]
        self.head.weight.copy_(rows)
        self.head.bias.copy_(-SHARPNESS * rows @ mean - torch.where(self.parents, 7.0, 2.5))


def has_bfloat16(device: torch.device) -> bool:
    """Where the hardware lacks it, bfloat16 is slower than float32."""
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported())
    return bool(torch.cpu._is_avx512_bf16_supported())
