"""Builds again whenever something that the last build read has changed."""

import os
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

import watchfiles

from sheetgen.output.worker_pool import WorkerPool
from sheetgen.pipeline.building import Build, BuildRequest, Event, Written
from sheetgen.pipeline.reading import toml_files
from sheetgen.problems import Problem
from sheetgen.resources import files_in

_LOOK_EVERY_MS = 500  # as well as when told to, since not every file system tells
_SETTLE_MS = 15
_RETRY_AFTER = 4  # looks, when the output was locked

type Stamps = dict[Path, tuple[int, int, int] | None]


def _stamp(path: Path) -> tuple[int, int, int] | None:
    """When it last changed, in any way; its size; and which file it is."""
    try:
        status = path.stat()
    except OSError, ValueError:
        return None
    return max(status.st_mtime_ns, status.st_ctime_ns), status.st_size, status.st_ino


def _stamps(request: BuildRequest, inputs: Iterable[Path], outputs: set[str]) -> Stamps:
    paths = [*inputs, *request.fonts]
    for one in request.paths:
        with suppress(OSError):
            paths += toml_files(one) if one.is_dir() else [one]
    if request.templates:
        paths += [p for p in files_in(request.templates) if os.path.realpath(p) not in outputs]
    return {path: _stamp(path) for path in paths}


def _looks(stamps: Stamps) -> Iterator[object]:
    """Folders are watched, not files, because many editors save by renaming a new file."""
    folders = {os.path.realpath(path.parent) for path in stamps if os.path.isdir(path.parent)}
    yield None
    with suppress(OSError, RuntimeError):  # a folder has gone, or the system has no watches left
        yield from watchfiles.watch(
            *folders or ["."],
            watch_filter=None,
            recursive=False,
            step=_SETTLE_MS,
            debounce=_LOOK_EVERY_MS,
            rust_timeout=_LOOK_EVERY_MS,
            yield_on_timeout=True,
            ignore_permission_denied=True,
        )
    while True:
        time.sleep(_LOOK_EVERY_MS / 1000)
        yield None


def watch(request: BuildRequest, pool: WorkerPool, tell: Callable[[Event], None]) -> None:
    inputs: set[Path] = set()
    outputs: set[str] = set()
    told: set[Problem] = set()
    run = os.urandom(8)
    while True:
        began, before = time.time_ns(), _stamps(request, inputs, outputs)
        # A drawing or a font that has changed is in no piece's HTML, so it needs a run of its own.
        looks = _stamps(request._replace(paths=()), (), outputs)
        build = Build(request, pool, run=run + repr(looks).encode())
        problems = set[Problem]()
        for event in build.run():
            if isinstance(event, Written):
                outputs.add(os.path.realpath(event))
            if not isinstance(event, Problem):
                tell(event)
                continue
            if event not in told and event not in problems:
                tell(event)
            problems.add(event)
        inputs, told = build.loader.inputs, problems
        # What changed while it was being read still counts as changed.
        stamps = {
            path: before.get(path, stamp if stamp and stamp[0] < began else None)
            for path, stamp in _stamps(request, inputs, outputs).items()
        }
        is_locked = any(problem.code == "write" for problem in problems)
        for number, _ in enumerate(_looks(stamps)):
            if _stamps(request, inputs, outputs) != stamps:
                told = set()
                break
            if is_locked and number >= _RETRY_AFTER:
                break
