"""The games and the pack that come with sheetgen. Each is read once in a process."""

from functools import cache

from sheetgen import resources
from sheetgen.problems import Report
from sheetgen.read.source import read_source
from sheetgen.schema.files import Pack
from sheetgen.schema.system import Game
from sheetgen.schema.tables import read_table

SYSTEMS = ("ladder", "brawn")
STARTER = "starter"


@cache
def builtin_game(name: str) -> Game:
    return Game(
        read_source(
            resources.GAMES / ("ladder/system.toml" if name == "ladder" else f"{name}.toml")
        ),
        name,
        Report(),
    )


@cache
def starter() -> Pack:
    source = read_source(resources.GAMES / "ladder" / "packs" / f"{STARTER}.toml")
    return read_table(Pack, source.data, source.top, builtin_game("ladder").context(Report()))
