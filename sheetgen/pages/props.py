"""Standees, tokens and tents. Lengths are in mm."""

import textwrap
from collections.abc import Sequence
from functools import partial

from markupsafe import Markup

from sheetgen.pages.context import FOR_PLAYERS, PageContext, look_of
from sheetgen.pages.figures import OnTheTable
from sheetgen.pages.pieces import PAGE, PAGES, Prop, PropFace, Props
from sheetgen.pages.value_words import shortened

SQUARE = 25.0  # of the grid
_SQUARES = {"large": 2, "huge": 3, "gargantuan": 4}  # along a side of its base; any other has 1
_HEIGHTS = {"tiny": 27.0, "small": 32.0, "large": 62.0, "huge": 78.0, "gargantuan": 80.0}
_USUAL_HEIGHT = 39.0
_FIRST_WIDE_LETTER = 0x2E80  # where Chinese, Japanese and Korean begin
_TENT = (64.0, 62.0)


def _breadth(letter: str) -> float:
    """About how many usual letters it is as wide as."""
    if letter in "MW" or ord(letter) >= _FIRST_WIDE_LETTER:
        return 2.0
    return 1.6 if letter in "mw" else 1.35 if letter.isupper() else 1.0


def _in_two_lines(name: str, letters: int) -> str:
    """A prop cannot grow, so a name that needs more room is cut short."""
    fitting = round(letters * len(name) / max(sum(map(_breadth, name)), 1))
    first, *others = textwrap.wrap(name, max(fitting, 2)) or [""]
    rest = name.removeprefix(first).strip()
    return f"{first}\n{shortened(rest, max(fitting, 2))}" if others else first


def _context_for(context: PageContext, figure: OnTheTable) -> PageContext:
    owner = figure.hero or figure.keeper
    return context.of(figure.hero, look_of(owner) if owner else FOR_PLAYERS)


def _prop(context: PageContext, kind: str, figure: OnTheTable) -> Prop:
    seen, number = figure.seen, figure.number
    side = SQUARE * _SQUARES.get(seen.size, 1)

    def face(template: str, width: float, height: float) -> PropFace:
        html = context.html(
            f"props/{template}",
            seen=seen,
            number=number,
            width=width,
            height=height,
            in_two_lines=partial(_in_two_lines, seen.name),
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
