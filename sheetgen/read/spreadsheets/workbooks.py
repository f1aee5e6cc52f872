"""xlsx, xls and ods. No formula or macro is run: a cell gives the value that was saved."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import ZipFile

from python_calamine import (
    CalamineWorkbook,
    CellError,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from sheetgen import limits
from sheetgen.problems import ProblemError, Spot, fail
from sheetgen.read.spreadsheets.grid import CellGrid, Unsaved, check_reach, refuse_as_too_large
from sheetgen.read.spreadsheets.survey import MergedCells, Survey, TabNotes
from sheetgen.read.values import Cell
from sheetgen.threads import without_warnings

_LETTERS_IN_A_CELL = 25  # what an empty one takes in a file


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        with without_warnings():
            yield
    except ProblemError, KeyboardInterrupt:
        raise
    except PasswordError:
        fail(
            Spot(str(path)), "unreadable", "this workbook has a password", "Save a copy with none."
        )
    except BaseException:  # damage can fail in any way, even as a panic of the reader
        message = "this is damaged, or is not a workbook"
        fix = "Open it in a spreadsheet program, and save it as .xlsx or as CSV UTF-8."
        fail(Spot(str(path)), "not-a-spreadsheet", message, fix)


def _letters_covered(rows: list[list[object]], span: MergedCells) -> int:
    """About how much there would be to read, once each cell of it is filled."""
    (top, left), (bottom, right) = span
    if top >= len(rows) or left >= len(rows[top]):
        return 0
    down, across = min(bottom + 1, len(rows)) - top, min(right + 1, len(rows[top])) - left
    return max(down, 0) * max(across, 0) * (len(str(rows[top][left])) + _LETTERS_IN_A_CELL)


def _fill_merged(rows: list[list[object]], span: MergedCells) -> None:
    """A merged cell stands for each that it covers. Across a whole row, it is only a title."""
    (top, left), (bottom, right) = span
    if top >= len(rows) or left >= len(rows[top]):
        return
    value = rows[top][left]
    is_title = right > left and sum(cell != "" for cell in rows[top]) == 1
    for row in rows[top : bottom + 1]:
        row[left : right + 1] = ["" if is_title else value for _ in row[left : right + 1]]


class Workbook:
    def __init__(self, path: Path, data: bytes) -> None:
        self.path = path
        with _explained(path):
            is_zipped = data.startswith(b"PK")
            self._survey = Survey(path, ZipFile(io.BytesIO(data))) if is_zipped else None
            self._is_ods = bool(self._survey and self._survey.is_ods)
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [one for one in self._book.sheets_metadata if one.typ == SheetTypeEnum.WorkSheet]
        self.tabs = [one.name for one in sheets]
        self.shown_tabs = [one.name for one in sheets if one.visible == SheetVisibleEnum.Visible]
        self._grids: dict[str, CellGrid] = {}

    def grid(self, tab: str) -> CellGrid:
        if tab not in self._grids:
            self._grids[tab] = self._read(tab)
        return self._grids[tab]

    def _read(self, tab: str) -> CellGrid:
        with _explained(self.path):
            notes = self._survey.of(tab) if self._survey else TabNotes()
            sheet = self._book.get_sheet_by_name(tab, load_merged_cells=not self._is_ods)
            if sheet.end:
                check_reach(self.path, Cell(sheet.end[0] + 1, sheet.end[1] + 1, tab))
            cells = sheet.to_python(skip_empty_area=False, preserve_errors=True)
            merged = notes.merged if self._is_ods else sheet.merged_cell_ranges or []
        rows: list[list[object]] = [
            [one.value if isinstance(one, CellError) else one for one in row] for row in cells
        ]
        for row, column in notes.unsaved:
            rows += [[] for _ in range(row + 1 - len(rows))]
            rows[row] += ["" for _ in range(column + 1 - len(rows[row]))]
            rows[row][column] = Unsaved()
        if sum(_letters_covered(rows, span) for span in merged) > limits.SPREADSHEET_BYTES:
            refuse_as_too_large(self.path)
        for span in merged:
            _fill_merged(rows, span)
        return CellGrid(self.path, rows, tab if len(self.tabs) > 1 else "")
