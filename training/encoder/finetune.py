"""Fine-tunes the sentence encoder on ATT&CK's techniques. models/encoder/README.md gives the whole recipe.

A run that is interrupted goes on from its last checkpoint when the same command is given again.
"""

import argparse
import random
import time
from pathlib import Path

import torch
from transformers import AutoModel, AutoTokenizer

import course
import examples
from tutor import Tutor

BASE = "sentence-transformers/all-MiniLM-L6-v2"
HEAD_RATE = 1e-3
# Each layer learns this much slower than the one above, which keeps the lower ones general.
LAYER_DECAY = 0.9
WARM_UP_SHARE = 0.05


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("examples", type=Path, help="file that `go run ./training/examples` wrote")
    parser.add_argument("out", type=Path, help="folder for the model and its checkpoint")
    parser.add_argument("--start", default=BASE, help="model to start from: a name, or the folder of an earlier run")
    parser.add_argument("--epochs", type=int, default=3)
    parser.add_argument("--rate", type=float, default=2e-4, help="the top layer's highest learning rate")
    parser.add_argument("--seed", type=int, default=1)
    return parser.parse_args()


def optimiser_for(tutor: Tutor, rate: float) -> torch.optim.Optimizer:
    # Words that the examples lack would be left behind if the others moved.
    tutor.encoder.get_submodule("embeddings").requires_grad_(False)
    layers = list(tutor.encoder.get_submodule("encoder.layer").children())
    groups = [
        {"params": layer.parameters(), "lr": rate * LAYER_DECAY**depth} for depth, layer in enumerate(reversed(layers))
    ]
    return torch.optim.AdamW(
        [*groups, {"params": tutor.head.parameters(), "lr": HEAD_RATE}], betas=(0.9, 0.98), fused=True
    )


def fit(tutor: Tutor, data: examples.Examples, args: argparse.Namespace) -> None:
    dice = random.Random(args.seed)
    plan = [items for _ in range(args.epochs) for items in examples.epoch(data, dice)]
    optimiser = optimiser_for(tutor, args.rate)
    started, losses = time.monotonic(), []
    for step in course.steps(tutor, optimiser, len(plan), WARM_UP_SHARE, args.out / "checkpoint.pt"):
        # Each step has its own dice, so that a resumed run takes the same steps.
        batch = examples.collate(data, plan[step - 1], random.Random(f"{args.seed} {step}"), tutor.head.weight.device)
        loss = tutor.loss(batch)
        torch.autograd.backward(loss)
        optimiser.step()
        optimiser.zero_grad()
        losses.append(loss.item() / batch.weights.sum().item())
        if step % 50 == 0:
            print(
                f"step {step} of {len(plan)}: loss {sum(losses[-50:]) / 50:.3f}, {time.monotonic() - started:.0f} s",
                flush=True,
            )


def main() -> None:
    args = arguments()
    args.out.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(args.seed)
    tokeniser = AutoTokenizer.from_pretrained(args.start)
    data = examples.read(args.examples, tokeniser)
    # Evaluation mode only turns dropout off. On texts this short, fused attention slows a CPU by a third.
    tutor = Tutor(AutoModel.from_pretrained(args.start, attn_implementation="eager"), data.labels).eval()
    tutor.to("cuda" if torch.cuda.is_available() else "cpu")
    if (head := Path(args.start) / "head.pt").exists():
        tutor.head.load_state_dict(torch.load(head, map_location="cpu"))
    else:
        tutor.centre_head(data, random.Random(args.seed))
    fit(tutor, data, args)
    tutor.encoder.save_pretrained(args.out)
    tokeniser.save_pretrained(args.out)
    torch.save(tutor.head.state_dict(), args.out / "head.pt")
    (args.out / "checkpoint.pt").unlink(missing_ok=True)


if __name__ == "__main__":
    main()
