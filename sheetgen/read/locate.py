"""Finds where each key and value stands, in text that the TOML parser has already accepted."""

import re
from functools import lru_cache
from typing import NamedTuple

import tomli

from sheetgen import limits
from sheetgen.problems import KeyPath

_STRING = r'''
      """(?:[^"\\]++|\\.|"(?!""))*+"{3,5}
    | \'\'\'(?:[^']++|'(?!''))*+'{3,5}
    | "(?:[^"\\]++|\\.)*+"
    | '[^']*+'
'''
_TOKEN = re.compile(
    rf"(?:[ \t\r]++|\#[^\n]*+)*+ ( {_STRING} | [^\s\[\]{{}},=.\"'\#]++ | . | \Z )",
    re.VERBOSE | re.DOTALL,
)
_BRACKET = re.compile(
    rf"(?: [^\[\]{{}}\"'\#]++ | \#[^\n]*+ | {_STRING} )*+ (.|\Z)", re.VERBOSE | re.DOTALL
)


class Span(NamedTuple):
    """Offsets into the text. An item of a list is its own key; a header is both."""

    key_start: int
    key_end: int
    value_start: int
    value_end: int
    is_header: bool = False


class Statement(NamedTuple):
    """A [header], a `key = value`, or an item of a list in brackets."""

    steps: KeyPath
    table: KeyPath  # the table or the list that it is typed in
    span: Span
    is_in_brackets: bool


class _Scanner:
    def __init__(self, text: str) -> None:
        self.text, self.tokens = text, _TOKEN.finditer(text)
        self.spans: dict[KeyPath, Span] = {}
        self.statements: list[Statement] = []
        self.token, self.start, self.end, self.last_end = "", 0, 0, 0
        self.final: Span | None = None  # the innermost key whose value ends the text
        self.advance()

    def advance(self) -> None:
        if found := next(self.tokens, None):
            self.last_end = self.end
            self.token, (self.start, self.end) = found[1], found.span(1)

    def skip(self, *tokens: str) -> None:
        while self.token in tokens:
            self.advance()

    def skip_items(self) -> None:
        """Go straight to the bracket that closes this list or table."""
        depth = 0
        for found in _BRACKET.finditer(self.text, self.start):
            depth += 1 if found[1] in "[{" else -1
            if depth < 0 or not found[1]:
                break
        self.tokens = _TOKEN.finditer(self.text, found.start(1))
        self.advance()

    def key(self) -> list[str]:
        parts: list[str] = []
        while self.token not in ("=", "]", ""):
            if self.token[0] in "\"'":
                parts += tomli.loads(f"{self.token}=0")
            elif self.token != ".":
                parts.append(self.token)
            self.advance()
        return parts

    def pair(self, table: KeyPath, *, is_in_brackets: bool = False) -> None:
        start, parts = self.start, self.key()
        end = self.last_end
        self.advance()
        span = Span(start, end, *self.value((*table, *parts)))
        self.statements.append(Statement((*table, *parts), table, span, is_in_brackets))
        if not self.token:
            self.final = self.final or span
        for length in range(1, len(parts) + 1):
            self.spans.setdefault((*table, *parts[:length]), span)

    def value(self, steps: KeyPath) -> tuple[int, int]:
        start, closer = self.start, {"[": "]", "{": "}"}.get(self.token)
        self.advance()
        if closer is None:
            while self.token not in ("", "\n", ",", "]", "}"):
                self.advance()
            return start, self.last_end
        index = 0
        self.skip("\n")
        while self.token not in (closer, ""):
            if index == limits.LIST_ITEMS:  # no reader looks inside what is over the limit
                self.skip_items()
            elif closer == "}":
                self.pair(steps, is_in_brackets=True)
            else:
                item = self.value((*steps, index))
                self.spans[(*steps, index)] = Span(*item, *item)
                self.statements.append(Statement((*steps, index), steps, Span(*item, *item), True))
            index += 1
            self.skip("\n", ",")
        self.advance()
        return start, self.last_end

    def header(self, lengths: dict[KeyPath, int]) -> KeyPath:
        start = self.start
        self.advance()
        is_list = self.token == "["
        self.skip("[")
        name_start, parts = self.start, self.key()
        self.skip("]")
        span = Span(start, self.last_end, start, self.last_end, is_header=True)
        if not self.token:
            self.final = span._replace(key_start=name_start)
        steps: KeyPath = ()
        for number, part in enumerate(parts, 1):
            steps = (*steps, part)
            self.spans.setdefault(steps, span)
            if is_list and number == len(parts):
                lengths[steps] = lengths.get(steps, 0) + 1
            if steps in lengths:
                steps = (*steps, lengths[steps] - 1)
        self.spans[steps] = span
        self.statements.append(Statement(steps, (), span, False))
        return steps


@lru_cache(maxsize=2)  # a changed text is scanned to check it, and again for the next change
def _scan(text: str) -> _Scanner:
    scanner = _Scanner(text)
    table: KeyPath = ()
    lengths: dict[KeyPath, int] = {}
    scanner.skip("\n")
    while scanner.token:
        if scanner.token == "[":
            table = scanner.header(lengths)
        else:
            scanner.pair(table)
        scanner.skip("\n")
    return scanner


def spans(text: str) -> dict[KeyPath, Span]:
    """The span of everything in a document, by the keys and indexes that lead to it."""
    return _scan(text).spans


def statements(text: str) -> list[Statement]:
    """In the order in which they begin."""
    return sorted(_scan(text).statements, key=lambda one: one.span.key_start)


def last_key(text: str) -> tuple[int, int]:
    """The offsets of the last key in a document that breaks off after a value or in a header."""
    final = _scan(text).final
    return (final.key_start, final.key_end) if final else (len(text), len(text))
