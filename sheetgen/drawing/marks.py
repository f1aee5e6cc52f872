"""What a pencil uses: tick marks, ruled lines and boxes."""

from sheetgen.drawing.shapes import (
    WHITE,
    Drawing,
    Figure,
    FormField,
    Palette,
    Rect,
    Shape,
    line,
    rounded,
)

MOST_TICKS = 60
LINE_PITCH = 6.0

_TICK, _PITCH, _GROUP_GAP, _ROW = 3.2, 3.65, 2.0, 4.0
_BOX = (24.0, 7.0)


def _tick(number: int, across: int) -> Rect:
    row, column = divmod(number, across)
    return Rect(column * _PITCH + column // 5 * _GROUP_GAP + 0.1, row * _ROW + 0.1, _TICK, _TICK)


def ticks_size(count: int, across: int) -> tuple[float, float]:
    if count > MOST_TICKS:
        return _BOX
    return _tick(min(count, across) - 1, across).right + 0.1, _tick(count - 1, across).bottom + 0.1


def ticks(rect: Rect, colours: Palette, count: int, across: int, square: bool) -> Drawing:
    """Marks in fives, or a box to write in when there would be too many."""
    if count > MOST_TICKS:
        shape = Shape(rounded(rect.inset(0.1), 1.2), WHITE, colours.accent)
        return Drawing([Figure((shape,))], [FormField(False, rect)])
    mark = (
        Shape(
            rounded(Rect(0, 0, _TICK, _TICK), 0.5 if square else _TICK / 2), WHITE, colours.accent
        ),
    )
    places = [_tick(number, across).moved(rect.x, rect.y) for number in range(count)]
    return Drawing([Figure(mark, p.x, p.y) for p in places], [FormField(True, p) for p in places])


def lines(rect: Rect, colours: Palette) -> Drawing:
    """As many lines as fit, counted up from the bottom so that neighbours align."""
    heights = [rect.bottom - n * LINE_PITCH for n in range(int((rect.height + 1) // LINE_PITCH))]
    path = "".join(line((rect.x, y), (rect.right, y)) for y in heights)
    fields = [FormField(False, Rect(rect.x, y - 5.2, rect.width, 5)) for y in reversed(heights)]
    return Drawing([Figure((Shape(path, "", colours.rule, 0.15),))] if path else [], fields)
