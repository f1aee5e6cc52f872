"""One self-contained HTML file of a job's pieces, for those who write templates.

Nothing is measured, so this needs no Pango: a browser flows the columns, and cards are not fitted.
"""

import base64
import mimetypes
import re
from collections.abc import Iterator
from pathlib import Path

from markupsafe import Markup

from sheetgen.drawing import marks
from sheetgen.drawing.painter import Painter
from sheetgen.drawing.shapes import Figure, Look, Rect
from sheetgen.layout.measuring import classes
from sheetgen.output import fonts
from sheetgen.output.job import Job
from sheetgen.pages.pieces import BODY, PAGE, PAGES, WIDTH, Deck, Flow, section_style
from sheetgen.pages.template_loader import TemplateLoader

_ART = re.compile(r'id="(art/(?!lines|pencil)[^"]*)"')
_FILE = re.compile(r"""((?:[:,]\s*url\(["']?)|<img src=")(?!data:)([^"')<>]+)""")
_USUAL_SIZES = {  # of drawings that fit themselves to their element, in mm
    "frieze": (WIDTH, 3.6),
    "flourish": (70, 2.4),
    "ribbon": (150, 11),
    "picture": (42, 55),
    "plate": (20, 6),
    "pill": (12, 5),
    "scene": (54, 54),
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


def _svg(figure: Figure) -> str:
    paths = "".join(
        f'<path d="{s.path}" fill="{s.fill or "none"}" '
        f'stroke="{s.stroke or "none"}" stroke-width="{s.width}"/>'
        for s in figure.shapes
    )
    moved = f"translate({figure.x:.2f} {figure.y:.2f}) scale({figure.scale:.4f})"
    return f'<g transform="{moved}">{paths}</g>'


def _drawn(anchor: str, painter: Painter, look: Look) -> str:
    _, kind, *words, _ = anchor.split("/")
    width, height = _USUAL_SIZES.get(kind, (16, 16))
    if kind == "ticks":
        width, height = marks.ticks_size(int(words[0]), int(words[1]))
    elif kind == "die":
        width += 4.7 * (int(words[1]) - 1)
    figures = "".join(map(_svg, painter.draw(anchor, Rect(0, 0, width, height), look).figures))
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
    svg += f'preserveAspectRatio="none" stroke-linejoin="round">{figures}</svg>'
    return _data_url(svg.encode(), "image/svg+xml")


class _Pages:
    """Writes pieces, and gathers in `drawings` a rule for each drawing that they ask for."""

    def __init__(self, painter: Painter) -> None:
        self.painter = painter
        self.drawings: dict[str, str] = {}

    def _piece(self, html: str, look: Look, css_class: str = "", size: str = "") -> str:
        name = f"in-{look.accent[1:]}"
        for anchor in _ART.findall(html):
            if (selector := f'.{name} [id="{anchor}"]') not in self.drawings:
                url = _drawn(anchor, self.painter, look)
                self.drawings[selector] = f"{selector}{{background-image:url({url})}}"
        style = section_style(look, self.painter.mono) + size
        return f'<section class="{css_class} {name}" style="{style}">{html}</section>'

    def _flow(self, flow: Flow) -> Iterator[str]:
        for band in flow.bands:
            yield f'<div class="columns" style="columns:{band.columns}">'
            for one in (piece for block in band.blocks for piece in block):
                css_class = f"of-{band.columns} {one.css_class}"
                yield self._piece(one.html, one.look or flow.look, css_class)
            yield "</div>"
        yield self._piece(flow.footer.replace(PAGE, "1").replace(PAGES, "1"), flow.look)

    def _deck(self, deck: Deck) -> Iterator[str]:
        size = "width:{}mm;min-height:{}mm;font-size:10pt".format(*deck.size)
        yield '<div class="deck">'
        for card in (*deck.cards, *deck.spares):
            for face in filter(None, (card.front.replace(BODY, card.body) + card.foot, card.back)):
                yield self._piece(face, card.look, "card full", size)
        yield "</div>"

    def page(self, content: Flow | Deck) -> str:
        parts = self._deck(content) if isinstance(content, Deck) else self._flow(content)
        return f'<div class="page">{"".join(parts)}</div>'


def html(job: Job, templates: TemplateLoader) -> bytes:
    setting, root = job.sections[0].setting, templates.folders[0]
    pages = _Pages(Painter(setting.folders, setting.mono))
    body = "\n".join(pages.page(section.content) for section in job.sections)
    body = _with_files(body, root, root) if len(templates.folders) > 1 else body
    styles = list(dict.fromkeys(style for one in job.sections for style in one.setting.styles))
    styles.sort(key=lambda style: {"base": 0, "mono": 2, "custom": 3}.get(style[0].stem, 1))
    styles.insert(-1, templates.style("screen"))
    css = [
        *(
            fonts.with_extras(_with_files(text, path.parent, root), job.fonts)
            for path, text in styles
        ),
        fonts.font_faces(fonts.is_latin(job.text), job.fonts, _file_url),
        *pages.drawings.values(),
    ]
    context = {"title": job.title, "language": setting.language, "classes": classes(setting)}
    return templates.render(
        "pages/preview", context | {"css": Markup("\n".join(css)), "body": Markup(body)}
    ).encode()
