"""What is sent to be printed, and what comes back. Both cross between processes."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from sheetgen.drawing.shapes import FormField
from sheetgen.pages.pieces import Deck, Flow, Props, Section

MAKER = "sheetgen"
"""The Creator of every PDF that we write, by which we know one again."""

FORM_MAKER = f"{MAKER} (fillable form)"
"""The Creator of one with form fields. It outlasts a viewer's flattening them."""

PDF_VERSION = (1, 7)


class Job(NamedTuple):
    title: str
    sections: Sequence[Section]
    fonts: tuple[Path, ...] = ()
    with_cutouts: bool = False  # each card and stat block also gets a page to itself
    run: bytes = b""  # the jobs of one run share the pieces that they have in common

    @property
    def text(self) -> str:
        """All of its HTML and CSS, to tell its size and its alphabet."""
        texts: list[str] = []
        for content, setting, _ in self.sections:
            texts += [css for _, css in setting.styles]
            if isinstance(content, Flow):
                bands = filter(None, (*content.bands, content.back))
                pieces = (piece for band in bands for block in band.blocks for piece in block)
                texts += [text for piece in pieces for text in (piece.html, piece.continued)]
                texts += [content.running_head, content.footer, content.notes]
            elif isinstance(content, Props):
                texts += [face.html for prop in content.props for face in prop.faces]
                texts.append(content.footer)
            else:
                cards = (*content.cards, *content.spares)
                texts += [
                    text for c in cards for text in (c.front, c.foot, c.part, c.body, c.back, c.die)
                ]
        return "".join(texts)


class CutoutName(NamedTuple):
    kind: str
    title: str
    is_back: bool


class PrintedPage(NamedTuple):
    size: tuple[float, float]
    fields: Sequence[FormField]
    cutout: CutoutName | None = None
    fingerprints: Sequence[str] = ()  # of the cards on it


class Printed(NamedTuple):
    pdf: bytes
    pages: Sequence[PrintedPage]
    subsets_slowly: bool = False  # HarfBuzz-Subset is missing


class MissingGlyphs(Exception):
    """Its one argument holds the characters that no font has."""


def viewer_preferences(sections: Sequence[Section]) -> dict[str, str]:
    """Asks viewers not to scale, and to print on both sides if cards have backs there."""
    decks = (one.content for one in sections if isinstance(one.content, Deck))
    flip = next((deck.flip for deck in decks if deck.backs == "duplex"), None)
    duplex = {"Duplex": f"/DuplexFlip{flip.title()}Edge"} if flip else {}
    return {"PrintScaling": "/None", **duplex}
