"""Numbers the creatures of a fight, for the order of battle and for their standees alike."""

from collections import Counter
from collections.abc import Sequence

from sheetgen.names import fold
from sheetgen.pages.audience import is_hidden, sighting_of
from sheetgen.rules.creature import Creature


def _known_as(creature: Creature) -> str:
    seen = sighting_of(creature.definition)
    return fold(seen.name if seen else creature.name)


def numbers_of(everyone: Sequence[Creature]) -> dict[Creature, list[int]]:
    """One for each of its `count`: 0 if it needs none.

    They go by the names that players know, and the hidden come last, so that no gap tells a secret.
    """
    in_sight, in_all = Counter[str](), Counter[str]()
    for one in everyone:
        in_all[_known_as(one)] += one.count
        in_sight[_known_as(one)] += 0 if is_hidden(one.definition) else one.count
    so_far, numbers = Counter[str](), {}
    for one in sorted(everyone, key=lambda one: is_hidden(one.definition)):
        name = _known_as(one)
        alike = in_all[name] if is_hidden(one.definition) else in_sight[name]
        first = so_far[name] + 1
        numbers[one] = list(range(first, first + one.count)) if alike > 1 else [0]
        so_far[name] += one.count
    return numbers
