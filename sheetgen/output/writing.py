"""Writes a file whole or not at all, and never over something that would be missed."""

import errno
import io
import logging
import os
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sheetgen.output.job import MAKER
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
_MARKS = {".png": f"Software\0{MAKER}", ".html": f'name="generator" content="{MAKER}"'}


def _why_to_keep(path: Path) -> str | None:
    foreign = "sheetgen did not make it"
    with _explained(path):  # a viewer's lock can forbid even reading
        data = path.read_bytes()
    if mark := _MARKS.get(path.suffix.lower()):
        return None if mark.encode() in data[:1000] else foreign
    from pypdf import PdfReader

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    try:
        pdf = PdfReader(io.BytesIO(data))
        if "/AcroForm" in pdf.root_object:
            return "it has form fields, which may hold a player's entries"
        if not (pdf.metadata and pdf.metadata.creator == MAKER):
            return foreign
        return "someone has written on it" if any(page.annotations for page in pdf.pages) else None
    except Exception:  # whatever cannot be read as one of ours is not one of ours
        return foreign


def check_replaceable(path: Path, inputs: Iterable[Path], *, force: bool) -> None:
    if not os.path.isfile(path):
        return
    spot = Spot(str(path))
    if any(os.path.exists(one) and os.path.samefile(one, path) for one in inputs):
        fail(
            spot,
            "overwrite",
            "this is one of the inputs, so it is kept",
            "Choose another name with -o.",
        )
    if not force and path.stat().st_size and (reason := _why_to_keep(path)):
        fix = "Move it away, choose another name with -o, or replace it with --force."
        fail(spot, "overwrite", f"this file is kept, since {reason}", fix)


@contextmanager
def _explained(path: Path) -> Iterator[None]:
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
    with _explained(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        if not os.access(path.parent, os.W_OK):
            raise PermissionError


def write(path: Path, data: bytes, *, is_new: bool = False) -> None:
    """Replace a file in one step. With `is_new`, a file that is there already is an error."""
    if is_new:
        make_room(path)
    spot, target = Spot(str(path)), Path(os.path.realpath(path))
    with _explained(path):
        mode = target.stat().st_mode if os.path.exists(target) else None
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
