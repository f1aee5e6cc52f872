"""Paragraphs, lists, headings, quotations and tables, which markdown-it finds."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token

from sheetgen.pages.text.direction import is_right_to_left
from sheetgen.pages.text.inline import as_it_is, inline_tokens, plain_words
from sheetgen.pages.text.setter import Setter
from sheetgen.pages.text.signs import GUARD, IsValue, guard_signs, opens_with_amount

_LETTER = re.compile(r"[^\W_]")
_CELL_EDGE = re.compile(r"(?<!\\)\|")
_MOST_COLUMNS = 30
_LONGEST_HEADING = 120  # of a column, which every row repeats if it is set as lines
_BULLET = "\u2022"


@cache
def _parser(*, tables: bool) -> MarkdownIt:
    """It finds blocks only. What is within them is for `inline`."""
    parser = MarkdownIt("zero", {"xhtmlOut": False}).disable(["inline", "text_join"])
    return parser.enable(["list", "heading", "blockquote", "hr", *(["table"] if tables else [])])


def _tables_are_within_limits(tokens: Sequence[Token]) -> bool:
    columns = 0
    for token, following in pairwise(tokens):
        if token.type == "table_open":
            columns = 0
        elif token.type == "th_open":
            columns += 1
            if columns > _MOST_COLUMNS or len(following.content) > _LONGEST_HEADING:
                return False
    return True


def _as_plain_lines(text: str) -> Iterator[Token]:
    for paragraph in re.split(r"\n\s*\n", text):
        yield Token("paragraph_open", "p", 1, block=True)
        yield Token("inline", "", 0, content=paragraph, level=1)
        yield Token("paragraph_close", "p", -1, block=True)


def _cells(row: str) -> list[str]:
    return _CELL_EDGE.split(row.lstrip("> \t").removeprefix("|").rstrip().removesuffix("|"))


def _with_enough_headings(tokens: Sequence[Token], text: str) -> str:
    """Markdown drops the cells of a row that is longer than the headings."""
    lines = text.split("\n")
    for start, end in (one.map for one in tokens if one.type == "table_open" and one.map):
        missing = max(len(_cells(row)) for row in lines[start:end]) - len(_cells(lines[start]))
        for number, cell in ((start, "| "), (start + 1, "|-")) if missing > 0 else ():
            lines[number] = lines[number].rstrip().removesuffix("|") + cell * missing + "|"
    return "\n".join(lines)


def _parse(text: str) -> list[Token]:
    tokens = _parser(tables=True).parse(text)
    if (widened := _with_enough_headings(tokens, text)) != text:
        tokens = _parser(tables=True).parse(widened)
    if not _tables_are_within_limits(tokens):
        tokens = _parser(tables=False).parse(text)
    kept = "".join(token.content + token.info for token in tokens)
    if len(_LETTER.findall(kept)) < len(_LETTER.findall(text)):  # lists were nested too deeply
        return list(_as_plain_lines(text))
    return tokens


def _lists(tokens: Sequence[Token]) -> Iterator[tuple[Token, list[tuple[Token, str]]]]:
    """Each list, with each of its items and that item's first words."""
    unclosed: list[tuple[Token, list[tuple[Token, str]]]] = []
    for index, token in enumerate(tokens):
        if token.type.endswith("list_open"):
            unclosed.append((token, []))
        elif token.type == "list_item_open":
            has_words = tokens[index + 1].type == "paragraph_open"
            words = tokens[index + 2].content.removeprefix(GUARD) if has_words else ""
            unclosed[-1][1].append((token, words))
        elif token.type.endswith("list_close"):
            yield unclosed.pop()


def _mark_items(tokens: Sequence[Token], is_value: IsValue) -> None:
    """An item shows the mark that was typed. Only a mark that is no sign becomes a bullet."""
    lists = list(_lists(tokens))
    has_plus = any(opening.markup == "+" for opening, _ in lists)
    has_bullets = False
    for opening, items in lists:
        is_one_more_bullet = has_bullets and opening.markup == "*"
        is_alone = len(items) == 1 and not (opening.level or is_one_more_bullet)
        could_be_signs = has_plus or is_alone
        if any(not words or opens_with_amount(words, is_value) for _, words in items):
            could_be_signs = True
        is_bulleted = opening.type == "bullet_list_open" and not could_be_signs
        has_bullets = has_bullets or is_bulleted
        marks = [_BULLET if is_bulleted else item.info + item.markup for item, _ in items]
        opening.attrs = {"style": f"--mark-length:{max(map(len, marks))}"}
        for (item, _), mark in zip(items, marks, strict=True):
            item.attrSet("data-mark", mark)


def _with_labelled_tables(tokens: Sequence[Token], setter: Setter) -> Iterator[Token]:
    """Each cell knows its heading, for when the table is too wide and is set as lines."""
    headings: list[str] = []
    column, closing = 0, ""
    for index, token in enumerate(tokens):
        if token.type == "table_open":
            headings = []
            has_rows = any(one.type == "tbody_open" for one in _until_closed(tokens, index))
            opening, closing = setter.around("table" if has_rows else "table_of_headings")
            yield as_it_is(opening)
            token.attrSet("id", "table/")
        elif token.type == "tr_open":
            column = 0
        elif token.type == "th_open":
            headings.append(plain_words(tokens[index + 1].content, setter))
        elif token.type == "td_open":
            if headings[column]:
                token.attrSet("data-heading", headings[column])
            column += 1
        yield token
        if token.type == "table_close":
            yield as_it_is(closing)


def _until_closed(tokens: Sequence[Token], start: int) -> Iterator[Token]:
    """The tokens within the block that opens at `start`."""
    index = start + 1
    while tokens[index].level > tokens[start].level:
        yield tokens[index]
        index += 1


def _fill_in_words(tokens: Sequence[Token], setter: Setter) -> None:
    """A whole list or table has one direction."""
    right_to_left = False
    for index, token in enumerate(tokens):
        if token.nesting == 1 and token.level == 0:
            within = _until_closed(tokens, index)
            right_to_left = is_right_to_left(" ".join(one.content for one in within))
            if right_to_left:
                token.attrSet("dir", "rtl")
        if token.type == "inline":
            token.children = list(inline_tokens(token.content, setter, right_to_left))
        elif token.type == "paragraph_open" and tokens[index - 1].type == "list_item_open":
            token.hidden = tokens[index + 2].hidden = True  # so that it follows the item's mark
        elif token.type.startswith("heading_"):
            token.tag = "h4"


def to_html(text: str, setter: Setter) -> str:
    def is_value(word: str) -> bool:
        return setter.fill(word) is not None

    tokens = _parse(guard_signs(text, is_value))
    _mark_items(tokens, is_value)
    _fill_in_words(tokens, setter)
    parser = _parser(tables=True)
    labelled = list(_with_labelled_tables(tokens, setter))
    return str(parser.renderer.render(labelled, parser.options, {})).strip()
