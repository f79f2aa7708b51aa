"""A made-up company of any size, and the CVEs of its software."""

import json
import random
from pathlib import Path

# The DMZ is too large for ten patches to close, so all ten fixes are ranked.
PRODUCTS, DMZ, DEPARTMENT, GOALS = 200, 100, 250, 10
# Each product has three of these flaws: access, privileges, and what it lets an attacker do.
FLAWS = [
    ("N", "N", "execute arbitrary code"),
    ("N", "L", "execute arbitrary code"),
    ("N", "N", "bypass authentication"),
    ("N", "N", "read arbitrary files"),
    ("N", "N", "cause a denial of service"),
    ("L", "L", "gain root privileges"),
]


def write_cves(path: Path) -> None:
    chance = random.Random(0)
    with path.open("w") as out:
        for i in range(3 * PRODUCTS):
            name, fixed = f"Heron{i // 3}", f"{2 + i % 3}.0"
            access, privileges, outcome = chance.choice(FLAWS)
            vector = f"CVSS:3.1/AV:{access}/AC:{chance.choice('LLH')}/PR:{privileges}/UI:N/S:U/C:H/I:H/A:H"
            versions = [{"version": "0", "lessThan": fixed, "status": "affected"}]
            cna = {
                "descriptions": [{"lang": "en", "value": f"{name} before {fixed} allows attackers to {outcome}."}],
                "affected": [{"vendor": "Wader", "product": name, "versions": versions}],
                "metrics": [{"cvssV3_1": {"vectorString": vector}}],
            }
            record = {"cveMetadata": {"cveId": f"CVE-2031-{1000 + i}"}, "containers": {"cna": cna}}
            print(json.dumps({"dataType": "CVE_RECORD"} | record), file=out)


def write_company(folder: Path, hosts: int) -> Path:
    """A DMZ, and departments of an office, applications and data. Each host runs four products of its own choice."""
    chance = random.Random(hosts)
    departments = range(max(hosts // DEPARTMENT, 1))
    members: dict[str, list[str]] = {}
    rows = ["host,zone,vendor,product,version,port"]
    for i in range(hosts):
        zone = (
            "dmz" if i < DMZ else f"{('office', 'office', 'office', 'apps', 'data')[i % 5]}{i // 5 % len(departments)}"
        )
        members.setdefault(zone, []).append(f"host{i}")
        for product in chance.sample(range(PRODUCTS), 4):
            rows.append(f"host{i},{zone},Wader,Heron{product},{chance.randint(1, 4)}.0,{(22, 443, 8443)[product % 3]}")
    connections, credentials, trusts = ["internet -> dmz on 443"], [], []
    for d in departments:
        connections += [f"dmz -> office{d} on 22, 443", f"office{d} -> apps{d}, apps{chance.choice(departments)}"]
        connections.append(f"apps{d} -> data{d} on 8443")
        credentials.append({"on": f"office{d}", "needs": "root", "opens": f"apps{d}"})
        trusts.append({"from": members[f"apps{d}"][0], "needs": "root", "to": f"data{d}"})
    goals = [chance.choice(members[f"data{chance.choice(departments)}"]) for _ in range(GOALS)]
    network = {"connections": connections, "credentials": credentials, "trust": trusts, "goals": goals}
    (folder / f"{hosts}.csv").write_text("\n".join(rows) + "\n")
    path = folder / f"{hosts}.yaml"
    path.write_text(json.dumps({"inventory": f"{hosts}.csv", "entry": "internet"} | network, indent=1))
    return path
