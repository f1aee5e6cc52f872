"""A class's silhouette: a drawing, and the places in it for stats, a portrait and a name."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element

from sheetgen.drawing.shapes import WHITE, Figure, Palette, Rect, Shape
from sheetgen.drawing.svg_files import in_colours, reading, shape_of, size_of

SIDES = ("left", "right", "middle", "top", "top-left", "top-right")

_FIX = "Start from a copy of a bundled silhouette."
_OUTLINE, _HEAVIEST_IN_MONO = 0.12, 0.17
_LARGEST = {"top": (194, 120), "top-left": (120, 150), "top-right": (120, 150)}
_LARGEST_TALL = (60, 258)


class Opening(NamedTuple):
    rect: Rect
    radius: float = 0


class Silhouette(NamedTuple):
    name: str
    side: str
    width: float
    height: float
    stats: Sequence[Opening]
    portrait: Opening
    title: Opening | None


def _elements(root: Element, stats: int) -> Iterator[Element]:
    """Those for any number of stats, and those of the group for this number."""
    for element in root:
        if "data-stats" not in element.attrib:
            yield element
        elif int(element.attrib["data-stats"]) == stats:
            yield from element


@lru_cache(maxsize=32)
def _places(path: Path, _changed_at: int, stats: int) -> Silhouette | None:
    with reading(path, _FIX) as root:
        spots: dict[str, list[Opening]] = {"stat": [], "portrait": [], "name": []}
        for element in (one for one in _elements(root, stats) if "data-place" in one.attrib):
            rect = Rect(*(float(element.get(key, 0)) for key in Rect._fields))
            spots[element.attrib["data-place"]].append(Opening(rect, float(element.get("rx", 0))))
        side, (width, height) = root.attrib["data-side"], size_of(root)
        if side not in SIDES:
            raise ValueError(f"data-side is one of {', '.join(SIDES)}")
        most = _LARGEST.get(side, _LARGEST_TALL)
        if width > most[0] or height > most[1]:
            raise ValueError(f"on this side it can be at most {most[0]} x {most[1]} mm")
        if len(spots["stat"]) != stats:
            return None
        title = next(iter(spots["name"]), None)
        return Silhouette(
            path.stem, side, width, height, spots["stat"], spots["portrait"][0], title
        )


def silhouette_for(path: Path, stats: int) -> Silhouette | None:
    """None, if it cannot hold so many stats."""
    return _places(path, path.stat().st_mtime_ns, stats)


def _in_outline(shape: Shape, ink: str) -> Shape:
    """Every fill is paper. What had only a solid fill is outlined."""
    fill = "" if shape.fill == "none" else WHITE
    if shape.stroke not in ("none", "#fff"):
        return Shape(shape.path, fill, ink, min(shape.width, _HEAVIEST_IN_MONO))
    return Shape(shape.path, fill, ink if shape.fill == "#000" else "", _OUTLINE)


@lru_cache(maxsize=32)
def _shapes(path: Path, _changed_at: int, stats: int, colours: Palette) -> tuple[Shape, ...]:
    with reading(path, _FIX) as root:
        shapes = [shape_of(one) for one in _elements(root, stats) if "d" in one.attrib]
    if colours.is_mono:
        return tuple(_in_outline(shape, colours.accent) for shape in shapes)
    return in_colours(shapes, colours)


def figure(path: Path, stats: int, rect: Rect, colours: Palette) -> Figure:
    return Figure(_shapes(path, path.stat().st_mtime_ns, stats, colours), rect.x, rect.y)
