"""The review page in Chromium, which bench/workbench drives."""

import re
import subprocess
from collections.abc import Iterator

from inputs import ROOT
from rig import Rig
from table import Row
from timing import Cost

STEPS = {
    "open": "Open the review page",
    "key": "Answer a key press",
    "one-saved": "Save a verdict",
    "rest-saved": "Save all other verdicts",
}


def review_page(rig: Rig) -> Iterator[Row]:
    command = ["go", "test", "./bench/workbench", "-bench", "Review", "-benchtime", "20x"]
    output = subprocess.check_output(command, cwd=ROOT, text=True)
    times = {step: float(value) / 1000 for value, step in re.findall(r"([\d.]+) ms-(\S+)", output)}
    for step, job in STEPS.items():
        yield Row(f"{job} in Chromium, all cores", "2,000 indicators", {"http": Cost(times[step])})
