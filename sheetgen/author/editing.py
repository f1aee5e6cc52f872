"""Changes a user's file in place, keeping its comments, order, spellings and line ends."""

from collections.abc import Mapping, MutableMapping
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, Array

from sheetgen.author.draft import inline
from sheetgen.names import match
from sheetgen.problems import Spot, fail
from sheetgen.read.source import read_text

_BOM = "\ufeff"


class Editor:
    def __init__(self, path: Path) -> None:
        original = path.read_bytes()
        self._mark = _BOM * original.startswith(_BOM.encode())
        self._line_end = "\r\n" if b"\r\n" in original else "\n"
        try:
            self._document = tomlkit.parse(read_text(path))
        except TOMLKitError as error:
            fail(
                Spot(str(path)),
                "cannot-edit",
                f"this file cannot be edited: {error}",
                "Change it by hand.",
            )

    def _key(self, *spellings: str) -> str:
        typed = (match(spelling, self._document) for spelling in spellings)
        return next(filter(None, typed), spellings[0])

    def set(self, value: object, *spellings: str) -> None:
        self._document[self._key(*spellings)] = value

    def set_stat(self, name: str, value: object) -> None:
        stats: MutableMapping[str, object] = self._document.setdefault(
            self._key("stats"), tomlkit.table()
        )
        stats[match(name, stats) or name] = value

    def append(self, name: str, value: str | Mapping[str, Any], short_key: str = "name") -> None:
        """Add to a list, in whichever way the file has written it."""
        key, new = self._key(name), tomlkit.value(inline(value))
        old = self._document.get(key)
        as_table = value if isinstance(value, Mapping) else {short_key: value}
        if isinstance(old, AoT):
            old.append(tomlkit.item({**as_table}).add(tomlkit.nl()))
        elif isinstance(old, Array):
            old.append(new)
        else:
            items = [] if old is None else [inline(self._document.item(key).unwrap())]
            self._document[key] = tomlkit.value(f"[{', '.join([*items, inline(value)])}]")

    @property
    def text(self) -> str:
        return self._document.as_string()

    @property
    def data(self) -> bytes:
        return (self._mark + self.text.replace("\n", self._line_end)).encode()
