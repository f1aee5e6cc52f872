"""What a formula's signs and functions do, to numbers, dice and words."""

import ast
import math
import operator
import re
from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Any

from sheetgen import limits
from sheetgen.dice import Dice, Die, dice_in
from sheetgen.names import fold

_HIGHEST_POWER = 64
_MOST_IN_A_SUM = 999  # dice of one size: no more could be read back from its text

type Exact = int | Fraction
"""A whole number stays an int, which is many times quicker to work with."""


class FormulaError(Exception):
    """Its arguments are a code, a message and a fix. `culprit` is any value that it stumbled on."""

    def __init__(
        self, code: str, message: str, fix: str, culprit: object = None, choices: str = ""
    ) -> None:
        super().__init__(code, message, fix)
        self.code, self.culprit = code, culprit
        self.choices = choices  # advice for whoever gave that value


class Blank(Exception):
    """The formula uses a value that is blank, so its result is blank too."""


class Unknown(Exception):
    """On a blank sheet, the formula uses what the player will choose. Not even `first` goes on."""


def number(value: object) -> Exact:
    if isinstance(value, int) and abs(value) <= limits.NUMBER:
        return int(value)  # true is 1
    if not isinstance(value, int | float | Fraction):
        what = "a list" if isinstance(value, list) else f'"{value}"'
        fix = "For the size of a die, write faces(…)." if isinstance(value, Die) else ""
        raise FormulaError("bad-formula", f"{what} is not a number", fix, value)
    if not -limits.NUMBER <= value <= limits.NUMBER:
        raise FormulaError("too-large", f"a number here passes the limit of {limits.NUMBER:,}", "")
    exact = Fraction(value).limit_denominator(limits.NUMBER)
    return exact.numerator if exact.denominator == 1 else exact


def as_dice(value: object) -> Dice | None:
    if isinstance(value, Die):
        return Dice(1, value.faces) if value.faces else None
    if isinstance(value, str):
        return Dice.parse(value)
    return value if isinstance(value, Dice) else None


def _whole(value: object) -> int:
    if (exact := number(value)).denominator != 1:
        fix = "Round it with floor(), ceil() or round(), or divide with //."
        raise FormulaError("bad-formula", f"{float(exact):g} is not a whole number", fix)
    return int(exact)


def _arithmetic(apply: Callable[[Exact, Exact], Any]) -> Callable[[object, object], Exact]:
    def checked(a: object, b: object) -> Exact:
        try:
            return number(apply(number(a), number(b)))
        except ZeroDivisionError:
            raise FormulaError("division-by-zero", "this divides by zero", "") from None

    return checked


def _together(dice: list[Dice], points: int = 0) -> Dice | str:
    """Like dice are counted together, and all the points come last.

    Unlike dice make a text, and so do any that are taken away: 1d4-1d4 is not nothing.
    """
    counts: dict[tuple[int, bool], int] = {}
    for one in sorted(dice, key=lambda one: one.count < 0):
        counts[one.faces, one.count < 0] = counts.get((one.faces, one.count < 0), 0) + one.count
    counts = {size: count for size, count in counts.items() if count} or counts
    *most, last = (Dice(_whole(count), faces) for (faces, _), count in counts.items())
    last = last.plus(_whole(points + sum(one.bonus for one in dice)))
    if not most and last.count >= 0:
        return last
    if max(map(abs, counts.values())) > _MOST_IN_A_SUM:
        raise FormulaError("too-large", f"this has more than {_MOST_IN_A_SUM} dice of a size", "")
    return "+".join(map(str, [*most, last])).replace("+-", "-")


def _negative(value: object) -> Exact | Dice | str:
    dice = [] if isinstance(value, Die) else dice_in(value)
    if dice:
        return _together([Dice(-one.count, one.faces, -one.bonus) for one in dice])
    return -number(value)


def _times(a: object, b: object) -> Exact | Dice | str:
    for dice, factor in ((dice_in(a), b), (dice_in(b), a)):
        if dice:
            times = max(0, _whole(factor))
            return _together([Dice(d.count * times, d.faces, d.bonus * times) for d in dice])
    return _arithmetic(operator.mul)(a, b)


def _add(a: object, b: object) -> Exact | Dice | str:
    first, second = dice_in(a), dice_in(b)
    if first and second:
        return _together([*first, *second])
    if first or second:
        return _together(first or second, _whole(b if first else a))
    return _arithmetic(operator.add)(a, b)


def _power(a: Exact, b: Exact) -> Fraction:
    if not -_HIGHEST_POWER <= b <= _HIGHEST_POWER:
        raise FormulaError(
            "too-large", f"this raises a number to a power over {_HIGHEST_POWER}", ""
        )
    return Fraction(a) ** _whole(b)


