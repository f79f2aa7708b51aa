"""The rows of the result, and their Markdown."""

from dataclasses import dataclass, field
from typing import Literal

from timing import Cost, Trial, typical

HEADER = "| Job | Input | Command | Go API | HTTP | Peak | Peers | Ratio |\n|---|---|--:|--:|--:|--:|---|--:|"

Entrance = Literal["command", "api", "http"]
ENTRANCES: tuple[Entrance, ...] = ("command", "api", "http")


@dataclass
class Row:
    job: str
    input: str
    costs: dict[Entrance, Cost] = field(default_factory=dict)
    # Each peer's cost, or why there is none.
    peers: dict[str, Cost | str] = field(default_factory=dict)
    compared: Entrance | None = None

    def beside(self, entrance: Entrance, peers: dict[str, Cost | str]) -> "Row":
        self.compared, self.peers = entrance, peers
        return self


def measure(
    job: str, input: str, command: Trial | None = None, api: Trial | None = None, http: Trial | None = None
) -> Row:
    trials = zip(ENTRANCES, (command, api, http), strict=True)
    return Row(job, input, {entrance: typical(trial) for entrance, trial in trials if trial})


def duration(cost: Cost) -> str:
    value, unit = (cost.seconds, "s") if cost.seconds >= 1 else (1000 * cost.seconds, "ms")
    return f"{value:.{0 if value >= 10 else 1 if value >= 1 else 2}f} {unit}"


def line(row: Row) -> str:
    """The ratio is the fastest peer's time over the one in bold."""
    times = {entrance: duration(cost) for entrance, cost in row.costs.items()}
    timed, ratio = [cost.seconds for cost in row.peers.values() if isinstance(cost, Cost)], ""
    if row.compared and timed:
        times[row.compared] = f"**{times[row.compared]}**"
        ratio = f"{min(timed) / row.costs[row.compared].seconds:.1f}"
    peak = row.costs["command"].peak_mb if "command" in row.costs else None
    peers = "; ".join(f"{name}: {duration(c) if isinstance(c, Cost) else c}" for name, c in row.peers.items())
    cells = [row.job, row.input, *(times.get(e, "") for e in ENTRANCES), f"{peak:.0f} MB" if peak else "", peers, ratio]
    return f"| {' | '.join(cells)} |"
