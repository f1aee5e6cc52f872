"""Breaks a flow's bands into columns and pages."""

import math
import re
from collections import deque
from collections.abc import Sequence
from itertools import islice, zip_longest

from sheetgen.layout import columns
from sheetgen.layout.flow_pieces import FlowPieces, MeasuredPiece, Row
from sheetgen.layout.measuring import Box, Measurer
from sheetgen.layout.page import Page
from sheetgen.layout.placing import place
from sheetgen.pages.pieces import PAGE_OF, PRINTABLE, WIDE, Band, Flow, Piece, column_width

_PAGE_OF = re.compile(PAGE_OF.format(r"(\d+)"))
_LEAST_PART = 30.0  # a piece is not broken to leave less than this behind
_LONG_PIECE = 60.0  # nor is one shorter than this broken at all
_MOST_ON_A_PAGE = 300
_LOOK_AHEAD = 8
_CHAPTER_ROOM = 110.0
_LEAST_FOR_STACKS = 70.0
_BELOW_HEAD = 3.0
_NEARLY_EMPTY = 0.65  # a page with this share of its room left is not ended to keep a piece whole
# A last page that holds no more than this is worth trying to save; more, if it is one too many.
_SMALL_SPILL, _LARGE_SPILL = 24.0, 75.0


class _Paginator:
    """One attempt at a flow's pages."""

    def __init__(self, flow: Flow, measurer: Measurer) -> None:
        self.flow, self.measurer, self.flow_pieces = flow, measurer, FlowPieces(flow, measurer)
        known = [band for band in flow.bands if not _refers_to_pages(band)]
        furniture = [
            self.flow_pieces.footer(1, 1),
            self.flow_pieces.request(flow.notes, column_width(2)),
        ]
        requests = [request for band in known for request in self.flow_pieces.requests(band)]
        footer, notes, *_ = measurer.measure([*furniture, *requests])
        self.footer_room = footer.gap + footer.height
        self.notes_height = notes.height
        self.pages: list[list[Row]] = []
        self.page_of: dict[int, int] = {}
        self.room = self.full_room = 0.0

    def _later_room(self) -> float:
        return PRINTABLE[1] - self.footer_room - self.flow_pieces.box(self.flow.running_head).height

    def _is_nearly_empty(self) -> bool:
        return self.room >= _NEARLY_EMPTY * self.full_room

    def new_page(self) -> None:
        self.room = self._later_room() if self.pages else PRINTABLE[1] - self.footer_room
        self.full_room = self.room
        self.pages.append([])

    def run(self, *, whole_blocks: bool) -> None:
        self.pages = []
        self.new_page()
        for band, following in zip_longest(self.flow.bands, self.flow.bands[1:]):
            band = self._with_page_numbers(band)
            if band.stacks:
                band = self._add_stacks(band)
            waiting = deque(piece for block in self._measured(band) for piece in block)
            if not waiting:
                continue
            if waiting[0].piece.leads and following and not self._is_nearly_empty():
                led = self.measurer.measure(self.flow_pieces.requests(following)[:1])[0]
                needed = sum(box.gap + box.height for box in (waiting[0].box, led))
                if self.room < _CHAPTER_ROOM or self.room < needed < self._later_room():
                    self.new_page()
            while waiting:
                self._add_row(waiting, band, whole_blocks)
                if all(one.piece.is_aside for one in waiting):
                    break
                self.new_page()

    def _measured(self, band: Band) -> list[list[MeasuredPiece]]:
        boxes = iter(self.measurer.measure(self.flow_pieces.requests(band)))

        def opens(piece: Piece, number: int) -> bool:
            return not piece.goes_on and (not number or piece.css_class == "opens")

        return [
            [MeasuredPiece(piece, next(boxes), opens(piece, n)) for n, piece in enumerate(block)]
            for block in band.blocks
        ]

    def _gap_above(self, first: MeasuredPiece) -> float:
        if self.pages[-1]:
            return first.box.gap
        return max(first.box.gap, _BELOW_HEAD) if len(self.pages) > 1 else 0

    def _add_stacks(self, band: Band) -> Band:
        """Gives whatever its stacks have no room for, as a band that flows."""
        blocks = iter(self._measured(band))
        stacks = [[one for block in islice(blocks, s.blocks) for one in block] for s in band.stacks]
        tallest = max(columns.height_of(self._items(stack)) for stack in stacks)
        if self.room < tallest < self._later_room() and self.room < _LEAST_FOR_STACKS:
            self.new_page()
        gap = self._gap_above(stacks[0][0])
        ends = [columns.fitting(self._items(stack), 0, self.room - gap) for stack in stacks]
        row = [stack[:end] for stack, end in zip(stacks, ends, strict=True)]
        if any(row):
            height = max(columns.height_of(self._items(column)) for column in row)
            self.pages[-1].append(Row(gap, height, row, [stack.width for stack in band.stacks]))
            self.room -= gap + height
        left_over = [
            (about.width, [one.piece._replace(goes_on=not one.opens_block) for one in stack[end:]])
            for about, stack, end in zip(band.stacks, stacks, ends, strict=True)
            if stack[end:]
        ]
        is_wide = any(width >= WIDE for width, _ in left_over)
        return Band(1 if is_wide else 2, [pieces for _, pieces in left_over])

    def _with_page_numbers(self, band: Band) -> Band:
        def numbered(piece: Piece) -> Piece:
            return piece._replace(
                html=_PAGE_OF.sub(lambda m: str(self.page_of[int(m[1])]), piece.html)
            )

        return band._replace(blocks=[list(map(numbered, block)) for block in band.blocks])

    def _heading(self, one: MeasuredPiece, count: int) -> Box | None:
        if one.opens_block or not one.piece.continued:
            return None
        return self.flow_pieces.box(one.piece.continued, column_width(count), one.piece.look)

    def _items(self, sets: Sequence[MeasuredPiece]) -> list[columns.Extent]:
        """Until a heading is set, it is taken to be as tall as the one over the notes."""
        items = []
        for one in sets:
            is_headed = one.piece.continued and not (one.opens_block or one.piece.is_headed)
            heading = one.heading.height if one.heading else self.notes_height if is_headed else 0
            heading += one.box.gap if heading else 0
            items.append(columns.Extent(one.box.height, one.box.gap, heading, one.opens_block))
        return items

    def _head(
        self, waiting: deque[MeasuredPiece], index: int, count: int, *, opens_page: bool = False
    ) -> bool:
        """Set the heading of a piece that is to head a column. True if that was still to do."""
        if index >= len(waiting) or waiting[index].heading:
            return False
        if waiting[index].piece.is_headed and not opens_page:
            return False
        waiting[index] = waiting[index]._replace(heading=self._heading(waiting[index], count))
        return waiting[index].heading is not None

    def _balance(
        self, waiting: deque[MeasuredPiece], count: int, room: float, whole: bool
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

    def _add_row(self, waiting: deque[MeasuredPiece], band: Band, whole_blocks: bool) -> None:
        count, gap = band.columns, self._gap_above(waiting[0])
        room = self.room - gap
        self._head(waiting, 0, count, opens_page=True)
        ends = self._balance(waiting, count, room, whole_blocks)
        row: list[list[MeasuredPiece]] = []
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
            self.pages[-1].append(Row(gap, height, row, [column_width(count)] * count))
            self.room = room - height
        for one in (one for column in row for one in column):
            self.page_of.setdefault(one.piece.key, len(self.pages))

    def _fill(
        self, waiting: deque[MeasuredPiece], count: int, rooms: list[float]
    ) -> list[MeasuredPiece]:
        """Take one column's worth. `rooms` are this column's and the later ones' on this page."""
        end = columns.fitting(self._items(list(islice(waiting, _MOST_ON_A_PAGE))), 0, rooms[0])
        column = [waiting.popleft() for _ in range(end)]
        if not waiting:
            return column
        one = waiting[0]
        left = rooms[0] - columns.height_of(self._items([*column, one])) + one.box.height
        is_at_top = not column and not self.pages[-1]
        opens_page = not column and len(rooms) == count and self._is_nearly_empty()
        is_worth_splitting = one.box.height > self._longest_whole(one) and left >= _LEAST_PART
        if not one.is_part and (is_at_top or opens_page or is_worth_splitting):
            first, *parts = self._split(waiting.popleft(), count, [left, *rooms[1:]])
            waiting.extendleft(reversed(parts))
            return [*column, first]
        return [waiting.popleft()] if is_at_top else column

    def _longest_whole(self, one: MeasuredPiece) -> float:
        """A piece of up to this height moves on, rather than be split."""
        if one.piece.is_whole and not one.piece.title:
            return math.inf  # a panel's rows may be too tall to follow its heading in a gap
        if one.piece.is_whole or one.piece.is_short:
            return self._later_room() - _BELOW_HEAD
        return _LONG_PIECE

    def _top_up(
        self, column: list[MeasuredPiece], waiting: deque[MeasuredPiece], room: float
    ) -> None:
        """Bring forward any of the next few pieces that fit what is left of a column."""
        for one in list(islice(waiting, 1, _LOOK_AHEAD)):
            if (
                one.piece.title
                and not one.is_part
                and columns.height_of(self._items([*column, one])) <= room
            ):
                waiting.remove(one)
                column.append(one)

    def _split(self, one: MeasuredPiece, count: int, rooms: list[float]) -> list[MeasuredPiece]:
        heading = self._heading(one._replace(opens_block=False), count)
        above = (heading.height if heading else 0) + 0.1
        heights = [
            rooms[0],
            *(room - above for room in (*rooms[1:], self._later_room() - _BELOW_HEAD)),
        ]
        first, *rest = self.measurer.split(
            self.flow_pieces.request(one.piece.html, column_width(count), look=one.piece.look),
            heights,
        )
        lowered = first._replace(gap=one.box.gap)
        return [
            one._replace(box=lowered, is_part=True),
            *(
                MeasuredPiece(one.piece._replace(title=""), box, False, is_part=True)
                for box in rest
            ),
        ]


def _refers_to_pages(band: Band) -> bool:
    return any(_PAGE_OF.search(piece.html) for block in band.blocks for piece in block)


def _best_attempt(flow: Flow, measurer: Measurer) -> _Paginator:
    """Blocks stay whole, unless breaking them between their pieces saves a page."""
    run = _Paginator(flow, measurer)
    run.run(whole_blocks=True)
    if flow.aim and (pages := len(run.pages)) > 1:
        run.run(whole_blocks=False)
        if len(run.pages) >= pages:
            run.run(whole_blocks=True)
    return run


def paginate(flow: Flow, measurer: Measurer) -> list[Page]:
    run, setting = _best_attempt(flow, measurer), measurer.setting
    spills = run.full_room - run.room < (
        _LARGE_SPILL if len(run.pages) > flow.aim else _SMALL_SPILL
    )
    if flow.aim and len(run.pages) > 1 and spills and not setting.large:
        tight = _best_attempt(flow, measurer.tighter())
        run = tight if len(tight.pages) < len(run.pages) else run
    if flow.even and len(run.pages) % 2:
        run.new_page()
    return place(run.flow_pieces, run.pages, run.footer_room)
