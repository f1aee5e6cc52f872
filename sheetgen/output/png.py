"""Pictures of a PDF's pages, and of each card and stat block by itself."""

import io
from collections import Counter
from collections.abc import Iterator

import pypdfium2
from PIL.PngImagePlugin import PngInfo

from sheetgen.names import slug
from sheetgen.output.job import MAKER, Printed

_PAGE_DPI, _CUTOUT_DPI = 150, 300
_PT = 72 / 25.4


def _encoded(page: pypdfium2.PdfPage, dpi: int, trim: tuple[float, ...] = (0, 0, 0, 0)) -> bytes:
    info, encoded = PngInfo(), io.BytesIO()
    info.add_text("Software", MAKER)
    image = page.render(scale=dpi / 72, crop=trim).to_pil()
    image.save(encoded, "PNG", pnginfo=info, dpi=(dpi, dpi), compress_level=3)
    return encoded.getvalue()


def pictures(printed: Printed) -> Iterator[tuple[str, bytes]]:
    """Each with the end of its file's name: "1", "card-01-shield-wall" or "block-01-goblin"."""
    counts = Counter[str]()
    with pypdfium2.PdfDocument(printed.pdf) as pdf:
        for number, (page, about) in enumerate(zip(pdf, printed.pages, strict=True), 1):
            yield str(number), _encoded(page, _PAGE_DPI)
            for kind, title, rect in about.cutouts:
                counts[kind] += 1
                edges = (rect.x, about.size[1] - rect.bottom, about.size[0] - rect.right, rect.y)
                picture = _encoded(page, _CUTOUT_DPI, tuple(edge * _PT for edge in edges))
                yield f"{kind}-{counts[kind]:02}-{slug(title, kind)}", picture
