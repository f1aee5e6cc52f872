"""One creature's numbers, each worked out when it is first needed."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import cast

from sheetgen.dice import Amount, dice_in
from sheetgen.games.declared.arithmetic import FormulaError, Unknown
from sheetgen.games.declared.blame import report_fault
from sheetgen.games.declared.formula import Formula, read_formula
from sheetgen.games.declared.program import Program
from sheetgen.games.declared.scopes import (
    CreatureScope,
    NearScope,
    base_stat,
    near_entry,
    near_stat,
)
from sheetgen.games.declared.wording import filled, formulas_in
from sheetgen.names import fold
from sheetgen.rules.builder import CreatureBuilder, equipped
from sheetgen.rules.creature import SkillLine
from sheetgen.rules.fields import as_value
from sheetgen.rules.values import ShortBasis, Value
from sheetgen.schema import entries as e
from sheetgen.schema.creatures import CreatureEntry
from sheetgen.schema.entry import Entry
from sheetgen.schema.quantities import ColumnRule, FieldRule, Quantity
from sheetgen.schema.value_types import Typed

type AnyScope = CreatureScope | NearScope


class Working:
    def __init__(
        self,
        program: Program,
        builder: CreatureBuilder,
        skills: Sequence[e.Skill],
        *,
        is_blank: bool = False,
    ) -> None:
        self.program, self.builder, self.is_blank = program, builder, is_blank
        self.game, self.own = builder.game, builder.definition
        self.scope = CreatureScope(self, program.vocabularies)
        self.off_table: list[str] = []
        named = {fold(skill.name): skill for skill in (*skills, *equipped(self.own.skills))}
        self.skills = {name: one for name, one in named.items() if self.game.has_value(one)}
        self._done: dict[Hashable, object] = {}
        self._waiting: dict[Hashable, str] = {}
        self._modifiers_running = 0
        self._unknown: set[Typed[str]] = set()  # the formulas that a blank sheet cannot answer
        builder.run_formula = self._run_typed

    def _once[R](self, key: Hashable, name: str, work: Callable[[], R]) -> R:
        if key not in self._done:
            if key in self._waiting:
                names = list(self._waiting.values())[list(self._waiting).index(key) :]
                message = f"these formulas go round in a loop: {' -> '.join([*names, name])}"
                raise FormulaError("loop", message, "")
            self._waiting[key] = name
            try:
                self._done[key] = work()
            finally:
                del self._waiting[key]
        return cast("R", self._done[key])

    def run(self, formula: Typed[str], scope: AnyScope, compiled: Formula | None = None) -> Amount:
        """A fault is reported, and gives a blank."""
        try:
            result = (compiled or self.program.formulas[formula]).run(scope)
        except Unknown:
            self._unknown.add(formula)
            result = None
        except RecursionError:
            message = "too many formulas here wait on one another"
            self.builder.report.error(formula.where, "limit", message)
            result = None
        except FormulaError as error:
            if error.code == "loop" and self._modifiers_running and not compiled:
                raise  # the loop is the modifier's doing, not the game's
            if self.own.sound("stats", "rank"):
                report_fault(error, formula, self.builder)
            result = None
        while self.off_table:
            self._warn_off_table(self.off_table.pop(), scope)
        return result

    def _warn_off_table(self, message: str, scope: AnyScope) -> None:
        stat, stats = scope.stat if isinstance(scope, NearScope) else "", self.own.stats
        if stat in self.builder.values:
            message = f"{stat} is {self.builder.values[stat]}: {message}"
        where = stats[stat].where if stat in stats else self.own.at("stats")
        self.builder.flag("warning", where, "off-table", message)

    def scope_of(self, entry: Entry) -> AnyScope:
        if isinstance(entry, CreatureEntry):
            return self.scope
        return near_entry(self.scope, self.scope, entry, entry.LIST)

    def _run_typed(self, formula: Typed[str], entry: Entry) -> Amount:
        """One that an entry gives, in a modifier or a field."""
        try:
            compiled = read_formula(formula.value, self.program.words_for(entry.LIST))
        except FormulaError as error:
            self.builder.report.error(formula.where, *error.args)
            return None
        self._modifiers_running += 1
        try:
            return self.run(formula, self.scope_of(entry), compiled)
        finally:
            self._modifiers_running -= 1

    def written(self, formula: Typed[str], scope: AnyScope) -> str:
        """A formula that is only a name is written as that value or field is."""
        amount, name = self.run(formula, scope), fold(formula.value)
        if name in self.program.names:
            return str(self.value(self.program.names[name]))
        if amount is None:
            return ""
        field = self.game.field(self.own.LIST, name)
        return str(as_value(field, amount)) if field else str(amount)

    def _amount(self, rule: ColumnRule, scope: AnyScope) -> Amount:
        if rule.text:
            return filled(rule.text, lambda formula: self.written(formula, scope))
        return self.run(rule.formula, scope) if rule.formula else len(rule.labels)

    def _whole(self, amount: Amount, rule: Quantity, key: str, what: str) -> int | None:
        if not isinstance(amount, int | None):
            message = f"{rule.name} is {what}, but comes to {amount}, which is not a whole number"
            self.builder.report.error(rule.at(key), "bad-formula", message, "Divide with //.")
            return None
        return amount

    def _with_marks(self, value: Value, scope: AnyScope) -> Value:
        rule = value.rule
        if rule.of:
            value = value._replace(
                most=self._whole(self.run(rule.of, scope), rule, "of", "a track")
            )
        if isinstance(rule, ColumnRule) and rule.trained:
            mark = self.run(rule.trained, scope)
            value = value._replace(
                trained=min(max(int(mark), 0), 2) if isinstance(mark, int | float) else 0
            )
        return value

    def value(self, name: str) -> Value:
        """A stat, or a derived value."""
        if name in self._done:
            return cast("Value", self._done[name])
        work = self._derived if name in self.game.values else self._stat
        return self._once(name, name, lambda: work(name))

    def amount(self, name: str) -> Amount:
        """For a formula. Raises Unknown."""
        amount = self.value(name).amount
        if self.is_blank and amount in (None, "") and self._is_for_the_player(name):
            raise Unknown
        return amount

    def _is_for_the_player(self, name: str) -> bool:
        if name not in self.game.values:
            return True
        rule, _ = self.game.values[name]
        return not self._unknown.isdisjoint(formulas_in(rule.text) if rule.text else [rule.formula])

    def _stat(self, name: str) -> Value:
        rule = self.game.rules.stats[self.game.stat_names.index(name)]
        self.builder.settle(
            name, rule, None if self.is_blank else base_stat(self.own, self.game, name)
        )
        value, ends = self.builder.values[name], rule.range.of(self.own.kind)
        if rule.show == "dots" and len(ends) > 1:
            value = value._replace(most=ends[1])
        self._done[name] = value  # so that `of` can use it
        self.builder.values[name] = self._with_marks(value, near_stat(self.scope, name))
        return self.builder.values[name]

    def _explained(
        self, value: Value, rule: ColumnRule | FieldRule, stat: str, scope: AnyScope
    ) -> Value:
        path = partial(self.program.path_taken, rule, stat, scope)
        return value._replace(short_basis=ShortBasis(path))

    def _derived(self, name: str) -> Value:
        rule, stat = self.game.values[name]
        scope = near_stat(self.scope, stat) if stat else self.scope
        base = self._amount(rule, scope)
        if rule.pool or rule.is_track:
            base = self._whole(base, rule, "formula", "a pool" if rule.pool else "a track")
        self.builder.settle(name, rule, base, self.program.basis(rule, stat))
        value = self._done[name] = self._explained(self.builder.values[name], rule, stat, scope)
        self.builder.values[name] = self._with_marks(value, scope)
        return self.builder.values[name]

    def cell(self, entry: e.Weapon | e.Skill, column: ColumnRule) -> Value:
        scope = self.scope_of(entry)
        amount = self._amount(column, scope)
        amount = round(amount, 2) if isinstance(amount, float) else amount
        basis = self.program.basis(column, entry.stat) if amount is not None else ""
        value = Value(entry.name, amount, column, basis, amount)
        return self._with_marks(self._explained(value, column, entry.stat, scope), scope)

    def skill(self, name: str) -> SkillLine | None:
        skill = self.skills.get(fold(name))
        return self._once(("skill", skill), name, lambda: self._skill(skill)) if skill else None

    def _skill(self, skill: e.Skill) -> SkillLine:
        """The game's further columns may use the first, after its modifiers."""
        first, *others = self.game.rules.skill_value
        value = self.builder.adjusted(self.cell(skill, first))
        is_trained = skill in self.own.skills
        line = SkillLine(skill, value._replace(edges=self.builder.edges(skill.name)), is_trained)
        self._done["skill", skill] = line
        return line._replace(others=tuple(self.cell(skill, column) for column in others))

    def field(self, entry: Entry, name: str) -> object:
        rule = self.game.fields[entry.LIST][name]
        given = entry.fields.get(name, rule.default)
        if rule.is_each_entrys_formula and isinstance(given, str) and not dice_in(given):
            own = Typed(given, entry.at(name) if name in entry.fields else rule.at("default"))
            return self._once((entry, name), name, lambda: self._run_typed(own, entry))
        if name in entry.fields or not rule.formula:
            return given
        formula, scope = rule.formula, self.scope_of(entry)
        return self._once((entry, name), name, lambda: self.run(formula, scope))

    def known_field(self, entry: Entry, name: str) -> object:
        """For a formula. Raises Unknown."""
        given = self.field(entry, name)
        if given is None and self.game.fields[entry.LIST][name].formula in self._unknown:
            raise Unknown
        return given

    def settle_fields(self, entry: Entry) -> None:
        """Keep for the pages each field that needs a formula."""
        for name, rule in self.program.worked_fields[entry.LIST].items():
            value = as_value(rule, self.field(entry, name))
            if entry is self.own and name not in entry.fields:
                value = value._replace(basis=self.program.basis(rule, ""))
                value = self._explained(value, rule, "", self.scope)
            self.builder.worked_fields[entry, name] = self._with_marks(value, self.scope_of(entry))
