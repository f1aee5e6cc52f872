"""Finds the bold, italic and struck words in a paragraph.

This is stricter than Markdown, which reads `2*Brawn + 3*Nerve` as italics. It is also looser where
a script has no spaces between its words, so that Chinese can be bold.
"""

import re
import unicodedata
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

_STYLES = {
    "*": ("em",),
    "_": ("em",),
    "**": ("strong",),
    "__": ("strong",),
    "***": ("em", "strong"),
    "___": ("em", "strong"),
    "~~": ("s",),
}
_TOKEN = re.compile(
    r"(?P<code>(?<![\w`])`(?![\s`])[^`\n]{1,200}(?<!\s)`(?![\w`]))"
    r"|(?P<escaped>(?<!\\)\\[*`~]|(?<![\\¯])\\_|^\\[-+#>]|(?<=\d)\\\.(?= ))"
    r"|(?P<marks>\*+|_+|~+)"
    r"|[^*_~`\\]+|.",
    re.MULTILINE | re.DOTALL,
)
_BEFORE_A_WORD = "*_~\"'/-:;,.!?"
_FACTOR = re.compile(r"\d[\d.,/]*+(?![\w*])")
_DEEPEST = 8


class Run(NamedTuple):
    """Text that is all in one style. `styles` are HTML elements, from the outermost."""

    text: str
    styles: tuple[str, ...] = ()


class _Token(NamedTuple):
    kind: str | None
    text: str
    start: int


def _is_unspaced(char: str) -> bool:
    """Whether a character is from a script that puts no space between words."""
    return unicodedata.east_asian_width(char) in "WF" or "\u0e00" <= char <= "\u0eff"


def _starts_word(before: str) -> bool:
    category = unicodedata.category(before)
    is_wide_mark = _is_unspaced(before) and not before.isalnum()
    is_opener = category in ("Ps", "Pi", "Pd", "So")
    return before.isspace() or before in _BEFORE_A_WORD or is_opener or is_wide_mark


def _ends_word(after: str) -> bool:
    return _is_unspaced(after) or not (after.isalnum() or after in "({")


class _Paragraph:
    def __init__(self, text: str) -> None:
        self.text = f" {text} "
        self.tokens = [
            _Token(found.lastgroup, found[0], found.start() + 1) for found in _TOKEN.finditer(text)
        ]
        is_wordy = (char.isalnum() or unicodedata.category(char) == "So" for char in self.text)
        self.letters_before = list(accumulate(is_wordy, initial=0))
        self.opens: dict[int, str] = {}  # the marks that were used, by the token's index
        self.closes: dict[int, str] = {}

    def _around(self, token: _Token) -> tuple[str, str]:
        return self.text[token.start - 1], self.text[token.start + len(token.text)]

    def _could_multiply(self, token: _Token) -> bool:
        """As in `damage *2 with an axe`."""
        has_words_before = self.letters_before[token.start] > 0
        return has_words_before and bool(_FACTOR.match(self.text, token.start + 1))

    def _can_open(self, token: _Token) -> bool:
        before, after = self._around(token)
        if token.text not in _STYLES or after.isspace():
            return False
        if token.text == "*" and self._could_multiply(token):
            return False
        if _starts_word(before):
            return True
        is_double = token.text in ("**", "***", "~~")
        is_in_a_word = before.isalpha() and after.isalpha()
        return is_double and (_is_unspaced(before) or _is_unspaced(after) or is_in_a_word)

    def _can_close(self, opener: _Token, token: _Token) -> bool:
        before, after = self._around(token)
        has_words = self.letters_before[token.start] > self.letters_before[opener.start]
        if before.isspace() or not has_words:
            return False
        is_double = token.text in ("**", "***", "~~")
        outside = self._around(opener)[0]
        if _starts_word(outside) or _is_unspaced(outside) or _is_unspaced(before):
            return _ends_word(after) or (is_double and not (before.isalnum() and after.isdigit()))
        return self.text[opener.start + len(opener.text) : token.start].isalpha()

    def _split_triple(self, index: int, first: int) -> None:
        """`***` may be a `*` beside a `**`."""
        kind, text, start = self.tokens[index]
        parts = [_Token(kind, text[:first], start), _Token(kind, text[first:], start + first)]
        self.tokens[index : index + 1] = parts

    def pair_marks(self) -> None:
        waiting: list[int] = []
        index = 0
        while index < len(self.tokens):
            token = self.tokens[index]
            if token.kind == "marks" and index not in self.closes:
                marks = [self.tokens[one].text for one in waiting[-2:]]
                if len(marks) == 2 and "".join(marks) == token.text and marks[0] != marks[1]:
                    self._split_triple(index, len(marks[1]))
                    token = self.tokens[index]
                if not self._close(waiting, index) and self._can_open(token):
                    waiting = [*waiting[1 - _DEEPEST :], index]
            index += 1

    def _close(self, waiting: list[int], index: int) -> bool:
        token = self.tokens[index]
        for depth in reversed(range(len(waiting))):
            opener = self.tokens[waiting[depth]]
            is_part = opener.text == "***" and token.text in ("*", "**")
            if (opener.text == token.text or is_part) and self._can_close(opener, token):
                if is_part:
                    return self._close_part(waiting, depth, index)
                self.opens[waiting[depth]] = self.closes[index] = token.text
                del waiting[depth:]
                return True
        return False

    def _close_part(self, waiting: list[int], depth: int, index: int) -> bool:
        """In `***Bold** italic*`, the first mark is closed in two steps."""
        opener, marks = waiting[depth], self.tokens[index].text
        if any(used > opener for used in self.opens):
            return False
        self._split_triple(opener, 3 - len(marks))
        self.opens[opener + 1] = self.closes[index + 1] = marks
        del waiting[depth + 1 :]
        return True

    def runs(self) -> Iterator[Run]:
        styles: tuple[str, ...] = ()
        for index, (kind, text, _) in enumerate(self.tokens):
            if index in self.opens:
                styles += _STYLES[text]
            elif index in self.closes:
                styles = styles[: -len(_STYLES[text])]
            elif kind == "code":
                yield Run(text[1:-1], (*styles, "code"))
            else:
                yield Run(text[1:] if kind == "escaped" else text, styles)


def styled_runs(text: str) -> list[Run]:
    paragraph = _Paragraph(text)
    paragraph.pair_marks()
    runs: list[Run] = []
    for run in paragraph.runs():
        if runs and runs[-1].styles == run.styles:
            runs[-1] = Run(runs[-1].text + run.text, run.styles)
        else:
            runs.append(run)
    return runs
