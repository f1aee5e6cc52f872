"""A source that is not TOML text: a program's values, or the rows of a spreadsheet."""

import os
from collections.abc import Mapping
from pathlib import Path
from string import ascii_uppercase
from typing import NamedTuple

from sheetgen import limits
from sheetgen.problems import KeyPath, Spot, fail
from sheetgen.schema.places import Source, Where


class Cell(NamedTuple):
    """Rows and columns count from 1."""

    row: int
    column: int
    sheet: str = ""

    def __str__(self) -> str:
        letters, column = "", self.column
        while column:
            column, letter = divmod(column - 1, len(ascii_uppercase))
            letters = ascii_uppercase[letter] + letters
        return f"{self.sheet}!{letters}{self.row}" if self.sheet else f"{letters}{self.row}"


class ValuesSource(Source):
    """`cells` says where values stood, by key path. A value of None counts as not given."""

    def __init__(
        self, path: Path, values: Mapping[str, object], cells: Mapping[KeyPath, Cell] = {}
    ) -> None:
        super().__init__(path, {})
        self._cells = cells
        self.data = self._table(values, self.top)

    def _table(self, values: Mapping[str, object], where: Where) -> dict[str, object]:
        return {
            str(key): self._as_toml_has_it(value, where.inside(str(key)))
            for key, value in values.items()
            if value is not None
        }

    def _as_toml_has_it(self, value: object, where: Where) -> object:
        if len(where.steps) > limits.NESTING:
            fail(where, "limit", f"this is nested more than {limits.NESTING} deep")
        if isinstance(value, Mapping):
            return self._table(value, where)
        if isinstance(value, list | tuple):
            return [self._as_toml_has_it(one, where.inside(n)) for n, one in enumerate(value)]
        return os.fspath(value) if isinstance(value, os.PathLike) else value

    def spot_of(self, where: Where) -> Spot:
        """A value with no cell of its own is in the cell of whatever holds it."""
        for length in reversed(range(len(where.steps) + 1)):
            if cell := self._cells.get(where.steps[:length]):
                file = str(self.path)
                return Spot(file, cell.row, cell.column, key_path=where.steps, cell=str(cell))
        return super().spot_of(where)
