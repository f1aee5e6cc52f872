"""A two-sided test page, drawn from the same grid as the cards."""

import io
from collections.abc import Mapping

from reportlab.lib.units import mm
from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from sheetgen.drawing.shapes import Point, Rect
from sheetgen.layout.card_grid import Grid
from sheetgen.output.job import MAKER, PDF_VERSION
from sheetgen.pages.labels import Label
from sheetgen.resources import FONTS

_BODY, _HEADING = "AlegreyaSans-Regular", "Alegreya-Bold"
_RULER, _REACH = 100, 10  # in mm


class _Sheet:
    """A canvas that is measured in mm from its top left corner, as the grid is."""

    def __init__(self, canvas: Canvas, paper: tuple[float, float]) -> None:
        self.canvas, (self.width, self.height) = canvas, paper

    def line(self, start: Point, end: Point, width: float = 0.12, grey: float = 0) -> None:
        self.canvas.setLineWidth(width * mm)
        self.canvas.setStrokeGray(grey)
        self.canvas.line(*(n * mm for x, y in (start, end) for n in (x, self.height - y)))

    def text(self, text: str, x: float, y: float, size: float = 8, font: str = _BODY) -> None:
        self.canvas.setFont(font, size)
        self.canvas.drawCentredString(x * mm, (self.height - y) * mm, text)

    def outline(self, rect: Rect) -> None:
        corners = rect.corners
        for start, end in zip(corners, [*corners[1:], corners[0]], strict=True):
            self.line(start, end, grey=0.5)

    def instructions(self, title: str, paragraphs: list[str]) -> None:
        y = self.height / 2 - 33
        self.text(title, self.width / 2, y, 18, _HEADING)
        for paragraph in paragraphs:
            y += 2.5
            for row in simpleSplit(paragraph, _BODY, 11, 160 * mm):
                self.text(row, self.width / 2, y := y + 4.8, 11)

    def ruler(self) -> None:
        x, y = (self.width - _RULER) / 2, self.height / 2 + 30
        self.line((x, y), (x + _RULER, y), 0.2)
        for step in range(_RULER + 1):
            self.line((x + step, y), (x + step, y - (2 if step % 5 else 3 if step % 10 else 4.5)))
            if not step % 10:
                self.text(str(step), x + step, y + 4)

    def cross(self, x: float, y: float) -> None:
        self.line((x - 2 * _REACH, y), (x + 2 * _REACH, y), 0.3)
        self.line((x, y - 2 * _REACH), (x, y + 2 * _REACH), 0.3)

    def scales(self, x: float, y: float) -> None:
        """X above and Y beside a clear square, so that the cross shows through."""
        near = _REACH + 1
        for half in range(-2 * _REACH, 2 * _REACH + 1):
            at, length = half / 2, 1.5 if half % 2 else 2.5 if half % 10 else 4
            self.line((x + at, y - near), (x + at, y - near - length))
            self.line((x - near, y + at), (x - near - length, y + at))
            if not half % 10:
                label = f"{at:+g}" if at else "0"
                self.text(label, x + at, y - near - 5.5)
                self.text(label, x - near - 7.5, y + at + 0.8)
        self.line((x - 2, y), (x + 2, y))
        self.line((x, y - 2), (x, y + 2))
        self.text("X", x + near + 3, y - near - 1, 11, _HEADING)
        self.text("Y", x - near - 2, y + near + 5, 11, _HEADING)


def calibration_page(
    grid: Grid, flip: str, offset: Point, words: Mapping[str, Label], language: str
) -> bytes:
    for name in (_BODY, _HEADING):
        registerFont(TTFont(name, FONTS / f"{name}.ttf"))
    written = io.BytesIO()
    size = (grid.paper[0] * mm, grid.paper[1] * mm)
    canvas = Canvas(
        written,
        size,
        initialFontName=_BODY,  # type: ignore[arg-type]
        invariant=True,
        lang=language,
        pdfVersion=PDF_VERSION,
    )
    canvas.setTitle(str(words["title"]))
    canvas.setCreator(MAKER)
    canvas.setViewerPreference("PrintScaling", "None")
    canvas.setViewerPreference("Duplex", f"DuplexFlip{flip.title()}Edge")
    sheet, fronts = _Sheet(canvas, grid.paper), [grid.front(0), grid.front(grid.slots - 1)]
    for front in fronts:
        sheet.outline(front)
        sheet.cross(front.x + front.width / 2, front.y + front.height / 2)
    sheet.instructions(
        words["front"], [words[f"print_{flip}"], words["ruler"].plain(length=_RULER)]
    )
    sheet.ruler()
    canvas.showPage()
    for back in (grid.behind(front, flip, offset) for front in fronts):
        sheet.outline(back)
        sheet.scales(back.x + back.width / 2, back.y + back.height / 2)
    used = words["offset"].plain(offset=f"{offset[0]:g},{offset[1]:g}")
    sheet.instructions(words["back"], [words["read"], used, words["skew"]])
    canvas.save()
    return written.getvalue()
