"""Reading the knowledge base. Common words and names are the hard cases, as what matches them grows with it."""

import itertools
import json
import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from urllib.parse import quote

import peer
from inputs import ROOT, texts
from rig import Location, Rig, exchange
from table import Row, measure
from timing import Cost, Trial, mean, timed, typical

SEARCHES = ["malware", "scheduled task persistence", '"command and control"', "powershell"]
NAMES = ["Fancy Bear", "Mimikatz", "Cobalt Strike", "T1059", "T1027"]
INCIDENT = ["T1566.001", "T1059.001", "T1105", "T1140", "T1486", "Mimikatz", "Emotet", "avsvmcloud.com"]
PAGES = ["/", "/?entity=APT28", "/search?q=Mimikatz", "/entities/APT28", "/entities/T1027", "/settings/sources"]
INTERESTS = {
    "sectors": ["Energy", "Government", "Financial services"],
    "countries": ["United States", "Germany", "Europe"],
    "products": ["Windows", "Exchange", "Fortinet", "VMware ESXi", "Citrix"],
}

READER = "distilbert/distilbert-base-cased-distilled-squad"
# The peer's passages have so many characters, are found with those that open their report, and so many are read.
PASSAGE, OPENING, READ = 600, 200, 5


def each(rig: Rig, job: str, stored: str, db: Location, verb: str, path: str, queries: list[str]) -> Row:
    """Gives the mean of some queries. The verb names both the command and the call."""
    server = rig.serve(db)
    return measure(
        job,
        stored,
        mean(rig.command(verb, "--db", db, query) for query in queries),
        mean(rig.api(verb, query, db=db) for query in queries),
        mean(server.trial("GET", path + quote(query)) for query in queries),
    )


def with_reports(rig: Rig) -> Iterator[tuple[str, Location, list[Path]]]:
    small, large = (rig.inputs.reports(step) for step in rig.inputs.size.steps)
    for (stored, db), reports in zip(rig.bases(), [small, large, large], strict=False):
        yield stored, db, reports


def search(rig: Rig) -> Iterator[Row]:
    for stored, db, reports in with_reports(rig):
        row = each(rig, "Search", stored, db, "search", "/api/search?q=", SEARCHES)
        yield row.beside("api", {"Tantivy": peer.library(tantivy, reports)})


def ask(rig: Rig) -> Iterator[Row]:
    with (ROOT / "training/labels/questions.jsonl").open(encoding="utf-8") as lines:
        asked = [json.loads(line)["questions"] for line in itertools.islice(lines, rig.inputs.size.questions)]
    questions = [some[i % len(some)]["question"] for i, some in enumerate(asked)]
    for stored, db, reports in with_reports(rig):
        row = each(rig, "Ask", stored, db, "ask", "/api/ask?q=", questions)
        yield row.beside("api", {"BM25 and DistilBERT": peer.library(distilbert, reports, questions)})


def lookups(rig: Rig) -> Iterator[Row]:
    for stored, db in rig.bases():
        yield each(rig, "Show a profile", stored, db, "show", "/api/profiles?name=", NAMES)
        server = rig.serve(db)
        command, api = rig.command("match", "--db", db, *INCIDENT), rig.api("match", *INCIDENT, db=db)
        yield measure(
            "Match an incident", stored, command, api, server.trial("POST", "/api/match", json={"items": INCIDENT})
        )
        server.call("PUT", "/api/interests", INTERESTS)
        yield measure("Rank the inbox", stored, api=rig.api("rank", db=db), http=server.trial("GET", "/api/inbox"))
        yield measure("Serve a workbench page", stored, http=mean(server.trial("GET", page) for page in PAGES))
        yield measure("Search over MCP, once started", stored, assistant(rig, db))


def assistant(rig: Rig, db: Location) -> Trial:
    server, ids = rig.start(rig.dossier, "mcp", "--db", db, "--clearance", "amber"), itertools.count()

    def request(method: str, **params: object) -> None:
        reply = json.loads(exchange(server, {"jsonrpc": "2.0", "id": next(ids), "method": method, "params": params}))
        if "error" in reply or reply["result"].get("isError"):
            raise RuntimeError(reply)

    request("initialize", protocolVersion="2025-06-18", capabilities={}, clientInfo={"name": "bench", "version": "1"})
    calls = (partial(request, "tools/call", name="search", arguments={"query": query}) for query in SEARCHES)
    return mean(partial(timed, call) for call in calls)


def tantivy(reports: list[Path]) -> Cost:
    """Finds the ten best reports by BM25, each with its best passage."""
    from tantivy import Document, Index, SchemaBuilder, SnippetGenerator

    schema = SchemaBuilder().add_text_field("text", stored=True, tokenizer_name="en_stem").build()
    index = Index(schema)
    writer = index.writer()
    for text in texts(reports):
        writer.add_document(Document(text=text))
    writer.commit()
    index.reload()
    searcher = index.searcher()

    def find(words: str) -> list[str]:
        query = index.parse_query(words, ["text"], conjunction_by_default=True)
        passages = SnippetGenerator.create(searcher, query, schema, "text")
        return [passages.snippet_from_doc(searcher.doc(at)).fragment() for _, at in searcher.search(query, 10).hits]

    return typical(mean(partial(timed, partial(find, words)) for words in SEARCHES))


def distilbert(reports: list[Path], questions: list[str]) -> Cost:
    import bm25s
    import torch
    from transformers import AutoModelForQuestionAnswering, AutoTokenizer

    def words(text: str) -> list[str]:
        return re.findall(r"\w+", text.lower())

    torch.set_num_threads(1)
    cut = [(text[:OPENING], text[i : i + PASSAGE]) for text in texts(reports) for i in range(0, len(text), PASSAGE)]
    index = bm25s.BM25()
    index.index([words(f"{opening} {passage}") for opening, passage in cut], show_progress=False)
    tokeniser, model = AutoTokenizer.from_pretrained(READER), AutoModelForQuestionAnswering.from_pretrained(READER)

    def answer(question: str) -> None:
        found, _ = index.retrieve([words(question)], k=READ, show_progress=False)
        for i in found[0]:
            model(**tokeniser(question, cut[i][1], truncation=True, return_tensors="pt"))

    with torch.inference_mode():
        answer(questions[0])
        return mean(partial(timed, partial(answer, question)) for question in questions)()
