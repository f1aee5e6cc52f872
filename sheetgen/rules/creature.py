"""What every game yields. Pages and `show` are written against this, and never ask which game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from sheetgen.names import match
from sheetgen.problems import Problem
from sheetgen.read.catalog import Catalog
from sheetgen.read.references import stepped
from sheetgen.rules.values import Adjustment, Edge, Value, moved, signed, size
from sheetgen.schema import entries as e
from sheetgen.schema.classes import HeroClass
from sheetgen.schema.creatures import CreatureEntry
from sheetgen.schema.entry import Entry
from sheetgen.schema.files import File, Pack
from sheetgen.schema.game import Game
from sheetgen.schema.layout import Panel
from sheetgen.schema.quantities import ValueRule
from sheetgen.schema.system import RollRule
from sheetgen.schema.value_types import ATTACK


def has_rank(own: CreatureEntry, game: Game) -> bool:
    """Whether its rank means anything. A monster's may be only the default."""
    if not game.rules.rank_label or own.kind == "npc" or own.rank is None:
        return False
    is_used = game.uses_ranks and not game.rules.stat_block.tag
    return own.kind == "hero" or own.given("rank") or is_used


class Attack(NamedTuple):
    """One line of the attack table: a value for each of the game's columns."""

    name: str
    cells: tuple[Value, ...]
    entry: Entry | None = None
    role: str = ""  # "primary" or "secondary"
    grip: str = ""  # how it is held, when the same weapon has another line
    ranged: bool = False
    untrained: bool = False
    edges: tuple[Edge, ...] = ()

    @property
    def label(self) -> str:
        return f"{self.name} ({self.grip})" if self.grip else self.name


def _strength(line: Attack) -> tuple[bool, float]:
    amounts = {cell.amount for cell in line.cells}
    return not line.untrained, sum(max(0, size(amount)) for amount in amounts)


class Budget(NamedTuple):
    """How much of something a hero has used: "42 of 42 faces spent"."""

    used: int
    allowed: int
    words: str


class Roll(NamedTuple):
    """A use of a value that has a name of its own, such as stealth."""

    rule: RollRule
    value: Value
    edges: tuple[Edge, ...] = ()


def _leads(value: Value) -> bool:
    return isinstance(value.rule, ValueRule) and value.rule.leads


class SkillLine(NamedTuple):
    skill: e.Skill
    value: Value
    trained: bool
    others: tuple[Value, ...] = ()  # the game's further columns


