"""Packs measured pieces into columns, by their heights alone."""

from collections.abc import Sequence
from typing import NamedTuple

_CLOSE_ENOUGH = 0.2


class Extent(NamedTuple):
    height: float
    gap: float  # above it, unless it heads a column
    heading: float  # what it needs above it when it does head a column
    opens_block: bool


def height_of(column: Sequence[Extent]) -> float:
    if not column:
        return 0
    return sum(item.gap + item.height for item in column) - column[0].gap + column[0].heading


def fitting(items: Sequence[Extent], start: int, room: float) -> int:
    """Where a column that begins at `start` must end."""
    used = items[start].heading - items[start].gap if start < len(items) else 0
    for index in range(start, len(items)):
        used += items[index].gap + items[index].height
        if used > room:
            return index
    return len(items)


def _ends(items: Sequence[Extent], columns: int, room: float, whole: bool) -> list[int] | None:
    ends, start = [], 0
    for _ in range(columns):
        end = fitting(items, start, room)
        while whole and start < end < len(items) and not items[end].opens_block:
            end -= 1
        ends.append(start := end)
    return ends if start == len(items) else None


def filled_in_turn(items: Sequence[Extent], columns: int, room: float) -> list[int] | None:
    """Where each column ends when it takes all that it can."""
    return _ends(items, columns, room, whole=False)


def balanced(
    items: Sequence[Extent], columns: int, room: float, *, whole: bool
) -> list[int] | None:
    """Where each column ends when all are as short as can be, or None if there is not the room.

    With `whole`, columns end only between blocks.
    """
    best, low, high = _ends(items, columns, room, whole), 0.0, room
    while best and high - low > _CLOSE_ENOUGH:
        middle = (low + high) / 2
        if ends := _ends(items, columns, middle, whole):
            best, high = ends, middle
        else:
            low = middle
    return best


def one_block_each(items: Sequence[Extent], columns: int, room: float) -> list[int] | None:
    """A column for each block, if they are as many and each has the room."""
    starts = [index for index, item in enumerate(items) if item.opens_block]
    ends = [*starts[1:], len(items)]
    if len(starts) != columns or starts[0]:
        return None
    fits = all(fitting(items, start, room) >= end for start, end in zip(starts, ends, strict=True))
    return ends if fits else None
