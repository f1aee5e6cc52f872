"""Joins the PDFs of several jobs into one."""

import io
from collections.abc import Iterable, Iterator, Sequence
from string import ascii_uppercase
from typing import cast

from pypdf import PdfReader, PdfWriter
from pypdf.generic import ArrayObject, DictionaryObject, Fit, NameObject, TextStringObject

from sheetgen.output.job import (
    MAKER,
    PDF_VERSION,
    POINTS_PER_MM,
    Printed,
    PrintedPage,
    viewer_preferences,
)
from sheetgen.pages.pieces import Section

_TAG_LENGTH = 6


def as_bytes(writer: PdfWriter) -> bytes:
    writer.pdf_header = "%PDF-{}.{}".format(*PDF_VERSION)
    written = io.BytesIO()
    writer.write(written)
    return written.getvalue()


def _fonts(writer: PdfWriter) -> Iterator[DictionaryObject]:
    """Each font once. WeasyPrint lists all of a document's fonts on each of its pages."""
    seen = set()
    for page in writer.pages:
        resources = cast("DictionaryObject", page["/Resources"])
        for reference in resources.get("/Font", DictionaryObject()).get_object().values():
            if id(font := reference.get_object()) not in seen:
                seen.add(id(font))
                yield font


def _tag(number: int) -> str:
    places = reversed(range(_TAG_LENGTH))
    return "".join(ascii_uppercase[number // 26**place % 26] for place in places)


def _tag_subsets(writer: PdfWriter) -> None:
    """Each job embeds other letters of a font. Under one name, a printer may keep only one set."""
    for number, font in enumerate(_fonts(writer)):
        if "/DescendantFonts" in font:
            name = NameObject(f"/{_tag(number)}+{str(font['/BaseFont']).partition('+')[2]}")
            subset = cast("ArrayObject", font["/DescendantFonts"])[0].get_object()
            font[NameObject("/BaseFont")] = subset[NameObject("/BaseFont")] = name
            subset["/FontDescriptor"][NameObject("/FontName")] = name


def _add_bookmarks(writer: PdfWriter, pages: Sequence[PrintedPage]) -> None:
    chapter = None
    for number, page in enumerate(pages):
        for level, title, y in page.bookmarks:
            fit = Fit.xyz(left=0, top=(page.size[1] - y) * POINTS_PER_MM)
            if level == 1:
                chapter = writer.add_outline_item(title=title, page_number=number, fit=fit)
            else:
                writer.add_outline_item(title=title, page_number=number, parent=chapter, fit=fit)


def merged(
    parts: Iterable[Printed], title: str, sections: Sequence[Section], *, are_shares: bool = False
) -> Printed:
    """The parts follow each other, unless they `are_shares` of one job."""
    both = (
        pair
        for part in parts
        if part.pages
        for pair in zip(part.pages, PdfReader(io.BytesIO(part.pdf)).pages, strict=True)
    )
    writer, pages = PdfWriter(), []
    for described, page in sorted(both, key=lambda pair: pair[0].number) if are_shares else both:
        writer.add_page(page)  # while later parts are still being printed
        pages.append(described)
    _add_bookmarks(writer, pages)
    _tag_subsets(writer)
    writer.add_metadata({"/Title": title, "/Creator": MAKER})
    wishes = {
        NameObject(f"/{key}"): NameObject(value)
        for key, value in viewer_preferences(sections).items()
    }
    writer.root_object[NameObject("/ViewerPreferences")] = DictionaryObject(wishes)
    writer.root_object[NameObject("/Lang")] = TextStringObject(sections[0].setting.language)
    return Printed(as_bytes(writer), pages)
