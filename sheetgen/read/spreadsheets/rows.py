"""The rows of a grid, as the tables of keys that a TOML file would give for its entries."""

from collections.abc import Iterator, Sequence
from typing import Any

from sheetgen.names import fold
from sheetgen.problems import KeyPath, Report
from sheetgen.read.spreadsheets import headings, numbers, pasted
from sheetgen.read.spreadsheets.cells import cleaned, name_and_text, value_in
from sheetgen.read.spreadsheets.grid import CellGrid
from sheetgen.read.spreadsheets.headings import HeadedColumn, Headings, Meanings
from sheetgen.read.spreadsheets.mixed_rows import ListsOfRows, MixedRows
from sheetgen.read.values import Cell, ValuesSource
from sheetgen.schema.tables import BadValue
from sheetgen.schema.value_types import as_number

ROWS = "rows"
_TOTALS = ("total", "totals", "subtotal", "grand total")
_DEFINE_NOTHING = {
    *("name", "count", "copies", "card", "equipped", "gained", "price", "weight"),
    *("hidden", "seen_as", "tactics", "secret", "notes", "details"),
}
"""A row with no other keys has no rules of its own, so its name is that of a known entry."""


class _Rows:
    def __init__(self, grid: CellGrid, meanings: Meanings, report: Report) -> None:
        self.grid, self.meanings, self.report = grid, meanings, report
        found = headings.find_headings(grid, meanings)
        self.first, self.columns = found or headings.refuse_headless(grid)
        self.name_at = next(n for n, one in self.columns.items() if one.is_name)
        self.tables: list[dict[str, Any]] = []
        self.cells: dict[KeyPath, Cell] = {}

    def filled(self) -> Iterator[tuple[int, dict[int, object]]]:
        """Less repeated headings, totals, and those with only an unticked box or a formula's 0."""
        heading = self.columns[self.name_at].heading
        for index in range(self.first + 1, len(self.grid.rows)):
            cells = {n: cleaned(cell) for n, cell in enumerate(self.grid.rows[index]) if cell != ""}
            cells = {n: cell for n, cell in cells.items() if cell != ""}
            said = [n for n, cell in cells.items() if cell not in (0, "0", "FALSE")]
            name = str(cells.get(self.name_at))
            if said and name != heading and name.lower().rstrip(":") not in _TOTALS:
                yield index, cells

    def check_details_for_dates(self, rows: Sequence[tuple[int, dict[int, object]]]) -> None:
        """A column of dates is fine. One or two among numbers were fractions once."""
        for at in (n for n, column in self.columns.items() if column.table == "details"):
            cells = {index: cells[at] for index, cells in rows if at in cells}
            dates = {index: cell for index, cell in cells.items() if numbers.is_date(cell)}
            has_numbers = dates and any(as_number(cell) is not None for cell in cells.values())
            if has_numbers or all(map(numbers.was_a_fraction, dates.values())):
                for index, cell in dates.items():
                    bad = numbers.turned_into_a_date(cell)
                    self.report.error(self.grid.spot(index, at), *bad.args)

    def _put(self, table: dict[str, Any], column: HeadedColumn, value: object) -> None:
        holder = table.setdefault(column.table, {}) if column.table else table
        if not isinstance(holder, dict):
            return  # a column headed Stats or the like holds no table, which is reported
        if column.name == "seen_as" and isinstance(value, str):
            # The row's own description and portrait are the true ones, and not the disguise's.
            name, description = name_and_text(value) or (value, "")
            value = {"name": name, "description": description}
        old = holder.setdefault(column.name, value)
        if isinstance(old, BadValue) or isinstance(value, BadValue):
            holder[column.name] = old if isinstance(old, BadValue) else value
        elif isinstance(old, list) and isinstance(value, list) and old is not value:
            old += value
        elif isinstance(old, dict) and isinstance(value, dict):
            old |= value
        elif fold(str(old)) != fold(str(value)):
            message = f"{column.name} is given twice in this row, under two headings"
            raise BadValue("duplicate-key", message, "Rename one of the headings.")

    def _read(
        self, table: dict[str, Any], cell: object, index: int, at: int, read_as: Headings
    ) -> None:
        meanings, column = read_as.meanings, read_as.columns.get(at)
        if column is None:
            if at < self.name_at and as_number(cell) is not None:
                return  # the rows are numbered
            raise BadValue("no-heading", "this cell has no heading", "Give its column one.")
        for its_column, part in pasted.parted(cell, column, meanings):
            try:
                value = value_in(part, its_column, self.grid.delimiter, meanings.context)
            except BadValue as bad:
                value = bad  # it is reported as its key is read, which then is not missed as well
            if value is not None:
                self._keep(table, its_column, value, self.grid.cell(index, at))

    def _keep(
        self, table: dict[str, Any], column: HeadedColumn, value: object, place: Cell
    ) -> None:
        steps: KeyPath = (ROWS, len(self.tables), *filter(None, (column.table, column.name)))
        self.cells.setdefault(steps[:3], place)
        self.cells.setdefault(steps, place)
        if isinstance(value, list):
            so_far = table.get(column.name)
            before = len(so_far) if isinstance(so_far, list) else 0
            self.cells |= {(*steps, before + n): place for n in range(len(value))}
        self._put(table, column, value)

    def add(self, index: int, cells: dict[int, object], read_as: Headings) -> None:
        table: dict[str, Any] = {}
        for at, cell in cells.items():
            try:
                self._read(table, cell, index, at, read_as)
            except BadValue as bad:
                self.report.error(self.grid.spot(index, at), *bad.args)
        self.cells[ROWS, len(self.tables)] = self.grid.cell(index, self.name_at)
        if set(table) - _DEFINE_NOTHING and not {"base", "file"} & set(table):
            table.setdefault("replace", True)
        if table and not {"name", "base", "file"} & set(table):
            fix = "Give it one, or move it out of the table."
            spot = self.grid.spot(index, self.name_at)
            self.report.error(spot, "missing-key", "this row has no name", fix)
            table = {}
        self.tables.append(table)


def read_rows(
    grid: CellGrid, meanings: Meanings, report: Report, lists: ListsOfRows | None = None
) -> ValuesSource:
    """Its one key, ROWS, has a table for each row. One that gave nothing is empty.

    With `lists`, each row may be of any of them, and its table says which under "list".
    """
    rows = _Rows(grid, meanings, report)
    usual, filled = Headings(meanings, rows.columns), list(rows.filled())
    mixed = MixedRows(usual, lists) if lists else None
    rows.check_details_for_dates(filled)
    for index, cells in filled:
        read_as = mixed.headings_for(cells) if mixed else usual
        rows.add(index, cells, read_as)
        if mixed and rows.tables[-1]:
            rows.tables[-1].setdefault("list", read_as.meanings.cls.LIST)
    headings.point_out_near_misses(grid, rows.first, mixed.in_use() if mixed else [usual], report)
    if not filled:
        spot = grid.spot(rows.first, rows.name_at)
        report.warning(spot, "no-rows", "there is nothing under these headings yet")
    return ValuesSource(grid.path, {ROWS: rows.tables}, rows.cells)
