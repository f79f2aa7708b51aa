"""What the jobs work on: samples of the public sets, and reports that are made up."""

import gzip
import hashlib
import itertools
import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
PAGE = ROOT / "examples/report.md"


@dataclass(frozen=True)
class Size:
    # A large input takes one record in so many from its set, and a small one a tenth of that.
    step: int
    # The reports that the neural peers get, the hosts that the planner gets, and those of the largest company.
    encoded: int
    planned: int
    hosts: int
    questions: int
    clients: int

    @property
    def steps(self) -> tuple[int, int]:
        return 10 * self.step, self.step


QUICK = Size(step=200, encoded=1, planned=150, hosts=2500, questions=2, clients=3)
USUAL = Size(step=10, encoded=10, planned=1000, hosts=50_000, questions=10, clients=50)
LONG = Size(step=1, encoded=10, planned=3250, hosts=50_000, questions=40, clients=50)


@dataclass
class Inputs:
    data: Path
    scratch: Path
    size: Size

    def reports(self, step: int, first: int = 0, ending: str = "") -> list[Path]:
        """Returns a sample of the corpus, as Markdown with each report's title, date and address."""
        folder = self.scratch / f"reports-{step}-{first}"
        if not folder.exists():
            folder.mkdir()
            for i, report in enumerate(records(self.data / "corpus/reports.jsonl.gz", step, first)):
                head = "".join(f"{k}: {json.dumps(report[k])}\n" for k in ("title", "date", "url") if report.get(k))
                (folder / f"{i:04}.md").write_text(f"---\n{head}---\n\n{report['text']}{ending}", encoding="utf-8")
        return sorted(folder.iterdir())

    def unseen(self) -> list[Path]:
        """Returns a few reports, whose last line makes them new even to a knowledge base of the whole corpus."""
        return self.reports(max(100, 10 * self.size.step), 1, "\n\nPublished again.\n")

    def listing(self, indicators: int) -> Path:
        """Returns the example report with an appendix of addresses, domains, URLs and hashes."""
        rows = ["| Indicator | Use |", "|---|---|"]
        for i in range(indicators // 4):
            digest = hashlib.sha256(str(i).encode()).hexdigest()
            rows += [
                f"| 198.18.{i // 250}[.]{i % 250 + 1} | SLATEFINCH command and control |",
                f"| relay-{digest[:6]}[.]example | SLATEFINCH command and control |",
                f"| hxxps://cdn-{digest[6:12]}[.]example/fonts/{digest[12:20]}.bin | Download address |",
                f"| {digest} | SLATEFINCH sample |",
            ]
        path, report = self.scratch / f"listing-{indicators}.md", PAGE.read_text(encoding="utf-8")
        path.write_text(report.replace("## References", "\n".join([*rows, "", "## References"])), encoding="utf-8")
        return path

    def pages(self) -> dict[str, Path]:
        """Returns a small report and a large one, by their descriptions."""
        return {"One page": PAGE, "2,000 indicators": self.listing(2000)}

    def unpacked(self, name: str) -> Path:
        path = self.scratch / Path(name).stem
        path.write_bytes(gzip.decompress((self.data / name).read_bytes()))
        return path


def records(path: Path, step: int = 1, first: int = 0) -> Iterator[Any]:
    with gzip.open(path) as lines:
        yield from map(json.loads, itertools.islice(lines, first, None, step))


def texts(paths: list[Path]) -> list[str]:
    return [path.read_text(encoding="utf-8") for path in paths]


def report_id(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()
