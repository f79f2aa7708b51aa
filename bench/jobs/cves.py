"""Reading CVEs' descriptions, and importing their records."""

import json
import warnings
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import inputs
import peer
from jobs.storing import NO_SERVER
from rig import Rig
from table import Row, measure
from timing import Cost, timed, typical


def classify(rig: Rig) -> Iterator[Row]:
    descriptions = [r["description"] for r in inputs.records(rig.inputs.data / "cves/nvd-dev.jsonl.gz")]
    count, training = f"{len(descriptions):,} descriptions", rig.inputs.data / "cves/nvd-train.jsonl.gz"
    row = measure("Infer CVSS and CWE", count, api=rig.api("rate", *descriptions))
    yield row.beside("api", {"scikit-learn": peer.library(scikit_learn, training, descriptions)})
    yield measure("Infer those, products, versions, gains and techniques", count, api=rig.api("infer", *descriptions))


def records(rig: Rig) -> Iterator[Row]:
    def sample(step: int) -> tuple[str, Path]:
        path, count = rig.path(".jsonl"), 0
        with path.open("w") as out:
            for count, record in enumerate(inputs.records(rig.inputs.data / "cves/cve5.jsonl.gz", step), 1):  # noqa: B007
                print(json.dumps(record), file=out)
        return f"{count:,} records", path

    def load(path: Path, db: str | Path | None = None) -> Cost:
        return rig.run("cve", "import", "--db", db or rig.path(".db"), path)

    job, (few, small), (many, large) = "Import CVEs, all cores", *map(sample, rig.inputs.size.steps)
    yield measure(job, few, partial(load, small))
    yield measure(job, many, partial(load, large))
    if rig.postgres:
        yield measure(job, f"{many}, PostgreSQL", lambda: load(large, rig.database()))
    else:
        yield Row(job, NO_SERVER)
    load(large, db := rig.path(".db"))
    yield measure(job, f"{many}, unchanged", partial(load, large, db))
    yield measure("Write operators as PDDL, all cores", many, rig.command("cve", "export", "--db", db, "-f", "pddl"))
    with large.open() as lines:
        id = json.loads(next(lines))["cveMetadata"]["cveId"]
    command, request = rig.command("show", "--db", db, id), rig.serve(db).trial("GET", f"/api/cves/{id}")
    yield measure("Show a CVE, all cores", many, command, rig.api("cve", id, db=db), request)


def scikit_learn(training: Path, descriptions: list[str]) -> Cost:
    """TF-IDF over words and pairs, and nine linear SVMs. It takes all the descriptions as one batch."""
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.svm import LinearSVC

    rated = [r for r in inputs.records(training) if r["cvss3"] and r["cwe"]]
    vectoriser = TfidfVectorizer(ngram_range=(1, 2), min_df=2, sublinear_tf=True)
    features = vectoriser.fit_transform(r["description"] for r in rated)
    labels = zip(*([*r["cvss3"].split("/")[1:9], r["cwe"][0]] for r in rated), strict=True)
    # One pass gives weights of the full size, which is all that the time depends on.
    warnings.simplefilter("ignore")
    models = [LinearSVC(max_iter=1).fit(features, list(column)) for column in labels]

    def predict() -> list[object]:
        batch = vectoriser.transform(descriptions)
        return [model.predict(batch) for model in models]

    return typical(partial(timed, predict))
