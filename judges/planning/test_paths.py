"""A real planner must reach what `dossier exposure` reaches, and an outside validator must accept its paths.

DOSSIER_NETWORKS=200 judges that many random networks, and a quarter as many of chains. -s shows the counts.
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


def expose(binary, db, folder, network):
    command = [binary, "exposure", "--db", db, "--format", "json", "--pddl", folder, network]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def atom(goal):
    host, hold = "host-" + goal["asset"].lower().replace("_", "-"), goal["hold"]
    return {"compromise": f"compromised {host}", "data-read": f"gained {host} {hold}"}.get(hold, f"{hold} {host}")


def least_cost(folder, goal):
    """The cost of an optimal plan, or None if the planner proves that there is none."""
    problem = GOAL.sub(f"(:goal ({atom(goal)}))\n(:metric", (folder / "problem.pddl").read_text())
    (folder / "one.pddl").write_text(problem)
    status, output = downward.run(folder, "domain.pddl", "one.pddl", "--search", "astar(lmcut())")
    if status in downward.UNSOLVABLE:
        return None
    assert status == 0, output
    return int(re.search(r"; cost = (\d+)", (folder / "sas_plan").read_text())[1])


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
    return len(plans)


def judge(binary, db, folder, seed, chains, counts):
    """Returns our cost and the least cost of each goal that is reached."""
    networks.write(folder, seed, chains)
    goals = expose(binary, db, folder, folder / "network.yaml")["goals"]
    costs = []
    for goal in goals:
        least = least_cost(folder, goal)
        assert (least is not None) == bool(goal["paths"]), goal
        if goal["paths"]:
            costs.append((goal["paths"][0]["cost"], least))
    paths = [path for goal in goals for path in goal["paths"]]
    found = {
        "networks": 1,
        "reached": len(costs),
        "unreached": len(goals) - len(costs),
        "optimal": sum(ours == least for ours, least in costs),
        "excess": sum(ours - least for ours, least in costs),
        "valid plans": validate(folder, goals),
        "plans that join two ways": sum(any(len(step["after"]) > 1 for step in path["steps"]) for path in paths),
    }
    counts.update({("chains: " if chains else "") + name: count for name, count in found.items()})
    return costs


@pytest.mark.parametrize("seed", range(NETWORKS))
def test_the_planner_reaches_the_same(binary, db, tmp_path, seed, counts):
    assert all(ours >= least for ours, least in judge(binary, db, tmp_path, seed, False, counts))


@pytest.mark.parametrize("seed", range(max(NETWORKS // 4, 1)))
def test_chains_cost_the_least(binary, db, tmp_path, seed, counts):
    assert all(ours == least for ours, least in judge(binary, db, tmp_path, seed, True, counts))


@pytest.mark.parametrize("search", ["astar(blind())", "eager_greedy([ff()])"])
def test_the_example_takes_two_cves(binary, tmp_path, search):
    expose(binary, tmp_path / "new.db", tmp_path, EXAMPLE)
    status, output = downward.run(tmp_path, "domain.pddl", "problem.pddl", "--search", search)
    assert status == 0, output
    assert len(set(re.findall(r"cve-\d+-\d+", (tmp_path / "sas_plan").read_text()))) >= 2
    parse_problem(tmp_path / "problem.pddl").check(parse_domain(tmp_path / "domain.pddl"))
