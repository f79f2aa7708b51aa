"""Dossier as the jobs reach it: by its command, its Go API and HTTP, with knowledge bases to work on."""

import itertools
import json
import os
import shutil
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

from client import Client
from inputs import ROOT, Inputs
from timing import Cost, Trial, cores, run

# A knowledge base's file or URL.
Location = str | Path


class Rig:
    def __init__(self, inputs: Inputs, scratch: Path, kept: Path, postgres: str | None) -> None:
        self.inputs, self.scratch, self.kept, self.postgres = inputs, scratch, kept, postgres
        self.dossier, self.serial = scratch / "dossier", itertools.count()
        # The user's own configuration and catalogue would change the work.
        self.env = os.environ | {"XDG_CONFIG_HOME": str(scratch / "config"), "XDG_DATA_HOME": str(scratch / "data")}
        # As in a release, there is no cgo.
        build = ["go", "build", "-trimpath", "-o", str(scratch), "./cmd/dossier", "./bench/probe"]
        subprocess.run(build, cwd=ROOT, env=os.environ | {"CGO_ENABLED": "0"}, check=True)
        kept.mkdir(parents=True, exist_ok=True)

    @contextmanager
    def job(self) -> Iterator[None]:
        """Whatever a job starts or makes ends with it."""
        self.folder = self.scratch / "job"
        self.folder.mkdir()
        with ExitStack() as self.cleanup:
            self.cleanup.callback(shutil.rmtree, self.folder)
            self.probe = self.start(self.scratch / "probe", self.dossier)
            yield

    def start(self, *command: str | Path) -> subprocess.Popen[str]:
        pipe = subprocess.PIPE
        process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, env=self.env, text=True)
        self.cleanup.enter_context(process)
        self.cleanup.callback(process.terminate)
        return process

    def path(self, suffix: str = "") -> Path:
        return self.folder / f"{next(self.serial)}{suffix}"

    def run(self, *arguments: str | Path) -> Cost:
        return run(self.dossier, *arguments, env=self.env)

    def output(self, *arguments: str | Path) -> bytes:
        return subprocess.run([self.dossier, *arguments], env=self.env, capture_output=True, check=True).stdout

    def command(self, *arguments: str | Path) -> Trial:
        return lambda: self.run(*arguments)

    def api(self, call: str, *arguments: str | Path, db: Location = "") -> Trial:
        """bench/probe lists the calls."""

        def trial() -> Cost:
            reply = json.loads(exchange(self.probe, {"call": call, "db": db, "args": arguments}))
            if reply["Error"]:
                raise RuntimeError(f"{call}: {reply['Error']}")
            return Cost(reply["Seconds"])

        return trial

    def serve(self, db: Location) -> Client:
        server = self.start(self.dossier, "serve", "--db", db, "--listen", "127.0.0.1:0")
        link = urlsplit(server.stdout.readline() if server.stdout else "")
        if not link.port:
            raise RuntimeError("dossier serve did not start")
        return Client(link.port, f"Bearer {parse_qs(link.query)['token'][0]}")

    def holding(self, reports: Sequence[Path]) -> Path:
        """Returns a new knowledge base with some reports."""
        db = self.path(".db")
        with cores(None):
            self.run("ingest", "--db", db, *reports)
        return db

    def base(self, step: int) -> Path:
        """Returns a copy of the knowledge base that holds a sample of the corpus."""
        original = self.kept / f"reports-{step}.db"
        if not original.exists():
            shutil.move(self.holding(self.inputs.reports(step)), original)
        return self.copy(original)

    def copy(self, db: Path) -> Path:
        return Path(shutil.copy(db, self.path(".db")))

    def bases(self) -> Iterator[tuple[str, Location]]:
        """Yields the small knowledge base and the large one with their descriptions, and the large on PostgreSQL."""
        for step in self.inputs.size.steps:
            stored, db = f"{len(self.inputs.reports(step)):,} reports", self.base(step)
            yield stored, db
        if self.postgres:
            backup, url = self.path(), self.database()
            self.run("backup", "--db", db, backup)
            self.run("restore", "--db", url, backup)
            yield f"{stored}, PostgreSQL", url

    def database(self) -> str:
        """Returns the URL of a new one on the PostgreSQL server."""
        server, name = str(self.postgres), f"dossier_bench_{os.getpid()}_{next(self.serial)}"
        run("createdb", "--maintenance-db", server, name)
        self.cleanup.callback(run, "dropdb", "--force", "--maintenance-db", server, name)
        return urlsplit(server)._replace(path=name).geturl()


def exchange(process: subprocess.Popen[str], message: object) -> str:
    """Sends a process a line of JSON, and returns the line that it answers with."""
    assert process.stdin and process.stdout
    print(json.dumps(message, default=str), file=process.stdin, flush=True)
    return str(process.stdout.readline())
