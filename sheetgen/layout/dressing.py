"""Puts pieces in the document that they are laid out in, each in its own colours."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from sheetgen.drawing.painter import Colours
from sheetgen.drawing.shapes import COLOUR_VARIABLES, Look, palette
from sheetgen.layout.markup import prepared, with_ids_as_classes
from sheetgen.pages.pieces import BODY, CLASSES, STYLE, Setting
lazy from sheetgen.layout.recolouring import Recolourer

_SETS_A_COLOUR = re.compile(rf"--(?:{'|'.join(COLOUR_VARIABLES)})\s*:")


class Request(NamedTuple):
    """A piece to lay out."""

    html: str
    width: float
    look: Look
    css_class: str = ""
    style: str = ""


class Dressed(NamedTuple):
    pieces: list[str]
    css: str
    colours: list[Colours]


class Dresser:
    def __init__(self, setting: Setting, density: str = "") -> None:
        self.setting = setting
        names = {"mono": setting.mono, "large": setting.large, density: bool(density)}
        self.classes = " ".join(name for name, applies in names.items() if applies)
        self._recolourer = None
        if own := [(path, text) for path, text in setting.styles if _SETS_A_COLOUR.search(text)]:
            self._recolourer = Recolourer(own)

    def document(self, pieces: Sequence[str], css: str, layer: str = "") -> str:
        classes = f"{self.classes} {layer}"
        frame = self.setting.document.replace(CLASSES, classes).replace(STYLE, css)
        return frame.replace(BODY, "".join(pieces))

    def dressed(self, requests: Sequence[Request], prefix: str = "style") -> Dressed:
        # WeasyPrint shares the work of styling between like elements, but not below one that has
        # an id or a style attribute. So a piece has neither, and is named in the style sheet.
        names: dict[str, str] = {}
        pieces, all_colours = [], []
        for html, width, look, css_class, more in requests:
            colours = Colours(palette(look.accent, self.setting.mono))
            style = f"{colours.piece.as_css()}width:{width:.2f}mm;{more}"
            name = names.setdefault(style, f"{prefix}-{len(names)}")
            piece = self.setting.piece.replace(CLASSES, f"{css_class} {name}")
            piece = prepared(piece.replace(BODY, html))
            if self._recolourer:
                piece, colours = self._recolourer.recoloured(
                    self.document([piece], ""), colours.piece
                )
            pieces.append(piece)
            all_colours.append(colours)
        pieces, css = with_ids_as_classes(pieces)
        css += "".join(f".{name}{{{style}}}" for style, name in names.items())
        return Dressed(pieces, css, all_colours)
