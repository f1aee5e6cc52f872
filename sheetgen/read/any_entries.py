"""Reads loot and the like: tells which list each entry belongs to, and then resolves it."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from sheetgen.names import fold, match, value_named
from sheetgen.read.catalog import Catalog
from sheetgen.schema.any_entries import Unread
from sheetgen.schema.entries import Gear
from sheetgen.schema.entry import Entry, OneEntry
from sheetgen.schema.spreadsheets import names_a_spreadsheet
from sheetgen.schema.tables import Context
from sheetgen.schema.value_types import Word
lazy from sheetgen.read.spreadsheets.mixed_rows import ListsOfRows
lazy from sheetgen.read.spreadsheets.reader import SpreadsheetReader

_LIKELIEST = ("gear", "magic_items", "weapons", "armor", "shields")
_NOT_HANDED_OVER = ("classes", "monsters")


def _list_names(catalog: Catalog) -> list[str]:
    names = [*_LIKELIEST, *(one for one in catalog.game.lists if one not in _LIKELIEST)]
    return [one for one in names if one not in _NOT_HANDED_OVER]


def _knowing(names: list[str], catalog: Catalog, name: str) -> str | None:
    return next((one for one in names if catalog.find(catalog.game.lists[one], name)), None)


def _kind_of(table: dict[str, object], names: list[str], catalog: Catalog, context: Context) -> str:
    """The list that knows its name; or else the first whose entries have all of its keys."""
    lists, name = catalog.game.lists, str(value_named("base", table) or value_named("name", table))
    fitting = [one for one in names if all(fold(key) in context.keys(lists[one]) for key in table)]
    return _knowing(names, catalog, name) or next(iter(fitting), Gear.LIST)


def _entry(unread: Unread, catalog: Catalog, context: Context) -> Entry | None:
    """Two keys are for here alone: `list` says its kind, and any kind can have a `count`."""
    raw, where = unread
    table: dict[str, object] = {"name": raw} if isinstance(raw, str) else dict(raw)
    names = _list_names(catalog)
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


def _rows(
    unread: Unread, catalog: Catalog, context: Context, reader: SpreadsheetReader
) -> Iterator[Unread]:
    names = _list_names(catalog)
    lists = ListsOfRows(names, partial(_knowing, names, catalog))
    return (Unread(*row) for row in reader.rows_in(catalog.game, Gear, *unread, context, lists))


def resolved(
    unread: Iterable[Unread], catalog: Catalog, reader: Callable[[], SpreadsheetReader]
) -> list[Entry]:
    context, each = catalog.game.context(catalog.report), list[Unread]()
    for one in unread:
        each += _rows(one, catalog, context, reader()) if names_a_spreadsheet(one.raw) else [one]
    return list(filter(None, (_entry(one, catalog, context) for one in each)))
