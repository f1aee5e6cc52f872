"""Hands jobs to worker processes.

Importing WeasyPrint takes longer than all else in a small build, so the first worker is started
before any file is read. Workers are fresh interpreters, not forks: Pango does not survive a fork,
and `multiprocessing` would run a caller's script again in each.
Every command makes a pool, so what only a worker needs is imported when one starts.
"""

import os
import sys
from contextlib import suppress
from typing import TYPE_CHECKING, Self

if TYPE_CHECKING:
    import subprocess
    import tempfile
    from concurrent.futures import Future, ThreadPoolExecutor

    from sheetgen.output.job import Job, Printed

_SERVE = "import gc; gc.disable(); from sheetgen.output.worker import serve; serve()"


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def plain_temporary_folder() -> str:
    """One with no accent in its path, in which WeasyPrint would lose our fonts on Windows."""
    import tempfile

    shared = [os.environ.get(name, "") for name in ("ProgramData", "PUBLIC")]
    for folder in (tempfile.gettempdir(), *shared, "/tmp", "/var/tmp"):
        if folder.isascii() and os.path.isdir(folder) and os.access(folder, os.W_OK):
            return folder
    return tempfile.gettempdir()


def _can_print_here() -> bool:
    """A caller may have silenced the log, which is where WeasyPrint tells of missing letters."""
    import logging
    import tempfile

    log = logging.getLogger("weasyprint")
    is_heard = log.isEnabledFor(logging.WARNING) and not log.filters
    return is_heard and tempfile.gettempdir().isascii()


class WorkerPool:
    """Uses up to `most` workers. Until it expects `fewest` jobs, it prints in this process."""

    def __init__(self, most: int, fewest: int = 1) -> None:
        self.most, self.fewest = most, fewest
        self._started: list[subprocess.Popen[bytes]] = []
        self._idle: list[subprocess.Popen[bytes]] = []
        self._waiting: list[Future[Printed]] = []
        self._threads: ThreadPoolExecutor | None = None
        self._scratch: tempfile.TemporaryDirectory[str] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.most = 0
        if self._threads:
            self._threads.shutdown(wait=False, cancel_futures=True)
        for worker in self._started:
            worker.kill()
        if self._threads:
            self._threads.shutdown()
        for worker in self._started:
            with suppress(OSError), worker:  # waits for it, and closes its pipes
                pass
        if self._scratch:
            self._scratch.cleanup()

    def _start(self) -> None:
        import subprocess
        import tempfile

        # WeasyPrint copies fonts to a temporary folder, which a killed worker would leave behind.
        self._scratch = self._scratch or tempfile.TemporaryDirectory(
            prefix="sheetgen-", dir=plain_temporary_folder(), ignore_cleanup_errors=True
        )
        path = os.pathsep.join(filter(None, sys.path))
        environment = os.environ | {"PYTHONPATH": path, "TMPDIR": self._scratch.name}
        if sys.platform == "linux":
            # Or ctypes runs gcc and ld dozens of times, seeking libraries by their Windows names.
            environment["PATH"] = ""
        # -P keeps the current folder, which may be a stranger's, off the import path.
        worker = subprocess.Popen(
            [sys.executable, "-P", "-c", _SERVE],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=environment,
        )
        self._started.append(worker)
        self._idle.insert(0, worker)

    def expect(self, jobs: int) -> None:
        """Start as many workers as these jobs can use."""
        while jobs >= self.fewest and len(self._started) < min(jobs, self.most):
            self._start()

    def submit(self, job: "Job") -> "Future[Printed]":
        from concurrent.futures import Future, ThreadPoolExecutor

        self._waiting = [one for one in self._waiting if not one.done()]
        self.fewest = 1 if self._started else self.fewest
        self.expect(len(self._waiting) + 1)
        if not (self._started or _can_print_here()):
            self.most = max(self.most, 1)
            self._start()
        if self._started:
            self._threads = self._threads or ThreadPoolExecutor(self.most)
            self._waiting.append(self._threads.submit(self._in_worker, job))
            return self._waiting[-1]
        from sheetgen.output.worker import print_job

        future: Future[Printed] = Future()
        try:
            future.set_result(print_job(job))
        except Exception as error:
            future.set_exception(error)
        return future

    def _in_worker(self, job: "Job") -> "Printed":
        import pickle

        from sheetgen.problems import Spot, fail

        worker = self._idle.pop()
        assert worker.stdin and worker.stdout
        try:
            pickle.dump(job, worker.stdin)
            worker.stdin.flush()
            answer: Printed | Exception = pickle.load(worker.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            worker.kill()
            if self.most:
                self._start()
            message = f"printing {job.title} stopped short: memory or disk space may have run out"
            fail(Spot(), "not-printed", message, "`sheetgen doctor` checks this machine.")
        self._idle.append(worker)
        if isinstance(answer, Exception):
            raise answer
        return answer
