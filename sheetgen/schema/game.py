"""A game as loaded: its system file, and so the keys that its files may have."""

import re
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import NamedTuple, TypeVar, cast

from sheetgen import limits
from sheetgen.dice import Amount
from sheetgen.names import fold, match
from sheetgen.problems import Report
from sheetgen.schema.entries import Skill
from sheetgen.schema.entry import Entry
from sheetgen.schema.files import Content, Hero, lists_of
from sheetgen.schema.places import Source
from sheetgen.schema.system import ColumnRule, SystemFile, ValueRule
from sheetgen.schema.tables import Context, Key, OwnTables, Table, ValueType, read_table
from sheetgen.schema.value_types import AnyAmount, Flag, Number, OneDie

T = TypeVar("T", bound=Table)


class OwnKeys(NamedTuple):
    """What a game that is written in Python adds to the keys that all games share."""

    tables: OwnTables = {}
    dice: tuple[int, ...] = ()  # the sizes of die that a stat can be, if stats are dice
    needs_class: bool = False


class Game:
    """`bundled_as` is its name among the games that come with sheetgen, if it is one."""

    def __init__(
        self, source: Source, report: Report, bundled_as: str = "", own_keys: OwnKeys | None = None
    ) -> None:
        self.source, self.bundled_as, self.own_keys = source, bundled_as, own_keys or OwnKeys()
        self.tables = self.own_keys.tables
        self.lists: Mapping[str, type[Entry]] = lists_of(self.table_for(Content))
        lists = {key: value for key, value in source.data.items() if match(key, self.lists)}
        rules = {key: value for key, value in source.data.items() if key not in lists}
        self.rules = read_table(SystemFile, rules, source.top, Context(report, tables=self.tables))
        self._check_size(report)
        self._check_fields(report)
        report.stop_if_failed()
        self.id = bundled_as or self.rules.name
        self.content = read_table(Content, lists, source.top, self.context(report))

    def table_for(self, cls: type[T]) -> type[T]:
        """This game's own kind of a table."""
        return cast("type[T]", self.tables.get(cls, cls))

    def _check_size(self, report: Report) -> None:
        rules = self.rules
        fields = rules.added.by_list().values()
        size = sum(map(len, (rules.stats, rules.tables, rules.attacks, rules.checks, *fields)))
        size += sum(len(rules.stats) if rule.each_stat else 1 for rule in rules.values)
        if size > limits.NAMES_IN_SYSTEM:
            message = f"this game has {size:,} stats, values, tables, checks and fields in all"
            message += f", and the limit is {limits.NAMES_IN_SYSTEM:,}"
            report.error(rules.at("values"), "limit", message)

    def _check_fields(self, report: Report) -> None:
        if not self.rules.stats and self.rules.sound("stats"):
            report.error(self.rules.at("stats"), "bad-value", "a game needs at least one stat")
        for section, fields in self.rules.added.by_list().items():
            taken = Context(report).keys(Hero if section == "heroes" else self.lists[section])
            for name, default in fields.items():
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
    def dice(self) -> tuple[int, ...]:
        return self.own_keys.dice

    @property
    def rank_key(self) -> str:
        """Which of the two names for one key suits this game."""
        return "level" if fold(self.rules.rank_label) == "level" else "rank"

    @cached_property
    def defense(self) -> str:
        """The value that `defense` names; else one that is drawn as a shield, or is called so."""
        shields = (name for name, (rule, _) in self.values.items() if rule.shape == "shield")
        return match(self.rules.defense or "Defense", self.values) or next(shields, "")

    def has_value(self, skill: Skill) -> bool:
        """Whether a skill has a number of its own."""
        return bool(self.rules.skill_value and (skill.stat or self.rules.added.skills))

    def in_formulas(self, field: str) -> bool:
        """Whether a field shows in some worked-out value, so that it need not print by itself."""
        rules: list[ValueRule | ColumnRule] = [*self.rules.values, *self.rules.attacks]
        rules += filter(None, [self.rules.skill_value])
        return any(fold(field) in fold(rule.formula.value) for rule in rules if rule.formula)

    def context(self, report: Report, **names: Iterable[str]) -> Context:
        """What is needed to read a file of this game."""
        fields = {
            section: {
                name: Key(_field_type(default.value), "A field of this game.", name=name)
                for name, default in defaults.items()
            }
            for section, defaults in self.rules.added.by_list().items()
        }
        stats = {tried: name for tried, name in self.spellings.items() if name in self.stat_names}
        names["values"] = [*self.stat_names, *self.values]
        stat_types = dict.fromkeys(self.stat_names, OneDie(self.dice) if self.dice else Number())
        return Context(
            report,
            tables=self.tables,
            stats=stats,
            stat_types=stat_types,
            fields=fields,
            names=names,
        )


def _field_type(default: Amount) -> ValueType:
    if isinstance(default, bool):
        return Flag()
    return Number(whole=False) if isinstance(default, int | float) else AnyAmount()
