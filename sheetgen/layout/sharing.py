"""Lets several workers measure one long document, and each paint some of its pages.

All of them paginate the whole. On coming to many new pieces, each measures its own share of them
and stops with `ShareMeasured`. They start again when each knows what all have measured.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from sheetgen.layout.dressing import Request
from sheetgen.layout.measuring import Box, Measurer
from sheetgen.layout.page import Page, Placed
from sheetgen.pages.pieces import letters_in

_WORTH_SHARING = 30_000  # letters of HTML


class Elsewhere(NamedTuple):
    """The handle of a piece that was measured as a part of some share."""

    share: int
    density: int
    request: Request


type Boxes = Mapping[tuple[int, Request], Box]
"""By density and request."""


class ShareMeasured(Exception):
    def __init__(self, boxes: Boxes) -> None:
        self.boxes = boxes


class SharingMeasurer(Measurer):
    """It measures share `number` of `count` with the worker's `own` measurer."""

    def __init__(
        self, own: Measurer, number: int, count: int, known: Boxes, density: int = 0
    ) -> None:
        super().__init__(own.lay_out, own.setting, density)
        self._own, self._number, self._count = own, number, count
        self._known, self._density = known, density

    def at_density(self, density: int) -> Measurer:
        if density == self._density:
            return self
        return SharingMeasurer(self._own, self._number, self._count, self._known, density)

    def _own_share(self, requests: Sequence[Request]) -> list[Request]:
        """Pieces that follow each other, so that most pages hold only one share's."""
        sizes = [letters_in(one.html) for one in requests]
        total, starts = sum(sizes) + 1, accumulate(sizes, initial=0)
        return [
            one
            for one, start in zip(requests, starts, strict=False)
            if start * self._count // total == self._number
        ]

    def _for_the_others(self, requests: Sequence[Request]) -> Boxes:
        boxes = self._own.at_density(self._density).measure(requests)
        return {
            (self._density, one): box._replace(
                handle=Elsewhere(self._number, self._density, one), background=None
            )
            for one, box in zip(requests, boxes, strict=True)
        }

    def measure(self, requests: Sequence[Request]) -> list[Box]:
        wanted = self._with_the_expected(requests)
        new = [one for one in wanted if (self._density, one) not in self._known]
        if sum(letters_in(one.html) for one in new) >= _WORTH_SHARING:
            raise ShareMeasured(self._for_the_others(self._own_share(new)))
        own = dict(zip(new, self._own.at_density(self._density).measure(new), strict=True))
        return [own.get(one) or self._known[self._density, one] for one in requests]

    def split(self, request: Request, heights: Sequence[float]) -> list[Box]:
        return self._own.at_density(self._density).split(request, heights)


def _handles_elsewhere(page: Page) -> list[Elsewhere]:
    return [one.handle for one in page.items if isinstance(one.handle, Elsewhere)]


def shares_of(pages: Sequence[Page]) -> list[int]:
    """For each page, the share that measured most of it, or else that of the page before."""
    shares, share = [], 0
    for page in pages:
        sizes: Counter[int] = Counter()
        for handle in _handles_elsewhere(page):
            sizes[handle.share] += letters_in(handle.request.html)
        share = sizes.most_common(1)[0][0] if sizes else share
        shares.append(share)
    return shares


def make_paintable(pages: Sequence[Page], own: Measurer) -> None:
    """Give every piece on these pages a real handle. Those of other shares are laid out again."""
    by_density: dict[int, list[Elsewhere]] = defaultdict(list)
    for handle in (one for page in pages for one in _handles_elsewhere(page)):
        by_density[handle.density].append(handle)
    boxes: dict[Elsewhere, Box] = {}
    for density, handles in by_density.items():
        measured = own.at_density(density).measure([one.request for one in handles])
        boxes |= zip(handles, measured, strict=True)

    def paintable(item: Placed) -> Placed:
        if not isinstance(item.handle, Elsewhere):
            return item
        box = boxes[item.handle]
        return item._replace(handle=box.handle, background=box.background)

    for page in pages:
        page.items = list(map(paintable, page.items))
