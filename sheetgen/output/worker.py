"""Prints jobs, in this process or as a worker that takes them from its standard input."""

import gc
import os
import pickle
import signal
import sys
from contextlib import suppress
from types import ModuleType

from sheetgen.output import pango
from sheetgen.output.job import Job, MissingGlyphs, Printed
from sheetgen.problems import ProblemError, Spot, fail
from sheetgen.threads import ONE_AT_A_TIME

_SELDOM = (150_000, 10, 10)


def _weasy() -> ModuleType:
    try:
        from sheetgen.output import weasy
    except OSError:
        fail(
            Spot(),
            "no-pango",
            "a PDF needs the Pango library, which is not installed",
            pango.advice(),
        )
    return weasy


def print_job(job: Job) -> Printed:
    """Layout makes many objects and frees few, so collecting often during it is time lost."""
    with ONE_AT_A_TIME:
        thresholds = gc.get_threshold()
        gc.set_threshold(*_SELDOM)
        try:
            printed: Printed = _weasy().print_job(job)
            return printed
        finally:
            gc.set_threshold(*thresholds)


def _answer(job: Job) -> Printed | Exception:
    try:
        return print_job(job)
    except (ProblemError, MissingGlyphs) as error:
        return error
    except Exception as error:
        import traceback

        return RuntimeError("".join(traceback.format_exception(error)))


def serve() -> None:
    """Ends when its input does, so a worker never outlives the program that started it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    with suppress(Exception):  # the first job meets the same fault, and reports it
        _weasy().loaded_fonts(True, ())
    gc.freeze()
    gc.set_threshold(*_SELDOM)
    gc.enable()
    with suppress(EOFError, BrokenPipeError):
        while True:
            job = pickle.load(sys.stdin.buffer)
            pickle.dump(_answer(job), answers)
            answers.flush()
