"""Tells what a file is, from the few keys that decide how the rest of it is read."""

from typing import Any

from sheetgen.choices import GAMES
from sheetgen.names import match
from sheetgen.problems import Report, fail
from sheetgen.read.bundled import Bundled
from sheetgen.schema.files import FORMAT, File
from sheetgen.schema.game import Game
from sheetgen.schema.places import Source, Where
from sheetgen.schema.tables import Context
from sheetgen.schema.value_types import as_number


def _typed_key(source: Source, name: str) -> tuple[object, Where]:
    typed = match(name, source.data)
    return (None, source.top) if typed is None else (source.data[typed], source.top.inside(typed))


def peek(source: Source, name: str) -> Any:
    """One of the keys that decide how the rest of a file is read."""
    raw, where = _typed_key(source, name)
    report = Report()
    value = None if raw is None else Context(report).read(File.KEYS[name].value_type, raw, where)
    report.stop_if_failed()
    return value


def kind_of(source: Source) -> str:
    version, where = _typed_key(source, "format")
    if (as_number(version) or 0) > FORMAT:
        message = f"this file is in a newer format than this sheetgen reads, which is {FORMAT}"
        fail(where, "newer-format", message, "Upgrade sheetgen.")
    return peek(source, "kind") or "hero"


def check_kind(source: Source) -> None:
    """A file of another kind that has lost its `kind` would give an error on every line."""
    if match("kind", source.data) or match("stats", source.data) or match("class", source.data):
        return
    signs = {"members": "party", "read_aloud": "encounter", "party": "encounter", "base": "monster"}
    signs |= dict.fromkeys(("style", "shop", "signed"), "handout")
    signs |= dict.fromkeys(("classes", "house_rules", "races"), "pack") | {"monsters": "encounter"}
    if sign := next((sign for sign in signs if match(sign, source.data)), None):
        message = f"this file has no kind, so it is read as a hero, but {sign} is not a hero's key"
        fix = f'Add kind = "{signs[sign]}" at the top.'
        fail(_typed_key(source, sign)[1].key, "wrong-kind", message, fix)


def check_game(source: Source, game: Game, bundled: Bundled) -> None:
    """Stats that are all another game's need one message, not one each."""
    stats, where = _typed_key(source, "stats")
    if (
        not isinstance(stats, dict)
        or not stats
        or any(match(name, game.stat_names) for name in stats)
    ):
        return
    for other in map(bundled.game, GAMES):
        if 2 * sum(bool(match(name, other.stat_names)) for name in stats) > len(stats):
            message = f"these are the stats of {other.id}, but this file's system is {game.id}"
            verb = (
                "Change the system line to" if match("system", source.data) else "At the top, add"
            )
            fail(where, "other-system", message, f'{verb} system = "{other.id}"')
