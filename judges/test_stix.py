"""Other people's validators and parsers judge the bundles that the built command writes."""

import json
import subprocess
from pathlib import Path

import pytest
import stix2
import stix2validator
import yara
from stix2validator.v21.enums import REGION_OV, RELATIONSHIPS

ROOT = Path(__file__).parent.parent
REPORTS = [
    ROOT / "examples/report.md",
    ROOT / "internal/stiximport/testdata/odd.json",
    *sorted((ROOT / "cmd/dossier/testdata/reports").iterdir()),
]


@pytest.fixture(scope="session")
def dossier(binary):
    def extract(path, *flags):
        command = [binary, "extract", "--format", "stix", *flags, path]
        return subprocess.run(command, check=True, capture_output=True, text=True).stdout

    return extract


@pytest.fixture(params=REPORTS, ids=lambda path: path.name)
def report(request):
    return request.param


@pytest.fixture(params=[(), ("--only", "indicators")], ids=["all", "indicators"])
def bundle(request, dossier, report):
    return dossier(report, *request.param)


def test_oasis_validator_finds_no_error(bundle):
    result = stix2validator.validate_string(bundle, stix2validator.ValidationOptions(version="2.1"))
    assert [str(error) for error in result.errors] == []


def test_python_stix2_loads_it_without_custom_content(bundle):
    assert len(stix2.parse(bundle, allow_custom=False).objects) == len(json.loads(bundle)["objects"])


def test_observable_ids_are_those_that_python_stix2_derives(bundle):
    for written in json.loads(bundle)["objects"]:
        if "created" not in written:
            rest = {key: value for key, value in written.items() if key != "id"}
            assert stix2.parse(rest, version="2.1").id == written["id"]


def test_objects_come_before_what_refers_to_them(bundle):
    seen = set()
    for written in json.loads(bundle)["objects"]:
        for key, value in written.items():
            if key.endswith(("_ref", "_refs")):
                assert set([value] if isinstance(value, str) else value) <= seen, (written["id"], key)
        assert written["id"] not in seen
        seen.add(written["id"])


def test_yara_compiles_the_rules_and_they_still_match(dossier):
    objects = json.loads(dossier(ROOT / "cmd/dossier/testdata/reports/every-kind.txt"))["objects"]
    [source] = [o["pattern"] for o in objects if o.get("pattern_type") == "yara"]
    assert [match.rule for match in yara.compile(source=source).match(data=b"fern2026")] == ["Ferngate_Loader"]


def test_every_relationship_is_one_that_the_specification_lists(bundle):
    for written in json.loads(bundle)["objects"]:
        # OpenCTI wants an indicator based on its observable, where STIX suggests observed data.
        # The specification allows related-to between any two objects.
        if written["type"] == "relationship" and written["relationship_type"] not in ("based-on", "related-to"):
            source, target = (written[end].partition("--")[0] for end in ("source_ref", "target_ref"))
            allowed = RELATIONSHIPS[source][written["relationship_type"]]
            assert target in ([allowed] if isinstance(allowed, str) else allowed), written


def test_the_fixture_holds_every_type_of_relationship(dossier):
    objects = json.loads(dossier(ROOT / "cmd/dossier/testdata/reports/relations.txt"))["objects"]
    assert {o["relationship_type"] for o in objects if o["type"] == "relationship"} >= {
        *("uses", "targets", "exploits", "drops", "downloads", "variant-of"),
        *("communicates-with", "attributed-to", "originates-from", "indicates"),
    }
    regions = {o["region"] for o in objects if "region" in o}
    assert regions and regions <= set(REGION_OV)
