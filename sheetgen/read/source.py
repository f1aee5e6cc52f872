"""A TOML file as read from disk, and places within it."""

import os
import re
import stat
import unicodedata
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import tomli

from sheetgen import limits
from sheetgen.problems import Place, Spot, fail
from sheetgen.read import syntax
from sheetgen.read.locate import Span, Steps, last_key, spans

_LONG_KEY = re.compile(rf"^[ \t\[]*+(?:[\w\"'-]++ *+\. *+){{{limits.NESTING * 4}}}", re.MULTILINE)
_DEEP = (
    rf"(?:[\[{{][^\[\]{{}}]*+){{{limits.NESTING}}}|(?:\.[^.=\n]{{1,40}}+){{{limits.NESTING * 4}}}"
)
_NOT_TEXT = {
    b"%PDF": "a PDF",
    b"PK\x03\x04": "a word processor's document or a zip archive",
    b"\xd0\xcf\x11\xe0": "a word processor's document",
    b"GIF8": "a picture",
    b"{\\rtf": "a rich-text document",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}


def _with_plain_line_ends(text: str) -> str:
    return re.sub(r"\r\n?", "\n", text)


class Source:
    """The text of a file and what it parses to."""

    def __init__(self, path: Path, text: str) -> None:
        self.path = path
        self.text = _with_plain_line_ends(text)
        self._lines: dict[int, str] = {}  # problems on one huge line share one copy of it
        self.data = self._parse()
        if len(self.data) > limits.LIST_ITEMS:
            message = f"this file has more than the limit of {limits.LIST_ITEMS:,} keys"
            fail(self.spot_at(0, 0), "limit", message)

    def _parse(self) -> dict[str, Any]:
        too_deep = f"this is nested more than {limits.NESTING} deep, which is the limit"
        if found := _LONG_KEY.search(self.text):
            fail(self.spot_at(*found.span()), "limit", too_deep)
        try:
            return tomli.loads(self.text)
        except tomli.TOMLDecodeError as error:
            if error.msg.startswith(("Cannot", "Duplicate")):
                start, end = last_key(self.text[: error.pos])
                message = f"{self.text[start:end][:60]} is given twice"
                fail(self.spot_at(start, end), "duplicate-key", message, syntax.KEEP_ONE)
            position = min(error.pos, len(self.text.rstrip("\n")))
            if error.pos >= len(self.text) and (quotes := re.findall("\"\"\"|'''", self.text)):
                position = self.text.rfind(quotes[-1]) if len(quotes) % 2 else position
            spot = self.spot_at(position, position)
            cause = syntax.explain(error.msg, spot.source_line, spot.column - 1)
            spot = spot._replace(column=cause.start + 1, width=cause.width)
            fail(spot, cause.code, cause.message, cause.fix)
        except RecursionError:
            fail(self._first(_DEEP), "limit", too_deep)
        except (ValueError, MemoryError):
            fail(self._first(r"[\d_]{99}"), "limit", "this number is far too large")

    def _first(self, pattern: str) -> Spot:
        found = re.search(pattern, self.text)
        return self.spot_at(*found.span()) if found else self.spot_at(0, 0)

    @cached_property
    def spans(self) -> dict[Steps, Span]:
        return spans(self.text)

    @property
    def top(self) -> "Where":
        return Where(self, ())

    def spot_at(self, start: int, end: int) -> Spot:
        line_start = self.text.rfind("\n", 0, start) + 1
        line_end = self.text.find("\n", start)
        line = self.text[line_start : len(self.text) if line_end < 0 else line_end]
        line = self._lines.setdefault(line_start, line)
        number = self.text.count("\n", 0, start) + 1
        return Spot(str(self.path), number, start - line_start + 1, end - start, line)

    def strings(self) -> Iterator[tuple[str, "Where"]]:
        """Every key and text in the file."""
        pending: list[tuple[Any, Where]] = [(self.data, self.top)]
        for value, where in pending:
            if isinstance(value, str):
                yield unicodedata.normalize("NFC", value), where
            elif isinstance(value, list):
                pending += [(item, where.inside(index)) for index, item in enumerate(value)]
            elif isinstance(value, dict):
                yield from ((name, where.inside(name).key) for name in value)
                pending += [(item, where.inside(name)) for name, item in value.items()]


