"""Joins the PDFs of several jobs into one."""

import io
from collections.abc import Iterable, Iterator, Sequence
from string import ascii_uppercase
from typing import cast

from pypdf import PdfWriter
from pypdf.generic import ArrayObject, DictionaryObject, NameObject, TextStringObject

from sheetgen.output.job import MAKER, PDF_VERSION, Printed, PrintedPage, viewer_preferences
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


def merged(parts: Iterable[Printed], title: str, sections: Sequence[Section]) -> Printed:
    writer = PdfWriter()
    pages: list[PrintedPage] = []
    for part in parts:
        writer.append(io.BytesIO(part.pdf))
        pages += part.pages
    _tag_subsets(writer)
    writer.add_metadata({"/Title": title, "/Creator": MAKER})
    wishes = {
        NameObject(f"/{key}"): NameObject(value)
        for key, value in viewer_preferences(sections).items()
    }
    writer.root_object[NameObject("/ViewerPreferences")] = DictionaryObject(wishes)
    writer.root_object[NameObject("/Lang")] = TextStringObject(sections[0].setting.language)
    return Printed(as_bytes(writer), pages)
