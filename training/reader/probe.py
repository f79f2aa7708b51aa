"""Writes the scores that PyTorch gives one window, which the tests of models/reader hold the Go code to."""

import argparse
import json
from pathlib import Path

import torch

from network import MARKS, Reader
from windows import IN_PASSAGE, TOKENS

# "[CLS] which port does it use ? [SEP]", and "the back ##door uses port 80 to reach its server . [SEP]".
QUESTION = [101, 2029, 3417, 2515, 2009, 2224, 1029, 102]
PASSAGE = [1996, 2067, 23835, 3594, 3417, 3770, 2000, 3362, 2049, 8241, 1012, 102]


def probe(reader: Reader) -> str:
    pieces = QUESTION + PASSAGE * 3
    # Every mark is set on some token.
    marks = [0] * len(QUESTION) + [IN_PASSAGE | 1 << (i % MARKS) for i in range(3 * len(PASSAGE))]
    inputs = (torch.tensor([part + [0] * (TOKENS - len(part))], device=reader.words.device) for part in (pieces, marks))
    reader.eval().coarsen()
    scores = reader(*inputs)[0, : len(pieces)].double().round(decimals=3).tolist()
    return json.dumps({"tokens": [{"id": p, "marks": m} for p, m in zip(pieces, marks, strict=True)], "scores": scores})


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("start", "model", "out"):
        parser.add_argument(name, type=Path)
    args = parser.parse_args()
    start = torch.load(args.start)
    model = Reader(start["bert"], start["words"], 0)
    model.load_state_dict(torch.load(args.model, map_location="cpu")["model"])
    args.out.write_text(probe(model) + "\n")
