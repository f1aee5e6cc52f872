"""Hands jobs to worker processes.

Importing WeasyPrint takes longer than all else in a small build, so the first worker is started
before any file is read. Every command makes a pool, so what only a worker needs is imported when
one starts.
"""

import os
import threading
from collections.abc import Callable
from typing import Self
lazy import logging
lazy import tempfile
lazy from concurrent.futures import Future, ThreadPoolExecutor

lazy from sheetgen.output.job import Job, Printed, stopped_short
lazy from sheetgen.output.processes import Processes, Worker
lazy from sheetgen.output.worker import print_job


class _Waiting:
    """Not a NamedTuple, which would import the types of its fields for every command."""

    def __init__(self, job: Job, future: Future[Printed], urgency: int) -> None:
        self.job, self.future, self.urgency = job, future, urgency


def cores() -> int:
    return os.process_cpu_count() or 1


def done_now[Result](work: Callable[[], Result]) -> Future[Result]:
    """Its result or its error, in the form that a worker's has."""
    future: Future[Result] = Future()
    try:
        future.set_result(work())
    except Exception as error:
        future.set_exception(error)
    return future


def _can_print_here() -> bool:
    """A caller may have silenced the log, which is where WeasyPrint tells of missing letters."""
    log = logging.getLogger("weasyprint")
    is_heard = log.isEnabledFor(logging.WARNING) and not log.filters
    return is_heard and tempfile.gettempdir().isascii()


class WorkerPool:
    """Uses up to `most` workers. Until it expects `fewest` jobs, it prints in this process."""

    def __init__(self, most: int, fewest: int = 1) -> None:
        self.most, self.fewest = most, fewest
        self._processes: Processes | None = None
        self._threads: ThreadPoolExecutor | None = None
        self._lock = threading.Lock()
        self._idle: list[Worker] = []
        self._busy = 0
        self._queue: list[_Waiting] = []
        self._last_to_print: dict[object, Worker] = {}  # by a job's likeness

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self.most = 0
        if self._threads:
            self._threads.shutdown(wait=False, cancel_futures=True)
        if self._processes:
            self._processes.stop()
            if self._threads:
                self._threads.shutdown()
            self._processes.clear_up()
        for waiting in self._queue:
            waiting.future.cancel()

    @property
    def is_parallel(self) -> bool:
        return self.most > 1 and self._processes is not None

    def start_first(self) -> None:
        """Only for a program that has just started, and has no other thread."""
        self._start(may_fork=True)

    def _start(self, *, may_fork: bool = False) -> None:
        self._processes = self._processes or Processes()
        self._idle += self._processes.start(may_fork=may_fork)

    def expect(self, jobs: int) -> None:
        """Start as many workers as these jobs can use."""
        with self._lock:
            while jobs >= self.fewest and len(self._idle) + self._busy < min(jobs, self.most):
                self._start()

    def submit(self, job: Job, urgency: int = 0) -> Future[Printed]:
        if self._processes or not _can_print_here():
            self.most, self.fewest = max(self.most, 1), 1
        self.expect(len(self._queue) + self._busy + 1)
        if not self._processes:
            return done_now(lambda: print_job(job))
        future: Future[Printed] = Future()
        with self._lock:
            self._threads = self._threads or ThreadPoolExecutor(self.most)
            self._threads.submit(self._print_next)
            self._queue.append(_Waiting(job, future, urgency))
        return future

    def _preference(self, job: Job, worker: Worker) -> int:
        """A worker that has printed a like job has many of its pieces. The lower, the better."""
        last = self._last_to_print.get(job.likeness)
        return 0 if last is worker else 1 if last is None else 2

    def _take(self) -> tuple[Job, Future[Printed], Worker]:
        *_, place, number = min(
            (-waiting.urgency, self._preference(waiting.job, worker), place, number)
            for place, waiting in enumerate(self._queue)
            for number, worker in enumerate(self._idle)
        )
        waiting, worker = self._queue.pop(place), self._idle.pop(number)
        self._last_to_print[waiting.job.likeness] = worker
        self._busy += 1
        return waiting.job, waiting.future, worker

    def _print_next(self) -> None:
        with self._lock:
            if not self.most:
                return
            try:
                if not self._idle:  # one has died
                    self._start()
            except OSError as error:
                self._queue.pop(0).future.set_exception(error)
                return
            job, future, worker = self._take()
        answer = worker.ask(job)
        with self._lock:
            self._busy -= 1
            if answer is not None:
                self._idle.insert(0, worker)
        if answer is None or isinstance(answer, Exception):
            future.set_exception(answer or stopped_short(job))
        else:
            future.set_result(answer)
