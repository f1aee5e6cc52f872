"""Opens a spreadsheet of any kind, and tells which of its tabs is which list."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Protocol

from sheetgen import limits
from sheetgen.names import fold, match, series, suggest
from sheetgen.problems import Place, Spot, fail
from sheetgen.read.source import check_file
from sheetgen.read.spreadsheets import text_files
from sheetgen.read.spreadsheets.grid import CellGrid, refuse_as_too_large
from sheetgen.read.unknown_names import noun
from sheetgen.schema.game import Game
lazy from sheetgen.read.spreadsheets.workbooks import Workbook

_OTHER_WORDS = {
    "monsters": ("bestiary", "creatures", "npcs", "npc", "foes", "enemies"),
    "gear": ("items", "item", "equipment", "loot", "shop", "treasure"),
    "armor": ("armour",),
    "abilities": ("spells", "spell", "powers", "features"),
}


class Book(Protocol):
    path: Path
    tabs: list[str]
    shown_tabs: list[str]

    def grid(self, tab: str) -> CellGrid: ...


class _TextFile:
    """It is as a workbook of one tab."""

    def __init__(self, path: Path, data: bytes) -> None:
        self.path, self._grid = path, text_files.read_grid(path, data)
        self.tabs = self.shown_tabs = [path.stem]

    def grid(self, tab: str) -> CellGrid:
        return self._grid


def open_book(path: Path, named_at: Place) -> Book:
    if check_file(path, named_at) > limits.SPREADSHEET_BYTES:
        refuse_as_too_large(path)
    try:
        data = path.read_bytes()
    except OSError as error:
        fail(named_at, "unreadable", f"{path} cannot be read: {error.strerror}")
    if path.suffix.lower() in (".csv", ".tsv"):
        return _TextFile(path, data)
    return Workbook(path, data)


def words_for_lists(game: Game) -> dict[str, str]:
    """Each word that names a list, folded, to that list."""
    words = {
        word: name for name, others in _OTHER_WORDS.items() for word in others if name in game.lists
    }
    for name in game.lists:
        headed = game.list_rule(name).heading or name
        words |= dict.fromkeys(map(fold, (headed, noun(name))), name)
    return words | {fold(name): name for name in game.lists}


def list_named_in(title: str, game: Game) -> str | None:
    """The list that a file or a tab is named for, as in "Fen monsters (2)". Its end counts most."""
    known, words = words_for_lists(game), re.findall(r"[^\W\d_]+", title)
    for end in range(len(words), 0, -1):
        for start in range(max(0, end - 3), end):
            if name := known.get(fold("".join(words[start:end]))):
                return name
    return None


def _is_empty(grid: CellGrid) -> bool:
    return all(cell == "" for row in grid.rows for cell in row)


def filled_tabs(book: Book) -> list[str]:
    return [tab for tab in book.shown_tabs if not _is_empty(book.grid(tab))]


def _quoted(tabs: Iterable[str]) -> str:
    return series(f'"{tab}"' for tab in tabs)


def tab_for(book: Book, wanted: str, list_name: str, game: Game, place: Place) -> str:
    """The one that is asked for; or else the only one; or else the one named for the list."""
    if wanted:
        tab = wanted if wanted in book.tabs else match(wanted, book.tabs)
        if tab is None:
            message = f"{book.path.name} has no tab called {wanted}"
            fail(place, "unknown-sheet", message, suggest(wanted, book.tabs))
        return tab
    tabs = book.shown_tabs
    named = [tab for tab in tabs if list_named_in(tab, game) == list_name]
    choices = tabs if len(tabs) == 1 else named or filled_tabs(book)
    if not choices:
        fail(Spot(str(book.path)), "empty-file", "this workbook is empty")
    if len(choices) > 1:
        message = f"{book.path.name} has several tabs that could be meant"
        fail(place, "which-sheet", message, f"Add sheet = {_quoted(choices)}.")
    return choices[0]
