"""A list whose entries may be of any kind, as loot is. Each is read once its kind is known."""

from typing import NamedTuple

from sheetgen.schema.places import Where
from sheetgen.schema.tables import Context, Schema, ValueType
from sheetgen.schema.value_types import wrong


class Unread(NamedTuple):
    """A name, a table of keys, or a spreadsheet of them."""

    raw: str | dict[str, object]
    where: Where


class AnyEntries(ValueType):
    def read(self, raw: object, where: Where, context: Context) -> tuple[Unread, ...]:
        if isinstance(raw, list):
            read = (context.read(self, one, where.inside(n)) for n, one in enumerate(raw))
            return tuple(entry for some in read for entry in some or ())
        if not isinstance(raw, str | dict):
            raise wrong(raw, where, "a name in quotes, or a table")
        return (Unread(raw, where),)

    def schema(self, context: Context) -> Schema:
        return {"type": ["array", "string", "object"], "items": {"type": ["string", "object"]}}
