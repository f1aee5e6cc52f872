"""The page beside the form: the file's own PDF, drawn as pictures."""

import io
import os
import threading
from collections import OrderedDict, defaultdict
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from contextlib import nullcontext, suppress
from pathlib import Path

import pypdfium2

from sheetgen.editor.open_file import OpenFile
from sheetgen.output.fonts import is_latin
from sheetgen.output.job import Job, MissingGlyphs, Printed
from sheetgen.output.seals import digest
from sheetgen.output.worker_pool import WorkerPool
from sheetgen.pages.template_loader import template_loader_for
from sheetgen.pipeline import targets
from sheetgen.pipeline.glyphs import missing_glyphs
from sheetgen.pipeline.jobs import jobs_for
from sheetgen.pipeline.selecting import Selection
from sheetgen.pipeline.targets import Target
from sheetgen.problems import ProblemError
from sheetgen.schema.options import Options
from sheetgen.threads import ONE_AT_A_TIME

_MOST_KEPT = 8
_HEAD_START = 0.05  # seconds
_WIDEST = 2400  # pixels
_CREATURES = {
    "sheet": "Stat block",
    "cards": "Card",
    "standees": "Standee",
    "players": "For players",
}
PARTS: Mapping[str, Mapping[str, str]] = {
    "hero": {"sheet": "Sheet", "cards": "Cards", "standees": "Standee"},
    "npc": _CREATURES,
    "monster": _CREATURES,
    "party": {"overview": "Overview", "sheet": "Sheets", "cards": "Cards", "standees": "Standees"},
    "encounter": {
        "sheet": "For the GM",
        "players": "For players",
        "cards": "Cards",
        "standees": "Standees",
    },
    "handout": {"sheet": "Handout"},
    "pack": {"sheet": "Booklet", "cards": "Cards", "standees": "Standees"},
    "system": {"sheet": "Blank sheet", "reference": "Rules"},
}
"""The tabs over the page, for each kind of file."""


class Preview:
    """Its pages are painted one by one, as they are looked at."""

    def __init__(self, key: str, pool: WorkerPool) -> None:
        self.key, self._pool = key, pool
        self.pages: list[tuple[Job, int]] = []  # each as its number in its job
        self._painted: dict[int, tuple[bytes, int]] = {}  # a PDF, and a page of it

    def _keep(self, printed: Printed, first: int) -> None:
        for place, page in enumerate(printed.pages):
            self._painted[first + page.number] = printed.pdf, place

    def add(self, job: Job, printed: Printed) -> None:
        self._keep(printed, len(self.pages))
        self.pages += [(job, number) for number in range(printed.of_pages)]

    def has(self, page: int) -> bool:
        return page in self._painted

    def painted(self, page: int) -> tuple[bytes, int]:
        if not self.has(page):
            job, number = self.pages[page]
            printed = self._pool.submit(job._replace(only_pages=(number,))).result()
            self._keep(printed, page - number)
        return self._painted[page]


def _to_begin_with(job: Job, pages: tuple[int, ...]) -> Job:
    """That no font has some letter is found only by painting it."""
    return job._replace(only_pages=pages) if is_latin(job.text) else job


class Previewer:
    """The workers keep the pieces that they have laid out, so only what has changed is redone."""

    def __init__(self, pool: WorkerPool, fonts: tuple[Path, ...]) -> None:
        self.pool, self.fonts = pool, fonts
        self._run = os.urandom(8)
        self._kept: OrderedDict[str, Preview] = OrderedDict()
        self._busy: dict[str, threading.Lock] = defaultdict(threading.Lock)
        self._wanted: dict[str, str] = {}
        self._painting = threading.Lock()  # so that one worker, which has the pieces, does it all

    def _made(
        self,
        file: OpenFile,
        target: Target,
        key: str,
        in_sight: int,
        on_start: Callable[[], object],
    ) -> Preview:
        templates = template_loader_for(file.loader.templates)
        started: list[tuple[Job, Future[Printed]]] = []
        for job in jobs_for(target, templates, self.fonts, Selection(target)):
            job = job._replace(run=self._run)
            pages = () if started else (in_sight,)
            with self._painting:
                started.append((job, self.pool.submit(_to_begin_with(job, pages))))
        on_start()
        preview = Preview(key, self.pool)
        try:
            for job, printed in started:
                preview.add(job, printed.result())
        except MissingGlyphs as error:
            raise ProblemError(missing_glyphs(error.args[0], target, file.loader.sources)) from None
        return preview

    def of(
        self,
        file: OpenFile,
        part: str,
        options: Options,
        in_sight: int = 0,
        on_start: Callable[[], object] = lambda: None,
    ) -> Preview | None:
        """None, if a later state of the file was asked for while this one waited its turn."""
        document = file.document
        assert document
        parts = PARTS[document.kind]
        part = part if part in parts else next(iter(parts))
        is_for_players = part == "players"
        only = ("sheet" if is_for_players else part,)
        options = options.changed(only=only, players=is_for_players, format="pdf", fillable=False)
        key = digest(repr((file.stamp, options)).encode()).decode()
        self._wanted[file.name] = key
        with self._busy[file.name]:
            if key not in self._kept and self._wanted[file.name] == key:
                target = targets.alone(targets.item(file.path, document, options))
                self._kept[key] = self._made(file, target, key, in_sight, on_start)
                while len(self._kept) > _MOST_KEPT:
                    self._kept.popitem(last=False)
            return self._kept.get(key)

    def start(self, file: OpenFile, part: str, options: Options, in_sight: int = 0) -> None:
        """Any fault is met again, and told, when the page asks for this preview.

        It waits a moment for a worker to be given the job, since that takes longest.
        """
        has_started = threading.Event()

        def quietly() -> None:
            with suppress(Exception):
                self.of(file, part, options, in_sight, has_started.set)
            has_started.set()

        threading.Thread(target=quietly, daemon=True).start()
        has_started.wait(_HEAD_START)

    def picture(self, key: str, page: int, width: int) -> bytes | None:
        """A JPEG of the finest quality, which is several times quicker to make than a PNG."""
        preview = self._kept.get(key)
        if preview is None or not 0 <= page < len(preview.pages):
            return None
        with nullcontext() if preview.has(page) else self._painting:
            data, place = preview.painted(page)
        with ONE_AT_A_TIME, pypdfium2.PdfDocument(data) as pdf:
            drawn = pdf[place]
            scale = min(max(width, 100), _WIDEST) / drawn.get_width()
            image = drawn.render(scale=scale, rev_byteorder=True).to_pil()
        encoded = io.BytesIO()
        image.convert("RGB").save(encoded, "JPEG", quality=95, subsampling=0)
        return encoded.getvalue()
