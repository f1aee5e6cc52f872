"""A file as the editor has it: its text, and as much as can be made of that."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from sheetgen.editor.folder import version_of
from sheetgen.games.bundled import new_loader
from sheetgen.pipeline.drafts import read_so_far
from sheetgen.problems import KeyPath, Problem, ProblemError
from sheetgen.read.source import TomlSource, read_text
from sheetgen.rules.creature import Creature, Document
from sheetgen.schema.entry import Entry


class OpenFile:
    """`source` is None if it is not valid TOML, and `text` if it is not even text."""

    def __init__(self, name: str, path: Path, data: bytes, templates: Path | None) -> None:
        self.name, self.path, self.data, self.version = name, path, data, version_of(data)
        self.loader = new_loader(templates)
        self.text: str | None = None
        self.source: TomlSource | None = None
        self.document: Document | None = None
        self.problems: Sequence[Problem] = ()
        try:
            self.text = self._decoded()
            self.source = TomlSource(path, self.text)
        except ProblemError as error:
            self.problems = error.problems
        else:
            self.document, self.problems = read_so_far(self.source, self.loader)
        self._stamps = self._stamps_now()

    def _decoded(self) -> str:
        with suppress(UnicodeDecodeError):
            if b"\0" not in self.data:
                return self.data.decode("utf-8-sig").replace("\r\n", "\n")
        return read_text(self.path)  # which says what is wrong

    def _stamps_now(self) -> list[object]:
        stamps: list[object] = []
        for path in sorted(self.loader.inputs - {self.path}):
            with suppress(OSError, ValueError):
                stamps.append((path, path.stat().st_mtime_ns, path.stat().st_size))
        return stamps

    @property
    def is_current(self) -> bool:
        """Whether the other files that it uses are as they were."""
        return self._stamps == self._stamps_now()

    @property
    def stamp(self) -> str:
        """It changes whenever the file's pages may."""
        return version_of(repr((self.name, self.version, self._stamps)).encode(errors="replace"))

    @property
    def errors(self) -> list[Problem]:
        return [one for one in self.problems if one.level == "error"]

    @property
    def creature(self) -> Creature | None:
        is_one = self.document and self.document.kind in ("hero", "npc", "monster")
        return self.document.creatures[0] if self.document and is_one else None

    def _all_entries(self, document: Document) -> Iterator[Entry]:
        tops = [*(one.definition for one in document.creatures), *document.things, *document.cards]
        if document.kind == "pack":
            yield from (one for held in document.catalog.sections.values() for one in held.values())
        yield from (entry for top in tops for entry in top.within())

    @cached_property
    def entries(self) -> dict[KeyPath, Entry]:
        """Each entry in full, by where it is typed."""
        found = self._all_entries(self.document) if self.document else ()
        return {one.where.steps: one for one in found if one.where.source.path == self.path}
