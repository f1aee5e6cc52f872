"""An entry as a change to the one that it starts from."""

from collections.abc import Mapping

from sheetgen.names import fold, suggest
from sheetgen.problems import Report
from sheetgen.read.unknown_names import report_unclear
from sheetgen.schema.containers import spelling_of
from sheetgen.schema.entry import Entry

_NOT_INHERITED = ("without", "replace", "copies")


def _holdings(entry: Entry) -> dict[str, object]:
    """Its lists and its tables of names, such as `weapons` and `modifiers`; and its race."""
    return {
        key: held
        for key, held in entry.typed().items()
        if key not in ("stats", "also", "other_names", *_NOT_INHERITED)
        if isinstance(held, Mapping | Entry) or type(held) is tuple
    }


def _items(held: object) -> list[object]:
    return list(held) if isinstance(held, Mapping | tuple) else [held]


def _names(item: object) -> list[str]:
    """How `without` may name an item: "Smite", or else "Smite (Actions)" for one of two."""
    name = spelling_of(item)
    owners = (item.group, item.class_name) if isinstance(item, Entry) else ()
    return [name, *(f"{name} ({owner})" for owner in owners if owner)] if name else []


def is_among(item: object, folded_names: set[str]) -> bool:
    return any(fold(name) in folded_names for name in _names(item))


def _without[E: Entry](old: E, unwanted: set[str]) -> E:
    kept: dict[str, object] = {}
    for key, held in _holdings(old).items():
        if isinstance(held, Mapping):
            kept[key] = {name: one for name, one in held.items() if not is_among(name, unwanted)}
        elif isinstance(held, tuple):
            kept[key] = tuple(one for one in held if not is_among(one, unwanted))
        elif is_among(held, unwanted):
            kept[key] = None
    return old.changed(**kept)


def _without_numbers_of_lost_attacks(old: Entry, change: Entry) -> Entry:
    """`weapons = []` also takes away what was said of those weapons under [overrides]."""
    emptied = [key for key, held in change.lists().items() if not held]
    lost = {fold(one.attack_name) for key in emptied for one in old.lists().get(key, ())}
    tables = {key: held for key, held in _holdings(old).items() if isinstance(held, Mapping)}
    return old.changed(
        **{
            key: {name: one for name, one in held.items() if fold(name) not in lost}
            for key, held in tables.items()
            if lost and key in ("modifiers", "overrides")
        }
    )


def _check_that_changes_are_clear(old: Entry, change: Entry, report: Report) -> None:
    """A change to one of two abilities of one name must say which."""
    for key, changes in change.lists().items():
        namesakes: dict[str, list[Entry]] = {}
        for one in old.lists().get(key, ()):
            namesakes.setdefault(fold(one.label), []).append(one)
        for new in changes:
            meant = [one for one in namesakes.get(fold(new.label), ()) if not new.differs_from(one)]
            if len({one.identity for one in meant}) > 1:
                report_unclear(new, new.label, meant, report)


def inherit[E: Entry](
    old: Entry, change: E, report: Report, also_held: tuple[Entry, ...] = ()
) -> E:
    """`old` less what `change` is without, and with its keys laid over the rest."""
    if change.without:
        items = [*also_held, *(one for held in _holdings(old).values() for one in _items(held))]
        known = {fold(name) for one in items for name in _names(one)}
        for name, where in change.without:
            if fold(name) not in known:
                message = f"{old.name} has nothing called {name} to leave out"
                fix = suggest(name, list(filter(None, map(spelling_of, items))))
                report.error(where, "not-inherited", message, fix)
        old = _without(old, {fold(name) for name, _ in change.without})
    _check_that_changes_are_clear(old, change, report)
    old = _without_numbers_of_lost_attacks(old, change)
    return old.without_keys(*_NOT_INHERITED).merged(change)
