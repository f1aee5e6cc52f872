"""Emblems, icons and friezes, read from SVG files of plain paths."""

from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from sheetgen.drawing.shapes import (
    WHITE,
    Figure,
    Palette,
    Rect,
    Shape,
    rounded,
)
from sheetgen.drawing.svg_files import in_colours, reading, shape_of, size_of

_THINNEST = 0.12


class _Art(NamedTuple):
    width: float
    height: float
    shapes: tuple[Shape, ...]


@lru_cache(maxsize=256)
def _read(path: Path, _changed_at: int) -> _Art:
    with reading(path, "It must be an <svg> with a viewBox, holding only <path> elements.") as root:
        return _Art(*size_of(root), tuple(map(shape_of, root)))


def _coloured(art: _Art, colours: Palette, scale: float, bold: float = 1) -> tuple[Shape, ...]:
    """In the mono theme every path is outlined, and the first `bold` times as heavily."""
    if colours.is_mono:
        hair = max(_THINNEST, min(0.22, scale * 1.1)) / scale
        outlined = [
            Shape(s.path, "" if s.fill == "none" else WHITE, colours.accent, hair)
            for s in art.shapes
        ]
        # The first path is the silhouette, which is what tells emblems apart at a distance.
        outlined[:1] = [shape._replace(width=hair * bold) for shape in outlined[:1]]
        return tuple(outlined)
    return in_colours(art.shapes, colours)


def emblem(path: Path, rect: Rect, colours: Palette) -> Figure:
    art = _read(path, path.stat().st_mtime_ns)
    room = rect.inset(0.3) if colours.is_mono else rect
    scale = min(room.width, room.height) / max(art.width, art.height)
    x, y = room.centre
    shapes = _coloured(art, colours, scale, 3)
    return Figure(shapes, x - art.width * scale / 2, y - art.height * scale / 2, scale)


def frieze(path: Path, rect: Rect, colours: Palette) -> list[Figure]:
    """A whole number of tiles, scaled a little so that they span the rectangle exactly."""
    art = _read(path, path.stat().st_mtime_ns)
    count = max(1, round(rect.width / (art.width * rect.height / art.height)))
    scale = rect.width / count / art.width
    shapes, y = _coloured(art, colours, scale), rect.y + (rect.height - art.height * scale) / 2
    clip = rounded(Rect(rect.x, rect.y - 1, rect.width, rect.height + 2), 0)
    return [
        Figure(
            shapes, rect.x + n * art.width * scale, y, scale, clip if n in (0, count - 1) else ""
        )
        for n in range(count)
    ]
