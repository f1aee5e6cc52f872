"""Has pieces of HTML laid out, each on a page of its own, so that they can be placed like type."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from sheetgen.drawing.painter import Colours, Painter
from sheetgen.drawing.shapes import Drawing, Rect
from sheetgen.layout.dressing import Dresser, Request
from sheetgen.layout.markup import with_text_in, with_wide_tables_as_lines
from sheetgen.layout.page import Page, Placed
from sheetgen.pages.pieces import PRINTABLE, Setting
from sheetgen.problems import Spot, fail

type LayOutHtml = Callable[[str], Sequence[tuple[object, Mapping[str, Rect]]]]
"""Lays out an HTML document. Each page is a handle to paint it by, and each id's rectangle."""

DENSITIES = ("", "tight", "tight dense")
"""The classes of <html>, from the loosest setting to the closest."""

_ENDLESS = 1_000_000
_AT_ONCE = 60  # more than this in one document only costs memory


class Box(NamedTuple):
    """A piece once measured. `gap` is the space above it, which a column's top drops."""

    handle: object
    anchors: Mapping[str, Rect]
    gap: float
    height: float
    drawing: Drawing
    colours: Colours
    background: object = None  # a handle for its backgrounds alone, if they are painted apart

    def at(self, x: float, y: float) -> Placed:
        return Placed(self.drawing, self.handle, x, y, background=self.background)


class Measurer:
    """It remembers each piece that it has measured, since heroes printed together share many."""

    def __init__(self, lay_out: LayOutHtml, setting: Setting, density: int = 0) -> None:
        self.lay_out, self.setting = lay_out, setting
        self.painter = Painter(setting.folders)
        self._dresser = Dresser(setting, DENSITIES[density])
        self._closer: dict[int, Measurer] = {}
        self._done: dict[Request, Box] = {}
        self._expected: list[Request] = []
        self._with_tables_fitted: dict[Request, Request] = {}
        self._parts: dict[tuple[Request, str], list[Box]] = {}

    def __len__(self) -> int:
        parts = sum(map(len, self._parts.values()))
        return len(self._done) + parts + sum(map(len, self._closer.values()))

    def at_density(self, density: int) -> Measurer:
        if density and density not in self._closer:
            self._closer[density] = Measurer(self.lay_out, self.setting, density)
        return self._closer[density] if density else self

    def _boxes(self, requests: Sequence[Request], css: str, state: str = "") -> list[Box]:
        pieces, own_css, colours = self._dresser.dressed(requests)
        backgrounds: list[object] = []
        if self.setting.has_own_backgrounds:
            hidden = [with_text_in(self.setting.run_of_text, piece) for piece in pieces]
            document = self._dresser.document(hidden, css + own_css, f"{state} backgrounds-alone")
            backgrounds = [handle for handle, _ in self.lay_out(document)]
        pages = self.lay_out(self._dresser.document(pieces, css + own_css, f"{state} text-alone"))
        boxes = []
        for number, (handle, anchors) in enumerate(pages):
            index = min(number, len(requests) - 1)  # a piece that is split has several pages
            rect = anchors.get("piece", Rect(0, 0, 0, 0))
            drawing = self.painter.under(anchors, requests[index].look, colours[index])
            behind = backgrounds[number] if number < len(backgrounds) else None
            boxes.append(Box(handle, anchors, rect.y, rect.height, drawing, colours[index], behind))
        return boxes

    def new_page(self) -> Page:
        """An empty page, with any background that a style sheet gives the paper."""
        width, height = self.setting.paper
        if not self.setting.has_own_backgrounds:
            return Page(self.setting.paper)
        css = f"@page{{size:{width}mm {height}mm}}html,body{{height:{height}mm}}"
        [(handle, _), *_] = self.lay_out(self._dresser.document([], css))
        return Page(self.setting.paper, handle)

    def _fit_tables(self, request: Request) -> Request:
        html = with_wide_tables_as_lines(request.html, self._done[request].anchors)
        return request._replace(html=html)

    def expect(self, requests: Sequence[Request]) -> None:
        """These are measured with the next. One document is quicker than two."""
        self._expected += requests

    def _with_the_expected(self, requests: Sequence[Request]) -> list[Request]:
        expected, self._expected = self._expected, []
        return list(dict.fromkeys([*expected, *requests]))

    def measure(self, requests: Sequence[Request]) -> list[Box]:
        """Each piece whole, however tall."""
        new = [one for one in self._with_the_expected(requests) if one not in self._done]
        css = f"@page{{size:{PRINTABLE[0]}mm {_ENDLESS}mm}}"
        for start in range(0, len(new), _AT_ONCE):
            batch = new[start : start + _AT_ONCE]
            boxes = self._boxes(batch, css)
            if len(boxes) != len(batch):
                fix = "Take out break-before, break-after and @page, and close every element."
                fail(Spot(), "template", "a template makes page breaks of its own", fix)
            self._done |= zip(batch, boxes, strict=True)
        if wide := {one: fitted for one in new if (fitted := self._fit_tables(one)) != one}:
            self._with_tables_fitted |= wide
            self._done |= zip(wide, self.measure(list(wide.values())), strict=True)
        return [self._done[request] for request in requests]

    def split(self, request: Request, heights: Sequence[float]) -> list[Box]:
        """A piece broken over spaces of these heights, the last of which repeats."""
        if "<table" in request.html:
            self.measure([request])
            request = self._with_tables_fitted.get(request, request)
        css = f"@page{{size:{PRINTABLE[0]}mm {heights[-1]:.2f}mm}}"
        for number, height in enumerate(heights[:-1], 1):
            css += f"@page:nth({number}){{size:{PRINTABLE[0]}mm {height:.2f}mm}}"
        if (request, css) not in self._parts:
            self._parts[request, css] = self._boxes([request], css, "split")
        return self._parts[request, css]
