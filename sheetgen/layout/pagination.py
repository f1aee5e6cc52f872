"""Breaks a flow into pages, as loosely as its pages allow."""

import re

from sheetgen.layout.attempt import Attempt, refers_to_pages
from sheetgen.layout.measuring import DENSITIES, Measurer
from sheetgen.layout.page import Page
from sheetgen.layout.placing import place
from sheetgen.pages.pieces import Flow

_LOOSE, _TIGHT, _DENSE = range(len(DENSITIES))
_TIGHT_SHARE = 0.92  # of a piece's height that is left when it is set tight, at the least
_MOST_TIGHT_SAVING = 22.0  # mm of a page
_LEAST_TIGHT_SAVING = 14.0  # on a full sheet
_LETTERS_OF_A_FULL_SHEET = range(2550, 4200)  # with more, no setting keeps it on one side
_TAG = re.compile(r"<[^>]*>")


def _attempt(flow: Flow, measurer: Measurer, density: int) -> Attempt:
    """Blocks stay whole, unless breaking them between their pieces saves a page."""
    first = Attempt(flow, measurer, density, whole_blocks=True)
    if any(map(refers_to_pages, flow.bands)):
        return Attempt(flow, measurer, density, whole_blocks=True, page_of=first.filler.page_of)
    if not (flow.tightens and first.spill):
        return first
    return min(
        first, Attempt(flow, measurer, density, whole_blocks=False), key=lambda one: one.faults
    )


def _looks_full(flow: Flow) -> bool:
    """Whether it is a sheet with so much text that the loosest setting will seldom do."""
    pieces = (piece for band in flow.bands for block in band.blocks for piece in block)
    words = _TAG.sub("", " ".join(piece.html for piece in pieces)).split()
    is_a_sheet = bool(flow.notes)
    return is_a_sheet and len(" ".join(words)) in _LETTERS_OF_A_FULL_SHEET


def _on_one_full_side(flow: Flow, measurer: Measurer) -> Attempt | None:
    """Set closer at once, to save an attempt. None, if the loosest may be better after all."""
    tight = _attempt(flow, measurer, _TIGHT)
    if not tight.spill:
        return tight if tight.filler.room < _LEAST_TIGHT_SAVING else None
    if tight.faults == (2, True) and tight.spill <= flow.dense_saving - _MOST_TIGHT_SAVING:
        dense = _attempt(flow, measurer, _DENSE)
        return None if dense.spill else dense
    return None


def _loosest(flow: Flow, measurer: Measurer) -> Attempt:
    """It is set closer only as far as that saves a page, or keeps what is played on the front."""
    if not flow.tightens or measurer.setting.large:
        return _attempt(flow, measurer, _LOOSE)
    if _looks_full(flow) and (closer := _on_one_full_side(flow, measurer)):
        return closer
    best = _attempt(flow, measurer, _LOOSE)
    if not flow.dense_saving:
        may_save_a_page = 0 < best.filler.pages_worth * _TIGHT_SHARE <= len(best.filler.pages) - 1
        closer = _attempt(flow, measurer, _TIGHT) if may_save_a_page else best
        return min(best, closer, key=lambda one: one.faults)
    for density in (_TIGHT, _DENSE):
        has_only_extras_overleaf = best.faults == (2, False)
        is_tight_enough = has_only_extras_overleaf or density == _TIGHT
        most = _MOST_TIGHT_SAVING if is_tight_enough else flow.dense_saving
        is_last_chance = (
            density == _DENSE and best.faults == (2, True) and _play_spill(best) <= most
        )
        if 0 < best.spill <= most or is_last_chance:
            closer = _attempt(flow, measurer, density)
            best = min(best, closer, key=lambda one: one.faults)
    return best


def _play_spill(attempt: Attempt) -> float:
    """About how much of a page the pieces take that are used in play, and are off the front."""
    rows = attempt.filler.pages[-1]
    heights = (
        (one.box.gap + one.box.height) / len(row.columns)
        for row in rows
        for column in row.columns
        for one in column
        if not one.piece.is_extra
    )
    return sum(heights)


def paginate(flow: Flow, measurer: Measurer) -> list[Page]:
    best = _loosest(flow, measurer)
    best.add_the_back()
    return place(best.flow_pieces, best.filler.pages, best.filler.footer_room, best.silhouette)
