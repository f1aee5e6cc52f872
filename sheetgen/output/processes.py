"""Starts worker processes, and talks to them.

A worker is a fresh interpreter: Pango does not survive a fork once it has loaded fonts, and
`multiprocessing` would run a caller's script again in each. On Linux each one forks a twin
as soon as it has imported WeasyPrint, so that two workers cost one import.
"""

import os
import subprocess
import sys
import tempfile
from contextlib import suppress
from typing import IO, Any, NamedTuple

_SERVE = "import gc; gc.disable(); from sheetgen.output.worker import serve; serve()"


class Worker(NamedTuple):
    jobs: IO[bytes]
    answers: IO[bytes]

    def ask(self, job: object) -> Any:
        """None, if it gives no answer. It is then of no more use."""
        import pickle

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
        self._started: list[subprocess.Popen[bytes]] = []
        # WeasyPrint copies fonts to a temporary folder, which a stopped worker would leave behind.
        self._scratch = tempfile.TemporaryDirectory(
            prefix="sheetgen-", dir=plain_temporary_folder(), ignore_cleanup_errors=True
        )

    def _run(self, twins_pipes: tuple[int, ...] = ()) -> Worker:
        path = os.pathsep.join(filter(None, sys.path))
        environment = os.environ | {"PYTHONPATH": path, "TMPDIR": self._scratch.name}
        if sys.platform == "linux":
            environment["PATH"] = ""  # so ctypes does not even look for a compiler
        # -P keeps the current folder, which may be a stranger's, off the import path.
        process = subprocess.Popen(
            [sys.executable, "-P", "-c", _SERVE, *map(str, twins_pipes)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=environment,
            pass_fds=twins_pipes,
        )
        self._started.append(process)
        assert process.stdin and process.stdout
        return Worker(process.stdin, process.stdout)

    def _run_twins(self) -> list[Worker]:
        (its_jobs, jobs), (answers, its_answers) = os.pipe(), os.pipe()
        twin = Worker(os.fdopen(jobs, "wb"), os.fdopen(answers, "rb"))
        try:
            return [self._run((its_jobs, its_answers)), twin]
        finally:
            os.close(its_jobs)
            os.close(its_answers)

    def start(self) -> list[Worker]:
        new = self._run_twins() if sys.platform == "linux" else [self._run()]
        self.workers += new
        return new

    def stop(self) -> None:
        """Each ends its own twin."""
        for process in self._started:
            process.terminate()

    def clear_up(self) -> None:
        for worker in self.workers:
            worker.hang_up()
        for process in self._started:
            process.wait()
        self._scratch.cleanup()
