"""Formulas: checked once against a short list of what they may hold, then run by simpleeval."""

import ast
import keyword
import math
import operator
import re
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from typing import Any

from simpleeval import SimpleEval

from sheetgen import limits
from sheetgen.dice import Amount, Dice
from sheetgen.names import counted, fold, match, plain_minus, suggest
from sheetgen.threads import without_warnings

_DEEPEST = 60
_HIGHEST_POWER = 64
_SYMBOLS = str.maketrans({"\u00d7": "*", "÷": "/", "≤": "<=", "≥": ">=", "≠": "!="})
_TEXT = re.compile("(\"[^\"]*\"|'[^']*'|\u201c[^\u201d]*\u201d|\u2018[^\u2019]*\u2019)")
_WORDS = ("if", "else", "and", "or", "not", "True", "False")  # those of a formula itself
_STRAIGHT = {"\u201c": '"', "\u2018": "'"}


class FormulaError(Exception):
    """Its arguments are a code, a message and a fix. `culprit` is any value that it stumbled on."""

    def __init__(
        self, code: str, message: str, fix: str, culprit: object = None, choices: str = ""
    ) -> None:
        super().__init__(code, message, fix)
        self.culprit = culprit
        self.choices = choices  # advice for whoever gave that value


class Blank(Exception):
    """The formula uses a value that is blank, so its result is blank too."""


def _number(value: object) -> Fraction:
    if not isinstance(value, int | float | Fraction):
        what = "a list" if isinstance(value, list) else f'"{value}"'
        raise FormulaError("bad-formula", f"{what} is not a number", "", value)
    if not -limits.NUMBER <= value <= limits.NUMBER:
        raise FormulaError("too-large", f"a number here passes the limit of {limits.NUMBER:,}", "")
    return Fraction(value).limit_denominator(limits.NUMBER)


def _dice(value: object) -> Dice | None:
    return (
        Dice.parse(value) if isinstance(value, str) else value if isinstance(value, Dice) else None
    )


def _whole(value: object) -> int:
    if (number := _number(value)).denominator != 1:
        fix = "Round it with floor(), ceil() or round(), or divide with //."
        raise FormulaError("bad-formula", f"{float(number):g} is not a whole number", fix)
    return int(number)


def _arithmetic(apply: Callable[[Fraction, Fraction], Any]) -> Callable[[object, object], Fraction]:
    def checked(a: object, b: object) -> Fraction:
        try:
            return _number(apply(_number(a), _number(b)))
        except ZeroDivisionError:
            raise FormulaError("division-by-zero", "this divides by zero", "") from None

    return checked


def _times(a: object, b: object) -> Fraction | Dice:
    for dice, number in ((_dice(a), b), (_dice(b), a)):
        if dice:
            times = max(0, _whole(number))
            return Dice(_whole(dice.count * times), dice.faces, _whole(dice.bonus * times))
    return _arithmetic(operator.mul)(a, b)


def _add(a: object, b: object) -> Fraction | Dice | str:
    if (first := _dice(a)) and (second := _dice(b)):
        if first.faces != second.faces:
            return f"{first}+{second}"
        count, bonus = first.count + second.count, first.bonus + second.bonus
        return Dice(_whole(count), first.faces, _whole(bonus))
    for dice, points in ((_dice(a), b), (_dice(b), a)):
        if dice:
            return dice.plus(_whole(_whole(points) + dice.bonus) - dice.bonus)
    return _arithmetic(operator.add)(a, b)


def _power(a: Fraction, b: Fraction) -> Fraction:
    if abs(b) > _HIGHEST_POWER:
        raise FormulaError(
            "too-large", f"this raises a number to a power over {_HIGHEST_POWER}", ""
        )
    return a ** _whole(b)


def _same(a: object, b: object) -> bool:
    if isinstance(a, str | Dice) or isinstance(b, str | Dice):
        return fold(str(a)) == fold(str(b))
    return _number(a) == _number(b)


def _ordered(compare: Callable[[Fraction, Fraction], bool]) -> Callable[[object, object], bool]:
    return lambda a, b: compare(_number(a), _number(b))


def _numbers(arguments: Iterable[object]) -> list[Fraction]:
    return [_number(n) for one in arguments for n in (one if isinstance(one, list) else [one])]


_OPERATORS: dict[type[ast.AST], Callable[..., object]] = {
    ast.Add: _add,
    ast.Sub: lambda a, b: _add(a, -_number(b)),
    ast.Mult: _times,
    ast.Div: _arithmetic(operator.truediv),
    ast.FloorDiv: _arithmetic(operator.floordiv),
    ast.Mod: _arithmetic(operator.mod),
    ast.Pow: _arithmetic(_power),
    ast.USub: lambda a: -_number(a),
    ast.UAdd: _number,
    ast.Not: operator.not_,
    ast.Eq: _same,
    ast.NotEq: lambda a, b: not _same(a, b),
    ast.Lt: _ordered(operator.lt),
    ast.LtE: _ordered(operator.le),
    ast.Gt: _ordered(operator.gt),
    ast.GtE: _ordered(operator.ge),
}
_NODES = (
    *(ast.BinOp, ast.UnaryOp, ast.BoolOp, ast.And, ast.Or, ast.Compare, ast.IfExp),
    *(ast.Call, ast.Name, ast.Load, ast.Constant, *_OPERATORS),
)

