"""The files of a folder as its list shows them. Only a few keys of each are looked at."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from sheetgen.choices import DEFAULT_GAME, KINDS
from sheetgen.editor.folder import Folder
from sheetgen.names import fold, in_order, match
from sheetgen.pipeline.reading import kind_in_folder
from sheetgen.problems import ProblemError
from sheetgen.read.source import read_source


class ListedFile(NamedTuple):
    name: str  # within the folder
    kind: str  # "" for one that cannot be read, or that is another program's
    title: str
    system: str = ""
    hero_class: str = ""
    icon: str = ""


def _first_name(value: object) -> str:
    if isinstance(value, list):
        return _first_name(value[0]) if value else ""
    if isinstance(value, dict):
        return _first_name(value.get("base") or value.get("name"))
    return value if isinstance(value, str) else ""


def _listed(path: Path, name: str) -> ListedFile:
    try:
        data: Mapping[str, object] = {fold(k): one for k, one in read_source(path).data.items()}
    except ProblemError:
        return ListedFile(name, "", name)
    kind = match(str(data.get("kind", "")), KINDS)
    kind = kind or ("hero" if "name" in data or kind_in_folder(path) else "")
    words = (_first_name(data.get(key)) for key in ("name", "base", "system", "class", "icon"))
    title, base, system, hero_class, icon = (word[:100] for word in words)
    if not system and kind != "party":  # a party that names no game takes its first member's
        system = DEFAULT_GAME
    return ListedFile(name, kind, title.strip() or base or name, system, hero_class, icon)


class Listing:
    """A file is read again only when it has changed."""

    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self._known: dict[tuple[Path, tuple[int, int, int]], ListedFile] = {}

    def files(self) -> list[ListedFile]:
        known = {
            key: self._known.get(key) or _listed(key[0], self.folder.name_of(key[0]))
            for key in self.folder.stamps().items()
        }
        self._known = known
        order = {kind: number for number, kind in enumerate((*KINDS, ""))}
        return sorted(
            known.values(), key=lambda one: (order[one.kind], in_order(one.title), one.name)
        )
