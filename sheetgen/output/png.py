"""Pictures of a PDF's pages, and of each card and stat block by itself."""

import io
from collections import Counter
from collections.abc import Iterator, Sequence

import pypdfium2
from PIL.PngImagePlugin import PngInfo

from sheetgen.names import slug
from sheetgen.output.job import MAKER, Printed, PrintedPage
from sheetgen.threads import ONE_AT_A_TIME

_PAGE_DPI, _CUTOUT_DPI = 150, 300


def _encoded(page: pypdfium2.PdfPage, dpi: int) -> bytes:
    info, encoded = PngInfo(), io.BytesIO()
    info.add_text("Software", MAKER)
    image = page.render(scale=dpi / 72).to_pil()
    image.save(encoded, "PNG", pnginfo=info, dpi=(dpi, dpi), compress_level=3)
    return encoded.getvalue()


def _name_endings(pages: Sequence[PrintedPage]) -> Iterator[str]:
    counts = Counter[str]()
    for page in pages:
        if page.cutout is None:
            counts["page"] += 1
            yield str(counts["page"])
            continue
        kind, title, is_back = page.cutout
        if not is_back:
            counts[kind] += 1
        yield f"{kind}-{counts[kind]:02}-{slug(title, kind)}{'-back' if is_back else ''}"


def pictures(printed: Printed) -> list[tuple[str, bytes]]:
    """Each with the end of its file's name: "1", "card-01-shield-wall" or "block-01-goblin"."""
    with ONE_AT_A_TIME, pypdfium2.PdfDocument(printed.pdf) as pdf:
        encoded = []
        for page, about in zip(pdf, printed.pages, strict=True):
            encoded.append(_encoded(page, _CUTOUT_DPI if about.cutout else _PAGE_DPI))
            page.close()
    return list(zip(_name_endings(printed.pages), encoded, strict=True))
