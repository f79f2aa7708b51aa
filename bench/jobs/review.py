"""Reviewing a report, and publishing it. Each change is made to a new copy, as a longer history would slow the next."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from inputs import report_id
from rig import Rig
from table import Row, measure
from timing import Cost


def edits(rig: Rig) -> Iterator[Row]:
    for size, report in rig.inputs.pages().items():
        yield from review(rig, size, report)


def review(rig: Rig, size: str, report: Path) -> Iterator[Row]:
    id, original = report_id(report), rig.holding([report])
    url, fresh = f"/api/reports/{id}", partial(rig.copy, original)

    def by_api(call: str, *findings: str) -> Cost:
        return rig.api(call, id, *findings, db=fresh())()

    def by_http(method: str, part: str, **body: object) -> Cost:
        server = rig.serve(fresh())
        revision = server.call("GET", f"{url}/review")["revision"]
        return server.trial(method, f"{url}/{part}", json={"revision": revision} | body)()

    server = rig.serve(db := fresh())
    yield measure("Open a review", size, api=rig.api("review", id, db=db), http=server.trial("GET", f"{url}/review"))
    findings = [o["id"] for o in server.call("GET", url)["observables"] if o["indicator"]]
    for job, chosen in {"Accept one indicator": findings[:1], "Accept all indicators": findings}.items():
        request = partial(by_http, "POST", "edits", edits=[{"action": "accept", "finding": f} for f in chosen])
        yield measure(job, size, api=partial(by_api, "accept", *chosen), http=request)
    yield measure(
        "Publish",
        size,
        lambda: rig.run("publish", "--db", fresh(), id),
        partial(by_api, "publish"),
        partial(by_http, "PUT", "publication"),
    )
