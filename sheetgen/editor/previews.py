"""The page beside the form: the file's own PDF, drawn as pictures."""

import io
import os
import threading
from collections import OrderedDict, defaultdict
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import pypdfium2

from sheetgen.editor.open_file import OpenFile
from sheetgen.output.seals import digest
from sheetgen.output.worker_pool import WorkerPool
from sheetgen.pipeline import stages, targets
from sheetgen.pipeline.selecting import Selection
from sheetgen.rules.creature import Document
from sheetgen.schema.options import Options
from sheetgen.threads import ONE_AT_A_TIME

_MOST_KEPT = 8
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


class Preview(NamedTuple):
    key: str
    pdf: bytes
    pages: int


class Previewer:
    """The workers keep the pieces that they have laid out, so only what has changed is redone."""

    def __init__(self, pool: WorkerPool, fonts: tuple[Path, ...]) -> None:
        self.pool, self.fonts = pool, fonts
        self._run = os.urandom(8)
        self._kept: OrderedDict[str, Preview] = OrderedDict()
        self._busy: dict[str, threading.Lock] = defaultdict(threading.Lock)
        self._wanted: dict[str, str] = {}

    def _printed(self, file: OpenFile, document: Document, options: Options, key: str) -> Preview:
        target = targets.alone(targets.item(file.path, document, options))
        selection = Selection(target)
        [made] = stages.render_target(
            target, selection, file.loader, self.pool, self.fonts, self._run
        )
        return Preview(key, made.data, made.pages)

    def of(self, file: OpenFile, document: Document, part: str, options: Options) -> Preview | None:
        """None, if a later state of the file was asked for while this one waited its turn."""
        is_for_players = part == "players"
        only = ("sheet" if is_for_players else part,)
        options = options.changed(only=only, players=is_for_players, format="pdf", fillable=False)
        key = digest(repr((file.stamp, options)).encode()).decode()
        self._wanted[file.name] = key
        with self._busy[file.name]:
            if key not in self._kept and self._wanted[file.name] == key:
                self._kept[key] = self._printed(file, document, options, key)
                while len(self._kept) > _MOST_KEPT:
                    self._kept.popitem(last=False)
            return self._kept.get(key)

    def start(self, make: Callable[[], object]) -> None:
        """Any fault is met again, and told, when the page asks for this preview."""

        def quietly() -> None:
            with suppress(Exception):
                make()

        threading.Thread(target=quietly, daemon=True).start()

    def picture(self, key: str, page: int, width: int) -> bytes | None:
        """A JPEG of the finest quality, which is several times quicker to make than a PNG."""
        preview = self._kept.get(key)
        if preview is None or not 0 <= page < preview.pages:
            return None
        with ONE_AT_A_TIME, pypdfium2.PdfDocument(preview.pdf) as pdf:
            drawn = pdf[page]
            scale = min(max(width, 100), _WIDEST) / drawn.get_width()
            image = drawn.render(scale=scale, rev_byteorder=True).to_pil()
        encoded = io.BytesIO()
        image.convert("RGB").save(encoded, "JPEG", quality=95, subsampling=0)
        return encoded.getvalue()
