"""Typed tables. A class declares its keys once, for reading, merging and the JSON Schema."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, ClassVar, NamedTuple, Self, cast

from sheetgen import limits
from sheetgen.names import closest, fold, match, series, tidy
from sheetgen.problems import Report
from sheetgen.schema.places import Where

type Schema = dict[str, Any]


class BadValue(Exception):
    """A value that is not of the type that its key needs."""

    def __init__(self, code: str, message: str, fix: str = "") -> None:
        super().__init__(code, message, fix)


type Rows = list[tuple[dict[str, Any], Where]]
type RowsIn = Callable[[type[Table], object, Where, Context], Rows]
"""Gives the rows of the spreadsheet that a value names, as TOML would have them."""


class Context:
    """What a reader knows of the game, and where it reports."""

    def __init__(
        self,
        report: Report,
        *,
        tables: Mapping[type[Table], type[Table]] = {},
        stats: Mapping[str, str] = {},
        stat_types: Mapping[str, ValueType] = {},
        fields: Mapping[str, Mapping[str, Key]] = {},
        short_fields: Mapping[str, Key] = {},
        names: Mapping[str, Iterable[str]] = {},
        rows_in: RowsIn | None = None,
        rank_label: str = "",
    ) -> None:
        self.report = report
        self.tables = tables
        self.stats = stats  # each spelling that may be tried, to its stat
        self.stat_types = stat_types
        self.fields = fields  # the keys that a system file adds, by list
        self.short_fields = short_fields  # the one that `Name = value` gives, by list
        self.names = names  # for editors to offer, by list
        self.rows_in = rows_in
        self.rank_label = rank_label
        self.top: Table | None = None
        self._keys: dict[type[Table], dict[str, Key]] = {}

    def table_for[T: Table](self, cls: type[T]) -> type[T]:
        """The game's own kind of this table."""
        return cast("type[T]", self.tables.get(cls, cls))

    def keys(self, cls: type[Table]) -> dict[str, Key]:
        """The keys that a table has in this game, by their folded names."""
        if cls not in self._keys:
            keys = list(self.table_for(cls).KEYS.values())
            keys += [
                key._replace(name=key.other_name, is_reserved=False)
                for key in keys
                if key.other_name
            ]
            self._keys[cls] = {fold(key.name): key for key in keys}
            for name, field in self.fields.get(cls.LIST, {}).items():
                usual = self._keys[cls].get(fold(name))
                if name == field.name or not (usual and usual.attribute and usual.is_reserved):
                    self._keys[cls][fold(name)] = field
        return self._keys[cls]

    def key_for(self, cls: type[Table], name: str, raw: object) -> Key | None:
        """A field that is `also` called by a built-in key takes only a number: armor = 2."""
        usual = self.keys(cls).get(fold(name))
        if usual and usual.attribute and isinstance(raw, int | float) and not isinstance(raw, bool):
            fields = self.fields.get(cls.LIST, {})
            return fields.get(match(name, fields) or "", usual)
        return usual

    def read(self, value_type: ValueType, raw: object, where: Where) -> Any:
        """The typed value, or None once its problem is reported."""
        try:
            if isinstance(raw, BadValue):  # a spreadsheet's cell that gave no value
                raise raw
            if len(where.steps) > limits.NESTING:
                raise BadValue("limit", f"this is nested more than {limits.NESTING} deep")
            if isinstance(raw, list | dict) and len(raw) > limits.LIST_ITEMS:
                raise BadValue(
                    "limit", f"this has more than the limit of {limits.LIST_ITEMS:,} items"
                )
            return value_type.read(raw, where, self)
        except BadValue as bad:
            self.report.error(where, *bad.args)
            return None

    def pairs(self, raw: dict[str, Any], where: Where) -> Iterator[tuple[str, Any, Where]]:
        """A table's keys and values, less any that is another spelling of an earlier one."""
        seen: dict[str, str] = {}
        for typed, value in raw.items():
            earlier = seen.setdefault(fold(typed), typed)
            if earlier == typed:
                yield tidy(typed), value, where.inside(typed)
            else:
                message = f"{typed} is given twice: {earlier} is the same key"
                self.report.error(where.inside(typed).key, "duplicate-key", message, "Keep one.")

    def is_misplaced(self, name: str, where: Where, meant: str = "") -> bool:
        """Report a top-level key that was typed below a header, and so fell into its table."""
        if self.top is None or len(where.steps) < 2:
            return False
        key = self.keys(type(self.top)).get(fold(name))
        header = where.source.header_of(where.steps[:-1]) if key else ""
        if not (key and header) or match(name, where.source.data):
            return False
        message = f"{name} is typed below {header}, so it has become part of that table"
        fix = "Move it to the top of the file, above the first line in [brackets]."
        fix += f"\nIf it is meant for this table, write {meant}." if meant else ""
        self.report.error(where.key, "misplaced-key", message, fix)
        self.top.broken |= {key.attribute}
        return True


