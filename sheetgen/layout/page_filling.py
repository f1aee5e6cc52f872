"""Fills pages with rows of columns, breaking pieces where it must."""

import math
from collections import deque
from collections.abc import Sequence
from itertools import islice, pairwise

from sheetgen.layout import columns
from sheetgen.layout.flow_pieces import FlowPieces, MeasuredPiece, Row
from sheetgen.layout.measuring import Box
from sheetgen.layout.page_room import ColumnSpan, are_alike
from sheetgen.pages.pieces import PRINTABLE

_LEAST_PART = 30.0  # a piece is not broken to leave less than this behind
_LONG_PIECE = 60.0  # nor is one shorter than this broken at all
_LOST_IN_A_BREAK = 10.0
_MOST_ON_A_PAGE = 300
_LOOK_AHEAD = 8
_BELOW_HEAD = 3.0
_NEARLY_EMPTY = 0.65  # a page with this share of its room left is not ended to keep a piece whole

_LEEWAY = 12.0  # the most height that is spent to make the first column the longer
_MOST_UNEVEN = 22.0  # the most height that is spent to keep blocks whole


def _tallest(items: Sequence[columns.Extent], ends: Sequence[int]) -> float:
    return max(columns.height_of(items[start:end]) for start, end in pairwise([0, *ends]))


