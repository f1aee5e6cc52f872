"""Reads and checks what a system file declares: its stats, values, lists and fields."""

import re
from collections.abc import Iterator, Mapping
from functools import cache, cached_property
from typing import cast

from sheetgen import limits
from sheetgen.dice import Dice
from sheetgen.names import fold, match, suggest, value_named
from sheetgen.problems import Report
from sheetgen.schema import fields
from sheetgen.schema.creatures import Monster
from sheetgen.schema.declared_lists import tables_with
from sheetgen.schema.entry import Entry
from sheetgen.schema.files import Content, Hero, Pack, lists_of
from sheetgen.schema.lists import ListRule
from sheetgen.schema.look_ups import OnScale
from sheetgen.schema.places import Source, Where
from sheetgen.schema.quantities import FieldRule, Quantity, StatRule, as_heading
from sheetgen.schema.system import SystemFile
from sheetgen.schema.tables import Context, OwnTables, Table, ValueType, read_table
from sheetgen.schema.value_types import Number, OneDie

_WORD = re.compile(r"[^\W\d][\w -]*")
_USUAL_DICE = (4, 6, 8, 10, 12)


@cache
def _taken_names() -> frozenset[str]:
    """Folded, the keys that a game's own list would clash with."""
    keys = map(Context(Report()).keys, (SystemFile, Hero, Monster, Pack))
    named = (pair for of_table in keys for pair in of_table.items())
    return frozenset(
        {Hero.LIST, *(name for name, key in named if key.is_reserved or key.other_name)}
    )


def _can_name_a_list(name: str) -> bool:
    return bool(_WORD.fullmatch(name)) and fold(name) not in _taken_names()


def _own_list_names(source: Source) -> list[str]:
    """The names under `lists`, which must be known before the file's other keys can be read."""
    declared = value_named("lists", source.data)
    return list(filter(_can_name_a_list, declared)) if isinstance(declared, dict) else []


class Declarations:
    """A system file without its content, whose keys depend on these. That is left in `_content`."""

    def __init__(self, source: Source, report: Report, tables: OwnTables) -> None:
        self.source, self.tables = source, tables
        self.lists: Mapping[str, type[Entry]] = lists_of(self.table_for(Content))
        list_keys = {fold(name) for name in (*self.lists, *_own_list_names(source))}
        self._content = {key: value for key, value in source.data.items() if fold(key) in list_keys}
        rules = {key: value for key, value in source.data.items() if key not in self._content}
        context = Context(report, tables=self.tables)
        self.rules = read_table(SystemFile, rules, source.top, context)
        self._add_lists(report)
        self._add_fields(report)
        self._settle_numbers(context)
        self._check_shows(report)
        self._check_size(report)
        self._warn_of_fallen_silhouette(report)
        report.stop_if_failed()

    def table_for[T: Table](self, cls: type[T]) -> type[T]:
        """This game's own kind of a table."""
        return cast("type[T]", self.tables.get(cls, cls))

    def _add_lists(self, report: Report) -> None:
        self.list_rules: dict[str, ListRule] = {}
        self.own_lists: dict[str, ListRule] = {}
        for name, (rule, where) in self.rules.list_rules.items():
            if built_in := match(name, [*self.lists, Hero.LIST]):
                self.list_rules[built_in] = rule
            elif _can_name_a_list(name):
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
        known = [*self.lists, Hero.LIST]
        if not (name := match(typed, known)):
            fix = f"{suggest(typed, known)}\nTo make a list, write [lists.{typed}]."
            report.error(where, "unknown-list", f"there is no list called {typed}", fix)
        return name or ""

    def _add_fields(self, report: Report) -> None:
        self.fields: dict[str, dict[str, FieldRule]] = {
            name: {} for name in (*self.lists, Hero.LIST)
        }
        declared = [(name, rule.added) for name, rule in self.list_rules.items()]
        for typed, (added, where) in self.rules.added.items():
            declared.append((self._list_named(typed, where.key, report), added))
        context = Context(report, tables=self.tables)
        for list_name, added in declared:
            if not (list_name and added):
                continue
            holder = Hero if list_name == Hero.LIST else self.lists[list_name]
            taken = context.keys(holder)
            for name, (rule, where) in added.items():
                is_taken = fold(name) in taken and taken[fold(name)].is_reserved
                if is_taken or match(name, self.fields[list_name]):
                    message = f"{name} cannot name a field, since {list_name} already have that key"
                    report.error(where.key, "bad-name", message, "Choose another word.")
                elif not _WORD.fullmatch(name):
                    fix = "Begin with a letter, and use no signs but _."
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

    def _warn_of_fallen_silhouette(self, report: Report) -> None:
        """Typed below a header of fields it declares one, and no sheet would have the drawing."""
        if self.rules.given("silhouette"):
            return
        for added in self.fields.values():
            rule = added.get(match("silhouette", added) or "")
            is_one_name = (
                rule and not rule.places and isinstance(rule.default, str) and rule.default
            )
            if rule and is_one_name and (header := self.source.header_of(rule.where.steps[:-1])):
                message = f"silhouette is typed below {header}, so it is a field, not a drawing"
                fix = (
                    "Move it to the top of the file, above the first line in [brackets].\n"
                    f'If it is a field, write silhouette = {{ default = "{rule.default}" }}.'
                )
                report.warning(rule.where.key, "misplaced-key", message, fix)

    def quantities(self) -> Iterator[Quantity]:
        rules = self.rules
        yield from (*rules.stats, *rules.values, *rules.attacks, *rules.skill_value)
        for added in self.fields.values():
            yield from added.values()

    def stat_type(self, stat: StatRule) -> ValueType:
        if stat.type == "die" or (self.rules.dice and not stat.type):
            return OneDie(self.dice)
        return OnScale(stat.scale, Number()) if stat.scale else Number()

    @cached_property
    def dice(self) -> tuple[int, ...]:
        """The sizes that a die can be, from the smallest."""
        return tuple(sorted(set(self.rules.dice))) or _USUAL_DICE
