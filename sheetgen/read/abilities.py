"""Which abilities a creature has, and the companions that they bring."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from sheetgen.names import fold, match
from sheetgen.schema import entries as e
from sheetgen.schema.creatures import CreatureEntry, Monster
from sheetgen.schema.files import Hero
from sheetgen.schema.places import Where


class Abilities(NamedTuple):
    usable: list[e.Ability]  # electives among them
    electives: list[e.Ability]
    upcoming: list[e.Ability]


def with_replacements(old: Iterable[e.Ability], new: Iterable[e.Ability]) -> list[e.Ability]:
    """Both lists as one. A new ability takes the place of the old one that it is a change to."""
    abilities = list(old)
    unchanged: dict[str, list[int]] = {}
    for index, ability in enumerate(abilities):
        unchanged.setdefault(fold(ability.label), []).append(index)
    for ability in {one.identity: one for one in new}.values():
        namesakes = unchanged.get(fold(ability.label), [])
        same = [index for index in namesakes if not ability.differs_from(abilities[index])]
        if not same and len(namesakes) == 1 and not ability.own:  # only its group has changed
            same = [i for i in namesakes if match(ability.class_name, [abilities[i].class_name])]
        if same:
            abilities[same[0]] = ability
            namesakes.remove(same[0])
        else:
            abilities.append(ability)
    return abilities


def abilities_of(creature: CreatureEntry) -> Abilities:
    if not isinstance(creature, Hero):
        return Abilities(with_replacements([], creature.abilities), [], [])
    electives = with_replacements([], creature.electives)
    chosen = set(electives)
    of_class = [one for hero_class in creature.classes for one in hero_class.abilities]
    levels = {
        one: creature.level_in(owner) for owner in creature.classes for one in owner.abilities
    }
    usable, upcoming = [], []
    for ability in with_replacements(with_replacements(of_class, creature.abilities), electives):
        if ability in chosen or (ability.rank or 0) <= levels.get(ability, creature.rank):
            usable.append(ability)
        else:
            upcoming.append(ability)
    usable.sort(key=lambda one: (one in chosen, one.rank or 0))
    return Abilities(usable, electives, upcoming)


def _is_a(companion: Monster, name: str) -> bool:
    return bool(match(name, (companion.name, *companion.lineage)))


def with_companions(
    hero: Hero, named: Callable[[type[Monster], str, Where], Monster]
) -> tuple[Monster, ...]:
    """The hero's own companions, and any that an ability speaks of and the file does not list."""
    sources = [one for one in (*abilities_of(hero).usable, *hero.magic_items) if one.equipped]
    companions = list(hero.companions)

    def bring(name: str, ability: e.Ability, key: str) -> None:
        companions.append(named(Monster, name, ability.at(key)))

    shapes = [name for ability in sources for name in ability.shapes]
    for ability in sources:
        for name in ability.shapes:
            if not any(_is_a(one, name) for one in companions):
                bring(name, ability, "shapes")

    def is_animal(companion: Monster) -> bool:
        return not any(_is_a(companion, name) for name in shapes)

    keepers = [ability for ability in sources if ability.companion]
    own_animals = [one for one in companions if is_animal(one)]
    lacking = [one for one in keepers if not any(_is_a(a, one.companion) for a in own_animals)]
    stand_ins = [a for a in own_animals if not any(_is_a(a, one.companion) for one in keepers)]
    for ability in lacking[len(stand_ins) :]:
        bring(ability.companion, ability, "companion")

    effects = tuple(
        e.Condition(
            name=one.name, modifiers=one.companion_modifiers, where=one.where, resolved=True
        )
        for one in sources
        if one.companion_modifiers
    )
    return tuple(
        one.changed(conditions=(*one.conditions, *effects)) if effects and is_animal(one) else one
        for one in companions
    )
