"""A user's SVG, drawn to pixels. It can load nothing: no file, and no address."""

import re
from pathlib import Path
lazy from xml.etree import ElementTree

lazy import resvg_py

from sheetgen import limits
from sheetgen.problems import Place, fail
from sheetgen.resources import FONTS

_WITHIN_ITSELF = re.compile(r"\s*(#|data:image/(png|jpe?g|gif|webp)[;,])")
_SMALLEST, _LARGEST = 64, 2400  # pixels a side
_SAVE_AGAIN = "Open it in a drawing program, and save it as a plain SVG or a PNG."


def _self_contained(path: Path, named_at: Place) -> str:
    """Its text, written again without any DTD."""
    if path.stat().st_size > limits.FILE_BYTES:
        message = (
            f"{path.name} is larger than {limits.FILE_BYTES // 10**6} MB, the limit for an SVG"
        )
        fail(named_at, "limit", message, "Save it as a PNG.")
    try:
        root = ElementTree.parse(path).getroot()
        text = ElementTree.tostring(root, "unicode")
    except ElementTree.ParseError, LookupError, ValueError, RecursionError:
        fail(named_at, "bad-picture", f"{path.name} is damaged, or is not an SVG", _SAVE_AGAIN)
    for element in (one for one in root.iter() if not one.tag.endswith("}a")):
        for name, value in element.items():
            if name.endswith("href") and not _WITHIN_ITSELF.match(value):
                message = f"{path.name} refers to something outside itself: {value[:60]}"
                fail(named_at, "bad-picture", message, "Embed that in it, or save it as a PNG.")
    return text


def as_png(path: Path, named_at: Place, least: int) -> bytes:
    text, side = _self_contained(path, named_at), min(max(2 * least, _SMALLEST), _LARGEST)
    try:
        drawn = resvg_py.svg_to_bytes(
            svg_string=text,
            width=side,
            height=side,
            dpi=96,
            skip_system_fonts="text" not in text,
            font_files=[str(font) for font in FONTS.glob("*.ttf")],
            serif_family="Alegreya",
            sans_serif_family="Alegreya Sans",
            font_family="Alegreya Sans",
        )
    except ValueError:
        fail(named_at, "bad-picture", f"{path.name} cannot be drawn", _SAVE_AGAIN)
    return bytes(drawn)
