"""Draws what templates ask for.

A template gives an element the id `art/KIND/ARGUMENTS/NUMBER`. Once the element is laid out, its
rectangle is known, and the drawing goes under it. That is several times faster than an SVG in the
page, and lets a frame fit its contents exactly.
"""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from sheetgen import resources
from sheetgen.drawing import dice, emblems, frames, marks, papers, patterns, silhouettes
from sheetgen.drawing.shapes import (
    WHITE,
    Drawing,
    Figure,
    FormField,
    Look,
    Palette,
    Rect,
    Shape,
    circle,
    fitted,
    mixed,
    rounded,
    square,
)
from sheetgen.names import match
from sheetgen.problems import Problem, ProblemError

_FRAMES = {
    "picture": frames.picture,
    "ribbon": frames.ribbon,
    "flourish": frames.flourish,
    "paper-letter": papers.letter,
    "paper-notice": papers.notice,
    "seal": papers.seal,
    "ring": frames.ring,
}
_PLAIN = "compass"
_LARGEST_MEDALLION = 43.0  # its inner radius, since an icon much larger looks coarse


def _line_weight(rect: Rect) -> float:
    """In hundredths of the drawing: a small die has a relatively heavier line."""
    return round(1.3 + 20 / max(5, min(rect.width, rect.height)), 1)


class Colours(NamedTuple):
    """Those of a piece, and of any drawing in it that a style sheet gives others, by its id."""

    piece: Palette
    others: Mapping[str, Palette] = {}

    def of(self, anchor: str) -> Palette:
        return self.others.get(anchor, self.piece)


