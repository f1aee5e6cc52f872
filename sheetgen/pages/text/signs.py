"""Tells a sign from markup at the start of a line: `> 5 succeeds` is no quotation.

A sign gets a GUARD in front of it, which keeps the Markdown parser from seeing it.
"""

import re
from collections.abc import Callable
from itertools import pairwise

from sheetgen.pages.text.line_breaks import LEAST_WRAPPED

GUARD = "\ufffe"  # no text that was read can hold it

type IsValue = Callable[[str], bool]
"""Whether a word is the name of one of the game's values."""

_ITEM_MARK = re.compile(r"[ \t]*+(?:(?:[-+*]|\d{1,9}[.)])[ \t]++)?")
_ITEM = re.compile(r"[ \t]*+(?:[-+*]|\d{1,9}[.)])[ \t]")
_YEAR = re.compile(r"\d{4}\. ")
_RULE = re.compile(r"[ \t]*+([-*])(?:[ \t]*+\1){2,}[ \t]*+")
_AMOUNT = re.compile(r"[*_(]*+(?:[\d{=<>+\-.½¼¾\u2212]|[dD]\d|[A-Z]{1,4}\b(?<!\bA)(?<!\bI))")
_WORD = re.compile(r"\w+")
_COMPARISON = re.compile(r"^[ \t]*+(?:[<≤≥]|=(?!=)|>=)", re.MULTILINE)
_HEADING = re.compile(r"(#{1,6})[ \t]++(\S.*)")
_TABLE_RULE = re.compile(r"[ \t|:]*+-[-|: \t]*+")
_SENTENCE_ENDS = (".", "!", "?", '"', "\u201d")


def opens_with_amount(text: str, is_value: IsValue) -> bool:
    """Whether a +, -, * or > before these words could be arithmetic."""
    word = _WORD.match(text)
    return bool(_AMOUNT.match(text) or (word and is_value(word[0])))


def _opens_quote(after_mark: str, is_value: IsValue) -> bool:
    words = after_mark.lstrip("> \t")
    if not after_mark.startswith((" ", "\t")) or not words:
        return False
    if words.startswith("- "):
        words = words[2:].lstrip()
    return not (words[:1].islower() or opens_with_amount(words, is_value))


def _continues_quote(after_mark: str, line_above: str) -> bool:
    words = after_mark.strip()
    if not words:
        return True
    if not after_mark.startswith((" ", "\t")):
        return False
    is_list_item = re.match(r"[-+*] |\d+[.)] ", words) is not None
    is_wrapped = not line_above.rstrip().endswith(_SENTENCE_ENDS)
    return is_wrapped or is_list_item or not _AMOUNT.match(words)


def _guarded_heading(line: str) -> str:
    """`# of targets` and `# Targets: 3` mean a number."""
    found = _HEADING.fullmatch(line.rstrip())
    if not found:
        return GUARD + line
    marks, title = found.groups()
    is_title = title[0].isalpha() and not title[0].islower() and not re.search("[:=#]", title)
    if len(marks) == 1 and not is_title:
        return GUARD + line
    if title.endswith(f" {marks}"):
        return line
    return line.rstrip() + GUARD  # or a closing # would be dropped


class _Lines:
    """Reads lines in order, since what a sign means can depend on the line above."""

    def __init__(self, text: str, is_value: IsValue) -> None:
        self.is_value = is_value
        self.compares = bool(_COMPARISON.search(text))
        self.quoted_above: str | None = None
        self.is_in_table = False
        self.above = ""

    def _ends_a_list(self, line: str, below: str) -> bool:
        """Markdown would add it to the item above. That is right only if the item goes on."""
        item, next_item = _ITEM.match(self.above), _ITEM.match(below)
        if not item or not line or line[0].isspace() or line[0].islower() or _ITEM.match(line):
            return False
        is_mid_list = bool(next_item and next_item[0].strip()[-1] == item[0].strip()[-1])
        is_mid_emphasis = self.above.count("**") % 2 == 1
        return len(self.above) < LEAST_WRAPPED and not (is_mid_list or is_mid_emphasis)

    def _is_quote(self, after_mark: str) -> bool:
        if self.quoted_above is not None:
            return _continues_quote(after_mark, self.quoted_above)
        return not self.compares and _opens_quote(after_mark, self.is_value)

    def _with_guard(self, line: str) -> str:
        """Step over the marks of lists and quotations, to whatever they hold."""
        start, is_quoted, is_item = 0, False, False
        while not _RULE.fullmatch(line, start):
            mark = _ITEM_MARK.match(line, start)
            assert mark
            if mark[0].strip() and is_item:  # as in `1. - 2 to hit`
                break
            if mark.end() > start:
                start, is_item = mark.end(), is_item or bool(mark[0].strip())
            elif line.startswith(">", start) and self._is_quote(line[start + 1 :]):
                start, is_quoted = start + 1, True
            else:
                break
        marks, rest = line[:start], line[start:]
        self.quoted_above = line if is_quoted else None
        if rest.startswith("#"):
            return marks + _guarded_heading(rest)
        if is_item or rest.startswith((">", "_")):  # a row of underscores is a blank to write in
            return marks + GUARD + rest
        return line

    def guarded(self, line: str, below: str) -> str:
        ends_table = self.is_in_table and "|" not in line
        ends_list, opens_paragraph = self._ends_a_list(line, below), not self.above.strip()
        self.above = line
        if opens_paragraph and _YEAR.match(line):
            return GUARD + line
        if "|" in line and _TABLE_RULE.fullmatch(line):
            self.is_in_table = True
        elif ends_table or ends_list:
            self.is_in_table = False
            return "\n" + self._with_guard(line)  # or it would be read as more of them
        return self._with_guard(line)


def guard_signs(text: str, is_value: IsValue) -> str:
    lines = _Lines(text, is_value)
    return "\n".join(lines.guarded(*pair) for pair in pairwise([*text.split("\n"), ""]))
