"""The games and the pack that come with sheetgen. Each is read once in a process."""

from functools import cache

from sheetgen import resources
from sheetgen.problems import Report
from sheetgen.read.files import (
    Pack,
)
from sheetgen.read.source import read_source
from sheetgen.read.system import Game
from sheetgen.read.tables import read_table

SYSTEMS = ("ladder", "brawn")
STARTER = "starter"


@cache
def builtin_game(name: str) -> Game:
    return Game(read_source(resources.CONTENT / f"{name}.toml"), name, Report())


@cache
def starter() -> Pack:
    source = read_source(resources.CONTENT / f"{STARTER}.toml")
    return read_table(Pack, source.data, source.top, builtin_game("ladder").context(Report()))
