"""The exact chance of each result of some dice."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache

from sheetgen.dice import Amount, Dice, Die

type Chances = Mapping[int, float]
"""From each result to its chance."""

_WIDEST = 1000  # the most results that one roll may have


def can_be_rolled(amount: Amount) -> bool:
    if isinstance(amount, Dice):
        return abs(amount.count) * amount.faces <= _WIDEST
    return isinstance(amount, Die | int)


def added(rolls: Iterable[Chances]) -> Chances:
    total: Chances = {0: 1.0}
    for roll in rolls:
        sums: dict[int, float] = defaultdict(float)
        for so_far, chance in total.items():
            for result, its_chance in roll.items():
                sums[so_far + result] += chance * its_chance
        total = sums
    return total


@lru_cache(maxsize=256)
def chances_of(amount: Amount) -> Chances:
    """What has no die always rolls 1."""
    if isinstance(amount, Die):
        amount = Dice(1, max(amount.faces, 1))
    if isinstance(amount, Dice):
        sign = -1 if amount.count < 0 else 1
        one = {sign * face: 1 / amount.faces for face in range(1, amount.faces + 1)}
        return added([{amount.bonus: 1.0}, *(one for _ in range(abs(amount.count)))])
    assert isinstance(amount, int)
    return {amount: 1.0}


def of_two(roll: Chances, *, keeps_higher: bool) -> Chances:
    kept, so_far = {}, 0.0
    for result in sorted(roll, reverse=not keeps_higher):
        kept[result] = (so_far + roll[result]) ** 2 - so_far**2
        so_far += roll[result]
    return kept
