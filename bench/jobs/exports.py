"""Writing a stored report in each format."""

import json
import re
from collections.abc import Iterator

import peer
from inputs import report_id
from rig import Rig
from table import Row, measure
from timing import Cost, timed, typical


def names(rig: Rig) -> list[str]:
    """The command's help lists them."""
    listed = re.findall(r"summary, stix(?:,\s+[\w-]+)+", rig.output("export", "--help").decode())[0]
    return re.split(r",\s+", listed)


def formats(rig: Rig) -> Iterator[Row]:
    others = [name for name in names(rig) if name != "stix"]
    for size, report in rig.inputs.pages().items():
        db, id = rig.holding([report]), report_id(report)
        server = rig.serve(db)
        slowest = max(others, key=lambda name: typical(rig.api("export", id, name, db=db)).seconds)
        for job, name in {"Export STIX": "stix", f"Export the slowest other format, `{slowest}`": slowest}.items():
            arguments = ("export", "--db", db, "--format", name, id)
            request = server.trial("GET", f"/api/reports/{id}/export?format={name}")
            row = measure(job, size, rig.command(*arguments), rig.api("export", id, name, db=db), request)
            if name == "stix":
                row.beside("api", {"python-stix2": peer.library(stix2, rig.output(*arguments))})
            yield row


def stix2(bundle: bytes) -> Cost:
    """Builds and writes the objects that Dossier wrote. The library cannot build one without checking it."""
    from stix2 import parse

    objects = json.loads(bundle)
    return typical(lambda: timed(lambda: parse(objects, allow_custom=True).serialize()))
