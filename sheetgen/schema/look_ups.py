"""A system file's tables: what formulas look up, and scales of words."""

import math
import re

from sheetgen.dice import Amount
from sheetgen.names import match, plain_maths, suggest
from sheetgen.schema.containers import Located, Many
from sheetgen.schema.describing import one_of
from sheetgen.schema.entry import NAME, NAMES, SHORT_NAME
from sheetgen.schema.places import Where
from sheetgen.schema.tables import Context, Schema, Table, ValueType, key
from sheetgen.schema.value_types import AnyAmount, Number, Typed, Word, as_number, wrong

_RANGE = re.compile(r"(-?\d{1,9}) ?(?:- ?(-?\d{1,9})|(\+))")


def ends_of(row_key: Amount) -> tuple[float, float] | None:
    """The numbers that a row is for, or None if it is for a word."""
    if isinstance(row_key, int | float):
        return row_key, row_key
    found = _RANGE.fullmatch(plain_maths(str(row_key)))
    return (int(found[1]), math.inf if found[3] else int(found[2])) if found else None


class LookUp(Table):
    name: str = key(SHORT_NAME, "A formula calls it: name(key).", "", required=True)
    label: str = key(NAME, "Its heading. A table that has one is on the reference page.", "")
    columns: tuple[str, ...] = key(NAMES, 'With several: name(key, "column").', ())
    rows: tuple[Typed[tuple[Amount, ...]], ...] = key(
        Many(Located(Many(AnyAmount()))),
        'Each is [key, value, …]. A key is a number, "1-4", "17+" or a word.',
        (),
        required=True,
    )
    below: str = key(Word("error", "nearest", "blank"), "For a key below every row.", "error")
    above: str = key(Word("error", "nearest", "blank"), "For a key above every row.", "error")

    def scale(self) -> list[tuple[float, float, str]]:
        """Each row as its lowest and highest number, and its word."""
        rows = (row for row, _ in self.rows if len(row) > 1)
        return [(*ends, str(row[1])) for row in rows if (ends := ends_of(row[0]))]

    def word_for(self, number: float) -> str:
        return next((word for low, high, word in self.scale() if low <= number <= high), "")


class OnScale(ValueType):
    """A whole number, or the word that a table gives it."""

    takes_numbers = True

    def __init__(self, table: LookUp, number: Number) -> None:
        self.number = number
        self.numbers = {word: int(low) for low, _, word in table.scale()}

    def read(self, raw: object, where: Where, context: Context) -> int | float:
        if not isinstance(raw, str) or as_number(raw) is not None:
            return self.number.read(raw, where, context)
        if word := match(raw, self.numbers) or match(f"{raw}s", self.numbers):
            return self.numbers[word]
        fix = suggest(raw[:99], list(self.numbers))
        raise wrong(raw, where, "a number, or a word on its scale", fix)

    def schema(self, context: Context) -> Schema:
        return {"anyOf": [self.number.schema(context), one_of(self.numbers)]}
