"""Print: `build`'s options as a form, and the same file that `build` would write."""

import io
import zipfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from sheetgen.choices import PARTS
from sheetgen.editor.open_file import OpenFile
from sheetgen.games.bundled import new_loader
from sheetgen.output.manifest import manifest_in
from sheetgen.output.worker_pool import WorkerPool
from sheetgen.pages.contents import Part
from sheetgen.pipeline import stages, targets
from sheetgen.pipeline.planning import plan
from sheetgen.pipeline.reading import read
from sheetgen.pipeline.selecting import Selection, Wanted
from sheetgen.problems import ProblemError, Spot, fail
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


def _parts_in(file: OpenFile, only: str) -> list[Part]:
    """What would print, if only this were asked for."""
    if file.document is None:
        return []
    asked = Options(only=(only,), players=False)
    try:
        planned = plan(targets.alone(targets.item(file.path, file.document, asked)))
    except ProblemError as error:
        if error.problems[0].code != "nothing-to-print":
            raise
        return []
    return [part for one in planned for part in one.parts]


def _idle_options(parts: Sequence[Part]) -> list[str]:
    """Those that would change none of these parts."""
    idle = []
    if not any(part.is_cards for part in parts):
        idle += ["card_size", "backs"]
    if not any(part.kind == "sheet" for part in parts):
        idle.append("journal")
    if not any(part.is_for_the_gm for part in parts):
        idle.append("players")
    return idle


def _print_option(name: str, value: object) -> PrintOption:
    key, value = Options.KEYS[name], _typed(name, value)
    kind = key.value_type
    word = kind.item if isinstance(kind, Many) else kind
    words = list(word.words) if isinstance(word, Word) else []
    if name == "card_size":
        words = list(dict.fromkeys([*CARD_SIZES, str(value)]))
    widget = {Flag: "flag", Many: "ticks"}.get(type(kind), "choice" if words else "line")
    choices = [(one, _WORDS.get(one) or as_heading(one)) for one in words]
    label = key.label or as_heading(name)
    return PrintOption(name, label, widget, value, choices, bool(key.in_form))


def print_options(options: Options, file: OpenFile) -> list[PrintOption]:
    """Those that bear on this file; and any that is in use, so that it can be put back."""
    values = options.with_defaults()
    names = sorted(Options.KEYS, key=lambda name: Options.KEYS[name].in_form or 99)
    shown = {name: _print_option(name, values[name]) for name in names}
    with suppress(ProblemError):  # such as a card that is too large, which any option may mend
        parts = {name: _parts_in(file, name) for name in PARTS}
        useful = [one for one in shown["only"].choices if parts[one[0]] or one[0] in options.only]
        shown["only"] = shown["only"]._replace(choices=useful)
        for name in _idle_options([part for held in parts.values() for part in held]):
            if values[name] == Options.KEYS[name].default:
                del shown[name]
    return list(shown.values())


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
    loader = new_loader(file.loader.templates)
    wanted = Wanted(cards, Path(since[0]) if since else None)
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