class Painter:
    def __init__(self, folders: Sequence[Path]) -> None:
        self._files = {
            kind.removesuffix("s"): resources.drawings(folders, kind)
            for kind in resources.DRAWING_FOLDERS
        }

    def file(self, kind: str, name: str) -> Path:
        return self._files[kind][match(name, self._files[kind]) or _PLAIN]

    def under(self, anchors: Mapping[str, Rect], look: Look, colours: Colours) -> Drawing:
        """Everything that a piece of HTML asked for, in the order in which it asked."""
        asked = [(name, rect) for name, rect in anchors.items() if name.startswith("art/")]
        drawings = [
            self.draw(name, rect, look, colours.of(name))
            for name, rect in asked
            if rect.width > 0 and rect.height > 0
        ]
        return Drawing(
            [figure for drawing in drawings for figure in drawing.figures],
            [field for drawing in drawings for field in drawing.fields],
        )

    def draw(self, anchor: str, rect: Rect, look: Look, colours: Palette) -> Drawing:
        _, kind, *words, _ = anchor.split("/")
        match kind, words:
            case "die", [faces, count]:
                return Drawing(self._dice(int(faces), int(count), rect, colours))
            case "badge", [name, *blank]:
                shapes = dice.badge(name, colours, _line_weight(rect))
                fields = [FormField(False, rect.inset(rect.width * 0.22))] if blank else []
                return Drawing([fitted(shapes, rect)], fields)
            case "ticks", [count, across, form, filled]:
                return marks.ticks(rect, colours, int(count), int(across), form, int(filled))
            case "box", [use]:
                return marks.box(rect, colours, is_tick=use == "tick")
            case "trained", [level]:
                return marks.trained(rect, colours, int(level))
            case "clock", [count, filled]:
                return marks.clock(rect, colours, int(count), int(filled))
            case "panel", []:
                return Drawing([frames.panel(rect, colours, look.frame)])
            case "pill", []:
                shape = Shape(
                    rounded(rect, min(rect.width, rect.height) / 2), WHITE, colours.accent, 0.25
                )
                return Drawing([Figure((shape,))])
            case "lines", [*style]:
                return marks.lines(rect, colours, "".join(style))
            case "pencil", []:
                return Drawing([], [FormField(False, rect.inset(0.4))])
            case "silhouette", [name, stats]:
                return Drawing(
                    [silhouettes.figure(self.file(kind, name), int(stats), rect, colours)]
                )
            case "art", [icon, number]:
                return Drawing(self.art(icon, int(number), rect, colours))
            case "ground", []:
                return Drawing([patterns.ground(rect, colours, 3, rect.centre, 0)])
            case "medallion", [folder, name]:
                return Drawing(self.medallion(folder, name, rect, colours))
            case "disc", []:
                disc = Shape(
                    circle(*rect.centre, min(rect.width, rect.height) / 2),
                    colours.solid,
                    colours.accent,
                    0.35,
                )
                return Drawing([Figure((disc,))])
            case "emblem" | "icon", [name]:
                return Drawing([emblems.emblem(self.file(kind, name), rect, colours)])
            case "frieze", [name]:
                return Drawing(emblems.frieze(self.file(kind, name), rect, colours))
            case "scene", [name]:
                return Drawing(self.scene(name, rect, colours))
            case "plate", [*blank]:
                shape = Shape(rounded(rect, 1.6, notched=True), WHITE, colours.accent, 0.3)
                return Drawing(
                    [Figure((shape,))], [FormField(False, rect.inset(1))] if blank else []
                )
            case _, [] if kind in _FRAMES:
                return Drawing([_FRAMES[kind](rect, colours)])
        message = f"a template asks for an unknown drawing: {kind} {words}"
        raise ProblemError([Problem("error", "template", message)])

    def _dice(self, faces: int, count: int, rect: Rect, colours: Palette) -> list[Figure]:
        """Several dice overlap in a row, each a little above and behind the next."""
        shapes, side = dice.die(faces, colours, _line_weight(rect)), min(rect.width, rect.height)
        if count == 1:
            return [fitted(shapes, rect)]
        figures = []
        for behind in reversed(range(count)):
            smaller = side * (1 - 0.14 * behind)
            x = rect.x + (rect.width - side) * (1 - behind / (count - 1))
            figures.append(fitted(shapes, Rect(x, rect.y - 0.04 * behind * side, smaller, smaller)))
        return figures

    def art(
        self,
        icon: str,
        number: int,
        rect: Rect,
        colours: Palette,
        *,
        beside_a_die: bool = False,
        kind: str = "icon",
    ) -> list[Figure]:
        """An icon on a patterned ground, as large as the room allows; or else a rosette."""
        side = min(rect.height * 0.71, rect.width * (0.5 if beside_a_die else 0.56))
        x, y = rect.x + rect.width * (0.41 if beside_a_die else 0.5), rect.y + rect.height / 2
        if not icon:
            ground = patterns.ground(rect, colours, number, (x, y), side * 0.5)
            return [ground, patterns.rosette((x, y), side * 0.44, colours, number)]
        drawn = emblems.emblem(self.file(kind, icon), square((x, y), side), colours)
        return [patterns.ground(rect, colours, number, (x, y), side * 0.63), drawn]

    def scene(self, name: str, rect: Rect, colours: Palette) -> list[Figure]:
        """An emblem in a sunburst, for the back of a card."""
        side = min(rect.height * 0.74, rect.width * 0.56)
        emblem = emblems.emblem(self.file("emblem", name), square(rect.centre, side), colours)
        deep = colours._replace(wash=colours.solid, tint=mixed(colours.solid, WHITE, 0.86))
        return [frames.rays(rect, deep, side * 0.62, rect.centre), emblem]

    def medallion(self, kind: str, name: str, rect: Rect, colours: Palette) -> list[Figure]:
        """An icon or an emblem in an engraved ring, in a frame: a plate in a book."""
        radius = min(min(rect.width, rect.height) * 0.28, _LARGEST_MEDALLION)
        drawn = emblems.emblem(self.file(kind, name), square(rect.centre, radius * 1.42), colours)
        ground = patterns.ground(rect.inset(1.5), colours, 1, rect.centre, radius)
        ring = patterns.medallion(rect.centre, radius, colours)
        return [frames.picture(rect, colours), ground, ring, drawn]
