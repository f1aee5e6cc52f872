"""Dice seen face on, and the outlines around other values. Each is drawn in a square of 100."""

from collections.abc import Sequence
from functools import cache

from sheetgen.drawing.shapes import (
    WHITE,
    Palette,
    Point,
    Rect,
    Shape,
    circle,
    polygon,
    ring_of,
    rounded,
)

type Solid = tuple[Sequence[Point], Sequence[Sequence[Point]]]
"""An outline, and the facets around the front face, which is left clear for the label."""


def _gem(corners: int, radius: float, turn: float = 0) -> Solid:
    """A many-sided die: a front face ringed with triangles."""
    inner = ring_of(corners, radius, (50, 52), turn)
    outer = ring_of(2 * corners, 47, (50, 52), 2 * turn)
    facets = []
    for n, corner in enumerate(inner):
        after, between = (n + 1) % corners, outer[2 * n + 1]
        facets += [(corner, outer[2 * n], between), (corner, between, inner[after])]
        facets += [(inner[after], between, outer[2 * after])]
    return outer, facets


def _d8() -> Solid:
    top, right, bottom, left = (50, 0), (99, 56), (50, 100), (1, 56)
    near_left, near_right = (17.7, 71), (82.3, 71)
    facets = [(top, right, near_right), (near_right, bottom, near_left), (near_left, left, top)]
    return (top, right, bottom, left), facets


def _d10() -> Solid:
    top, bottom = (50, 3), (50, 98)
    left, tip, right = (16, 66), (50, 82), (84, 66)
    outline = (top, (100, 39), (100, 68), bottom, (0, 68), (0, 39))
    facets = [
        (top, outline[1], outline[2], right),
        (right, outline[2], bottom, tip),
        (tip, bottom, outline[4], left),
        (left, outline[4], outline[5], top),
    ]
    return outline, facets


def _d12() -> Solid:
    inner, outer = ring_of(5, 34, (50, 53)), ring_of(10, 47.5, (50, 52))
    return outer, [
        (inner[n], *(outer[(2 * n + k) % 10] for k in range(3)), inner[(n + 1) % 5])
        for n in range(5)
    ]


def _d16() -> Solid:
    top, bottom = (50, 0), (50, 100)
    half = [
        (top, (80, 18), (96, 50)),
        (top, (96, 50), (86, 73)),
        ((96, 50), (93, 76), (86, 73)),
        ((86, 73), (93, 76), bottom),
    ]
    side = [(80, 18), (96, 50), (93, 76)]
    mirrored = [[(100 - x, y) for x, y in facet] for facet in half]
    outline = [top, *side, bottom, *((100 - x, y) for x, y in reversed(side))]
    return outline, [*half, *mirrored, ((86, 73), bottom, (14, 73))]


_SOLIDS: dict[int, Solid] = {
    4: (((50, 3), (101, 64), (93, 88), (5, 88)), [((50, 3), (101, 64), (93, 88))]),
    6: (
        ((15, 22), (26, 10), (95, 10), (95, 79), (84, 91), (15, 91)),
        [((15, 22), (26, 10), (95, 10), (84, 22)), ((84, 22), (95, 10), (95, 79), (84, 91))],
    ),
    8: _d8(),
    10: _d10(),
    12: _d12(),
    16: _d16(),
    20: _gem(3, 42),
    24: _gem(4, 37, 0.5),
    30: _gem(4, 38),
    36: _gem(6, 34, 0.5),
    48: _gem(7, 34),
}
_MANY_SIDED = _gem(9, 34)
_ROUND = {  # a coin, and the rounded prism that is sold as a three-sided die
    2: (circle(50, 53, 42), circle(50, 53, 34)),
    3: (
        "M50 6C76 22 93 50 93 80C66 96 34 96 7 80C7 50 24 22 50 6Z",
        "M50 18C69 32 82 52 83 74C62 85 38 85 17 74C18 52 31 32 50 18Z",
    ),
}


def _star(points: int, outer: float, inner: float) -> str:
    tips, dips = ring_of(points, outer, (50, 53)), ring_of(points, inner, (50, 53), 0.5)
    return polygon(point for pair in zip(tips, dips, strict=True) for point in pair)


_BADGES = {
    "circle": (circle(50, 53, 43), circle(50, 53, 36)),
    "box": (
        rounded(Rect(7, 10, 86, 86), 13, notched=True),
        rounded(Rect(14, 17, 72, 72), 13, notched=True),
    ),
    "hex": (polygon(ring_of(6, 48, (50, 53), 0.5)), circle(50, 53, 34)),
    "star": (_star(8, 47, 36), circle(50, 53, 30)),
    "sun": (_star(16, 47, 37), circle(50, 53, 31)),
    "heart": (
        "M50 98C28 82 3 64 3 38C3 10 38 4 50 26C62 4 97 10 97 38C97 64 72 82 50 98Z",
        "M50 89C31 75 10 60 10 38C10 17 40 12 50 40C60 12 90 17 90 38C90 60 69 75 50 89Z",
    ),
    "shield": (
        "M50 7C62 14 76 16 90 16C92 58 78 85 50 99C22 85 8 58 10 16C24 16 38 14 50 7Z",
        "M50 15C60 20 71 22 83 23C83 57 72 79 50 91C28 79 17 57 17 23C29 22 40 20 50 15Z",
    ),
    "drop": (
        "M50 1C62 22 88 36 88 62C88 84 71 99 50 99C29 99 12 84 12 62C12 36 38 22 50 1Z",
        "M50 14C62 30 81 42 81 62C81 80 67 92 50 92C33 92 19 80 19 62C19 42 38 30 50 14Z",
    ),
}


def _rimmed(outer: str, inner: str, colours: Palette, weight: float) -> tuple[Shape, ...]:
    return (
        Shape(outer, colours.tint, colours.accent, weight),
        Shape(inner, WHITE, colours.accent, weight * 0.35),
    )


@cache
def badge(name: str, colours: Palette, weight: float) -> tuple[Shape, ...]:
    return _rimmed(*_BADGES.get(name, _BADGES["circle"]), colours, weight)


@cache
def die(faces: int, colours: Palette, weight: float) -> tuple[Shape, ...]:
    """Lit from the upper left. With no faces, it is an empty ring."""
    if not faces:
        return (Shape(circle(50, 53, 38), WHITE, colours.rule, weight),)
    if faces in _ROUND:
        return _rimmed(*_ROUND[faces], colours, weight)
    outline, facets = _SOLIDS.get(faces, _MANY_SIDED)
    shaded = {colours.tint: "", colours.shade: ""}
    for facet in facets:
        depth = sum(x + y for x, y in facet) / len(facet)
        shaded[colours.shade if depth > 112 else colours.tint] += polygon(facet)
    return (
        Shape(polygon(outline), WHITE),
        *(
            Shape(path, fill, colours.accent, weight * 0.45)
            for fill, path in shaded.items()
            if path
        ),
        Shape(polygon(outline), "", colours.accent, weight),
    )
