"""Finds and fills templates. A user's folder is looked in first, and the bundled one after it."""

import re
import traceback
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cached_property, lru_cache
from pathlib import Path

import jinja2
from jinja2.sandbox import SandboxedEnvironment
from markupsafe import Markup, escape

from sheetgen import resources
from sheetgen.pages.labels import Labels
from sheetgen.pages.pieces import BODY
from sheetgen.pages.styles import SHARED, Styles, styles_from, tokens_in
from sheetgen.problems import ProblemError, Spot, fail
from sheetgen.read.source import read_text

_TAG_OR_ENTITY = re.compile(r"<[^>]*+>|&#?\w+;")


class _Loader(jinja2.BaseLoader):
    def __init__(self, folders: tuple[Path, ...]) -> None:
        self.folders = folders

    def get_source(self, environment: jinja2.Environment, template: str) -> tuple[str, str, None]:
        parts = jinja2.loaders.split_template_path(template)
        for path in (folder.joinpath(*parts) for folder in self.folders):
            if path.is_file():
                return read_text(path), str(path), None
        raise jinja2.TemplateNotFound(template, f"there is no template {template}")


def spot_in(path: Path, line: int, column: int = 1) -> Spot:
    lines = read_text(path).split("\n")
    return Spot(str(path), line, column, 1, lines[line - 1] if 0 < line <= len(lines) else "")


def _listed(items: Iterable[str]) -> Markup:
    """With commas; or with semicolons, if an item has either in it."""
    parts = list(map(escape, items))
    words = _TAG_OR_ENTITY.sub("", "".join(parts))
    return Markup("; " if "," in words or ";" in words else ", ").join(parts)


class TemplateLoader:
    def __init__(self, folders: tuple[Path, ...]) -> None:
        self.folders = folders
        self.labels = Labels(folders)
        self._loader = _Loader(folders)
        self._styles: dict[str, tuple[Path, str]] = {}
        self._joined: dict[tuple[str, ...], Styles] = {}
        self._halves: dict[str, tuple[str, str]] = {}
        # A user's templates may be a stranger's. Ours alone need no sandbox, which is slow.
        environment = SandboxedEnvironment if len(folders) > 1 else jinja2.Environment
        self._jinja = environment(
            loader=self._loader,
            autoescape=True,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
            optimized=False,  # it takes longer than it saves
        )
        self._jinja.globals |= {"L": self.labels.tables, "t": self.labels.term}
        self._jinja.filters["listed"] = _listed

    def style(self, name: str) -> tuple[Path, str]:
        if name not in self._styles:
            text, path, _ = self._loader.get_source(self._jinja, f"styles/{name}.css")
            self._styles[name] = Path(path), text
        return self._styles[name]

    def styles(self, *names: str) -> Styles:
        """These sheets, between those that every page has and the user's own rules."""
        if names not in self._joined:
            styles = styles_from([*map(self.style, (*SHARED, *names, "custom"))])
            if styles.has_own_backgrounds:
                styles = styles._replace(sheets=(*styles.sheets, self.style("layers")))
            self._joined[names] = styles
        return self._joined[names]

    def length(self, token: str) -> float:
        """A token that is a number of mm."""
        path, text = self.style("custom")
        found = re.fullmatch(r"([1-9]\d*(?:\.\d+)?)mm", self._tokens.get(token, ""))
        if not found:
            where = Spot(str(path if token in text else self.style("tokens")[0]))
            fail(where, "template", f"--{token} must be set on :root alone, as a number of mm")
        return float(found[1])

    @cached_property
    def _tokens(self) -> dict[str, str]:
        return tokens_in([self.style(name)[1] for name in ("tokens", "custom")])

    def render(self, name: str, context: Mapping[str, object]) -> Markup:
        with self._blaming_templates():
            return Markup(self._jinja.get_template(f"{name}.html").render(context).strip())

    def macro(self, file: str, name: str, *arguments: object) -> Markup:
        """What a macro in macros/FILE.html gives."""
        with self._blaming_templates():
            template = self._jinja.get_template(f"macros/{file}.html")
            if name not in vars(template.module):
                fail(Spot(str(template.filename)), "template", f"this needs the macro {name}")
            return Markup(vars(template.module)[name](*arguments).strip())

    def around(self, name: str) -> tuple[str, str]:
        """What a macro in macros/typed-text.html puts before its body, and after it."""
        if name not in self._halves:
            before, _, after = str(self.macro("typed-text", name, Markup(BODY))).partition(BODY)
            self._halves[name] = before, after
        return self._halves[name]

    @contextmanager
    def _blaming_templates(self) -> Iterator[None]:
        try:
            yield
        except ProblemError:
            raise
        except Exception as error:
            # Jinja puts a frame for each template in the traceback, with the template's own line.
            frames = traceback.extract_tb(error.__traceback__)
            places = [(f.filename, f.lineno or 1) for f in frames if f.filename.endswith(".html")]
            if not places or len(self.folders) == 1:
                raise
            message = getattr(error, "message", None) or str(error)
            fix = "Mend it, or delete this template to use the bundled one."
            fail(spot_in(Path(places[-1][0]), places[-1][1]), "template", message, fix)


@lru_cache(maxsize=4)
def _template_loader(own: Path | None, _stamps: object) -> TemplateLoader:
    return TemplateLoader(resources.template_folders(own))


def template_loader_for(own: Path | None) -> TemplateLoader:
    """The same templates each time, until a file in the user's folder changes."""
    stamps = set()
    for path in own.rglob("*") if own else ():
        with suppress(OSError):  # an editor's temporary file may be gone already
            stamps.add((path, path.stat().st_mtime_ns))
    return _template_loader(own, frozenset(stamps))
