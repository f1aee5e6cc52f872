"""A game as loaded: its system file, and so the keys that its files may have."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property, partial
from itertools import combinations
from typing import NamedTuple, TypeVar, cast

from sheetgen import limits
from sheetgen.dice import Dice
from sheetgen.names import fold, match, suggest
from sheetgen.problems import Report
from sheetgen.schema import fields
from sheetgen.schema.creatures import Monster
from sheetgen.schema.declared_lists import tables_with
from sheetgen.schema.entries import Skill
from sheetgen.schema.entry import Entry
from sheetgen.schema.files import Content, Hero, Pack, lists_of
from sheetgen.schema.lists import ListRule
from sheetgen.schema.look_ups import OnScale
from sheetgen.schema.places import Source, Where
from sheetgen.schema.quantities import FieldRule, Quantity, StatRule, ValueRule, as_heading
from sheetgen.schema.system import SystemFile
from sheetgen.schema.tables import Context, Key, OwnTables, Rows, Table, ValueType, read_table
from sheetgen.schema.value_types import Number, OneDie

T = TypeVar("T", bound=Table)

HEROES = Hero.LIST
_WORD = re.compile(r"[^\W\d][\w -]*")
_WORDS_IN_A_ROW = re.compile(r"\w+(?:[ -]\w+)*")
_WORDS_IN_A_NAME = 4
_USUAL_DICE = (4, 6, 8, 10, 12)
_USUAL_LIST = ListRule()


RowsFor = Callable[["Game", type[Table], object, Where, Context], Rows]
"""As `RowsIn`, for any game."""


class OwnKeys(NamedTuple):
    """What a game that is written in Python adds to the keys that all games share."""

    tables: OwnTables = {}
    needs_class: bool = False
    uses_ranks: bool = False
    names_its_dice: bool = False  # by the words under [dice] in labels.toml


def _declared_names(source: Source) -> list[str]:
    """The names under `lists`, which must be known before the file's other keys can be read."""
    declared = source.data.get(match("lists", source.data) or "")
    return list(declared) if isinstance(declared, dict) else []


