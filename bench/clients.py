"""Has 50 clients read and edit reports while `dossier serve` ingests more, and counts errors and lost edits."""

import argparse
import http.client
import itertools
import json
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from threading import Event
from typing import Any
from urllib.parse import parse_qs, urlsplit

from timing import build, read_corpus

# Ten clients share each report, and each client has its own findings in it.
SHARING, EDITS = 10, 10
READS = ["/api/reports?limit=50", "/api/inbox", "/api/search?q=scheduled+task", "/api/profiles?name=Mimikatz"]
INTERESTS = {
    "sectors": ["Energy", "Government", "Financial services"],
    "countries": ["United States", "Germany", "Europe"],
    "products": ["Windows", "Exchange", "Fortinet", "VMware ESXi", "Citrix"],
}


class Client:
    """One connection, with the times of its requests and the errors among them."""

    def __init__(self, host: str, token: str) -> None:
        self.host, self.connection = host, http.client.HTTPConnection(host, timeout=120)
        self.headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        self.times: dict[str, list[float]] = defaultdict(list)
        self.errors: list[str] = []

    def call(self, method: str, path: str, body: object = None, kind: str = "") -> dict[str, Any]:
        start = time.perf_counter()
        self.connection.request(method, path, None if body is None else json.dumps(body), self.headers)
        reply = self.connection.getresponse()
        data = reply.read()
        self.times[kind or f"{method} {path}"].append(time.perf_counter() - start)
        if reply.status >= 300:
            self.errors.append(f"{method} {path}: {reply.status} {data[:200]!r}")
            print(self.errors[-1], file=sys.stderr)
        return dict(json.loads(data))

    def ingest(self, texts: list[str]) -> list[str]:
        """Returns the reports' ids, once all are stored."""
        ids = [self.call("POST", "/api/uploads/text", {"text": text})["sha256"] for text in texts]
        for id in ids:
            while (state := self.call("GET", f"/api/uploads/{id}", kind="progress")["state"]) in ("waiting", "working"):
                time.sleep(0.2)
            if state not in ("stored", "known"):
                self.errors.append(f"{id}: {state}")
        return ids


@contextmanager
def serving(dossier: Path, db: str) -> Iterator[Client]:
    """Yields a client with the start-up token."""
    command = [str(dossier), "serve", "--db", db, "--listen", "127.0.0.1:0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            link = urlsplit(server.stdout.readline() if server.stdout else "")
            if not link.port:
                sys.exit(f"failed: {' '.join(command)}")
            yield Client(link.netloc, parse_qs(link.query)["token"][0])
        finally:
            server.terminate()


def analyse(client: Client, report: str, place: int, ingested: Event) -> list[tuple[str, str]]:
    """Rejects its findings, each from a revision that others have overtaken, and reads until the ingest has ended."""
    review = client.call("GET", f"/api/reports/{report}/review", kind="GET /api/reports/ID/review")
    findings = [o["id"] for o in review["report"]["observables"]][place::SHARING]
    waiting = list(findings)
    for path in itertools.islice(itertools.cycle(READS), place, None):
        if waiting:
            edits = [{"action": "reject", "finding": waiting.pop(), "only_here": True}]
            step = {"revision": review["revision"], "edits": edits}
            client.call("POST", f"/api/reports/{report}/edits", step, kind="POST /api/reports/ID/edits")
        elif ingested.is_set():
            break
        client.call("GET", path)
        time.sleep(1)
    return [(report, finding) for finding in findings]


def run(owner: Client, texts: list[str], count: int) -> bool:
    owner.call("PUT", "/api/interests", INTERESTS)
    lists = [
        "Indicators of compromise\n\n" + "\n".join(f"host{i}-{report}[.]example" for i in range(SHARING * EDITS))
        for report in range(-(-count // SHARING))
    ]
    reports, clients = owner.ingest(lists), []
    for i in range(count):
        owner.call("POST", "/api/accounts", {"name": f"analyst{i}", "role": "analyst", "clearance": "amber"})
        token = owner.call("POST", f"/api/accounts/analyst{i}/tokens", {"label": "benchmark"})
        clients.append(Client(owner.host, token["secret"]))
    ingested, start = Event(), time.perf_counter()
    with ThreadPoolExecutor(count) as pool:
        work = [pool.submit(analyse, c, reports[i // SHARING], i % SHARING, ingested) for i, c in enumerate(clients)]
        try:
            owner.ingest(texts)
        finally:
            ingested.set()
        took = time.perf_counter() - start
        made = {edit for future in work for edit in future.result()}
    stored = {id: owner.call("GET", f"/api/reports/{id}")["observables"] for id in reports}
    lost = made - {(id, o["id"]) for id in reports for o in stored[id] if o.get("review") == "rejected"}
    errors = [error for client in [owner, *clients] for error in client.errors]
    requests = sum(len(times) for client in clients for times in client.times.values())
    print(f"{len(texts)} reports in {took:.0f} s, beside {requests} requests of {count} clients.")
    print(f"Errors: {len(errors)}. Lost edits: {len(lost)} of {len(made)}.")
    print("| Request | Median | 99th percentile |\n|---|--:|--:|")
    for kind in sorted({kind for client in clients for kind in client.times}):
        cuts = statistics.quantiles([t for client in clients for t in client.times[kind]], n=100, method="inclusive")
        print(f"| `{kind}` | {1000 * cuts[49]:.0f} ms | {1000 * cuts[98]:.0f} ms |")
    return not errors and not lost


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=Path, required=True, help="JSON Lines of reports, gzipped")
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--base", type=Path, help="a knowledge base to start from, which is copied")
    where.add_argument("--postgres", metavar="URL", help="an empty database")
    parser.add_argument("--clients", type=int, default=50)
    parser.add_argument("--reports", type=int, default=200, help="how many are ingested")
    options = parser.parse_args()
    corpus = read_corpus(options.corpus)
    # The last line makes each new, also to a base that holds the corpus.
    texts = [f"{text}\n\nUploaded again.\n" for text in corpus[:: max(len(corpus) // options.reports, 1)]]
    with tempfile.TemporaryDirectory() as folder:
        db = Path(folder) / "dossier.db"
        if options.base:
            shutil.copy(options.base, db)
        with serving(build("cmd/dossier", Path(folder)), options.postgres or str(db)) as owner:
            sys.exit(not run(owner, texts[: options.reports], options.clients))


if __name__ == "__main__":
    main()
