"""Runs a flow's bands down as many pages as they need, and rules whatever room is left."""

import math
import re
from collections import deque
from collections.abc import Sequence
from itertools import islice, zip_longest
from typing import NamedTuple

from sheetgen.layout import columns
from sheetgen.layout.art import marks
from sheetgen.layout.art.pen import Rect
from sheetgen.layout.pieces import (
    GUTTER,
    PAGE,
    PAGE_OF,
    PAGES,
    PRINTABLE,
    WIDTH,
    Band,
    Flow,
    Look,
    Piece,
    column_width,
)
from sheetgen.layout.typeset import Box, Page, Placed, Request, Typesetter

_PAGE_OF = re.compile(PAGE_OF.format(r"(\d+)"))
_LEAST_PART = 30.0  # a piece is not broken to leave less than this behind
_LONG_PIECE = 60.0  # nor is one shorter than this broken at all
_ROOM_FOR_NOTES = 19.0
_MOST_ON_A_PAGE = 300
_LOOK_AHEAD = 8
_BELOW_HEAD = 3.0
_SMALL_SPILL = 24.0  # a last page that holds no more than this is worth trying to save


class _Set(NamedTuple):
    piece: Piece
    box: Box
    opens_block: bool
    heading: Box | None = None  # set once it is known to head a column
    is_part: bool = False


class _Row(NamedTuple):
    """The part of a band that is on one page."""

    gap: float
    height: float
    columns: list[list[_Set]]


