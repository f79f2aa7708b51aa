"""Writes the tokens and vectors that PyTorch gives a few sentences, which `encodertest.Match` reads."""

import json
from collections.abc import Sequence

import torch
from transformers import AutoTokenizer, BertModel

from export import parse_options

SENTENCES = [
    "The loader creates a scheduled task so that it runs again after each reboot.",
    "Victims received an invoice whose macro fetched a second stage from the attackers' server.",
    'cmd.exe /c "vssadmin delete shadows /all /quiet" && del %TEMP%\\run.bat',
    "Indicators of compromise",
    "The café's naïve résumé parser, 解析器, was exploited through CVE-2099-12345.",
    "It lists the running processes, reads the saved passwords, and packs them into an archive; " * 12,
]


def reference(folder: str, max_tokens: int, texts: Sequence[str]) -> str:
    model = BertModel.from_pretrained(folder, add_pooling_layer=False).float().eval()
    tokeniser = AutoTokenizer.from_pretrained(folder, split_special_tokens=True)
    lines = []
    for text in texts:
        tokens = tokeniser(text, truncation=True, max_length=max_tokens)["input_ids"]
        with torch.inference_mode():
            vector = model(torch.tensor([tokens])).last_hidden_state[0].mean(dim=0).tolist()
        entry = {"text": text, "tokens": tokens, "vector": [round(v, 4) for v in vector]}
        lines.append(json.dumps(entry, separators=(",", ":")))
    return "[\n" + ",\n".join(lines) + "\n]\n"


if __name__ == "__main__":
    options = parse_options(__doc__)
    options.out.write_text(reference(options.model, options.max_tokens, SENTENCES), encoding="utf-8")
