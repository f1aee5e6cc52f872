"""An entry as a change to the one that it starts from."""

from collections.abc import Mapping
from typing import TypeVar

from sheetgen.names import fold, suggest
from sheetgen.problems import Report
from sheetgen.schema.containers import name_of, spelling_of
from sheetgen.schema.entry import Entry

E = TypeVar("E", bound=Entry)

_NOT_INHERITED = ("without", "replace")


def _holdings(entry: Entry) -> dict[str, object]:
    """Its lists and its tables of names, such as `weapons` and `modifiers`; and its race."""
    return {
        key: held
        for key, held in entry.typed().items()
        if key not in ("stats", "also", *_NOT_INHERITED)
        if isinstance(held, Mapping | Entry) or type(held) is tuple
    }


def _items(held: object) -> list[object]:
    return list(held) if isinstance(held, Mapping | tuple) else [held]


def _without(old: E, unwanted: set[str]) -> E:
    kept: dict[str, object] = {}
    for key, held in _holdings(old).items():
        if isinstance(held, Mapping):
            kept[key] = {name: one for name, one in held.items() if name_of(name) not in unwanted}
        elif isinstance(held, tuple):
            kept[key] = tuple(one for one in held if name_of(one) not in unwanted)
        elif name_of(held) in unwanted:
            kept[key] = None
    return old.changed(**kept)


def inherit(old: Entry, change: E, report: Report, also_held: tuple[Entry, ...] = ()) -> E:
    """`old` less what `change` is without, and with its keys laid over the rest."""
    if change.without:
        items = [*also_held, *(one for held in _holdings(old).values() for one in _items(held))]
        names = {name_of(one): spelling_of(one) for one in items if name_of(one)}
        for name, where in change.without:
            if fold(name) not in names:
                message = f"{old.name} has nothing called {name} to leave out"
                report.error(where, "not-inherited", message, suggest(name, list(names.values())))
        old = _without(old, {fold(name) for name, _ in change.without})
    return old.without_keys(*_NOT_INHERITED).merged(change)
