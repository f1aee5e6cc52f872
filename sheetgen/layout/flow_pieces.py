"""A flow's pieces once they are measured, and the heads and feet of its pages."""

from collections.abc import Sequence
from typing import NamedTuple

from sheetgen.drawing.shapes import Look
from sheetgen.layout.dressing import Request
from sheetgen.layout.measuring import Box, Measurer
from sheetgen.layout.page_room import ColumnSpan
from sheetgen.pages.pieces import (
    BODY,
    NARROW,
    PAGE,
    PAGES,
    WIDE,
    WIDTH,
    Band,
    Block,
    Flow,
    Piece,
    column_width,
)


class MeasuredPiece(NamedTuple):
    """A piece, or a part of one, with its measured box."""

    piece: Piece
    box: Box
    opens_block: bool
    heading: Box | None = None  # set once it is known to head a column
    is_part: bool = False
    width: float = 0


class Row(NamedTuple):
    """The part of a band that is on one page."""

    gap: float
    height: float
    columns: list[list[MeasuredPiece]]
    spans: Sequence[ColumnSpan]
    is_pinned: bool = False  # its height is fixed, as beside a silhouette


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


def _opens_block(piece: Piece, number: int) -> bool:
    return not piece.goes_on and (not number or piece.css_class == "opens")


def as_block(pieces: Sequence[MeasuredPiece]) -> Block:
    """Pieces that are still to be placed, ready to be measured again."""
    return [one.piece._replace(goes_on=not one.opens_block) for one in pieces]


class FlowPieces:
    """Silhouettes, running heads and footers are the same at every density."""

    def __init__(self, flow: Flow, loosest: Measurer, density: int) -> None:
        self.flow, self.loosest, self.measurer = flow, loosest, loosest.at_density(density)

    def request(
        self, html: str, width: float = WIDTH, css_class: str = "opens", look: Look | None = None
    ) -> Request:
        return _request(html, width, css_class, look or self.flow.look)

    def requests(self, band: Band) -> list[Request]:
        return requests_for(band, self.flow.look)

    def request_for(self, piece: Piece, width: float) -> Request:
        return self.request(piece.html, width, piece.css_class, piece.look)

    def expect(self, blocks: Sequence[Block], width: float) -> None:
        self.measurer.expect([self.request_for(one, width) for block in blocks for one in block])

    def measured(self, blocks: Sequence[Block], width: float) -> list[MeasuredPiece]:
        pieces = [(piece, number) for block in blocks for number, piece in enumerate(block)]
        boxes = self.measurer.measure([self.request_for(piece, width) for piece, _ in pieces])
        return [
            MeasuredPiece(piece, box, _opens_block(piece, number), width=width)
            for (piece, number), box in zip(pieces, boxes, strict=True)
        ]

    def for_width(self, pieces: Sequence[MeasuredPiece], width: float) -> list[MeasuredPiece]:
        """The same pieces in a column of another width. A part of one stays as it was."""
        others = [one for one in pieces if one.width != width and not one.is_part]
        boxes = self.measurer.measure([self.request_for(one.piece, width) for one in others])
        again = {
            id(one): one._replace(box=box, heading=None, width=width)
            for one, box in zip(others, boxes, strict=True)
        }
        return [again.get(id(one), one) for one in pieces]

    def silhouette(self, band: Band) -> Box:
        return self.loosest.measure(self.requests(band))[0]

    def running_head(self, chapter: str = "") -> Box:
        request = self.request(self.flow.running_head.replace(BODY, chapter))
        return self.loosest.measure([request])[0]

    def footer_request(self, number: int, count: int) -> Request:
        html = self.flow.footer.replace(PAGES, str(count)).replace(PAGE, str(number))
        return self.request(html, WIDTH, "follows")

    def footers(self, count: int) -> list[Box]:
        return self.loosest.measure([self.footer_request(n + 1, count) for n in range(count)])

    def usual_heading_request(self) -> Request:
        return self.request(self.flow.heading, column_width(2))

    def box(self, html: str, width: float = WIDTH, look: Look | None = None) -> Box:
        return self.measurer.measure([self.request(html, width, look=look)])[0]
