"""One attempt to break a flow's bands into columns and pages, at one density."""

import re
from collections import deque
from collections.abc import Mapping, Sequence
from itertools import islice, zip_longest

from sheetgen.layout import columns
from sheetgen.layout.flow_pieces import FlowPieces, MeasuredPiece, as_block
from sheetgen.layout.measuring import Box, Measurer
from sheetgen.layout.page_filling import PageFiller
from sheetgen.layout.page_room import ColumnSpan, Obstacle, even_spans, spans
from sheetgen.pages.pieces import PAGE_OF, WIDE, Band, Block, Flow, Piece, room_beside

_PAGE_OF = re.compile(PAGE_OF.format(r"(\d+)"))
_CHAPTER_ROOM = 110.0
_LEAST_FOR_STACKS = 70.0
_LEAST_FOR_THE_BACK = 32.0
_ROOM_FOR_ALL_THE_BACK = 140.0
_LEAST_FOR_A_BLOCK = 17.0  # of the back: a heading and two lines
_LEAST_BESIDE = 10.0  # of room for each piece, for a block to be tried beside a corner
_OVERHANG = 7.0  # how far below it such a block may end


class Attempt:
    """One way to set a flow. `page_of` has the pages that an earlier attempt came to."""

    def __init__(
        self,
        flow: Flow,
        measurer: Measurer,
        density: int,
        *,
        whole_blocks: bool,
        page_of: Mapping[int, int] = {},
    ) -> None:
        self.flow, self.whole_blocks = flow, whole_blocks
        self.flow_pieces = FlowPieces(flow, measurer, density)
        self._measure_at_once()
        self.filler, self._page_of = PageFiller(self.flow_pieces), page_of
        self.silhouette: tuple[Box, Obstacle] | None = None
        self._beside: list[MeasuredPiece] | None = None  # a corner's neighbours, so far
        for band, following in zip_longest(flow.bands, flow.bands[1:]):
            self._add(self._with_page_numbers(band), following)
        self._pass_the_corner()

    def _measure_at_once(self) -> None:
        """That is quicker. With no tall silhouette, the columns' widths are known already."""
        flow_pieces, bands = self.flow_pieces, self.flow.bands
        silhouettes = [band for band in bands if band.side]
        flow_pieces.loosest.expect([flow_pieces.footer_request(1, 1)])
        flow_pieces.measurer.expect([flow_pieces.usual_heading_request()])
        for band in silhouettes:
            flow_pieces.loosest.expect(flow_pieces.requests(band))
        if not all(band.side.startswith("top") for band in silhouettes):
            return
        for band in bands:
            if band.is_beside and silhouettes:
                width = room_beside(silhouettes[0].side, silhouettes[0].stacks[0].width)
                flow_pieces.expect(band.blocks, width)
            elif not (band.side or refers_to_pages(band)):
                flow_pieces.measurer.expect(flow_pieces.requests(band))

    @property
    def _obstacle(self) -> Obstacle | None:
        """A silhouette that narrows the columns here."""
        if self.silhouette is None or len(self.filler.pages) > 1:
            return None
        return None if self.silhouette[1].is_in_a_corner else self.silhouette[1]

    def _with_page_numbers(self, band: Band) -> Band:
        def number(found: re.Match[str]) -> str:
            key = int(found[1])
            return str(self.filler.page_of.get(key) or self._page_of.get(key, 0))

        def numbered(piece: Piece) -> Piece:
            return piece._replace(html=_PAGE_OF.sub(number, piece.html))

        return band._replace(blocks=[list(map(numbered, block)) for block in band.blocks])

    def _add(self, band: Band, following: Band | None) -> None:
        if band.side:
            self._add_silhouette(band)
            return
        if self._beside is not None and not band.stacks and (band.is_beside or band.columns == 2):
            band = self._add_beside_the_corner(band)
        if band.blocks:
            self._pass_the_corner()
            self._add_columns(self._add_stacks(band) if band.stacks else band, following)

    def _add_silhouette(self, band: Band) -> None:
        box = self.flow_pieces.silhouette(band)
        self.silhouette = box, Obstacle(band.side, band.stacks[0].width, box.height)
        self._beside = [] if self.silhouette[1].is_in_a_corner else None

    def _add_beside_the_corner(self, band: Band) -> Band:
        """Gives what is left. Only whole blocks go there, so none is continued far away."""
        assert self.silhouette and self._beside is not None
        corner, left = self.silhouette[1], []
        for block in band.blocks:
            room = corner.height - columns.height_of(self.filler.extents(self._beside))
            if not band.is_beside and (room < _LEAST_BESIDE * len(block) or block[0].is_extra):
                left.append(block)
                continue
            pieces = self.flow_pieces.measured([block], corner.free[0].width)
            height = columns.height_of(self.filler.extents([*self._beside, *pieces]))
            # A block that has its band to itself would otherwise leave a larger hole beside it.
            overhang = max(_OVERHANG, room) if len(band.blocks) == 1 else _OVERHANG
            if height <= (self.filler.room if band.is_beside else corner.height + overhang):
                self._beside += pieces
            else:
                left.append(block)
        return band._replace(blocks=left)

    def _pass_the_corner(self) -> None:
        if self.silhouette and self._beside is not None:
            corner = self.silhouette[1]
            self.filler.add_row(0, [self._beside], corner.free, corner.height)
            self._beside = None

    def _measured_stacks(self, band: Band) -> list[list[MeasuredPiece]]:
        """None at all, if a silhouette leaves no place for each."""
        places, blocks = self._places_of(band), iter(band.blocks)
        if len(places) != len(band.stacks):
            return []
        return [
            self.flow_pieces.measured(list(islice(blocks, stack.blocks)), place.width)
            for stack, place in zip(band.stacks, places, strict=True)
        ]

    def _places_of(self, band: Band) -> list[ColumnSpan]:
        return spans([stack.width for stack in band.stacks], self._obstacle)

    def _fit_whole(self, stacks: list[list[MeasuredPiece]]) -> bool:
        room = self.filler.room - self.filler.gap_above(stacks[0][0])
        return all(len(self._first_that_fit(stack, room)) == len(stack) for stack in stacks)

    def _add_stacks(self, band: Band) -> Band:
        """Gives whatever its stacks have no room for, as a band that flows."""
        filler, stacks = self.filler, self._measured_stacks(band)
        if filler.room < _LEAST_FOR_STACKS and not (stacks and self._fit_whole(stacks)):
            filler.new_page()
            stacks = self._measured_stacks(band)
        if not stacks:
            return Band(2, band.blocks)
        places = self._places_of(band)
        gap = filler.gap_above(stacks[0][0])
        row = [self._first_that_fit(stack, filler.room - gap) for stack in stacks]
        filler.add_row(gap, row, places)
        left = [
            (place, stack[len(kept) :])
            for place, stack, kept in zip(places, stacks, row, strict=True)
        ]
        is_wide = any(place.width >= WIDE for place, pieces in left if pieces)
        return Band(1 if is_wide else 2, [as_block(pieces) for _, pieces in left if pieces])

    def _first_that_fit(self, stack: list[MeasuredPiece], room: float) -> list[MeasuredPiece]:
        return stack[: columns.fitting(self.filler.extents(stack), 0, room)]

    def _those_that_fit(
        self, blocks: Sequence[Block], width: float, room: float
    ) -> list[MeasuredPiece]:
        """A front has room for few of them, so each is measured only if it may be used."""
        filler = self.filler
        kept: list[MeasuredPiece] = []
        if room >= _ROOM_FOR_ALL_THE_BACK:
            self.flow_pieces.expect(blocks, width)
        for block in filter(None, blocks):
            is_too_soon = block[0].is_for_overleaf and len(filler.pages) == 1
            if is_too_soon or room - columns.height_of(filler.extents(kept)) < _LEAST_FOR_A_BLOCK:
                continue
            for one in self.flow_pieces.measured([block], width):
                above = filler.gap_above(kept[0] if kept else one)
                if above + columns.height_of(filler.extents([*kept, one])) <= room:
                    kept.append(one)
        return kept

    def _add_back_stacks(self, back: Band) -> None:
        """As much of it as there is room for, below each column."""
        filler, blocks = self.filler, iter(back.blocks)
        places = self._places_of(back)
        rooms = [filler.room + slack for slack in filler.slack_above(places)]
        if max(rooms) < _LEAST_FOR_THE_BACK:
            return
        row = [
            self._those_that_fit(list(islice(blocks, stack.blocks)), place.width, room)
            for stack, place, room in zip(back.stacks, places, rooms, strict=True)
        ]
        if first := next((column[0] for column in row if column), None):
            filler.add_row(filler.gap_above(first), row, places)
            filler.close_up()

    def _needs_a_new_page(self, first: MeasuredPiece, following: Band | None) -> bool:
        filler = self.filler
        if first.piece.opens_page:
            return bool(filler.pages[-1])
        if not (first.piece.leads and following) or filler.is_nearly_empty:
            return False
        [led] = filler.measurer.measure(self.flow_pieces.requests(following)[:1])
        needed = sum(box.gap + box.height for box in (first.box, led))
        return filler.room < _CHAPTER_ROOM or filler.room < needed < filler.later_room

    def _add_columns(self, band: Band, following: Band | None) -> None:
        places = even_spans(band.columns, self._obstacle)
        waiting = deque(self.flow_pieces.measured(band.blocks, places[0].width))
        if waiting and self._needs_a_new_page(waiting[0], following):
            self.filler.new_page()
        while waiting:
            places = even_spans(band.columns, self._obstacle)
            waiting = deque(self.flow_pieces.for_width(waiting, places[0].width))
            self.filler.fill_row(
                waiting,
                places,
                whole_blocks=self.whole_blocks,
                any_order=band.any_order,
                is_last=bool(self.flow.back) and not following and len(self.filler.pages) == 1,
            )
            if self._obstacle and self._obstacle.side == "middle":
                self.filler.close_up()
            if all(one.piece.is_aside for one in waiting):
                break
            self.filler.new_page()

    def add_the_back(self) -> None:
        """In the room that is left, or on a side of its own if one is wanted or would be empty."""
        filler, flow = self.filler, self.flow
        is_front = len(filler.pages) == 1
        has_no_room = is_front or filler.room < _LEAST_FOR_THE_BACK
        if (flow.wants_back and has_no_room) or (flow.even and len(filler.pages) % 2):
            if flow.back and not flow.notes:  # nothing else would rule this page's spare room
                self._add_back_stacks(flow.back)
            filler.new_page()
        if flow.back:
            self._add_back_stacks(flow.back)
        if flow.even and len(filler.pages) % 2:
            self.add_the_back()

    @property
    def spill(self) -> float:
        """The height of what is on the last page, if that is not the first."""
        return self.filler.full_room - self.filler.room if len(self.filler.pages) > 1 else 0

    @property
    def faults(self) -> tuple[int, bool]:
        """The fewer the better: its pages, and whether something used in play is off the front."""
        later = (
            one
            for page in self.filler.pages[1:]
            for row in page
            for column in row.columns
            for one in column
        )
        return len(self.filler.pages), not all(one.piece.is_extra for one in later)


def refers_to_pages(band: Band) -> bool:
    return any(_PAGE_OF.search(piece.html) for block in band.blocks for piece in block)
