"""A real planner must reach what `dossier exposure` reaches, and an outside validator must accept its paths.

DOSSIER_NETWORKS=200 judges that many random networks, and costs and fixes on a quarter as many. -s shows the counts.
"""

import collections
import json
import os
import re
import subprocess
from pathlib import Path

import downward
import networks
import pyparsing
import pytest
from pddl import parse_domain, parse_problem
from unified_planning.engines import ValidationResultStatus
from unified_planning.engines.plan_validator import SequentialPlanValidator
from unified_planning.io import PDDLReader

NETWORKS = int(os.environ.get("DOSSIER_NETWORKS", 2))
EXAMPLE = Path(__file__).parents[2] / "examples/network.yaml"
GOAL = re.compile(r"\(:goal \(and\n(.*)\)\)\n\(:metric", re.S)


@pytest.fixture(scope="module")
def db(binary, tmp_path_factory):
    folder = tmp_path_factory.mktemp("base")
    (folder / "cves.jsonl").write_text("".join(networks.cves()))
    subprocess.run([binary, "cve", "import", "--db", folder / "cves.db", folder / "cves.jsonl"], check=True)
    return folder / "cves.db"


@pytest.fixture(scope="module")
def counts():
    counted = collections.Counter()
    yield counted
    print("\n", dict(counted))


def expose(binary, db, folder, *arguments):
    command = [binary, "exposure", "--db", db, "--format", "json", "--pddl", folder, *arguments]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def atom(goal):
    host, hold = "host-" + goal["asset"].lower().replace("_", "-"), goal["hold"]
    return {"compromise": f"compromised {host}", "data-read": f"gained {host} {hold}"}.get(hold, f"{hold} {host}")


def solve(folder, goals=None, search="eager_greedy([ff()])"):
    """A plan for any of the goals, or else for the problem as it is. None if the planner proves that there is none."""
    problem = (folder / "problem.pddl").read_text()
    if goals:
        atoms = " ".join(f"({atom(goal)})" for goal in goals)
        problem, replaced = GOAL.subn(f"(:goal (or {atoms}))\n(:metric", problem)
        assert replaced
    (folder / "asked.pddl").write_text(problem)
    status, output = downward.run(folder, "domain.pddl", "asked.pddl", "--search", search)
    assert status in (0, *downward.UNSOLVABLE), output
    return None if status else (folder / "sas_plan").read_text()


def validate(folder, goals):
    """Checks each plan in plan.txt against its own goal, at the cost that the JSON states."""
    reader = PDDLReader()
    # The reader turns this on, and takes three times as long with it.
    pyparsing.ParserElement.disable_memoization()
    problem = reader.parse_problem(folder / "domain.pddl", folder / "problem.pddl")
    plans = re.findall(r"; cost \d+: \((.*)\)\n((?:\(.*\n)*)", (folder / "plan.txt").read_text())
    found = collections.Counter()
    for goal, steps in plans:
        predicate, *objects = goal.split()
        problem.clear_goals()
        problem.add_goal(problem.fluent(predicate)(*map(problem.object, objects)))
        result = SequentialPlanValidator().validate(problem, reader.parse_plan_string(problem, steps))
        assert result.status == ValidationResultStatus.VALID, (goal, steps, result.log_messages)
        found[goal, *result.metric_evaluations.values()] += 1
    assert found == collections.Counter((atom(goal), path["cost"]) for goal in goals for path in goal["paths"])


@pytest.mark.parametrize("chains", [True, False])
@pytest.mark.parametrize("seed", range(max(NETWORKS // 8, 1)))
def test_costs_are_the_least_on_chains(binary, db, tmp_path, seed, chains, counts):
    for goal in expose(binary, db, tmp_path, networks.write(tmp_path, seed, chains))["goals"]:
        if goal["paths"]:
            least = int(re.search(r"; cost = (\d+)", solve(tmp_path, [goal], "astar(lmcut())"))[1])
            excess = goal["paths"][0]["cost"] - least
            assert excess == 0 if chains else excess >= 0
            counts[f"{'chains' if chains else 'others'} at {excess} over the least cost"] += 1


@pytest.mark.parametrize("seed", range(NETWORKS))
def test_the_planner_reaches_the_same(binary, db, tmp_path, seed, counts):
    goals = expose(binary, db, tmp_path, networks.write(tmp_path, seed, chains=False))["goals"]
    reached, others = ([goal for goal in goals if bool(goal["paths"]) == found] for found in (True, False))
    stated = re.findall(r"^  \((.*)\)", GOAL.search((tmp_path / "problem.pddl").read_text())[1], re.M)
    assert sorted(stated) == sorted(map(atom, reached or others))
    assert not reached or solve(tmp_path) is not None
    assert not others or solve(tmp_path, others) is None
    validate(tmp_path, goals)
    paths = [path for goal in goals for path in goal["paths"]]
    joins = sum(any(len(step["after"]) > 1 for step in path["steps"]) for path in paths)
    counts.update(lured=sum(any(s.get("user_action") and "from" not in s for s in path["steps"]) for path in paths))
    counts.update(networks=1, reached=len(reached), unreached=len(others), paths=len(paths), joining=joins)


@pytest.mark.parametrize("seed", range(max(NETWORKS // 4, 1)))
def test_the_top_fixes_cut_what_they_claim(binary, db, tmp_path, seed, counts):
    network = networks.write(tmp_path, seed, chains=False)
    before = expose(binary, db, tmp_path, "--fixes", "3", network)
    expose(binary, db, tmp_path, *("--what-if=" + fix["what_if"] for fix in before["fixes"]), network)
    cut = [goal for goal in before["goals"] if any(goal["asset"] in fix["cuts"] for fix in before["fixes"])]
    assert not cut or solve(tmp_path, cut) is None
    counts.update(cut=len(cut))


def test_the_example_takes_two_cves(binary, tmp_path):
    expose(binary, tmp_path / "new.db", tmp_path, EXAMPLE)
    assert len(set(re.findall(r"cve-\d+-\d+", solve(tmp_path, search="astar(blind())")))) >= 2
    parse_problem(tmp_path / "problem.pddl").check(parse_domain(tmp_path / "domain.pddl"))
