"""Hands jobs to worker processes.

Importing WeasyPrint takes longer than all else in a small build, so the first worker is started
before any file is read. Workers are fresh interpreters, not forks: Pango does not survive a fork,
and `multiprocessing` would run a caller's script again in each.
"""

import os
import subprocess
import sys
import tempfile
from contextlib import suppress
from typing import TYPE_CHECKING, Self

if TYPE_CHECKING:
    from concurrent.futures import Future, ThreadPoolExecutor

    from sheetgen.output.job import Job, Printed

_SERVE = "import gc; gc.disable(); from sheetgen.output.worker import serve; serve()"


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Press:
    """With `most` of 0, jobs are printed in this process."""

    def __init__(self, most: int) -> None:
        self.most = most
        self._started: list[subprocess.Popen[bytes]] = []
        self._idle: list[subprocess.Popen[bytes]] = []
        self._threads: ThreadPoolExecutor | None = None
        self._waiting: list[Future[Printed]] = []
        self._is_closed = False
        # WeasyPrint copies fonts to a temporary folder, which a killed worker would leave behind.
        self._scratch = tempfile.TemporaryDirectory(prefix="sheetgen-", ignore_cleanup_errors=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._is_closed = True
        if self._threads:
            self._threads.shutdown(wait=False, cancel_futures=True)
        for worker in self._started:
            worker.kill()
        for worker in self._started:
            worker.wait()
        if self._threads:
            self._threads.shutdown()
        for pipe in (pipe for one in self._started for pipe in (one.stdin, one.stdout) if pipe):
            with suppress(OSError):
                pipe.close()
        self._scratch.cleanup()

    def expect(self, jobs: int) -> None:
        """Start as many workers as these jobs can use."""
        self._started = [worker for worker in self._started if worker.poll() is None]
        path = os.pathsep.join(filter(None, sys.path))
        while len(self._started) < min(jobs, self.most):
            # -P keeps the current folder, which may be a stranger's, off the import path.
            worker = subprocess.Popen(
                [sys.executable, "-P", "-c", _SERVE],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env=os.environ | {"PYTHONPATH": path, "TMPDIR": self._scratch.name},
            )
            self._started.append(worker)
            self._idle.insert(0, worker)

    def submit(self, job: "Job") -> "Future[Printed]":
        from concurrent.futures import Future, ThreadPoolExecutor

        if self.most:
            self._waiting = [one for one in self._waiting if not one.done()]
            self.expect(len(self._waiting) + 1)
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
            worker.wait()
            self.expect(len(self._started) * (not self._is_closed))
            message = f"printing {job.title} stopped short: memory may have run out"
            fail(Spot(), "not-printed", message, "`sheetgen doctor` checks this machine.")
        self._idle.append(worker)
        if isinstance(answer, Exception):
            raise answer
        return answer