class _Run:
    """One attempt at a flow's pages."""

    def __init__(self, flow: Flow, setter: Typesetter) -> None:
        self.flow, self.setter = flow, setter
        known = [band for band in flow.bands if not _refers_to_pages(band)]
        furniture = [self._footer(1, 1), self._request(flow.notes, 2)]
        requests = [request for band in known for request in self._requests(band)]
        footer, notes, *_ = setter.set([*furniture, *requests])
        self.footer_room = footer.gap + footer.height
        self.notes_height = notes.height
        self.pages: list[list[_Row]] = []
        self.page_of: dict[int, int] = {}
        self.room = self.full_room = 0.0

    def _request(
        self, html: str, count: int = 1, css_class: str = "opens", look: Look | None = None
    ) -> Request:
        return Request(html, column_width(count), look or self.flow.look, f"of-{count} {css_class}")

    def _requests(self, band: Band) -> list[Request]:
        pieces = (piece for block in band.blocks for piece in block)
        return [
            self._request(piece.html, band.columns, piece.css_class, piece.look) for piece in pieces
        ]

    def _footer(self, number: int, count: int) -> Request:
        html = self.flow.footer.replace(PAGE, str(number)).replace(PAGES, str(count))
        return self._request(html, 1, "follows")

    def _running_head(self) -> Box:
        return self.setter.set([self._request(self.flow.running_head)])[0]

    def _later_room(self) -> float:
        return PRINTABLE[1] - self.footer_room - self._running_head().height

    def new_page(self) -> None:
        self.room = self._later_room() if self.pages else PRINTABLE[1] - self.footer_room
        self.full_room = self.room
        self.pages.append([])

    def run(self, *, whole_blocks: bool) -> None:
        self.pages = []
        self.new_page()
        for band, following in zip_longest(self.flow.bands, self.flow.bands[1:]):
            band = self._with_page_numbers(band)
            boxes = iter(self.setter.set(self._requests(band)))
            waiting = deque(
                _Set(piece, next(boxes), not number or piece.css_class == "opens")
                for block in band.blocks
                for number, piece in enumerate(block)
            )
            if waiting[0].piece.leads and following and self.pages[-1]:
                led = self.setter.set(self._requests(following)[:1])[0]
                needed = sum(box.gap + box.height for box in (waiting[0].box, led))
                if self.room < (needed if needed < self._later_room() else _LONG_PIECE):
                    self.new_page()
            while waiting:
                self._add_row(waiting, band, whole_blocks)
                if waiting:
                    self.new_page()

    def _with_page_numbers(self, band: Band) -> Band:
        def numbered(piece: Piece) -> Piece:
            return piece._replace(
                html=_PAGE_OF.sub(lambda m: str(self.page_of[int(m[1])]), piece.html)
            )

        return band._replace(blocks=[list(map(numbered, block)) for block in band.blocks])

    def _heading(self, one: _Set, count: int) -> Box | None:
        if one.opens_block or not one.piece.continued:
            return None
        return self.setter.set([self._request(one.piece.continued, count)])[0]

    def _items(self, sets: Sequence[_Set]) -> list[columns.Item]:
        """Until a heading is set, it is taken to be as tall as the one over the notes."""
        items = []
        for one in sets:
            is_headed = one.piece.continued and not one.opens_block
            heading = one.heading.height if one.heading else self.notes_height if is_headed else 0
            heading += one.box.gap if heading else 0
            items.append(columns.Item(one.box.height, one.box.gap, heading, one.opens_block))
        return items

    def _head(self, waiting: deque[_Set], index: int, count: int) -> bool:
        """Set the heading of a piece that is to head a column. True if that was still to do."""
        if index >= len(waiting) or waiting[index].heading:
            return False
        waiting[index] = waiting[index]._replace(heading=self._heading(waiting[index], count))
        return waiting[index].heading is not None

    def _balance(
        self, waiting: deque[_Set], count: int, room: float, whole: bool
    ) -> list[int] | None:
        """Where the columns end, if all that is waiting fits this page."""
        if len(waiting) > _MOST_ON_A_PAGE or any(one.is_part for one in islice(waiting, 1, None)):
            return None
        items, ends = self._items(list(waiting)), None
        if whole and sum(item.opens_block for item in items) >= count:
            ends = columns.one_block_each(items, count, room)
            ends = ends or columns.balanced(items, count, room, whole=True)
        ends = ends or columns.balanced(items, count, room, whole=False)
        is_stale = sum(self._head(waiting, end, count) for end in ends or ())
        return self._balance(waiting, count, room, whole) if is_stale else ends

    def _add_row(self, waiting: deque[_Set], band: Band, whole_blocks: bool) -> None:
        count, is_first = band.columns, len(self.pages) == 1 and not self.pages[0]
        gap = 0 if is_first else max(waiting[0].box.gap, 0 if self.pages[-1] else _BELOW_HEAD)
        room = self.room - gap
        self._head(waiting, 0, count)
        ends = self._balance(waiting, count, room, whole_blocks)
        row: list[list[_Set]] = []
        for number in range(count):
            if ends:
                row.append([waiting.popleft() for _ in range(ends[number] - sum(map(len, row)))])
            else:
                self._head(waiting, 0, count)
                row.append(self._fill(waiting, count, [room] * (count - number)))
                if band.any_order:
                    self._top_up(row[-1], waiting, room)
        if any(row):
            height = max(columns.height_of(self._items(column)) for column in row)
            self.pages[-1].append(_Row(gap, height, row))
            self.room = room - height
        for one in (one for column in row for one in column):
            self.page_of.setdefault(one.piece.key, len(self.pages))

    def _fill(self, waiting: deque[_Set], count: int, rooms: list[float]) -> list[_Set]:
        """Take one column's worth. `rooms` are this column's and the later ones' on this page."""
        end = columns.fitting(self._items(list(islice(waiting, _MOST_ON_A_PAGE))), 0, rooms[0])
        column = [waiting.popleft() for _ in range(end)]
        if not waiting:
            return column
        one = waiting[0]
        left = rooms[0] - columns.height_of(self._items([*column, one])) + one.box.height
        is_at_top = not column and not self.pages[-1]
        longest = _LONG_PIECE
        if one.piece.is_whole:  # a panel's rows may be too tall to follow its heading in a gap
            longest = self._later_room() - _BELOW_HEAD if one.piece.title else math.inf
        if not one.is_part and (is_at_top or (one.box.height > longest and left >= _LEAST_PART)):
            first, *parts = self._split(waiting.popleft(), count, [left, *rooms[1:]])
            waiting.extendleft(reversed(parts))
            return [*column, first]
        return [waiting.popleft()] if is_at_top else column

    def _top_up(self, column: list[_Set], waiting: deque[_Set], room: float) -> None:
        """Bring forward any of the next few pieces that fit what is left of a column."""
        for one in list(islice(waiting, 1, _LOOK_AHEAD)):
            if not one.is_part and columns.height_of(self._items([*column, one])) <= room:
                waiting.remove(one)
                column.append(one)

    def _split(self, one: _Set, count: int, rooms: list[float]) -> list[_Set]:
        heading = self._heading(one._replace(opens_block=False), count)
        above = (heading.height if heading else 0) + 0.1
        heights = [
            rooms[0],
            *(room - above for room in (*rooms[1:], self._later_room() - _BELOW_HEAD)),
        ]
        first, *rest = self.setter.split(
            self._request(one.piece.html, count, look=one.piece.look), heights
        )
        lowered = first._replace(gap=one.box.gap)
        return [
            one._replace(box=lowered, is_part=True),
            *(_Set(one.piece._replace(title=""), box, False, is_part=True) for box in rest),
        ]

    def finish(self, paper: tuple[float, float]) -> list[Page]:
        count = len(self.pages)
        footers = self.setter.set([self._footer(number + 1, count) for number in range(count)])
        left, top = (paper[0] - WIDTH) / 2, (paper[1] - PRINTABLE[1]) / 2
        pages = [Page(paper) for _ in self.pages]
        pages[0].bookmarks.append((1, self.flow.title, 0))
        for page, rows, footer in zip(pages, self.pages, footers, strict=True):
            y = top
            if page is not pages[0]:
                page.put(self._running_head(), left, y)
                y += self._running_head().height
            self._place_rows(
                page, rows, Rect(left, y, WIDTH, top + PRINTABLE[1] - self.footer_room - y)
            )
            page.put(footer, left, top + PRINTABLE[1] - footer.height)
        return pages

    def _place_rows(self, page: Page, rows: list[_Row], area: Rect) -> None:
        """The spare height goes to the last row of several columns, or else to a row of its own."""
        if all(len(row.columns) == 1 for row in rows):
            rows = [*rows, _Row(3, 0, [[]])]
        stretched = max(n for n, row in enumerate(rows) if len(row.columns) > 1 or not row.height)
        spare, y = area.height - sum(row.gap + row.height for row in rows), area.y
        for number, row in enumerate(rows):
            y += row.gap
            bottom = y + row.height + (max(0, spare) if number == stretched else 0)
            width, gaps = column_width(len(row.columns)), []
            for index, column in enumerate(row.columns):
                x = area.x + index * (width + GUTTER)
                if number != stretched and len(column) == 1:
                    column = [self._to_height(column[0], row.height)]
                end = self._place_column(page, column, Rect(x, y, width, 0))
                gaps.append(Rect(x, end, width, bottom - end))
            largest = max(gaps, key=lambda gap: gap.height)
            for gap in gaps:
                is_headed = number == stretched and gap is largest
                self._rule(page, gap, len(gaps) if is_headed else 0, gap.y == y)
            y = bottom

    def _to_height(self, one: _Set, height: float) -> _Set:
        """A lone panel's frame grows to match its neighbours'."""
        box = one.box
        frames = {
            name: rect._replace(height=height)
            for name, rect in box.anchors.items()
            if name.startswith("art/panel/") and abs(rect.height - box.height) < 0.01
        }
        if one.heading or not frames:
            return one
        drawing = self.setter.painter.under({**box.anchors, **frames}, self.flow.look.accent)
        return one._replace(box=box._replace(height=height, drawing=drawing))

    def _place_column(self, page: Page, column: list[_Set], at: Rect) -> float:
        y = at.y
        for number, one in enumerate(column):
            if one.heading and not number:
                page.put(one.heading, at.x, y)
                y += one.heading.height
            y += one.box.gap if number or one.heading else 0
            page.put(one.box._replace(gap=one.box.anchors["piece"].y), at.x, y)
            if one.piece.title and one.piece.title != self.flow.title:
                page.bookmarks.append((2, one.piece.title, y))
            if one.piece.title and not one.is_part:
                rect = at._replace(y=y, height=one.box.height).inset(-1.5)
                page.cutouts.append(("block", one.piece.title, rect))
            y += one.box.height
        return y

    def _rule(self, page: Page, gap: Rect, headed_in: int, is_at_top: bool) -> None:
        if headed_in and gap.height >= _ROOM_FOR_NOTES:
            [notes] = self.setter.set([self._request(self.flow.notes, headed_in)])
            y = gap.y + (0 if is_at_top else notes.gap)
            page.put(notes, gap.x, y)
            gap = gap._replace(y=y + notes.height, height=gap.bottom - y - notes.height)
        colours = self.setter.painter.colours(self.flow.look.accent)
        page.items.append(Placed(marks.lines(gap, colours)))


def _refers_to_pages(band: Band) -> bool:
    return any(_PAGE_OF.search(piece.html) for block in band.blocks for piece in block)


def _best_run(flow: Flow, setter: Typesetter) -> _Run:
    """Blocks stay whole, unless breaking them between their pieces saves a page."""
    run = _Run(flow, setter)
    run.run(whole_blocks=True)
    if flow.aim and (pages := len(run.pages)) > 1:
        run.run(whole_blocks=False)
        if len(run.pages) >= pages:
            run.run(whole_blocks=True)
    return run


def paginate(flow: Flow, setter: Typesetter) -> list[Page]:
    run, setting = _best_run(flow, setter), setter.setting
    spills = run.full_room - run.room < _SMALL_SPILL or len(run.pages) == flow.aim + 1
    if flow.aim and len(run.pages) > 1 and spills and not setting.large:
        tight = _best_run(flow, setter.tighter)
        run = tight if len(tight.pages) < len(run.pages) else run
    if flow.even and len(run.pages) % 2:
        run.new_page()
    return run.finish(setting.paper)
