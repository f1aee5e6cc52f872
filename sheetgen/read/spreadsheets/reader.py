"""Reads the spreadsheets of one loader: those that lists name, and those given by themselves."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path

from sheetgen.choices import DEFAULT_GAME
from sheetgen.names import fold, match, suggest
from sheetgen.problems import Place, ProblemError, Report, Spot, fail
from sheetgen.read.paths import path_of
from sheetgen.read.spreadsheets import books, other_games
from sheetgen.read.spreadsheets.headings import Meanings, find_headings
from sheetgen.read.spreadsheets.mixed_rows import ListsOfRows
from sheetgen.read.spreadsheets.rows import ROWS, read_rows
from sheetgen.schema.containers import Nested
from sheetgen.schema.game import Game
from sheetgen.schema.places import Source, Where
from sheetgen.schema.spreadsheets import SpreadsheetRows
from sheetgen.schema.tables import Context, Rows, Table


def _title_of(path: Path) -> str:
    """fen-monsters.csv is "Fen monsters"."""
    words = re.sub(r"[-_\s]+", " ", path.stem).strip() or path.stem
    return words[:1].upper() + words[1:]


class SpreadsheetReader:
    """It adds what it reads to the loader's `inputs` and `sources`.

    `rivals` gives the games that a table may be meant for, if the file being read names none.
    """

    def __init__(
        self, inputs: set[Path], sources: list[Source], rivals: Callable[[], Iterable[Game]]
    ) -> None:
        self.inputs, self.sources, self._rivals = inputs, sources, rivals
        self._books: dict[Path, books.Book] = {}

    def _book(self, path: Path, named_at: Place) -> books.Book:
        self.inputs.add(path)
        if path not in self._books:
            self._books[path] = books.open_book(path, named_at)
        return self._books[path]

    def rows_in(
        self,
        game: Game,
        cls: type[Table],
        raw: object,
        where: Where,
        context: Context,
        lists: ListsOfRows | None = None,
    ) -> Rows:
        given: SpreadsheetRows = Nested(SpreadsheetRows, "file").read(raw, where, context)
        if not given.sound("file", "sheet"):
            return []
        try:
            book = self._book(path_of(given.file), given.file.where)
            tab = books.tab_for(book, given.sheet, cls.LIST, game, given.at("sheet"))
            meanings = Meanings(context.table_for(cls), game, context)
            grid = book.grid(tab)

            def list_in(other: Game) -> str | None:
                named = books.list_named_in(tab, other) or books.list_named_in(
                    book.path.stem, other
                )
                return named or (cls.LIST if cls.LIST in other.lists else None)

            if game.bundled_as == DEFAULT_GAME and not match("system", where.source.data):
                other_games.check_game(grid, meanings, self._rivals, list_in, context.report)
            source = read_rows(grid, meanings, context.report, lists)
        except ProblemError as error:
            context.report.extend(error.problems)
            return []
        self.sources.append(source)
        rows, top = source.data[ROWS], source.top.inside(ROWS)
        assert isinstance(rows, list)
        return [(row, top.inside(number)) for number, row in enumerate(rows) if row]

    def as_a_pack(
        self, path: Path, game: Game, as_list: str | None, report: Report
    ) -> dict[str, object]:
        """The lists of the pack that would name each tab of this file."""
        book, whole = self._book(path, Spot(str(path))), Spot(str(path))
        known = books.words_for_lists(game)
        if as_list and fold(as_list) not in known:
            message = f"{game.id} has no list called {as_list}"
            fail(Spot(), "unknown-list", message, suggest(as_list, list(game.lists)))
        tabs = books.filled_tabs(book)
        if not tabs:
            fail(
                whole,
                "empty-file",
                "this file is empty",
                "`sheetgen new` writes one to start from.",
            )
        asked = known[fold(as_list)] if as_list else None
        usual = asked or books.list_named_in(path.stem, game)
        lists: dict[str, list[object]] = {}
        for tab in tabs:
            name = (asked if len(tabs) == 1 else None) or books.list_named_in(tab, game) or usual
            if name and (len(tabs) == 1 or self._has_headings(book, tab, name, game)):
                lists.setdefault(name, []).append({"file": path.name, "sheet": tab})
            elif lists or usual or any(books.list_named_in(one, game) for one in tabs):
                why = 'it has no column headed "Name"' if name else "it is not named for a list"
                report.warning(whole, "unused-sheet", f"the tab {tab} is left out: {why}")
        if not lists:
            message = "neither this file nor a tab of it says which list it holds"
            fix = "Add --as monsters, or whichever list it is. Or name it so, as in monsters.csv."
            fail(whole, "which-list", message, fix)
        return {"name": _title_of(path), **lists}

    def _has_headings(self, book: books.Book, tab: str, list_name: str, game: Game) -> bool:
        cls = game.table_for(game.lists[list_name])
        return bool(find_headings(book.grid(tab), Meanings(cls, game, game.context(Report()))))
