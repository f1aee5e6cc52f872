"""A system file's formulas, checked and put in the order in which they can be worked out."""

import re
from collections.abc import Mapping
from functools import cache, cached_property
from graphlib import CycleError, TopologicalSorter

from sheetgen.games.declared.arithmetic import FUNCTIONS, MORE_FUNCTIONS, FormulaError
from sheetgen.games.declared.formula import Formula, Scope, Vocabulary, read_formula
from sheetgen.games.declared.lookup import LookUpTable
from sheetgen.games.declared.vocabulary import Vocabularies, reserved_meanings
from sheetgen.games.declared.wording import formulas_in
from sheetgen.names import fold, match, suggest
from sheetgen.problems import Report
from sheetgen.read.references import PLACEHOLDER
from sheetgen.rules.values import ROUNDED_DOWN
from sheetgen.schema.game import HEROES, Game
from sheetgen.schema.places import Where
from sheetgen.schema.quantities import AS_WRITTEN, ColumnRule, FieldRule, Quantity
from sheetgen.schema.value_types import Typed
lazy from sheetgen.games.declared.path_taken import PathTaken

_WORD_OR_TEXT = re.compile(r"""("[^"]*"|'[^']*')|[^\W\d]\w*""")
_ROUNDED = "\0"  # it stands for words, which could be taken for the names of values


def _in_words(formula: str, meanings: Mapping[str, str]) -> str:
    def word(found: re.Match[str]) -> str:
        is_called = found.string.startswith("(", found.end())
        name = None if is_called else meanings.get(fold(found[0]))
        return f"{{{name}}}" if name and not found[1] else found[0].replace("_", " ")

    text = _WORD_OR_TEXT.sub(word, formula)
    for typed, printed in (("**", "^"), ("//", "÷"), ("*", "\u00d7"), ("- ", "\u2212 ")):
        text = text.replace(typed, printed)
    return text.replace(_ROUNDED, ROUNDED_DOWN)


def _is_worked_out(rule: FieldRule) -> bool:
    return bool(rule.formulas()) or rule.is_each_entrys_formula


