"""A finished page: drawings and laid-out pieces, each at its place."""

from dataclasses import dataclass, field
from typing import NamedTuple

from sheetgen.drawing.shapes import Drawing, Point, Shape

NOTHING = Drawing([])


class Placed(NamedTuple):
    """A drawing and then perhaps some text, with their origin at (x, y) on the page."""

    drawing: Drawing
    handle: object = None
    x: float = 0
    y: float = 0
    turns: int = 0  # quarter turns clockwise, about its origin
    background: object = None

    def on_page(self, x: float, y: float) -> Point:
        """Where a point of it comes to lie."""
        for _ in range(self.turns % 4):
            x, y = -y, x
        return self.x + x, self.y + y

    def within(self, frame: Placed) -> Placed:
        """This, as a part of something that is itself moved and turned."""
        x, y = frame.on_page(self.x, self.y)
        return self._replace(x=x, y=y, turns=self.turns + frame.turns)


def _grounds(drawing: Drawing) -> Drawing:
    return Drawing([one for one in drawing.figures if any(s.is_ground for s in one.shapes)])


def _without_grounds(drawing: Drawing) -> Drawing:
    def unfilled(shape: Shape) -> Shape:
        return shape._replace(fill="") if shape.is_ground else shape

    figures = [one._replace(shapes=tuple(map(unfilled, one.shapes))) for one in drawing.figures]
    return drawing._replace(figures=figures)


@dataclass
class Page:
    size: tuple[float, float]
    paper: object = None  # a handle for the background of the whole page
    items: list[Placed] = field(default_factory=list)
    bookmarks: list[tuple[int, str, float]] = field(default_factory=list)  # level, title, y
    cutouts: list[Cutout] = field(default_factory=list)
    fingerprints: list[str] = field(default_factory=list)  # of the cards on it

    def in_painting_order(self) -> list[Placed]:
        """A user's backgrounds cover the grounds of panels and cards, and no other drawing."""
        if not any(item.background for item in self.items):
            return self.items
        return [
            Placed(NOTHING, self.paper),
            *(one._replace(drawing=_grounds(one.drawing), handle=None) for one in self.items),
            *(one._replace(drawing=NOTHING, handle=one.background) for one in self.items),
            *(one._replace(drawing=_without_grounds(one.drawing)) for one in self.items),
        ]


class Cutout(NamedTuple):
    """A card or a stat block on a page of its own, to be saved as a picture."""

    kind: str
    title: str
    page: Page
    is_back: bool = False  # of the cutout before it
