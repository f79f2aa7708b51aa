"""Operators must parse in other people's PDDL parsers, and chain in a real planner.

With DOSSIER_CVES=FILE, the parsers judge that file's records instead of the fixtures.
"""

import json
import os
import re
import subprocess
from pathlib import Path

import downward
import pytest
from pddl.parser.domain import DomainParser

FIXTURES = Path(__file__).parents[2] / "cmd/dossier/testdata/cves"
BATCH = 250

PROBLEM = """(define (problem network) (:domain dossier)
(:objects gateway - host internet dmz - zone)
(:init (= (total-cost) 0) (foothold internet) (reaches internet gateway) (in-zone gateway dmz) {facts})
(:goal {goal})
(:metric minimize (total-cost)))
"""
GATEWAY = [
    "(has-version gateway product-heron-gateway version-from-4_0-before-4_2_1)",
    "(on-platform gateway platform-linux)",
    "(configured gateway setting-remote-logging)",
    "(has-version gateway product-plover-agent version-through-2_7)",
]


def dossier(binary, *args):
    return subprocess.run([binary, "cve", *args], check=True, capture_output=True, text=True).stdout


def plan(folder, domain, facts, goal, *options):
    """Fast Downward's exit status, and its output."""
    (folder / "domain.pddl").write_text(domain)
    (folder / "problem.pddl").write_text(PROBLEM.format(facts=" ".join(facts), goal=goal))
    files = ["domain.pddl", "problem.pddl"]
    arguments = [*files, "--search", "astar(blind())"] if not options else [*options, *files]
    return downward.run(folder, *arguments)


def batches(domain):
    """The domain in parts, as the parsers' time grows faster than its size. Each declares its own constants."""
    head, *actions = domain.removesuffix(")\n").split("\n(:action ")
    before, declared, after = re.fullmatch(r"(.*\(:constants)(.*?)(\)\n\(:predicates.*)", head, re.S).groups()
    types = {name: kind for names, kind in re.findall(r"(.*?) - (\w+)", declared, re.S) for name in names.split()}
    for start in range(0, len(actions), BATCH):
        some = actions[start : start + BATCH]
        text = "".join("\n(:action " + action for action in some)
        used = sorted(types.keys() & set(re.findall(r"[^\s()]+", text)))
        yield before + "".join(f" {name} - {types[name]}" for name in used) + after + text + ")\n", len(some)


def test_every_operator_parses(binary, tmp_path):
    records = os.environ.get("DOSSIER_CVES", FIXTURES)
    domain = dossier(binary, "extract", "--format", "pddl", records)
    count = domain.count("\n(:action ")
    parsed = 0
    for part, size in batches(domain) if count > BATCH else [(domain, count)]:
        assert len(DomainParser()(part).actions) == size
        status, output = plan(tmp_path, part, [], "(runs-code gateway)", "--translate")
        assert status == 0, output
        parsed += size
    assert parsed == count > 0
    print(parsed, "operators parsed")


def test_json_holds_the_same_actions(binary):
    domain = dossier(binary, "extract", "--format", "pddl", FIXTURES)
    actions = [json.loads(line)["pddl"] for line in dossier(binary, "extract", "-f", "json", FIXTURES).splitlines()]
    assert len(actions) == 6
    assert all(action in domain for action in actions)


@pytest.fixture(scope="module")
def domain(binary, tmp_path_factory):
    db = tmp_path_factory.mktemp("base") / "cves.db"
    dossier(binary, "import", "--db", db, FIXTURES / "cve5.jsonl")
    dossier(binary, "correct", "--db", db, "CVE-2031-1001", "--gains", "code-execution")
    dossier(binary, "correct", "--db", db, "CVE-2031-1002", "--gains", "privilege-escalation")
    return dossier(binary, "export", "--db", db, "--format", "pddl")


def test_two_operators_chain(domain, tmp_path):
    status, output = plan(tmp_path, domain, GATEWAY, "(runs-as-root gateway)")
    assert status == 0, output
    assert (tmp_path / "sas_plan").read_text().splitlines() == [
        "(exploit-cve-2031-1001 gateway dmz internet)",
        "(exploit-cve-2031-1002 gateway dmz)",
        "; cost = 8 (general cost)",
    ]


@pytest.mark.parametrize("missing", GATEWAY)
def test_each_condition_is_needed(domain, tmp_path, missing):
    status, output = plan(tmp_path, domain, [fact for fact in GATEWAY if fact != missing], "(runs-as-root gateway)")
    assert status in downward.UNSOLVABLE, output
