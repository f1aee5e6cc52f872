"""Puts a flow's rows on its pages, and rules whatever room they leave."""

from collections.abc import Sequence
from typing import NamedTuple

from sheetgen.drawing import marks
from sheetgen.drawing.marks import LINE_PITCH
from sheetgen.drawing.shapes import Rect
from sheetgen.layout.flow_pieces import FlowPieces, MeasuredPiece, Row
from sheetgen.layout.measuring import Box
from sheetgen.layout.page import Cutout, Page, Placed
from sheetgen.pages.pieces import GUTTER, PRINTABLE, WIDTH, column_width

_ROOM_FOR_NOTES = 19.0
_WIDTH_FOR_NOTES = 35.0
_ROOM_FOR_WIDE_NOTES = 45.0
_MOST_STRETCH = 16.0  # of a panel's frame, to match its neighbours
_CUTOUT_MARGIN = 1.5
_ROW_OF_NOTES = Row(3, 0, [[]], [WIDTH])


class _Gap(NamedTuple):
    rect: Rect
    is_at_top: bool


def _put(page: Page, box: Box, x: float, y: float) -> None:
    page.items.append(box.at(x, y - box.gap))


def _to_height(flow_pieces: FlowPieces, piece: MeasuredPiece, height: float) -> MeasuredPiece:
    """A lone panel's frame grows to match its neighbours'."""
    box = piece.box
    frames = {
        name: rect._replace(height=height)
        for name, rect in box.anchors.items()
        if name.startswith("art/panel/") and abs(rect.height - box.height) < 0.01
    }
    if piece.heading or not frames or height - box.height > _MOST_STRETCH:
        return piece
    drawing = flow_pieces.measurer.painter.under(
        {**box.anchors, **frames}, flow_pieces.flow.look, box.colours
    )
    return piece._replace(box=box._replace(height=height, drawing=drawing))


def _place_column(
    flow_pieces: FlowPieces, page: Page, column: Sequence[MeasuredPiece], at: Rect
) -> float:
    y = at.y
    for number, (piece, box, _, heading, is_part) in enumerate(column):
        if heading and not number:
            _put(page, heading, at.x, y)
            y += heading.height
        y += box.gap if number or heading else 0
        _put(page, box._replace(gap=box.anchors["piece"].y), at.x, y)
        if piece.title and piece.title != flow_pieces.flow.title:
            page.bookmarks.append((2, piece.title, y))
        if piece.title and not is_part:
            alone = Page((at.width + 2 * _CUTOUT_MARGIN, box.height + 2 * _CUTOUT_MARGIN))
            _put(alone, box._replace(gap=box.anchors["piece"].y), _CUTOUT_MARGIN, _CUTOUT_MARGIN)
            page.cutouts.append(Cutout("block", piece.title, alone))
        y += box.height
    return y


def _rule(flow_pieces: FlowPieces, page: Page, gap: Rect) -> None:
    colours = flow_pieces.box(flow_pieces.flow.notes, column_width(2)).colours.piece
    page.items.append(Placed(marks.lines(gap, colours)))


def _place_notes(flow_pieces: FlowPieces, page: Page, gap: Rect, is_at_top: bool) -> None:
    notes = flow_pieces.box(flow_pieces.flow.notes, gap.width)
    y = gap.y + (0 if is_at_top else notes.gap)
    _put(page, notes, gap.x, y)
    _rule(flow_pieces, page, gap._replace(y=y + notes.height, height=gap.bottom - y - notes.height))


def _place_row(flow_pieces: FlowPieces, page: Page, row: Row, area: Rect) -> list[_Gap]:
    """Lines go on under a block that grows. Gives the other gaps that notes could have."""
    x, gaps = area.x, []
    for column, width in zip(row.columns, row.widths, strict=True):
        if len(column) == 1 and area.height - row.height < 0.01:
            column = [_to_height(flow_pieces, column[0], row.height)]
        end = _place_column(flow_pieces, page, column, Rect(x, area.y, width, 0))
        gap = Rect(x, end, width, area.bottom - end)
        if column and column[-1].piece.grows:
            _rule(flow_pieces, page, gap._replace(height=gap.height // LINE_PITCH * LINE_PITCH))
        elif gap.height >= _ROOM_FOR_NOTES and width >= _WIDTH_FOR_NOTES and flow_pieces.flow.notes:
            gaps.append(_Gap(gap, not column))
        x += width + GUTTER
    return gaps


def _place_rows(flow_pieces: FlowPieces, page: Page, rows: Sequence[Row], area: Rect) -> None:
    """Much spare height becomes a row of notes; a little goes to the last row of columns."""
    spare = area.height - sum(row.gap + row.height for row in rows)
    flowing = [number for number, row in enumerate(rows) if len(row.columns) > 1]
    if not flowing or (spare > _ROOM_FOR_WIDE_NOTES and flowing[-1] == len(rows) - 1):
        flowing, rows, spare = [len(rows)], [*rows, _ROW_OF_NOTES], spare - _ROW_OF_NOTES.gap
    y, gaps = area.y, []
    for number, row in enumerate(rows):
        height = row.height + (max(0, spare) if number == flowing[-1] else 0)
        gaps += _place_row(flow_pieces, page, row, area._replace(y=y + row.gap, height=height))
        y += row.gap + height
    if gaps:
        _place_notes(flow_pieces, page, *max(gaps, key=lambda gap: gap.rect.height))


def place(
    flow_pieces: FlowPieces, rows_by_page: Sequence[Sequence[Row]], footer_room: float
) -> list[Page]:
    paper, count = flow_pieces.measurer.setting.paper, len(rows_by_page)
    footers = flow_pieces.measurer.measure(
        [flow_pieces.footer(number + 1, count) for number in range(count)]
    )
    left, top = (paper[0] - WIDTH) / 2, (paper[1] - PRINTABLE[1]) / 2
    pages = [flow_pieces.measurer.new_page() for _ in rows_by_page]
    pages[0].bookmarks.append((1, flow_pieces.flow.title, 0))
    for page, rows, footer in zip(pages, rows_by_page, footers, strict=True):
        y, bottom = top, top + PRINTABLE[1]
        if page is not pages[0]:
            head = flow_pieces.box(flow_pieces.flow.running_head)
            _put(page, head, left, y)
            y += head.height
        _place_rows(flow_pieces, page, rows, Rect(left, y, WIDTH, bottom - footer_room - y))
        _put(page, footer, left, bottom - footer.height)
    return pages
