"""The pass that every game shares: modifiers, overrides, explanations and `gm_allows`."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, Protocol

from sheetgen.dice import Amount, Die
from sheetgen.names import fold, match
from sheetgen.problems import Level, Report
from sheetgen.read.abilities import abilities_of
from sheetgen.rules.creature import Attack, Budget, SkillLine
from sheetgen.rules.values import Adjustment, Edge, Value, moved, size
from sheetgen.schema import entries as e
from sheetgen.schema.creatures import CreatureEntry, Monster
from sheetgen.schema.entry import Entry
from sheetgen.schema.game import Game
from sheetgen.schema.modifiers import Modifier
from sheetgen.schema.places import Where
from sheetgen.schema.quantities import Quantity, ValueRule
from sheetgen.schema.tables import Context
from sheetgen.schema.value_types import ATTACK, OneDie, Typed

# A class and a race bring more traits and abilities, and a companion is a creature of its own.
_NOT_AS_TYPED = ("classes", "race", "traits", "abilities", "electives", "companions")


def distinct[E: Entry](entries: Iterable[E]) -> list[E]:
    """One of each name: the last, in the place of the first."""
    return list({fold(entry.name): entry for entry in entries}.values())


def equipped[E: Entry](entries: Iterable[E]) -> list[E]:
    return [entry for entry in entries if entry.equipped]


def not_gained[E: Entry](entries: Iterable[E]) -> list[E]:
    """Those that were chosen, and so count against a budget."""
    return [entry for entry in entries if not entry.gained]


def _stands_as_it_is(value: Value) -> bool:
    """Most values need no rounding, have no parts, and are not pools that could fall below 0."""
    is_plain = value.base is None or type(value.base) in (int, str)
    return is_plain and value.amount is value.base and not (value.parts or value.rule.pool)


class _Change(NamedTuple):
    """One of an entry's modifiers."""

    entry: Entry
    name: str

    @property
    def modifier(self) -> Modifier:
        return self.entry.modifiers[self.name].value

    @property
    def where(self) -> Where:
        return self.entry.modifiers[self.name].where


