"""How a game declares a list, such as spells, or changes one that every game has."""

from collections.abc import Mapping

from sheetgen import limits
from sheetgen.schema.containers import Located, Many, Named, Nested
from sheetgen.schema.entry import FLAG, LINE, NAMES, SHORT_NAME, TEXT
from sheetgen.schema.places import Where
from sheetgen.schema.quantities import CREATURE_KINDS, SOME_KINDS, FieldRule
from sheetgen.schema.tables import Context, Schema, Table, ValueType, key
from sheetgen.schema.value_types import Flag, Number, Text, Typed, Word

LIST_STYLES = ("prose", "lines", "table", "checklist", "slots", "tiers")

FIELDS = Named(Nested(FieldRule, "default"))
_FIELD_NAMES = Many(Located(SHORT_NAME))


class _WhichCards(ValueType):
    """true, false, or "with text"."""

    def read(self, raw: object, where: Where, context: Context) -> str:
        if isinstance(raw, bool):
            return "all" if raw else "none"
        return Word("all", "with text", "none").read(raw, where, context)

    def schema(self, context: Context) -> Schema:
        return {"anyOf": [Flag().schema(context), Word("all", "with text", "none").schema(context)]}


class ListRule(Table):
    heading: str | None = key(LINE, 'Its heading; "" for none.', tried=("label", "title", "name"))
    one: str = key(SHORT_NAME, 'What one entry is called, such as "Spell".', "")
    text: str = key(TEXT, "Words to print under its heading, in Markdown.", "")
    added: Mapping[str, Typed[FieldRule]] = key(FIELDS, "Its entries' keys.", {}, name="fields")
    short: Typed[str] | None = key(Located(SHORT_NAME), "The field that Name = value gives.")
    kinds: tuple[str, ...] = key(SOME_KINDS, "The kinds of creature that have it.", CREATURE_KINDS)
    show: str = key(Word(*LIST_STYLES), "How it prints.", "", tried=("style", "print", "as"))
    columns: tuple[Typed[str], ...] | None = key(_FIELD_NAMES, "The fields that a sheet shows.")
    group_by: Typed[str] | None = key(Located(SHORT_NAME), "The field that gives its headings.")
    tick: Typed[str] | None = key(Located(SHORT_NAME), "The flag that ticks an entry's box.")
    size: Typed[str] | None = key(
        Located(SHORT_NAME), "The field that says how many slots it fills."
    )
    slots: Typed[str] | None = key(
        Located(Text(limits.NAME_CHARACTERS)), "How many slots: a number, or a value's name."
    )
    includes: tuple[Typed[str], ...] = key(_FIELD_NAMES, "Other lists that print in it.", ())
    labels: tuple[str, ...] = key(NAMES, "Words for the first slots, in place of numbers.", ())
    across: int = key(Number(1, 4), "How many lines, boxes or slots stand side by side.", 1)
    spare: int = key(Number(0, 30), "Empty rows for pencil.", 0)
    on_blank: int = key(Number(0, 60), "The fewest rows that it has on a blank sheet.", 4)
    offered: bool = key(
        FLAG, "All that a hero's class offers print, the chosen ones ticked.", False
    )
    class_only: bool = key(
        FLAG, "An ability with its own text inherits only from its creature's classes.", False
    )
    cards: str = key(_WhichCards(), 'Which entries get cards: true, false or "with text".', "")
    band: tuple[Typed[str], ...] = key(_FIELD_NAMES, "The fields under a card's title.", ())
    head: tuple[Typed[str], ...] | None = key(_FIELD_NAMES, "The fields above a card's text.")
    start: tuple[int, ...] = key(
        Many(Number()), "For `sheetgen new`: how many to choose, or each one's short field.", ()
    )

    def field_names(self) -> list[Typed[str]]:
        """Every mention of one of its fields."""
        single = (self.short, self.group_by, self.tick, self.size)
        return [*filter(None, single), *(self.columns or ()), *self.band, *(self.head or ())]
