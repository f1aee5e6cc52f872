"""One self-contained HTML file of a job's pieces, for those who write templates.

Nothing is measured, so this needs no Pango: a browser flows the columns, and cards are not fitted.
"""

import base64
import mimetypes
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup

from sheetgen.drawing import marks
from sheetgen.drawing.painter import Colours, Painter
from sheetgen.drawing.shapes import Look, Palette, Rect
from sheetgen.drawing.silhouettes import silhouette_for
from sheetgen.layout.dressing import Dresser, Request
from sheetgen.layout.flow_pieces import requests_for
from sheetgen.output import fonts
from sheetgen.output.job import Job
from sheetgen.pages.pieces import (
    BODY,
    PAGE,
    PAGES,
    WIDTH,
    Band,
    Content,
    Deck,
    Flow,
    Piece,
    Props,
    Setting,
)
from sheetgen.pages.styles import CARD_STYLES, GM_STYLES, HANDOUT_STYLES, PROP_STYLES, SHEET_STYLES
from sheetgen.pages.template_loader import TemplateLoader

_ART = re.compile(r'id="(art/(?!lines|pencil|panel|paper)[^"]*)"')
_FILE = re.compile(r"""((?:[:,]\s*url\(["']?)|<img src=")(?!data:)([^"')<>]+)""")
_USUAL_SIZES = {  # of drawings that fit themselves to their element, in mm
    "frieze": (WIDTH, 3.6),
    "flourish": (70, 2.4),
    "ribbon": (150, 11),
    "picture": (42, 55),
    "plate": (20, 6),
    "pill": (12, 5),
    "scene": (54, 54),
    "art": (WIDTH, 60),
    "medallion": (WIDTH, 60),
    "box": (8, 8),
    "trained": (3, 3),
}


def _data_url(data: bytes, kind: str | None) -> str:
    return f"data:{kind or 'application/octet-stream'};base64,{base64.b64encode(data).decode()}"


def _file_url(path: Path) -> str:
    return _data_url(path.read_bytes(), mimetypes.guess_type(path)[0])


def _with_files(text: str, base: Path, root: Path) -> str:
    """A template's own pictures and fonts, brought inside it."""

    def inside(found: re.Match[str]) -> str:
        path = (base / found[2]).resolve()
        is_allowed = path.is_relative_to(root.resolve()) and path.is_file()
        return found[1] + _file_url(path) if is_allowed else found[0]

    return _FILE.sub(inside, text)


class _Band(NamedTuple):
    """Pieces that flow through some columns, or cards if there are none."""

    columns: int
    pieces: list[Markup]
    stacks: Sequence[list[Markup]] = ()  # in place of pieces


class _Screen:
    """Writes pieces, and gathers in `css` the rules for their colours and their drawings."""

    def __init__(self, templates: TemplateLoader, setting: Setting) -> None:
        self.templates, self.dresser = templates, Dresser(setting)
        self.painter = Painter(setting.folders)
        self.css: list[str] = []
        self._numbers: dict[tuple[str, Palette], int] = {}

    def _drawn(self, anchor: str, look: Look, colours: Palette) -> str:
        _, kind, *words, _ = anchor.split("/")
        width, height = _USUAL_SIZES.get(kind, (16, 16))
        if kind == "ticks":
            width, height = marks.ticks_size(int(words[0]), int(words[1]))
        elif kind == "silhouette" and (
            drawn := silhouette_for(self.painter.file(kind, words[0]), int(words[1]))
        ):
            width, height = drawn.width, drawn.height
        elif kind == "die":
            width += 4.7 * (int(words[1]) - 1)
        figures = self.painter.draw(anchor, Rect(0, 0, width, height), look, colours).figures
        svg = self.templates.macro("frames", "svg", width, height, figures)
        return _data_url(svg.encode(), "image/svg+xml")

    def _with_drawings(self, html: str, look: Look, colours: Colours) -> Markup:
        def numbered(found: re.Match[str]) -> str:
            key = found[1].rpartition("/")[0], colours.of(found[1])
            if key not in self._numbers:
                number = self._numbers[key] = len(self._numbers)
                url = self._drawn(found[1], look, key[1])
                self.css.append(f'[data-drawing="{number}"]{{background-image:url({url})}}')
            return f'{found[0]} data-drawing="{self._numbers[key]}"'

        root, *others = self.templates.folders
        return Markup(_ART.sub(numbered, _with_files(html, root, root) if others else html))

    def _pieces(self, requests: list[Request]) -> list[Markup]:
        pieces, css, colours = self.dresser.dressed(requests, f"run-{len(self.css)}")
        self.css.append(css)
        looks = (request.look for request in requests)
        return list(map(self._with_drawings, pieces, looks, colours, strict=True))

    def _band(self, band: Band, look: Look) -> _Band:
        pieces, blocks = iter(self._pieces(requests_for(band, look))), iter(band.blocks)
        counts = (sum(map(len, islice(blocks, stack.blocks))) for stack in band.stacks)
        stacks = [list(islice(pieces, count)) for count in counts]
        return _Band(band.columns, list(pieces), stacks)

    def _flow(self, flow: Flow) -> Iterator[_Band]:
        footer = Piece(flow.footer.replace(PAGE, "1").replace(PAGES, "1"))
        for band in filter(
            None, (*flow.bands, flow.back if flow.wants_back else None, Band(1, [[footer]]))
        ):
            yield self._band(band, flow.look)

    def _deck(self, deck: Deck) -> _Band:
        width, height = deck.size
        size = f"min-height:{height}mm;font-size:10pt"
        requests = [
            Request(face, width, card.look, "card card-full", size)
            for card in (*deck.cards, *deck.spares)
            for face in (card.front.replace(BODY, card.body) + card.foot, card.back)
            if face
        ]
        return _Band(0, self._pieces(requests))

    def _props(self, props: Props) -> _Band:
        faces = ((prop, face) for prop in props.props for face in prop.faces[-2:][:1])
        requests = [
            Request(face.html, prop.width, prop.look, "prop", f"height:{face.height}mm")
            for prop, face in faces
        ]
        return _Band(0, self._pieces(requests))

    def page(self, content: Content) -> list[_Band]:
        if isinstance(content, Props):
            return [self._props(content)]
        return [self._deck(content)] if isinstance(content, Deck) else list(self._flow(content))


def html(job: Job, templates: TemplateLoader) -> bytes:
    setting, root = job.sections[0].setting, templates.folders[0]
    screen = _Screen(templates, setting)
    pages = [screen.page(section.content) for section in job.sections]
    names = [
        *SHEET_STYLES,
        *CARD_STYLES,
        *GM_STYLES,
        *HANDOUT_STYLES,
        *PROP_STYLES,
        *(["mono"] if setting.mono else []),
        "screen",
    ]
    css = [
        fonts.with_extras(_with_files(text, path.parent, root), job.fonts)
        for path, text in templates.styles(*names).sheets
    ]
    css += [fonts.font_faces(fonts.is_latin(job.text), job.fonts, _file_url), *screen.css]
    context = {
        "title": job.title,
        "language": setting.language,
        "classes": screen.dresser.classes,
        "css": Markup("\n".join(css)),
        "pages": pages,
    }
    return templates.render("pages/preview", context).encode()
