"""Works out a creature by its system file's formulas, and runs the file's checks."""

from collections.abc import Sequence
from functools import cache, lru_cache

from sheetgen.dice import Die
from sheetgen.games.declared.program import Program
from sheetgen.games.declared.slots import SLOT_FULL, check_slots
from sheetgen.games.declared.working import Working
from sheetgen.names import fold, match, series
from sheetgen.problems import Report
from sheetgen.read.references import PLACEHOLDER
from sheetgen.rules.builder import CreatureBuilder, equipped, not_gained
from sheetgen.rules.creature import Attack
from sheetgen.schema import entries as e
from sheetgen.schema.creatures import CreatureEntry
from sheetgen.schema.files import Hero
from sheetgen.schema.game import Game
from sheetgen.schema.places import Where
from sheetgen.schema.system import CheckRule
from sheetgen.schema.value_types import Typed

_WHOSE = {"hero": "a hero's", "npc": "an NPC's", "monster": "a monster's"}

_program_of = lru_cache(maxsize=8)(Program)


class DeclaredCalculator:
    most_adventures = 0

    def __init__(self, game: Game, skills: Sequence[e.Skill]) -> None:
        self.game, self.skills, self.program = game, skills, _program_of(game)
        self.codes = ["stat-range", "off-table", "no-stat", "two-armors"]
        self.codes += [check.code for check in game.rules.checks]
        if any(rule.labels for rule in game.list_rules.values()):
            self.codes.append(SLOT_FULL)
        self._working: Working

    def basis(self, name: str) -> str:
        return self.program.basis(*self.game.values[name])

    def _require_stats(self, builder: CreatureBuilder) -> None:
        own, stats = builder.definition, self.game.rules.stats
        missing = [s.name for s in stats if s.name not in own.stats and s.default is None]
        if missing and own.sound("stats"):
            message = f"{own.name} needs a value for {series(missing, 'and')}"
            builder.report.error(own.at("stats"), "missing-key", message, "Add it under [stats].")

    def _work_out(self, working: Working) -> None:
        builder = working.builder
        for name in (*self.game.stat_names, *self.program.order):
            working.value(name)
        builder.values = {name: builder.values[name] for name in self.game.value_names}
        builder.skill_lines = list(filter(None, map(working.skill, working.skills)))
        self._settle_fields(working)

    def _work_out_stat_block(self, working: Working) -> None:
        """Most of a game's values may be for heroes, and a bestiary may have thousands of rows."""
        own = working.own
        overridden = (self.program.names.get(fold(name)) for name in own.overrides)
        for name in (*self.game.stat_names, *self.program.in_stat_block(own.kind), *overridden):
            if name:
                working.value(name)
        for name in (*(skill.name for skill in own.skills), *own.overrides):
            working.skill(name)
        self._settle_fields(working)
        working.builder.in_full = cache(lambda: self._in_full(own))

    def _in_full(self, own: CreatureEntry) -> CreatureBuilder:
        builder = CreatureBuilder(own, self.game, Report())
        self._work_out(Working(self.program, builder, self.skills))
        return builder

    def _settle_fields(self, working: Working) -> None:
        builder, own = working.builder, working.own
        held = (entry for entries in builder.lists.values() for entry in entries)
        for entry in filter(None, (own, *own.classes, own.race, *held)):
            working.settle_fields(entry)

    def _needs_a_stat(self, weapon: e.Weapon) -> bool:
        formulas = (column.formula for column in self.game.rules.attacks if column.formula)
        uses = {name for formula in formulas for name in self.program.formulas[formula].uses}
        rolls_one = not uses.isdisjoint([*self.program.vocabularies.for_a_stat, "skill"])
        names_none = weapon.sound("stat") and not (weapon.stat or weapon.skill)
        return rolls_one and names_none and "weapons" not in self.game.free_text

    def _attack(self, weapon: e.Weapon, builder: CreatureBuilder) -> Attack:
        cells = [self._working.cell(weapon, column) for column in self.game.rules.attacks]
        has_blanks = any(cell.amount is None for cell in cells)
        if has_blanks and not builder.report.errors and self._needs_a_stat(weapon):
            message = f"{weapon.name} names no stat, so its numbers are left blank"
            fix = f'Add one, such as stat = "{"".join(self.game.stat_names[:1])}".'
            builder.flag("warning", weapon.where, "no-stat", message, fix)
        cells[:1] = [builder.attack_value(cell, [weapon]) for cell in cells[:1]]
        edges = builder.edges("attacks", "ranged" if weapon.ranged else "melee")
        return Attack(weapon.name, tuple(cells), weapon, ranged=weapon.ranged, edges=edges)

    def derive(self, builder: CreatureBuilder) -> None:
        self._require_stats(builder)
        self._working = Working(self.program, builder, self.skills)
        own = builder.definition
        if own.kind == "hero" or own.pools or any(one.modifiers for one in builder.active):
            self._work_out(self._working)
        else:
            self._work_out_stat_block(self._working)
        weapons = equipped(own.weapons)
        builder.attacks = [self._attack(weapon, builder) for weapon in weapons]

    def fill_blank(self, builder: CreatureBuilder) -> None:
        self._work_out(Working(self.program, builder, self.skills, is_blank=True))
        builder.skill_lines = [
            line._replace(
                value=line.value._replace(amount=None, trained=line.value.trained and 0),
                others=tuple(one._replace(amount=None) for one in line.others),
            )
            for line in builder.skill_lines
        ]

    def _check_ranges(self, builder: CreatureBuilder) -> None:
        own = builder.definition
        for stat in self.game.rules.stats:
            ends = stat.range.of(own.kind)
            if ends and stat.name in own.stats:
                typed, where = own.stats[stat.name]
                value = typed.faces if isinstance(typed, Die) else typed
                if value < ends[0] or (len(ends) > 1 and value > ends[1]):
                    span = f"{ends[0]} to {ends[1]}" if len(ends) > 1 else f"{ends[0]} or more"
                    message = f"{stat.name} is {typed}, and {_WHOSE[own.kind]} must be {span}"
                    builder.flag("error", where, "stat-range", message)

    def _check_one_armor(self, builder: CreatureBuilder) -> None:
        """In a game whose formulas look at only one, a second would count for nothing."""
        worn = equipped(builder.lists.get("armor", ()))
        if len(worn) > 1 and self.program.reads_one_armor:
            message = f"{worn[0].name} and {worn[1].name} are both worn, and only one can be"
            fix = "Take one out, or give it equipped = false."
            builder.flag("error", worn[1].where, "two-armors", message, fix)

    def _fails(self, check: CheckRule, own: CreatureEntry) -> bool:
        applies = own.kind in check.kinds and own.sound("stats", "rank")
        if check.level == "warning" and not own.sound(*self.game.fields[own.LIST]):
            return False  # a mistake in a field has been reported, and may be the cause
        return applies and self._working.run(check.require, self._working.scope) in (0, "")

    def _message(self, check: CheckRule) -> str:
        working, (text, where) = self._working, check.message
        return PLACEHOLDER.sub(
            lambda found: str(working.run(Typed(found[1], where), working.scope)), text
        )

    def _place(self, check: CheckRule, own: CreatureEntry) -> Where:
        """The key that the check names; else a list or a field that it uses; else the stats."""
        keys = {
            own.KEYS[key].name if key in own.KEYS else key: at for key, at in own.places.items()
        }
        uses = self.program.formulas[check.require].uses
        about = (
            ["skills"] if fold("skill count") in uses else sorted(uses - {"level", "rank", "kind"})
        )
        names = (match(name, keys) for name in ([check.about] if check.about else about))
        return next((keys[name] for name in names if name), own.at("stats"))

    def check(self, builder: CreatureBuilder) -> None:
        own = builder.definition
        self._check_ranges(builder)
        self._check_one_armor(builder)
        check_slots(self._working)
        everything = builder.lists  # what was gained in play counts against no budget
        builder.lists = {name: not_gained(held) for name, held in everything.items()}
        for check in self.game.rules.checks:
            if self._fails(check, own):
                where, message = self._place(check, own), self._message(check)
                builder.flag(check.level, where, check.code, message, check.fix)
        builder.lists = everything

    def try_out(self, report: Report) -> None:
        """Work out a hero who has only the defaults, to find faults that any hero would meet."""
        trial = Report()
        self.derive(
            CreatureBuilder(Hero(name="the defaults", where=self.game.source.top), self.game, trial)
        )
        faults = ("division-by-zero", "too-large", "bad-formula", "loop")
        report.extend(problem for problem in trial.problems if problem.code in faults)
