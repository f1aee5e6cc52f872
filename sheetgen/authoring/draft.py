"""A hero in the making, and the tidy, commented TOML that it becomes."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import tomlkit

from sheetgen.pipeline.reading import read
from sheetgen.read.loader import Loader
from sheetgen.rules.creature import Document

_LINE = 96
_PARAGRAPHS = (
    ("system", "name", "player", "class", "rank", "level", "race", "packs", "rank_ups"),
    ("combat_skills", "skills", "traits", "flaws", "hooks", "electives"),
    ("weapons", "armor", "shield", "gear", "companions"),
)
_COMMENTS = {
    "packs": "Where abilities and gear come from. The starter pack is unofficial.",
    "rank_ups": "One for each rank gained. `sheetgen rank-up` adds the next.",
    "combat_skills": "Beyond those that come with the class.",
    "electives": "Borrowed from other classes: see `sheetgen list abilities`.",
    "weapons": 'A name, or a table: { name = "Old Faithful", base = "Sword" }.',
}


def inline(value: Any) -> str:
    """A value on one line."""
    if isinstance(value, Mapping):
        return f"{{ {', '.join(pair(*item) for item in value.items())} }}"
    if isinstance(value, list):
        return f"[{', '.join(map(inline, value))}]"
    return str(tomlkit.item(value).as_string())


def pair(name: str, value: Any) -> str:
    return f"{tomlkit.key(name).as_string()} = {inline(value)}"


def _line(name: str, value: Any) -> str:
    line = pair(name, value)
    if len(line) > _LINE and isinstance(value, list):
        return f"{name} = [\n" + "".join(f"  {inline(item)},\n" for item in value) + "]"
    return line


class Draft:
    def __init__(self, path: Path, **keys: Any) -> None:
        self.path, self.keys = path, keys
        self.stats: dict[str, object] = {}
        self._loader = Loader()

    def add(self, key: str, item: object) -> None:
        self.keys.setdefault(key, []).append(item)

    def text(self) -> str:
        lines = [
            "# A hero for sheetgen. Change anything here, then print it with `sheetgen build`."
        ]
        for paragraph in _PARAGRAPHS:
            for key in filter(self.keys.get, paragraph):
                is_apt = key in _COMMENTS and (key != "weapons" or not self.keys.get("system"))
                is_apt &= key != "packs" or "starter" in self.keys[key]
                lines += [f"# {_COMMENTS[key]}"] if is_apt else []
                lines.append(_line(key, self.keys[key]))
            lines += [""] * bool(lines[-1])
        lines += [
            '# portrait = "picture.jpg"',
            '# notes = "Any text, with **bold** and *italic*."',
            "",
        ]
        lines += ["# As they are now, before modifiers. New keys go above this table.", "[stats]"]
        return "\n".join([*lines, *(_line(*stat) for stat in self.stats.items()), ""])

    def read(self) -> Document:
        """The hero as it stands. Raises the problems, if it has errors."""
        return read(self.path, self._loader, self.text())
