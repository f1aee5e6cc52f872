"""A hero in the making, and the tidy, commented TOML that it becomes."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from sheetgen.authoring.editing import TomlEditor
from sheetgen.games.bundled import new_loader
from sheetgen.games.engine import Paragraphs
from sheetgen.pipeline.reading import read
from sheetgen.problems import Problem, ProblemError
from sheetgen.read.values import ValuesSource

_OPENING = "# A hero for sheetgen. Change anything here, then print it with `sheetgen build`.\n"
_CLOSING = """
# portrait = "picture.jpg"
# notes = "Any text, with **bold** and *italic*."
"""
_STATS = """
# As they are now, before modifiers. New keys go above this table.
[stats]
"""


class Draft:
    """A key that is None, "" or an empty list is not given. Every other key is written."""

    def __init__(
        self, path: Path, paragraphs: Paragraphs, templates: Path | None = None, /, **keys: object
    ) -> None:
        self.path, self.keys = path, keys
        self.stats: dict[str, object] = {}
        self._paragraphs = paragraphs
        self._loader = new_loader(templates)

    def add(self, key: str, item: object) -> None:
        items = self.keys.get(key)
        self.keys[key] = [*items, item] if isinstance(items, list | tuple) else [item]

    def _given(self) -> dict[str, object]:
        return {key: value for key, value in self.keys.items() if value not in (None, "", [], ())}

    def _in_order(self) -> Iterator[tuple[str, str]]:
        """Each key, with the lines above it. Those in no paragraph make a last one."""
        given = self._given()
        others = {key: "" for key in given if not any(key in one for one in self._paragraphs)}
        gap = ""
        for paragraph in (*self._paragraphs, others):
            for key, comment in paragraph.items():
                if key in given:
                    yield key, f"{gap}# {comment}\n" if comment else gap
                    gap = ""
            gap = "\n"

    def text(self) -> str:
        editor = TomlEditor(self.path, _OPENING)
        for key, above in self._in_order():
            editor.set((key,), self.keys[key], above=above)
        editor = TomlEditor(self.path, editor.text + _CLOSING + (_STATS if self.stats else ""))
        for name, value in self.stats.items():
            editor.set(("stats", name), value)
        return editor.text

    def problems(self) -> Sequence[Problem]:
        source = ValuesSource(self.path, self._given() | {"stats": self.stats})
        try:
            return read(source, self._loader).warnings
        except ProblemError as error:
            return error.problems
