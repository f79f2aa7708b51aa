"""Filling the knowledge base and keeping it."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from inputs import PAGE
from rig import Location, Rig
from table import Row, measure
from timing import MACHINE, Cost, run, timed

JOB = "Ingest, all cores"
NO_SERVER = "PostgreSQL: not run without `--postgres`"


def ingest(rig: Rig) -> Iterator[Row]:
    def through_all(name: str, reports: list[Path], fresh: Callable[[], Location]) -> Row:
        return measure(
            JOB,
            name,
            lambda: rig.run("ingest", "--db", fresh(), *reports),
            lambda: rig.api("ingest", *reports, db=fresh())(),
            lambda: timed(partial(rig.serve(fresh()).upload, reports)),
        )

    def into(name: str, fresh: Callable[[], Location], *arguments: str | Path) -> Row:
        return measure(JOB, name, lambda: rig.run("ingest", "--db", fresh(), *arguments))

    size, empty = rig.inputs.size, partial(rig.path, ".db")
    few, many = rig.inputs.unseen(), rig.inputs.reports(size.step)
    yield through_all("One page", [PAGE], empty)
    yield through_all(f"{len(few)} reports", few, empty)
    yield into(f"{len(few)} reports, beside {len(many):,}", partial(rig.base, size.step), *few)
    yield into(f"{len(few)} reports, PostgreSQL", rig.database, *few) if rig.postgres else Row(JOB, NO_SERVER)
    yield into(f"{len(many):,} reports, indicators only", empty, "--only", "indicators", *many)
    bundle = rig.path(".json")
    bundle.write_bytes(rig.output("extract", "--format", "stix", rig.inputs.listing(2000)))
    yield into("STIX with 2,000 indicators", empty, bundle)


def workers(rig: Rig) -> Iterator[Row]:
    job, reports = "Drain a queue, a core for each worker", rig.inputs.unseen()
    if not rig.postgres:
        yield Row(job, NO_SERVER)
        return

    def drain(count: int) -> Cost:
        url = rig.database()
        rig.run("ingest", "--db", url, "--queue", *reports)

        def work(core: int) -> Cost:
            return run("taskset", "-c", str(core), rig.dossier, "worker", "--drain", "--db", url, env=rig.env)

        with ThreadPoolExecutor() as pool:
            return max(pool.map(work, sorted(MACHINE)[:count]), key=lambda cost: cost.seconds)

    for name, count in {"one worker": 1, "two workers": 2}.items():
        yield measure(job, f"{len(reports)} reports, {name}", partial(drain, count))


def upkeep(rig: Rig) -> Iterator[Row]:
    step, backup = rig.inputs.size.step, rig.path()
    db, stored = rig.base(step), f"{len(rig.inputs.reports(step)):,} reports"
    rig.run("backup", "--db", db, backup)
    yield measure("Back up, all cores", stored, lambda: rig.run("backup", "--db", db, rig.path()))
    yield measure("Restore, all cores", stored, lambda: rig.run("restore", "--db", rig.path(".db"), backup))
    attack = rig.inputs.data / "attack/enterprise-attack.json.gz"
    yield measure(
        "Update the catalogue, all cores",
        "ATT&CK Enterprise",
        lambda: rig.run("update", "--force", "--catalogue", rig.path(), attack),
    )
