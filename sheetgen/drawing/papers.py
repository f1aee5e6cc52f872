"""What makes a handout look like a thing: the edges of a letter or a notice, and a wax seal."""

import math
from itertools import pairwise
from random import Random

from sheetgen.drawing.shapes import (
    WHITE,
    Figure,
    Palette,
    Point,
    Rect,
    Shape,
    circle,
    line,
    mixed,
    polygon,
    ring_of,
    rounded,
)

_PARCHMENT = "#b98f3e"


def _rough_edge(rect: Rect, stride: float, depth: float, nicks: float) -> list[Point]:
    """It is the same for the same size. `nicks` is the share of its points that are torn deeper."""
    chance = Random(round(rect.width + rect.height))
    corners, points, inward = rect.corners, [], depth / 2
    for (x, y), (far_x, far_y) in pairwise([*corners, corners[0]]):
        length = math.hypot(far_x - x, far_y - y)
        along_x, along_y = (far_x - x) / length, (far_y - y) / length
        at = depth
        while at < length - depth:
            inward = min(max(inward + chance.uniform(-0.3, 0.3) * depth, 0), depth)
            nick = chance.uniform(1, 3.2) if chance.random() < nicks else 0
            is_by_a_corner = min(at, length - at) < 5 * depth  # a nick would cut it off
            deep = inward + (0 if is_by_a_corner else nick)
            points.append((x + along_x * at - along_y * deep, y + along_y * at + along_x * deep))
            at += chance.uniform(0.5, 1.5) * stride
    return points


def _sheet(edge: list[Point], rect: Rect, colours: Palette) -> list[Shape]:
    """Its rim is darker, as if with age."""
    if colours.is_mono:
        return [Shape(polygon(edge), "", colours.accent, 0.25)]
    x, y = rect.centre
    shapes = [
        Shape(polygon(edge), mixed(_PARCHMENT, WHITE, 0.3), mixed(_PARCHMENT, WHITE, 0.9), 0.25)
    ]
    for step, strength in enumerate((0.24, 0.19, 0.15, 0.115, 0.09, 0.07), 1):
        across, down = 1 - 1.5 * step / rect.width, 1 - 1.5 * step / rect.height
        smaller = ((x + (at_x - x) * across, y + (at_y - y) * down) for at_x, at_y in edge)
        shapes.append(Shape(polygon(smaller), mixed(_PARCHMENT, WHITE, strength)))
    return shapes


def letter(rect: Rect, colours: Palette) -> Figure:
    """A leaf with a deckled edge, which has been folded in three."""
    shapes = _sheet(_rough_edge(rect.inset(0.3), 1.6, 0.9, 0), rect, colours)
    for y in (rect.y + rect.height * third / 3 for third in (1, 2)):
        creases = line((rect.x + 1.2, y), (rect.x + 8, y)) + line(
            (rect.right - 8, y), (rect.right - 1.2, y)
        )
        shapes.append(Shape(creases, "", colours.rule, 0.2))
    return Figure(tuple(shapes))


def notice(rect: Rect, colours: Palette) -> Figure:
    """A torn bill with a printer's border, nailed up at its corners."""
    shapes = _sheet(_rough_edge(rect.inset(0.3), 2.6, 1.6, 0.05), rect, colours)
    ink = colours.accent
    shapes.append(Shape(rounded(rect.inset(6.5), 4, notched=True), "", ink, 0.9))
    shapes.append(Shape(rounded(rect.inset(8), 4, notched=True), "", ink, 0.2))
    for x, y in rect.inset(6.3).corners:
        shapes.append(Shape(circle(x, y, 1.9), colours.solid, ink, 0.3))
        shapes.append(Shape(circle(x - 0.55, y - 0.55, 0.5), WHITE, ink, 0.1))
    return Figure(tuple(shapes))


def seal(rect: Rect, colours: Palette) -> Figure:
    """A blob of wax, with a clear middle for a drawing."""
    centre, radius = rect.centre, rect.width / 2
    turns = (number * math.tau / 120 for number in range(120))
    reaches = (0.92 + 0.045 * math.sin(7 * turn) + 0.03 * math.sin(3 * turn + 1) for turn in turns)
    blob = (ring_of(120, radius * reach, centre)[n] for n, reach in enumerate(reaches))
    ink = colours.accent
    return Figure(
        (
            Shape(polygon(blob), colours.solid, ink, 0.25),
            Shape(
                circle(*centre, radius * 0.74), "", ink if colours.is_mono else colours.shade, 0.25
            ),
            Shape(circle(*centre, radius * 0.66), colours.tint, ink, 0.2),
        )
    )
