"""What stands for the best attack of a creature that has only texts to say what it does."""

import re
from typing import NamedTuple

from markupsafe import Markup

from sheetgen.dice import Amount, Dice
from sheetgen.names import plain_maths
from sheetgen.pages.context import PageContext
from sheetgen.rules.creature import Attack, Creature
from sheetgen.rules.odds import attacks_in_texts
from sheetgen.rules.values import Value, size
from sheetgen.schema.odds import OddsRule
from sheetgen.schema.quantities import Quantity

_DICE = re.compile(r"\b\d{1,3}d\d{1,3}\b(?: ?[+-] ?\d{1,3}(?![\dd]))?")


class Action(NamedTuple):
    name: str
    numbers: Markup


def _greatest_dice(context: PageContext, creature: Creature) -> Action | None:
    rolls = (
        (one.name, Dice.parse(dice))
        for name in (*creature.game.own_lists, "abilities")
        for one in creature.lists.get(name, ())
        for dice in _DICE.findall(plain_maths(one.text))
    )
    best = max((roll for roll in rolls if roll[1]), key=lambda roll: size(roll[1]), default=None)
    return (
        Action(best[0], context.say.amount(Value(best[0], str(best[1]), Quantity())))
        if best
        else None
    )


def best_action(context: PageContext, creature: Creature, rule: OddsRule | None) -> Action | None:
    """Its attack that deals the most; or else whatever it does that has the greatest dice."""
    columns = creature.game.rules.attacks
    attacks = attacks_in_texts(creature, rule) if rule and rule.in_text and len(columns) > 1 else ()
    best = max(attacks, key=lambda one: sum(map(size, one.damage)), default=None)
    if best is None:
        return _greatest_dice(context, creature)
    amounts: list[Amount] = [best.bonus, "+".join(map(str, best.damage))]
    cells = (Value(one.name, amount, one) for one, amount in zip(columns, amounts, strict=False))
    return Action(best.name, context.say.results(Attack(best.name, tuple(cells), None)))
