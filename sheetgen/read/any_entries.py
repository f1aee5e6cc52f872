"""Reads loot and the like: tells which list each entry belongs to, and then resolves it."""

from collections.abc import Iterable

from sheetgen.names import fold, match
from sheetgen.read.catalog import Catalog
from sheetgen.schema.any_entries import Unread
from sheetgen.schema.entries import Gear
from sheetgen.schema.entry import Entry, OneEntry
from sheetgen.schema.tables import Context
from sheetgen.schema.value_types import Word

_LIKELIEST = ("gear", "magic_items", "weapons", "armor", "shields")
_NOT_HANDED_OVER = ("classes", "monsters")


def _typed(table: dict[str, object], key: str) -> object:
    return table.get(match(key, table) or "")


def _kind_of(table: dict[str, object], names: list[str], catalog: Catalog, context: Context) -> str:
    """The list that knows its name; or else the first whose entries have all of its keys."""
    lists, name = catalog.game.lists, str(_typed(table, "base") or _typed(table, "name"))
    knowing = [one for one in names if catalog.find(lists[one], name)]
    fitting = [one for one in names if all(fold(key) in context.keys(lists[one]) for key in table)]
    return next(iter([*knowing, *fitting]), Gear.LIST)


def _entry(unread: Unread, catalog: Catalog, context: Context) -> Entry | None:
    """Two keys are for here alone: `list` says its kind, and any kind can have a `count`."""
    raw, where = unread
    table: dict[str, object] = {"name": raw} if isinstance(raw, str) else dict(raw)
    names = [*_LIKELIEST, *(one for one in catalog.game.lists if one not in _LIKELIEST)]
    names = [one for one in names if one not in _NOT_HANDED_OVER]
    said, count = None, None
    if key := match("list", table):
        said = context.read(Word(*names), table.pop(key), where.inside(key))
    if key := match("count", table):
        count = context.read(Gear.KEYS["count"].value_type, table.pop(key), where.inside(key))
    cls = catalog.game.lists[said or _kind_of(table, names, catalog, context)]
    entry: Entry | None = context.read(OneEntry(cls), raw if isinstance(raw, str) else table, where)
    if entry is None:
        return None
    resolved = catalog.resolve(entry)
    return resolved if count is None else resolved.changed(count=count)


def resolved(unread: Iterable[Unread], catalog: Catalog) -> list[Entry]:
    context = catalog.game.context(catalog.report)
    return list(filter(None, (_entry(one, catalog, context) for one in unread)))
