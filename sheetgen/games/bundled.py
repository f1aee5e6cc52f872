"""Finds the games and packs that come with sheetgen. Each is read once in a process.

A game is a system file, NAME.toml. Or it is a folder, NAME, that holds system.toml, any packs,
and Python that defines ENGINE.
"""

from collections.abc import Mapping
from functools import cache
from importlib import import_module
from pathlib import Path

from sheetgen import resources
from sheetgen.games.engine import Engine
from sheetgen.problems import Report
from sheetgen.read.catalog import Catalog
from sheetgen.read.loader import Loader, LooseFiles
from sheetgen.read.source import read_source
from sheetgen.rules.builder import Calculator
from sheetgen.schema.files import Pack
from sheetgen.schema.game import Game
from sheetgen.schema.tables import read_table


def has_own_code(name: str) -> bool:
    return bool(name) and (resources.GAMES / name).is_dir()


def system_file(name: str) -> Path:
    return resources.GAMES / (f"{name}/system.toml" if has_own_code(name) else f"{name}.toml")


@cache
def _engine(name: str) -> Engine:
    module = import_module(f"sheetgen.games.{name if has_own_code(name) else 'declared'}")
    engine: Engine = module.ENGINE
    return engine


def engine_of(game: Game) -> Engine:
    return _engine(game.bundled_as)


def calculator_for(catalog: Catalog) -> Calculator:
    return engine_of(catalog.game).calculator(catalog)


class _Bundled:
    def __init__(self) -> None:
        self._pack_files = {path.stem: path for path in resources.GAMES.glob("*/packs/*.toml")}
        self._games: dict[str, Game] = {}
        self._packs: dict[str, Pack] = {}

    def game(self, name: str) -> Game:
        if name not in self._games:
            game = Game(read_source(system_file(name)), Report(), name, _engine(name).keys)
            self._games.setdefault(name, game)  # of two threads, both must use the first one's
        return self._games[name]

    def pack_games(self) -> Mapping[str, str]:
        return {name: resources.game_of(path) for name, path in self._pack_files.items()}

    def pack(self, name: str) -> Pack:
        if name not in self._packs:
            source = read_source(self._pack_files[name])
            context = self.game(self.pack_games()[name]).context(Report())
            self._packs.setdefault(name, read_table(Pack, source.data, source.top, context))
        return self._packs[name]


BUNDLED = _Bundled()


def new_loader(templates: Path | None = None, loose: LooseFiles | None = None) -> Loader:
    return Loader(BUNDLED, templates, loose)
