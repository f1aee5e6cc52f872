"""Works out a creature by its system file's formulas, and runs the file's checks."""

from collections import ChainMap
from collections.abc import Mapping, Sequence

from sheetgen.dice import Amount
from sheetgen.games.declared import scope
from sheetgen.games.declared.blame import report_fault
from sheetgen.games.declared.formula import FormulaError
from sheetgen.games.declared.program import Program
from sheetgen.names import fold, series
from sheetgen.problems import Report
from sheetgen.read.references import PLACEHOLDER
from sheetgen.rules.builder import CreatureBuilder, distinct, equipped
from sheetgen.rules.creature import Attack, SkillLine, Value
from sheetgen.schema import entries as e
from sheetgen.schema.files import Hero
from sheetgen.schema.game import Game
from sheetgen.schema.system import CheckRule, ColumnRule
from sheetgen.schema.value_types import Typed

_WHOSE = {"hero": "a hero's", "npc": "an NPC's", "monster": "a monster's"}


def _folded(names: Mapping[str, object]) -> dict[str, object]:
    return {fold(name): value for name, value in names.items()}


class DeclaredCalculator:
    most_adventures = 0

    def __init__(self, game: Game, skills: Sequence[e.Skill]) -> None:
        self.game, self.skills = game, skills
        self.codes = ["stat-range", "off-table", "no-stat", *(c.code for c in game.rules.checks)]
        self._off_table: list[str] = []
        self._scope: dict[str, object] = {}
        self.program = Program(game, self._off_table.append)

    def basis(self, name: str) -> str:
        rule, stat = self.game.values[name]
        return self.program.basis(rule.formula, rule.explain, stat)

    def _run(
        self,
        formula: Typed[str],
        builder: CreatureBuilder,
        stat: str = "",
        more: Mapping[str, object] = {},
    ) -> Amount:
        own = builder.definition
        near = _folded({**scope.of_stat(self.game, stat, builder.values), **more})
        try:
            result = self.program.formulas[formula].run(ChainMap(near, self._scope))
        except FormulaError as error:
            if own.sound("stats", "rank"):
                report_fault(error, formula, own, self.game, builder.report)
            result = None
        while self._off_table:
            where = own.stats[stat].where if stat in own.stats else own.at("stats")
            about = f"{stat} is {builder.values[stat]}: " if stat else ""
            builder.flag("warning", where, "off-table", about + self._off_table.pop())
        return result

    def _stats(self, builder: CreatureBuilder) -> None:
        own, stats = builder.definition, self.game.rules.stats
        missing = [s.name for s in stats if s.name not in own.stats and s.default is None]
        if missing and own.sound("stats"):
            message = f"{own.name} needs a value for {series(missing, 'and')}"
            builder.report.error(own.at("stats"), "missing-key", message, "Add it under [stats].")
        for stat in stats:
            base = own.stats[stat.name].value if stat.name in own.stats else stat.default
            self._scope[fold(stat.name)] = builder.settle(stat.name, stat, base)
        amounts = [builder.values[stat.name].amount for stat in stats]
        self._scope["stats"] = None if missing else amounts
        if missing:
            self._scope[fold("base stats")] = None

    def _values(self, builder: CreatureBuilder) -> None:
        for name in self.program.order:
            rule, stat = self.game.values[name]
            base = self._run(rule.formula, builder, stat)
            if rule.pool and not isinstance(base, int | None):
                message = f"{name} is a pool, but comes to {base}, which is not a whole number"
                builder.report.error(rule.formula.where, "bad-formula", message, "Divide with //.")
                base = None
            self._scope[fold(name)] = builder.settle(name, rule, base, self.basis(name))
        in_order = {
            name: builder.values[name] for name in (*self.game.stat_names, *self.game.values)
        }
        builder.values = in_order

    def _cell(
        self,
        name: str,
        column: ColumnRule,
        builder: CreatureBuilder,
        stat: str,
        more: Mapping[str, object],
    ) -> Value:
        amount = self._run(column.formula, builder, stat, more)
        amount = round(amount, 2) if isinstance(amount, float) else amount
        basis = self.program.basis(column.formula, column.explain, stat)
        return Value(name, amount, column, basis if amount is not None else "", amount)

    def _attack(self, weapon: e.Weapon, builder: CreatureBuilder) -> Attack:
        skills = (
            line for line in builder.skill_lines if fold(line.skill.name) == fold(weapon.skill)
        )
        more = scope.of_weapon(
            weapon, self.game, next((line.value.amount for line in skills), None)
        )
        columns = self.game.rules.attacks
        cells = [self._cell(weapon.name, column, builder, weapon.stat, more) for column in columns]
        needs_stat = "weapons" not in self.game.rules.free_text and weapon.sound("stat")
        if (
            needs_stat
            and not builder.report.errors
            and not (weapon.stat or weapon.skill)
            and any(cell.amount is None for cell in cells)
        ):
            message = f"{weapon.name} names no stat, so its numbers are left blank"
            fix = f'Add one, such as stat = "{self.game.stat_names[0]}".'
            builder.flag("warning", weapon.where, "no-stat", message, fix)
        cells[:1] = [builder.attack_value(cell, [weapon]) for cell in cells[:1]]
        edges = builder.edges("attacks", "ranged" if weapon.ranged else "melee")
        return Attack(weapon.name, tuple(cells), weapon, ranged=weapon.ranged, edges=edges)

    def _skills(self, column: ColumnRule, builder: CreatureBuilder) -> None:
        own = equipped(builder.definition.skills)
        trained = {fold(skill.name) for skill in own}
        for skill in distinct([*self.skills, *own]):
            if self.game.has_value(skill):
                is_trained = fold(skill.name) in trained
                more = {**scope.fields(self.game.rules.added.skills, skill), "trained": is_trained}
                value = self._cell(skill.name, column, builder, skill.stat, more)
                value = builder.adjusted(value)._replace(edges=builder.edges(skill.name))
                builder.skill_lines.append(SkillLine(skill, value, is_trained))

    def derive(self, builder: CreatureBuilder) -> None:
        self._scope = _folded(scope.of_creature(builder.definition, self.game))
        self._stats(builder)
        self._values(builder)
        if self.game.rules.skill_value:
            self._skills(self.game.rules.skill_value, builder)
        builder.attacks = [
            self._attack(one, builder) for one in equipped(builder.definition.weapons)
        ]

    def _check_ranges(self, builder: CreatureBuilder) -> None:
        own = builder.definition
        for stat in self.game.rules.stats:
            ends = stat.range.of(own.kind)
            if ends and stat.name in own.stats:
                value, where = own.stats[stat.name]
                assert isinstance(value, int)
                if value < ends[0] or (len(ends) > 1 and value > ends[1]):
                    span = f"{ends[0]} to {ends[1]}" if len(ends) > 1 else f"{ends[0]} or more"
                    message = f"{stat.name} is {value}, and {_WHOSE[own.kind]} must be {span}"
                    builder.flag("error", where, "stat-range", message)

    def _fails(self, check: CheckRule, builder: CreatureBuilder) -> bool:
        own = builder.definition
        applies = own.kind in check.kinds and own.sound("stats", "rank")
        return applies and self._run(check.require, builder) in (0, "")

    def _filled(self, message: Typed[str], builder: CreatureBuilder) -> str:
        text, where = message
        return PLACEHOLDER.sub(lambda found: str(self._run(Typed(found[1], where), builder)), text)

    def check(self, builder: CreatureBuilder) -> None:
        own = builder.definition
        self._check_ranges(builder)
        for check in self.game.rules.checks:
            if self._fails(check, builder):
                message = self._filled(check.message, builder)
                uses = self.program.formulas[check.require].uses
                about = "skills" if fold("skill count") in uses else "stats"
                builder.flag(check.level, own.at(about), check.code, message, check.fix)

    def try_out(self, report: Report) -> None:
        """Work out a hero who has only the defaults, to find faults that any hero would meet."""
        trial = Report()
        self.derive(
            CreatureBuilder(Hero(name="the defaults", where=self.game.source.top), self.game, trial)
        )
        faults = ("division-by-zero", "too-large", "bad-formula")
        report.extend(problem for problem in trial.problems if problem.code in faults)
