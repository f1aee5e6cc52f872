"""Changes a user's file in place, keeping its comments, order, spellings and line ends.

Each change is a splice into the text, so whatever it does not touch stays as it was typed.
"""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from sheetgen.authoring.draft import inline, pair
from sheetgen.names import match
from sheetgen.read.locate import Span
from sheetgen.read.source import Source, read_text

_BOM = "\ufeff"
_COMMA = re.compile(r"(?>(?:\s|#[^\n]*+)*),")


class Editor:
    def __init__(self, path: Path) -> None:
        original = path.read_bytes()
        self._mark = _BOM * original.startswith(_BOM.encode())
        self._line_end = "\r\n" if b"\r\n" in original else "\n"
        self._source = Source(path, read_text(path).removesuffix("\n") + "\n")

    @property
    def text(self) -> str:
        return self._source.text

    @property
    def data(self) -> bytes:
        return (self._mark + self.text.replace("\n", self._line_end)).encode()

    def _splice(self, *changes: tuple[int, int, str]) -> None:
        """Put each text in the place of what lies between its two offsets."""
        text = self.text
        for start, end, new in reversed(changes):
            text = text[:start] + new + text[end:]
        self._source = Source(self._source.path, text)

    def _key(self, *spellings: str) -> str:
        typed = (match(spelling, self._source.data) for spelling in spellings)
        return next(filter(None, typed), spellings[0])

    def _dotted(self, key: str) -> list[Span]:
        """The lines that give a table piece by piece, as in `stats.STR = "d6"`."""
        spans = self._source.spans
        inner = {span for steps, span in spans.items() if steps[0] == key and len(steps) > 1}
        if spans[key,].is_header or spans[key,] not in inner:
            return []
        lines: list[Span] = []
        for span in sorted(inner):
            if not lines or span.key_start > lines[-1].value_end:
                lines.append(span)
        return lines

    def _add_line(self, line: str, after: Span) -> None:
        end = self.text.index("\n", after.value_end)
        self._splice((end, end, f"\n{line}"))

    def _add_key(self, line: str) -> None:
        """A new key of the file itself goes above its first [header]."""
        spans = self._source.spans.values()
        header = min((one.key_start for one in spans if one.is_header), default=len(self.text))
        above = (one for one in spans if one.key_start < header)
        self._add_line(line, max(above, key=lambda one: one.value_end))

    def _add_item(self, item: str, whole: Span, last: Span | None) -> None:
        """To a list or an inline table: on a line of its own, if the last item has one."""
        if last is None:
            self._splice((whole.value_start + 1, whole.value_start + 1, item))
            return
        end, comma = last.value_end, _COMMA.match(self.text, last.value_end)
        indent = self.text[self.text.rfind("\n", 0, last.key_start) + 1 : last.key_start]
        line_end = self.text.index("\n", comma.end() if comma else end)
        if indent.strip() or line_end >= whole.value_end:
            self._splice((end, end, f", {item}"))
        else:
            self._splice((end, end, "," * (not comma)), (line_end, line_end, f"\n{indent}{item},"))

    def set(self, value: object, *spellings: str) -> None:
        key = self._key(*spellings)
        if span := self._source.spans.get((key,)):
            self._splice((span.value_start, span.value_end, inline(value)))
        else:
            self._add_key(pair(key, value))

    def set_stat(self, name: str, value: object) -> None:
        key, spans = self._key("stats"), self._source.spans
        stats = self._source.data.get(key, {})
        last = spans[key, list(stats)[-1]] if stats else None
        if typed := match(name, stats):
            span = spans[key, typed]
            self._splice((span.value_start, span.value_end, inline(value)))
        elif (key,) not in spans or self._dotted(key):
            self._add_key(f"{key}.{pair(name, value)}")
        elif spans[key,].is_header:
            self._add_line(pair(name, value), last or spans[key,])
        else:
            self._add_item(pair(name, value), spans[key,], last)

    def append(self, name: str, value: str | Mapping[str, Any], short_key: str = "name") -> None:
        """Add to a list, in whichever way the file has written it."""
        key, spans, new = self._key(name), self._source.spans, inline(value)
        old, span = self._source.data.get(key), spans.get((key,))
        if span is None:
            self._add_key(pair(key, [value]))
        elif span.is_header:
            self._add_table(key, value if isinstance(value, Mapping) else {short_key: value})
        elif isinstance(old, list):
            self._add_item(new, span, spans.get((key, len(old) - 1)))
        elif lines := self._dotted(key):
            texts = [pair(key, [old, value]), *[""] * (len(lines) - 1)]
            changes = zip(lines, texts, strict=True)
            self._splice(*((one.key_start, one.value_end, text) for one, text in changes))
        else:
            start, end = span.value_start, span.value_end
            self._splice((start, start, "["), (end, end, f", {new}]"))

    def _add_table(self, key: str, table: Mapping[str, Any]) -> None:
        """Under a [[header]] of its own, after the others. A lone [header] becomes the first."""
        if isinstance(self._source.data[key], dict):
            start, end = self._source.spans[key,][:2]
            self._splice((start, start, "["), (end, end, "]"))
        spans = self._source.spans
        header = self.text[slice(*spans[key, 0][:2])]
        within = (span for steps, span in spans.items() if steps[0] == key)
        lines = ["", header, *(pair(*item) for item in table.items())]
        self._add_line("\n".join(lines), max(within, key=lambda one: one.value_end))
