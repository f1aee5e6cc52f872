"""When the garbage of layout is collected.

Layout leaves many cycles. Collected straight after each document, while they are still in the
processor's cache, they take less than half of the time that they would later.
"""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_SELDOM = 400_000  # objects. Python's own collection is only a last resort.
_A_SMALL_BUILD = 250_000  # objects, about 50 MB
_allowed = 0


def spare_a_small_build() -> None:
    """For a worker, which usually ends before its garbage matters."""
    global _allowed
    _allowed = _A_SMALL_BUILD
    gc.set_threshold(_SELDOM)
    gc.enable()


def collect_the_new() -> None:
    global _allowed
    new_objects, _, _ = gc.get_count()
    if new_objects > _allowed:
        _allowed = 0
        gc.collect(0)


@contextmanager
def only_when_asked() -> Iterator[None]:
    thresholds = gc.get_threshold()
    gc.set_threshold(_SELDOM)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)
