"""WeasyPrint reports missing content only to its log, and carries on. So we listen."""

import logging
import re
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from sheetgen.output.job import (
    MissingGlyphs,
)
from sheetgen.problems import Problem, ProblemError
from sheetgen.threads import without_warnings

_SLOW_SUBSETS = "Using fontTools instead"
_HARMLESS = (_SLOW_SUBSETS, "Anchor defined twice")  # each piece has a page of its own


class _Log(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.messages: list[str] = []
        self._thread = threading.get_ident()

    def emit(self, record: logging.LogRecord) -> None:
        if record.name.startswith("weasyprint") and threading.get_ident() == self._thread:
            self.messages.append(record.getMessage())


@contextmanager
def listening() -> Iterator[list[str]]:
    log, loggers = _Log(), [logging.getLogger(name) for name in ("weasyprint", "fontTools")]
    with without_warnings():
        before = [logger.propagate for logger in loggers]
        for logger in loggers:
            logger.addHandler(log)
            logger.propagate = False
        try:
            yield log.messages
        finally:
            for logger, propagate in zip(loggers, before, strict=True):
                logger.removeHandler(log)
                logger.propagate = propagate


def fail_on(messages: Sequence[str]) -> None:
    faults = [message for message in dict.fromkeys(messages) if not message.startswith(_HARMLESS)]
    points = [re.search(r"U\+([0-9A-F]+)\)$", m) for m in faults if m.startswith(".notdef")]
    if points:
        raise MissingGlyphs("".join(chr(int(point[1], 16)) for point in points if point))
    if faults:
        raise ProblemError(
            Problem("error", "not-printed", f"part of a page could not be printed: {fault[:300]}")
            for fault in faults
        )


def subsets_slowly(messages: Sequence[str]) -> bool:
    return any(message.startswith(_SLOW_SUBSETS) for message in messages)
