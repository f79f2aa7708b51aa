"""Pages of the TAXII feed, beside OASIS's reference server with the same objects."""

import base64
import json
import socket
import time
from collections.abc import Iterator
from functools import partial
from typing import Any

import peer
from client import Client
from inputs import report_id
from rig import Rig
from table import Row, measure
from timing import Cost, Trial, mean, typical

JOB = "Serve a TAXII page of up to 1,000"
REPORTS = "3b0f6c1e-7d24-4a58-9e63-51c8a2d4f790"
COLLECTION = f"/taxii2/dossier/collections/{REPORTS}/"


def feed(rig: Rig) -> Iterator[Row]:
    small, step = [rig.inputs.listing(100)], rig.inputs.size.step
    for db, reports in (rig.holding(small), small), (rig.base(step), rig.inputs.reports(step)):
        rig.run("publish", "--db", db, *map(report_id, reports))
        server = rig.serve(db)
        manifest = list(everything(server, "manifest/"))
        row = measure(JOB, f"A feed of {len(manifest):,}", http=pages(server, COLLECTION, manifest))
        theirs: Cost | str = "not run, as its time grows with the square of the feed"
        if reports is small:
            theirs = peer.attempt(partial(medallion, rig, list(everything(server, "objects/")), manifest))
        yield row.beside("http", {"medallion": theirs})


def everything(server: Client, part: str) -> Iterator[Any]:
    page = server.call("GET", COLLECTION + part)
    yield from page["objects"]
    while page["more"]:
        page = server.call("GET", f"{COLLECTION}{part}?next={page['next']}")
        yield from page["objects"]


def pages(server: Client, collection: str, manifest: list[Any]) -> Trial:
    """Asks for the first full page and the last."""
    dates = {manifest[place]["date_added"] for place in (0, max(0, len(manifest) - 1001))}
    return mean(server.trial("GET", f"{collection}objects/?limit=1000&added_after={date}") for date in dates)


def medallion(rig: Rig, objects: list[Any], manifest: list[Any]) -> Cost:
    for entry, record in zip(objects, manifest, strict=True):
        if "created" not in entry:
            entry["_date_added"] = record["date_added"]
    collection = {"id": REPORTS, "title": "Reports", "can_read": True, "objects": objects, "manifest": manifest}
    root = {"information": {"title": "Peer"}, "status": [], "collections": [collection]}
    data, config = rig.path(".json"), rig.path(".json")
    data.write_text(json.dumps({"/discovery": {"title": "Peer"}, "peer": root}))
    backend = {"module": "medallion.backends.memory_backend", "module_class": "MemoryBackend", "filename": str(data)}
    config.write_text(json.dumps({"backend": backend, "users": {"bench": "bench"}, "taxii": {"max_page_size": 1000}}))
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    process = rig.start("medallion", "--port", str(port), config)
    while process.poll() is None:
        with socket.socket() as caller:
            if caller.connect_ex(("127.0.0.1", port)) == 0:
                client = Client(port, f"Basic {base64.b64encode(b'bench:bench').decode()}")
                return typical(pages(client, f"/peer/collections/{REPORTS}/", manifest))
        time.sleep(0.1)
    raise RuntimeError("medallion did not start")
