"""A client of a server that the benchmark has started."""

import json
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import urllib3

from timing import Trial, timed


class Client:
    """It keeps one connection, and raises an error for any reply that is no success."""

    def __init__(self, port: int, authorization: str) -> None:
        self.port = port
        self.pool = urllib3.HTTPConnectionPool("127.0.0.1", port, retries=False)
        self.headers = {"Authorization": authorization}

    def send(self, method: str, path: str, **content: Any) -> bytes:  # noqa: ANN401
        accept = {"Accept": "application/taxii+json;version=2.1"} if "/collections/" in path else {}
        reply = self.pool.request(method, path, headers=self.headers | accept, **content)
        if reply.status >= 300:
            raise RuntimeError(f"{method} {path}: {reply.status} {reply.data[:300]!r}")
        return reply.data

    def call(self, method: str, path: str, body: object = None) -> dict[str, Any]:
        return dict(json.loads(self.send(method, path, json=body)))

    def trial(self, method: str, path: str, **content: Any) -> Trial:  # noqa: ANN401
        """The time runs until the reply's last byte, and leaves out parsing it."""
        return lambda: timed(lambda: self.send(method, path, **content))

    def upload(self, paths: Sequence[Path]) -> list[str]:
        """Returns the reports' ids, once all are stored."""
        replies = (json.loads(self.send("POST", "/api/uploads", fields=form([path]))) for path in paths)
        ids = [reply["uploads"][0]["sha256"] for reply in replies]
        for id in ids:
            while (state := self.call("GET", f"/api/uploads/{id}")["state"]) in ("waiting", "working"):
                time.sleep(0.02)
            if state != "stored":
                raise RuntimeError(f"the upload {id} is {state}")
        return ids


def form(paths: Sequence[Path]) -> list[tuple[str, tuple[str, bytes]]]:
    return [("file", (path.name, path.read_bytes())) for path in paths]
