"""The numbers of a game: its stats, values, columns and fields, and how each shows on a page."""

import re

from sheetgen import limits
from sheetgen.dice import Amount
from sheetgen.schema.containers import Located, Many, Nested
from sheetgen.schema.entry import FLAG, LINE, NAME, NAMES, SHORT_NAME
from sheetgen.schema.look_ups import LookUp
from sheetgen.schema.places import Where
from sheetgen.schema.tables import BadValue, Context, Schema, Table, ValueType, key
from sheetgen.schema.value_types import AnyAmount, AsTyped, Name, Number, Text, Typed, Word

CREATURE_KINDS = ("hero", "npc", "monster")
SHAPES = ("circle", "heart", "shield", "star", "drop", "sun", "hex", "box")
TRACKS = ("dots", "boxes", "numbered", "labelled", "clock")
FIELD_TYPES = ("number", "fraction", "dice", "text", "choice", "flag", "list")

FORMULA = Located(Text(limits.FORMULA_CHARACTERS))
SOME_KINDS = Many(Word(*CREATURE_KINDS))


def as_heading(name: str) -> str:
    """ "hit_dice" is headed "Hit dice". A name that was typed with capitals keeps them."""
    words = re.sub("_+", " ", name)
    return words[:1].upper() + words[1:]


class _Range(ValueType):
    def read(self, raw: object, where: Where, context: Context) -> tuple[int, ...]:
        ends: tuple[int, ...] = Many(Number()).read(raw, where, context)
        if not 1 <= len(ends) <= 2 or ends[0] > ends[-1]:
            message = "a range is a lowest value, then perhaps a highest"
            raise BadValue("bad-value", message, "Write [3, 18], or [1] for no highest.")
        return ends

    def schema(self, context: Context) -> Schema:
        return Many(Number()).schema(context)


class Ranges(Table):
    all: tuple[int, ...] = key(_Range(), "For every kind that has no range of its own.", ())
    hero: tuple[int, ...] = key(_Range(), "For heroes.", ())
    npc: tuple[int, ...] = key(_Range(), "For NPCs.", ())
    monster: tuple[int, ...] = key(_Range(), "For monsters.", ())

    def of(self, kind: str) -> tuple[int, ...]:
        return {"hero": self.hero, "npc": self.npc, "monster": self.monster}[kind] or self.all


class Quantity(Table):
    """How a number is named and drawn."""

    name: str = key(SHORT_NAME, "Its name in files, formulas and text.", "", required=True)
    label: str = key(SHORT_NAME, "Its heading on a sheet, if not its name.", "")
    short: str = key(SHORT_NAME, "Its heading where room is scarce.", "")
    hint: str = key(LINE, "A reminder, printed beside it.", "", tried=("description", "note"))
    also: tuple[str, ...] = key(NAMES, "Other names that people may try for it.", ())
    signed: bool = key(FLAG, "Print it with a sign, as +2.", False)
    unit: str = key(SHORT_NAME, 'What follows the number, such as "%" or "ft.".', "")
    thousands: str = key(Text(1), "What parts the thousands of a large number.", "")
    words: str = key(SHORT_NAME, "The table that gives each number a word.", "", tried=("scale",))
    show: str = key(Word("figure", "die", *TRACKS), "How it is drawn.", "", tried=("mark", "as"))
    of: Typed[str] | None = key(
        FORMULA, "How many marks it has, of which its value are filled.", tried=("max", "maximum")
    )
    labels: tuple[str, ...] = key(NAMES, "The words of labelled boxes.", ())
    write_in: tuple[str, ...] = key(NAMES, 'Boxes for pencil beside it, such as "Now".', ())
    on_blank: int = key(Number(0, 60), "How many marks it has on a blank sheet.", 10)
    shape: str = key(Word(*SHAPES), "The outline drawn around it.", "")

    scale: LookUp | None = None  # the table that `words` names

    # These are keys of only some kinds of number.
    type = ""
    group = ""
    lacking = ""
    explain = ""
    pool = False
    shared = False
    leads = False
    is_worked_out = True  # by a formula, so an override need not be a whole number

    @property
    def heading(self) -> str:
        return self.label or as_heading(self.name)

    @property
    def is_track(self) -> bool:
        return self.show in TRACKS

    def formulas(self) -> dict[str, Typed[str]]:
        """Its keys that hold formulas."""
        return {name: one for name, one in self.typed().items() if isinstance(one, Typed)}


