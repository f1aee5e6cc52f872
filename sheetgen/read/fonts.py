"""A font that the user supplies."""

from pathlib import Path

lazy from fontTools.ttLib import TTFont

from sheetgen.problems import Spot, fail
from sheetgen.read.source import check_file


def check_font(path: Path) -> None:
    check_file(path, Spot(str(path)), "font")
    try:
        with TTFont(path, fontNumber=0, lazy=True) as font:
            font.getBestCmap()
    except Exception:  # a damaged font can fail in any of its tables, in any way
        fail(
            Spot(str(path)),
            "bad-font",
            "this is not a font that can be read",
            "Give a TTF or OTF file.",
        )
