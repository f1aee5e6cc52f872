"""Joins the PDFs of several jobs into one."""

import io
from collections.abc import Iterable, Sequence

from pypdf import PdfWriter
from pypdf.generic import DictionaryObject, NameObject, TextStringObject

from sheetgen.layout.pieces import Section
from sheetgen.output.job import MAKER, Printed, PrintedPage, viewer_preferences


def as_bytes(writer: PdfWriter) -> bytes:
    written = io.BytesIO()
    writer.write(written)
    return written.getvalue()


def merged(parts: Iterable[Printed], title: str, sections: Sequence[Section]) -> Printed:
    writer = PdfWriter()
    pages: list[PrintedPage] = []
    for part in parts:
        writer.append(io.BytesIO(part.pdf))
        pages += part.pages
    writer.add_metadata({"/Title": title, "/Creator": MAKER})
    wishes = {
        NameObject(f"/{key}"): NameObject(value)
        for key, value in viewer_preferences(sections).items()
    }
    writer.root_object[NameObject("/ViewerPreferences")] = DictionaryObject(wishes)
    writer.root_object[NameObject("/Lang")] = TextStringObject(sections[0].setting.language)
    return Printed(as_bytes(writer), pages)
