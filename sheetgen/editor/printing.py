"""Print: `build`'s options as a form, and the same file that `build` would write."""

import io
import zipfile
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from sheetgen.editor.open_file import OpenFile
from sheetgen.games.bundled import new_loader
from sheetgen.output.manifest import manifest_in
from sheetgen.output.worker_pool import WorkerPool
from sheetgen.pipeline import stages, targets
from sheetgen.pipeline.reading import read
from sheetgen.pipeline.selecting import Selection, Wanted
from sheetgen.problems import Spot, fail
from sheetgen.rules.creature import Document
from sheetgen.rules.fields import with_cards
from sheetgen.schema.containers import Many
from sheetgen.schema.options import CARD_SIZES, Options
from sheetgen.schema.quantities import as_heading
from sheetgen.schema.value_types import Flag, Word

_WORDS = {
    "a4": "A4",
    "letter": "US Letter",
    "mono": "Black and white, to save ink",
    "none": "No backs",
    "duplex": "Print on both sides",
    "fold": "Fold and glue",
    "long": "The long edge",
    "short": "The short edge",
    "sheet": "Sheets and pages",
    "overview": "The party's overview",
    "reference": "A page of rules",
    "tents": "Table tents",
    "pdf": "PDF",
    "png": "Pictures",
    "html": "A web page",
}


class PrintOption(NamedTuple):
    name: str
    label: str
    widget: str  # "flag", "choice", "ticks" or "line"
    value: object
    choices: Sequence[tuple[str, str]]
    is_common: bool


class Download(NamedTuple):
    name: str
    data: bytes
    pages: int
    discards: Sequence[str]


def _typed(name: str, value: object) -> object:
    """As an option is typed."""
    if name == "card_size" and isinstance(value, tuple):
        named = (word for word, size in CARD_SIZES.items() if size == value)
        return next(named, "x".join(f"{side:g}" for side in value))
    if name == "back_offset" and isinstance(value, tuple):
        return ",".join(f"{side:g}" for side in value)
    return value


def print_options(options: Options) -> list[PrintOption]:
    fields = []
    for name, key in sorted(Options.KEYS.items(), key=lambda pair: pair[1].in_form or 99):
        value, kind = _typed(name, options.with_defaults()[name]), key.value_type
        word = kind.item if isinstance(kind, Many) else kind
        words = list(word.words) if isinstance(word, Word) else []
        if name == "card_size":
            words = list(dict.fromkeys([*CARD_SIZES, str(value)]))
        widget = "ticks" if isinstance(kind, Many) else "choice" if words else "line"
        choices = [(one, _WORDS.get(one) or as_heading(one)) for one in words]
        widget = "flag" if isinstance(kind, Flag) else widget
        label = key.label or as_heading(name)
        fields.append(PrintOption(name, label, widget, value, choices, bool(key.in_form)))
    return fields


def summary(options: Options) -> str:
    size = str(_typed("card_size", options.card_size)).capitalize()
    theme = "Black and white" if options.theme == "mono" else "Color"
    return f"{_WORDS[options.paper]} · {theme} · {size} cards"


def card_names(document: Document) -> list[str]:
    heroes = (one for one in document.subjects if one.kind == "hero")
    entries = [*(entry for hero in heroes for entry in with_cards(hero)), *document.things]
    return list(dict.fromkeys(entry.name for entry in (*entries, *document.cards)))


def download(
    file: OpenFile,
    options: Options,
    cards: Sequence[str],
    since: tuple[str, bytes] | None,
    pool: WorkerPool,
    fonts: tuple[Path, ...],
) -> Download:
    """`since` is the name and the bytes of an earlier PDF. With nothing new, it has no data."""
    earlier = manifest_in(since[1]) if since else None
    if since and not earlier:
        fail(Spot(), "not-ours", f"{since[0]} is not a PDF as sheetgen made it")
    loader, wanted = (
        new_loader(file.loader.templates),
        Wanted(cards, Path(since[0]) if since else None),
    )
    options = options.changed(only=("cards",)) if cards else options
    item = targets.item(file.path, read(file.path, loader), options)
    target = targets.alone(item._replace(variant=wanted.variant))
    selection = Selection(target, cards, earlier)
    files = stages.render_target(target, selection, loader, pool, fonts)
    name, pages = target.path.name, sum(one.pages for one in files)
    if len(files) <= 1:
        name, data = (files[0].path.name, files[0].data) if files else (name, b"")
        return Download(name, data, pages, selection.discards())
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for one in files:
            archive.writestr(one.path.name, one.data)
    return Download(f"{target.path.stem}.zip", packed.getvalue(), pages, selection.discards())
