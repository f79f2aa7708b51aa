"""The full analysis, and the sentence encoder that takes most of its time."""

import json
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import peer
from inputs import PAGE, ROOT
from jobs.reading import PDF
from rig import Rig
from table import Row, measure
from timing import Cost, timed, typical

MINILM, BERT = "Xenova/all-MiniLM-L6-v2", "google-bert/bert-base-uncased"
# The limit of Dossier's encoder, which the peers get too.
MAX_TOKENS = 72
# The most tokens in a batch, padding included. ONNX Runtime gets the best of these; 1 is a sentence at a time.
ONNX_BUDGETS, BERT_BUDGET = (1, 128, 256, 512, 1024), 1024


def samples(rig: Rig) -> dict[str, list[Path]]:
    count = rig.inputs.size.encoded
    return {"One page": [PAGE], f"{count} reports": rig.inputs.reports(100)[::4][:count]}


def sentences(rig: Rig, report: Path) -> list[str]:
    document = json.loads(rig.output("extract", "--only", "indicators", "--format", "json", report))["document"]
    text = document["text"].encode()
    return [text[span["start"] : span["end"]].decode() for span in document["sentences"]]


def full(rig: Rig) -> Iterator[Row]:
    def analyse(name: str, paths: list[Path]) -> Row:
        command = rig.command("extract", "--format", "stix", "--out", rig.path(), *paths)
        return measure("Full analysis", name, command, rig.api("analyse", *paths))

    for name, reports in samples(rig).items():
        listed = [sentence for report in reports for sentence in sentences(rig, report)]
        yield analyse(name, reports).beside("command", {"BERT-base": peer.library(bert, listed)})
    yield analyse("A PDF of 39 pages", [rig.inputs.data / PDF])
    for name, path in {"One page": ROOT / "examples/runbook.md", "A PDF of 39 pages": rig.inputs.data / PDF}.items():
        yield measure("Draw a procedure", name, rig.command("flow", path), rig.api("procedure", path))


def encoder(rig: Rig) -> Iterator[Row]:
    for reports in samples(rig).values():
        # Dossier takes a report at a time, and the peer all at once.
        lists = [sentences(rig, report) for report in reports]
        listed = [sentence for each in lists for sentence in each]
        row = measure("Encode", f"{len(listed)} sentences", api=rig.api("encode", *map(json.dumps, lists)))
        yield row.beside("api", {"ONNX Runtime, int8": peer.library(onnx, listed)})


def batches(sentences: list[str], budget: int) -> list[dict[str, Any]]:
    """Tokenises for both peers, which have Dossier's vocabulary, and joins sentences of like length."""
    import numpy
    from tokenizers import Tokenizer

    tokeniser = Tokenizer.from_pretrained(BERT)
    tokeniser.enable_truncation(MAX_TOKENS)
    left, result = sorted((e.ids for e in tokeniser.encode_batch(sentences)), key=len, reverse=True), []
    while left:
        width = len(left[0])
        count = max(1, budget // width)
        ids, left = numpy.array([s + [0] * (width - len(s)) for s in left[:count]]), left[count:]
        result.append({"input_ids": ids, "attention_mask": numpy.sign(ids), "token_type_ids": numpy.zeros_like(ids)})
    return result


def onnx(sentences: list[str]) -> Cost:
    import onnxruntime
    from huggingface_hub import hf_hub_download

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(hf_hub_download(MINILM, "onnx/model_quantized.onnx"), options)

    def infer(work: list[dict[str, Any]]) -> Cost:
        return timed(lambda: [session.run(None, batch) for batch in work])

    trials = [partial(infer, batches(sentences, budget)) for budget in ONNX_BUDGETS]
    trials[0]()
    return typical(min(trials, key=lambda trial: trial().seconds))


def bert(sentences: list[str]) -> Cost:
    import torch
    from transformers import AutoModel

    torch.set_num_threads(1)
    model = AutoModel.from_pretrained(BERT, add_pooling_layer=False).eval()
    work = [{name: torch.from_numpy(a) for name, a in batch.items()} for batch in batches(sentences, BERT_BUDGET)]
    with torch.inference_mode():
        return typical(lambda: timed(lambda: [model(**batch).keys() for batch in work]))
