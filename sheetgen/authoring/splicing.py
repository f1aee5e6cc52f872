"""Where in a TOML text a statement begins and ends, and the splices that add or cut one."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from sheetgen.problems import KeyPath
from sheetgen.read.locate import Statement, statements

_COMMA = re.compile(r"(?:\s|#[^\n]*+)*+,")
_REST_OF_LINE = re.compile(r"[ \t]*+,?[ \t]*+(#[^\n]*+)?\n")
_SPACES = re.compile(r"[ \t]*+")


class Splice(NamedTuple):
    """`text` takes the place of what lies between two offsets."""

    start: int
    end: int
    text: str = ""


def inserting(at: int, text: str) -> Splice:
    return Splice(at, at, text)


def spliced(text: str, splices: Sequence[Splice]) -> str:
    for start, end, new in sorted(splices, reverse=True):
        text = text[:start] + new + text[end:]
    return text


class TomlText:
    """A valid text that ends with a line break."""

    def __init__(self, text: str) -> None:
        self.text, self.statements = text, statements(text)

    def at(self, path: KeyPath) -> Statement | None:
        return next((one for one in self.statements if one.steps == path), None)

    def under(self, path: KeyPath) -> list[Statement]:
        """The statements that together give a value, without those that are inside them."""
        found: list[Statement] = []
        for one in self.statements:
            is_inside_the_last = found and one.span.key_start < found[-1].span.value_end
            if one.steps[: len(path)] == path and not is_inside_the_last:
                found.append(one)
        return found

    def typed_in(self, table: KeyPath) -> list[Statement]:
        return [one for one in self.statements if one.table == table and not one.span.is_header]

    def line_start(self, offset: int) -> int:
        return self.text.rfind("\n", 0, offset) + 1

    def line_end(self, one: Statement) -> int:
        """Just past the line break that follows it."""
        return self.text.index("\n", one.span.value_end) + 1

    def indent(self, one: Statement) -> str:
        return self.text[self.line_start(one.span.key_start) : one.span.key_start]

    def has_own_lines(self, one: Statement) -> bool:
        rest = _REST_OF_LINE.match(self.text, one.span.value_end)
        comma = self.comma_after(one) if one.is_in_brackets else None
        return bool(rest and not self.indent(one).strip() and (comma or 0) < rest.end())

    def comments_start(self, one: Statement) -> int:
        """Where the comments begin that stand right above a statement with lines of its own."""
        earlier = (other.span.value_end for other in self.statements)
        limit = max((end for end in earlier if end <= one.span.key_start), default=0)
        start = self.line_start(one.span.key_start)
        while start > limit and (above := self.line_start(start - 1)) >= limit:
            if not self.text[above:start].lstrip().startswith("#"):
                break
            start = above
        return start

    def comma_after(self, one: Statement) -> int | None:
        found = _COMMA.match(self.text, one.span.value_end)
        return found.end() - 1 if found else None

    def with_comma(self, one: Statement) -> list[Splice]:
        return [] if self.comma_after(one) else [inserting(one.span.value_end, ",")]

    def after(self, one: Statement, new: str) -> list[Splice]:
        """On a line of its own, if the statement before it has one."""
        if not one.is_in_brackets:
            return [inserting(self.line_end(one), f"{self.indent(one)}{new}\n")]
        if self.has_own_lines(one):
            line = f"{self.indent(one)}{new},\n"
            return [*self.with_comma(one), inserting(self.line_end(one), line)]
        return [inserting(one.span.value_end, f", {new}")]

    def before(self, item: Statement, new: str) -> list[Splice]:
        if self.has_own_lines(item):
            return [inserting(self.comments_start(item), f"{self.indent(item)}{new},\n")]
        return [inserting(item.span.key_start, f"{new}, ")]

    def cutting(self, one: Statement, *, keeps_comment: bool) -> list[Splice]:
        """A comment at the end of its own line may go with it. Every other comment stays."""
        start, end = one.span.key_start, one.span.value_end
        if self.has_own_lines(one):
            if keeps_comment and (comment := self.text.find("#", end, self.line_end(one))) > 0:
                return [Splice(start, comment)]
            start = self.line_start(start)
            has_gap_above = one.span.is_header and self.text.endswith("\n\n", 0, start)
            return [Splice(start - 1 if has_gap_above else start, self.line_end(one))]
        if comma := self.comma_after(one):
            spaces = _SPACES.match(self.text, comma + 1)
            return [Splice(start, end), Splice(comma, spaces.end() if spaces else comma + 1)]
        earlier = [other for other in self.typed_in(one.table) if other.span.value_end < start]
        if earlier and (comma := self.comma_after(earlier[-1])):
            gap = self.text[comma + 1 : start]
            return [Splice(comma, end, gap if "\n" in gap else "")]
        return [Splice(start, end)]

    def with_items_swapped(self, path: KeyPath, index: int) -> str:
        """An item of a list exchanged with the next. Comments go along where lines can."""
        first, second = self.under((*path, index)), self.under((*path, index + 1))
        if not (self.has_own_lines(first[0]) and self.has_own_lines(second[0])):
            a, b = (slice(one[0].span.key_start, one[0].span.value_end) for one in (first, second))
            swaps = [Splice(a.start, a.stop, self.text[b]), Splice(b.start, b.stop, self.text[a])]
            return spliced(self.text, swaps)
        if second[0].is_in_brackets and (comma := self.with_comma(second[0])):
            return TomlText(spliced(self.text, comma)).with_items_swapped(path, index)
        swaps = []
        for leaving, coming in ((first, second), (second, first)):
            lines = "".join(self.text[run] for run in self._runs(coming))
            head, *others = self._runs(leaving)
            swaps += [Splice(head.start, head.stop, lines)]
            swaps += [Splice(run.start, run.stop) for run in others]
        return spliced(self.text, swaps)

    def _runs(self, parts: Sequence[Statement]) -> list[slice]:
        """The lines of an item's statements, and the comments above and between them."""
        runs: list[slice] = []
        for one in parts:
            if runs and not self.text[runs[-1].stop : self.comments_start(one)].strip():
                runs[-1] = slice(runs[-1].start, self.line_end(one))
            else:
                runs.append(slice(self.comments_start(one), self.line_end(one)))
        return runs
