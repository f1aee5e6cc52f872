"""Where a value was given: in which source, and at which key path."""

import unicodedata
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from sheetgen import resources
from sheetgen.problems import KeyPath, Spot


class Source:
    """The values of one file. `path` is where it is, or would be: paths in it start from there."""

    def __init__(self, path: Path, data: dict[str, object]) -> None:
        self.path, self.data = path, data

    @property
    def top(self) -> Where:
        return Where(self, ())

    @cached_property
    def is_bundled(self) -> bool:
        return resources.is_bundled(self.path)

    def spot_of(self, where: Where) -> Spot:
        return Spot(str(self.path), key_path=where.steps)

    def header_of(self, steps: KeyPath) -> str:
        """The [header] that opens this table, if one does."""
        return ""

    def strings(self) -> Iterator[tuple[str, Where]]:
        """Every key and text in the file."""
        pending: list[tuple[object, Where]] = [(self.data, self.top)]
        for value, where in pending:
            if isinstance(value, str):
                yield unicodedata.normalize("NFC", value), where
            elif isinstance(value, list):
                pending += [(item, where.inside(index)) for index, item in enumerate(value)]
            elif isinstance(value, dict):
                yield from ((name, where.inside(name).key) for name in value)
                pending += [(item, where.inside(name)) for name, item in value.items()]


class Where(NamedTuple):
    """The way to a value. Its line and column, or its cell, are only worked out for a problem."""

    source: Source
    steps: KeyPath
    on_key: bool = False
    on_text: str = ""
    missing_key: str = ""

    def inside(self, step: str | int) -> Where:
        return Where(self.source, (*self.steps, step))

    @property
    def key(self) -> Where:
        return self._replace(on_key=True)

    def pointing_at(self, text: str) -> Where:
        """The same value, narrowed to some words within it."""
        return self._replace(on_text=text)

    def lacking(self, key: str) -> Where:
        """The same table, where a key of this name would go."""
        return Where(self.source, self.steps, self.on_key, self.on_text, key)

    def spot(self) -> Spot:
        spot = self.source.spot_of(self)
        if self.missing_key and spot.file and spot.key_path == self.steps:
            return spot._replace(key_path=(*self.steps, self.missing_key))
        return spot


class LooseSource(Source):
    """Values that stand for a whole file, and are not typed anywhere in it."""

    def spot_of(self, where: Where) -> Spot:
        return Spot(str(self.path))


class _CommandLine(Source):
    def spot_of(self, where: Where) -> Spot:
        return Spot()


COMMAND_LINE = _CommandLine(Path("-"), {}).top
"""The place of whatever no file gave. Paths given there start from the current folder."""
