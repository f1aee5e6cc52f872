"""The types of the fields that a system file declares."""

import re

from sheetgen import limits
from sheetgen.dice import Amount
from sheetgen.names import any_spelling, fold, plain_maths, tidy
from sheetgen.schema.containers import Many
from sheetgen.schema.entry import NAME, TEXT
from sheetgen.schema.look_ups import OnScale
from sheetgen.schema.places import Where
from sheetgen.schema.quantities import LEADING_UNITS, FieldRule
from sheetgen.schema.tables import BadValue, Context, Schema, ValueType
from sheetgen.schema.value_types import AnyAmount, Flag, Number, Word, as_number, wrong

_FRACTION = re.compile(r"(\d{1,9}) ?[/\u2044] ?([1-9]\d{0,8})", re.ASCII)
_NUMBER_AND_UNIT = re.compile(r"([^\s\d]?[\d.]*\d) ?(\D.*)")
_SIGNS = {"\u00bd": "1/2", "\u00bc": "1/4", "\u215b": "1/8", "\u2153": "1/3", "\u00be": "3/4"}


class _Fraction(ValueType):
    """A number, or one such as "1/4"."""

    takes_numbers = True

    def __init__(self, number: Number) -> None:
        self.number = number

    def read(self, raw: object, where: Where, context: Context) -> int | float:
        text = plain_maths(tidy(raw)) if isinstance(raw, str) else ""
        if found := _FRACTION.fullmatch(_SIGNS.get(text, text)):
            raw = int(found[1]) / int(found[2])
        if as_number(raw) is None:
            raise wrong(raw, where, 'a number, or a fraction in quotes such as "1/4"')
        return self.number.read(raw, where, context)

    def schema(self, context: Context) -> Schema:
        return {"type": ["number", "string"]}


class _SomeDice(ValueType):
    """Dice, or a number that takes no rolling."""

    takes_numbers = True

    def read(self, raw: object, where: Where, context: Context) -> Amount:
        amount = AnyAmount().read(raw, where, context)
        if isinstance(amount, str):
            raise wrong(raw, where, "dice", 'Write it like "2d6+1", and put other words in text.')
        return amount

    def schema(self, context: Context) -> Schema:
        return AnyAmount().schema(context)


class WithUnit(ValueType):
    """A number, which may be followed by its unit: "35 ft."."""

    takes_numbers = True

    def __init__(self, number: ValueType, units: list[str]) -> None:
        self.number, self.units = number, units

    def read(self, raw: object, where: Where, context: Context) -> object:
        if isinstance(raw, str) and self.units[0] in LEADING_UNITS:
            raw = raw.replace(self.units[0], "", 1)
        found = _NUMBER_AND_UNIT.fullmatch(tidy(raw)) if isinstance(raw, str) else None
        if found and fold(found[2]) in map(fold, self.units):
            raw = found[1]
        return self.number.read(raw, where, context)

    def schema(self, context: Context) -> Schema:
        unit = any_spelling(self.units).removeprefix("^").removesuffix("$")
        pattern = rf"^\s*[+-]?(\d+(\.\d+)?{unit}\.?|[$£¥]\d+(\.\d+)?)\s*$"
        with_unit = {"type": "string", "pattern": pattern}
        return {"anyOf": [self.number.schema(context), with_unit]}


class _WithThousands(ValueType):
    """A number, which may be typed as it prints: "48,500"."""

    takes_numbers = True

    def __init__(self, number: ValueType, mark: str) -> None:
        self.number, self.mark = number, mark
        self.start = rf"^\s*[+-]?[$£¥]?\d{{1,3}}({re.escape(mark)}\d{{3}})+(?!\d)"

    @property
    def core(self) -> ValueType:
        return self.number.core

    def read(self, raw: object, where: Where, context: Context) -> object:
        if isinstance(raw, str):
            raw = re.sub(self.start, lambda found: found[0].replace(self.mark, ""), raw)
        return self.number.read(raw, where, context)

    def schema(self, context: Context) -> Schema:
        return {"anyOf": [self.number.schema(context), {"type": "string", "pattern": self.start}]}


class _WithFix(ValueType):
    """Gives the game's own advice for a bad value. A number out of range needs none."""

    def __init__(self, value_type: ValueType, fix: str) -> None:
        self.value_type, self.fix = value_type, fix

    @property
    def core(self) -> ValueType:
        return self.value_type.core

    def read(self, raw: object, where: Where, context: Context) -> object:
        try:
            return self.value_type.read(raw, where, context)
        except BadValue as bad:
            code, message, _ = bad.args
            if code != "bad-value" or as_number(raw) is not None:
                raise
            raise BadValue(code, message, self.fix) from None

    def schema(self, context: Context) -> Schema:
        return self.value_type.schema(context)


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
    value_type = types.get(rule.type, AnyAmount())
    if rule.type == "number" and rule.unit:
        value_type = WithUnit(value_type, [rule.unit, *rule.other_units])
    if rule.type == "number" and rule.thousands.strip(".") and not rule.thousands.isalnum():
        value_type = _WithThousands(value_type, rule.thousands)  # "1.500" stays one and a half
    return _WithFix(value_type, rule.fix) if rule.fix else value_type


def settled(rule: FieldRule, context: Context) -> FieldRule:
    """With its type named, and its default read by that type."""
    rule = rule.changed(type=_type_name(rule))
    if rule.type == "choice" and not rule.choices:
        context.report.error(
            rule.where, "missing-key", "choices is missing", 'Add choices = ["…"].'
        )
    if rule.default not in (None, ""):
        default = context.read(value_type_of(rule), rule.default, rule.at("default"))
        return rule.changed(default=default)
    empty = {"flag": False, "list": (), "text": "", "choice": ""}
    return rule.changed(default=empty.get(rule.type, rule.default))
