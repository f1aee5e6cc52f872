"""The widths of the columns of a list that is set as a table, in mm."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sheetgen.drawing import marks
from sheetgen.rules.values import Value

_NAME_SHARE = 0.34
_LEAST, _LEAST_FOR_OTHER_TRACKS, _BETWEEN, _LETTER = 8.0, 15.0, 1.5, 1.6
_LONGEST_WORD = 16  # letters: a longer one may be broken


class TableColumn(NamedTuple):
    value: Value  # of an empty entry
    width: float
    across: int  # marks in a line, for a track


def _is_marked(value: Value) -> bool:
    return value.rule.show in ("dots", "boxes")


def _for_marks(count: int) -> float:
    return marks.ticks_size(count, count)[0] + _BETWEEN


def _for_words(texts: Iterable[str]) -> float:
    longest = max((len(word) for text in texts for word in text.split()), default=0)
    return max(_LEAST, _LETTER * min(longest, _LONGEST_WORD) + _BETWEEN)


def _least(cells: Sequence[Value]) -> float:
    rule = cells[0].rule
    if _is_marked(cells[0]):
        return _for_marks(5)
    if rule.is_track:
        return _LEAST_FOR_OTHER_TRACKS
    return _for_words([rule.short or rule.heading, *map(str, cells)])


def table_columns(
    empty: Sequence[Value], rows: Sequence[Sequence[Value]], names: Iterable[str], width: float
) -> list[TableColumn] | None:
    """Those after the names. None, if they cannot all stand side by side."""
    columns = list(zip(empty, *rows, strict=True))
    widths = list(map(_least, columns))
    if sum(widths) + _for_words(names) > width:
        return None
    room, across = width * (1 - _NAME_SHARE), [5 for _ in columns]
    for number, cells in enumerate(columns):
        is_long = _is_marked(cells[0]) and max(cell.marks[0] for cell in cells) > 5
        if is_long and sum(widths) - widths[number] + _for_marks(10) <= room:
            widths[number], across[number] = _for_marks(10), 10
    growing = [number for number, value in enumerate(empty) if not _is_marked(value)]
    spare = max(0, room - sum(widths))
    for number in growing:
        widths[number] += spare / len(growing)
    return [
        TableColumn(value, round(size, 1), count)
        for value, size, count in zip(empty, widths, across, strict=True)
    ]
