"""A system file's formulas, checked and put in the order in which they can be worked out."""

import re
from collections.abc import Callable, Iterable
from graphlib import CycleError, TopologicalSorter

from sheetgen.games.declared import scope
from sheetgen.games.declared.formula import FUNCTIONS, Formula, FormulaError
from sheetgen.games.declared.lookup import LookUpTable
from sheetgen.names import fold, match, suggest
from sheetgen.problems import Report
from sheetgen.read.references import PLACEHOLDER
from sheetgen.schema import entries as e
from sheetgen.schema.files import Hero
from sheetgen.schema.game import Game
from sheetgen.schema.places import Where
from sheetgen.schema.value_types import Typed

_WORD_OR_TEXT = re.compile(r"""("[^"]*"|'[^']*')|[^\W\d]\w*""")


class Program:
    """Any fault in the system file is raised from here, with all the others."""

    def __init__(self, game: Game, off_table: Callable[[str], None]) -> None:
        self.game, self._report = game, Report()
        self.formulas: dict[Typed[str], Formula] = {}
        rules = game.rules
        tables = {rule.name: LookUpTable(rule, self._report, off_table) for rule in rules.tables}
        self._functions = FUNCTIONS | {name: (one, one.arguments) for name, one in tables.items()}
        given = [*scope.of_creature(Hero(), game), "stats"]
        self._check_names(given)
        self.names = {fold(name): name for name in (*game.stat_names, *game.values)}
        anywhere = [*given, *self.names.values()]
        of_stat = [*anywhere, *scope.stat_aliases(game, "")]
        for rule in rules.values:
            self._compile(rule.formula, of_stat if rule.each_stat else anywhere)
        for column in rules.attacks:
            self._compile(column.formula, [*of_stat, *scope.of_weapon(e.Weapon(), game)])
        if rules.skill_value:
            self._compile(rules.skill_value.formula, [*of_stat, *rules.added.skills, "trained"])
        for check in rules.checks:
            for formula in (check.require, *placeholders(check.message)):
                self._compile(formula, anywhere)
        self._check_rolls()
        self._report.stop_if_failed()
        self.order = self._ordered()

    def _check_names(self, given: Iterable[str]) -> None:
        game, rules = self.game, self.game.rules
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

    def _compile(self, formula: Typed[str], names: Iterable[str]) -> None:
        try:
            self.formulas[formula] = Formula(formula.value, names, self._functions)
        except FormulaError as error:
            self._report.error(formula.where, *error.args)

    def _meanings(self, stat: str) -> dict[str, str]:
        aliases = scope.stat_aliases(self.game, stat) if stat else {}
        return self.names | {fold(short): name for short, name in aliases.items()}

    def _ordered(self) -> list[str]:
        graph = {}
        for name, (rule, stat) in self.game.values.items():
            meanings, uses = self._meanings(stat), sorted(self.formulas[rule.formula].uses)
            graph[name] = [meanings[used] for used in uses if used in meanings]
        try:
            return [name for name in TopologicalSorter(graph).static_order() if name in graph]
        except CycleError as error:
            loop = error.args[1][::-1]
            message = f"these formulas go round in a loop: {' -> '.join(loop)}"
            self._report.error(self.game.values[loop[0]][0].formula.where, "loop", message)
            self._report.stop_if_failed()
            raise

    def basis(self, formula: Typed[str], explain: str, stat: str) -> str:
        """A formula as a player would write it, with braces around the values that it uses."""
        meanings = self._meanings(stat)

        def word(found: re.Match[str]) -> str:
            is_called = found.string[found.end() :].startswith("(")
            name = None if is_called else meanings.get(fold(found[0]))
            return f"{{{name}}}" if name and not found[1] else found[0].replace("_", " ")

        if explain:
            return PLACEHOLDER.sub(lambda m: f"{{{meanings.get(fold(m[1]), m[1])}}}", explain)
        text = _WORD_OR_TEXT.sub(word, self.formulas[formula].text)
        for typed, printed in (("**", "^"), ("//", "÷"), ("*", "\u00d7"), ("- ", "\u2212 ")):
            text = text.replace(typed, printed)
        return text


def placeholders(message: Typed[str]) -> list[Typed[str]]:
    """The formulas between braces in a check's message."""
    return [Typed(text, message.where) for text in PLACEHOLDER.findall(message.value)]
