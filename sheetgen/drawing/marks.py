"""What a pencil uses: tick marks, ruled lines and boxes."""

from sheetgen.drawing.shapes import (
    WHITE,
    Drawing,
    Figure,
    FormField,
    Palette,
    Rect,
    Shape,
    circle,
    line,
    polygon,
    ring_of,
    rounded,
    square,
)

MOST_TICKS = 60
LINE_PITCH = 6.0

_TICK, _PITCH, _GROUP_GAP, _ROW = 3.2, 3.65, 2.0, 4.0
_BOX = (24.0, 7.0)
_CHECK = line((0.7, 1.7), (1.35, 2.45), (2.6, 0.75))
_JOURNAL_ENTRY = 4
_ARC_STEPS = 12


def _tick(number: int, across: int) -> Rect:
    row, column = divmod(number, across)
    return Rect(column * _PITCH + column // 5 * _GROUP_GAP + 0.1, row * _ROW + 0.1, _TICK, _TICK)


def ticks_size(count: int, across: int) -> tuple[float, float]:
    if count > MOST_TICKS:
        return _BOX
    return _tick(min(count, across) - 1, across).right + 0.1, _tick(count - 1, across).bottom + 0.1


def ticks(
    rect: Rect, colours: Palette, count: int, across: int, form: str, filled: int = 0
) -> Drawing:
    """Marks in fives, or a box to write in when there would be too many.

    `form` is "square" or "round", which are ticked, or "dot", which is filled in.
    """
    if count > MOST_TICKS:
        return box(rect, colours, is_tick=False)
    outline = rounded(Rect(0, 0, _TICK, _TICK), 0.5 if form == "square" else _TICK / 2)
    empty = (Shape(outline, WHITE, colours.accent),)
    full: tuple[Shape, ...] = (*empty, Shape(_CHECK, "", colours.accent, 0.55))
    if form == "dot":
        full = (Shape(outline, colours.accent, colours.accent),)
    places = [_tick(number, across).moved(rect.x, rect.y) for number in range(count)]
    figures = [Figure(full if n < filled else empty, at.x, at.y) for n, at in enumerate(places)]
    return Drawing(figures, [FormField(True, place) for place in places[filled:]])


def box(rect: Rect, colours: Palette, *, is_tick: bool) -> Drawing:
    shape = Shape(rounded(rect.inset(0.1), 1.2), WHITE, colours.accent)
    return Drawing([Figure((shape,))], [FormField(is_tick, rect)])


def trained(rect: Rect, colours: Palette, level: int) -> Drawing:
    """An empty ring, a disc, or a disc within a ring."""
    (x, y), radius = rect.centre, rect.width / 2 - 0.1
    ink = colours.accent
    if level > 1:
        shapes = [
            Shape(circle(x, y, radius), WHITE, ink, 0.25),
            Shape(circle(x, y, radius * 0.62), ink),
        ]
    else:
        shapes = [Shape(circle(x, y, radius * 0.8), ink if level else WHITE, ink)]
    return Drawing([Figure(tuple(shapes))], [] if level else [FormField(True, rect)])


def clock(rect: Rect, colours: Palette, count: int, filled: int) -> Drawing:
    """A circle in segments, which are filled clockwise from the top."""
    centre, radius = rect.centre, rect.width / 2 - 0.3
    rim = ring_of(count * _ARC_STEPS, radius, centre)
    rim.append(rim[0])
    fill = colours.rule if colours.is_mono else colours.shade
    segments = [
        Shape(
            polygon([centre, *rim[number * _ARC_STEPS : (number + 1) * _ARC_STEPS + 1]]),
            fill if number < filled else WHITE,
            colours.accent,
        )
        for number in range(count)
    ]
    middles = ring_of(count, radius * 0.62, centre, 0.5)[filled:]
    fields = [FormField(True, square(middle, _TICK)) for middle in middles]
    edge = Shape(circle(*centre, radius), "", colours.accent, 0.5)
    return Drawing([Figure((*segments, edge))], fields)


def lines(rect: Rect, colours: Palette, style: str = "") -> Drawing:
    """As many lines as fit, counted up from the bottom so that neighbours align.

    A "list" has a box at the start of each. A "journal" has a box for a date on every fourth.
    """
    count = int((rect.height + 1) // LINE_PITCH)
    heights = [rect.bottom - number * LINE_PITCH for number in reversed(range(count))]
    figures: list[Figure] = []
    fields: list[FormField] = []
    path = ""
    for number, y in enumerate(heights):
        left, lead = rect.x, Drawing([])
        if style == "list":
            left, lead = rect.x + 5, ticks(Rect(rect.x, y - 4, 0, 0), colours, 1, 1, "square")
        elif style == "journal" and number % _JOURNAL_ENTRY == 0 and number < count - 1:
            left, lead = rect.x + 19, box(Rect(rect.x, y - 4.8, 17, 4.8), colours, is_tick=False)
        path += line((left, y), (rect.right, y))
        figures += lead.figures
        fields += [*lead.fields, FormField(False, Rect(left, y - 5.2, rect.right - left, 5))]
    return Drawing([*figures, Figure((Shape(path, "", colours.rule, 0.15),))], fields)
