"""Loads fonts and style sheets, and lays out HTML with them."""

import gc
import re
import ssl
from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import weasyprint
from weasyprint.text.fonts import FontConfiguration
from weasyprint.urls import URLFetcherResponse

from sheetgen.drawing.shapes import Rect
from sheetgen.output import fonts
from sheetgen.output.rule_groups import rule_groups, words_of
from sheetgen.output.weasy.log import listening
from sheetgen.pages.pieces import Setting
from sheetgen.problems import Problem, ProblemError, Spot, fail
from sheetgen.resources import FONTS, TEMPLATES

PIXELS_PER_MM = 96 / 25.4
_BUNDLED = TEMPLATES / "styles"
_TYPES = {".css": "text/css", ".svg": "image/svg+xml"}  # others are known by their bytes


class _Fetcher(weasyprint.URLFetcher):  # type: ignore[misc]
    """Gives inline pictures, and the files of templates and fonts. Nothing else."""

    def __init__(self, allowed: Sequence[Path]) -> None:
        trusts_nobody = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # or all certificates are read
        super().__init__(allowed_protocols=("data",), ssl_context=trusts_nobody)
        self.allowed = [path.resolve() for path in allowed]
        self.hosts = {urlsplit(path.as_uri()).netloc for path in self.allowed}

    def fetch(self, url: str, headers: object = None) -> Any:
        if not url.startswith("file:"):
            return super().fetch(url, headers)
        # The host is checked first, since even looking for a file would call on it.
        path = Path.from_uri(url).resolve() if urlsplit(url).netloc in self.hosts else None
        if path is None or not any(map(path.is_relative_to, self.allowed)):
            raise ValueError("a template can only use files in its own folder")
        kind = _TYPES.get(path.suffix.lower(), "application/octet-stream")
        return URLFetcherResponse(url, path.read_bytes(), {"Content-Type": kind})


class Fonts:
    """A font configuration, and the style sheets that were parsed with it."""

    def __init__(self, latin: bool, extra: tuple[Path, ...]) -> None:
        self.config, self.extra = FontConfiguration(), extra
        self._sheets: dict[tuple[Path, str], Any] = {}
        css = fonts.font_faces(latin, extra, lambda path: path.resolve().as_uri())
        fetcher = _Fetcher([FONTS, *extra])
        with listening() as messages:
            weasyprint.CSS(string=css, font_config=self.config, url_fetcher=fetcher)
            source = weasyprint.HTML(string=fonts.specimen(), url_fetcher=fetcher)
            [specimen] = source.render(self.config).pages
        widths = {name: right - left for name, (left, _, right, _) in specimen.anchors.items()}
        if lost := [*messages, *fonts.not_in_use(widths)]:
            fix = "Check that the temporary folder has free space, or install sheetgen again."
            fail(Spot(), "no-fonts", f"a font could not be loaded: {lost[0]}", fix)

    def sheet(self, path: Path, text: str, fetcher: _Fetcher) -> Any:
        if (path, text) not in self._sheets:
            with listening() as messages:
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
def _fonts(latin: bool, extra: tuple[Path, ...], _changed_at: object) -> Fonts:
    return Fonts(latin, extra)


def loaded_fonts(latin: bool, extra: tuple[Path, ...]) -> Fonts:
    return _fonts(latin, extra, tuple(path.stat().st_mtime_ns for path in extra))


class HtmlLayout:
    def __init__(self, loaded: Fonts, setting: Setting) -> None:
        self.loaded = loaded
        self.images: dict[str, object] = {}
        self.fetcher = _Fetcher([*setting.folders, FONTS])
        self.base = setting.folders[0].resolve().as_uri() + "/"
        self.styles = setting.styles
        self.document: Any = None

    def _sheets_for(self, html: str) -> list[Any]:
        """A user's sheets whole, and as much of the bundled ones as this document may use."""
        words, sheets = words_of(html), []
        for path, text in self.styles:
            parts = [text]
            if path.parent == _BUNDLED:
                parts = [group.css for group in rule_groups(text) if group.may_apply(words)]
            sheets += [self.loaded.sheet(path, part, self.fetcher) for part in parts]
        return sheets

    def __call__(self, html: str) -> list[tuple[object, Mapping[str, Rect]]]:
        source = weasyprint.HTML(string=html, base_url=self.base, url_fetcher=self.fetcher)
        self.document = source.render(
            self.loaded.config, stylesheets=self._sheets_for(html), cache=self.images
        )
        gc.collect(0)  # now, from the processor's cache, it takes less than half as long as later
        return [
            (page, {name: _rect(*corners) for name, corners in page.anchors.items()})
            for page in self.document.pages
        ]


def _rect(left: float, top: float, right: float, bottom: float) -> Rect:
    return Rect(*(side / PIXELS_PER_MM for side in (left, top, right - left, bottom - top)))
