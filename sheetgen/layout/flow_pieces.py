"""A flow's pieces once they are measured, and the heads and feet of its pages."""

from typing import NamedTuple

from sheetgen.drawing.shapes import Look
from sheetgen.layout.dressing import Request
from sheetgen.layout.measuring import Box, Measurer
from sheetgen.pages.pieces import PAGE, PAGES, Band, Flow, Piece, column_width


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


def _request(html: str, columns: int, css_class: str, look: Look) -> Request:
    width = "in-1-column" if columns == 1 else f"in-{columns}-columns"
    return Request(html, column_width(columns), look, f"{width} {css_class}")


def requests_for(band: Band, look: Look) -> list[Request]:
    pieces = (piece for block in band.blocks for piece in block)
    return [_request(one.html, band.columns, one.css_class, one.look or look) for one in pieces]


class FlowPieces:
    def __init__(self, flow: Flow, measurer: Measurer) -> None:
        self.flow, self.measurer = flow, measurer

    def request(
        self, html: str, columns: int = 1, css_class: str = "opens", look: Look | None = None
    ) -> Request:
        return _request(html, columns, css_class, look or self.flow.look)

    def requests(self, band: Band) -> list[Request]:
        return requests_for(band, self.flow.look)

    def footer(self, number: int, count: int) -> Request:
        html = self.flow.footer.replace(PAGE, str(number)).replace(PAGES, str(count))
        return self.request(html, 1, "follows")

    def box(self, html: str, columns: int = 1, look: Look | None = None) -> Box:
        return self.measurer.measure([self.request(html, columns, look=look)])[0]
