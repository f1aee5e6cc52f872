"""For callers with threads: what is shared by the whole process is changed by one at a time."""

import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

ONE_AT_A_TIME = threading.RLock()
"""Held around Pango and PDFium, and while a library's settings are changed."""


@contextmanager
def without_warnings() -> Iterator[None]:
    with ONE_AT_A_TIME, warnings.catch_warnings(action="ignore"):
        yield
