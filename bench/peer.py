"""Running a peer. One that cannot run gives the reason, which takes its place in the table."""

import multiprocessing
import traceback
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from typing import ParamSpec

from timing import Cost, Trial, typical

P = ParamSpec("P")


def attempt(measure: Trial) -> Cost | str:
    try:
        return measure()
    except ModuleNotFoundError as missing:
        return f"not run, as `{missing.name}` is not installed"
    except FileNotFoundError as missing:
        return f"not run, as `{missing.filename}` is missing"
    except Exception:
        traceback.print_exc()
        return "failed"


def program(trial: Trial) -> Cost | str:
    return attempt(lambda: typical(trial))


def library(measure: Callable[P, Cost], *args: P.args, **kwargs: P.kwargs) -> Cost | str:
    """Calls a function that imports, prepares and times a library. Its own process gives the memory back."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return attempt(pool.submit(measure, *args, **kwargs).result)