class Where(NamedTuple):
    """The way to a value in a file. Its line and column are only worked out for a problem."""

    source: Source
    steps: Steps
    on_key: bool = False
    on_text: str = ""

    def inside(self, step: str | int) -> "Where":
        return Where(self.source, (*self.steps, step))

    @property
    def key(self) -> "Where":
        return self._replace(on_key=True)

    def pointing_at(self, text: str) -> "Where":
        """The same value, narrowed to some words within it."""
        return self._replace(on_text=text)

    @property
    def span(self) -> Span | None:
        return self.source.spans.get(self.steps) if self.steps else None

    def spot(self) -> Spot:
        span, text = self.span, self.source.text
        if not text:
            return Spot()
        if span is None:
            first_key = re.search(r"^[ \t]*+([^#\s][^\s=]*)", text, re.MULTILINE)
            return self.source.spot_at(*first_key.span(1) if first_key else (0, 0))
        start, end = span[:2] if self.on_key else span[2:4]
        if self.on_text and (found := text.find(self.on_text, start, end)) >= 0:
            start, end = found, found + len(self.on_text)
        return self.source.spot_at(start, end)


COMMAND_LINE = Source(Path("-"), "").top
"""The place of whatever no file gave. Paths given there start from the current folder."""


def check_file(path: Path, named_at: Place, what: str = "file") -> int:
    """The size of an ordinary file; anything else is a problem."""
    try:
        status = path.stat()
    except (FileNotFoundError, NotADirectoryError, ValueError):
        fix = "Check its spelling. A path in a file starts from that file's folder."
        fail(named_at, "missing-file", f"there is no {what} {path}", fix)
    except OSError as error:
        fail(named_at, "unreadable", f"{path} cannot be read: {error.strerror}")
    if not stat.S_ISREG(status.st_mode):
        kind = "a folder" if stat.S_ISDIR(status.st_mode) else "a device or a pipe"
        fail(named_at, "not-a-file", f"{path} is {kind}, not a {what}", f"Name the {what} itself.")
    return status.st_size


def read_text(path: Path, named_at: Place | None = None) -> str:
    """A file's text, with plain line ends. `named_at` is any reference that led here."""
    whole = Spot(str(path), 1, 1)
    if check_file(path, named_at or Spot(str(path))) > limits.FILE_BYTES:
        message = f"this file is larger than {limits.FILE_BYTES // 10**6} MB, which is the limit"
        fail(whole, "limit", message, "Split it into several packs.")
    try:
        data = path.read_bytes()
    except OSError as error:
        fail(named_at or whole, "unreadable", f"{path} cannot be read: {error.strerror}")
    for signature, what in _NOT_TEXT.items():
        if data.startswith(signature):
            fix = "Give the .toml file, saved as plain text."
            fail(named_at or whole, "not-toml", f"{path.name} is {what}, not a TOML file", fix)
    if b"\0" in data[:8]:
        fail(whole, "encoding", "this file is saved as UTF-16, not UTF-8", syntax.SAVE_AS_UTF8)
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        lines = re.split(rb"\r\n?|\n", error.object[: error.start])
        spot = Spot(str(path), len(lines), len(lines[-1]) + 1)
        message = "this file is saved in an old encoding, such as a Windows code page, not UTF-8"
        fail(spot, "encoding", message, syntax.SAVE_AS_UTF8)
    return _with_plain_line_ends(text)


def read_source(path: Path, named_at: Place | None = None) -> Source:
    source = Source(path, read_text(path, named_at))
    if not source.data:
        fix = "`sheetgen new` writes one to start from."
        fail(Spot(str(path), 1, 1), "empty-file", "this file is empty", fix)
    return source


def _spelling(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def beside(source: Source, typed: str) -> Path:
    """A path typed in a file, whichever system's letter case and accents it was typed with."""
    path = source.path.parent
    for part in Path(typed).parts:
        if not os.path.exists(path / part) and os.access(path, os.R_OK) and os.path.isdir(path):
            on_disk = {
                _spelling(os.fsencode(name).decode(errors="replace")): name
                for name in os.listdir(path)
            }
            path /= on_disk.get(_spelling(part), part)
        else:
            path /= part
    return path
