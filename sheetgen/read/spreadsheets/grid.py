"""The cells of one tab, whatever kind of file it came from."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, NoReturn

from sheetgen import limits
from sheetgen.problems import Spot, fail
from sheetgen.read.values import Cell


class Unsaved:
    """Stands in a cell whose formula has no saved value."""


class CellGrid(NamedTuple):
    """A cell holds text, a number, true or false, or a date. An empty one holds ""."""

    path: Path
    rows: Sequence[Sequence[object]]
    tab: str = ""  # if the file has several
    delimiter: str = ""  # of a text file

    def cell(self, row: int, column: int) -> Cell:
        """Indexes count from 0."""
        return Cell(row + 1, column + 1, self.tab)

    def spot(self, row: int, column: int) -> Spot:
        cell = self.cell(row, column)
        return Spot(str(self.path), cell.row, cell.column, cell=str(cell))


def check_reach(path: Path, cell: Cell) -> None:
    """`cell` has something in it."""
    if cell.row > limits.SPREADSHEET_ROWS + 1 or cell.column > limits.SPREADSHEET_COLUMNS:
        message = f"this is past the limit of {limits.SPREADSHEET_ROWS:,} rows"
        message += f" and {limits.SPREADSHEET_COLUMNS} columns"
        spot = Spot(str(path), cell.row, cell.column, cell=str(cell))
        fail(spot, "limit", message, "Clear this cell if it is a stray, or split the table.")


def refuse_as_too_large(path: Path) -> NoReturn:
    message = f"unpacked, this is larger than the limit of {limits.SPREADSHEET_BYTES // 10**6} MB"
    fail(Spot(str(path)), "limit", message, "Copy the table alone to a new file, or split it.")
