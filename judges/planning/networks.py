"""Random networks, as the files that a user would give."""

import json
import random

TEXTS = [
    "allows attackers to execute arbitrary code",
    "allows attackers to execute arbitrary code",
    "allows attackers to execute arbitrary commands as root",
    "allows attackers to gain elevated privileges",
    "allows attackers to bypass authentication",
    "allows attackers to obtain stored passwords",
    "allows attackers to read arbitrary files",
    "allows attackers to conduct server-side request forgery",
    "allows attackers to cause a denial of service",
    "has a use after free",
]
HOLDS = ["user-account", "admin-account", "runs-code", "runs-as-root"]
# The flaws of the first products need one thing each. Those of the others need an account as well as reach.
SIMPLE, PRODUCTS = 24, 40
# The very first are like browsers: they have no port, and their users fetch the attack.
CLIENTS = 2


def cves():
    """CVE records, a line each: two for each product, of which version 2.0 mends one and 3.0 both."""
    chance = random.Random(0)
    for product in range(PRODUCTS):
        for fixed in (2, 3):
            access = chance.choice("NNNNAL" if product < SIMPLE else "NNNA")
            privileges = chance.choice("LLH") if product >= SIMPLE or access == "L" else "N"
            complexity, victim = chance.choice("LLH"), chance.choice("NNNNNR")
            if product < CLIENTS:
                access, privileges, victim = "N", "N", "R"
            vector = f"CVSS:3.1/AV:{access}/AC:{complexity}/PR:{privileges}/UI:{victim}/S:U/C:H/I:H/A:H"
            versions = [{"version": "0", "lessThan": f"{fixed}.0", "status": "affected", "versionType": "custom"}]
            name = f"Heron{product}"
            cna = {
                "descriptions": [{"lang": "en", "value": f"{name} before {fixed}.0 {chance.choice(TEXTS)}."}],
                "affected": [{"vendor": "Wader", "product": name, "defaultStatus": "unaffected", "versions": versions}],
                "metrics": [{"cvssV3_1": {"vectorString": vector}}],
            }
            metadata = {"cveId": f"CVE-2031-{1000 + product}{fixed}", "state": "PUBLISHED"}
            yield json.dumps({"dataType": "CVE_RECORD", "cveMetadata": metadata, "containers": {"cna": cna}}) + "\n"


def write(folder, seed, chains):
    """Returns a network file, beside its inventory. With chains, no step needs two things that must be won."""
    chance = random.Random(seed)
    zones = [f"zone{i}" for i in range(chance.randint(3, 5))]
    hosts = [f"Host_{i}" for i in range(chance.randint(9, 14))]
    rows = ["host,zone,vendor,product,version,port"]
    for i, host in enumerate(hosts):
        own = {zones[i % len(zones)], *chance.sample(zones, chance.random() < 0.15)}
        for product in chance.sample(range(SIMPLE if chains else PRODUCTS), chance.randint(2, 4)):
            version, port = chance.choice(["1.0", "1.0", "2.5", "3.0", ""]), chance.choice(["", 22, 443, 443, 5432])
            port = "" if product < CLIENTS else port
            rows.append(f"{host},{';'.join(sorted(own))},Wader,Heron{product},{version},{port}")
    (folder / "assets.csv").write_text("\n".join(rows) + "\n")

    def place():
        return chance.choice(chance.choice([zones, hosts]))

    def connection(source, target):
        return {"from": source, "to": target} | chance.choice([{}, {"ports": [443]}, {"ports": ["1-1023"]}])

    def holds():
        return {"needs": chance.choice(HOLDS), "gives": chance.choice(HOLDS)}

    network = {
        "inventory": ["assets.csv"],
        "connections": [connection(*pair) for pair in zip(["internet", *zones], zones, strict=False)]
        + [connection(place(), place()) for _ in zones],
        "trust": [{"from": chance.choice(hosts), "to": place()} | holds() for _ in range(chance.randint(0, 2))],
        "credentials": [
            {"on": place(), "opens": [place(), place()]} | holds() for _ in range(0 if chains else chance.randint(1, 3))
        ],
        "users": chance.sample(hosts, 3),
        "entry": ["internet"] + [{"asset": chance.choice(hosts), "hold": chance.choice(HOLDS)}] * (seed % 5 == 4),
        "goals": [
            {"asset": host, "hold": chance.choice(["compromise", "data-read", *HOLDS])}
            for host in chance.sample(hosts, 4)
        ],
    }
    # JSON is YAML.
    (folder / "network.yaml").write_text(json.dumps(network, indent=1))
    return folder / "network.yaml"
