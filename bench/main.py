"""Times every feature of Dossier beside its peers, and prints one table. docs/speed.md explains it."""

import argparse
import sys
import tempfile
import traceback
from collections.abc import Callable, Iterator
from pathlib import Path

import table
from inputs import LONG, QUICK, USUAL, Inputs
from jobs import analysis, browser, clients, cves, exports, exposure, queries, reading, review, storing, taxii
from rig import Rig
from table import Row
from timing import cores

ONE, ALL = 1, None
# Each job, with its cores. The peers work on one, so all that has a peer does.
JOBS: dict[str, tuple[Callable[[Rig], Iterator[Row]], int | None]] = {
    "start": (reading.start, ONE),
    "indicators": (reading.indicators, ONE),
    "ocr": (reading.ocr, ALL),
    "analysis": (analysis.full, ONE),
    "encoder": (analysis.encoder, ONE),
    "exports": (exports.formats, ONE),
    "ingest": (storing.ingest, ALL),
    "workers": (storing.workers, ALL),
    "upkeep": (storing.upkeep, ALL),
    "search": (queries.search, ONE),
    "ask": (queries.ask, ONE),
    "lookups": (queries.lookups, ONE),
    "review": (review.edits, ONE),
    "browser": (browser.review_page, ALL),
    "clients": (clients.crowd, ALL),
    "taxii": (taxii.feed, ONE),
    "cves": (cves.classify, ONE),
    "import": (cves.records, ALL),
    "verdicts": (exposure.verdicts, ONE),
    "paths": (exposure.paths, ONE),
}


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="bench/run", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of the public sets")
    parser.add_argument("jobs", nargs="*", metavar="JOB", help=f"run only these, of {', '.join(JOBS)}")
    size = parser.add_mutually_exclusive_group()
    size.add_argument("--long", dest="size", action="store_const", const=LONG, help="take inputs ten times as large")
    size.add_argument("--quick", dest="size", action="store_const", const=QUICK, help="only see that every job works")
    parser.set_defaults(size=USUAL)
    parser.add_argument("--postgres", metavar="URL", help="a server on which databases may be made and dropped")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="keep the knowledge bases here, for the next run")
    options = parser.parse_intermixed_args()
    if unknown := set(options.jobs) - set(JOBS):
        parser.error(f"no job is named {', '.join(sorted(unknown))}; there are {', '.join(JOBS)}")
    if not (options.data / "corpus").is_dir():
        parser.error(f"{options.data} has no folder `corpus`; docs/speed.md lists what it must hold")
    return options


def main() -> None:
    options, failed = arguments(), []
    with tempfile.TemporaryDirectory(prefix="dossier-bench") as name:
        scratch = Path(name)
        inputs = Inputs(options.data.resolve(), scratch, options.size)
        rig = Rig(inputs, scratch, (options.keep or scratch).resolve(), options.postgres)
        print(table.HEADER, flush=True)
        for chosen in options.jobs or JOBS:
            job, count = JOBS[chosen]
            try:
                with cores(count), rig.job():
                    for row in job(rig):
                        print(table.line(row), flush=True)
            except Exception:
                traceback.print_exc()
                print(table.line(Row(f"`{chosen}` failed", "")), flush=True)
                failed.append(chosen)
    if failed:
        sys.exit(f"failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()
