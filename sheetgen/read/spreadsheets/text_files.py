"""CSV and TSV."""

import csv
import io
import re
from contextlib import suppress
from itertools import islice
from pathlib import Path

from sheetgen.problems import Spot, fail
from sheetgen.read.spreadsheets.grid import CellGrid, check_reach
from sheetgen.read.values import Cell

_DELIMITERS = "\t;,|"
_HINT = re.compile(r'"?sep=(.)"?[,;]*\r?\n', re.IGNORECASE)
_ROWS_TO_TRY = 40
_HEADING = re.compile(r"[^\t;,|\"]{1,40}")
_SAVE_AS_UTF8 = 'Save it again as "CSV UTF-8", or as an .xlsx workbook.'


def _decoded(path: Path, data: bytes) -> str:
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        message = f"this is a workbook, though its name ends in {path.suffix}"
        fail(
            Spot(str(path)), "not-a-spreadsheet", message, "Give it its own ending, such as .xlsx."
        )
    if b"\0" in data[:8]:
        fail(Spot(str(path)), "encoding", "this file is saved as UTF-16, not UTF-8", _SAVE_AS_UTF8)
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        message = "this file is saved in an old encoding, such as a Windows code page, not UTF-8"
        fail(Spot(str(path), line, 1), "encoding", message, _SAVE_AS_UTF8)


def _likeness(text: str, delimiter: str) -> tuple[int, int]:
    """How like a table the first rows are, when parted by this: in its headings, then in all."""
    rows: list[list[str]] = []
    with suppress(csv.Error):
        lines = io.StringIO(text, newline="")
        rows += islice(csv.reader(lines, delimiter=delimiter, skipinitialspace=True), _ROWS_TO_TRY)
    headed = (row for row in rows if "name" in (cell.strip(" :*").casefold() for cell in row))
    plain_cells = sum(bool(_HEADING.fullmatch(cell)) for row in rows for cell in row)
    return len(next(headed, ())), plain_cells


def _rows(path: Path, text: str, delimiter: str) -> list[list[str]]:
    rows: list[list[str]] = []
    lines = io.StringIO(text, newline="")
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    number = 0
    try:
        for number, row in enumerate(reader, 1):
            while row and not row[-1].strip():
                row.pop()
            if row:
                check_reach(path, Cell(number, len(row)))
                rows += [*([] for _ in range(number - 1 - len(rows))), row]
    except csv.Error as error:
        spot = Spot(str(path), number + 1, 1, cell=f"A{number + 1}")
        if "field limit" in str(error):
            fail(spot, "limit", "a cell in this row is far too long, or has no closing quote")
        message = "a cell in this row opens with a quote that does not close it"
        fix = 'Put quotes around the whole cell, and double any inside it: "a ""big"" rat".'
        fail(spot, "syntax", message, fix)
    return rows


def read_grid(path: Path, data: bytes) -> CellGrid:
    text = _decoded(path, data).rstrip("\r\n")
    if hint := _HINT.match(text):  # a spreadsheet program hides this line, and does not count it
        delimiter, text = hint[1], text[hint.end() :]
    else:
        usual = "\t" if path.suffix.lower() == ".tsv" else ","
        start = text[:200_000]
        delimiter = max(usual + _DELIMITERS, key=lambda one: _likeness(start, one))
    text = re.sub(rf'(?<=[^"]") ++(?={re.escape(delimiter)}|\r?$)', "", text, flags=re.MULTILINE)
    return CellGrid(path, _rows(path, text, delimiter), delimiter=delimiter)
