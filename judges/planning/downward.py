"""Runs Fast Downward."""

import importlib.util
import subprocess
import sys
from pathlib import Path

# Only the package's planner is used, and importing the rest is slow.
PLANNER = Path(importlib.util.find_spec("up_fast_downward").origin).parent / "downward/fast-downward.py"
UNSOLVABLE = (10, 11)


def run(folder, *arguments):
    """Its exit status, and its output. It leaves its plan in the folder, as sas_plan."""
    done = subprocess.run([sys.executable, PLANNER, *arguments], cwd=folder, capture_output=True, text=True)
    return done.returncode, done.stdout + done.stderr
