"""Puts a flow's rows on its pages, and shares out whatever room they leave."""

from collections.abc import Sequence
from typing import NamedTuple

from sheetgen.drawing import marks
from sheetgen.drawing.shapes import Rect
from sheetgen.layout.flow_pieces import FlowPieces, MeasuredPiece, Row
from sheetgen.layout.measuring import Box
from sheetgen.layout.page import Cutout, Page, Placed
from sheetgen.layout.page_room import Obstacle
from sheetgen.pages.pieces import PRINTABLE, WIDTH

_ROOM_FOR_NOTES = 19.0
_WIDTH_FOR_NOTES = 35.0
_MOST_STRETCH = 9.0  # of a panel's frame, to match its neighbours
_MOST_GROWTH = 54.0  # of one block's lines, where notes could have the room
_CUTOUT_MARGIN = 1.5
_BELOW_A_HEADING = 0.4  # that says a block is continued


class _Gap(NamedTuple):
    rect: Rect
    is_at_top: bool


def _put(page: Page, box: Box, x: float, y: float) -> None:
    page.items.append(box.at(x, y - box.anchors["piece"].y))


class _Placer:
    def __init__(self, flow_pieces: FlowPieces, page: Page) -> None:
        self.flow_pieces, self.flow, self.page = flow_pieces, flow_pieces.flow, page
        self.gaps: list[_Gap] = []

    def _framed_to(self, one: MeasuredPiece, height: float) -> MeasuredPiece:
        """A lone panel's frame grows to match its neighbours'."""
        box = one.box
        frames = {
            name: rect._replace(height=height)
            for name, rect in box.anchors.items()
            if name.startswith("art/panel/") and abs(rect.height - box.height) < 0.01
        }
        if one.heading or not frames or not 0 < height - box.height <= _MOST_STRETCH:
            return one
        painter = self.flow_pieces.measurer.painter
        drawing = painter.under({**box.anchors, **frames}, self.flow.look, box.colours)
        return one._replace(box=box._replace(height=height, drawing=drawing))

    def _taller(self, one: MeasuredPiece, by: float) -> MeasuredPiece:
        request = self.flow_pieces.request_for(one.piece, one.width)
        taller = request._replace(style=f"height:{one.box.height + by:.1f}mm")
        return one._replace(box=self.flow_pieces.measurer.measure([taller])[0])

    def _growth(self, column: Sequence[MeasuredPiece], spare: float) -> list[float]:
        """Each piece's share of the spare height, in whole lines. The last has any that are odd."""
        growing = [n for n, one in enumerate(column) if one.piece.grows and not one.is_part]
        lines = int(max(spare, 0) // marks.LINE_PITCH)
        shares = [0.0 for _ in column]
        for turn in range(lines if growing else 0):
            shares[growing[-1 - turn % len(growing)]] += marks.LINE_PITCH
        is_plain = all(column[n].piece.grows == "lines" for n in growing)
        if is_plain and max(shares, default=0) > _MOST_GROWTH and self.flow.notes:
            return [min(share, 3 * marks.LINE_PITCH) for share in shares]
        return shares

    def _bookmark(self, one: MeasuredPiece, y: float) -> None:
        title, box = one.piece.title, one.box
        if title and title != self.flow.title:
            self.page.bookmarks.append((2, title, y))
        if title and not one.is_part and not one.piece.chapter:
            alone = Page((one.width + 2 * _CUTOUT_MARGIN, box.height + 2 * _CUTOUT_MARGIN))
            _put(alone, box, _CUTOUT_MARGIN, _CUTOUT_MARGIN)
            self.page.cutouts.append(Cutout("block", title, alone))

    def _column(self, column: Sequence[MeasuredPiece], at: Rect) -> None:
        y, heading = at.y, column[0].heading if column else None
        if heading:
            _put(self.page, heading, at.x, y)
            y += heading.height + min(column[0].box.gap, _BELOW_A_HEADING)
        used = sum(one.box.gap + one.box.height for one in column) - sum(
            one.box.gap for one in column[:1]
        )
        shares = self._growth(column, at.bottom - y - used)
        for number, (one, share) in enumerate(zip(column, shares, strict=True)):
            y += one.box.gap if number else 0
            if one.piece.grows == "height" and share:
                one, share = self._taller(one, share), 0
            _put(self.page, one.box, at.x, y)
            self._bookmark(one, y)
            y += one.box.height
            if share:
                lines = marks.lines(
                    Rect(at.x, y, at.width, share), one.box.colours.piece, one.piece.grows
                )
                self.page.items.append(Placed(lines))
                y += share
        if at.bottom - y >= _ROOM_FOR_NOTES and at.width >= _WIDTH_FOR_NOTES:
            self.gaps.append(_Gap(Rect(at.x, y, at.width, at.bottom - y), not column))

    def _notes(self, gap: Rect, is_at_top: bool) -> None:
        notes = self.flow_pieces.box(self.flow.notes, gap.width)
        y = gap.y + (0 if is_at_top else notes.gap)
        _put(self.page, notes, gap.x, y)
        below = gap._replace(y=y + notes.height, height=gap.bottom - y - notes.height)
        self.page.items.append(Placed(marks.lines(below, notes.colours.piece)))

    def rows(self, rows: Sequence[Row], area: Rect) -> None:
        """Spare height goes to a picture that can grow, or else to the last row."""
        spare = max(0, area.height - sum(row.gap + row.height for row in rows))
        pictured = [
            row
            for row in rows
            for column in row.columns
            for one in column
            if one.piece.grows == "height"
        ]
        y = area.y
        for row in rows:
            takes_spare = row is (pictured[0] if pictured else rows[-1]) and not row.is_pinned
            height = row.height + (spare if takes_spare else 0)
            for column, (x, width) in zip(row.columns, row.spans, strict=True):
                if len(column) == 1 and len(row.columns) > 1:
                    column = [self._framed_to(column[0], row.height)]
                self._column(column, Rect(area.x + x, y + row.gap, width, height))
            y += row.gap + height
            if row is rows[0] and len(rows) > 1:
                self.gaps.clear()  # notes do not belong in the head
        if self.gaps and self.flow.notes:
            self._notes(*max(self.gaps, key=lambda gap: gap.rect.height))


def _chapters(rows: Sequence[Row]) -> list[str]:
    return [
        one.piece.chapter
        for row in rows
        for column in row.columns
        for one in column
        if one.piece.chapter
    ]


def place(
    flow_pieces: FlowPieces,
    rows_by_page: Sequence[Sequence[Row]],
    footer_room: float,
    silhouette: tuple[Box, Obstacle] | None,
) -> list[Page]:
    measurer, footers = flow_pieces.measurer, flow_pieces.footers(len(rows_by_page))
    width, height = measurer.setting.paper
    left, top = (width - WIDTH) / 2, (height - PRINTABLE[1]) / 2
    pages = [measurer.new_page() for _ in rows_by_page]
    pages[0].bookmarks.append((1, flow_pieces.flow.title, 0))
    if silhouette:
        _put(pages[0], silhouette[0], left + silhouette[1].x, top)
    chapter = ""
    for page, rows, footer in zip(pages, rows_by_page, footers, strict=True):
        y, bottom = top, top + PRINTABLE[1]
        if page is not pages[0]:
            head = flow_pieces.running_head([chapter, *_chapters(rows[:1])][-1])
            _put(page, head, left, y)
            y += head.height
        _Placer(flow_pieces, page).rows(rows, Rect(left, y, WIDTH, bottom - footer_room - y))
        _put(page, footer, left, bottom - footer.height)
        chapter = [chapter, *_chapters(rows)][-1]
    return pages
