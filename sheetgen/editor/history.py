"""Every change that the editor has made, so that each can be undone and made again."""

import time
from typing import NamedTuple

from sheetgen.editor.folder import Folder, Stale
from sheetgen.problems import Spot, fail

_MOST_STEPS, _MOST_BYTES = 1000, 100_000_000
_PAUSE = 2.0  # seconds, after which typing in one field is another step


class Revision(NamedTuple):
    """None stands for no file."""

    name: str
    before: bytes | None
    after: bytes | None
    field: str = ""  # that was typed in
    made_at: float = 0


class History:
    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self.done: list[Revision] = []
        self.undone: list[Revision] = []

    def change(self, name: str, before: bytes | None, after: bytes | None, field: str = "") -> None:
        if before == after:
            return
        self.folder.replace(name, before, after)
        now, last = time.monotonic(), self.done[-1] if self.done else None
        goes_on = last and field and (last.name, last.field, last.after) == (name, field, before)
        if last and goes_on and now - last.made_at < _PAUSE and not self.undone:
            before = self.done.pop().before
        self.done.append(Revision(name, before, after, field, now))
        self.undone.clear()
        while len(self.done) > _MOST_STEPS or self._size() > _MOST_BYTES:
            del self.done[0]

    def _size(self) -> int:
        return sum(len(one.before or b"") + len(one.after or b"") for one in self.done)

    def _move(self, taken: list[Revision], given: list[Revision], *, is_back: bool) -> str:
        """Gives the name of the file."""
        if not taken:
            return ""
        name, before, after, *_ = taken[-1]
        try:
            self.folder.replace(name, *((after, before) if is_back else (before, after)))
        except Stale:
            taken[:] = [one for one in taken if one.name != name]
            message = f"{name} has been changed by another program since, so it is left as it is"
            fail(Spot(name), "changed", message)
        given.append(taken.pop())
        return name

    def undo(self) -> str:
        return self._move(self.done, self.undone, is_back=True)

    def redo(self) -> str:
        return self._move(self.undone, self.done, is_back=False)
