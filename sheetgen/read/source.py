"""A TOML file as read from disk, and the lines and columns of its values."""

import re
import stat
from functools import cached_property
from pathlib import Path
from typing import NoReturn

import tomli

from sheetgen import limits
from sheetgen.problems import KeyPath, Place, Spot, fail
from sheetgen.schema.places import Source, Where
lazy from sheetgen.read import locate, syntax

_LONG_KEY = re.compile(rf"^[ \t\[]*+(?:[\w\"'-]++ *+\. *+){{{limits.NESTING * 4}}}", re.MULTILINE)
_DEEP = (
    rf"(?:[\[{{][^\[\]{{}}]*+){{{limits.NESTING}}}|(?:\.[^.=\n]{{1,40}}+){{{limits.NESTING * 4}}}"
)
_SAVE_AS_UTF8 = 'Save it as UTF-8: in Notepad, choose "Save as", then "Encoding: UTF-8".'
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


class TomlSource(Source):
    """The text of a file and what it parses to. What only a problem needs is imported for one."""

    def __init__(self, path: Path, text: str) -> None:
        super().__init__(path, {})
        self.text = _with_plain_line_ends(text)
        self._lines: dict[int, str] = {}  # problems on one huge line share one copy of it
        self.data = self._parse()
        if len(self.data) > limits.LIST_ITEMS:
            message = f"this file has more than the limit of {limits.LIST_ITEMS:,} keys"
            fail(self.spot_at(0, 0), "limit", message)

    def _parse(self) -> dict[str, object]:
        too_deep = f"this is nested more than {limits.NESTING} deep, which is the limit"
        if found := _LONG_KEY.search(self.text):
            fail(self.spot_at(*found.span()), "limit", too_deep)
        try:
            return tomli.loads(self.text)
        except tomli.TOMLDecodeError as error:
            self._refuse(error)
        except RecursionError:
            fail(self._first(_DEEP), "limit", too_deep)
        except ValueError, MemoryError:
            fail(self._first(r"[\d_]{99}"), "limit", "this number is far too large")

    def _refuse(self, error: tomli.TOMLDecodeError) -> NoReturn:
        if error.msg.startswith(("Cannot", "Duplicate")):
            start, end = locate.last_key(self.text[: error.pos])
            message = f"{self.text[start:end][:60]} is given twice"
            fail(self.spot_at(start, end), "duplicate-key", message, syntax.KEEP_ONE)
        position = min(error.pos, len(self.text.rstrip("\n")))
        if error.pos >= len(self.text) and (quotes := re.findall("\"\"\"|'''", self.text)):
            position = self.text.rfind(quotes[-1]) if len(quotes) % 2 else position
        spot = self.spot_at(position, position)
        cause = syntax.explain(error.msg, spot.source_line, spot.column - 1)
        spot = spot._replace(column=cause.start + 1, width=cause.width)
        fail(spot, cause.code, cause.message, cause.fix)

    def _first(self, pattern: str) -> Spot:
        found = re.search(pattern, self.text)
        return self.spot_at(*found.span()) if found else self.spot_at(0, 0)

    @cached_property
    def spans(self) -> dict[KeyPath, locate.Span]:
        return locate.spans(self.text)

    def spot_at(self, start: int, end: int) -> Spot:
        line_start = self.text.rfind("\n", 0, start) + 1
        line_end = self.text.find("\n", start)
        line = self.text[line_start : len(self.text) if line_end < 0 else line_end]
        line = self._lines.setdefault(line_start, line)
        number = self.text.count("\n", 0, start) + 1
        return Spot(str(self.path), number, start - line_start + 1, end - start, line)

    def spot_of(self, where: Where) -> Spot:
        span = self.spans.get(where.steps)
        if span is None:
            first_key = re.search(r"^[ \t]*+([^#\s][^\s=]*)", self.text, re.MULTILINE)
            start, end = first_key.span(1) if first_key else (0, 0)
        elif where.on_key:
            start, end = span.key_start, span.key_end
        else:
            start, end = span.value_start, span.value_end
        if where.on_text and (found := self.text.find(where.on_text, start, end)) >= 0:
            start, end = found, found + len(where.on_text)
        return self.spot_at(start, end)._replace(key_path=where.steps)

    def header_of(self, steps: KeyPath) -> str:
        span = self.spans.get(steps)
        return self.text[span.key_start : span.key_end] if span and span.is_header else ""


def check_file(path: Path, named_at: Place, what: str = "file") -> int:
    """The size of an ordinary file; anything else is a problem."""
    try:
        status = path.stat()
    except FileNotFoundError, NotADirectoryError, ValueError:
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
        fail(whole, "encoding", "this file is saved as UTF-16, not UTF-8", _SAVE_AS_UTF8)
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        lines = re.split(rb"\r\n?|\n", error.object[: error.start])
        spot = Spot(str(path), len(lines), len(lines[-1]) + 1)
        message = "this file is saved in an old encoding, such as a Windows code page, not UTF-8"
        fail(spot, "encoding", message, _SAVE_AS_UTF8)
    return _with_plain_line_ends(text)


def read_source(path: Path, named_at: Place | None = None) -> TomlSource:
    source = TomlSource(path, read_text(path, named_at))
    if not source.data:
        fix = "`sheetgen new` writes one to start from."
        fail(Spot(str(path), 1, 1), "empty-file", "this file is empty", fix)
    return source
