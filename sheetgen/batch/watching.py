"""Builds again whenever something that the last build read has changed."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

import watchfiles

from sheetgen.batch.building import Build, Event, Order
from sheetgen.batch.reading import toml_files
from sheetgen.output.press import Press
from sheetgen.problems import Problem

_LOOK_EVERY_MS = 500  # as well as when told to, since not every file system tells
_SETTLE_MS = 15
_RETRY_AFTER = 4  # looks, when the output was locked

Stamps = dict[Path, tuple[int, int, int] | None]


def _stamp(path: Path) -> tuple[int, int, int] | None:
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


def _stamps(order: Order, inputs: Iterable[Path]) -> Stamps:
    paths = [*inputs, *order.fonts]
    with suppress(OSError):
        paths += [p for one in order.paths for p in (toml_files(one) if one.is_dir() else [one])]
        paths += [p for p in order.templates.rglob("*") if p.is_file()] if order.templates else []
    return {path: _stamp(path) for path in paths}


def _looks(stamps: Stamps) -> Iterator[object]:
    """Folders are watched, not files, because many editors save by renaming a new file."""
    folders = {os.path.realpath(path.parent) for path in stamps if os.path.isdir(path.parent)}
    yield None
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


def watch(order: Order, press: Press, tell: Callable[[Event], None]) -> None:
    inputs: set[Path] = set()
    told: set[Event] = set()
    while True:
        before = _stamps(order, inputs)
        build = Build(order, press)
        events = []
        for event in build.run():
            events.append(event)
            if not (isinstance(event, Problem) and event in told):
                tell(event)
        inputs = build.loader.inputs
        # What changed while it was being read still counts as changed.
        stamps = {path: before.get(path, stamp) for path, stamp in _stamps(order, inputs).items()}
        told = {event for event in events if isinstance(event, Problem)}
        is_locked = any(isinstance(event, Problem) and event.code == "write" for event in events)
        for number, _ in enumerate(_looks(stamps)):
            if _stamps(order, inputs) != stamps:
                told = set()
                break
            if is_locked and number >= _RETRY_AFTER:
                break
