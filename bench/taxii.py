"""Times pages of the TAXII feed at its start, middle and end, beside OASIS's medallion serving the same objects."""

import argparse
import base64
import json
import os
import socket
import statistics
import subprocess
import tempfile
import time
import urllib.request
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from timing import build

TOKEN = "a-token-for-the-benchmark"
BASIC = base64.b64encode(f"bench:{TOKEN}".encode()).decode()
REPORTS = "3b0f6c1e-7d24-4a58-9e63-51c8a2d4f790"
PEER_OBJECTS = 2000
TAXII = "application/taxii+json;version=2.1"


def get(url: str) -> bytes:
    request = urllib.request.Request(url, headers={"Accept": TAXII, "Authorization": f"Basic {BASIC}"})
    with urllib.request.urlopen(request) as response:
        return bytes(response.read())


def milliseconds(url: str) -> str:
    times: list[float] = []
    while len(times) < 9 and sum(times) < 2:
        start = time.perf_counter()
        get(url)
        times.append(time.perf_counter() - start)
    return f"{1000 * statistics.median(times):.1f} ms"


def everything(url: str) -> list[Any]:
    page = json.loads(get(url))
    objects: list[Any] = page["objects"]
    while page["more"]:
        page = json.loads(get(f"{url}?next={page['next']}"))
        objects += page["objects"]
    return objects


@contextmanager
def serving(command: Sequence[str | Path]) -> Iterator[str]:
    """Runs a server on a free port, which stands for {} in its command, and yields its address."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    env, quiet = os.environ | {"DOSSIER_TOKEN": TOKEN}, subprocess.DEVNULL
    words = [str(word).replace("{}", str(port)) for word in command]
    with subprocess.Popen(words, env=env, stdout=quiet, stderr=quiet) as server:
        try:
            while server.poll() is None:
                with socket.socket() as client:
                    if client.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.1)
            else:
                raise SystemExit(f"failed: {' '.join(words)}")
            yield f"http://127.0.0.1:{port}"
        finally:
            server.terminate()


def report(name: str, collection: str, manifest: list[Any]) -> None:
    places = [0, len(manifest) // 2, len(manifest) - 1001, len(manifest) - 1]
    urls = [f"{collection}objects/?limit=1000&added_after={manifest[i]['date_added']}" for i in places]
    print(f"| {name} | {len(manifest):,} | {' | '.join(map(milliseconds, urls))} |", flush=True)


def medallion(program: Path, folder: Path, objects: list[Any], manifest: list[Any]) -> None:
    for entry, record in zip(objects, manifest, strict=True):
        if "created" not in entry:
            entry["_date_added"] = record["date_added"]
    collection = {"id": REPORTS, "title": "Reports", "can_read": True, "objects": objects, "manifest": manifest}
    root = {"information": {"title": "Peer"}, "status": [], "collections": [collection]}
    data = {"/discovery": {"title": "Peer"}, "peer": root}
    (folder / "data.json").write_text(json.dumps(data))
    backend = {"module": "medallion.backends.memory_backend", "module_class": "MemoryBackend"}
    backend["filename"] = str(folder / "data.json")
    config = {"backend": backend, "users": {"bench": TOKEN}, "taxii": {"max_page_size": 1000}}
    (folder / "config.json").write_text(json.dumps(config))
    with serving([program, "--port", "{}", folder / "config.json"]) as address:
        report("medallion", f"{address}/peer/collections/{REPORTS}/", manifest)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bases", nargs="+", help="knowledge bases with published reports")
    parser.add_argument("--medallion", type=Path, help="the peer's program, to serve the first one's first objects")
    args = parser.parse_args()
    print("| Server | Objects | First page | Middle | Last | Nothing new |\n|---|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        dossier = build("cmd/dossier", Path(folder))
        for base in args.bases:
            with serving([dossier, "serve", "--db", base, "--no-workers", "--listen", "127.0.0.1:{}"]) as address:
                collection = f"{address}/taxii2/dossier/collections/{REPORTS}/"
                manifest = everything(collection + "manifest/")
                report("Dossier", collection, manifest)
                if args.medallion and base == args.bases[0]:
                    objects = everything(collection + "objects/")
                    medallion(args.medallion, Path(folder), objects[:PEER_OBJECTS], manifest[:PEER_OBJECTS])


if __name__ == "__main__":
    main()
