"""Timing a command or a function, once or until the figure is steady."""

import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

# A trial is repeated at most so often, and for about so many seconds.
MOST_RUNS, PATIENCE = 9, 1.5

MACHINE = frozenset(os.sched_getaffinity(0))


@dataclass(frozen=True)
class Cost:
    seconds: float
    # The largest resident size of a command, or of any one of its children.
    peak_mb: float | None = None


# A trial does a job once.
Trial = Callable[[], Cost]


def run(*command: str | Path, env: Mapping[str, str] | None = None, succeeds: tuple[int, ...] = (0,)) -> Cost:
    """A child's peak memory starts at its parent's, so this process holds no large input and imports no peer."""
    with tempfile.TemporaryFile() as errors:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=errors, env=env)
        _, status, usage = os.wait4(process.pid, 0)
        cost = Cost(time.perf_counter() - start, usage.ru_maxrss / 1024)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode not in succeeds:
            errors.seek(0)
            raise RuntimeError(f"{errors.read()[-500:].decode(errors='replace')}from {' '.join(map(str, command[:6]))}")
        return cost


def timed(work: Callable[[], object]) -> Cost:
    start = time.perf_counter()
    work()
    return Cost(time.perf_counter() - start)


def typical(trial: Trial) -> Cost:
    """Returns the median run. The first only warms up, unless it is so long that warmth is nothing to it."""
    first = trial()
    if first.seconds > 2 * PATIENCE:
        return first
    deadline = time.perf_counter() + PATIENCE
    costs = [trial()]
    while len(costs) < MOST_RUNS and time.perf_counter() < deadline:
        costs += [trial(), trial()]
    return sorted(costs, key=lambda cost: cost.seconds)[len(costs) // 2]


def mean(trials: Iterable[Trial]) -> Trial:
    """Joins trials into one, whose time is their mean."""
    listed = list(trials)

    def each() -> Cost:
        costs = [trial() for trial in listed]
        peak = max((cost.peak_mb for cost in costs if cost.peak_mb), default=None)
        return Cost(statistics.mean(cost.seconds for cost in costs), peak)

    return each


@contextmanager
def cores(count: int | None) -> Iterator[None]:
    """Holds this thread, and all that it starts meanwhile, to that many cores, or frees it to use all."""
    before = os.sched_getaffinity(0)
    os.sched_setaffinity(0, sorted(MACHINE)[:count])
    try:
        yield
    finally:
        os.sched_setaffinity(0, before)