class Game:
    """`bundled_as` is its name among the games that come with sheetgen, if it is one."""

    def __init__(
        self,
        source: Source,
        report: Report,
        bundled_as: str = "",
        own_keys: OwnKeys | None = None,
        rows_in: RowsFor | None = None,
    ) -> None:
        self.source, self.bundled_as, self.own_keys = source, bundled_as, own_keys or OwnKeys()
        self.tables = self.own_keys.tables
        self.lists: Mapping[str, type[Entry]] = lists_of(self.table_for(Content))
        own_names = [name for name in _declared_names(source) if self._is_free(name)]
        is_list = {fold(name) for name in (*self.lists, *own_names)}
        content = {key: value for key, value in source.data.items() if fold(key) in is_list}
        rules = {key: value for key, value in source.data.items() if key not in content}
        context = Context(report, tables=self.tables)
        self.rules = read_table(SystemFile, rules, source.top, context)
        self.id = bundled_as or self.rules.name
        self._add_lists(report)
        self._add_fields(report)
        self._settle_numbers(context)
        self._check_shows(report)
        self._check_size(report)
        report.stop_if_failed()
        self.content = read_table(Content, content, source.top, self.context(report, rows_in))

    def table_for(self, cls: type[T]) -> type[T]:
        """This game's own kind of a table."""
        return cast("type[T]", self.tables.get(cls, cls))

    def _is_free(self, list_name: str) -> bool:
        taken = Context(Report())
        keys = (taken.keys(cls).get(fold(list_name)) for cls in (SystemFile, Hero, Monster, Pack))
        is_taken = any(key and (key.is_reserved or key.other_name) for key in keys)
        return bool(_WORD.fullmatch(list_name)) and not is_taken and fold(list_name) != HEROES

    def _add_lists(self, report: Report) -> None:
        self.list_rules: dict[str, ListRule] = {}
        self.own_lists: dict[str, ListRule] = {}
        for name, (rule, where) in self.rules.list_rules.items():
            if built_in := match(name, [*self.lists, HEROES]):
                self.list_rules[built_in] = rule
            elif self._is_free(name):
                self.list_rules[name] = self.own_lists[name] = rule
            else:
                fault = "is not a key already" if _WORD.fullmatch(name) else "has no signs in it"
                fix = f'Choose a name that {fault}, and give it heading = "{as_heading(name)}".'
                report.error(where.key, "bad-name", f"{name} cannot name a list", fix)
        self.tables = {**self.tables, **tables_with(self.own_lists)}
        self.lists = lists_of(self.table_for(Content))
        free_text = [
            self._list_named(name, self.rules.at("free_text"), report)
            for name in self.rules.free_text
        ]
        self.free_text = [*free_text, *self.own_lists]

    def _list_named(self, typed: str, where: Where, report: Report) -> str:
        known = [*self.lists, HEROES]
        if not (name := match(typed, known)):
            fix = f"{suggest(typed, known)}\nTo make a list, write [lists.{typed}]."
            report.error(where, "unknown-list", f"there is no list called {typed}", fix)
        return name or ""

    def _add_fields(self, report: Report) -> None:
        self.fields: dict[str, dict[str, FieldRule]] = {name: {} for name in (*self.lists, HEROES)}
        declared = [(name, rule.added) for name, rule in self.list_rules.items()]
        for typed, (added, where) in self.rules.added.items():
            declared.append((self._list_named(typed, where.key, report), added))
        for list_name, added in (pair for pair in declared if pair[0]):
            holder = Hero if list_name == HEROES else self.lists[list_name]
            taken = Context(report, tables=self.tables).keys(holder)
            for name, (rule, where) in added.items():
                is_taken = fold(name) in taken and taken[fold(name)].is_reserved
                if is_taken or match(name, self.fields[list_name]) or not _WORD.fullmatch(name):
                    fix = f"Use letters, and a word that is not already a key of {list_name}."
                    report.error(where.key, "bad-name", f"{name} cannot name a field", fix)
                self.fields[list_name][name] = rule.changed(name=name)

    def _settle_numbers(self, context: Context) -> None:
        """Find each scale of words, and read each default by its type."""
        tables = {table.name: table for table in self.rules.tables}
        for rule in self.quantities():
            if name := match(rule.words, tables):
                rule.scale = tables[name]
            elif rule.words:
                message = f"there is no table called {rule.words}"
                fix = suggest(rule.words, list(tables))
                context.report.error(rule.at("words"), "unknown-name", message, fix)
        for stat in self.rules.stats:
            if self._lacks_die_type(stat):
                message = f'{stat.name} is a number, so its default cannot be "{stat.default}"'
                fix = 'For a die, add type = "die". To roll it once, give the dice as start.'
                context.report.error(stat.at("default"), "bad-value", message, fix)
            elif stat.default is not None:
                stat.default = context.read(self.stat_type(stat), stat.default, stat.at("default"))
        for added in self.fields.values():
            added.update({name: fields.settled(rule, context) for name, rule in added.items()})

    def _lacks_die_type(self, stat: StatRule) -> bool:
        is_dice = isinstance(stat.default, str) and Dice.parse(stat.default)
        return bool(is_dice) and not isinstance(self.stat_type(stat), OneDie)

    def _check_shows(self, report: Report) -> None:
        """Some ways to show a list or a number mean nothing without another key."""

        def needs(rule: ListRule | Quantity, key: str, example: str) -> None:
            if rule.sound(key):
                message, fix = f'show = "{rule.show}" needs {key}', f"Add {key} = {example}."
                report.error(rule.at("show"), "missing-key", message, fix)

        for name, rule in self.list_rules.items():
            if rule.show == "tiers" and not rule.group_by:
                field = next(iter(self.fields[name]), "level")
                needs(rule, "group_by", f'"{field}", or whichever field gives the tiers')
            elif rule.show == "slots" and not (rule.slots or rule.labels):
                needs(rule, "slots", "10, or the name of a value")
        for number in self.quantities():
            if number.show == "labelled" and not number.labels:
                needs(number, "labels", '["Hurt", "Down"], with a word for each box')

    def _check_size(self, report: Report) -> None:
        rules = self.rules
        parts = (rules.stats, rules.tables, rules.attacks, rules.checks, rules.skill_value)
        size = sum(map(len, (*parts, self.list_rules, *self.fields.values())))
        size += sum(len(rules.stats) if rule.each_stat else 1 for rule in rules.values)
        if size > limits.NAMES_IN_SYSTEM:
            message = f"this game has {size:,} stats, values, tables, checks and fields in all"
            message += f", and the limit is {limits.NAMES_IN_SYSTEM:,}"
            report.error(rules.at("values"), "limit", message)
        if not (rules.stats or self.list_rules) and rules.sound("stats", "list_rules"):
            fix = 'Add some, as in stats = ["Body", "Mind"].'
            report.error(rules.at("stats"), "missing-key", "a game needs stats or lists", fix)

    def quantities(self) -> Iterator[Quantity]:
        rules = self.rules
        yield from (*rules.stats, *rules.values, *rules.attacks, *rules.skill_value)
        for added in self.fields.values():
            yield from added.values()

    def list_rule(self, name: str) -> ListRule:
        return self.list_rules.get(name, _USUAL_LIST)

    @cached_property
    def value_names(self) -> tuple[str, ...]:
        """Those of its stats, and then of its other values."""
        return (*self.stat_names, *self.values)

    def field(self, list_name: str, name: str) -> FieldRule | None:
        """A field of a list, however it is spelled."""
        fields = self.fields[list_name]
        return fields.get(name) or fields.get(match(name, fields) or "")

    def stat_type(self, stat: StatRule) -> ValueType:
        if stat.type == "die" or (self.rules.dice and not stat.type):
            return OneDie(self.dice)
        return OnScale(stat.scale, Number()) if stat.scale else Number()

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
        return tried | {name: name for name in (*self.stat_names, *self.values)}

    @cached_property
    def dice(self) -> tuple[int, ...]:
        """The sizes that a die can be, from the smallest."""
        return tuple(sorted(set(self.rules.dice))) or _USUAL_DICE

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
            names=names | {"values": [*self.stat_names, *self.values]},
        )
