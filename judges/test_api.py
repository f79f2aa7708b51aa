"""openapi-spec-validator judges the API's document, and jsonschema holds the server's real answers to it."""

import subprocess
import time
from pathlib import Path

import jsonschema
import openapi_spec_validator
import pytest
import requests
from serving import TOKEN, serving

TESTDATA = Path(__file__).parent.parent / "cmd/dossier/testdata"


class Client:
    def __init__(self, address):
        self.address, self.session = address, requests.Session()
        self.session.headers["Authorization"] = f"Bearer {TOKEN}"
        self.document = self.session.get(f"{address}/api/openapi.json").json()

    def call(self, method, path, id="", **request):
        """Returns the body, once it has passed the schema that the document gives for it."""
        reply = self.session.request(method, self.address + path.format(id=id), **request)
        assert reply.ok, reply.text
        described = self.document["paths"][path][method]["responses"][str(reply.status_code)]
        schema = described["content"]["application/json"]["schema"] | {"components": self.document["components"]}
        jsonschema.Draft202012Validator(schema).validate(reply.json())
        return reply.json()


@pytest.fixture(scope="module")
def api(binary, tmp_path_factory):
    db = tmp_path_factory.mktemp("api") / "dossier.db"
    subprocess.run([binary, "cve", "import", "--db", db, TESTDATA / "cves"], check=True)
    with serving(binary, "--db", db) as address:
        yield Client(address)


def test_the_document_is_valid(api):
    openapi_spec_validator.validate(api.document)


def test_the_answers_are_as_the_document_says(api):
    report = (TESTDATA.parent.parent.parent / "examples/report.md").read_bytes()
    upload = api.call("post", "/api/uploads", files={"file": ("a.md", report)}, data={"tlp": "green"})["uploads"][0]
    id, deadline = upload["sha256"], time.monotonic() + 60
    while api.call("get", "/api/uploads/{id}", id)["state"] != "stored":
        assert time.monotonic() < deadline
        time.sleep(0.1)
    api.call("put", "/api/interests", json={"sectors": ["energy"]})
    api.call("post", "/api/sources", json={"source": "Example Threat Research", "grade": "B"})
    api.call("post", "/api/rulings", json={"a": "APT28", "b": "APT29", "verdict": "different"})
    api.call("post", "/api/feedback", json={"question": "who uses Mimikatz?", "answer": "APT28", "verdict": "right"})
    api.call("post", "/api/accounts", json={"name": "ana"})
    assert api.call("get", "/api/inbox")["reports"][0]["reasons"][0]["text"] == "targets Energy"
    assert api.call("get", "/api/search", params={"q": "backdoor"})["hits"]
    assert api.call("get", "/api/ask", params={"q": "who uses SLATEFINCH?"})["answers"]
    assert api.call("get", "/api/profiles", params={"name": "SLATEFINCH"})["profiles"]
    incident = {"items": ["SLATEFINCH", "T1053.005"], "notes": ["It ran Mimikatz."]}
    assert api.call("post", "/api/match", json=incident)["seen"]
    operator = api.call("get", "/api/cves", params={"product": "Heron Gateway"})["operators"][0]
    api.call("patch", "/api/cves/{id}/correction", operator["id"], json={"as_root": True})
    api.call("get", "/api/cves/{id}", operator["id"])
    for part in ("", "/review", "/publication"):
        api.call("get", "/api/reports/{id}" + part, id)
    for name in ("reports", "uploads", "feeds", "sources", "rulings", "feedback", "accounts", "me", "techniques"):
        api.call("get", f"/api/{name}")
