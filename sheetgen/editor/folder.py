"""The folder that is being edited. Only its own TOML files and pictures are ever written."""

import os
import stat
from collections.abc import Iterator
from contextlib import suppress
from itertools import count, islice
from pathlib import Path, PurePosixPath

from sheetgen import limits
from sheetgen.output import writing
from sheetgen.output.seals import digest
from sheetgen.problems import Spot, fail

PICTURE_ENDINGS = (".jpg", ".png", ".webp", ".svg")
DELETED = ".deleted"
_DEEPEST, _MOST_FILES, _MOST_FOLDERS = 2, 2000, 200


class Stale(Exception):
    """The file is no longer as the page saw it."""


def version_of(data: bytes | None) -> str:
    return "" if data is None else digest(data).decode()


def _is_link(path: Path) -> bool:
    """A junction on Windows is one too."""
    try:
        status = path.lstat()
    except OSError:
        return False
    return stat.S_ISLNK(status.st_mode) or getattr(status, "st_reparse_tag", 0) == 0xA0000003


class Folder:
    """A file is known by its name within the folder, such as "heroes/wren.toml"."""

    def __init__(self, root: Path) -> None:
        self.root = root.resolve()

    def path(self, name: str, endings: tuple[str, ...] = (".toml",)) -> Path:
        parts = PurePosixPath(name).parts
        is_plain = parts and not any(char in name for char in "\\:\0") and ".." not in parts
        if not is_plain or name.startswith("/") or not name.lower().endswith(endings):
            fail(Spot(name), "bad-path", "the editor does not open this file")
        path = self.root
        for part in parts:
            path /= part
            if _is_link(path):
                message = "this is a link to somewhere else, and the editor follows none"
                fail(Spot(name), "bad-path", message, "Open the folder that it leads to.")
        return path

    def name_of(self, path: Path) -> str:
        return path.relative_to(self.root).as_posix()

    def _walk(self) -> Iterator[Path]:
        for parent, folders, names in islice(os.walk(self.root), _MOST_FOLDERS):
            here = Path(parent)
            is_deep = len(here.parts) - len(self.root.parts) >= _DEEPEST
            shown = sorted(one for one in folders if not one.startswith((".", "__")))
            folders[:] = [] if is_deep else [one for one in shown if not _is_link(here / one)]
            for name in sorted(names):
                if name.lower().endswith(".toml") and not name.startswith("."):
                    yield here / name

    def stamps(self) -> dict[Path, tuple[int, int, int]]:
        """Each TOML file, with something that changes whenever it does."""
        stamps = {}
        for path in islice(self._walk(), _MOST_FILES):
            with suppress(OSError):
                if stat.S_ISREG((status := path.lstat()).st_mode):
                    stamps[path] = status.st_mtime_ns, status.st_ctime_ns, status.st_size
        return stamps

    def read(self, name: str) -> bytes | None:
        """None, if there is no such file."""
        path = self.path(name)
        if not path.is_file():
            return None
        if path.stat().st_size > limits.FILE_BYTES:
            fail(Spot(name), "limit", f"this file is larger than {limits.FILE_BYTES // 10**6} MB")
        return path.read_bytes()

    def replace(self, name: str, old: bytes | None, new: bytes | None) -> None:
        """Only if the file still holds `old`. None stands for no file."""
        if self.read(name) != old:
            raise Stale
        if new is not None and len(new) > limits.FILE_BYTES:
            fail(Spot(name), "limit", f"a file holds at most {limits.FILE_BYTES // 10**6} MB")
        if new is not None:
            writing.write(self.path(name), new, is_new=old is None)
        elif old is not None:
            self.keep(f"{DELETED}/{PurePosixPath(name).stem}", ".toml", old)
            with writing.explained(self.path(name)):
                self.path(name).unlink()

    def keep(self, stem: str, ending: str, data: bytes) -> Path:
        """Write a file under a name that is free, unless it is there already."""
        for number in count(1):
            name = f"{stem}{f'-{number}' if number > 1 else ''}{ending}"
            path = self.path(name, (".toml", *PICTURE_ENDINGS))
            if not os.path.lexists(path):
                writing.write(path, data, is_new=True)
            if path.is_file() and path.read_bytes() == data:
                break
        return path
