"""Finds the pictures in a text: ![The fen](map.png)."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote

from sheetgen.problems import Report
from sheetgen.read.paths import path_of
from sheetgen.schema.pictures import Picture
from sheetgen.schema.places import Where
from sheetgen.schema.tables import Context
from sheetgen.schema.value_types import Reference, Typed

_PICTURE = re.compile(
    r"""(?<!\\)!\[([^\[\]\n]{0,300})\]\(\s*+<?((?:[^()<>"\n]|\([^()\n]{0,40}\)){1,1000}?)>?"""
    r"""(?:\s++"([^"\n]{0,300})")?\s*+\)"""
)


class Illustration(NamedTuple):
    picture: Picture
    caption: str


def _file(typed: str, where: Where, report: Report) -> Typed[str] | None:
    """Some programs write a space in a name as %20."""
    file: Typed[str] | None = Context(report).read(Reference(), typed, where)
    if file and not path_of(file).is_file():
        file = Context(report).read(Reference(), unquote(typed), where)
    return file


def with_pictures(text: str, where: Where, report: Report) -> Iterator[str | Illustration]:
    """A text in order: each stretch of Markdown, and each picture."""
    start = 0
    for found in _PICTURE.finditer(text):
        place = where.pointing_at(found[2])
        if text[text.rfind("\n", 0, found.start()) + 1 : found.start()].lstrip().startswith("|"):
            fix = "Put it on a line of its own, above the table or below it."
            report.error(place, "bad-picture", "a picture cannot stand in a table", fix)
        elif file := _file(found[2], place, report):
            if before := text[start : found.start()].strip():
                yield before
            caption = ": ".join(dict.fromkeys(filter(None, [found[1].strip(), found[3]])))
            yield Illustration(Picture(file), caption)
            start = found.end()
    if text[start:].strip():
        yield text[start:]
