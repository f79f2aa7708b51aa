"""Starting, and finding indicators in each kind of file."""

import shutil
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import peer
from inputs import PAGE, texts
from rig import Rig
from table import Row, measure
from timing import Cost, run, timed, typical

PDF = "files/pdf/fireeye-supply-chain.pdf"
FILES = {
    "A web page": "files/html/cisa-aa20-302a.html",
    "A Word file": "files/other/cisa-aa20-302a.docx",
    "A PDF of 2 pages": "files/pdf/de-apt33.pdf",
    "A PDF of 39 pages": PDF,
}
ONLY = ("extract", "--only", "indicators", "--ocr", "off", "--format", "stix")

# Each peer is asked only for addresses, hashes, CVEs and registry keys.
IOCSEARCHER_TYPES = {"ip4", "ip4Net", "ip6", "fqdn", "url", "email", "md5", "sha1", "sha256", "cve", "registry"}
IOC_FINDER_TYPES = [
    *("ipv4s", "ipv4_cidrs", "ipv6s", "domains", "urls", "email_addresses"),
    *("md5s", "sha1s", "sha256s", "sha512s", "cves", "registry_key_paths"),
]


def start(rig: Rig) -> Iterator[Row]:
    yield measure("Start", "`--version`", rig.command("--version"))

    def first_pdf() -> Cost:
        return run(rig.dossier, *ONLY, rig.inputs.data / PDF, env=rig.env | {"XDG_CACHE_HOME": str(rig.path())})

    yield measure("Start", "A machine's first PDF, which compiles the engine", first_pdf)


def indicators(rig: Rig) -> Iterator[Row]:
    page = shutil.copy(PAGE, rig.path(".txt"))
    targets = [word for kind in IOCSEARCHER_TYPES for word in ("--target", kind)]
    for name, path in ({"One page": page} | {name: rig.inputs.data / file for name, file in FILES.items()}).items():
        row = measure("Indicators", name, rig.command(*ONLY, path), rig.api("indicators", path))
        theirs = peer.program(partial(run, "iocsearcher", *targets, "--output", rig.path(), "-f", path))
        yield row.beside("command", {"iocsearcher": theirs})
    reports = rig.inputs.reports(rig.inputs.size.step)
    command = rig.command(*ONLY, "--out", rig.path(), *reports)
    row = measure("Indicators", f"{len(reports):,} reports", command, rig.api("indicators", *reports))
    peers = {"iocsearcher": iocsearcher, "ioc-finder": ioc_finder}
    yield row.beside("command", {name: peer.library(search, reports) for name, search in peers.items()})


def ocr(rig: Rig) -> Iterator[Row]:
    scan, picture = rig.inputs.data / "files/pdf/image-only-bluetermite.pdf", rig.path(".png")
    run("pdftoppm", "-singlefile", "-png", "-r", "96", "-f", "5", scan, picture.with_suffix(""))
    for name, path in {"A picture of a page": picture, "A scan of 13 pages": scan}.items():
        yield measure("OCR, all cores", name, rig.command("extract", "--only", "indicators", path))


def iocsearcher(reports: list[Path]) -> Cost:
    from iocsearcher.searcher import Searcher

    search, read = Searcher().search_data, texts(reports)
    return typical(lambda: timed(lambda: [search(text, targets=IOCSEARCHER_TYPES) for text in read]))


def ioc_finder(reports: list[Path]) -> Cost:
    from ioc_finder import find_iocs

    read = texts(reports)
    return typical(lambda: timed(lambda: [find_iocs(text, included_ioc_types=IOC_FINDER_TYPES) for text in read]))
