"""The one module that uses WeasyPrint: it measures pieces, and paints them onto composed pages."""

import gc
import logging
import pickle
import re
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pydyf
import weasyprint
from weasyprint.text.fonts import FontConfiguration
from weasyprint.urls import URLFetcherResponse

from sheetgen.drawing.shapes import FormField, Rect
from sheetgen.layout.measuring import Measurer
from sheetgen.layout.page import Page, Placed
from sheetgen.layout.sections import pages_of
from sheetgen.layout.sharing import ShareMeasured, SharingMeasurer, make_paintable, shares_of
from sheetgen.output import fonts, pdf_drawing
from sheetgen.output.job import (
    MAKER,
    POINTS_PER_MM,
    CutoutName,
    Job,
    MissingGlyphs,
    Printed,
    PrintedPage,
    Share,
    viewer_preferences,
)
from sheetgen.pages.pieces import Setting
from sheetgen.problems import Problem, ProblemError, Spot, fail
from sheetgen.resources import FONTS
from sheetgen.threads import without_warnings

_PX, _PT = 96 / 25.4, POINTS_PER_MM  # to a mm
_TURNS = ((1, 0), (0, 1), (-1, 0), (0, -1))
_MOST_KEPT = 700  # pieces, at about 0.15 MB each
_TYPES = {".css": "text/css", ".svg": "image/svg+xml"}  # others are known by their bytes
_SLOW_SUBSETS = "Using fontTools instead"
_HARMLESS = (_SLOW_SUBSETS, "Anchor defined twice")  # each piece has a page of its own


def _path_of(url: str) -> Path:
    """On Windows, a host in a file's URL stands for a folder on the network."""
    parts = urlsplit(url)
    return Path(url2pathname(f"//{parts.netloc}{parts.path}" if parts.netloc else parts.path))


class _Fetcher(weasyprint.URLFetcher):  # type: ignore[misc]
    """Gives inline pictures, and the files of templates and fonts. Nothing else."""

    def __init__(self, allowed: Sequence[Path]) -> None:
        super().__init__(allowed_protocols=("data",))
        self.allowed = [path.resolve() for path in allowed]
        self.hosts = {urlsplit(path.as_uri()).netloc for path in self.allowed}

    def fetch(self, url: str, headers: object = None) -> Any:
        if not url.startswith("file:"):
            return super().fetch(url, headers)
        # The host is checked first, since even looking for a file would call on it.
        path = _path_of(url).resolve() if urlsplit(url).netloc in self.hosts else None
        if path is None or not any(map(path.is_relative_to, self.allowed)):
            raise ValueError("a template can only use files in its own folder")
        kind = _TYPES.get(path.suffix.lower(), "application/octet-stream")
        return URLFetcherResponse(url, path.read_bytes(), {"Content-Type": kind})


