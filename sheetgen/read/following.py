"""Follows the paths by which one file names another, but never round a loop."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NoReturn

from sheetgen import limits
from sheetgen.names import closest, series
from sheetgen.problems import Place, fail
from sheetgen.read.identify import kind_of
from sheetgen.read.paths import path_of
from sheetgen.read.source import check_file, read_source
from sheetgen.schema.places import Source
from sheetgen.schema.value_types import Typed


def _refuse_as_not_toml(reference: Typed[str], built_in: Sequence[str]) -> NoReturn:
    likely = closest(reference.value, built_in) or built_in
    choices = series([*(f'"{name}"' for name in likely), "the path of a .toml file"])
    if os.path.isdir(path_of(reference)):
        fault = "a folder, not a TOML file"
    else:
        fault = "neither a built-in name nor a TOML file" if built_in else "not a TOML file"
    fail(reference.where, "bad-path", f"{reference.value} is {fault}", f"Write {choices}.")


class FileTrail:
    """`inputs` is every path that was tried, and `sources` every file that was read."""

    def __init__(self) -> None:
        self.inputs: set[Path] = set()
        self.sources: list[Source] = []
        self._open: list[Path] = []  # each is named by the one before it
        self._read: dict[Path, Source] = {}

    def start_again(self) -> None:
        """Whatever is named next is read from disk."""
        self._read = {}

    def read(self, path: Path, named_at: Place | None = None) -> Source:
        self.inputs.add(path)
        if path not in self._read:
            self._read[path] = read_source(path, named_at)
            self.sources.append(self._read[path])
        return self._read[path]

    def path(self, reference: Typed[str], built_in: Sequence[str] = ()) -> Path:
        """That of a TOML file which exists. `built_in` are names that would have done instead."""
        path = path_of(reference)
        if path.suffix.lower() != ".toml":
            _refuse_as_not_toml(reference, built_in)
        self.inputs.add(path)
        check_file(path, reference.where)
        return path

    def is_open(self, path: Path) -> bool:
        return path.resolve() in self._open

    def follow(self, reference: Typed[str], *kinds: str, built_in: Sequence[str] = ()) -> Source:
        path = self.path(reference, built_in)
        source = self.read(path, reference.where)
        if self.is_open(path):
            loop = [*self._open[self._open.index(path.resolve()) :], path]
            message = f"{path.name} includes itself: {' -> '.join(p.name for p in loop)}"
            fail(reference.where, "loop", message, "Take this reference out.")
        if len(self._open) > limits.REFERENCE_DEPTH:
            message = f"files refer to files more than {limits.REFERENCE_DEPTH} deep, the limit"
            fail(reference.where, "limit", message)
        if (kind := kind_of(source)) not in kinds:
            message = f"{path.name} is of kind {kind}, but this needs kind {series(kinds)}"
            fix = f'If it is one, add kind = "{kinds[0]}" at its top.'
            fail(reference.where, "wrong-kind", message, fix)
        return source

    @contextmanager
    def inside(self, source: Source) -> Iterator[None]:
        self._open.append(source.path.resolve())
        try:
            yield
        finally:
            self._open.pop()
