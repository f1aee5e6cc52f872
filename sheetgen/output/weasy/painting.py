"""Paints finished pages into a PDF."""

import zlib
from collections.abc import Iterator, Mapping
from typing import Any

import pydyf
import weasyprint

from sheetgen.drawing.shapes import FormField, Rect
from sheetgen.layout.page import Page, Placed
from sheetgen.output import pdf_drawing
from sheetgen.output.job import (
    MAKER,
    POINTS_PER_MM,
    CutoutName,
    Job,
    Printed,
    PrintedPage,
    viewer_preferences,
)
from sheetgen.output.weasy.laying_out import PIXELS_PER_MM

_TURNS = ((1, 0), (0, 1), (-1, 0), (0, -1))
_COMPRESSION = 5  # pydyf's own level, 9, takes nearly three times as long to save 3%


class _Composed(weasyprint.Page):  # type: ignore[misc]
    """A page that paints other pages, each where pagination put it."""

    def __init__(self, page: Page, *, is_whole: bool) -> None:
        """Only a whole job has its bookmarks here: a part may begin within a chapter."""
        self.items = page.in_painting_order()
        self.width, self.height = (side * PIXELS_PER_MM for side in page.size)
        self.bleed = dict.fromkeys(("top", "right", "bottom", "left"), 0)
        self.bookmarks = [
            (level, title, (0, y * PIXELS_PER_MM), "open")
            for level, title, y in page.bookmarks
            if is_whole
        ]
        self.links: list[object] = []
        self.anchors: dict[str, object] = {}
        self.forms: dict[object, object] = {}

    def paint(self, stream: Any, scale: float = 1) -> None:
        for item in self.items:
            cos, sin = _TURNS[item.turns % 4]
            stream.push_state()
            stream.transform(
                a=cos, b=sin, c=-sin, d=cos, e=item.x * POINTS_PER_MM, f=item.y * POINTS_PER_MM
            )
            if item.drawing.figures:
                stream.stream.append(pdf_drawing.operators(item.drawing.figures, POINTS_PER_MM))
            if isinstance(item.handle, weasyprint.Page):
                item.handle.paint(stream, scale)
            stream.pop_state()


def _on_page(rect: Rect, item: Placed) -> Rect:
    (x, y), (far_x, far_y) = item.on_page(rect.x, rect.y), item.on_page(rect.right, rect.bottom)
    return Rect(min(x, far_x), min(y, far_y), abs(far_x - x), abs(far_y - y))


def _described(number: int, page: Page, cutout: CutoutName | None) -> PrintedPage:
    fields = [
        FormField(field.is_tick, _on_page(field.rect, item))
        for item in page.items
        for field in item.drawing.fields
    ]
    return PrintedPage(page.size, fields, cutout, page.fingerprints, page.bookmarks, number)


def with_cutouts(page: Page, job: Job) -> Iterator[tuple[Page, CutoutName | None]]:
    yield page, None
    for one in page.cutouts if job.with_cutouts else ():
        yield one.page, CutoutName(one.kind, one.title, one.is_back)


def _compress_quickly(pdf: Any) -> None:
    for one in pdf.objects:
        if isinstance(one, pydyf.Stream) and one.compress:
            _, _, content = pydyf.Stream(one.stream).data.partition(b"\nstream\n")
            one.stream = [zlib.compress(content.removesuffix(b"\nendstream"), _COMPRESSION)]
            one.extra["Filter"], one.compress = "/FlateDecode", False


def written(job: Job, pages: Mapping[int, Page], document: Any) -> Printed:
    def finish(_: object, pdf: Any) -> None:
        pdf.catalog["ViewerPreferences"] = pydyf.Dictionary(viewer_preferences(job.sections))
        _compress_quickly(pdf)

    if not pages:
        return Printed(b"", [])
    named = [(number, *one) for number, page in pages.items() for one in with_cutouts(page, job)]
    is_whole = not job.share and job.only_pages is None
    document = document.copy([_Composed(page, is_whole=is_whole) for _, page, _ in named])
    document.metadata.title, document.metadata.generator = job.title, MAKER
    pdf = document.write_pdf(finisher=finish, uncompressed_pdf=job.only_pages is not None)
    return Printed(pdf, [_described(*one) for one in named])
