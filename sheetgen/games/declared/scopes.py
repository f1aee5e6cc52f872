"""What a formula's names stand for on one creature, and on one of its entries."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Protocol, cast

from sheetgen.dice import Amount
from sheetgen.games.declared.arithmetic import Unknown
from sheetgen.games.declared.lookup import LookUpTable
from sheetgen.games.declared.vocabulary import Meaning, Vocabularies
from sheetgen.names import match
from sheetgen.rules.builder import CreatureBuilder, distinct, equipped
from sheetgen.rules.creature import SkillLine
from sheetgen.schema import entries as e
from sheetgen.schema.classes import HeroClass
from sheetgen.schema.creatures import CreatureEntry
from sheetgen.schema.entry import Entry
from sheetgen.schema.game import HEROES, Game


class Results(Protocol):
    """Works out each of these when it is first asked for."""

    builder: CreatureBuilder
    is_blank: bool
    off_table: list[str]

    def amount(self, name: str) -> Amount: ...

    def skill(self, name: str) -> SkillLine | None: ...

    def known_field(self, entry: Entry, name: str) -> object: ...


def base_stat(creature: CreatureEntry, game: Game, name: str) -> Amount:
    """As typed, before modifiers."""
    default = cast("Amount", game.rules.stats[game.stat_names.index(name)].default)
    return creature.stats[name].value if name in creature.stats else default


def _for_a_formula(value: object) -> object:
    return list(value) if isinstance(value, tuple) else value


class CreatureScope:
    def __init__(self, results: Results, vocabularies: Vocabularies) -> None:
        self.results, self.vocabularies = results, vocabularies
        self.own, self.game = results.builder.definition, results.builder.game
        self._remarks = 0

    def bound(self, function: Callable[..., object]) -> Callable[..., object]:
        is_table = isinstance(function, LookUpTable)
        return partial(function, self._remark) if is_table else function

    def _remark(self, message: str) -> None:
        self._remarks += 1
        self.results.off_table.append(message)

    def remarks(self) -> int:
        return self._remarks

    def entries(self, list_name: str) -> Sequence[Entry]:
        """A blank sheet knows its class, and nothing else."""
        if list_name == "classes":
            return self.own.classes
        if self.results.is_blank:
            raise Unknown
        if list_name == "races":
            return [self.own.race] if self.own.race else []
        return self.results.builder.lists.get(list_name, ())

    def each(self, list_name: str) -> Sequence[NearScope]:
        return [near_entry(self, self, one, list_name) for one in self.entries(list_name)]

    def look_up(self, name: str) -> object:
        meaning = self.vocabularies.meanings[name]
        match meaning.kind:
            case "stat" | "value":
                return self.results.amount(meaning.name)
            case "list":
                return [entry.name for entry in self.entries(meaning.name)]
            case "field of first":
                return self._field_of_first(meaning)
            case "kind":
                return self.own.kind
            case "class name":
                return self.own.hero_class.name if self.own.hero_class else ""
            case "class level" if not self._class_named(meaning.name):
                return 0
        if self.results.is_blank:
            raise Unknown
        return self._typed(meaning)

    def _class_named(self, name: str) -> HeroClass | None:
        classes = (one for one in self.own.classes if match(name, (one.name, *one.lineage)))
        return next(classes, None)

    def _typed(self, meaning: Meaning) -> object:
        """What only a creature's own file can say."""
        own, game = self.own, self.game
        match meaning.kind:
            case "own field":
                return self._own_field(meaning.name)
            case "base stat":
                return base_stat(own, game, meaning.name)
            case "stats":
                return self._all([self.results.amount(name) for name in game.stat_names])
            case "base stats":
                return self._all([base_stat(own, game, name) for name in game.stat_names])
            case "skill":
                line = self.results.skill(meaning.name)
                return line.value.amount if line else None
            case "class level":
                hero_class = self._class_named(meaning.name)
                return own.level_in(hero_class) if hero_class else 0
            case "race name":
                return own.race.name if own.race else ""
            case "skill count":
                return len(distinct(own.skills))
            case "class skill count":
                return (own.hero_class.skill_count if own.hero_class else None) or 0
            case "type":
                return own.type
        return own.rank

    def _all(self, amounts: list[Amount]) -> list[Amount] | None:
        return None if None in amounts else amounts

    def _own_field(self, name: str) -> object:
        """A field of only heroes has its default on a monster, and the other way round."""
        if field := self.game.field(self.own.LIST, name):
            return _for_a_formula(self.results.known_field(self.own, field.name))
        field = self.game.field("monsters" if self.own.LIST == HEROES else HEROES, name)
        return _for_a_formula(field.default if field else None)

    def _field_of_first(self, meaning: Meaning) -> object:
        for entry in equipped(self.entries(meaning.list_name))[:1]:
            return _for_a_formula(self.results.known_field(entry, meaning.name))
        if self.results.is_blank:
            raise Unknown
        return _for_a_formula(self.game.fields[meaning.list_name][meaning.name].default)


class NearScope:
    """For a formula about one stat or one entry. Any other name is for the `outer` scope."""

    def __init__(
        self,
        outer: CreatureScope | NearScope,
        creature: CreatureScope,
        meanings: Mapping[str, Meaning],
        stat: str = "",
        entry: Entry | None = None,
    ) -> None:
        self.outer, self.creature, self.meanings = outer, creature, meanings
        self.stat, self.entry = stat, entry
        self.bound, self.remarks = creature.bound, creature.remarks

    def each(self, list_name: str) -> Sequence[NearScope]:
        entries = self.creature.entries(list_name)
        return [near_entry(self, self.creature, one, list_name) for one in entries]

    def look_up(self, name: str) -> object:
        meaning, results = self.meanings.get(name), self.creature.results
        if meaning is None:
            return self.outer.look_up(name)
        if meaning.kind == "stat name":
            return self.stat
        if meaning.kind == "of its stat":
            return results.amount(f"{self.stat} {meaning.name}".strip()) if self.stat else None
        assert self.entry
        return self._of_entry(self.entry, meaning)

    def _of_entry(self, entry: Entry, meaning: Meaning) -> object:
        results, own = self.creature.results, self.creature.own
        match meaning.kind, entry:
            case "field", _:
                return _for_a_formula(results.known_field(entry, meaning.name))
            case "count", _:
                return entry.count
            case "equipped", _:
                return entry.equipped
            case "gained", _:
                return entry.gained
            case "position", _:
                held = self.creature.entries(entry.LIST)
                return held.index(entry) + 1 if entry in held else None
            case "column", _:
                line = results.skill(entry.name)
                cells = (line.value, *line.others) if line else ()
                return next((one.amount for one in cells if one.rule.name == meaning.name), None)
            case "its skill", e.Weapon():
                line = results.skill(entry.skill)
                return line.value.amount if line else None
            case "its hands", e.Weapon():
                return entry.hands
            case "its ranged", e.Weapon():
                return entry.ranged
            case "its trained", _:
                return entry in equipped(own.skills)
            case "its level" | "its rank", HeroClass():
                if results.is_blank:
                    raise Unknown
                return own.level_in(entry)
        return entry.name


def near_stat(creature: CreatureScope, stat: str) -> NearScope:
    return NearScope(creature, creature, creature.vocabularies.for_a_stat, stat)


def near_entry(
    outer: CreatureScope | NearScope, creature: CreatureScope, entry: Entry, list_name: str
) -> NearScope:
    stat = entry.stat if isinstance(entry, e.Weapon | e.Skill) else ""
    return NearScope(outer, creature, creature.vocabularies.for_an_entry(list_name), stat, entry)
