"""Many analysts at once, who read and edit while the server ingests. An error or a lost edit fails the job."""

import itertools
import statistics
import time
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

from client import Client
from jobs.queries import INTERESTS
from rig import Rig
from table import Row
from timing import Cost

# Ten clients share each report, and each client has its own findings in it.
SHARING, EDITS = 10, 10
READS = ["/api/reports?limit=50", "/api/inbox", "/api/search?q=scheduled+task", "/api/profiles?name=Mimikatz"]


def crowd(rig: Rig) -> Iterator[Row]:
    size = rig.inputs.size
    owner = rig.serve(rig.base(size.step))
    owner.call("PUT", "/api/interests", INTERESTS)
    lists = [rig.path(".txt") for _ in range(0, size.clients, SHARING)]
    for path in lists:
        hosts = (f"host{i}-{path.stem}[.]example" for i in range(SHARING * EDITS))
        path.write_text("Indicators of compromise\n\n" + "\n".join(hosts))
    reports, times = owner.upload(lists), defaultdict[str, list[float]](list)

    def analyse(number: int, client: Client) -> None:
        """Once a second it reads, and rejects a finding from a revision that others have overtaken."""
        url = f"/api/reports/{reports[number // SHARING]}"
        review = client.call("GET", f"{url}/review")
        findings = [o["id"] for o in review["report"]["observables"]][number % SHARING :: SHARING]
        for finding, path in zip(findings, itertools.islice(itertools.cycle(READS), number, None), strict=False):
            edits = [{"action": "reject", "finding": finding, "only_here": True}]
            step = {"revision": review["revision"], "edits": edits}
            times["Edit"].append(client.trial("POST", f"{url}/edits", json=step)().seconds)
            times["Read"].append(client.trial("GET", path)().seconds)
            time.sleep(1)
        rejected = {o["id"] for o in client.call("GET", url)["observables"] if o.get("review") == "rejected"}
        if lost := set(findings) - rejected:
            raise RuntimeError(f"lost the edits of {lost}")

    clients, reports_to_come = [account(owner, f"analyst{i}") for i in range(size.clients)], rig.inputs.unseen()
    with ThreadPoolExecutor(size.clients) as pool:
        work = pool.map(analyse, itertools.count(), clients)
        owner.upload(reports_to_come)
        list(work)
    for kind, seconds in sorted(times.items()):
        cuts = statistics.quantiles(seconds, n=100, method="inclusive")
        for name, cut in {"median": cuts[49], "99th percentile": cuts[98]}.items():
            yield Row(f"{kind} during an ingest, all cores", f"{size.clients} clients, {name}", {"http": Cost(cut)})


def account(owner: Client, name: str) -> Client:
    owner.call("POST", "/api/accounts", {"name": name, "role": "analyst", "clearance": "amber"})
    token = owner.call("POST", f"/api/accounts/{name}/tokens", {"label": "benchmark"})
    return Client(owner.port, f"Bearer {token['secret']}")
