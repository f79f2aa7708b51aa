"""Installed outside the checkout, the command does its main job for a user who is not root, with no network."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the network is taken away by a Linux namespace")

ROOT = Path(__file__).parent.parent
VERSION = "v0.9.7"
# The judges move XDG_CONFIG_HOME, where Go keeps its settings, so this is read before they do.
GO = dict(os.environ)


def run(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


@pytest.fixture(scope="module")
def place():
    """A folder that other users can enter, which pytest's own is not."""
    mask = os.umask(0o022)
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        os.chmod(folder, 0o755)
        yield Path(folder)
    os.umask(mask)


@pytest.fixture(scope="module")
def clone(place):
    """The working tree, committed and tagged in a repository of its own, and cloned from that one's URL."""
    origin = place / "origin.git"
    run("git", "init", "--quiet", "--bare", origin)
    git = ["git", "--git-dir", origin, "--work-tree", ROOT]
    # Packing the weights would take most of the time.
    run(*git, "config", "core.compression", "0")
    run(*git, "config", "pack.window", "0")
    run(*git, "add", "--all", cwd=ROOT)
    run(*git, "-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "--quiet", "-m", "Release")
    run(*git, "tag", VERSION)
    run("git", "clone", "--quiet", origin.as_uri(), place / "clone")
    return place / "clone"


def does_its_job(program, report, home):
    home.mkdir()
    home.chmod(0o777)
    if os.geteuid() == 0:
        confined = ["unshare", "--net", "setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"]
    else:
        confined = ["unshare", "--net", "--map-current-user"]

    def dossier(*args):
        return run(*confined, program, *args, cwd=home, env={"HOME": str(home), "PATH": os.defpath})

    assert json.loads(dossier("version", "-f", "json"))["dossier"] == VERSION
    bundle = json.loads(dossier("extract", "-f", "stix", report))
    assert {"indicator", "attack-pattern", "malware"} <= {o["type"] for o in bundle["objects"]}
    dossier("ingest", report)
    assert "Copper Wren" in dossier("ask", "who uses SLATEFINCH?")
    assert (home / ".local/share/dossier/dossier.db").stat().st_uid != 0


def test_from_a_git_url(place, clone):
    run("go", "install", "-buildvcs=true", "./cmd/dossier", cwd=clone, env={**GO, "GOBIN": place / "bin"})
    report = shutil.copy(clone / "examples/report.md", place)
    does_its_job(place / "bin/dossier", report, place / "git-user")


def test_from_an_archive(place, clone):
    arch = run("go", "env", "GOARCH").strip()
    run("go", "run", "./release", "-out", place / "dist", f"linux/{arch}", cwd=clone, env=GO)
    name = f"dossier_{VERSION}_linux_{arch}"
    archive = place / "dist" / f"{name}.tar.gz"
    digest = hashlib.sha256(archive.read_bytes()).hexdigest()
    assert (place / "dist/SHA256SUMS").read_text() == f"{digest}  {archive.name}\n"
    with tarfile.open(archive) as files:
        wanted = ["LICENSE", "NOTICE", "docs/install.md", "licences/github.com/spf13/cobra/LICENSE.txt"]
        assert {f"{name}/{path}" for path in wanted} <= set(files.getnames())
    run("tar", "-xf", archive, "-C", place)
    does_its_job(place / name / "dossier", place / name / "examples/report.md", place / "archive-user")
