"""Cells as they are pasted from a book: "7 (2d6)", "Dex +6, Con +13" and "Level 3"."""

import re
from collections.abc import Iterator

from sheetgen import limits
from sheetgen.read.spreadsheets.cells import name_and_number, parts_of_cell
from sheetgen.read.spreadsheets.headings import HeadedColumn, Meanings, holds_several
from sheetgen.schema.quantities import FieldRule
from sheetgen.schema.value_types import Flag

_WITH_BRACKETS = re.compile(r"([^()]*[^()\s])\s*\(\s*([^()]*[^()\s])\s*\)")
_WORD_AND_NUMBER = re.compile(r"([^\W\d]+):? ([\d/.,]+)")
_NUMBER_AND_WORD = re.compile(r"([\d/.,]+) ?([^\W\d]+)")

type Part = tuple[HeadedColumn, object]


def _is_named(word: str, column: HeadedColumn, meanings: Meanings) -> bool:
    meant = meanings.of(word)
    return meant is not None and meant.key == column.key


def _without_its_heading(text: str, column: HeadedColumn, meanings: Meanings) -> str:
    """ "Level 3" under Level is 3, and "R" under Ritual is a tick."""
    if isinstance(column.value_type.core, Flag):
        return "yes" if _is_named(text, column, meanings) else text
    if (found := _WORD_AND_NUMBER.fullmatch(text)) and _is_named(found[1], column, meanings):
        return found[2]
    if (found := _NUMBER_AND_WORD.fullmatch(text)) and _is_named(found[2], column, meanings):
        return found[1]
    return text


def _stats_and_numbers(
    text: str, column: HeadedColumn, field: FieldRule, meanings: Meanings
) -> Iterator[Part]:
    for part in parts_of_cell(text):
        stat, number = name_and_number(part) or (part, "")
        value = meanings.of(f"{stat} {field.rest}") if number else None
        yield column, stat if value else part
        if value:
            yield value, number


def _brackets(text: str, field: FieldRule, meanings: Meanings) -> Iterator[Part]:
    """A book parts its thousands as the game does, whatever the spreadsheet's habit is."""
    column, other = meanings.of(field.rest), meanings.game.field(meanings.cls.LIST, field.rest)
    if column and other:
        yield column, _without_its_heading(text, column, meanings).replace(other.thousands, "")


def _is_in_thousands(text: str, mark: str) -> bool:
    return bool(re.fullmatch(rf"[1-9]\d{{0,2}}(?:{re.escape(mark)}\d{{3}})+", text))


def parted(cell: object, column: HeadedColumn, meanings: Meanings) -> Iterator[Part]:
    """What one cell gives, each part with the column that it would have had to itself."""
    field = meanings.fields.get(column.name) if not column.table else None
    is_brief = column.value_type.core.takes_numbers or isinstance(column.value_type.core, Flag)
    if not isinstance(cell, str) or len(cell) > limits.NAME_CHARACTERS:
        yield column, cell
    elif field and field.rest and holds_several(column):
        yield from _stats_and_numbers(cell, column, field, meanings)
    elif field and field.rest and (found := _WITH_BRACKETS.fullmatch(cell)):
        yield column, _without_its_heading(found[1], column, meanings)
        yield from _brackets(found[2], field, meanings)
    elif field and field.thousands and _is_in_thousands(cell, field.thousands):
        yield column, cell.replace(field.thousands, "")
    else:
        yield column, _without_its_heading(cell, column, meanings) if is_brief else cell
