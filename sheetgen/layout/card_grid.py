"""Where cards, their backs and their cut marks go on a page. Lengths are in mm."""

from collections.abc import Sequence
from typing import NamedTuple

from sheetgen.drawing.shapes import Point, Rect
from sheetgen.pages.pieces import PRINTABLE

_LONGEST_MARK, _CLEARANCE, _CROSS = 5.0, 0.6, 1.3


class Grid(NamedTuple):
    """Cells in the middle of the paper. A cell holds a card, and its back too if they fold."""

    paper: tuple[float, float]
    card: tuple[float, float]
    bleed: float = 0
    folds: bool = False
    is_turned: bool = False  # `paper` is then the page on its side

    def turned_if_better(self) -> Grid:
        turned = self._replace(paper=self.paper[::-1], is_turned=True)
        return turned if turned.slots > self.slots else self

    @property
    def printable(self) -> tuple[float, float]:
        return PRINTABLE[::-1] if self.is_turned else PRINTABLE

    @property
    def cell(self) -> tuple[float, float]:
        width, height = self.card
        return (2 * width if self.folds else width) + 2 * self.bleed, height + 2 * self.bleed

    @property
    def room(self) -> tuple[float, float]:
        """The printable area, less a rim for cut marks, which with bleed can go nowhere else."""
        rim = 3 if self.bleed else 1
        return self.printable[0] - 2 * rim, self.printable[1] - 2 * rim

    @property
    def shape(self) -> tuple[int, int]:
        """Columns and rows."""
        return int(self.room[0] / self.cell[0] + 1e-9), int(self.room[1] / self.cell[1] + 1e-9)

    @property
    def slots(self) -> int:
        return self.shape[0] * self.shape[1]

    @property
    def block(self) -> Rect:
        width, height = (count * side for count, side in zip(self.shape, self.cell, strict=True))
        return Rect((self.paper[0] - width) / 2, (self.paper[1] - height) / 2, width, height)

    def front(self, slot: int) -> Rect:
        row, column = divmod(slot, self.shape[0])
        x, y = self.block.x + column * self.cell[0], self.block.y + row * self.cell[1]
        return Rect(x + self.bleed, y + self.bleed, *self.card)

    def behind(self, front: Rect, flip: str, offset: Point = (0, 0)) -> Rect:
        """The place on the other side of the leaf that is behind a rectangle."""
        if flip == "long":
            return front._replace(x=self.paper[0] - front.right).moved(*offset)
        return front._replace(y=self.paper[1] - front.bottom).moved(*offset)

    def cut_marks(self, count: int) -> Sequence[tuple[Point, Point]]:
        """Marks in the margins for the first `count` slots and, without bleed, at their corners."""
        cuts = [
            self.front(slot)._replace(width=self.cell[0] - 2 * self.bleed) for slot in range(count)
        ]
        corners = {
            (round(x, 3), round(y, 3))
            for c in cuts
            for x in (c.x, c.right)
            for y in (c.y, c.bottom)
        }
        xs, ys = (sorted(set(values)) for values in zip(*corners, strict=True))
        marks: list[tuple[Point, Point]] = []
        for near, far in self._margins(1, ys):
            marks += [((x, near), (x, far)) for x in xs]
        for near, far in self._margins(0, xs):
            marks += [((near, y), (far, y)) for y in ys]
        for x, y in [] if self.bleed else sorted(corners):
            left, right = max(xs[0], x - _CROSS), min(xs[-1], x + _CROSS)
            top, bottom = max(ys[0], y - _CROSS), min(ys[-1], y + _CROSS)
            marks += [((left, y), (right, y)), ((x, top), (x, bottom))]
        return marks

    def _margins(self, axis: int, cuts: Sequence[float]) -> list[tuple[float, float]]:
        """Where the marks before the first cut and after the last begin and end."""
        clear = self.bleed + _CLEARANCE if self.bleed else 0
        edge = (self.paper[axis] - self.printable[axis]) / 2 + 0.3
        before, after = cuts[0] - clear, cuts[-1] + clear
        return [
            (before, max(edge, before - _LONGEST_MARK)),
            (after, min(self.paper[axis] - edge, after + _LONGEST_MARK)),
        ]
