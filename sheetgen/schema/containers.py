"""Value types that hold others: lists and tables, and how a change is merged into each."""

from itertools import chain
from typing import Any

from sheetgen import limits
from sheetgen.names import any_spelling, fold, match, suggest
from sheetgen.schema.describing import table_schema
from sheetgen.schema.places import Where
from sheetgen.schema.tables import Context, Schema, Table, ValueType, read_table
from sheetgen.schema.value_types import ATTACK, AnyAmount, Name, Number, Typed, wrong


class Located(ValueType):
    """Any value type, for a value that a later stage may have to point at."""

    def __init__(self, value_type: ValueType) -> None:
        self.value_type = value_type

    @property
    def core(self) -> ValueType:
        return self.value_type.core

    def read(self, raw: object, where: Where, context: Context) -> Typed[Any]:
        return Typed(self.value_type.read(raw, where, context), where)

    def schema(self, context: Context) -> Schema:
        return self.value_type.schema(context)


class Nested(ValueType):
    """A table. With `short`, a lone value stands for a table that has only that key."""

    def __init__(self, cls: type[Table], short: str = "") -> None:
        self.cls, self.short = cls, short

    def read(self, raw: object, where: Where, context: Context) -> Any:
        if isinstance(raw, dict):
            return read_table(self.cls, raw, where, context)
        if not self.short:
            raise wrong(raw, where, "a table")
        value = self.cls.KEYS[self.short].value_type.read(raw, where, context)
        return context.table_for(self.cls)(**{self.short: value}, where=where)

    def schema(self, context: Context) -> Schema:
        table = table_schema(self.cls, context)
        if not self.short:
            return table
        return {"anyOf": [self.cls.KEYS[self.short].value_type.schema(context), table]}

    def merge(self, old: Table, new: Table) -> Table:
        return old.merged(new)


def spelling_of(item: object) -> str:
    """The name by which an item of a list is known, or "" if it has none."""
    if isinstance(item, Table):
        return item.label
    name = item.value if isinstance(item, Typed) else item
    return name if isinstance(name, str) else ""


def name_of(item: object) -> str | None:
    return fold(spelling_of(item)) or None


def _replaces(new: object, old: object) -> bool:
    """Two abilities of one name stay apart if they are in different groups or classes."""
    return not (isinstance(new, Table) and isinstance(old, Table) and new.differs_from(old))


class Many(ValueType):
    """A list; a single item may stand for one. Changes add to it, unless it is `whole`.

    An empty list means none.
    """

    def __init__(self, item: ValueType, *, whole: bool = False) -> None:
        self.item, self.whole = item, whole

    def read(self, raw: object, where: Where, context: Context) -> tuple[Any, ...]:
        if isinstance(raw, list | tuple):
            items = [context.read(self.item, one, where.inside(i)) for i, one in enumerate(raw)]
        else:
            items = [self.item.read(raw, where, context)]
        return tuple(item for item in items if item is not None)

    def schema(self, context: Context) -> Schema:
        item = self.item.schema(context)
        return {"anyOf": [{"type": "array", "items": item}, item]}

    def merge(self, old: tuple[Any, ...], new: tuple[Any, ...]) -> tuple[Any, ...]:
        if self.whole or not new:
            return new
        namesakes: dict[str, list[int]] = {}
        for index, item in enumerate(new):
            if (name := name_of(item)) is not None:
                namesakes.setdefault(name, []).append(index)
        merged, unplaced = [], dict(enumerate(new))
        for item in old:
            rivals = namesakes.get(name_of(item) or "", [])[: limits.NAMESAKES]
            replacements = [index for index in rivals if _replaces(new[index], item)]
            if replacements:
                merged += [unplaced.pop(index) for index in replacements if index in unplaced]
            else:
                merged.append(item)
        return (*merged, *unplaced.values())


class Named(ValueType):
    """A table whose keys are names of the writer's choosing."""

    can_be_emptied = True
    takes_fields = False  # the game's fields are among its names

    def __init__(self, value: ValueType, section: str = "", *, names_alone: bool = False) -> None:
        self.value, self.section, self.names_alone = value, section, names_alone

    def name(self, typed: str, where: Where, context: Context) -> str | None:
        name: str | None = context.read(Name(), typed, where.key)
        return name

    def type_of(self, name: str, context: Context) -> ValueType:
        return self.value

    def _may_be_misplaced(self, typed: str, context: Context) -> bool:
        """Only a table of the game's own names can tell a key of the file from one of its own."""
        if not self.section:
            return False
        fields = chain(*context.fields.values()) if self.takes_fields else ()
        return not match(
            typed, chain(context.stats, context.names.get("values", ()), [ATTACK], fields)
        )

    def read(self, raw: object, where: Where, context: Context) -> dict[str, Typed[Any]]:
        if self.names_alone and not isinstance(raw, dict):
            names = Many(Located(Name())).read(raw, where, context)
            return {name: Typed("", place) for name, place in names}
        if not isinstance(raw, dict):
            raise wrong(raw, where, "a table, as in { name = value }")
        table = {}
        for typed, value, place in context.pairs(raw, where):
            if self._may_be_misplaced(typed, context) and context.is_misplaced(typed, place):
                continue
            name = self.name(typed, place, context)
            read = context.read(self.type_of(name, context), value, place) if name else None
            if name and read is not None:
                table[name] = Typed(read, place)
        return table

    def schema(self, context: Context) -> Schema:
        value = self.value.schema(context)
        known = dict.fromkeys(context.names.get(self.section, ()), value)
        table = {"type": "object", "properties": known, "additionalProperties": value}
        return {"anyOf": [table, Many(Name()).schema(context)]} if self.names_alone else table

    def merge(self, old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
        if not new and self.can_be_emptied:
            return new
        changed = set(map(fold, new))
        return {name: value for name, value in old.items() if fold(name) not in changed} | new


class Stats(Named):
    can_be_emptied = False  # a [stats] header with nothing under it changes no stat

    def __init__(self) -> None:
        super().__init__(Number(), "stats")

    def type_of(self, name: str, context: Context) -> ValueType:
        return context.stat_types[name]

    def name(self, typed: str, where: Where, context: Context) -> str | None:
        name = match(typed, context.stats.values())
        if name is None:
            fix = suggest(typed, context.stats)
            if match(typed, context.names.get("values", ())):
                fix = (
                    f"{typed} is worked out for you. To set it yourself, put it under [overrides]."
                )
            context.report.error(where.key, "unknown-stat", f"{typed} is not a stat here", fix)
        return name

    def schema(self, context: Context) -> Schema:
        stats = {name: one.schema(context) for name, one in context.stat_types.items()}
        value = next(iter(stats.values()), AnyAmount().schema(context))
        names = {"propertyNames": {"pattern": any_spelling(stats)}} if stats else {}
        return {"type": "object", "properties": stats, "additionalProperties": value, **names}
