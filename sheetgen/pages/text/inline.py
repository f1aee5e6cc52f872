"""The words of one paragraph, heading or cell, as tokens for markdown-it to write."""

import re
from collections.abc import Iterator

from markdown_it.token import Token
from markupsafe import Markup

from sheetgen.pages.text import direction
from sheetgen.pages.text.emphasis import Run, styled_runs
from sheetgen.pages.text.line_breaks import unwrapped
from sheetgen.pages.text.setter import UNBROKEN, Setter
from sheetgen.pages.text.signs import GUARD
from sheetgen.read.references import PLACEHOLDER


def as_it_is(html: str) -> Token:
    return Token("html_inline", "", 0, content=str(html))


def _words(text: str, setter: Setter, *, is_styled: bool) -> Iterator[Token]:
    for number, line in enumerate(text.split("\n")):
        if number:
            yield Token("hardbreak", "br", 0)
        for index, part in enumerate(UNBROKEN.split(line) if is_styled else [line]):
            words = Token("text", "", 0, content=part)
            if index % 2:
                opening, closing = map(as_it_is, setter.around("unbroken"))
                yield from (opening, words, closing)
            else:
                yield words


def _with_values(text: str, setter: Setter) -> Iterator[Token]:
    start = 0
    for found in PLACEHOLDER.finditer(text):
        if html := setter.fill(found[1]):
            yield from _words(text[start : found.start()], setter, is_styled=True)
            yield as_it_is(html)
            start = found.end()
    yield from _words(text[start:], setter, is_styled=True)


def _with_plain_values(text: str, setter: Setter) -> str:
    def plain(found: re.Match[str]) -> str:
        return Markup(setter.fill(found[1]) or "").striptags() or found[0]

    return PLACEHOLDER.sub(plain, text)


def _change_of_style(old: tuple[str, ...], new: tuple[str, ...]) -> Iterator[Token]:
    kept = min(len(old), len(new))
    while old[:kept] != new[:kept]:
        kept -= 1
    yield from (Token(f"{tag}_close", tag, -1) for tag in reversed(old[kept:]))
    yield from (Token(f"{tag}_open", tag, 1) for tag in new[kept:])


def plain_words(typed: str, setter: Setter) -> str:
    """The same words with no styles."""
    runs = styled_runs(typed.replace(GUARD, ""))
    return _with_plain_values("".join(run.text for run in runs), setter)


def inline_tokens(typed: str, setter: Setter, right_to_left: bool) -> Iterator[Token]:
    runs = styled_runs(unwrapped(typed.replace(GUARD, "")))
    is_two_way = right_to_left or direction.has_right_to_left(typed)
    if is_two_way:
        runs = [Run(_with_plain_values(text, setter), styles) for text, styles in runs]
        if not direction.can_be_styled([run.text for run in runs], right_to_left):
            runs = [Run("".join(run.text for run in runs))]
    open_styles: tuple[str, ...] = ()
    for text, styles in runs:
        yield from _change_of_style(open_styles, styles)
        yield from (
            _words(text, setter, is_styled=False) if is_two_way else _with_values(text, setter)
        )
        open_styles = styles
    yield from _change_of_style(open_styles, ())
