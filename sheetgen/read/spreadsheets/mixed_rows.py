"""A table of loot or the like, in which each row has the headings of its own list."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from sheetgen.names import fold, match
from sheetgen.read.spreadsheets.headings import HeadedColumn, Headings, Meanings, text_of
from sheetgen.schema.entry import LINE, TEXT
from sheetgen.schema.value_types import Word


class ListsOfRows(NamedTuple):
    """The lists that a row may be of, the likeliest first, and which of them knows a name."""

    names: Sequence[str]
    knowing: Callable[[str], str | None]


def _column_for(usual: HeadedColumn, meanings: Meanings) -> HeadedColumn:
    """A heading of gear keeps its sense: "Cost" is a price, for whatever has one."""
    if fold(usual.heading.strip(" :*")) == "list":
        return HeadedColumn("", "list", LINE, usual.heading)
    same = None if usual.table else meanings.known.get(fold(usual.name))
    if same and same.name == usual.name:
        return same._replace(heading=usual.heading, unit=usual.unit)
    return usual if usual.name == "count" else meanings.of(usual.heading) or usual


def _is_other_word(cell: object, column: HeadedColumn, meanings: Meanings) -> bool:
    """A shop's "Type" may say "Tool", which is no type of damage."""
    shape = column.value_type.core
    return type(shape) is Word and not match(text_of(cell), shape.choices(meanings.context))


class MixedRows:
    """`usual` are the table's headings as gear has them."""

    def __init__(self, usual: Headings, lists: ListsOfRows) -> None:
        self._usual, self._lists = usual, lists
        self._by_list = {name: self._of_list(name) for name in lists.names}
        self._used = {usual.meanings.cls.LIST: None}
        self._at = {one.name: at for at, one in self.in_use()[0].columns.items() if not one.table}

    def _of_list(self, name: str) -> Headings:
        game, context = self._usual.meanings.game, self._usual.meanings.context
        meanings = Meanings(context.table_for(game.lists[name]), game, context)
        columns = {at: _column_for(one, meanings) for at, one in self._usual.columns.items()}
        return Headings(meanings, columns)

    def _for_row(self, name: str, cells: dict[int, object]) -> Headings:
        meanings, columns = self._by_list[name]
        details = {
            at: HeadedColumn("details", one.heading.strip(" :"), TEXT, one.heading)
            for at, one in columns.items()
            if at in cells and self._usual.columns[at].table
            if _is_other_word(cells[at], one, meanings)
        }
        return Headings(meanings, columns | details)

    def _best_fit(self, cells: dict[int, object]) -> str:
        def understood(name: str) -> int:
            columns = self._for_row(name, cells).columns
            return sum(not columns[at].table for at in others)

        others = [at for at, one in self._usual.columns.items() if one.table and at in cells]
        return max(self._lists.names, key=understood) if others else self._lists.names[0]

    def headings_for(self, cells: dict[int, object]) -> Headings:
        """Those of the list that the row names, or that knows it, or that has most of its keys."""
        said, base, name = (
            text_of(cells.get(self._at.get(key, -1), "")) for key in ("list", "base", "name")
        )
        known = self._lists.knowing(base) or self._lists.knowing(name)
        chosen = match(said, self._lists.names) or known or self._best_fit(cells)
        self._used[chosen] = None
        return self._for_row(chosen, cells)

    def in_use(self) -> list[Headings]:
        return [self._by_list[name] for name in self._used]
