"""OASIS's taxii2-client follows the feed of the built command, and its validator judges what is served."""

import json
import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import pytest
import requests
import stix2
import stix2validator
from serving import TOKEN, serving
from taxii2client.common import TokenAuth
from taxii2client.v21 import Server, as_pages

FIXTURES = Path(__file__).parent.parent / "cmd/dossier/testdata/reports"
IMPORTED = Path(__file__).parent.parent / "internal/stiximport/testdata/odd.json"
AMBER = "marking-definition--55d920b0-5e8b-4f79-9ee9-91f868d9b421"


class Base:
    def __init__(self, binary, folder):
        self.binary, self.folder = binary, folder
        self.env = {**os.environ, "DOSSIER_DB": str(folder / "dossier.db")}

    def run(self, *args):
        return subprocess.run([self.binary, *args], env=self.env, check=True, capture_output=True, text=True).stdout

    def publish(self, name):
        path = self.folder / f"{name}.txt"
        path.write_text(f"TLP:GREEN\n\nThe backdoor beacons to {name}-sync[.]example and to common-sync[.]example.\n")
        self.run("ingest", "--only", "indicators", path)
        self.run("publish", path)
        return path

    @contextmanager
    def serving(self):
        """Yields the discovery URL."""
        with serving(self.binary, "--db", self.env["DOSSIER_DB"], "--no-workers") as address:
            yield f"{address}/taxii2/"


@pytest.fixture
def base(binary, tmp_path):
    return Base(binary, tmp_path)


def collections(url):
    return Server(url, user="judge", password=TOKEN).default.collections


def everything(collection, **filters):
    return [o for page in as_pages(collection.get_objects, per_request=20, **filters) for o in page.get("objects", [])]


def assert_valid(objects):
    bundle = json.dumps({"type": "bundle", "id": "bundle--5d0092c5-5f74-4287-9642-33f4c354e56d", "objects": objects})
    result = stix2validator.validate_string(bundle, stix2validator.ValidationOptions(version="2.1"))
    assert [str(error) for error in result.errors] == []
    stix2.parse(bundle, allow_custom=False)


def test_every_endpoint_and_both_kinds_of_authentication(base):
    base.publish("heron")
    with base.serving() as url:
        root = Server(url, auth=TokenAuth(TOKEN)).api_roots[0]
        bearer = requests.get(url, headers={"Authorization": f"Bearer {TOKEN}"}, timeout=10)
        assert bearer.json()["api_roots"] == [root.url]
        reports, indicators = collections(url)
        assert (reports.can_read, reports.can_write) == (True, False)
        first, second = indicators.get_objects()["objects"]
        assert first["valid_until"] > first["valid_from"]
        assert reports.get_object(first["id"])["objects"] == [first]
        assert reports.object_versions(first["id"])["versions"] == [first["modified"]]
        assert reports.get_objects(type=["indicator", "tool"], id=second["id"])["objects"] == [second]
        manifest = reports.get_manifest()["objects"]
        assert reports.get_manifest(added_after=manifest[2]["date_added"])["objects"] == manifest[3:]
        with pytest.raises(requests.HTTPError) as refusal:
            Server(url, user="judge", password="wrong").refresh()
        assert refusal.value.response.json()["http_status"] == "401"


def test_a_withdrawal_reaches_the_feed_and_all_that_is_served_is_valid(base):
    reports = [FIXTURES / "every-kind.txt", FIXTURES / "relations.txt", IMPORTED]
    base.run("ingest", *reports)
    base.run("publish", *reports)
    with base.serving() as url:
        feed = collections(url)[0]
        published = everything(feed)
        assert_valid(published)
        exports = [json.loads(base.run("export", "--format", "stix", path))["objects"] for path in reports]
        # The feed marks what has no marking.
        assert {o["id"] for o in published} == {AMBER} | {o["id"] for bundle in exports for o in bundle}

        for withdraw in ("retract", "delete"):
            last = list(as_pages(feed.get_manifest, per_request=500))[-1]["objects"][-1]["date_added"]
            base.run(withdraw, *reports)
            news = everything(feed, added_after=last)
            assert_valid(news)
            assert all(o["revoked"] for o in news)
            assert {o["id"] for o in news} >= {o["id"] for o in published if "confidence" in o or "published" in o}
        left = json.dumps(everything(feed, version="all"))
        assert [o["name"] for o in published if "name" in o and json.dumps(o["name"]) in left] == []


def test_paging_across_a_restart_and_while_reports_are_added(base):
    base.publish("first")
    with base.serving() as url:
        page = collections(url)[0].get_objects(limit=3)
    served = page["objects"]
    with base.serving() as url, ThreadPoolExecutor(2) as pool:
        feed = collections(url)[0]
        served += feed.get_objects(limit=3, next=page["next"])["objects"]
        after = feed.get_manifest()["objects"][5]["date_added"]
        writers = [pool.submit(base.publish, f"later{n}") for n in range(6)]
        writing = True
        while writing:
            writing = not all(writer.done() for writer in writers)
            for page in as_pages(feed.get_manifest, per_request=3, added_after=after):
                served += page.get("objects", [])
                after = served[-1].get("date_added", after)
        assert all(writer.result() for writer in writers)
        assert [o["id"] for o in served] == [o["id"] for o in everything(feed)]
        assert sum(o["id"].startswith("report--") for o in served) == 7
