"""A system file: a game's stats, tables, formulas and checks, with its core content."""

import re
from collections.abc import Mapping
from functools import cached_property
from typing import Any

from sheetgen import limits
from sheetgen.dice import LADDER, Amount
from sheetgen.names import fold
from sheetgen.problems import Level, Report
from sheetgen.read.source import Source, Where
from sheetgen.schema.containers import Located, Many, Named, Nested
from sheetgen.schema.entries import FLAG, LINE, NAME, NAMES, TEXT, Skill
from sheetgen.schema.files import LISTS, Content, File, Hero
from sheetgen.schema.tables import BadValue, Context, Key, Schema, Table, ValueType, key, read_table
from sheetgen.schema.value_types import AnyAmount, Colour, Flag, Name, Number, Text, Typed, Word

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
        return getattr(self, kind) or self.all


class Quantity(Table):
    """How a stat or a derived value is named and drawn."""

    name: str = key(_SHORT, "Its name in files, formulas and text.", "", required=True)
    label: str = key(_SHORT, "Its heading on a sheet, if longer than its name.", "")
    short: str = key(_SHORT, "Its heading where room is scarce.", "")
    hint: str = key(LINE, "A reminder, printed beside it.", "")
    also: tuple[str, ...] = key(NAMES, "Other names that people may try for it.", ())
    signed: bool = key(FLAG, "Print it with a sign, as +2.", False)


class StatRule(Quantity):
    default: int | None = key(Number(), "Its value when a file gives none.")
    range: Ranges = key(Nested(Ranges, "all"), "[lowest, highest], or that by kind.", Ranges())
    lacking: str = key(LINE, "What it means to have no die in it.", "", ladder=True)


class ValueRule(Quantity):
    formula: Typed[str] = key(_FORMULA, "How it is worked out.", required=True, ladder=False)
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


class Rules(File):
    """A system file without its content, which cannot be read until these keys have been."""

    name: str = key(NAME, "The game's name.", "", required=True)
    description: str = key(TEXT, "For the reference page, in Markdown.", "")
    accent: str = key(Colour(), "The colour of a hero whose class has none.", "#34495e")
    rank_label: str = key(LINE, 'What a rank is called; "" for a game with none.', "Level")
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


class Game:
    """A system as loaded. `id` is "ladder", "brawn" or the name that a system file gives."""

    def __init__(self, source: Source, builtin: str, report: Report) -> None:
        self.source = source
        self.is_ladder = builtin == "ladder"
        content = {fold(name) for name in Content.KEYS}
        own = {name: value for name, value in source.data.items() if fold(name) not in content}
        self.rules = read_table(
            SystemFile, own, source.top, Context(report, is_ladder=self.is_ladder)
        )
        self._check_size(report)
        self._check_fields(report)
        report.stop_if_failed()
        self.id = builtin or self.rules.name
        rest = {name: value for name, value in source.data.items() if name not in own}
        self.content = read_table(Content, rest, source.top, self.context(report))

    def _check_size(self, report: Report) -> None:
        rules = self.rules
        fields = (getattr(rules.added, section) for section in Fields.KEYS)
        size = sum(map(len, (rules.stats, rules.tables, rules.attacks, rules.checks, *fields)))
        size += sum(len(rules.stats) if rule.each_stat else 1 for rule in rules.values)
        if size > limits.NAMES_IN_SYSTEM:
            message = f"this game has {size:,} stats, values, tables, checks and fields in all"
            message += f", and the limit is {limits.NAMES_IN_SYSTEM:,}"
            report.error(rules.at("values"), "limit", message)

    def _check_fields(self, report: Report) -> None:
        if not self.rules.stats and self.rules.sound("stats"):
            report.error(self.rules.at("stats"), "bad-value", "a game needs at least one stat")
        for section in Fields.KEYS:
            taken = Context(report).keys(Hero if section == "heroes" else LISTS[section])
            for name, default in getattr(self.rules.added, section).items():
                is_taken = fold(name) in taken and taken[fold(name)].is_reserved
                if is_taken or not re.fullmatch(r"[^\W\d][\w -]*", name):
                    fix = f"Use letters, and a word that is not already a key of {section}."
                    report.error(default.where.key, "bad-name", f"{name} cannot name a field", fix)

    @cached_property
    def stat_names(self) -> list[str]:
        return [stat.name for stat in self.rules.stats]

    @cached_property
    def values(self) -> dict[str, tuple[ValueRule, str]]:
        """Each derived value by its full name, with the stat that it belongs to, if any."""
        return {
            f"{stat} {rule.name}".strip(): (rule, stat)
            for rule in self.rules.values
            for stat in (self.stat_names if rule.each_stat else [""])
        }

    @cached_property
    def spellings(self) -> dict[str, str]:
        """Each name that people may try for a stat or value, to its real one."""
        measures = [*self.rules.stats, *(rule for rule in self.rules.values if not rule.each_stat)]
        tried = {other: m.name for m in measures for other in (m.label, m.short, *m.also) if other}
        return tried | {name: name for name in (*self.stat_names, *self.values)}

    @property
    def rungs(self) -> tuple[int, ...]:
        """The faces of each die that a stat can be, in a game whose stats are dice."""
        return LADDER[1:] if self.is_ladder else ()

    def has_value(self, skill: Skill) -> bool:
        """Whether a skill has a number of its own."""
        return bool(self.rules.skill_value and (skill.stat or self.rules.added.skills))

    def in_formulas(self, field: str) -> bool:
        """Whether a field shows in some worked-out value, so that it need not print by itself."""
        rules: list[ValueRule | ColumnRule] = [*self.rules.values, *self.rules.attacks]
        rules += filter(None, [self.rules.skill_value])
        return any(fold(field) in fold(rule.formula.value) for rule in rules if rule.formula)

    def context(self, report: Report, **names: Any) -> Context:
        """What is needed to read a file of this game."""
        fields = {
            section: {
                name: Key(_field_type(default.value), "A field of this game.", name=name)
                for name, default in getattr(self.rules.added, section).items()
            }
            for section in Fields.KEYS
        }
        stats = {tried: name for tried, name in self.spellings.items() if name in self.stat_names}
        names["values"] = [*self.stat_names, *self.values]
        return Context(report, is_ladder=self.is_ladder, stats=stats, fields=fields, names=names)


def _field_type(default: Amount) -> ValueType:
    if isinstance(default, bool):
        return Flag()
    return Number(whole=False) if isinstance(default, int | float) else AnyAmount()
