"""Reads the templates' drawings, which are SVG files of plain paths."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from xml.etree import ElementTree

lazy from fontTools.pens.recordingPen import RecordingPen
lazy from fontTools.svgLib.path import parse_path

from sheetgen.drawing.shapes import WHITE, Palette, Point, Shape, step
from sheetgen.problems import Spot, fail

_NUMBER = r"-?\d++(?:\.\d++)?"
_DOUBLED_DIGITS = re.compile(r"^#(\w)\1(\w)\2(\w)\3$")
_PLAIN_PATH = re.compile(rf"(?:[ML]{_NUMBER} {_NUMBER}|C{_NUMBER}(?: {_NUMBER}){{5}}|Z)*")


@contextmanager
def reading(path: Path, fix: str) -> Iterator[ElementTree.Element]:
    """Gives a file's root, and tells of any fault that is met in reading it."""
    try:
        yield ElementTree.parse(path).getroot()
    except (ElementTree.ParseError, KeyError, ValueError, IndexError) as error:
        line = error.position[0] if isinstance(error, ElementTree.ParseError) else 1
        fail(Spot(str(path), line, 1), "template", f"this drawing cannot be read: {error}", fix)


def size_of(root: ElementTree.Element) -> tuple[float, float]:
    width, height = map(float, root.attrib["viewBox"].split()[2:])
    if min(width, height) < 1:
        raise ValueError("its viewBox is empty")
    return width, height


def plain_path(path: str) -> str:
    """Any SVG path as one of M, L, C and Z. A large drawing is quicker if it is saved so."""
    if _PLAIN_PATH.fullmatch(path):
        return path
    parse_path(path, pen := RecordingPen())
    steps: list[str] = []
    here: Point = (0, 0)
    for action, points in pen.value:
        if action == "qCurveTo":
            (x, y), end = points
            handles = [((a + 2 * x) / 3, (b + 2 * y) / 3) for a, b in (here, end)]
            points = (*handles, end)
        letter = {"moveTo": "M", "lineTo": "L", "closePath": "Z", "endPath": ""}.get(action, "C")
        steps.append(step(letter, *points))
        here = points[-1] if points else here
    return "".join(steps)


def _colour(typed: str) -> str:
    """In its short form, since drawing programs write #ddd as #DDDDDD."""
    return _DOUBLED_DIGITS.sub(r"#\1\2\3", typed.lower())


def shape_of(element: ElementTree.Element) -> Shape:
    fill, stroke = _colour(element.get("fill", "#000")), _colour(element.get("stroke", "none"))
    return Shape(
        plain_path(element.attrib["d"]), fill, stroke, float(element.get("stroke-width", 1))
    )


def in_colours(shapes: Iterable[Shape], colours: Palette) -> tuple[Shape, ...]:
    """Black stands for the accent, white for paper, and any grey for a paler accent."""
    inks = {
        "none": "",
        "#000": colours.accent,
        "#ddd": colours.tint,
        "#eee": colours.wash,
        "#fff": WHITE,
    }
    return tuple(
        one._replace(
            fill=inks.get(one.fill, colours.shade), stroke=inks.get(one.stroke, colours.shade)
        )
        for one in shapes
    )