class StatRule(Quantity):
    type: str = key(Word("number", "die"), "What it is; a die, if the game gives its dice.", "")
    default: object = key(AsTyped(), "Its value when a file gives none.")
    range: Ranges = key(Nested(Ranges, "all"), "[lowest, highest], or that by kind.", Ranges())
    group: str = key(SHORT_NAME, "The heading that it stands under.", "")
    lacking: str = key(LINE, "What it means to have no die in it.", "")
    start: Amount = key(AnyAmount(), "The dice that `sheetgen new` rolls for it.")

    is_worked_out = False


class _Explanation(Name):
    """Words, or true for the formula itself."""

    def read(self, raw: object, where: Where, context: Context) -> str:
        if isinstance(raw, bool):
            return AS_WRITTEN if raw else ""
        return super().read(raw, where, context)

    def schema(self, context: Context) -> Schema:
        return {"type": ["string", "boolean"]}


LEADING_UNITS = ("$", "£", "¥")  # these stand before their number
AS_WRITTEN = "\0"  # no text that was read can hold it


class ColumnRule(Quantity):
    formula: Typed[str] | None = key(FORMULA, "How it is worked out.")
    text: Typed[str] | None = key(FORMULA, "In place of a formula: words, with {formulas} in them.")
    explain: str = key(
        _Explanation(optional=True), "Words that say where it comes from; true for its formula.", ""
    )
    trained: Typed[str] | None = key(FORMULA, "Its mark: 0 is empty, 1 filled and 2 doubled.")


class ValueRule(ColumnRule):
    each_stat: bool = key(FLAG, "One for each stat, which the formula calls `stat`.", False)
    leads: bool = key(FLAG, "With each_stat: it is drawn large, and its stat small.", False)
    pool: bool = key(FLAG, "It is spent in play, and gets tick marks.", False)
    shared: bool = key(FLAG, "Monsters in an encounter put theirs into one pool.", False)
    print: str = key(
        Word("always", "asked", "never"),
        '"asked": only where a panel, a class or a file names it.',
        "always",
    )
    kinds: tuple[str, ...] = key(SOME_KINDS, "The kinds of creature that print it.", CREATURE_KINDS)


class FieldRule(Quantity, omits=("name",)):
    """A key that a system file adds to a list's entries, or to heroes or monsters."""

    type: str = key(Word(*FIELD_TYPES, "formula"), "What it holds; else what its default is.", "")
    default: object = key(AsTyped(), "Its value when a file gives none.")
    choices: tuple[str, ...] = key(Many(NAME), "The words that a choice or a list allows.", ())
    range: tuple[int, ...] = key(_Range(), "[lowest, highest], for a number.", ())
    formula: Typed[str] | None = key(FORMULA, "How it is worked out, unless it is typed.")
    other_units: tuple[str, ...] = key(NAMES, 'Other ways to type its unit, such as "feet".', ())
    fix: str = key(LINE, "What to tell someone who types what it cannot hold.", "")
    rest: str = key(
        SHORT_NAME,
        'The field that takes the brackets of a cell such as "7 (2d6)". For a list of stats, the'
        ' value that takes the number of "Dex +6".',
        "",
    )
    hidden: bool = key(FLAG, "It is for formulas, and prints only where it is named.", False)
    grows_with: str = key(NAME, "A new level adds to a typed number what this value gains.", "")
    in_editor: str = key(
        Word("first", "folded", "never"), "Where the editor's form has it, unless it is typed.", ""
    )
    start: object = key(AsTyped(), "For `sheetgen new`: true to ask for it, or dice to roll.")

    @property
    def is_each_entrys_formula(self) -> bool:
        return self.type == "formula" and not self.formula

    @property
    def first_value(self) -> object:
        """What a starting file gives it, if anything. To Python, a start of 1 equals true."""
        return None if self.start is True else self.start
