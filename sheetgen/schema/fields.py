"""The types of the fields that a system file declares."""

import re
from fractions import Fraction

from sheetgen import limits
from sheetgen.dice import Amount
from sheetgen.names import tidy
from sheetgen.schema.containers import Many
from sheetgen.schema.entry import NAME, TEXT
from sheetgen.schema.look_ups import OnScale
from sheetgen.schema.places import Where
from sheetgen.schema.quantities import FieldRule
from sheetgen.schema.tables import Context, Schema, ValueType
from sheetgen.schema.value_types import AnyAmount, Flag, Number, Word, as_number, wrong

_FRACTION = re.compile(r"(\d{1,9}) ?[/\u2044] ?([1-9]\d{0,8})", re.ASCII)
_SIGNS = {"\u00bd": "1/2", "\u00bc": "1/4", "\u215b": "1/8", "\u2153": "1/3", "\u00be": "3/4"}


class _Fraction(ValueType):
    """A number, or one such as "1/4"."""

    def __init__(self, number: Number) -> None:
        self.number = number

    def read(self, raw: object, where: Where, context: Context) -> int | float:
        text = tidy(raw) if isinstance(raw, str) else ""
        if found := _FRACTION.fullmatch(_SIGNS.get(text, text)):
            raw = float(Fraction(int(found[1]), int(found[2])))
        if as_number(raw) is None:
            raise wrong(raw, where, 'a number, or a fraction in quotes such as "1/4"')
        return self.number.read(raw, where, context)

    def schema(self, context: Context) -> Schema:
        return {"type": ["number", "string"]}


class _SomeDice(ValueType):
    """Dice, or a number that takes no rolling."""

    def read(self, raw: object, where: Where, context: Context) -> Amount:
        amount = AnyAmount().read(raw, where, context)
        if isinstance(amount, str):
            raise wrong(raw, where, "dice", 'Write it like "2d6+1", and put other words in text.')
        return amount

    def schema(self, context: Context) -> Schema:
        return AnyAmount().schema(context)


def _type_name(rule: FieldRule) -> str:
    if rule.type or rule.formula:
        return rule.type or "formula"
    if isinstance(rule.default, list):
        return "list"
    if rule.choices:
        return "choice"
    if isinstance(rule.default, bool):
        return "flag"
    is_number = rule.range or rule.words or rule.is_track or as_number(rule.default) is not None
    return "number" if is_number else ""


def _number(rule: FieldRule) -> Number:
    low, high, *_ = (*rule.range, limits.NUMBER) if rule.range else (-limits.NUMBER, limits.NUMBER)
    return Number(low, high, whole=rule.is_track)


def value_type_of(rule: FieldRule) -> ValueType:
    """A field with no type takes a number, dice or a few words."""
    word = Word(*rule.choices) if rule.choices else NAME
    types: dict[str, ValueType] = {
        "number": OnScale(rule.scale, _number(rule)) if rule.scale else _number(rule),
        "fraction": _Fraction(_number(rule)),
        "dice": _SomeDice(),
        "text": TEXT,
        "choice": word,
        "flag": Flag(),
        "list": Many(word),
    }
    return types.get(rule.type, AnyAmount())


def settled(rule: FieldRule, context: Context) -> FieldRule:
    """With its type named, and its default read by that type."""
    rule = rule.changed(type=_type_name(rule))
    if rule.type == "choice" and not rule.choices:
        context.report.error(
            rule.where, "missing-key", "choices is missing", 'Add choices = ["…"].'
        )
    elif rule.type == "formula" and not rule.formula:
        context.report.error(rule.where, "missing-key", "formula is missing", 'Add formula = "…".')
    if rule.default not in (None, ""):
        default = context.read(value_type_of(rule), rule.default, rule.at("default"))
        return rule.changed(default=default)
    empty = {"flag": False, "list": (), "text": "", "choice": ""}
    return rule.changed(default=empty.get(rule.type, rule.default))
