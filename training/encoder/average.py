"""Averages the weights of encoders that were tuned from one base, and of the base itself.

The mean of two stages does about as well as running both. The base's share gives back what tuning takes from search.
"""

import argparse
from pathlib import Path

from transformers import AutoModel, AutoTokenizer


def average(shares: dict[str, float], out: Path) -> None:
    models = {name: AutoModel.from_pretrained(name) for name in shares}
    states = {name: model.state_dict() for name, model in models.items()}
    first, total = next(iter(shares)), sum(shares.values())
    mean = {key: sum(share / total * states[name][key] for name, share in shares.items()) for key in states[first]}
    models[first].load_state_dict(mean)
    models[first].save_pretrained(out)
    AutoTokenizer.from_pretrained(first).save_pretrained(out)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("--add", nargs=2, action="append", required=True, metavar=("SHARE", "MODEL"))
    args = parser.parse_args()
    average({name: float(share) for share, name in args.add}, args.out)
