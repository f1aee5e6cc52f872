"""Frames and grounds, drawn to whatever size their contents came to."""

from sheetgen.drawing.shapes import (
    WHITE,
    Figure,
    Palette,
    Rect,
    Shape,
    circle,
    line,
    polygon,
    ring_of,
    rounded,
    top_and_bottom,
)

CARD_MARGIN = 2.0
_CUT = 2.6


def panel(rect: Rect, colours: Palette, style: str) -> Figure:
    """A tinted ground. Its corners are "notched" with a stud, "cut", "round" or "double" ruled."""
    edge, ink = rect.inset(0.15), colours.accent
    bold = 0.25 if colours.is_mono else 0.5
    if style == "round":
        return Figure(
            (Shape(rounded(edge.inset(0.1), 3.4), colours.wash, ink, 0.9 * bold, is_ground=True),)
        )
    if style == "double":
        outer = Shape(polygon(edge.inset(0.1).corners), WHITE, ink, bold, is_ground=True)
        inner = Shape(polygon(edge.inset(0.95).corners), colours.wash, ink, 0.15, is_ground=True)
        return Figure((outer, inner))
    if style == "cut":
        ways = [(0, 1, 1, 0), (-1, 0, 0, 1), (0, -1, -1, 0), (1, 0, 0, -1)]
        cuts = [
            [(x + a * _CUT, y + b * _CUT), (x + c * _CUT, y + d * _CUT)]
            for (x, y), (a, b, c, d) in zip(edge.corners, ways, strict=True)
        ]
        outline = polygon(point for cut in cuts for point in cut)
        ground = Shape(outline, colours.wash, ink, 0.25, is_ground=True)
        return Figure((ground, Shape("".join(line(*cut) for cut in cuts), "", ink, 0.7)))
    studs = "".join(polygon(ring_of(4, 0.65, corner)) for corner in edge.inset(0.5).corners)
    ground = Shape(rounded(edge, 2.1, notched=True), colours.wash, ink, 0.25, is_ground=True)
    return Figure((ground, Shape(studs, colours.solid, ink, 0.1)))


def picture(rect: Rect, colours: Palette) -> Figure:
    """A double rule around a portrait."""
    outer = Shape(rounded(rect.inset(0.25), 1.2, notched=True), "", colours.accent, 0.5)
    return Figure((outer, Shape(rounded(rect.inset(1.3), 0), "", colours.accent, 0.3)))


def ribbon(rect: Rect, colours: Palette) -> Figure:
    """A swallow-tailed banner."""

    def outline(box: Rect, bite: float) -> str:
        middle = box.y + box.height / 2
        right = [(box.right, box.y), (box.right - bite, middle), (box.right, box.bottom)]
        return polygon([(box.x, box.y), *right, (box.x, box.bottom)])

    inner = rect.inset(0.9)._replace(width=rect.width - 2.7)
    keyline = colours.accent if colours.is_mono else WHITE
    cloth = Shape(outline(rect.inset(0.2), 5), colours.solid, colours.accent, 0.35)
    return Figure((cloth, Shape(outline(inner, 4.3), "", keyline, 0.15)))


def flourish(rect: Rect, colours: Palette) -> Figure:
    """A rule that tapers both ways from a lozenge."""
    x, y = rect.centre
    blades = "".join(
        polygon(
            [(x + side * 2.2, y - 0.22), (x + side * rect.width / 2, y), (x + side * 2.2, y + 0.22)]
        )
        for side in (-1, 1)
    )
    lozenge = polygon([(x - 1.5, y), (x, y - 0.9), (x + 1.5, y), (x, y + 0.9)])
    return Figure((Shape(blades + lozenge, colours.solid, colours.accent, 0.1),))


def rays(rect: Rect, colours: Palette, halo: float, centre: tuple[float, float]) -> Figure:
    """A sunburst that fills a window, with a clear disc in the middle."""
    far, window = ring_of(48, rect.width + rect.height, centre), rounded(rect, 0)
    disc = Shape(circle(*centre, halo), WHITE, colours.rule if colours.is_mono else colours.shade)
    rules = Shape(top_and_bottom(rect), "", colours.accent, 0.4)
    if colours.is_mono:
        beams = Shape("".join(line(centre, point) for point in far[::2]), "", colours.rule, 0.08)
        return Figure((beams, disc, rules), clip=window)
    wedges = "".join(polygon([centre, a, b]) for a, b in zip(far[::2], far[1::2], strict=True))
    return Figure(
        (Shape(window, colours.wash), Shape(wedges, colours.tint), disc, rules), clip=window
    )


def card(rect: Rect, colours: Palette, bleed: float) -> Figure:
    """A card's border. With bleed it runs out past the cut; without, it keeps clear of it."""
    ground = polygon(rect.inset(-bleed).corners)
    border = Shape(
        rounded(rect.inset(CARD_MARGIN), 2.2), WHITE, colours.accent, 0.45, is_ground=True
    )
    return Figure((Shape(ground, colours.solid if bleed else WHITE, is_ground=True), border))


def card_head(rect: Rect, colours: Palette, bottom: float) -> Figure:
    """The band behind a card's title."""
    border = rect.inset(CARD_MARGIN)
    band = Rect(rect.x, rect.y, rect.width, bottom - rect.y)
    shape = Shape(
        polygon(band.corners), "" if colours.is_mono else colours.solid, colours.accent, 0.3
    )
    return Figure((shape,), clip=rounded(border, 2.2))


def ring(rect: Rect, colours: Palette) -> Figure:
    """The rim of a token."""
    (x, y), radius = rect.centre, rect.width / 2
    rim = Shape(circle(x, y, radius), colours.solid, colours.accent, 0.1)
    return Figure((rim, Shape(circle(x, y, radius - 1.2), WHITE, colours.accent, 0.3)))
