"""Who stands on the table, as players see them: one for each standee, token or tent."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sheetgen.names import fold
from sheetgen.pages.audience import Sighting, as_its_player_knows, disguise_of, sighting_of
from sheetgen.pages.likenesses import icon_for, icon_in
from sheetgen.pages.numbering import numbers_of
from sheetgen.rules.creature import Creature, Document
from sheetgen.schema.creatures import CreatureEntry, Monster


class OnTheTable(NamedTuple):
    seen: Sighting
    number: int = 0
    hero: Creature | None = None  # if it is one
    keeper: Creature | None = None  # the hero whose companion it is


def _as_itself(definition: CreatureEntry) -> Sighting | None:
    seen = sighting_of(definition)
    return seen and seen._replace(icon=seen.icon or icon_for(seen.name, definition.kind))


def _in_disguise(seen: Sighting, document: Document) -> Sighting:
    """With no looks of its own, it has those of whoever really has that name."""
    present = (one.definition for one in (*document.creatures, *document.members))
    known = document.catalog.find(Monster, seen.name)
    for other in filter(None, (*present, known)):
        model = None if disguise_of(other) else _as_itself(other)
        if model and fold(model.name) == fold(seen.name) and not (seen.portrait or seen.icon):
            return model._replace(size=seen.size or model.size)
    return seen._replace(icon=seen.icon or icon_in(seen.name) or icon_for(seen.name, "npc"))


def _with_a_likeness(creature: Creature, document: Document) -> Sighting | None:
    """As players see it, and always with a portrait or an icon, unless it is a hero."""
    seen = sighting_of(creature.definition)
    if seen and disguise_of(creature.definition):
        return _in_disguise(seen, document)
    return _as_itself(creature.definition)


def _figures_of(
    creature: Creature, numbers: Sequence[int], document: Document
) -> Iterator[OnTheTable]:
    if seen := _with_a_likeness(creature, document):
        hero = as_its_player_knows(creature) if creature.kind == "hero" else None
        yield from (OnTheTable(seen, number, hero) for number in numbers)


def on_the_table(document: Document, creatures: Sequence[Creature]) -> list[OnTheTable]:
    """Heroes, each with its companions; then the others by name, since their order could tell."""
    numbers = numbers_of([*document.members, *document.creatures])
    heroes: list[OnTheTable] = []
    others: list[OnTheTable] = []
    for creature in (one for one in creatures if one.name):
        figures = _figures_of(creature, numbers[creature], document)
        (heroes if creature.kind == "hero" else others).extend(figures)
        for companion, its_numbers in numbers_of(creature.companions).items():
            its_figures = _figures_of(companion, its_numbers, document)
            heroes += [one._replace(keeper=creature) for one in its_figures]
    return [*heroes, *sorted(others, key=lambda one: (fold(one.seen.name), one.number))]
