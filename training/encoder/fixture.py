"""Makes the tiny random BERT that tests internal/ml/encoder, and PyTorch's outputs for it."""

import string
import tempfile
from pathlib import Path

import torch
from transformers import BertConfig, BertModel, BertTokenizer

from export import WEIGHT_LIMIT, WORD_LIMIT, export
from reference import SENTENCES, reference

TESTDATA = Path(__file__).resolve().parents[2] / "internal/ml/encoder/testdata"
MAX_TOKENS, BLOCK = 110, 40
LETTERS = [*string.ascii_lowercase, *string.digits, *"ßøσςοδи€かカ\u1112\u1161\u11ab"]
PIECES = [
    *("[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *string.punctuation, *"解析“”—…。¿", *LETTERS),
    *("the", "load", "loader", "loaders", "run", "task", "attack", "cafe", "pass", "password", "in", "indi"),
    *(f"##{piece}" for piece in (*LETTERS, "er", "ers", "ed", "ing", "ning", "word", "cat", "cator", "ors")),
]
# Each text tries one habit of the tokeniser.
ODD_TEXTS = [
    "",
    " \t\r\n",
    "LOADERS Loaded loa loaderser",
    "Crème BRÛLÉE, cafe\u0301, Straße, Ørsted, İi, ΟΔΟΣ, й",
    "解析器abc解析。한 が カ",
    "“task”—run…¿a+b=c^d|e~f$g €5",
    "pass\u200bword pass\x00word pass\x0bword pass\x85word pass\ufffdword pass\ue000word pass\u00adword",
    "run\u00a0run\u2028run\u3000run\u2003run",
    "run\U0001f600 run \ufb01 \u0301 task",
    "[CLS] [SEP] [MASK] ##ing",
    "é" * 100 + " task",
    "a" * 101 + " task " + "é" * 500 + ".run",
    "a " * (MAX_TOKENS - 3) + "loaded",
]


def main() -> None:
    torch.manual_seed(1)
    # Heads and feed-forward blocks are no multiple of a vector's width.
    shape = {"hidden_size": 48, "num_attention_heads": 2, "intermediate_size": 2 * BLOCK, "num_hidden_layers": 2}
    model = BertModel(BertConfig(vocab_size=len(PIECES), max_position_embeddings=MAX_TOKENS, **shape))
    for name, parameter in model.named_parameters():
        # The usual start has no biases and almost even attention, which would hide mistakes.
        torch.nn.init.normal_(parameter, mean=name.endswith("LayerNorm.weight"), std=0.2)
        if parameter.dim() == 2:
            # Weights that survive quantising unchanged allow the test a narrow tolerance.
            limit = WORD_LIMIT if "word" in name else WEIGHT_LIMIT
            parameter.data[:, ::BLOCK].sign_()
            parameter.data = (parameter.data * 2 * limit).round().clamp(-limit, limit) / (2 * limit)
    with tempfile.TemporaryDirectory() as folder:
        model.save_pretrained(folder)
        BertTokenizer(vocab={piece: i for i, piece in enumerate(PIECES)}).save_pretrained(folder)
        (TESTDATA / "tiny.bin").write_bytes(b"".join(export(folder, MAX_TOKENS)))
        (TESTDATA / "tiny.json").write_text(reference(folder, MAX_TOKENS, SENTENCES + ODD_TEXTS), encoding="utf-8")


if __name__ == "__main__":
    main()
