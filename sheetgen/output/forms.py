"""Lays real form fields over the ticks and pencil areas of finished pages."""

import io
from typing import Any

from pypdf import PdfReader, PdfWriter
from pypdf.generic import ArrayObject, NameObject
from reportlab.lib.colors import black, transparent
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from sheetgen.output.job import FORM_MAKER, Printed
from sheetgen.output.merge import as_bytes

_LONGEST_ENTRY = 1000


def _fields_alone(printed: Printed) -> PdfReader:
    """Blank pages that hold the fields, each named by its page and its place on it."""
    overlay = io.BytesIO()
    canvas = Canvas(overlay, invariant=True)
    unseen = {"borderWidth": 0, "borderColor": transparent, "fillColor": transparent}
    for number, page in enumerate(printed.pages, 1):
        canvas.setPageSize((page.size[0] * mm, page.size[1] * mm))
        for place, (is_tick, rect) in enumerate(page.fields, 1):
            name = f"page{number}-{'tick' if is_tick else 'text'}{place}"
            common: dict[str, Any] = {
                "name": name,
                "x": rect.x * mm,
                "y": (page.size[1] - rect.bottom) * mm,
            }
            common |= {"textColor": black, "fieldFlags": "", **unseen}
            if is_tick:
                common["size"] = rect.width * mm
                canvas.acroForm.checkbox(buttonStyle="cross", **common)
            else:
                common |= {"width": rect.width * mm, "height": rect.height * mm}
                canvas.acroForm.textfield(fontSize=9, maxlen=_LONGEST_ENTRY, **common)
        canvas.showPage()
    canvas.save()
    return PdfReader(overlay)


def fillable(printed: Printed) -> Printed:
    if not any(page.fields for page in printed.pages):
        return printed
    writer, overlay = PdfWriter(clone_from=io.BytesIO(printed.pdf)), _fields_alone(printed)
    for page, fields in zip(writer.pages, overlay.pages, strict=True):
        widgets = [one.clone(writer, ignore_fields=["/P"]) for one in fields.annotations or ()]
        for widget in widgets:
            widget.get_object()[NameObject("/P")] = page.indirect_reference
        page[NameObject("/Annots")] = ArrayObject(widgets)
    writer.root_object[NameObject("/AcroForm")] = overlay.root_object["/AcroForm"].clone(writer)
    writer.add_metadata({"/Creator": FORM_MAKER})
    return printed._replace(pdf=as_bytes(writer))