Function = tuple[Callable[..., object], range]
"""A function, and how many arguments it takes."""

_ONE, _MANY = range(1, 2), range(1, limits.FORMULA_CHARACTERS)
FUNCTIONS: dict[str, Function] = {
    "min": (lambda *given: min(_numbers(given)), _MANY),
    "max": (lambda *given: max(_numbers(given)), _MANY),
    "sum": (lambda *given: _number(sum(_numbers(given))), _MANY),
    "abs": (lambda n: abs(_number(n)), _ONE),
    "floor": (lambda n: math.floor(_number(n)), _ONE),
    "ceil": (lambda n: math.ceil(_number(n)), _ONE),
    "round": (lambda n: math.floor(_number(n) + Fraction(1, 2)), _ONE),
}


def _plain(text: str) -> str:
    """A formula with a keyboard's signs and quotes. What is between quotes stays as typed."""
    pieces = _TEXT.split(" ".join(text.split()))
    for index, piece in enumerate(pieces):
        if index % 2 == 0:
            pieces[index] = plain_minus(piece).translate(_SYMBOLS)
        elif quote := _STRAIGHT.get(piece[0]):
            pieces[index] = quote + piece[1:-1] + quote
    return "".join(pieces)


def _parse(text: str) -> ast.expr:
    try:
        with without_warnings():
            return ast.parse(text, mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        fix = "Check its brackets. Write a name with spaces as Hit_Points, and compare with ==."
        if re.search(r"\b\d+d\d+", text):
            fix = "Put dice in quotes, as in '\"1d6\" + 2'."
        raise FormulaError("bad-formula", "this formula cannot be read", fix) from None


class Formula:
    """`names` are those that it may use, and `uses` the folded ones that it does."""

    def __init__(self, text: str, names: Iterable[str], functions: Mapping[str, Function]) -> None:
        self.text = _plain(text)
        self.uses: set[str] = set()
        self._names = {fold(name): name.replace(" ", "_") for name in (*names, "true", "false")}
        self._functions = functions
        self._called: dict[str, Callable[..., object]] = {}
        self._tree = _parse(self._without_keywords())
        self._check(self._tree, 0)

    def _without_keywords(self) -> str:
        """To Python, `def` and `for` are no names. `def_` is one, and it folds to the same."""

        def as_name(found: re.Match[str]) -> str:
            word = found[0]
            is_ours = fold(word) in self._names or match(word, self._functions)
            return (
                f"{word}_" if is_ours and keyword.iskeyword(word) and word not in _WORDS else word
            )

        return re.sub(rf"{_TEXT.pattern}|\w+", as_name, self.text)

    def _check(self, node: ast.AST, depth: int) -> None:
        if depth > _DEEPEST:
            raise FormulaError("limit", "this formula is nested too deeply", "Split it in two.")
        value = node.value if isinstance(node, ast.Constant) else 0
        is_plain = value.isprintable() if isinstance(value, str) else isinstance(value, int | float)
        if not (isinstance(node, _NODES) and is_plain):
            fix = "It may hold arithmetic, comparisons, `a if test else b`, functions and tables."
            raise FormulaError("bad-formula", "this is not something that a formula can do", fix)
        children = list(ast.iter_child_nodes(node))
        if isinstance(node, ast.Call):
            self._check_call(node)
            children.remove(node.func)
        elif isinstance(node, ast.Constant) and not isinstance(node.value, str):
            _number(node.value)
        elif isinstance(node, ast.Name):
            if fold(node.id) not in self._names:
                fix = suggest(node.id, self._names.values())
                raise FormulaError("unknown-name", f"{node.id} is not a name known here", fix)
            self.uses.add(fold(node.id))
        for child in children:
            self._check(child, depth + 1)

    def _check_call(self, node: ast.Call) -> None:
        typed = node.func.id if isinstance(node.func, ast.Name) else ast.unparse(node.func)[:40]
        name = match(typed, self._functions) if isinstance(node.func, ast.Name) else None
        if name is None:
            fix = suggest(typed, list(self._functions))
            raise FormulaError("unknown-name", f"{typed} is not a function or a table", fix)
        self._called[typed], counts = self._functions[name]
        if len(node.args) not in counts:
            least = counted(counts[0], "value") + (" or more" if counts is _MANY else "")
            message = f"{name} needs {least} in its brackets, not {len(node.args)}"
            raise FormulaError("bad-formula", message, "")

    def run(self, scope: Mapping[str, object]) -> Amount:
        """The result, given the value of each folded name."""

        def look_up(node: ast.Name) -> object:
            name = fold(node.id)
            value = scope.get(name, {"true": True, "false": False}.get(name))
            if value is None:
                raise Blank
            return value

        try:
            result = SimpleEval(_OPERATORS, self._called, look_up).eval(self.text, self._tree)
        except Blank:
            return None
        if isinstance(result, str | Dice):
            return _dice(result) or result
        number = _number(result)
        return int(number) if number.denominator == 1 else float(number)