class PageFiller:
    """`room` is what is left on the last page."""

    def __init__(self, flow_pieces: FlowPieces) -> None:
        self.flow_pieces, self.measurer = flow_pieces, flow_pieces.measurer
        [footer] = flow_pieces.footers(1)
        [usual] = self.measurer.measure([flow_pieces.usual_heading_request()])
        self.footer_room, self.heading_height = footer.gap + footer.height, usual.height
        self.pages: list[list[Row]] = [[]]
        self.page_of: dict[int, int] = {}
        self.room = self.full_room = PRINTABLE[1] - self.footer_room

    @property
    def later_room(self) -> float:
        return PRINTABLE[1] - self.footer_room - self.flow_pieces.running_head().height

    @property
    def is_nearly_empty(self) -> bool:
        return self.room >= _NEARLY_EMPTY * self.full_room

    @property
    def pages_worth(self) -> float:
        """How many pages the pieces would fill, with no room left between them."""
        rows = (row for page in self.pages for row in page)
        heights = (
            columns.height_of(self.extents(column)) / len(row.columns)
            for row in rows
            for column in row.columns
        )
        return sum(heights) / (PRINTABLE[1] - self.footer_room)

    def new_page(self) -> None:
        self.room = self.full_room = self.later_room
        self.pages.append([])

    def gap_above(self, first: MeasuredPiece) -> float:
        if self.pages[-1]:
            return first.box.gap
        return max(first.box.gap, _BELOW_HEAD) if len(self.pages) > 1 else 0

    def add_row(
        self,
        gap: float,
        row: list[list[MeasuredPiece]],
        spans: Sequence[ColumnSpan],
        height: float = 0,
    ) -> None:
        """With a `height`, it has that and no more."""
        if any(row) or height:
            needed = max(columns.height_of(self.extents(column)) for column in row)
            self.pages[-1].append(Row(gap, max(needed, height), row, spans, bool(height)))
            self.room -= gap + max(needed, height)
        for one in (one for column in row for one in column):
            self.page_of.setdefault(one.piece.key, len(self.pages))

    def slack_above(self, spans: Sequence[ColumnSpan]) -> list[float]:
        """How far each of these columns could move up, into the last row's short ones."""
        last = self.pages[-1][-1] if self.pages[-1] else None
        if last is None or last.is_pinned or not are_alike(last.spans, spans):
            return [0 for _ in spans]
        return [last.height - columns.height_of(self.extents(one)) for one in last.columns]

    def close_up(self) -> None:
        """Join the last row to the one above, if their columns line up."""
        if len(self.pages[-1]) < 2:
            return
        above, row = self.pages[-1][-2:]
        is_continued = any(column[0].heading for column in row.columns if column)
        if above.is_pinned or is_continued or not are_alike(above.spans, row.spans):
            return
        del self.pages[-1][-2:]
        self.room += above.gap + above.height + row.gap + row.height
        joined = [[*upper, *lower] for upper, lower in zip(above.columns, row.columns, strict=True)]
        self.add_row(above.gap, joined, above.spans)

    def _heading(self, one: MeasuredPiece) -> Box | None:
        if one.opens_block or not one.piece.continued:
            return None
        return self.flow_pieces.box(one.piece.continued, one.width, one.piece.look)

    def extents(self, pieces: Sequence[MeasuredPiece]) -> list[columns.Extent]:
        """Until a heading is set, it is taken to be as tall as any other."""
        items = []
        for one in pieces:
            is_headed = one.piece.continued and not (one.opens_block or one.piece.is_headed)
            heading = one.heading.height if one.heading else self.heading_height if is_headed else 0
            heading += one.box.gap if heading else 0
            items.append(columns.Extent(one.box.height, one.box.gap, heading, one.opens_block))
        return items

    def _head(self, waiting: deque[MeasuredPiece], index: int, *, opens_page: bool = False) -> bool:
        """Set the heading of a piece that is to head a column. True if that was still to do."""
        if index >= len(waiting) or waiting[index].heading:
            return False
        if waiting[index].piece.is_headed and not opens_page:
            return False
        waiting[index] = waiting[index]._replace(heading=self._heading(waiting[index]))
        return waiting[index].heading is not None

    def _balance(
        self, waiting: deque[MeasuredPiece], count: int, room: float, whole: bool, is_last: bool
    ) -> list[int] | None:
        """Where the columns end, if all that is waiting fits this page."""
        if len(waiting) > _MOST_ON_A_PAGE or any(one.is_part for one in islice(waiting, 1, None)):
            return None
        items = self.extents(list(waiting))
        ends = columns.balanced(items, count, room, whole=False)
        if ends and whole and sum(item.opens_block for item in items) >= count:
            unbroken = columns.one_block_each(items, count, room)
            unbroken = unbroken or columns.balanced(items, count, room, whole=True)
            if unbroken and _tallest(items, unbroken) - _tallest(items, ends) < _MOST_UNEVEN:
                ends = unbroken
        if ends and is_last and not all(items[end].opens_block for end in ends if end < len(items)):
            ends = columns.filled_in_turn(items, count, room)  # or a journal would part the block
        elif ends and all(item.opens_block for item in items):
            leeway = min(room, _tallest(items, ends) + _LEEWAY)
            ends = columns.filled_in_turn(items, count, leeway) or ends
        if ends and waiting[-1].piece.is_aside and ends[0] == len(items) - 1 > 0:
            is_room_below = columns.height_of(items) <= room  # it is not worth a column of its own
            ends = [len(items)] * count if is_room_below else ends
        newly_headed = [self._head(waiting, end) for end in ends or ()]
        is_stale = any(newly_headed)
        return self._balance(waiting, count, room, whole, is_last) if is_stale else ends

    def fill_row(
        self,
        waiting: deque[MeasuredPiece],
        spans: Sequence[ColumnSpan],
        *,
        whole_blocks: bool,
        any_order: bool,
        is_last: bool,
    ) -> None:
        """Take as much of what is waiting as these columns hold on this page.

        `is_last` says that the room below them goes to a sheet's journal and lists.
        """
        count, gap = len(spans), self.gap_above(waiting[0])
        room = self.room - gap
        self._head(waiting, 0, opens_page=True)
        ends = self._balance(waiting, count, room, whole_blocks, is_last)
        row: list[list[MeasuredPiece]] = []
        for number in range(count):
            if ends:
                row.append([waiting.popleft() for _ in range(ends[number] - sum(map(len, row)))])
            else:
                self._head(waiting, 0)
                row.append(self._fill(waiting, count, [room] * (count - number)))
                if any_order:
                    self._top_up(row[-1], waiting, room)
        self.add_row(gap, row, spans)

    def _fill(
        self, waiting: deque[MeasuredPiece], count: int, rooms: list[float]
    ) -> list[MeasuredPiece]:
        """Take one column's worth. `rooms` are this column's and the later ones' on this page."""
        end = columns.fitting(self.extents(list(islice(waiting, _MOST_ON_A_PAGE))), 0, rooms[0])
        column = [waiting.popleft() for _ in range(end)]
        if not waiting:
            return column
        one = waiting[0]
        left = rooms[0] - columns.height_of(self.extents([*column, one])) + one.box.height
        is_at_top = not column and not self.pages[-1]
        opens_page = not column and len(rooms) == count and self.is_nearly_empty
        is_worth_splitting = one.box.height > self._longest_whole(one) and left >= _LEAST_PART
        is_worth_splitting |= self._would_leave_a_column_bare(one, left, rooms[1:])
        if not one.is_part and (is_at_top or opens_page or is_worth_splitting):
            first, *parts = self._split(waiting.popleft(), [left, *rooms[1:]])
            waiting.extendleft(reversed(parts))
            return [*column, first]
        return [waiting.popleft()] if is_at_top else column

    def _would_leave_a_column_bare(
        self, one: MeasuredPiece, left: float, later: Sequence[float]
    ) -> bool:
        """A stat block that is too tall for the next column, but that the two can hold."""
        if not (later and one.piece.title) or left < _LEAST_PART:
            return False
        return later[0] < one.box.height <= left + later[0] - self.heading_height - _LOST_IN_A_BREAK

    def _longest_whole(self, one: MeasuredPiece) -> float:
        """A piece of up to this height moves on, rather than be split."""
        if one.piece.is_whole and not one.piece.title:
            return math.inf  # a panel's rows may be too tall to follow its heading in a gap
        if one.piece.is_whole or one.piece.is_short:
            return self.later_room - _BELOW_HEAD
        return _LONG_PIECE

    def _top_up(
        self, column: list[MeasuredPiece], waiting: deque[MeasuredPiece], room: float
    ) -> None:
        """Bring forward any of the next few pieces that fit what is left of a column."""
        for one in list(islice(waiting, 1, _LOOK_AHEAD)):
            if (
                one.piece.title
                and not one.is_part
                and columns.height_of(self.extents([*column, one])) <= room
            ):
                waiting.remove(one)
                column.append(one)

    def _split(self, one: MeasuredPiece, rooms: list[float]) -> list[MeasuredPiece]:
        heading = self._heading(one._replace(opens_block=False))
        above = (heading.height if heading else 0) + 0.1
        heights = [
            rooms[0],
            *(room - above for room in (*rooms[1:], self.later_room - _BELOW_HEAD)),
        ]
        first, *rest = self.measurer.split(
            self.flow_pieces.request(one.piece.html, one.width, look=one.piece.look),
            heights,
        )
        lowered = first._replace(gap=one.box.gap)
        return [
            one._replace(box=lowered, is_part=True),
            *(
                MeasuredPiece(
                    one.piece._replace(title=""), box, False, is_part=True, width=one.width
                )
                for box in rest
            ),
        ]
