"""Finds the game and the packs that a file names, and reads each of them once."""

import os
from collections.abc import Callable, Iterable
from functools import cached_property
from pathlib import Path
from typing import cast

from sheetgen import resources
from sheetgen.choices import DEFAULT_GAME, GAMES
from sheetgen.names import match
from sheetgen.problems import Problem, Report, fail
from sheetgen.read.bundled import Bundled
from sheetgen.read.catalog import Catalog
from sheetgen.read.following import FileTrail
from sheetgen.read.identify import kind_of, peek
from sheetgen.read.paths import path_of
from sheetgen.read.source import check_file
from sheetgen.schema.files import Pack
from sheetgen.schema.game import Game
from sheetgen.schema.places import LooseSource, Source, Where
from sheetgen.schema.spreadsheets import is_spreadsheet
from sheetgen.schema.tables import Context, Rows, Table, read_table
from sheetgen.schema.value_types import Typed
lazy from sheetgen.read.spreadsheets.reader import SpreadsheetReader


def _how_to_join(game: Game, reference: Typed[str]) -> str:
    """For a file of a bundled game that is wanted in a user's own, which may be a copy of it."""
    try:
        path = Path(os.path.relpath(game.source.path, path_of(reference).parent))
    except ValueError:  # they are on different drives
        path = game.source.path.resolve()
    line = f'system = "{path.as_posix()}"'
    return f"Even a copy is a game of its own. In {reference.value}, write {line}."


def check_same_game(found: Game, wanted: Game, reference: Typed[str], rule: str) -> None:
    if found is not wanted:
        message = f"{reference.value} is for the system {found.id}, not {wanted.id}"
        is_a_file = reference.value.lower().endswith(".toml")
        if is_a_file and found.bundled_as and not wanted.bundled_as:
            rule += f"\n{_how_to_join(wanted, reference)}"
        fail(reference.where, "mixed-systems", message, rule)


class GamesAndPacks:
    def __init__(self, bundled: Bundled, files: FileTrail) -> None:
        self.bundled, self._files = bundled, files
        self._made: dict[object, tuple[object, tuple[Problem, ...]]] = {}
        self._is_game_assumed = False

    def _once[R](self, key: object, make: Callable[[Report], R], report: Report) -> R:
        """Make a thing once, but report its problems to every file that uses it."""
        if key not in self._made:
            own_report = Report()
            self._made[key] = make(own_report), own_report.problems
        made, problems = self._made[key]
        report.extend(problems)
        return cast("R", made)

    def game(self, reference: Typed[str] | None, report: Report) -> Game:
        if reference is None:
            return self.bundled.game(DEFAULT_GAME)
        if name := match(reference.value, GAMES):
            return self.bundled.game(name)
        return self.game_in(self._files.follow(reference, "system", built_in=GAMES), report)

    def game_in(self, source: Source, report: Report) -> Game:
        path = source.path.resolve()
        if resources.is_bundled(path):
            return self.bundled.game(resources.game_of(path))
        return self._once(path, lambda own: Game(source, own, rows_in=self.rows_in), report)

    def bundled_packs(self, game: Game) -> list[str]:
        return [pack for pack, of in self.bundled.pack_games().items() if of == game.bundled_as]

    def hint(self, game: Game, section: str, name: str) -> str:
        """For a name that is unknown only because a bundled pack is not in use."""
        for pack in self.bundled_packs(game):
            if match(name, (entry.label for entry in self.bundled.pack(pack).lists()[section])):
                return f'It is in the {pack} pack: add packs = ["{pack}"].'
        return ""

    def pack_in(self, source: Source, game: Game, report: Report) -> Pack:
        def read(own_report: Report) -> Pack:
            pack = read_table(Pack, source.data, source.top, game.context(own_report, self.rows_in))
            return pack.changed(name=pack.name or source.path.stem)

        return self._once((source.path.resolve(), game), read, report)

    def _pack(self, reference: Typed[str], game: Game, report: Report) -> Pack:
        pack_games, rule = self.bundled.pack_games(), "A pack serves one game."
        if name := match(reference.value, pack_games):
            check_same_game(self.bundled.game(pack_games[name]), game, reference, rule)
            return self.bundled.pack(name)
        if is_spreadsheet(reference.value):
            check_file(path_of(reference), reference.where)
            return self.spreadsheet_as_pack(path_of(reference), game, report)
        source = self._files.follow(reference, "pack", built_in=list(pack_games))
        if system := peek(source, "system"):
            check_same_game(self.game(system, report), game, reference, rule)
        return self.pack_in(source, game, report)

    def _add_pack(self, catalog: Catalog, reference: Typed[str]) -> None:
        """A pack that several others include is laid once, so as not to undo their changes."""
        pack = self._pack(reference, catalog.game, catalog.report)
        is_included = kind_of(reference.where.source) == "pack"
        if pack not in catalog.packs:
            with self._files.inside(pack.where.source):
                for included in pack.packs:
                    self._add_pack(catalog, included)
                catalog.add(pack)
        elif not is_included:
            catalog.add(pack)

    def add_packs(self, catalog: Catalog, references: Iterable[Typed[str]]) -> None:
        """One that is named twice is laid where it is named last."""
        latest = {reference.value: reference for reference in reversed(list(references))}
        for reference in reversed(latest.values()):
            self._add_pack(catalog, reference)

    @cached_property
    def spreadsheets(self) -> SpreadsheetReader:
        return SpreadsheetReader(self._files.inputs, self._files.sources, self._rival_games)

    def _rival_games(self) -> Iterable[Game]:
        return map(self.bundled.game, GAMES if self._is_game_assumed else ())

    def note_what_names_the_game(self, system: object, packs: object) -> None:
        """A bundled pack says its game as plainly as `system` does."""
        named = packs if isinstance(packs, list | tuple) else [packs]
        is_implied = any(match(str(one), self.bundled.pack_games()) for one in named)
        self._is_game_assumed = not (system or is_implied)

    def forget_what_names_the_game(self) -> None:
        self._is_game_assumed = False

    def rows_in(
        self, game: Game, cls: type[Table], raw: object, where: Where, context: Context
    ) -> Rows:
        return self.spreadsheets.rows_in(game, cls, raw, where, context)

    def spreadsheet_as_pack(
        self, path: Path, game: Game, report: Report, as_list: str | None = None
    ) -> Pack:
        lists = self.spreadsheets.as_a_pack(path, game, as_list, report)
        return self.pack_in(LooseSource(path, {"kind": "pack", **lists}), game, report)
