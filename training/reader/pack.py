"""Turns the model that fit.py left into the weights file that `Tagger` in internal/ml/encoder reads."""

import argparse
import struct
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch

from export import Array, floats, join, panels
from network import BLOCK, HEADS, LEVELS, nearest
from windows import TOKENS

MAGIC = b"tagger01"


def linear(state: dict[str, torch.Tensor], name: str, rows: Array, block: int = 0) -> bytes:
    """Returns some rows of one block of a layer's inputs. The blocks are added up, so only one has the biases."""
    outputs = len(state[f"{name}.bias"])
    scales = state[f"{name}.scales"].view(outputs, -1, 1)[rows, block]
    codes = nearest(state[f"{name}.weight"].view(outputs, -1, BLOCK)[rows, block] / scales).numpy().astype(np.int8)
    *heads, weights = panels(codes, scales.numpy(), state[f"{name}.bias"][rows].numpy() * (block == 0))
    nibbles: Array = np.searchsorted(LEVELS, weights).astype(np.uint8)
    return join(*heads, nibbles[..., 0::2] | nibbles[..., 1::2] << 4)


def norm(state: dict[str, torch.Tensor], name: str) -> bytes:
    return floats(torch.stack([state[f"{name}.weight"], state[f"{name}.bias"]], dim=1))


def pack(state: dict[str, torch.Tensor]) -> Iterator[bytes]:
    dim, inner = len(state["norm.bias"]), len(state["layers.0.up.bias"])
    layers, features = sum(name.endswith(".up.bias") for name in state), np.arange(dim)
    yield MAGIC + struct.pack("<5IfI16b", dim, HEADS, TOKENS, inner // BLOCK, BLOCK, 1e-12, layers, *LEVELS)
    yield from (
        floats(part) for part in (state["marks"], state["head.weight"].T, state["head.bias"], state["positions"])
    )
    yield norm(state, "norm")
    for name in (f"layers.{i}" for i in range(layers)):
        for rows in np.split(features, HEADS):
            yield linear(state, f"{name}.qkv", np.hstack([rows, rows + dim, rows + 2 * dim]))
        yield linear(state, f"{name}.merge", features)
        yield norm(state, f"{name}.attention_norm")
        for block, rows in enumerate(np.split(np.arange(inner), inner // BLOCK)):
            yield linear(state, f"{name}.up", rows)
            yield linear(state, f"{name}.down", features, block)
        yield norm(state, f"{name}.norm")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path)
    parser.add_argument("out", type=Path)
    args = parser.parse_args()
    args.out.write_bytes(b"".join(pack(torch.load(args.model, map_location="cpu")["model"])))
