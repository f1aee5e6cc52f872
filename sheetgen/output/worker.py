"""Prints jobs, in this process or as a worker that takes them from its standard input."""

import gc
import os
import pickle
import signal
import sys
from contextlib import suppress
from types import ModuleType
lazy import traceback

from sheetgen.output import pango, preloading
from sheetgen.output.job import Job, MissingGlyphs, Printed
from sheetgen.output.processes import Pipes
from sheetgen.problems import ProblemError, Spot, fail
from sheetgen.threads import ONE_AT_A_TIME

_SELDOM = 400_000  # new objects, since layout collects its own garbage
_TWINS_NICENESS = 5  # the first worker has the first job, which is usually the longest
_twins: list[int] = []


def _weasy() -> ModuleType:
    try:
        from sheetgen.output.weasy import printing
    except OSError:
        fail(
            Spot(),
            "no-pango",
            "a PDF needs the Pango library, which is not installed",
            pango.advice(),
        )
    return printing


def print_job(job: Job) -> Printed:
    with ONE_AT_A_TIME:
        thresholds = gc.get_threshold()
        gc.set_threshold(_SELDOM)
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
        return RuntimeError("".join(traceback.format_exception(error)))


def _start_no_programs(event: str, _details: object) -> None:
    """Or ctypes runs ldconfig dozens of times, seeking libraries by their Windows names."""
    if event == "subprocess.Popen":
        raise PermissionError("a worker starts no programs")


def _stop(*_: object) -> None:
    for twin in _twins:
        os.kill(twin, signal.SIGKILL)
        os.waitpid(twin, 0)
    os._exit(0)


def _fork(pipes: Pipes, twins_pipes: Pipes) -> Pipes:
    """Gives each of the two processes its own pipes, and closes the other's."""
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGTERM])  # until the twin is known
    if twin := os.fork():
        _twins.append(twin)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGTERM])
    if not twin:
        os.nice(_TWINS_NICENESS)
    own, others = (pipes, twins_pipes) if twin else (twins_pipes, pipes)
    for pipe in others:
        os.close(pipe)
    return own


def serve(*twins_pipes: int) -> None:
    """Ends when its input does, so a worker never outlives the program that started it.

    If it is given two more pipes, a twin serves those.
    """
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, _stop)
    pipes: Pipes = 0, os.dup(1)
    os.dup2(2, 1)
    if sys.platform == "linux":
        sys.addaudithook(_start_no_programs)
    with suppress(Exception):  # the first job meets the same fault, and reports it
        preloading.import_libraries()
        _weasy()
    gc.freeze()
    if twins_pipes:
        pipes = _fork(pipes, (twins_pipes[0], twins_pipes[1]))
    with suppress(Exception):
        _weasy().prepare_to_print()
    gc.freeze()
    gc.set_threshold(_SELDOM)
    gc.enable()
    jobs, answers = os.fdopen(pipes[0], "rb"), os.fdopen(pipes[1], "wb")
    with suppress(EOFError, BrokenPipeError):
        while True:
            pickle.dump(_answer(pickle.load(jobs)), answers)
            answers.flush()
            gc.collect(0)