class ValueType:
    """One kind of value: how it may be typed, and how to describe that to an editor."""

    takes_numbers = False

    @property
    def core(self) -> ValueType:
        """The type that this one only wraps, or else itself."""
        return self

    def read(self, raw: object, where: Where, context: Context) -> Any:
        raise NotImplementedError

    def schema(self, context: Context) -> Schema:
        raise NotImplementedError

    def merge(self, old: Any, new: Any) -> Any:
        """The value after a table has changed a known entry."""
        return new


class Key(NamedTuple):
    value_type: ValueType
    about: str
    default: Any = None
    name: str = ""
    required: bool = False
    other_name: str = ""  # which does as well
    changes_numbers: bool = False  # so a slip in the name of an entry that has it is an error
    tried: tuple[str, ...] = ()  # what people type for it, which earns them a suggestion
    is_reserved: bool = True  # False: a system file's field of the same name takes its place
    in_form: int = 0  # its place in the editor: below 10 in the first row, and 0 under "More"
    label: str = ""  # in the editor, if not its name
    help: str = ""  # in the editor, if `about` speaks of what only a file has
    attribute: str = ""  # empty for a field that a system file adds


def key(value_type: ValueType, about: str, default: Any = None, **more: Any) -> Any:
    """Declare a key, in the body of a Table."""
    return Key(value_type, about, default, **more)


class Table:
    """A TOML table once read. It holds only the keys given; the class holds the defaults.

    A subclass has the keys of its parents, less those that it `omits`.
    """

    KEYS: ClassVar[dict[str, Key]] = {}
    LIST: ClassVar[str] = ""  # the list of a pack that tables of this kind stand in
    _declared: ClassVar[dict[str, Key]] = {}
    _omitted: ClassVar[tuple[str, ...]] = ()

    where: Where
    places: Mapping[str, Where] = {}
    fields: Mapping[str, Any] = {}  # values of the keys that a system file adds
    broken: frozenset[str] = frozenset()  # keys that were meant to be given, but are unusable

    def __init_subclass__(cls, omits: tuple[str, ...] = ()) -> None:
        cls._declared, cls._omitted = {}, omits
        for attribute, declared in list(vars(cls).items()):
            if isinstance(declared, Key):
                name = declared.name or attribute
                cls._declared[attribute] = declared._replace(name=name, attribute=attribute)
                setattr(cls, attribute, declared.default)
        cls.KEYS = {}
        for table in reversed(cls.__mro__):
            if issubclass(table, Table):
                for name in table._omitted:
                    cls.KEYS.pop(name, None)
                cls.KEYS |= table._declared

    def __init__(self, **values: Any) -> None:
        vars(self).update(values)

    def __repr__(self) -> str:
        given = (f"{name}={value!r}" for name, value in self.typed().items())
        return f"{type(self).__name__}({', '.join(given)})"

    def typed(self) -> dict[str, object]:
        """The keys that were given, by attribute."""
        return {name: value for name, value in vars(self).items() if name in self.KEYS}

    def with_defaults(self) -> dict[str, object]:
        return {name: key.default for name, key in self.KEYS.items()} | self.typed()

    @property
    def label(self) -> str:
        """The name by which a change to a list finds this table in it, if it has one."""
        return ""

    def differs_from(self, namesake: Table) -> bool:
        """Whether this is another thing than a table of the same name."""
        return False

    def given(self, attribute: str) -> bool:
        return attribute in vars(self)

    def at(self, attribute: str) -> Where:
        """Where a key's value was typed; failing that, where the table was."""
        if attribute in self.places:
            return self.places[attribute]
        return self.where.lacking(self.KEYS[attribute].name if attribute in self.KEYS else "")

    def sound(self, *attributes: str) -> bool:
        """Whether these keys were read without fault, so that checking them makes sense."""
        return self.broken.isdisjoint(attributes)

    def changed(self, **values: Any) -> Self:
        return type(self)(**vars(self) | values)

    def without_keys(self, *attributes: str) -> Self:
        """This table as if these keys had not been given."""
        return type(self)(**{k: v for k, v in vars(self).items() if k not in attributes})

    def merged[T: Table](self, changes: T) -> T:
        """This table with another's keys laid over it."""
        values = vars(self) | vars(changes)
        for name, new in changes.typed().items():
            if self.given(name):
                values[name] = changes.KEYS[name].value_type.merge(vars(self)[name], new)
        values["places"] = {**self.places, **changes.places}
        values["fields"] = {**self.fields, **changes.fields}
        values["broken"] = self.broken | changes.broken
        cls = type(self) if isinstance(self, type(changes)) else type(changes)
        return cls(**values)


