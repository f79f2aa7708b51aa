"""Which CVEs affect an inventory, and the paths that they open."""

import importlib.metadata
import shutil
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import peer
from client import form
from company import write_company, write_cves
from rig import Rig
from table import Row, measure
from timing import Cost, run


def through_all(rig: Rig, job: str, name: str, db: Path, files: list[Path], *flags: str | Path) -> Row:
    """The first file names the others."""
    command, api = rig.command("exposure", "--db", db, *flags, files[0]), rig.api("exposure", files[0], db=db)
    return measure(job, name, command, api, rig.serve(db).trial("POST", "/api/exposure", fields=form(files)))


def verdicts(rig: Rig) -> Iterator[Row]:
    job, db, records = "Judge an inventory", rig.path(".db"), rig.inputs.data / "cves/osv-go.zip"
    rig.run("cve", "import", "--db", db, records)
    sbom = rig.inputs.unpacked("inventories/cyclonedx/proton-bridge_proton-bridge-v1.6.3.bom.json.gz")
    row = through_all(rig, job, "An SBOM of Go modules", db, [sbom], "--verdicts")
    yield row.beside("command", {"OSV-Scanner": peer.program(partial(osv_scanner, rig, sbom, records))})
    scan = rig.inputs.unpacked("inventories/nessus/nessus_with_cvssv3.nessus.gz")
    yield through_all(rig, job, "A Nessus scan of 1.5 MB", db, [scan], "--verdicts")


def paths(rig: Rig) -> Iterator[Row]:
    job, size, db, cves = "Find paths and fixes", rig.inputs.size, rig.path(".db"), rig.path(".jsonl")
    write_cves(cves)
    rig.run("cve", "import", "--db", db, cves)
    command = rig.command("exposure", "--db", db, "--pddl", rig.folder, write_company(rig.folder, size.planned))
    row = measure(job, f"{size.planned:,} hosts, with PDDL", command)
    yield row.beside("command", {"Fast Downward": peer.program(partial(fast_downward, rig.folder))})
    for hosts in size.hosts // 10, size.hosts:
        network = write_company(rig.folder, hosts)
        yield through_all(rig, job, f"{hosts:,} hosts", db, [network, network.with_suffix(".csv")])


def osv_scanner(rig: Rig, sbom: Path, records: Path) -> Cost:
    """It gets the same records as its offline database. Its status is 1 when it finds something."""
    folder = rig.path()
    (folder / "osv-scanner/Go").mkdir(parents=True)
    shutil.copy(records, folder / "osv-scanner/Go/all.zip")
    named, env = shutil.copy(sbom, folder / "bom.json"), rig.env | {"OSV_SCANNER_LOCAL_DB_CACHE_DIRECTORY": str(folder)}
    return run("osv-scanner", "scan", "source", "--offline", "--lockfile", named, env=env, succeeds=(1,))


def fast_downward(folder: Path) -> Cost:
    """It finds one plan in the PDDL that Dossier wrote. Nearly all of its time goes into grounding the actions."""
    planner = importlib.metadata.distribution("up-fast-downward").locate_file(
        "up_fast_downward/downward/fast-downward.py"
    )
    written = ("--sas-file", folder / "task.sas", "--plan-file", folder / "sas_plan")
    return run(
        sys.executable, str(planner), "--alias", "lama-first", *written, folder / "domain.pddl", folder / "problem.pddl"
    )
