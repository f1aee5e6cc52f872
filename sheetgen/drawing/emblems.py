"""Emblems and friezes, read from SVG files of plain paths."""

from functools import lru_cache
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from fontTools.pens.basePen import BasePen
from fontTools.svgLib.path import parse_path

from sheetgen.drawing.shapes import (
    WHITE,
    Figure,
    Palette,
    Point,
    Rect,
    Shape,
    fitted,
    rounded,
    step,
)
from sheetgen.problems import Spot, fail

_THINNEST = 0.12


class _Outline(BasePen):  # type: ignore[misc]
    """Turns any SVG path into one of M, L, C and Z."""

    path = ""

    def _moveTo(self, point: Point) -> None:
        self.path += step("M", point)

    def _lineTo(self, point: Point) -> None:
        self.path += step("L", point)

    def _curveToOne(self, *points: Point) -> None:
        self.path += step("C", *points)

    def _closePath(self) -> None:
        self.path += "Z"


class _Art(NamedTuple):
    width: float
    height: float
    shapes: tuple[Shape, ...]


@lru_cache(maxsize=128)
def _read(path: Path, _changed_at: int) -> _Art:
    try:
        root = ElementTree.parse(path).getroot()
        width, height = map(float, root.attrib["viewBox"].split()[2:])
        shapes = []
        for element in root:
            parse_path(element.attrib["d"], outline := _Outline())
            fill, stroke = element.get("fill", "#000"), element.get("stroke", "none")
            shapes.append(Shape(outline.path, fill, stroke, float(element.get("stroke-width", 1))))
        if min(width, height) < 1:
            raise ValueError("its viewBox is empty")
    except (ElementTree.ParseError, KeyError, ValueError, IndexError) as error:
        spot = Spot(str(path), getattr(error, "position", [1])[0], 1)
        fix = "It must be an <svg> with a viewBox, holding only <path> elements."
        fail(spot, "template", f"this drawing cannot be read: {error}", fix)
    return _Art(width, height, tuple(shapes))


def _coloured(art: _Art, colours: Palette, scale: float, bold: float = 1) -> tuple[Shape, ...]:
    """Black stands for the accent, white for paper, and any other colour for a tint."""
    if colours.is_mono:
        hair = max(_THINNEST, min(0.22, scale * 1.1)) / scale
        outlined = [
            Shape(s.path, "" if s.fill == "none" else WHITE, colours.accent, hair)
            for s in art.shapes
        ]
        # The first path is the silhouette, which is what tells emblems apart at a distance.
        outlined[:1] = [shape._replace(width=hair * bold) for shape in outlined[:1]]
        return tuple(outlined)
    inks = {
        "none": "",
        "#000": colours.accent,
        "#000000": colours.accent,
        "#fff": WHITE,
        WHITE: WHITE,
    }
    return tuple(
        s._replace(fill=inks.get(s.fill, colours.shade), stroke=inks.get(s.stroke, colours.shade))
        for s in art.shapes
    )


def emblem(path: Path, rect: Rect, colours: Palette) -> Figure:
    art = _read(path, path.stat().st_mtime_ns)
    figure = fitted((), rect.inset(0.3 * colours.is_mono))
    scale = figure.scale * 100 / max(art.width, art.height)
    return figure._replace(shapes=_coloured(art, colours, scale, 3), scale=scale)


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
