"""Starts a job. A long one is shared between workers, if no other file needs them."""

import os
from concurrent.futures import Future
from functools import partial

from sheetgen.output.job import Job, Printed, Share
from sheetgen.output.worker_pool import WorkerPool, done_now
from sheetgen.pages.pieces import letters_in

_LEAST_SHARE = 30_000  # letters of HTML
_MOST_SHARES = 6  # each embeds its own fonts, and paginates the whole


def _printed_in_shares(job: Job, pool: WorkerPool, count: int) -> Printed:
    """layout/sharing.py is the workers' side of this."""
    job = job._replace(run=job.run or os.urandom(8))
    measured: tuple[bytes, ...] = ()
    while True:
        shares = [job._replace(share=Share(number, count, measured)) for number in range(count)]
        started = [pool.submit(one) for one in shares]

        from sheetgen.output.merge import merged  # slow to import, so the workers start first

        answers = [one.result() for one in started]
        if not answers[0].measured:
            return merged(answers, job.title, job.sections, are_shares=True)
        measured += tuple(one.measured for one in answers)


def submit(job: Job, pool: WorkerPool, *, is_alone: bool) -> Future[Printed]:
    """If its file `is_alone`, the longest jobs go first, so that the workers end together."""
    if not is_alone:
        return pool.submit(job)
    size = letters_in(job.html)
    count = min(size // _LEAST_SHARE, pool.most, _MOST_SHARES)
    if pool.is_parallel and len(job.sections) == 1 and count > 1:
        return done_now(partial(_printed_in_shares, job, pool, count))
    return pool.submit(job, urgency=size)
