"""Looks over a zipped workbook before it is read, for what its reader does not tell.

A few bytes can name a cell a million rows down, or repeat one long text in every cell, and the
reader would make room for all of it.
"""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from sheetgen import limits
from sheetgen.read.spreadsheets.grid import check_reach, refuse_as_too_large
from sheetgen.read.values import Cell

type MergedCells = tuple[tuple[int, int], tuple[int, int]]
"""The first and the last cell of some that are merged, by row and column from 0."""

_ADDRESS = re.compile(r"([A-Z]{1,9})(\d{1,18})")


@dataclass
class TabNotes:
    unsaved: list[tuple[int, int]] = field(default_factory=list)  # formulas with no value
    merged: list[MergedCells] = field(default_factory=list)


def _tag(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _attribute(element: Element, name: str, default: str = "") -> str:
    return next((one for key, one in element.items() if key.rpartition("}")[2] == name), default)


def _elements(book: ZipFile, member: str, *tags: str) -> Iterator[Element]:
    """Each is emptied after use, so that memory stays small."""
    if member in book.namelist():
        with book.open(member) as file:
            for _, element in ElementTree.iterparse(file):
                if _tag(element) in tags:
                    yield element
                    element.clear()


def _column_number(letters: str) -> int:
    number = 0
    for letter in letters:
        number = number * 26 + ord(letter) - ord("A") + 1
    return number


def _letters_in_ods(cell: Element) -> int:
    """A run of spaces is written as its length."""
    spaces = (int(_attribute(one, "c", "1")) for one in cell.iter() if _tag(one) == "s")
    return sum(map(len, cell.itertext())) + sum(map(abs, spaces))


class Survey:
    def __init__(self, path: Path, book: ZipFile) -> None:
        self.path, self.book = path, book
        self._letters = 0
        if sum(one.file_size for one in book.infolist()) > limits.SPREADSHEET_BYTES:
            refuse_as_too_large(path)
        shared = _elements(book, "xl/sharedStrings.xml", "si")
        self._shared_lengths = [sum(map(len, one.itertext())) for one in shared]
        self._ods_tabs = self._survey_ods()
        self.is_ods = bool(self._ods_tabs)

    def _count(self, letters: int) -> None:
        self._letters += letters
        if self._letters > limits.SPREADSHEET_BYTES:
            refuse_as_too_large(self.path)

    def of(self, tab: str) -> TabNotes:
        return self._ods_tabs.get(tab) or self._survey_xlsx(tab)

    def _member_for(self, tab: str) -> str:
        sheets = _elements(self.book, "xl/workbook.xml", "sheet")
        ids = [_attribute(one, "id") for one in sheets if one.get("name") == tab]
        for link in _elements(self.book, "xl/_rels/workbook.xml.rels", "Relationship"):
            if link.get("Id") in ids:
                return posixpath.join("/xl", link.get("Target", "")).lstrip("/")
        return ""

    def _survey_xlsx(self, tab: str) -> TabNotes:
        notes, row = TabNotes(), 0
        for line in _elements(self.book, self._member_for(tab), "row"):
            row, column = int(line.get("r", row + 1)), 0
            for cell in line:
                address = _ADDRESS.fullmatch(cell.get("r", "").upper().replace("$", ""))
                column = _column_number(address[1]) if address else column + 1
                parts = {_tag(part): part.text or "" for part in cell}
                if not parts:
                    continue
                check_reach(self.path, Cell(int(address[2]) if address else row, column, tab))
                if cell.get("t") == "s" and parts.get("v"):
                    self._count(self._shared_lengths[int(parts["v"])])
                elif "f" in parts and not parts.get("v") and cell.get("t") != "str":
                    notes.unsaved.append((row - 1, column - 1))
        return notes

    def _survey_ods(self) -> dict[str, TabNotes]:
        """The reader opens all of its tabs at once."""
        tabs: dict[str, TabNotes] = {}
        notes, row = TabNotes(), 0
        for element in _elements(self.book, "content.xml", "table-row", "table"):
            if _tag(element) == "table":
                tabs[_attribute(element, "name")] = notes
                notes, row = TabNotes(), 0
            else:
                repeats = int(_attribute(element, "number-rows-repeated", "1"))
                self._survey_ods_row(element, row, repeats, notes)
                row += repeats
        return tabs

    def _survey_ods_row(self, line: Element, row: int, repeats: int, notes: TabNotes) -> None:
        column = 0
        for cell in line:
            across = int(_attribute(cell, "number-columns-repeated", "1"))
            if _attribute(cell, "value-type"):
                check_reach(self.path, Cell(row + repeats, column + across))
                self._count(_letters_in_ods(cell) * repeats * across)
                down = int(_attribute(cell, "number-rows-spanned", "1"))
                along = int(_attribute(cell, "number-columns-spanned", "1"))
                if down > 1 or along > 1:
                    notes.merged.append(((row, column), (row + down - 1, column + along - 1)))
            elif _attribute(cell, "formula") and not len(cell):
                check_reach(self.path, Cell(row + 1, column + 1))
                notes.unsaved.append((row, column))
            column += across
