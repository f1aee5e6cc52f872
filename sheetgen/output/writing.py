"""Writes a file whole or not at all, and never over something that would be missed."""

import errno
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sheetgen.problems import Spot, fail

_FIXES = {
    errno.ENOSPC: ("the disk is full", "Free some space, or write elsewhere with -o."),
    errno.EDQUOT: ("the disk is full", "Free some space, or write elsewhere with -o."),
    errno.EROFS: ("the disk is read-only", "Write elsewhere with -o."),
}
_LOCKED = (
    "it is locked or its folder is read-only",
    "Close it in any viewer that has it open, or write elsewhere with -o.",
)


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        usual = _LOCKED if isinstance(error, PermissionError) else (str(error.strerror).lower(), "")
        if isinstance(error, FileExistsError | NotADirectoryError):
            usual = ("a file is where its folder should be", "Choose another name.")
        cause, fix = _FIXES.get(error.errno or 0, usual)
        fail(Spot(str(path)), "write", f"this cannot be written: {cause}", fix)


def make_room(path: Path) -> None:
    """Make the folder of a new file. A file that is there already is an error."""
    if os.path.lexists(path):
        fix = "Choose another name with -o."
        fail(Spot(str(path)), "overwrite", "this file already exists", fix)
    with explained(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        if not os.access(path.parent, os.W_OK):
            raise PermissionError


def write(path: Path, data: bytes, *, is_new: bool = False, follows_link: bool = False) -> None:
    """Replace a file in one step. With `is_new`, a file that is there already is an error.

    A link is itself replaced, unless `follows_link` says that the user named it.
    """
    if is_new:
        make_room(path)
    spot, target = Spot(str(path)), Path(os.path.realpath(path)) if follows_link else path
    with explained(path):
        is_there = os.path.exists(target) and not os.path.islink(target)
        mode = target.stat().st_mode if is_there else None
        if mode is not None and not stat.S_ISREG(mode):
            fail(spot, "write", "this is a folder or a device, not a file", "Choose another name.")
        if mode is not None and not mode & stat.S_IWUSR:
            fail(
                spot, "write", "this file is read-only", "Make it writable, or choose another name."
            )
        target.parent.mkdir(parents=True, exist_ok=True)
        _replace(target, data, mode)


def _replace(target: Path, data: bytes, mode: int | None) -> None:
    draft = target.with_name(f".sheetgen-{os.getpid()}-{os.urandom(4).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            if mode is not None:
                with suppress(PermissionError):  # a memory stick may have no permissions to set
                    draft.chmod(stat.S_IMODE(mode))
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()
