"""The rise and fall of the learning rates, and the checkpoints, that the encoder and the reader are trained with."""

import time
from collections.abc import Iterator
from pathlib import Path

import torch

CHECKPOINT_SECONDS = 600


def steps(
    model: torch.nn.Module, optimiser: torch.optim.Optimizer, count: int, warm_up: float, checkpoint: Path
) -> Iterator[int]:
    """Yields the steps, from 1 to count, that the checkpoint lacks, with the rates set for each.

    The rates rise to the optimiser's own over the first share of the steps, warm_up, and then fall to nothing.
    At the end the checkpoint holds the finished weights, under "model".
    """
    rates, done = [group["lr"] for group in optimiser.param_groups], 0
    if checkpoint.exists():
        state = torch.load(checkpoint, map_location="cpu")
        if state["steps"] != count:
            raise SystemExit(f"{checkpoint} is of a run with other examples or settings: delete it")
        model.load_state_dict(state["model"])
        optimiser.load_state_dict(state["optimiser"])
        done = state["done"]

    saved = time.monotonic()
    for step in range(done + 1, count + 1):
        progress = (step - 0.5) / count
        for group, rate in zip(optimiser.param_groups, rates, strict=True):
            group["lr"] = rate * min(progress / warm_up, (1 - progress) / (1 - warm_up))
        yield step
        if step == count or time.monotonic() - saved > CHECKPOINT_SECONDS:
            state = {"model": model.state_dict(), "optimiser": optimiser.state_dict(), "done": step, "steps": count}
            torch.save(state, checkpoint.with_suffix(".part"))
            checkpoint.with_suffix(".part").replace(checkpoint)
            saved = time.monotonic()
