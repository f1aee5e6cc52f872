"""The bundled fonts. Each has a small Latin cut, which is much quicker to load and to embed."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from sheetgen.resources import FONTS

LATIN = "".join(map(chr, [*range(0x20, 0x7F), *range(0xA0, 0x100)]))
LATIN += "\u2002\u2013\u2014\u2018\u2019\u201c\u201d\u2022\u2026\u2212\u25c6"


_COVERED = frozenset(LATIN + "\n\t")


class FontFace(NamedTuple):
    family: str
    weight: int
    style: str
    file: str
    specimen_width: int  # of its letters in specimen.html, in thousandths of the size of the type


FACES = (
    FontFace("Sheetgen Sans", 400, "normal", "AlegreyaSans-Regular.ttf", 2049),
    FontFace("Sheetgen Sans", 400, "italic", "AlegreyaSans-Italic.ttf", 1923),
    FontFace("Sheetgen Sans", 700, "normal", "AlegreyaSans-Bold.ttf", 2095),
    FontFace("Sheetgen Sans", 700, "italic", "AlegreyaSans-BoldItalic.ttf", 1982),
    FontFace("Sheetgen Serif", 700, "normal", "Alegreya-Bold.ttf", 2163),
)


def is_latin(text: str) -> bool:
    return _COVERED.issuperset(text)


def specimen() -> str:
    """A page with a few letters in each face. A font that is lost is not always reported."""
    return (FONTS / "specimen.html").read_text("utf-8")


def not_in_use(specimen_widths: Mapping[str, float]) -> Iterator[str]:
    """The files of the faces whose letters came out in some other font."""
    return (f.file for f in FACES if abs(specimen_widths[f.file] - f.specimen_width) > 4)


def font_faces(latin: bool, extra: Sequence[Path], url: Callable[[Path], str]) -> str:
    folder = FONTS / "latin" if latin else FONTS
    rules = [
        f'font-family:"{f.family}";font-weight:{f.weight};font-style:{f.style};'
        f'font-feature-settings:"lnum";src:url("{url(folder / f.file)}")'
        for f in FACES
    ]
    rules += [
        f'font-family:"Sheetgen Extra {n}";src:url("{url(path)}")' for n, path in enumerate(extra)
    ]
    return "".join(f"@font-face{{{rule}}}" for rule in rules)


def with_extras(css: str, extra: Sequence[Path]) -> str:
    """A style sheet in which "Sheetgen Extra" names each of the user's fonts in turn."""
    families = ", ".join(f'"Sheetgen Extra {number}"' for number in range(len(extra)))
    return css.replace('"Sheetgen Extra"', families) if extra else css
