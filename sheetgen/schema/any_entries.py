"""A list whose entries may be of any kind, as loot is. Each is read once its kind is known."""

from typing import NamedTuple

from sheetgen.schema.entries import Gear
from sheetgen.schema.places import Where
from sheetgen.schema.spreadsheets import names_a_spreadsheet, rows_in
from sheetgen.schema.tables import Context, Schema, ValueType
from sheetgen.schema.value_types import wrong


class Unread(NamedTuple):
    """A name, or a table of keys."""

    raw: str | dict[str, object]
    where: Where


class AnyEntries(ValueType):
    def read(self, raw: object, where: Where, context: Context) -> tuple[Unread, ...]:
        if isinstance(raw, list):
            read = (context.read(self, one, where.inside(n)) for n, one in enumerate(raw))
            return tuple(entry for some in read for entry in some or ())
        if names_a_spreadsheet(raw):
            return tuple(Unread(*row) for row in rows_in(Gear, raw, where, context))
        if not isinstance(raw, str | dict):
            raise wrong(raw, where, "a name in quotes, or a table")
        return (Unread(raw, where),)

    def schema(self, context: Context) -> Schema:
        return {"type": ["array", "string", "object"], "items": {"type": ["string", "object"]}}
