"""Standees, tokens and tents. Lengths are in mm."""

from collections.abc import Sequence

from markupsafe import Markup

from sheetgen.pages.context import FOR_PLAYERS, PageContext, look_of
from sheetgen.pages.figures import OnTheTable
from sheetgen.pages.pieces import PAGE, PAGES, Prop, PropFace, Props
from sheetgen.pages.value_words import shortened

SQUARE = 25.0  # of the grid
_SQUARES = {"large": 2, "huge": 3, "gargantuan": 4}  # along a side of its base; any other has 1
_HEIGHTS = {"tiny": 27.0, "small": 32.0, "large": 62.0, "huge": 78.0, "gargantuan": 80.0}
_USUAL_HEIGHT = 39.0
_TENT = (64.0, 62.0)


def _context_for(context: PageContext, figure: OnTheTable) -> PageContext:
    owner = figure.hero or figure.keeper
    return context.of(figure.hero, look_of(owner) if owner else FOR_PLAYERS)


def _prop(context: PageContext, kind: str, figure: OnTheTable) -> Prop:
    seen, number = figure.seen, figure.number
    side = SQUARE * _SQUARES.get(seen.size, 1)

    def face(template: str, width: float, height: float) -> PropFace:
        html = context.html(
            f"props/{template}", seen=seen, number=number, width=width, height=height
        )
        return PropFace(str(html), height)

    title = f"{seen.name} {number}" if number else seen.name
    if kind == "token":
        return Prop(title, context.look, side, [face("token", side, side)], is_round=True)
    if kind == "tent":
        front = face("tent", *_TENT)
        back = face("tent-numbers", *_TENT) if figure.hero else front
        return Prop(title, context.look, _TENT[0], [front._replace(is_upside_down=True), back])
    # Its two faces are glued back to back, and its two feet then make one square.
    front = face("standee", side, _HEIGHTS.get(seen.size, _USUAL_HEIGHT))
    foot = face("standee-foot", side, side / 2)
    behind = [one._replace(is_upside_down=True) for one in (foot, front)]
    return Prop(title, context.look, side, [*behind, front, foot])


def props(context: PageContext, part: str, owner: str, figures: Sequence[OnTheTable]) -> Props:
    """`part` is "standees", "tokens" or "tents"."""
    words, kind = context.labels["props"], part.removesuffix("s")
    title = str(words[part])

    def footer(*notes: str) -> str:
        small_print = [*filter(None, notes), words[f"how_{part}"]]
        gaps = {"page": Markup(PAGE), "pages": Markup(PAGES)}
        return str(context.html("blocks/footer", title=title, notes=small_print, **gaps))

    made = [_prop(_context_for(context, figure), kind, figure) for figure in figures]
    return Props(title, kind, made, footer(shortened(owner, 40)), footer())
