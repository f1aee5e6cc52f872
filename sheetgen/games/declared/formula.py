"""Formulas: checked once against a short list of what they may hold, then run by simpleeval."""

import ast
import keyword
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple, Protocol

from simpleeval import SimpleEval

from sheetgen import limits
from sheetgen.dice import Amount, Dice, Die
from sheetgen.games.declared.arithmetic import (
    MANY,
    OPERATORS,
    Blank,
    FormulaError,
    Function,
    as_dice,
    number,
)
from sheetgen.games.declared.remembering import Answers, Ask, Remembered
from sheetgen.names import counted, fold, match, plain_maths, suggest
from sheetgen.threads import ONE_AT_A_TIME, without_warnings
lazy from sheetgen.games.declared.respelling import respelled

QUOTED = re.compile("(\"[^\"]*\"|'[^']*'|\u201c[^\u201d]*\u201d|\u2018[^\u2019]*\u2019)")
WORD_OR_QUOTED = re.compile(rf"{QUOTED.pattern}|\w+")

_DEEPEST = 60
_SYMBOLS = str.maketrans({"\u00d7": "*", "÷": "/", "≤": "<=", "≥": ">=", "≠": "!="})
_WORDS = ("if", "else", "and", "or", "not", "True", "False")  # those of a formula itself
_STRAIGHT = {"\u201c": '"', "\u2018": "'"}
_NODES = {
    *(ast.BinOp, ast.UnaryOp, ast.BoolOp, ast.And, ast.Or, ast.Compare, ast.IfExp, ast.Call),
    *OPERATORS,
}
"""What a formula may hold, besides names, numbers and texts."""
_CONSTANTS = {"true": True, "false": False, "blank": None}
_OVER_LISTS = ("sum", "count", "min", "max", "first", "last")
_OF_BLANKS = ("first", "last", "given")


class Scope(Protocol):
    """What names stand for, on one creature or on one of its entries."""

    def look_up(self, name: str) -> object:
        """The value of a folded name. None is a blank."""

    def each(self, list_name: str) -> Sequence[Scope]:
        """A scope for each of the creature's entries in a list."""

    def bound(self, function: Callable[..., object]) -> Callable[..., object]:
        """A function or a table, ready to be called on this creature's behalf."""

    def remarks(self) -> int:
        """How many warnings tables have given on this creature's behalf."""


class Vocabulary(NamedTuple):
    """What a formula may say. Names are folded, each to its spelling."""

    names: Mapping[str, str]
    functions: Mapping[str, Function]
    lists: Mapping[str, str]
    within: Callable[[str], Vocabulary]  # the same, with the names that a list's entries have
    advice: Callable[[str], str]  # for a name that means something, but not here


def _plain(text: str) -> str:
    """A formula with a keyboard's signs and quotes. What is between quotes stays as typed."""
    pieces = QUOTED.split(" ".join(text.split()))
    for index, piece in enumerate(pieces):
        if index % 2 == 0:
            pieces[index] = plain_maths(piece).translate(_SYMBOLS)
        elif quote := _STRAIGHT.get(piece[0]):
            pieces[index] = quote + piece[1:-1] + quote
    return "".join(pieces)


def _parse(text: str) -> ast.expr:
    try:
        with without_warnings():
            return ast.parse(text, mode="eval").body
    except SyntaxError, ValueError, RecursionError, MemoryError:
        fix = "Check its brackets and the spelling of its names, and that a sign joins its parts."
        if re.search(r"\b\d+d\d+", text):
            fix = "Put dice in quotes, as in '\"1d6\" + 2'."
        raise FormulaError("bad-formula", "this formula cannot be read", fix) from None


class _Gathering(NamedTuple):
    """A call whose arguments may be blank, or are worked out for each entry of a list."""

    function: str
    arguments: Sequence[Formula]
    list_name: str = ""

    def _results(self, scope: Scope) -> Iterator[object]:
        for one in scope.each(self.list_name) if self.list_name else [scope]:
            for argument in self.arguments:
                try:
                    yield argument.result(one)
                except Blank:
                    if self.function not in _OF_BLANKS:
                        raise

    def result(self, scope: Scope, functions: Mapping[str, Function]) -> object:
        if self.function not in _OF_BLANKS:
            return functions[self.function][0](list(self._results(scope)))
        given = (one for one in self._results(scope) if one not in ("", []))
        if self.function == "given":
            return next(given, None) is not None
        return next(given if self.function == "first" else reversed(list(given)), None)