def _same(a: object, b: object) -> bool:
    if isinstance(a, str | Dice | Die) or isinstance(b, str | Dice | Die):
        return fold(str(as_dice(a) or a)) == fold(str(as_dice(b) or b))
    return number(a) == number(b)


def _is_in(item: object, items: object) -> bool:
    return any(_same(item, one) for one in (items if isinstance(items, list) else [items]))


def _size(value: object) -> Exact:
    """Of two dice of a game's scale, the one with more faces is the greater."""
    return value.faces if isinstance(value, Die) else number(value)


def _flat(arguments: Iterable[object]) -> list[object]:
    return [item for one in arguments for item in (one if isinstance(one, list) else [one])]


def _extreme(choose: Callable[..., object]) -> Callable[..., object]:
    """The least or the greatest of nothing is 0."""
    return lambda *given: choose(_flat(given), key=_size, default=0)


def _rolled(value: object) -> Dice:
    """A number is so many points, and no dice."""
    return as_dice(value) or Dice(0, 0, _whole(value))


def _average(value: object) -> Fraction:
    terms = dice_in(value) or [_rolled(value)]
    return sum((Fraction(one.count * (one.faces + 1), 2) + one.bonus for one in terms), Fraction())


def _die(faces: object) -> Dice:
    if _whole(faces) < 1:
        raise FormulaError("bad-formula", "a die has at least one face", "", faces)
    return Dice(1, _whole(faces))


def _step(die: object, steps: object) -> Die:
    if not isinstance(die, Die):
        raise FormulaError("bad-formula", f"{die} is not one of this game's dice", "", die)
    return die.stepped(_whole(steps))


def _number_by(text: object, words: object) -> int:
    """The number just after some words, as in "PP 14", or else just before them."""
    whole, wanted = ", ".join(map(str, _flat([text]))), re.escape(str(words))
    after = re.search(rf"\b{wanted}[ :]{{0,3}}(\d{{1,6}})\b", whole, re.IGNORECASE)
    found = after or re.search(rf"\b(\d{{1,6}}) {wanted}", whole, re.IGNORECASE)
    if not found:
        raise Blank
    return int(found[1])


def _ordered(compare: Callable[[Exact, Exact], bool]) -> Callable[[object, object], bool]:
    return lambda a, b: compare(_size(a), _size(b))


def _numbers(arguments: Iterable[object]) -> list[Exact]:
    return list(map(_size, _flat(arguments)))


OPERATORS: dict[type[ast.AST], Callable[..., object]] = {
    ast.Add: _add,
    ast.Sub: lambda a, b: _add(a, _negative(b)),
    ast.Mult: _times,
    ast.Div: _arithmetic(lambda a, b: Fraction(a) / b),
    ast.FloorDiv: _arithmetic(operator.floordiv),
    ast.Mod: _arithmetic(operator.mod),
    ast.Pow: _arithmetic(_power),
    ast.USub: _negative,
    ast.UAdd: number,
    ast.Not: operator.not_,
    ast.Eq: _same,
    ast.NotEq: lambda a, b: not _same(a, b),
    ast.In: _is_in,
    ast.NotIn: lambda a, b: not _is_in(a, b),
    ast.Lt: _ordered(operator.lt),
    ast.LtE: _ordered(operator.le),
    ast.Gt: _ordered(operator.gt),
    ast.GtE: _ordered(operator.ge),
}
type Function = tuple[Callable[..., object], range]
"""A function, and how many arguments it takes."""

_ONE, MANY = range(1, 2), range(1, limits.FORMULA_CHARACTERS)
FUNCTIONS: dict[str, Function] = {
    "min": (_extreme(min), MANY),
    "max": (_extreme(max), MANY),
    "sum": (lambda *given: number(sum(_numbers(given))), MANY),
    "abs": (lambda n: abs(number(n)), _ONE),
    "floor": (lambda n: math.floor(number(n)), _ONE),
    "ceil": (lambda n: math.ceil(number(n)), _ONE),
    "round": (lambda n: math.floor(number(n) + Fraction(1, 2)), _ONE),
}


MORE_FUNCTIONS: dict[str, Function] = {
    "average": (_average, _ONE),
    "faces": (lambda dice: _rolled(dice).faces, _ONE),
    "dice_in": (lambda dice: _rolled(dice).count, _ONE),
    "bonus_in": (lambda dice: _rolled(dice).bonus, _ONE),
    "d": (_die, _ONE),
    "step": (_step, range(2, 3)),
    "mentions": (lambda text, words: fold(str(words)) in fold(str(text)), range(2, 3)),
    "number_by": (_number_by, range(2, 3)),
    "count": (lambda *given: sum(map(bool, _flat(given))), MANY),
}
"""A game's own table of one of these names takes its place."""
