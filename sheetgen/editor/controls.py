"""The parts of a form. templates/controls/ has a macro for each kind of widget."""

import json
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from sheetgen.editor.advice import Advice
from sheetgen.names import fold
from sheetgen.problems import KeyPath
from sheetgen.rules.creature import Budget


class Location(NamedTuple):
    """Where a value is, or would go."""

    path: KeyPath  # as if every list and table were written out in full
    typed: KeyPath  # as it is in the file, where a lone value may stand for either
    short_key: str = ""  # what the nearest lone value on the way stands for
    is_lone_key: bool = False

    def inside(self, step: str | int, short_key: str = "") -> Location:
        return Location((*self.path, step), (*self.typed, step), short_key or self.short_key)

    def alone(self, step: str | int) -> Location:
        """Inside a list or a table for which a lone value stands."""
        return self._replace(path=(*self.path, step), is_lone_key=isinstance(step, str))

    @property
    def id(self) -> str:
        steps = [fold(step) if isinstance(step, str) else step for step in self.path]
        words = "-".join(str(step) for step in steps if str(step).isascii() and str(step).isalnum())
        return f"{words[:60]}-{zlib.crc32(json.dumps(steps).encode()):x}"


TOP = Location((), ())


@dataclass
class Control:
    widget: str
    label: str
    at: Location
    value: object = None
    help: str = ""
    hint: str = ""  # what it comes to if it is left empty
    holds: str = "text"  # or "number" or "toml"
    offers: str = ""  # what its picker searches: see `offers.py`
    options: Sequence[tuple[object, str]] = ()  # each value, with its words
    adds: str = "entry"  # to a list; or "one", its only entry; or "by name", as in { Fight = 4 }
    takes_pictures: bool = False
    is_required: bool = False
    is_open: bool = False
    note: str = ""  # beside a row's name
    figure: str = ""  # its die or its number, as it comes out
    drawing: str = ""  # the address of its picture
    budget: Budget | None = None
    head: list[Control] = field(default_factory=list)  # those that stand side by side
    children: list[Control] = field(default_factory=list)
    advice: list[Advice] = field(default_factory=list)

    @property
    def id(self) -> str:
        return f"{self.widget}-{self.at.id}"

    @property
    def path(self) -> KeyPath:
        """For a change to it. A lone value is changed where it stands."""
        return self.at.path[:-1] if self.at.is_lone_key else self.at.path

    @property
    def level(self) -> str:
        """Of the worst of its problems."""
        levels = [one.level for one in self.advice]
        return next((one for one in ("error", "warning") if one in levels), "")

    def within(self) -> Iterator[Control]:
        yield self
        for child in (*self.head, *self.children):
            yield from child.within()
