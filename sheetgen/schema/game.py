"""A game as loaded: its system file, and so the keys that its files may have."""

import re
from collections.abc import Callable, Iterable
from functools import cached_property, partial
from itertools import combinations
from typing import NamedTuple

from sheetgen.names import fold, match
from sheetgen.problems import Report
from sheetgen.schema import fields
from sheetgen.schema.declarations import Declarations
from sheetgen.schema.entries import Skill
from sheetgen.schema.files import Content, Hero
from sheetgen.schema.lists import ListRule
from sheetgen.schema.places import Source, Where
from sheetgen.schema.quantities import FieldRule, ValueRule
from sheetgen.schema.tables import Context, Key, OwnTables, Rows, Table, read_table

HEROES = Hero.LIST
_WORDS_IN_A_ROW = re.compile(r"\w+(?:[ -]\w+)*")
_WORDS_IN_A_NAME = 4
_USUAL_LIST = ListRule()


type RowsFor = Callable[[Game, type[Table], object, Where, Context], Rows]
"""As `RowsIn`, for any game."""


class OwnKeys(NamedTuple):
    """What a game that is written in Python adds to the keys that all games share."""

    tables: OwnTables = {}
    needs_class: bool = False
    uses_ranks: bool = False
    names_its_dice: bool = False  # by the words under [dice] in labels.toml
    rolls_without_a_die: bool = False  # as 0 says, under [rolling]
    rolls_unknown_skills: bool = False  # as unknown_skill says, under [hero]


class Game(Declarations):
    """`bundled_as` is its name among the games that come with sheetgen, if it is one."""

    def __init__(
        self,
        source: Source,
        report: Report,
        bundled_as: str = "",
        own_keys: OwnKeys | None = None,
        rows_in: RowsFor | None = None,
    ) -> None:
        self.bundled_as, self.own_keys = bundled_as, own_keys or OwnKeys()
        super().__init__(source, report, self.own_keys.tables)
        self.id = bundled_as or self.rules.name
        self.content = read_table(Content, self._content, source.top, self.context(report, rows_in))

    def list_rule(self, name: str) -> ListRule:
        return self.list_rules.get(name, _USUAL_LIST)

    @cached_property
    def value_names(self) -> tuple[str, ...]:
        """Those of its stats, and then of its other values."""
        return (*self.stat_names, *self.values)

    def field(self, list_name: str, name: str) -> FieldRule | None:
        """A field of a list, however it is spelled."""
        added = self.fields[list_name]
        return added.get(name) or added.get(match(name, added) or "")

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
        numbers = [*self.rules.stats, *(rule for rule in self.rules.values if not rule.each_stat)]
        tried = {other: n.name for n in numbers for other in (n.label, n.short, *n.also) if other}
        return tried | {name: name for name in self.value_names}

    @property
    def rank_key(self) -> str:
        """Which of the two names for one key suits this game."""
        return "level" if fold(self.rules.rank_label) == "level" else "rank"

    @property
    def ranks_monsters(self) -> bool:
        """Whether a monster has a rank, and not some other measure in its place."""
        return bool(self.rules.rank_label) and not self.rules.stat_block.tag

    @cached_property
    def defense(self) -> str:
        """The value that `defense` names; else one that is drawn as a shield, or is called so."""
        shields = (name for name, (rule, _) in self.values.items() if rule.shape == "shield")
        return match(self.rules.defense or "Defense", self.values) or next(shields, "")

    def has_value(self, skill: Skill) -> bool:
        """Whether a skill has a number of its own."""
        return bool(self.rules.skill_value and (skill.stat or self.fields["skills"]))

    @cached_property
    def _words_in_formulas(self) -> set[str]:
        formulas = (one.value for rule in self.quantities() for one in rule.formulas().values())
        runs = (run for formula in formulas for run in _WORDS_IN_A_ROW.findall(formula))
        return {
            fold("".join(words[start:end]))
            for words in (re.findall(r"\w+", run) for run in runs)
            for start, end in combinations(range(len(words) + 1), 2)
            if end - start <= _WORDS_IN_A_NAME
        }

    @property
    def uses_ranks(self) -> bool:
        """Whether a creature's numbers depend on its rank."""
        return self.own_keys.uses_ranks or not self._words_in_formulas.isdisjoint(("rank", "level"))

    def is_helper(self, list_name: str, field: FieldRule) -> bool:
        """A hidden field; or one with no label, of a built-in list, that some formula uses."""
        if field.hidden or field.label or list_name in (HEROES, "monsters", *self.own_lists):
            return field.hidden
        prefixes = ("", "armor", "shield", "class", "race")
        return any(fold(prefix + field.name) in self._words_in_formulas for prefix in prefixes)

    @cached_property
    def _field_keys(self) -> dict[str, dict[str, Key]]:
        """By list, and then by each name that a file may give the field."""
        return {
            list_name: {
                spelling: Key(fields.value_type_of(rule), rule.hint or rule.heading, name=name)
                for name, rule in added.items()
                for spelling in (*rule.also, name)
            }
            for list_name, added in self.fields.items()
        }

    def context(
        self, report: Report, rows_in: RowsFor | None = None, /, **names: Iterable[str]
    ) -> Context:
        """What is needed to read a file of this game."""
        short_fields = {
            name: self._field_keys[name][field.name]
            for name, rule in self.list_rules.items()
            if rule.short and (field := self.field(name, rule.short.value))
        }
        return Context(
            report,
            tables=self.tables,
            stats={
                tried: name for tried, name in self.spellings.items() if name in self.stat_names
            },
            stat_types={stat.name: self.stat_type(stat) for stat in self.rules.stats},
            fields=self._field_keys,
            short_fields=short_fields,
            rows_in=partial(rows_in, self) if rows_in else None,
            rank_label=self.rules.rank_label,
            names=names | {"values": self.value_names},
        )
