"""The room on the page that is being filled, and the columns that a silhouette leaves in it."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from sheetgen.pages.pieces import GUTTER, WIDTH, room_beside, stack_widths


class ColumnSpan(NamedTuple):
    x: float
    width: float


def are_alike(ours: Sequence[ColumnSpan], theirs: Sequence[ColumnSpan]) -> bool:
    def edges(spans: Sequence[ColumnSpan]) -> list[tuple[float, float]]:
        return [(round(x, 1), round(width, 1)) for x, width in spans]

    return edges(ours) == edges(theirs)


class Obstacle(NamedTuple):
    """A silhouette, which stands at the top of the first page."""

    side: str
    width: float
    height: float

    @property
    def is_in_a_corner(self) -> bool:
        """Any other keeps its place down to the foot of the page."""
        return self.side.startswith("top-")

    @property
    def x(self) -> float:
        if self.side == "middle":
            return (WIDTH - self.width) / 2
        return WIDTH - self.width if self.side.endswith("right") else 0

    @property
    def free(self) -> list[ColumnSpan]:
        width = room_beside(self.side, self.width)
        left, right = ColumnSpan(0, width), ColumnSpan(WIDTH - width, width)
        if self.side == "middle":
            return [left, right]
        return [left if self.side.endswith("right") else right]


def spans(shares: Sequence[float], obstacle: Obstacle | None = None) -> list[ColumnSpan]:
    """Columns with these shares of the room. Beside a silhouette in the middle there are two."""
    free = obstacle.free if obstacle else [ColumnSpan(0, WIDTH)]
    if len(free) > 1:
        return free
    widths = stack_widths(shares, free[0].width)
    starts = accumulate((width + GUTTER for width in widths), initial=free[0].x)
    return list(map(ColumnSpan, starts, widths, strict=False))


def even_spans(columns: int, obstacle: Obstacle | None = None) -> list[ColumnSpan]:
    return spans([1] * (min(columns, 2) if obstacle else columns), obstacle)
