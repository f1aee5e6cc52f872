"""A key that holds entries: names, tables, names with numbers, or a spreadsheet's rows."""

from collections.abc import Iterator
from typing import Any, TypeGuard

from sheetgen.names import fold
from sheetgen.schema.containers import Many, Named
from sheetgen.schema.describing import table_schema
from sheetgen.schema.entry import Entry, OneEntry
from sheetgen.schema.places import Where
from sheetgen.schema.spreadsheets import SpreadsheetRows, names_a_spreadsheet, rows_in
from sheetgen.schema.tables import BadValue, Context, Schema, key
from sheetgen.schema.value_types import (
    Number,
    as_number,
)


class EntryList(Many):
    """Where a list has a short field, { Fight = 4, Lore = 2 } is two entries."""

    def __init__(self, cls: type[Entry], *, whole: bool) -> None:
        super().__init__(OneEntry(cls), whole=whole)
        self.cls = cls

    def _is_short(self, raw: object, context: Context) -> TypeGuard[dict[str, object]]:
        if not (isinstance(raw, dict) and self.cls.LIST in context.short_fields):
            return False
        return not any(fold(name) in ("name", "base") for name in raw)

    def _an_item_may_be_several(self, items: list[object], context: Context) -> bool:
        return self.cls.LIST in context.short_fields or any(map(names_a_spreadsheet, items))

    def _short_entries(self, raw: dict[str, object], where: Where, context: Context) -> list[Entry]:
        field = context.short_fields[self.cls.LIST]
        return [
            context.table_for(self.cls)(
                name=name,
                where=place.key,
                fields={field.name: value},
                places={field.name: place},
                bare=True,
            )
            for name, (value, place) in Named(field.value_type).read(raw, where, context).items()
        ]

    def _refuse_names_with_numbers(self, raw: object, context: Context) -> None:
        """{ Swim = 40 } in a list that has no short field is one mistake, and not one for each."""
        fields = context.fields.get(self.cls.LIST, {})
        numeric = [key.name for key in fields.values() if isinstance(key.value_type.core, Number)]
        if not (numeric and isinstance(raw, dict) and raw):
            return
        if any(
            fold(name) in context.keys(self.cls) or as_number(raw[name]) is None for name in raw
        ):
            return
        name, field = next(iter(raw)), numeric[-1]
        fix = (
            f'Write each like {{ name = "{name[:40]}", {field} = {raw[name]} }}, in a list.\n'
            f'Or add short = "{field}" under [lists.{self.cls.LIST}] in the system file.'
        )
        raise BadValue("bad-value", "this game does not say what these numbers are", fix)

    def _rows(self, raw: object, where: Where, context: Context) -> Iterator[Entry]:
        for row, place in rows_in(self.cls, raw, where, context):
            if entry := context.read(self.item, row, place):
                entry.bare = list(row) == ["name"]
                yield entry

    def read(self, raw: object, where: Where, context: Context) -> tuple[Entry, ...]:
        if names_a_spreadsheet(raw):
            return tuple(self._rows(raw, where, context))
        if self._is_short(raw, context):
            return tuple(self._short_entries(raw, where, context))
        self._refuse_names_with_numbers(raw, context)
        if isinstance(raw, list) and self._an_item_may_be_several(raw, context):
            read = (context.read(self, one, where.inside(n)) for n, one in enumerate(raw))
            return tuple(entry for some in read for entry in some or ())
        return super().read(raw, where, context)

    def schema(self, context: Context) -> Schema:
        item = {"anyOf": [self.item.schema(context), table_schema(SpreadsheetRows, context)]}
        usual: Schema = {"anyOf": [{"type": "array", "items": item}, item]}
        if field := context.short_fields.get(self.cls.LIST):
            return {"anyOf": [usual, Named(field.value_type, self.cls.LIST).schema(context)]}
        return usual


def entries(cls: type[Entry], about: str, *, whole: bool = False, **more: Any) -> Any:
    """Declare a key that holds entries."""
    return key(EntryList(cls, whole=whole), about, (), **more)