type OwnTables = Mapping[type[Table], type[Table]]
"""From a table that all games share, to a subclass with one game's keys."""


def _report_unknown(name: str, where: Where, table: Table, context: Context) -> None:
    known = {key.name: key for key in context.keys(type(table)).values()}
    meant = next((key.name for key in known.values() if match(name, key.tried)), "")
    if "level" in known and match(name, [context.rank_label]):
        meant = meant or "level"
    is_in_a_rule = match(str(where.source.data.get("kind")), ["system"]) and len(where.steps) > 1
    if not (meant and is_in_a_rule) and context.is_misplaced(name, where, meant):
        return
    if stat := context.stats.get(match(name, context.stats) or ""):
        fix = f"If it is the stat {stat}, it belongs in a stats or modifiers table."
        table.broken |= {"stats"}
    elif "overrides" in known and match(name, context.names.get("values", ())):
        fix = f"{name} is worked out for you. To set it yourself, put it under [overrides]."
    elif likely := [meant] if meant else closest(name, list(known)):
        fix = f"Did you mean {series(likely)}?"
        table.broken |= {known[likely[0]].attribute}
    else:
        fix = f"The keys here are {series(sorted(known), 'and')}." if known else ""
    context.report.error(where.key, "unknown-key", f"{name} is not a key that belongs here", fix)


def _report_missing(declared: Key, table: Table, report: Report) -> None:
    if table.sound(declared.attribute):
        fix = f"{declared.about} Add it, as {declared.name} = …"
        place = table.where.lacking(declared.name)
        report.error(place, "missing-key", f"{declared.name} is missing", fix)
    table.broken |= {declared.attribute}


def read_table[T: "Table"](cls: type[T], raw: dict[str, Any], where: Where, context: Context) -> T:
    """Read every key that can be read, and report the others."""
    places: dict[str, Where] = {}
    fields: dict[str, Any] = {}
    table = context.table_for(cls)(where=where, places=places, fields=fields)
    if not where.steps:
        context.top = table
    for name, value, place in context.pairs(raw, where):
        declared = context.key_for(cls, name, value)
        if declared is None:
            _report_unknown(name, place, table, context)
            continue
        held_as = declared.attribute or declared.name
        if earlier := places.get(held_as):
            message = f"{earlier.steps[-1]} and {name} are one key"
            context.report.error(place.key, "duplicate-key", message, "Keep one.")
        errors = context.report.errors
        typed = context.read(declared.value_type, value, place)
        places[held_as] = place
        if typed is None or context.report.errors > errors:
            table.broken |= {held_as}
        if typed is not None and declared.attribute:
            setattr(table, declared.attribute, typed)
        elif typed is not None:
            fields[declared.name] = typed
    for declared in context.keys(cls).values():
        if declared.required and not table.given(declared.attribute):
            _report_missing(declared, table, context.report)
    return table
