"""Renders pages of text PDFs as pictures, and counts the values that OCR gets back. docs/ocr.md explains the rows."""

import argparse
import json
import os
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
RENDERINGS = {
    "Screenshot, 96 dpi": ["-r", "96", "-png"],
    "Scan, 200 dpi, JPEG": ["-r", "200", "-gray", "-jpeg"],
}
GROUPS = {"ipv4": "IPv4", "domain": "Domains", "url": "URLs"}
COLUMNS = [*GROUPS.values(), "Hashes"]


def cpu_of(command: list[str | Path]) -> float:
    before = os.times()
    subprocess.run(command, check=True, capture_output=True)
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def analyse(dossier: Path, path: Path) -> tuple[set[tuple[str, str]], float]:
    """Returns the column and value of each address and hash in a file, whatever its role, and the CPU time."""
    out = path.with_suffix(".json")
    cpu = cpu_of([dossier, "extract", "--only", "indicators", "--format", "json", "--out", out, path])
    values = set()
    for o in json.loads(out.read_text()).get("observables") or []:
        if o["kind"] in GROUPS:
            values.add((GROUPS[o["kind"]], o["value"]))
        values |= {("Hashes", digest) for digest in o.get("file", {}).get("hashes", {}).values()}
    return values, cpu


def with_tesseract(dossier: Path, picture: Path) -> tuple[set[tuple[str, str]], float]:
    cpu = cpu_of(["tesseract", picture, picture.with_suffix("")])
    return analyse(dossier, picture.with_suffix(".txt"))[0], cpu


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", nargs="+", metavar="PDF:PAGE", help="a page that has text")
    options = parser.parse_args()
    os.environ["OMP_THREAD_LIMIT"] = "1"
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        dossier = scratch / "dossier"
        subprocess.run(["go", "build", "-o", dossier, "./cmd/dossier"], cwd=ROOT, check=True)
        truths = {}
        for i, page in enumerate(options.pages):
            pdf, number = page.rsplit(":", 1)
            single = scratch / f"{i}.pdf"
            subprocess.run(["pdftocairo", "-pdf", "-f", number, "-l", number, pdf, single], check=True)
            truths[single] = analyse(dossier, single)[0]
        totals = Counter(column for truth in truths.values() for column, _ in truth)
        print(f"| Picture | Reader | {' | '.join(COLUMNS)} | Wrong values | CPU a page |\n{'|---' * 8}|")
        for rendering, flags in RENDERINGS.items():
            suffix = ".png" if "-png" in flags else ".jpg"
            for single in truths:
                subprocess.run(["pdftoppm", "-singlefile", *flags, single, single.with_suffix("")], check=True)
            for reader, read in {"Dossier": analyse, "tesseract alone": with_tesseract}.items():
                right: Counter[str] = Counter()
                wrong, cpu = 0, 0.0
                for single, truth in truths.items():
                    found, seconds = read(dossier, single.with_suffix(suffix))
                    right.update(column for column, _ in found & truth)
                    wrong, cpu = wrong + len(found - truth), cpu + seconds
                cells = " | ".join(f"{right[column]} of {totals[column]}" for column in COLUMNS)
                print(f"| {rendering} | {reader} | {cells} | {wrong} | {cpu / len(truths):.1f} s |", flush=True)


if __name__ == "__main__":
    main()