@dataclass(frozen=True, eq=False, repr=False)
class Creature:
    """A hero, NPC or monster with every number worked out."""

    definition: CreatureEntry
    game: Game
    values: Mapping[str, Value]
    attacks: Sequence[Attack] = ()
    rolls: Sequence[Roll] = ()
    skill_lines: Sequence[SkillLine] = ()
    skill_edges: Sequence[Edge] = ()
    lists: Mapping[str, Sequence[Entry]] = field(default_factory=dict)  # what it has, by list
    offers: Mapping[str, Sequence[Entry]] = field(default_factory=dict)  # what it may choose from
    worked_fields: Mapping[tuple[Entry, str], Value] = field(default_factory=dict)
    # What each of an entry's modifiers came to:
    modifiers: Mapping[tuple[Entry, str], Adjustment] = field(default_factory=dict)
    abilities: Sequence[e.Ability] = ()  # usable now, electives among them
    electives: Sequence[e.Ability] = ()
    upcoming: Sequence[e.Ability] = ()
    traits: Sequence[Entry] = ()
    untrained: frozenset[Entry] = frozenset()
    companions: Sequence[Creature] = ()
    adventures: int = 0  # the most that the next rank should take
    spent: Mapping[str, int] = field(default_factory=dict)  # marks ticked, by folded name
    budgets: Mapping[str, Budget] = field(default_factory=dict)  # by the key that each limits
    waived: Sequence[str] = ()
    packs: Sequence[tuple[str, bool]] = ()  # each name, and whether it is unofficial
    warnings: Sequence[Problem] = ()

    def __repr__(self) -> str:
        return f"<Creature {self.name!r}: {self.kind} of {self.system}>"

    def with_definition(self, definition: CreatureEntry) -> Creature:
        """The fields that were worked out for the old definition pass to the new."""
        worked = {
            (definition if entry is self.definition else entry, name): value
            for (entry, name), value in self.worked_fields.items()
        }
        return replace(self, definition=definition, worked_fields=worked)

    @property
    def name(self) -> str:
        return self.definition.name

    @property
    def kind(self) -> str:
        return self.definition.kind

    @property
    def system(self) -> str:
        return self.game.id

    @property
    def rank(self) -> int:
        return self.definition.rank

    @property
    def has_rank(self) -> bool:
        return has_rank(self.definition, self.game)

    @property
    def count(self) -> int:
        return self.definition.count

    @property
    def cells(self) -> list[Value]:
        """Every value, and every cell of every attack."""
        return [*self.values.values(), *(cell for line in self.attacks for cell in line.cells)]

    @property
    def best_attack(self) -> Attack | None:
        return max((line for line in self.attacks if line.cells), key=_strength, default=None)

    @property
    def hero_class(self) -> HeroClass | None:
        return self.definition.hero_class

    @property
    def stats(self) -> list[tuple[Value, list[Value]]]:
        """Each stat, with the printed values that belong to it."""
        printed = self._printed()
        return [
            (self.values[name], [value for value, stat in printed if stat == name])
            for name in self.game.stat_names
        ]

    @property
    def derived(self) -> list[Value]:
        """The printed values that belong to no one stat."""
        return [value for value, stat in self._printed() if not stat]

    @property
    def panels(self) -> list[Panel]:
        """Those on a hero's sheet: its classes', and the game's unless other layouts have them."""
        rules, own = self.game.rules, self.definition
        layout = (self.hero_class.layout if self.hero_class else ()) or rules.layout
        layouts = [rules.layout, rules.stat_block.layout]
        layouts += [one.layout for one in self.game.content.classes]
        anywhere = [name for one in layouts for band in one for name, _ in band.names()]
        here = [*(name for band in layout for name, _ in band.names()), *own.panels]
        of_game = [
            one for one in rules.panels if match(one.name, here) or not match(one.name, anywhere)
        ]
        return [*of_game, *(panel for one in own.classes for panel in one.panels)]

    def _printed(self) -> list[tuple[Value, str]]:
        of_classes = (pool for one in self.definition.classes for pool in one.pools)
        asked = [name for name, _ in (*self.definition.pools, *of_classes)]
        return [
            (self.values[name], stat)
            for name, (rule, stat) in self.game.values.items()
            if (rule.print == "always" and self.kind in rule.kinds) or match(name, asked)
            if not self.values[name].is_nothing
        ]

    def value(self, name: str) -> Value | None:
        """A value, a skill or an attack's first column, however spelled; or "PRE+1"."""
        plain, steps = stepped(name)
        value = self._value(plain) if steps else None
        if value is None:
            return self._value(name)
        amount = moved(value.amount, steps)
        return value._replace(name=f"{value.name} {signed(steps)}", amount=amount)

    def value_in_a_text(self, name: str) -> Value | None:
        """There, a stat may go by its label."""
        labelled = (stat for stat, _ in self.stats if match(name, [stat.rule.heading]))
        return self.value(name) or next(labelled, None)

    def leader_of(self, value: Value) -> Value | None:
        """For a stat, any value that is drawn large in its place, such as its modifier."""
        beneath = (one for stat, values in self.stats if stat.name == value.name for one in values)
        return next(filter(_leads, beneath), None)

    def _value(self, name: str) -> Value | None:
        if found := match(name, self.values):
            return self.values[found]
        if skills := [line for line in self.skill_lines if match(name, [line.skill.name])]:
            return skills[0].value
        lines = [line for line in self.attacks if line.cells]
        if match(name, [ATTACK]):
            return lines[0].cells[0] if lines else None
        return next((line.cells[0] for line in lines if match(name, [line.label])), None)


@dataclass(frozen=True, eq=False, repr=False)
class Document:
    """A file of any kind, derived. `members` are the creatures of a party."""

    file: File
    catalog: Catalog
    creatures: Sequence[Creature] = ()
    members: Sequence[Creature] = ()
    packs: Sequence[Pack] = ()  # its own, and those of its members
    things: Sequence[Entry] = ()  # an encounter's loot, or what a shop sells
    cards: Sequence[Entry] = ()  # any others that an encounter hands out
    warnings: Sequence[Problem] = ()

    def __repr__(self) -> str:
        return f"<Document {self.name!r}: {self.kind} of {self.system}>"

    @property
    def kind(self) -> str:
        return self.file.kind

    @property
    def system(self) -> str:
        return self.catalog.game.id

    @property
    def name(self) -> str:
        is_creature = isinstance(self.file, CreatureEntry)
        return self.creatures[0].name if is_creature else self.file.name

    @property
    def subjects(self) -> Sequence[Creature]:
        """Those whom the document is about: a party's members, or else its own creatures."""
        return self.members if self.kind == "party" else self.creatures

    @property
    def shared(self) -> list[Value]:
        """The pools that this document's monsters hold in common."""
        totals: dict[str, Value] = {}
        for creature in self.creatures:
            for value in creature.derived:
                if value.rule.shared and isinstance(value.amount, int):
                    so_far = totals[value.name].amount if value.name in totals else 0
                    assert isinstance(so_far, int)
                    totals[value.name] = Value(
                        value.name, so_far + creature.count * value.amount, value.rule
                    )
        return list(totals.values())
