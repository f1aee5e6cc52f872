"""A system file: a game's stats, tables, formulas and checks, with its core content."""

from collections.abc import Mapping

from sheetgen import limits
from sheetgen.dice import Amount
from sheetgen.problems import Level
from sheetgen.schema.containers import Located, Many, Named, Nested
from sheetgen.schema.entry import FLAG, LINE, NAME, NAMES, TEXT
from sheetgen.schema.files import Content, File
from sheetgen.schema.places import Where
from sheetgen.schema.tables import BadValue, Context, Schema, Table, ValueType, key
from sheetgen.schema.value_types import AnyAmount, Colour, Name, Number, Text, Typed, Word

CREATURE_KINDS = ("hero", "npc", "monster")
SHAPES = ("circle", "heart", "shield", "star", "drop", "sun", "hex", "box")

_FORMULA = Located(Text(limits.FORMULA_CHARACTERS))
_KINDS = Many(Word(*CREATURE_KINDS))
_SHORT = Name(longest=40)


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
    """How a stat or a derived value is named and drawn."""

    name: str = key(_SHORT, "Its name in files, formulas and text.", "", required=True)
    label: str = key(_SHORT, "Its heading on a sheet, if longer than its name.", "")
    short: str = key(_SHORT, "Its heading where room is scarce.", "")
    hint: str = key(LINE, "A reminder, printed beside it.", "")
    also: tuple[str, ...] = key(NAMES, "Other names that people may try for it.", ())
    signed: bool = key(FLAG, "Print it with a sign, as +2.", False)

    # These are keys of only stats, or of only values.
    lacking = ""
    explain = ""
    shape = ""
    pool = False
    shared = False
    is_worked_out = True  # by a formula, so an override need not be a whole number


class StatRule(Quantity):
    default: int | None = key(Number(), "Its value when a file gives none.")
    range: Ranges = key(Nested(Ranges, "all"), "[lowest, highest], or that by kind.", Ranges())
    lacking: str = key(LINE, "What it means to have no die in it.", "")

    is_worked_out = False


class ValueRule(Quantity):
    formula: Typed[str] = key(_FORMULA, "How it is worked out.", required=True)
    explain: str = key(LINE, "What to print in place of the formula.", "")
    each_stat: bool = key(FLAG, "One for each stat, which the formula calls `stat`.", False)
    pool: bool = key(FLAG, "It is spent in play, and gets tick marks.", False)
    shared: bool = key(FLAG, "Monsters in an encounter put theirs into one pool.", False)
    print: str = key(
        Word("always", "asked", "never"), '"asked": if the class or file lists it.', "always"
    )
    kinds: tuple[str, ...] = key(_KINDS, "The kinds of creature that print it.", CREATURE_KINDS)
    shape: str = key(Word(*SHAPES), "The outline drawn around it.", "")


class RollRule(Table):
    name: str = key(_SHORT, "What the roll is for.", "", required=True)
    of: tuple[Typed[str], ...] = key(
        Many(Located(NAME)), "The value rolled; of several, the best.", (), required=True
    )
    skills: bool = key(FLAG, "It is a way to roll a skill.", False)
    overview: bool = key(FLAG, "It has a column on a party's overview.", False)


class LookUp(Table):
    name: str = key(_SHORT, "A formula calls it: name(key).", "", required=True)
    label: str = key(NAME, "Its heading on the reference page.", "")
    columns: tuple[str, ...] = key(NAMES, 'With several: name(key, "column").', ())
    rows: tuple[Typed[tuple[Amount, ...]], ...] = key(
        Many(Located(Many(AnyAmount()))),
        'Each is [key, value, …]. A key is a number, "1-4", "17+" or a word.',
        (),
        required=True,
    )
    below: str = key(Word("error", "nearest", "blank"), "For a key below every row.", "error")
    above: str = key(Word("error", "nearest", "blank"), "For a key above every row.", "error")


class ColumnRule(Quantity):
    formula: Typed[str] = key(_FORMULA, "How it is worked out.", required=True)
    explain: str = key(LINE, "What to print in place of the formula.", "")


class CheckRule(Table):
    code: str = key(_SHORT, "Its name in messages and in gm_allows.", "", required=True)
    require: Typed[str] = key(_FORMULA, "What must be true.", required=True)
    message: Typed[str] = key(Located(NAME), "{formula} prints its result.", required=True)
    fix: str = key(LINE, "What to do about it.", "")
    level: Level = key(Word("error", "warning"), "How grave it is.", "error")
    kinds: tuple[str, ...] = key(_KINDS, "The kinds of creature that it checks.", ("hero",))


class _Default(AnyAmount):
    def read(self, raw: object, where: Where, context: Context) -> Amount:
        return raw if isinstance(raw, bool) else super().read(raw, where, context)

    def schema(self, context: Context) -> Schema:
        return {"type": ["number", "string", "boolean"]}


_DEFAULTS = Named(_Default())
Defaults = Mapping[str, Typed[Amount]]


class Fields(Table):
    weapons: Defaults = key(_DEFAULTS, "Attack formulas use these by name.", {})
    armor: Defaults = key(_DEFAULTS, "Formulas use these as armor_NAME.", {})
    shields: Defaults = key(_DEFAULTS, "Formulas use these as shield_NAME.", {})
    skills: Defaults = key(_DEFAULTS, "The skill formula uses these by name.", {})
    classes: Defaults = key(_DEFAULTS, "Formulas use these as class_NAME.", {})
    races: Defaults = key(_DEFAULTS, "Formulas use these as race_NAME.", {})
    heroes: Defaults = key(_DEFAULTS, "Top-level keys of a hero, used by name.", {})
    monsters: Defaults = key(_DEFAULTS, "Keys of a monster or NPC, used by name.", {})

    def by_list(self) -> dict[str, Defaults]:
        return {name: vars(self).get(name, {}) for name in self.KEYS}


class Rules(File):
    """A system file without its content, which cannot be read until these keys have been."""

    name: str = key(NAME, "The game's name.", "", required=True)
    description: str = key(TEXT, "For the reference page, in Markdown.", "")
    accent: str = key(Colour(), "The colour of a hero whose class has none.", "#34495e")
    rank_label: str = key(LINE, 'What a rank is called; "" for a game with none.', "Level")
    defense: str = key(_SHORT, "The value that stands beside armor, and resists attacks.", "")
    stats: tuple[StatRule, ...] = key(Many(Nested(StatRule, "name")), "Stats.", (), required=True)
    values: tuple[ValueRule, ...] = key(Many(Nested(ValueRule)), "Derived values.", ())
    rolls: tuple[RollRule, ...] = key(Many(Nested(RollRule)), "Rolls to list by name.", ())
    tables: tuple[LookUp, ...] = key(Many(Nested(LookUp)), "Look-up tables.", ())
    added: Fields = key(Nested(Fields), "New keys, with their defaults.", Fields(), name="fields")
    attacks: tuple[ColumnRule, ...] = key(
        Many(Nested(ColumnRule)), "The columns of an attack line.", ()
    )
    skill_value: ColumnRule | None = key(Nested(ColumnRule), "The number beside each skill.")
    checks: tuple[CheckRule, ...] = key(Many(Nested(CheckRule)), "What a file must keep to.", ())
    free_text: tuple[str, ...] = key(
        Many(Word(*Content.KEYS)), "The lists in which an unknown name prints as typed.", ()
    )


class SystemFile(Rules, Content):
    """Every key of a system file."""
