"""What is sent to be printed, and what comes back. Both cross between processes."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from sheetgen.drawing.shapes import FormField
from sheetgen.pages.pieces import Deck, Flow, Props, Section
from sheetgen.problems import Problem, ProblemError

MAKER = "sheetgen"
"""The Creator of every PDF that we write, by which we know one again."""

FORM_MAKER = f"{MAKER} (fillable form)"
"""The Creator of one with form fields. It outlasts a viewer's flattening them."""

PDF_VERSION = (1, 7)
POINTS_PER_MM = 72 / 25.4


class Share(NamedTuple):
    """One of several workers' shares of a job."""

    number: int
    out_of: int
    measured: tuple[bytes, ...] = ()  # what all of them have measured so far


class Job(NamedTuple):
    title: str
    sections: Sequence[Section]
    fonts: tuple[Path, ...] = ()
    with_cutouts: bool = False  # each card and stat block also gets a page to itself
    run: bytes = b""  # the jobs of one run share the pieces that they have in common
    share: Share | None = None
    only_pages: tuple[int, ...] | None = None  # to paint for a quick look, counting from 0

    @property
    def likeness(self) -> object:
        """Jobs that are alike in this have many pieces in common."""
        content = self.sections[0].content if self.sections else None
        look = content.look if isinstance(content, Flow) else None
        return type(content), look, self.share and self.share.number

    @property
    def text(self) -> str:
        """All of its HTML and CSS, to tell its alphabet."""
        return self.html + "".join(css for one in self.sections for _, css in one.setting.styles)

    @property
    def html(self) -> str:
        texts: list[str] = []
        for content, _, _ in self.sections:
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
    bookmarks: Sequence[tuple[int, str, float]] = ()  # level, title, y
    number: int = 0  # its place among all the pages of its job


class Printed(NamedTuple):
    pdf: bytes
    pages: Sequence[PrintedPage]
    subsets_slowly: bool = False  # HarfBuzz-Subset is missing
    of_pages: int = 0  # how many its job has, if it holds only some
    measured: bytes = b""  # in place of pages, from a share that must hear from the others first


class MissingGlyphs(Exception):
    """Its one argument holds the characters that no font has."""


def stopped_short(job: Job) -> ProblemError:
    message = f"printing {job.title} stopped short: memory or disk space may have run out"
    fix = "`sheetgen doctor` checks this machine."
    return ProblemError([Problem("error", "not-printed", message, fix)])


def viewer_preferences(sections: Sequence[Section]) -> dict[str, str]:
    """Asks viewers not to scale, and to print on both sides if cards have backs there."""
    decks = (one.content for one in sections if isinstance(one.content, Deck))
    flip = next((deck.flip for deck in decks if deck.backs == "duplex"), None)
    duplex = {"Duplex": f"/DuplexFlip{flip.title()}Edge"} if flip else {}
    return {"PrintScaling": "/None", **duplex}
