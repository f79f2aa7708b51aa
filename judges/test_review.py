"""Every kind of edit is made over REST, and the judges of bundles see what the built command then exports."""

import json

import pytest
import requests
import test_stix
from test_taxii import FIXTURES, TOKEN, Base


class Desk:
    def __init__(self, url):
        self.url, self.http = url, requests.Session()
        self.http.headers["Authorization"] = f"Bearer {TOKEN}"
        self.review = self.http.get(f"{url}/review").json()

    def edit(self, action, **fields):
        """Returns whether it fits the report."""
        body = {"revision": self.review["revision"], "edits": [{"action": action, **fields}]}
        reply = self.http.post(f"{self.url}/edits", json=body)
        assert reply.status_code in (200, 422), reply.text
        if reply.ok:
            self.review = self.http.get(f"{self.url}/review").json()
        return reply.ok

    def all(self, key):
        return self.review["report"][key]


def edit_in_every_way(desk):
    for i, value in enumerate(desk.all("observables")):
        if "set_aside" in value:
            desk.edit("restore", finding=value["id"])
        else:
            desk.edit("retype", finding=value["id"], role=["attacker", "victim", "attacker"][i % 3])
    value = next(o for o in desk.all("observables") if o["kind"] == "domain")
    assert desk.edit("rename", finding=value["id"], name="Other-Name[.]example")
    assert desk.edit("reject", finding=desk.review["history"][-1]["findings"][0], reason="a sinkhole")
    for entity in desk.all("entities"):
        if entity.get("aliases"):
            assert desk.edit("split", finding=entity["id"], name=entity["aliases"][0])
        if len(entity["evidence"]) > 1:
            desk.edit("remove-evidence", finding=entity["id"], span=entity["evidence"][-1]["match"])
    span = value["evidence"][0]["match"]
    names = {
        "country": "Chile",
        "origin": "Peru",
        "region": "Africa",
        "sector": "banks",
        "vulnerability": "cve-2099-0001",
    }
    for kind in ("malware", "tool", "actor", "campaign", "organisation", "system", "mitigation", *names):
        assert desk.edit("add", span=span, kind=kind, name=names.get(kind, f"New {kind}"))
    assert desk.edit("add", span=span, kind="certificate", name="ab" * 20)
    assert desk.edit("add", span=span, technique="T1486")
    assert desk.edit("retype", finding=desk.all("techniques")[0]["id"], technique="T1053.005")
    added = [
        f for key in ("entities", "techniques", "observables") for f in desk.all(key) if f.get("review") == "added"
    ]
    for one in added[:7]:
        for other in added:
            for joint in desk.http.get(
                f"{desk.url}/joints", params={"source": one["id"], "target": other["id"]}
            ).json():
                assert desk.edit("add", span=span, **joint)
    software = [e for e in desk.all("entities") if e["kind"] in ("malware", "tool") and e.get("review") != "added"]
    for entity, kind in zip(software, ("tool", "actor"), strict=False):
        assert desk.edit("retype", finding=entity["id"], kind=kind)
    actors = [e["id"] for e in desk.all("entities") if e["kind"] == "actor"]
    assert desk.edit("merge", finding=actors[0], into=actors[1])
    assert desk.edit("reviewed")


@pytest.fixture(scope="module")
def base(binary, tmp_path_factory):
    base = Base(binary, tmp_path_factory.mktemp("review"))
    path = base.folder / "report.md"
    path.write_text(test_stix.REPORTS[0].read_text() + "\n" + (FIXTURES / "relations.txt").read_text())
    base.run("ingest", path)
    base.report = json.loads(base.run("list", "--format", "json"))["sha256"]
    with base.serving() as url:
        edit_in_every_way(Desk(url.replace("/taxii2/", f"/api/reports/{base.report}")))
    return base


@pytest.mark.parametrize("name", ["stix", "opencti"])
def test_the_reviewed_bundle_passes_the_judges(base, name):
    bundle = base.run("export", "--format", name, base.report)
    assert "reviewed by an analyst" in bundle and "other-name.example" not in bundle
    test_stix.test_oasis_validator_finds_no_error(bundle)
    test_stix.test_python_stix2_loads_it_without_custom_content(bundle)
    test_stix.test_objects_come_before_what_refers_to_them(bundle)
    test_stix.test_every_relationship_is_one_that_the_specification_lists(bundle)


def test_the_command_lists_and_forgets_corrections(base):
    assert "a sinkhole" in base.run("corrections")
    base.run("corrections", "forget", "other-name[.]example")
    assert "a sinkhole" not in base.run("corrections")


def test_the_command_trains_on_the_review(base):
    told = base.run("train", "--reviews", "--only", "relations", "--out", base.folder / "models")
    assert "trained from the shipped weights and 1 labelled report" in told
