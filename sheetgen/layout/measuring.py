"""Has pieces of HTML laid out, each on a page of its own, so that they can be placed like type."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, repeat
from typing import NamedTuple

from sheetgen.drawing.painter import Painter
from sheetgen.drawing.shapes import Drawing, Look, Rect
from sheetgen.layout.markup import prepared, with_wide_tables_as_lines
from sheetgen.pages.pieces import PRINTABLE, Setting, section_style
from sheetgen.problems import Spot, fail

LayOutHtml = Callable[[str], Sequence[tuple[object, Mapping[str, Rect]]]]
"""Lays out an HTML document. Each page is a handle to paint it by, and each id's rectangle."""

_ENDLESS = 1_000_000
_AT_ONCE = 60  # more than this in one document only costs memory


class Box(NamedTuple):
    """A piece once set. `gap` is the space above it, which is dropped at the top of a column."""

    handle: object
    anchors: Mapping[str, Rect]
    gap: float
    height: float
    drawing: Drawing


class Placed(NamedTuple):
    """A drawing and then perhaps some text, with their origin at (x, y) on the page."""

    drawing: Drawing
    handle: object = None
    x: float = 0
    y: float = 0
    upside_down: bool = False


@dataclass
class Page:
    size: tuple[float, float]
    items: list[Placed] = field(default_factory=list)
    bookmarks: list[tuple[int, str, float]] = field(default_factory=list)  # level, title, y
    cutouts: list["Cutout"] = field(default_factory=list)

    def put(self, box: Box, x: float, y: float) -> None:
        self.items.append(Placed(box.drawing, box.handle, x, y - box.gap))


class Cutout(NamedTuple):
    """A card or a stat block on a page of its own, to be saved as a picture."""

    kind: str
    title: str
    page: Page
    is_back: bool = False  # of the cutout before it


class Request(NamedTuple):
    html: str
    width: float
    look: Look
    css_class: str = ""
    style: str = ""


class Measurer:
    """It remembers each piece that it has set, since heroes printed together share many."""

    def __init__(self, lay_out: LayOutHtml, setting: Setting, *, tight: bool = False) -> None:
        self.lay_out, self.setting = lay_out, setting
        self.painter = Painter(setting.folders, setting.mono)
        self._classes = f"{classes(setting)} tight" if tight else classes(setting)
        self._done: dict[Request, Box] = {}
        self._with_tables_fitted: dict[Request, Request] = {}
        self._parts: dict[tuple[Request, str], list[Box]] = {}

    def __len__(self) -> int:
        return len(self._done) + sum(map(len, self._parts.values()))

    def tighter(self) -> "Measurer":
        return Measurer(self.lay_out, self.setting, tight=True)

    def _boxes(self, requests: Sequence[Request], css: str) -> list[Box]:
        # WeasyPrint shares the work of styling between like elements, but not below one that has
        # an id or a style attribute. So a section has neither, and is named in the style sheet.
        styles: dict[str, str] = {}
        body = ""
        for html, width, look, css_class, more in requests:
            style = f"{section_style(look, self.setting.mono)}width:{width:.2f}mm;{more}"
            name = styles.setdefault(style, f"s{len(styles)}")
            body += f'<section class="{css_class} {name}">{prepared(html)}</section>'
        css += "".join(f".{name}{{{style}}}" for style, name in styles.items())
        root = f'<html lang="{self.setting.language}" class="{self._classes}">'
        pages = self.lay_out(f"{root}<style>{css}</style><body>{body}")
        looks = chain((request.look for request in requests), repeat(requests[-1].look))
        boxes = []
        for (handle, anchors), look in zip(pages, looks, strict=False):
            rect = anchors.get("piece", Rect(0, 0, 0, 0))
            drawing = self.painter.under(anchors, look)
            boxes.append(Box(handle, anchors, rect.y, rect.height, drawing))
        return boxes

    def _fit_tables(self, request: Request) -> Request:
        html = with_wide_tables_as_lines(request.html, self._done[request].anchors)
        return request._replace(html=html)

    def measure(self, requests: Sequence[Request]) -> list[Box]:
        """Each piece whole, however tall."""
        new = [request for request in dict.fromkeys(requests) if request not in self._done]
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
        css = f"section{{margin:0!important}}@page{{size:{PRINTABLE[0]}mm {heights[-1]:.2f}mm}}"
        for number, height in enumerate(heights[:-1], 1):
            css += f"@page:nth({number}){{size:{PRINTABLE[0]}mm {height:.2f}mm}}"
        if (request, css) not in self._parts:
            self._parts[request, css] = self._boxes([request], css)
        return self._parts[request, css]


def classes(setting: Setting) -> str:
    names = {"mono": setting.mono, "large": setting.large}
    return " ".join(name for name, applies in names.items() if applies)
