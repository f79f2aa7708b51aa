"""Times our encoder beside ONNX Runtime's int8, and all of `dossier extract` beside BERT-base in PyTorch.

All figures are CPU time on one thread. Ours are of whole processes, which start, tokenise and take a report
at a time. The peers' are of inference alone, warmed up, on all the reports' sentences in batches of like length.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import onnxruntime
import torch
from huggingface_hub import hf_hub_download
from transformers import AutoModel, AutoTokenizer

from timing import HEADER, ROOT, build, median, read_corpus, row, write_texts

MINILM, BERT = "Xenova/all-MiniLM-L6-v2", "google-bert/bert-base-uncased"
# The most tokens in a batch, padding included. ONNX Runtime gets the best of these; 1 is a sentence at a time.
ONNX_BUDGETS = (1, 128, 256, 512, 1024)
BERT_BUDGET = 1024

Batch = dict[str, torch.Tensor]


def sentences_of(dossier: Path, path: Path) -> list[str]:
    output = subprocess.check_output([dossier, "extract", "--only", "indicators", "--format", "json", path])
    document = json.loads(output)["document"]
    text = document["text"].encode()
    return [text[span["start"] : span["end"]].decode() for span in document["sentences"]]


def batches(sequences: Sequence[list[int]], budget: int) -> list[Batch]:
    left, result = sorted(sequences, key=len, reverse=True), []
    while left:
        width = len(left[0])
        count = max(1, budget // width)
        ids, left = torch.tensor([s + [0] * (width - len(s)) for s in left[:count]]), left[count:]
        result.append({"input_ids": ids, "attention_mask": (ids != 0).long(), "token_type_ids": torch.zeros_like(ids)})
    return result


def cpu_of(infer: Callable[[Batch], object], work: Sequence[Batch]) -> float:
    infer(work[0])
    start = time.process_time()
    for batch in work:
        infer(batch)
    return time.process_time() - start


def time_onnx(sequences: Sequence[list[int]]) -> tuple[float, int]:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(hf_hub_download(MINILM, "onnx/model_quantized.onnx"), options)

    def infer(batch: Batch) -> object:
        return session.run(None, {name: tensor.numpy() for name, tensor in batch.items()})

    return min((cpu_of(infer, batches(sequences, budget)), budget) for budget in ONNX_BUDGETS)


def time_bert(sequences: Sequence[list[int]]) -> float:
    torch.set_num_threads(1)
    model = AutoModel.from_pretrained(BERT, add_pooling_layer=False).eval()
    with torch.inference_mode():
        return cpu_of(lambda batch: model(**batch), batches(sequences, BERT_BUDGET))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=Path, required=True, help="gzipped JSON Lines, with a report in each `text`")
    parser.add_argument("--reports", type=int, default=10, help="the size of the sample")
    parser.add_argument("--weights", type=Path, default=ROOT / "models/encoder/weights.bin")
    parser.add_argument("--max-tokens", type=int, default=72, help="the weights' limit, which the peers get too")
    options = parser.parse_args()
    texts = random.Random(1).sample(read_corpus(options.corpus), options.reports)
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        dossier, folder = build("cmd/dossier", scratch), write_texts(texts, scratch / "corpus")
        reports = [sentences_of(dossier, path) for path in sorted(folder.iterdir())]
        (scratch / "sentences.json").write_text(json.dumps(reports))
        encode = [build("bench/encode", scratch), options.weights, scratch / "sentences.json"]

        # Both peers have the same vocabulary.
        tokeniser = AutoTokenizer.from_pretrained(BERT, split_special_tokens=True)
        sentences = [sentence for report in reports for sentence in report]
        sequences = tokeniser(sentences, truncation=True, max_length=options.max_tokens)["input_ids"]
        tokens = sum(map(len, sequences))
        if (ours := int(subprocess.check_output(encode))) != tokens:
            sys.exit(f"we read {ours} tokens and the peers {tokens}: set --max-tokens to the weights' limit")

        os.environ["GOMAXPROCS"] = "1"
        print(HEADER)
        onnx, budget = time_onnx(sequences)
        job = f"{len(sentences)} sentences ({tokens} tokens), encoder, CPU"
        row(job, median(encode, 3).cpu, f"ONNX Runtime int8, batches of {budget} tokens", onnx)
        extract = median([dossier, "extract", "--format", "stix", "--out", scratch / "out", folder], 3)
        row(f"Their {len(texts)} reports, full result, CPU", extract.cpu, "BERT-base in PyTorch", time_bert(sequences))


if __name__ == "__main__":
    main()
