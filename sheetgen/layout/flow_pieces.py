"""A flow's pieces once they are measured, and the heads and feet of its pages."""

from collections.abc import Sequence
from typing import NamedTuple

from sheetgen.drawing.shapes import Look
from sheetgen.layout.dressing import Request
from sheetgen.layout.measuring import Box, Measurer
from sheetgen.pages.pieces import NARROW, PAGE, PAGES, WIDE, WIDTH, Band, Flow, Piece, column_width


class MeasuredPiece(NamedTuple):
    """A piece, or a part of one, with its measured box."""

    piece: Piece
    box: Box
    opens_block: bool
    heading: Box | None = None  # set once it is known to head a column
    is_part: bool = False


class Row(NamedTuple):
    """The part of a band that is on one page."""

    gap: float
    height: float
    columns: list[list[MeasuredPiece]]
    widths: Sequence[float]


def _request(html: str, width: float, css_class: str, look: Look) -> Request:
    size = "wide" if width >= WIDE else "narrow" if width < NARROW else "medium"
    return Request(html, width, look, f"piece-{size} {css_class}")


def block_widths(band: Band) -> list[float]:
    if band.stacks:
        return [stack.width for stack in band.stacks for _ in range(stack.blocks)]
    return [column_width(band.columns) for _ in band.blocks]


def requests_for(band: Band, look: Look) -> list[Request]:
    return [
        _request(one.html, width, one.css_class, one.look or look)
        for block, width in zip(band.blocks, block_widths(band), strict=True)
        for one in block
    ]


class FlowPieces:
    def __init__(self, flow: Flow, measurer: Measurer) -> None:
        self.flow, self.measurer = flow, measurer

    def request(
        self, html: str, width: float = WIDTH, css_class: str = "opens", look: Look | None = None
    ) -> Request:
        return _request(html, width, css_class, look or self.flow.look)

    def requests(self, band: Band) -> list[Request]:
        return requests_for(band, self.flow.look)

    def footer(self, number: int, count: int) -> Request:
        html = self.flow.footer.replace(PAGE, str(number)).replace(PAGES, str(count))
        return self.request(html, WIDTH, "follows")

    def box(self, html: str, width: float = WIDTH, look: Look | None = None) -> Box:
        return self.measurer.measure([self.request(html, width, look=look)])[0]
