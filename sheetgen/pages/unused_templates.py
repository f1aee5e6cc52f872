"""Finds the files in a user's folder of templates that have no effect."""

import os
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from urllib.parse import quote

from sheetgen.names import closest
from sheetgen.problems import Problem
from sheetgen.resources import DRAWING_FOLDERS, TEMPLATES, files_in

_TEXTS = (".html", ".css")
_NOT_FOR_US = (".md", ".pdf")
_MOST_TOLD = 20


def _is_looked_for(name: Path) -> bool:
    is_drawing = name.suffix == ".svg" and name.parent.as_posix() in DRAWING_FOLDERS
    return is_drawing or (TEMPLATES / name).is_file()


def _unused(folder: Path) -> list[Path]:
    """A file is used if sheetgen looks for it, or if a file that is used names it."""
    names = [path.relative_to(folder) for path in files_in(folder)]
    used = [name for name in names if _is_looked_for(name)]
    unused = [name for name in names if name not in used]
    for name in used:
        if name.suffix in _TEXTS and os.path.isfile(folder / name):
            text = (folder / name).read_text("utf-8", errors="replace")
            used += [one for one in unused if one.name in text or quote(one.name) in text]
            unused = [one for one in unused if one not in used]
    return unused


def unused_templates(folder: Path, inputs: Iterable[Path]) -> Iterator[Problem]:
    """The folder may also hold the files that are being built, and what was built from them."""
    stems = tuple(path.stem for path in inputs if path.resolve().is_relative_to(folder.resolve()))
    bundled = [path.relative_to(TEMPLATES).as_posix() for path in files_in(TEMPLATES)]
    strays = (
        name
        for name in _unused(folder)
        if name.suffix not in _NOT_FOR_US and not name.stem.startswith(stems)
    )
    for name in islice(strays, _MOST_TOLD):
        elsewhere = [one for one in bundled if Path(one).name == name.name]
        likely = elsewhere or closest(name.as_posix(), bundled)
        fix = (
            f"Did you mean {likely[0]}?" if likely else "`sheetgen templates` copies all that are."
        )
        yield Problem(
            "warning", "unused-template", "this file is not used", fix, str(folder / name)
        )
