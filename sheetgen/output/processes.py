"""Starts worker processes, and talks to them.

A worker is a fresh interpreter: Pango does not survive a fork once it has loaded fonts, and
`multiprocessing` would run a caller's script again in each. Linux has two short cuts. A program
that has only just started forks its first worker. And each worker forks a twin as soon as it has
imported WeasyPrint, so that two workers cost one import.
"""

import gc
import os
import signal
import sys
import tempfile
from contextlib import suppress
from typing import IO, Any, NamedTuple, NoReturn
lazy import pickle
lazy import subprocess
lazy from subprocess import Popen

lazy from sheetgen.output.worker import serve

_SERVE = """import gc, sys
gc.disable()
from sheetgen.output.worker import serve
serve(*map(int, sys.argv[1:]))"""

type Pipes = tuple[int, int]  # for jobs, and for answers


class Worker(NamedTuple):
    jobs: IO[bytes]
    answers: IO[bytes]

    def ask(self, job: object) -> Any:
        """None, if it gives no answer. It is then of no more use."""
        try:
            pickle.dump(job, self.jobs)
            self.jobs.flush()
            return pickle.load(self.answers)
        except Exception:
            self.hang_up()
            return None

    def hang_up(self) -> None:
        for pipe in self:
            with suppress(OSError):
                pipe.close()


class _Forked(NamedTuple):
    pid: int

    def terminate(self) -> None:
        os.kill(self.pid, signal.SIGTERM)

    def wait(self) -> None:
        os.waitpid(self.pid, 0)


def _new_pipes() -> tuple[Worker, Pipes]:
    """This program's ends, and the worker's."""
    while (spare := os.open(os.devnull, os.O_RDWR)) <= 2:
        pass  # a standard stream was closed, and a pipe must not take its number
    os.close(spare)
    (its_jobs, jobs), (answers, its_answers) = os.pipe(), os.pipe()
    return Worker(os.fdopen(jobs, "wb"), os.fdopen(answers, "rb")), (its_jobs, its_answers)


def plain_temporary_folder() -> str:
    """One with no accent in its path, in which WeasyPrint would lose our fonts on Windows."""
    shared = [os.environ.get(name, "") for name in ("ProgramData", "PUBLIC")]
    for folder in (tempfile.gettempdir(), *shared, "/tmp", "/var/tmp"):
        if folder.isascii() and os.path.isdir(folder) and os.access(folder, os.W_OK):
            return folder
    return tempfile.gettempdir()


class Processes:
    def __init__(self) -> None:
        self.workers: list[Worker] = []
        self._started: list[Popen[bytes] | _Forked] = []
        # WeasyPrint copies fonts to a temporary folder, which a stopped worker would leave behind.
        self._scratch = tempfile.TemporaryDirectory(
            prefix="sheetgen-", dir=plain_temporary_folder(), ignore_cleanup_errors=True
        )

    def _variables(self) -> dict[str, str]:
        """With no PATH, ctypes does not even look for a compiler."""
        no_path = {"PATH": ""} if sys.platform == "linux" else {}
        return {"TMPDIR": self._scratch.name, **no_path}

    def _run(self, twins_pipes: tuple[int, ...] = ()) -> Worker:
        path = os.pathsep.join(filter(None, sys.path))
        # -P keeps the current folder, which may be a stranger's, off the import path.
        process = subprocess.Popen(
            [sys.executable, "-P", "-c", _SERVE, *map(str, twins_pipes)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | self._variables() | {"PYTHONPATH": path},
            pass_fds=twins_pipes,
        )
        self._started.append(process)
        assert process.stdin and process.stdout
        return Worker(process.stdin, process.stdout)

    def _become_a_worker(self, pipes: Pipes, twins_pipes: Pipes) -> NoReturn:
        """With the same streams and surroundings as `_run` gives."""
        try:
            gc.disable()
            for stream, pipe in enumerate([*pipes, os.open(os.devnull, os.O_WRONLY)]):
                os.dup2(pipe, stream)
                os.close(pipe)
            os.environ |= self._variables()
            tempfile.tempdir = self._scratch.name

            serve(*twins_pipes)
        finally:
            os._exit(0)

    def _fork(self, twin: Worker, twins_pipes: Pipes) -> Worker:
        worker, pipes = _new_pipes()
        if not (pid := os.fork()):
            worker.hang_up()
            twin.hang_up()
            self._become_a_worker(pipes, twins_pipes)
        self._started.append(_Forked(pid))
        for pipe in pipes:
            os.close(pipe)
        return worker

    def _run_twins(self, *, may_fork: bool) -> list[Worker]:
        twin, pipes = _new_pipes()
        try:
            return [self._fork(twin, pipes) if may_fork else self._run(pipes), twin]
        finally:
            for pipe in pipes:
                os.close(pipe)

    def start(self, *, may_fork: bool = False) -> list[Worker]:
        new = self._run_twins(may_fork=may_fork) if sys.platform == "linux" else [self._run()]
        self.workers += new
        return new

    def stop(self) -> None:
        """Each ends its own twin."""
        for process in self._started:
            process.terminate()

    def clear_up(self) -> None:
        for worker in self.workers:
            worker.hang_up()
        while self._started:
            self._started.pop().wait()
        self._scratch.cleanup()
