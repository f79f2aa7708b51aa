"""What the benchmarks share: building and timing commands, reading a corpus, and printing the table."""

import gzip
import json
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
HEADER = "| Job | Dossier | Peer | Peer's time | Ratio |\n|---|---|---|---|---|"


@dataclass
class Cost:
    wall: float
    cpu: float
    # The largest resident size of the process or any one of its children.
    peak_mb: float


def run(command: Sequence[str | Path], cache: Path | None = None) -> Cost:
    env = os.environ | ({"XDG_CACHE_HOME": str(cache)} if cache else {})
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, env=env)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"failed: {' '.join(map(str, command))}")
    return Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def median(command: Sequence[str | Path], runs: int) -> Cost:
    costs = [run(command) for _ in range(runs + 1)][1:]
    wall, cpu = statistics.median(c.wall for c in costs), statistics.median(c.cpu for c in costs)
    return Cost(wall, cpu, max(c.peak_mb for c in costs))


def row(job: str, ours: float, peer: str, theirs: float) -> None:
    print(f"| {job} | {ours:.3f} s | {peer} | {theirs:.3f} s | {theirs / ours:.1f} |", flush=True)


def build(package: str, folder: Path) -> Path:
    program = folder / Path(package).name
    subprocess.run(["go", "build", "-o", program, f"./{package}"], cwd=ROOT, check=True)
    return program


def read_corpus(corpus: Path) -> list[str]:
    with gzip.open(corpus, "rt", encoding="utf-8", newline="\n") as lines:
        return [json.loads(line)["text"] for line in lines]


def write_texts(texts: Sequence[str], folder: Path) -> Path:
    folder.mkdir()
    for i, text in enumerate(texts):
        (folder / f"{i}.txt").write_text(text, encoding="utf-8")
    return folder
