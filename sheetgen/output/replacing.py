"""Which files a build may replace or remove: only those that nobody would miss."""

import io
import logging
import os
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import NamedTuple, NoReturn

lazy from pypdf import PdfReader

from sheetgen.output import seals
from sheetgen.output.job import FORM_MAKER, MAKER
from sheetgen.output.manifest import manifest_in
from sheetgen.output.writing import explained
from sheetgen.problems import Spot, fail

_MARKS = {".png": f"Software\0{MAKER}", ".html": f'name="generator" content="{MAKER}"'}
_FOREIGN = "sheetgen did not make it"
_FILLED_IN = "it began as a form, and may hold a player's entries"
_WAYS_OUT = "Move it away, choose another name with -o, or replace it with --force."


class Output(NamedTuple):
    """A file that is about to be written."""

    path: Path
    origin: bytes = b""  # see `seals`. Empty if the user named the file with -o.
    is_named: bool = False
    is_form: bool = False
    is_partial: bool = False  # it has only some cards, or only what changed


def _why_to_keep_changed(data: bytes, output: Output) -> str | None:
    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    try:
        pdf = PdfReader(io.BytesIO(data))
        creator = pdf.metadata.creator if pdf.metadata else None
        if "/AcroForm" in pdf.root_object or creator == FORM_MAKER:
            return _FILLED_IN
        if creator != MAKER:
            return _FOREIGN
        if any(page.annotations for page in pdf.pages):
            return "someone has written on it"
    except Exception:  # whatever cannot be read as one of ours is not one of ours
        return _FOREIGN
    return _FILLED_IN if output.is_form else None


def _why_to_keep(output: Output) -> str | None:
    with explained(output.path):  # a viewer's lock can forbid even reading
        data = output.path.read_bytes()
    if not data:
        return None
    if mark := _MARKS.get(output.path.suffix.lower()):
        return None if mark.encode() in data[:1000] else _FOREIGN
    if output.is_partial and not ((held := manifest_in(data)) and held.is_partial):
        return "it is whole, and this would be only a part"
    origin = seals.origin_of_untouched(data)
    if origin is None:
        return _why_to_keep_changed(data, output)
    is_anothers = origin and output.origin and origin != output.origin
    return "it was built from another file" if is_anothers else None


def _keep(path: Path, reason: str, fix: str) -> NoReturn:
    fail(Spot(str(path)), "overwrite", f"this file is kept, since {reason}", fix)


def check_replaceable(output: Output, inputs: Iterable[Path], *, force: bool) -> None:
    path = output.path
    if os.path.islink(path) and not output.is_named:
        if not force:
            fix = (
                "Delete the link, replace it with --force, or name it with -o to write through it."
            )
            _keep(path, "it is a link to somewhere else", fix)
    elif os.path.isfile(path):
        if any(os.path.exists(one) and os.path.samefile(one, path) for one in inputs):
            _keep(path, "it is one of the inputs", "Choose another name with -o.")
        if not force and (reason := _why_to_keep(output)):
            _keep(path, reason, _WAYS_OUT)


def remove_outdated_pictures(
    named_after: Path, current: Collection[Path], inputs: Collection[Path]
) -> None:
    """Remove what an earlier build of `x.png` made as `x-….png`, if it is still as we wrote it."""
    folder, stem = named_after.parent, named_after.stem.casefold()
    kept = {path.name.casefold() for path in current}
    used = {os.path.realpath(path) for path in inputs}
    for path in folder.glob("*.[pP][nN][gG]"):
        name = path.name.casefold()
        if not name.startswith(stem) or name in kept or os.path.realpath(path) in used:
            continue
        if path.is_file() and not path.is_symlink() and os.access(path, os.R_OK):
            with explained(path):
                if seals.is_untouched_png(path.read_bytes(), path.name, named_after.name):
                    path.unlink()
