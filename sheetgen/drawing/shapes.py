"""What drawings are made of: colours, paths and figures. Lengths are in mm."""

import math
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

type Point = tuple[float, float]

WHITE, BLACK = "#ffffff", "#000000"
COLOUR_VARIABLES = ("accent", "tint", "wash", "rule")
_KAPPA = 0.5523  # a cubic with handles this long is a quarter circle
_LEAST_CONTRAST = 4.5


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    @property
    def corners(self) -> list[Point]:
        """Clockwise from the top left."""
        return [
            (self.x, self.y),
            (self.right, self.y),
            (self.right, self.bottom),
            (self.x, self.bottom),
        ]

    def inset(self, by: float) -> Rect:
        return Rect(self.x + by, self.y + by, self.width - 2 * by, self.height - 2 * by)

    def moved(self, x: float, y: float) -> Rect:
        return self._replace(x=self.x + x, y=self.y + y)


class Shape(NamedTuple):
    """`path` is SVG path data that uses only M, L, C and Z."""

    path: str
    fill: str = ""
    stroke: str = ""
    width: float = 0.2
    is_ground: bool = False  # a background from a style sheet may cover its fill


class Figure(NamedTuple):
    """Shapes, scaled and then moved to (x, y), and perhaps cut to a path."""

    shapes: tuple[Shape, ...]
    x: float = 0
    y: float = 0
    scale: float = 1
    clip: str = ""


class FormField(NamedTuple):
    """Where a pencil would go, and so where a fillable page has a form field."""

    is_tick: bool
    rect: Rect


class Drawing(NamedTuple):
    figures: Sequence[Figure]
    fields: Sequence[FormField] = ()


class Look(NamedTuple):
    accent: str
    emblem: str
    frieze: str
    frame: str = "notched"


class Palette(NamedTuple):
    """In the mono theme `solid` and the tints are white, so that nothing is filled."""

    accent: str
    solid: str
    shade: str
    tint: str
    wash: str
    rule: str

    @property
    def is_mono(self) -> bool:
        return self.solid == WHITE

    def as_css(self) -> str:
        colours = self._asdict()
        return "".join(f"--{name}:{colours[name]};" for name in COLOUR_VARIABLES)


def channels(colour: str) -> list[float]:
    return [int(colour[start : start + 2], 16) / 255 for start in (1, 3, 5)]


def mixed(colour: str, other: str, share: float) -> str:
    pairs = zip(channels(colour), channels(other), strict=True)
    return "#" + "".join(f"{round(255 * (a * share + b * (1 - share))):02x}" for a, b in pairs)


def _contrast_with_white(colour: str) -> float:
    red, green, blue = (float(level**2.2) for level in channels(colour))
    return 1.05 / (0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05)


@cache
def palette(accent: str, mono: bool) -> Palette:
    """The colours made from an accent, which is first darkened until text in it can be read."""
    if mono:
        return Palette(BLACK, WHITE, WHITE, WHITE, WHITE, "#999999")
    while _contrast_with_white(accent) < _LEAST_CONTRAST:
        accent = mixed(accent, BLACK, 0.93)
    return palette_of_exactly(accent)


def palette_of_exactly(accent: str) -> Palette:
    shade, tint, wash = (mixed(accent, WHITE, share) for share in (0.34, 0.16, 0.065))
    return Palette(
        accent, accent, shade, tint, wash, mixed(mixed(accent, "#707070", 0.4), WHITE, 0.5)
    )


def step(command: str, *points: Point) -> str:
    return command + " ".join(f"{x:.2f} {y:.2f}" for x, y in points)


def line(*points: Point) -> str:
    return step("M", points[0]) + "".join(step("L", point) for point in points[1:])


def polygon(points: Iterable[Point]) -> str:
    return line(*points) + "Z"


def ring_of(count: int, radius: float, centre: Point = (50, 50), turn: float = 0) -> list[Point]:
    """The corners of a regular polygon, clockwise from the top; `turn` is in corners."""
    angles = (math.tau * (number + turn) / count for number in range(count))
    return [(centre[0] + radius * math.sin(a), centre[1] - radius * math.cos(a)) for a in angles]


def rounded(rect: Rect, radius: float, *, notched: bool = False) -> str:
    """A rectangle with round corners, which are bitten out if it is `notched`."""
    corners = [*rect.corners[1:], rect.corners[0]]
    ways = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 0)]
    path, handle = step("M", (rect.x + radius, rect.y)), radius * _KAPPA
    for (x, y), (ax, ay), (bx, by) in zip(corners, ways, ways[1:], strict=False):
        start, end = (x - ax * radius, y - ay * radius), (x + bx * radius, y + by * radius)
        (ax, ay), (bx, by) = ((bx, by), (ax, ay)) if notched else ((ax, ay), (bx, by))
        first = (start[0] + ax * handle, start[1] + ay * handle)
        second = (end[0] - bx * handle, end[1] - by * handle)
        path += step("L", start) + step("C", first, second, end)
    return path + "Z"


def circle(x: float, y: float, radius: float) -> str:
    return rounded(Rect(x - radius, y - radius, 2 * radius, 2 * radius), radius)


def square(centre: Point, side: float) -> Rect:
    return Rect(centre[0] - side / 2, centre[1] - side / 2, side, side)


def top_and_bottom(rect: Rect) -> str:
    top_left, top_right, bottom_right, bottom_left = rect.corners
    return line(top_left, top_right) + line(bottom_left, bottom_right)


def fitted(shapes: tuple[Shape, ...], rect: Rect) -> Figure:
    """Shapes drawn in a square of 100, as large as they go in the middle of a rectangle."""
    side = min(rect.width, rect.height)
    x, y = rect.x + (rect.width - side) / 2, rect.y + (rect.height - side) / 2
    return Figure(shapes, x, y, side / 100)