class Program:
    """Any fault in the system file is raised from here, with all the others."""

    def __init__(self, game: Game) -> None:
        self.game, self._report = game, Report()
        self.formulas: dict[Typed[str], Formula] = {}
        tables = {rule.name: LookUpTable(rule, self._report) for rule in game.rules.tables}
        functions = {name: one for name, one in MORE_FUNCTIONS.items() if not match(name, tables)}
        functions |= FUNCTIONS | {name: (one, one.arguments) for name, one in tables.items()}
        self.vocabularies = Vocabularies(game, functions)
        self.names = {fold(name): name for name in (*game.stat_names, *game.values)}
        self._check_names()
        self._compile_all()
        self._check_rolls()
        self._report.stop_if_failed()
        self.order = self._ordered()
        self.worked_fields = {
            list_name: {name: rule for name, rule in fields.items() if _is_worked_out(rule)}
            for list_name, fields in game.fields.items()
        }
        self.basis = cache(self._basis)
        self.in_stat_block = cache(self._in_stat_block)

    @cached_property
    def reads_one_armor(self) -> bool:
        """Whether some formula uses a name such as armor_x, which is of the first that is worn."""
        used = {name for formula in self.formulas.values() for name in formula.uses}
        meanings = filter(None, map(self.vocabularies.meanings.get, used))
        return any(one.kind == "field of first" and one.list_name == "armor" for one in meanings)

    def words_for(self, list_name: str) -> Vocabulary:
        """For a formula about one entry. A creature's own fields need no more than the usual."""
        if list_name in (HEROES, "monsters"):
            return self.vocabularies.words()
        return self.vocabularies.words(self.vocabularies.for_an_entry(list_name))

    def _compile_all(self) -> None:
        rules, usual = self.game.rules, self.vocabularies.words()
        of_a_stat = self.vocabularies.words(self.vocabularies.for_a_stat)
        for stat in rules.stats:
            self._compile_keys(stat, of_a_stat)
        for value in rules.values:
            self._compile_keys(value, of_a_stat if value.each_stat else usual)
        for list_name, fields in self.game.fields.items():
            columns = {"weapons": rules.attacks, "skills": rules.skill_value}.get(list_name, ())
            if quantities := [*columns, *fields.values()]:
                words = self.words_for(list_name)
                for rule in quantities:
                    self._compile_keys(rule, words)
        for check in rules.checks:
            for formula in (check.require, *formulas_in(check.message)):
                self._compile(formula, usual)

    def _compile_keys(self, rule: Quantity, words: Vocabulary) -> None:
        formulas = rule.formulas()
        if isinstance(rule, ColumnRule) and not (rule.formula or rule.text or rule.labels):
            fix = 'Add one, as formula = "…". For a track, that is its length.'
            self._report.error(rule.where, "missing-key", "formula is missing", fix)
        for key, typed in formulas.items():
            for formula in formulas_in(typed) if key == "text" else [typed]:
                self._compile(formula, words, rule.name)

    def _compile(self, formula: Typed[str], words: Vocabulary, own_name: str = "") -> None:
        try:
            self.formulas[formula] = read_formula(formula.value, words, own_name)
        except FormulaError as error:
            self._report.error(formula.where, *error.args)

    def _check_names(self) -> None:
        game, rules = self.game, self.game.rules
        given = (meaning.spelling for meaning in reserved_meanings(game))
        taken = {fold(name) for name in (*given, "stat", "trained", "true", "false")}
        named: list[tuple[str, Where]] = [(stat.name, stat.at("name")) for stat in rules.stats]
        named += [(rule.name, rule.at("name")) for rule in rules.values]
        named += [(name, rule.at("name")) for name, (rule, stat) in game.values.items() if stat]
        named += [(f"{table.name}()", table.at("name")) for table in rules.tables]
        taken |= {f"{name}()" for name in FUNCTIONS}
        for name, where in named:
            if fold(name) in taken:
                message = f"the name {name} is already in use"
                self._report.error(where, "duplicate-name", message, "Choose another.")
            elif set(name) & set("{}"):
                self._report.error(where, "bad-name", "a name cannot hold braces")
            taken.add(fold(name))

    def _check_rolls(self) -> None:
        for roll in self.game.rules.rolls:
            for name, where in roll.of or [("", roll.at("of"))]:
                if not match(name, self.names.values()):
                    fix = suggest(name, self.names.values())
                    self._report.error(where, "unknown-name", f"there is no value {name}", fix)

    def _meanings(self, stat: str) -> Mapping[str, str]:
        """The stats and values that a formula's names stand for."""
        if not stat:
            return self.names
        short = self.vocabularies.for_a_stat.items()
        own = {
            name: f"{stat} {one.name}".strip() for name, one in short if one.kind == "of its stat"
        }
        return self.names | own

    def _ordered(self) -> list[str]:
        graph = {}
        for name, (rule, stat) in self.game.values.items():
            formulas = formulas_in(rule.text) if rule.text else []
            formulas += [rule.formula] if rule.formula else []
            uses = sorted(used for formula in formulas for used in self.formulas[formula].uses)
            meanings = self._meanings(stat)
            graph[name] = [meanings[used] for used in uses if used in meanings]
        try:
            return [name for name in TopologicalSorter(graph).static_order() if name in graph]
        except CycleError as error:
            loop = error.args[1][::-1]
            message = f"these formulas go round in a loop: {' -> '.join(loop)}"
            self._report.error(self.game.values[loop[0]][0].at("formula"), "loop", message)
            self._report.stop_if_failed()
            raise

    def _in_stat_block(self, kind: str) -> list[str]:
        """The values that the GM's pages show of an NPC or a monster, in working order."""
        rules, block = self.game.rules, self.game.rules.stat_block
        blocks = [name for band in block.layout for name, _ in band.names()]
        named = [
            *filter(None, (block.subtitle, block.tag, *rules.battle)),
            *(name for panel in rules.panels if match(panel.name, blocks) for name in panel.values),
            *(name for roll in rules.rolls for name in roll.of),
        ]
        asked = {fold(name) for name, _ in named}

        def is_shown(name: str) -> bool:
            rule, _ = self.game.values[name]
            is_usual = rule.print == "always" and kind in rule.kinds
            return is_usual or not asked.isdisjoint([fold(name), fold(rule.name)])

        return list(filter(is_shown, self.order))

    def _basis(self, rule: ColumnRule | FieldRule, stat: str) -> str:
        """A formula as a player would write it, with braces around the values that it uses."""
        meanings = self._meanings(stat)
        if not rule.formula:
            return ""
        if explain := rule.explain.removesuffix(AS_WRITTEN):
            return PLACEHOLDER.sub(lambda m: f"{{{meanings.get(fold(m[1]), m[1])}}}", explain)
        return _in_words(self.formulas[rule.formula].with_rounding(_ROUNDED), meanings)

    def path_taken(self, rule: ColumnRule | FieldRule, stat: str, scope: Scope) -> str:
        """Its basis, with only the branches that were taken."""
        meanings = self._meanings(stat)

        def is_a_value(name: str) -> bool:
            return fold(name) in meanings

        def is_unseen(name: str) -> bool:
            if found := self.game.values.get(meanings.get(fold(name), "")):
                return found[0].print == "never"
            meaning = self.vocabularies.meanings.get(fold(name))
            return not (is_a_value(name) or (meaning and meaning.kind == "skill"))

        if not rule.formula or rule.explain.removesuffix(AS_WRITTEN):
            return self.basis(rule, stat)
        path = PathTaken(self.formulas[rule.formula], scope, _ROUNDED, is_a_value, is_unseen)
        return _in_words(path.text(), meanings)