class CreatureBuilder:
    """One creature's working. A game settles its values here, in order, and flags findings."""

    def __init__(self, definition: CreatureEntry, game: Game, report: Report) -> None:
        self.definition, self.game, self.report = definition, game, report
        self.values: dict[str, Value] = {}
        self.attacks: list[Attack] = []
        self.skill_lines: list[SkillLine] = []
        self.untrained: set[Entry] = set()
        self.adventures = 0
        self.waived: list[str] = []
        self.budgets: dict[str, Budget] = {}
        self.worked_fields: dict[tuple[Entry, str], Value] = {}
        self.modifiers: dict[tuple[Entry, str], Adjustment] = {}
        self.run_formula: Callable[[Typed[str], Entry], Amount] | None = None  # set by a game
        self.in_full: Callable[[], CreatureBuilder] | None = None  # if a game left some numbers out
        self._gather()

    def _gather(self) -> None:
        own = self.definition
        self.abilities, self.electives, self.upcoming = abilities_of(own)
        of_race = own.race.traits if own.race and own.race.equipped else ()
        self.traits = distinct([*of_race, *own.traits])
        self.lists: dict[str, Sequence[Entry]] = {
            held[0].LIST: distinct(held) if held[0].IS_ONE_EACH else held
            for name, held in own.lists().items()
            if held and name not in _NOT_AS_TYPED
        }
        self.lists |= {"trained": own.trained, "traits": self.traits, "abilities": self.abilities}
        sources = (filter(None, (own, *own.classes, own.race)), *self.lists.values())
        self.active = [entry for entries in sources for entry in equipped(entries)]
        self._modifiers: dict[str, list[_Change]] = {}
        self._edges: dict[str, list[Edge]] = {}
        for entry in self.active:
            for name in entry.modifiers:
                self._modifiers.setdefault(fold(name), []).append(_Change(entry, name))
            for is_advantage, rolls in ((True, entry.advantage), (False, entry.disadvantage)):
                for name, when in rolls.items():
                    edge = Edge(is_advantage, entry.name, when.value)
                    self._edges.setdefault(fold(name), []).append(edge)
        to_attack = self._modifiers.get(fold(ATTACK), [])
        self._to_every_attack = [one for one in to_attack if not isinstance(one.entry, e.Weapon)]
        self._overrides = {fold(name): typed for name, typed in own.overrides.items()}
        self._overridden: set[str] = set()

    def edges(self, *names: str) -> tuple[Edge, ...]:
        return tuple(edge for name in names for edge in self._edges.get(fold(name), ()))

    def settle(
        self,
        name: str,
        rule: Quantity,
        base: Amount,
        basis: str = "",
        parts: Sequence[Adjustment] = (),
    ) -> Amount:
        """Record a value, and give what it comes to after modifiers and any override."""
        to_each_stat = self._modifiers.get(fold(rule.name), []) if rule.name != name else []
        value = self.adjusted(Value(name, base, rule, basis, base, tuple(parts)), to_each_stat)
        self.values[name] = value._replace(edges=self.edges(name)) if self._edges else value
        return value.amount

    def attack_value(self, value: Value, weapons: Sequence[Entry]) -> Value:
        """An attack's first column. A weapon's own `Attack` modifier is for that weapon alone."""
        changes: list[_Change] = []
        for weapon in weapons:
            changes += [_Change(weapon, to) for to in weapon.modifiers if match(to, [ATTACK])]
            if weapon.name != value.name:  # another way to hold it
                changes += self._modifiers.get(fold(weapon.name), ())
        return self.adjusted(value, [*changes, *self._to_every_attack])

    def adjusted(self, value: Value, more: Sequence[_Change] = ()) -> Value:
        """A value with its parts, the modifiers that name it, and any override, applied."""
        changes = [*more, *self._modifiers.get(fold(value.name), ())]
        if not (changes or fold(value.name) in self._overrides) and _stands_as_it_is(value):
            return value
        added = [self._added(one) for one in changes if one.modifier.way == "add"]
        parts = (*value.parts, *(part for part in added if part.amount))
        amount = moved(value.base, sum(part.amount for part in parts))
        if isinstance(amount, str) and amount and added:
            message = f"{value.name} is text, so nothing can be added to it"
            self.report.error(changes[0].where, "bad-modifier", message, "Use [overrides].")
        for change in (one for one in changes if one.modifier.way != "add"):
            to = self._fitting(value, self._amount(change), change.where)
            part = self.modifiers[change.entry, change.name] = Adjustment(change.entry.name, 0, to)
            if to is not None and (change.modifier.way == "set" or size(to) > size(amount)):
                amount, parts = to, (part,)
        if isinstance(amount, int) and value.is_pool:
            amount = max(0, amount)
        override = self._override(value)
        # A monster that is copied from a book often gives what would be worked out anyway.
        if override is None or (override == amount and isinstance(self.definition, Monster)):
            return value._replace(amount=amount, parts=parts, overridden=False)
        return value._replace(amount=override, parts=parts, overridden=True)

    def _amount(self, change: _Change) -> Amount:
        amount = change.modifier.amount
        if not isinstance(amount, str):
            return amount
        if self.run_formula is None:
            fix = "This game has no formulas."
            self.report.error(change.where, "bad-value", f"{change.name} must be a number", fix)
            return None
        return self.run_formula(Typed(amount, change.where), change.entry)

    def _added(self, change: _Change) -> Adjustment:
        amount = self._amount(change) or 0
        if not isinstance(amount, int):
            message = f"this comes to {amount}, and only a whole number can be added"
            self.report.error(change.where, "bad-modifier", message, "Divide with //.")
            amount = 0
        self.modifiers[change.entry, change.name] = Adjustment(change.entry.name, amount)
        return self.modifiers[change.entry, change.name]

    def _override(self, value: Value) -> Amount:
        if fold(value.name) not in self._overrides:
            return None
        self._overridden.add(fold(value.name))
        return self._fitting(value, *self._overrides[fold(value.name)])

    def _fitting(self, value: Value, amount: Amount, where: Where) -> Amount:
        """An amount to take a value's place, or None if it is not of the right kind."""
        if amount is None:
            return None
        if isinstance(value.base, Die):
            raw = amount if isinstance(amount, int | float) else str(amount)
            die: Die | None = Context(self.report).read(OneDie(value.base.scale), raw, where)
            return die
        is_counted = value.is_pool or value.rule.is_track or not value.rule.is_worked_out
        needed, fits = "a number", isinstance(amount, int | float)
        if is_counted:
            needed, fits = "a whole number", isinstance(amount, int)
        is_negative = isinstance(amount, int) and amount < 0
        if is_counted and is_negative and isinstance(value.rule, ValueRule):
            needed, fits = "0 or more", False
        if fits or not (isinstance(value.base, int | float) or value.is_pool):
            return amount
        self.report.error(where, "bad-value", f"{value.name} must be {needed}, not {amount}")
        return None

    def check_overrides_were_used(self) -> None:
        for name, (_, where) in self.definition.overrides.items():
            if fold(name) not in self._overridden and not self.report.errors:
                message = f"{self.definition.name} has no attack called {name} to override"
                self.report.error(where.key, "unknown-value", message, "Take it out.")

    def flag(self, level: Level, where: Where, code: str, message: str, fix: str = "") -> None:
        """Report a finding, unless the GM has waived it."""
        if fold(code) in (fold(allowed.value) for allowed in self.definition.gm_allows):
            self.waived += [code] if code not in self.waived else []
            return
        if level == "error":
            fix += f'\nIf the GM allows it, add gm_allows = ["{code}"] at the top.'
        self.report.add(level, where, code, message, fix.strip())


class Calculator(Protocol):
    """Works out the numbers of one game's creatures, and checks them."""

    @property
    def codes(self) -> Sequence[str]:
        """What `gm_allows` may name."""

    @property
    def most_adventures(self) -> int:
        """How many marks a blank sheet has for the adventures toward a rank."""

    def derive(self, builder: CreatureBuilder) -> None:
        """Settle every stat and value, and list the attacks."""

    def check(self, builder: CreatureBuilder) -> None:
        """Flag whatever the rules forbid."""

    def fill_blank(self, builder: CreatureBuilder) -> None:
        """Settle whatever is the same for every hero of a class, such as the length of a track."""

    def try_out(self, report: Report) -> None:
        """Report faults in the rules themselves."""

    def basis(self, name: str) -> str:
        """The formula of a value, for a blank sheet."""
