"""What an entry does to a value: adds to it, sets it outright, or gives it a least amount."""

from typing import Literal, NamedTuple

from sheetgen.dice import Amount, Dice
from sheetgen.names import match
from sheetgen.schema.containers import Named
from sheetgen.schema.places import Where
from sheetgen.schema.tables import Context, Schema, ValueType
from sheetgen.schema.value_types import AnyAmount, Number, wrong

type Way = Literal["add", "set", "at_least"]
_WAYS: tuple[Way, ...] = ("add", "set", "at_least")


class Modifier(NamedTuple):
    """An amount that is text is a formula."""

    way: Way
    amount: Amount


class _OneModifier(ValueType):
    def read(self, raw: object, where: Where, context: Context) -> Modifier:
        way: Way = "add"
        if isinstance(raw, dict):
            ways = [one for one in _WAYS if match(one, raw)]
            if len(raw) != 1 or not ways:
                fix = 'Write 2, "a formula", { set = 19 } or { at_least = 19 }.'
                raise wrong(raw, where, "a number, a formula, or one way to set a value", fix)
            [way], [raw] = ways, raw.values()
        amount = AnyAmount().read(raw, where, context) if isinstance(raw, str) else None
        is_formula = isinstance(amount, str) and amount != ""
        sets_dice = isinstance(amount, Dice) and way != "add"
        if not (is_formula or sets_dice):
            amount = Number().read(raw, where, context)
        return Modifier(way, amount)

    def schema(self, context: Context) -> Schema:
        amount = {"type": ["integer", "string"]}
        table = {"type": "object", "properties": dict.fromkeys(_WAYS, amount), "maxProperties": 1}
        return {"anyOf": [amount, table]}


MODIFIERS = Named(_OneModifier(), "values")