class Formula:
    """`uses` are the folded names that it holds. `own_name` is never offered as a suggestion.

    One that is an argument within another is given as its tree, and has no text.
    """

    def __init__(
        self, source: str | ast.expr, words: Vocabulary, own_name: str = "", depth: int = 0
    ) -> None:
        self.text = _plain(source) if isinstance(source, str) else ""
        self.uses: set[str] = set()
        self.words, self._own_name = words, own_name
        self.called: dict[str, Callable[..., object]] = {}
        self._gatherings: dict[str, _Gathering] = {}
        self._folded: dict[str, str] = {}
        self._results = Remembered()
        tree = _parse(self._without_keywords()) if isinstance(source, str) else source
        self._tree = self._checked(tree, depth)

    def _without_keywords(self) -> str:
        """To Python, `def` and `for` are no names. `def_` is one, and it folds to the same."""

        def as_name(found: re.Match[str]) -> str:
            word = found[0]
            if word in _WORDS or not keyword.iskeyword(word):
                return word
            is_ours = fold(word) in self.words.names or match(word, self.words.functions)
            return f"{word}_" if is_ours else word

        return WORD_OR_QUOTED.sub(as_name, self.text)

    def parsed(self) -> ast.expr:
        """A tree of its own, as it was typed."""
        return _parse(self._without_keywords())

    def with_rounding(self, mark: str) -> str:
        """Its text, with a mark after the divisor of each `//`."""
        if "//" not in self.text:
            return self.text
        text = self._without_keywords()
        ends = (
            node.end_col_offset or 0
            for node in ast.walk(_parse(text))
            if isinstance(node, ast.BinOp) and isinstance(node.op, ast.FloorDiv)
        )
        data = text.encode()  # Python counts columns in bytes
        for end in sorted(ends, reverse=True):
            data = data[:end] + mark.encode() + data[end:]
        return data.decode()

    def _checked(self, node: ast.expr, depth: int) -> ast.expr:
        if depth > _DEEPEST:
            raise FormulaError("limit", "this formula is nested too deeply", "Split it in two.")
        match node:
            case ast.Name():
                self._check_name(node.id)
            case ast.Constant(value=int() | float() as value):
                number(value)
            case ast.Constant(value=str() as text) if text.isprintable():
                pass
            case ast.Call() if gathering := self._gathering(node, depth):
                name = f"#{len(self._gatherings)}"  # which no typed name can be
                self._gatherings[name] = gathering
                return ast.Name(name)
            case _:
                self._check_parts(node, depth)
        return node

    def _check_parts(self, node: ast.expr, depth: int) -> None:
        self._check_kind(node)
        if isinstance(node, ast.Call):
            self._check_call(node)
        for name, part in ast.iter_fields(node):
            if name != "func":
                setattr(node, name, self._checked_part(part, depth + 1))

    def _checked_part(self, part: object, depth: int) -> object:
        if isinstance(part, list):
            return [self._checked_part(one, depth) for one in part]
        if isinstance(part, ast.expr):
            return self._checked(part, depth)
        self._check_kind(part)
        return part

    def _check_kind(self, node: object) -> None:
        if type(node) in _NODES:
            return
        fix = "It may hold arithmetic, comparisons, `a if test else b`, functions and tables."
        if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
            fix = self.words.advice(node.attr) or fix
        raise FormulaError("bad-formula", "this is not something that a formula can do", fix)

    def _known_as(self, name: str) -> str:
        """The folded name that a word stands for: Guts_Glory is "Guts & Glory"."""
        folded, names = fold(name), self.words.names
        if folded in names or folded in _CONSTANTS:
            return folded
        return next((one for one in names if re.sub(r"\W", "", one) == folded), "")

    def _check_name(self, name: str) -> None:
        if not (folded := self._known_as(name)):
            others = [one for one in self.words.names.values() if fold(one) != fold(self._own_name)]
            fix = self.words.advice(name) or suggest(name, [*others, "true", "false"])
            raise FormulaError("unknown-name", f"{name} is not a name known here", fix)
        self.uses.add(folded)
        if folded in self.words.names:
            self._folded[name] = folded

    def _gathering(self, node: ast.Call, depth: int) -> _Gathering | None:
        function = fold(node.func.id) if isinstance(node.func, ast.Name) else ""
        own = self.words.functions.get(match(function, self.words.functions) or "")
        if (own and own[1] is not MANY) or not node.args or node.keywords:
            return None  # a game's table has the name
        first, *others = node.args
        list_name = self.words.lists.get(fold(first.id), "") if isinstance(first, ast.Name) else ""
        if list_name and function in _OVER_LISTS and len(others) == 1:
            words = self.words.within(list_name)
            argument = Formula(others[0], words, self._own_name, depth + 1)
            self.uses.add(fold(list_name))
            return _Gathering(function, [argument], list_name)
        if function not in _OF_BLANKS:
            return None
        arguments = [Formula(one, self.words, self._own_name, depth + 1) for one in node.args]
        self.uses.update(*(argument.uses for argument in arguments))
        return _Gathering(function, arguments)

    def _check_call(self, node: ast.Call) -> None:
        typed = node.func.id if isinstance(node.func, ast.Name) else ast.unparse(node.func)[:40]
        name = match(typed, self.words.functions) if isinstance(node.func, ast.Name) else None
        if name is None:
            fix = suggest(typed, [*self.words.functions, *_OF_BLANKS])
            raise FormulaError("unknown-name", f"{typed} is not a function or a table", fix)
        self.called[typed], counts = self.words.functions[name]
        if len(node.args) not in counts:
            least = counted(counts[0], "value") + (" or more" if counts is MANY else "")
            message = f"{name} needs {least} in its brackets, not {len(node.args)}"
            raise FormulaError("bad-formula", message, "")

    def _look_up(self, scope: Scope, name: str) -> object:
        if name in self._folded:
            value = scope.look_up(self._folded[name])
        elif name in self._gatherings:
            value = self._gatherings[name].result(scope, self.words.functions)
        else:
            value = _CONSTANTS[fold(name)]
        if value is None:
            raise Blank
        return value

    def _evaluated(self, scope: Scope, ask: Ask) -> object:
        functions = {name: scope.bound(function) for name, function in self.called.items()}
        with ONE_AT_A_TIME:  # its constructor changes the warnings' filters, and changes them back
            evaluator = SimpleEval(OPERATORS, functions, lambda node: ask(node.id))
        return evaluator.eval(self.text, self._tree)

    def result(self, scope: Scope) -> object:
        """Exactly, for use in further sums. Raises Blank."""
        if isinstance(self._tree, ast.Name):
            return self._look_up(scope, self._tree.id)
        ask = partial(self._look_up, scope)
        if (known := self._results.known(ask)) is not None:
            return known
        answers, remarks = Answers(ask), scope.remarks()
        result = self._evaluated(scope, answers.__getitem__)
        if scope.remarks() == remarks:  # the next creature must be warned too
            self._results.keep(answers, result)
        return result

    def run(self, scope: Scope) -> Amount:
        """As a page would print it."""
        try:
            result = self.result(scope)
        except Blank:
            return None
        if type(result) is int and abs(result) <= limits.NUMBER:
            return result
        if isinstance(result, Die):
            return result
        if isinstance(result, str | Dice):
            return as_dice(result) or result
        if isinstance(result, list) and all(isinstance(one, str) for one in result):
            return ", ".join(result)
        exact = number(result)
        return exact if isinstance(exact, int) else float(exact)


def read_formula(text: str, words: Vocabulary, own_name: str = "") -> Formula:
    """As it stands, if it can be read so; and else with its names taken as they print."""
    with suppress(FormulaError):
        return Formula(text, words, own_name)
    return respelled(text, words, own_name)
