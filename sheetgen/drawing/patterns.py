"""The grounds of cards' pictures. Each number gives another, so no two in a hand are alike."""

import math
from collections.abc import Callable

from sheetgen.drawing.shapes import (
    WHITE,
    Figure,
    Palette,
    Point,
    Rect,
    Shape,
    circle,
    line,
    polygon,
    ring_of,
    rounded,
    step,
    top_and_bottom,
)

_PITCH = 4.5


def _grid(rect: Rect, pitch: float) -> list[Point]:
    """Staggered points that cover a rectangle, with one in its middle."""
    x, y = rect.centre
    across, down = math.ceil(rect.width / pitch / 2) + 1, math.ceil(rect.height / pitch) + 1
    return [
        (x + (column + row % 2 / 2) * pitch, y + row * pitch / 2)
        for row in range(-down, down + 1)
        for column in range(-across, across + 1)
    ]


def _rays(rect: Rect) -> str:
    return "".join(
        line(rect.centre, far) for far in ring_of(48, rect.width + rect.height, rect.centre)
    )


def _rings(rect: Rect) -> str:
    count = int(math.hypot(rect.width, rect.height) / 2 / 2.2) + 1
    return "".join(circle(*rect.centre, 2.2 * number) for number in range(1, count + 1))


def _lattice(rect: Rect) -> str:
    (x, y), far = rect.centre, rect.height / 2
    count = int((rect.width + rect.height) / 2 / _PITCH) + 1
    starts = (x + number * _PITCH for number in range(-count, count + 1))
    return "".join(
        line((at - way * far, y - far), (at + way * far, y + far))
        for at in starts
        for way in (-1, 1)
    )


def _scales(rect: Rect) -> str:
    size = 4.0
    return "".join(
        step("M", (x - size, y))
        + step("C", (x - size, y + 1.33 * size), (x + size, y + 1.33 * size), (x + size, y))
        for x, y in _grid(rect, 2 * size)
    )


def _chevrons(rect: Rect) -> str:
    x, rise = rect.centre[0], rect.width / 4
    tips = (rect.y - rise + number * 2.6 for number in range(int((rect.height + rise) / 2.6) + 2))
    return "".join(line((rect.x, y + rise), (x, y), (rect.right, y + rise)) for y in tips)


def _sparks(rect: Rect) -> str:
    return "".join(
        line((x - 0.9, y), (x + 0.9, y)) + line((x, y - 0.9), (x, y + 0.9))
        for x, y in _grid(rect, 9)
    )


def _lozenges(rect: Rect) -> str:
    count = int((rect.width + rect.height) / 2 / 3.2) + 2
    return "".join(polygon(ring_of(4, 3.2 * number, rect.centre)) for number in range(1, count))


_GROUNDS: tuple[Callable[[Rect], str], ...] = (
    _rays,
    _scales,
    _rings,
    _lattice,
    _sparks,
    _chevrons,
    _lozenges,
)


def ground(rect: Rect, colours: Palette, number: int, centre: Point, halo: float) -> Figure:
    """Fine lines on a wash, around a clear disc of this radius."""
    window, ink = rounded(rect, 0), colours.rule if colours.is_mono else colours.shade
    shift = rect.x + rect.width / 2 - centre[0]
    around_the_disc = rect._replace(x=rect.x - 2 * shift, width=rect.width + 2 * shift)
    lines = Shape(
        _GROUNDS[number % len(_GROUNDS)](around_the_disc),
        "",
        ink,
        0.08 if colours.is_mono else 0.15,
    )
    disc = Shape(circle(*centre, halo), WHITE, ink, 0.25)
    rules = Shape(top_and_bottom(rect), "", colours.accent, 0.4)
    return Figure((Shape(window, colours.wash), lines, disc, rules), clip=window)


def rosette(centre: Point, radius: float, colours: Palette, number: int) -> Figure:
    """A flower of circles, or a star, in place of an icon."""
    points = 5 + number // 2 % 8
    ink = colours.accent
    if number % 2:
        tips = ring_of(points, radius, centre)
        path = "".join(line(tips[n], tips[(n + (points - 1) // 2) % points]) for n in range(points))
        petals = Shape(polygon(tips), colours.wash, ink, 0.12), Shape(path, "", ink, 0.2)
    else:
        path = "".join(circle(x, y, radius / 2) for x, y in ring_of(points, radius / 2, centre))
        petals = Shape(path, colours.wash), Shape(path, "", ink, 0.2)
    heart = Shape(circle(*centre, radius * 0.1), colours.solid, ink, 0.2)
    return Figure((Shape(circle(*centre, radius), "", ink, 0.3), *petals, heart))


def medallion(centre: Point, radius: float, colours: Palette) -> Figure:
    """An engraved ring around a clear disc of this radius, as on a coin or a banknote."""
    ink, fine = colours.accent, colours.rule if colours.is_mono else colours.shade
    band, rim = radius * 1.2, radius * 1.4
    points = ring_of(64, rim * 1.13, centre), ring_of(64, rim * 1.02, centre, 0.5)
    star = polygon(point for pair in zip(*points, strict=True) for point in pair)
    loops = "".join(circle(x, y, radius * 0.15) for x, y in ring_of(72, band, centre))
    beads = "".join(circle(x, y, radius * 0.012) for x, y in ring_of(96, radius * 0.95, centre))
    return Figure(
        (
            Shape(star, colours.tint, ink, 0.2),
            Shape(circle(*centre, rim), WHITE, ink, 0.7),
            Shape(circle(*centre, rim * 0.975), "", ink, 0.15),
            Shape(loops, "", fine, 0.15),
            Shape(circle(*centre, radius * 1.03), WHITE, ink, 0.15),
            Shape(circle(*centre, radius), WHITE, ink, 0.6),
            Shape(beads, ink),
        )
    )