class _Log(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.messages: list[str] = []
        self._thread = threading.get_ident()

    def emit(self, record: logging.LogRecord) -> None:
        if record.name.startswith("weasyprint") and threading.get_ident() == self._thread:
            self.messages.append(record.getMessage())


@contextmanager
def _listening() -> Iterator[list[str]]:
    """WeasyPrint reports missing content only to its log, and carries on."""
    log, loggers = _Log(), [logging.getLogger(name) for name in ("weasyprint", "fontTools")]
    with without_warnings():
        before = [logger.propagate for logger in loggers]
        for logger in loggers:
            logger.addHandler(log)
            logger.propagate = False
        try:
            yield log.messages
        finally:
            for logger, propagate in zip(loggers, before, strict=True):
                logger.removeHandler(log)
                logger.propagate = propagate


class _Fonts:
    """A font configuration, and the style sheets that were parsed with it."""

    def __init__(self, latin: bool, extra: tuple[Path, ...]) -> None:
        self.config, self.extra = FontConfiguration(), extra
        self._sheets: dict[tuple[Path, str], Any] = {}
        css = fonts.font_faces(latin, extra, lambda path: path.resolve().as_uri())
        fetcher = _Fetcher([FONTS, *extra])
        with _listening() as messages:
            weasyprint.CSS(string=css, font_config=self.config, url_fetcher=fetcher)
            [specimen] = weasyprint.HTML(string=fonts.specimen()).render(self.config).pages
        widths = {name: right - left for name, (left, _, right, _) in specimen.anchors.items()}
        if lost := [*messages, *fonts.not_in_use(widths)]:
            fix = "Check that the temporary folder has free space, or install sheetgen again."
            fail(Spot(), "no-fonts", f"a font could not be loaded: {lost[0]}", fix)

    def sheet(self, path: Path, text: str, fetcher: _Fetcher) -> Any:
        if (path, text) not in self._sheets:
            with _listening() as messages:
                css, base = fonts.with_extras(text, self.extra), path.resolve().as_uri()
                sheet = weasyprint.CSS(
                    string=css, base_url=base, font_config=self.config, url_fetcher=fetcher
                )
            if messages:
                raise ProblemError(_css_problem(message, path, text) for message in messages)
            self._sheets[path, text] = sheet
        return self._sheets[path, text]


def _css_problem(message: str, path: Path, text: str) -> Problem:
    found = re.search(r" at (\d+):(\d+)", message)
    line, column = map(int, found.groups()) if found else (1, 1)
    spot = Spot(str(path), line, column, 1, "".join(text.split("\n")[line - 1 : line]))
    message = message.replace(found[0], "") if found else message
    return Problem("error", "template", message.rstrip("."), "", *spot)


@lru_cache(maxsize=4)
def _fonts(latin: bool, extra: tuple[Path, ...], _changed_at: object) -> _Fonts:
    return _Fonts(latin, extra)


def loaded_fonts(latin: bool, extra: tuple[Path, ...]) -> _Fonts:
    return _fonts(latin, extra, tuple(path.stat().st_mtime_ns for path in extra))


class _HtmlLayout:
    def __init__(self, loaded: _Fonts, setting: Setting) -> None:
        self.loaded = loaded
        self.images: dict[str, object] = {}
        self.fetcher = _Fetcher([*setting.folders, FONTS])
        self.base = setting.folders[0].resolve().as_uri() + "/"
        self.sheets = [loaded.sheet(path, text, self.fetcher) for path, text in setting.styles]
        self.document: Any = None

    def __call__(self, html: str) -> list[tuple[object, Mapping[str, Rect]]]:
        source = weasyprint.HTML(string=html, base_url=self.base, url_fetcher=self.fetcher)
        self.document = source.render(
            self.loaded.config, stylesheets=self.sheets, cache=self.images
        )
        return [
            (page, {name: _rect(*corners) for name, corners in page.anchors.items()})
            for page in self.document.pages
        ]


def _rect(left: float, top: float, right: float, bottom: float) -> Rect:
    return Rect(left / _PX, top / _PX, (right - left) / _PX, (bottom - top) / _PX)


class _Composed(weasyprint.Page):  # type: ignore[misc]
    """A page that paints other pages, each where pagination put it."""

    def __init__(self, page: Page, *, is_whole: bool) -> None:
        """Only a whole job has its bookmarks here: a part may begin within a chapter."""
        self.items = page.in_painting_order()
        self.width, self.height = (side * _PX for side in page.size)
        self.bleed = dict.fromkeys(("top", "right", "bottom", "left"), 0)
        self.bookmarks = [
            (level, title, (0, y * _PX), "open") for level, title, y in page.bookmarks if is_whole
        ]
        self.links: list[object] = []
        self.anchors: dict[str, object] = {}
        self.forms: dict[object, object] = {}

    def paint(self, stream: Any, scale: float = 1) -> None:
        for item in self.items:
            cos, sin = _TURNS[item.turns % 4]
            stream.push_state()
            stream.transform(a=cos, b=sin, c=-sin, d=cos, e=item.x * _PT, f=item.y * _PT)
            if item.drawing.figures:
                stream.stream.append(pdf_drawing.operators(item.drawing.figures, _PT))
            if isinstance(item.handle, weasyprint.Page):
                item.handle.paint(stream, scale)
            stream.pop_state()


def _on_page(rect: Rect, item: Placed) -> Rect:
    (x, y), (far_x, far_y) = item.on_page(rect.x, rect.y), item.on_page(rect.right, rect.bottom)
    return Rect(min(x, far_x), min(y, far_y), abs(far_x - x), abs(far_y - y))


def _described(number: int, page: Page, cutout: CutoutName | None) -> PrintedPage:
    fields = [
        FormField(field.is_tick, _on_page(field.rect, item))
        for item in page.items
        for field in item.drawing.fields
    ]
    return PrintedPage(page.size, fields, cutout, page.fingerprints, page.bookmarks, number)


def _with_cutouts(page: Page, job: Job) -> Iterator[tuple[Page, CutoutName | None]]:
    yield page, None
    for one in page.cutouts if job.with_cutouts else ():
        yield one.page, CutoutName(one.kind, one.title, one.is_back)


def _fail_on(messages: Sequence[str]) -> None:
    faults = [message for message in dict.fromkeys(messages) if not message.startswith(_HARMLESS)]
    points = [re.search(r"U\+([0-9A-F]+)\)$", m) for m in faults if m.startswith(".notdef")]
    if points:
        raise MissingGlyphs("".join(chr(int(point[1], 16)) for point in points if point))
    if faults:
        raise ProblemError(
            Problem("error", "not-printed", f"part of a page could not be printed: {fault[:300]}")
            for fault in faults
        )


class _MeasuredPieces:
    """The measurers of the current run, with all that they have measured."""

    def __init__(self) -> None:
        self._run = b""
        self._measurers: dict[tuple[_Fonts, Setting], tuple[Measurer, _HtmlLayout]] = {}

    def clear(self) -> None:
        self._measurers.clear()

    def open(self, run: bytes) -> None:
        is_full = sum(len(measurer) for measurer, _ in self._measurers.values()) > _MOST_KEPT
        if is_full:
            self.clear()
            gc.collect()
        elif run != self._run or not run:
            self.clear()
        self._run = run

    def measurer(self, loaded: _Fonts, setting: Setting) -> tuple[Measurer, _HtmlLayout]:
        if (loaded, setting) not in self._measurers:
            measure = _HtmlLayout(loaded, setting)
            self._measurers[loaded, setting] = Measurer(measure, setting), measure
        return self._measurers[loaded, setting]


_measured = _MeasuredPieces()


def _written(job: Job, pages: Mapping[int, Page], document: Any) -> Printed:
    def finish(_: object, pdf: Any) -> None:
        pdf.catalog["ViewerPreferences"] = pydyf.Dictionary(viewer_preferences(job.sections))

    if not pages:
        return Printed(b"", [])
    named = [(number, *one) for number, page in pages.items() for one in _with_cutouts(page, job)]
    is_whole = not job.share and job.only_pages is None
    document = document.copy([_Composed(page, is_whole=is_whole) for _, page, _ in named])
    document.metadata.title, document.metadata.generator = job.title, MAKER
    pdf = document.write_pdf(finisher=finish, uncompressed_pdf=job.only_pages is not None)
    return Printed(pdf, [_described(*one) for one in named])


def _whole(job: Job, loaded: _Fonts) -> Printed:
    pages: list[Page] = []
    for section in job.sections:
        measurer, measure = _measured.measurer(loaded, section.setting)
        pages += pages_of(section, measurer)
    numbers = range(len(pages)) if job.only_pages is None else job.only_pages
    wanted = {number: pages[number] for number in numbers if number < len(pages)}
    return _written(job, wanted, measure.document)._replace(of_pages=len(pages))


def _share(job: Job, share: Share, loaded: _Fonts) -> Printed:
    [section] = job.sections
    own, measure = _measured.measurer(loaded, section.setting)
    known = {key: box for boxes in share.measured for key, box in pickle.loads(boxes).items()}
    try:
        every_page = pages_of(section, SharingMeasurer(own, share.number, share.of, known))
    except ShareMeasured as stop:
        return Printed(b"", [], measured=pickle.dumps(stop.boxes))
    numbers = [n for n, owner in enumerate(shares_of(every_page)) if owner == share.number]
    pages = {number: every_page[number] for number in numbers}
    make_paintable([one for page in pages.values() for one, _ in _with_cutouts(page, job)], own)
    return _written(job, pages, measure.document)


def _printed(job: Job) -> Printed:
    with _listening() as messages:
        loaded = loaded_fonts(fonts.is_latin(job.text), job.fonts)
        printed = _share(job, job.share, loaded) if job.share else _whole(job, loaded)
    _fail_on(messages)
    is_slow = any(message.startswith(_SLOW_SUBSETS) for message in messages)
    return printed._replace(subsets_slowly=is_slow)


def print_job(job: Job) -> Printed:
    if not (job.share and job.share.measured):  # or it would lose the share that it has measured
        _measured.open(job.run)
    try:
        return _printed(job)
    except BaseException:
        _measured.clear()  # a fault is logged only when a piece is measured
        raise
