"""How to print: the keys of [print], which are also the options of `build`."""

import re
from collections.abc import Mapping
from typing import Any

from sheetgen.choices import BACKS, FLIPS, FORMATS, PAPERS, PARTS, THEMES
from sheetgen.names import fold, plain_maths, series
from sheetgen.problems import Report
from sheetgen.schema.containers import Many
from sheetgen.schema.describing import one_of
from sheetgen.schema.places import COMMAND_LINE, Where
from sheetgen.schema.tables import BadValue, Context, Schema, Table, ValueType, key, read_table
from sheetgen.schema.value_types import Flag, Number, Word

CARD_SIZES = {
    "poker": (63.0, 88.0),
    "bridge": (57.0, 89.0),
    "mini": (44.0, 68.0),
    "tarot": (70.0, 120.0),
}

_SMALLEST_CARD = 40
_FURTHEST_OFFSET = 10
_INCHES = re.compile('in(?:ch(?:es)?)?\\.?|["\u201d\u2033]', re.IGNORECASE)
_DECIMAL = r"\s*([+-]?(?:\d{1,4}(?:\.\d+)?|\.\d+))\s*(?:mm)?\s*"


def _pair(raw: object, between: str) -> tuple[float, float] | None:
    if isinstance(raw, list | tuple) and all(isinstance(n, float) or _is_small(n) for n in raw):
        raw = between[0].join(map(str, raw))
    if not isinstance(raw, str):
        return None
    found = re.fullmatch(f"{_DECIMAL}[{between}]{_DECIMAL}", plain_maths(raw).lower())
    return (float(found[1]), float(found[2])) if found else None


def _in_inches(raw: object) -> tuple[float, float] | None:
    """In mm."""
    if not isinstance(raw, str) or "mm" in raw.lower():
        return None
    numbers, units = _INCHES.subn("", raw)
    size = _pair(numbers, "x\u00d7") if units else None
    return size and (round(size[0] * 25.4, 2), round(size[1] * 25.4, 2))


def _is_small(number: object) -> bool:
    return isinstance(number, int) and abs(number) < 10_000


class _CardSize(ValueType):
    def read(self, raw: object, where: Where, context: Context) -> tuple[float, float]:
        size = CARD_SIZES.get(fold(raw)) if isinstance(raw, str) else None
        size = size or _pair(raw, "x\u00d7") or _in_inches(raw)
        if size is None:
            fix = f"Use {series(CARD_SIZES)}; or a width and height: 60x90 in mm, or 2.5x3.5in."
            typed = raw[:40] if isinstance(raw, str) else "this"
            raise BadValue("card-size", f"{typed} is not a card size", fix)
        if min(size) < _SMALLEST_CARD:
            message = f"a card of {size[0]:g} x {size[1]:g} mm is too small to hold text"
            fix = f"Make each side {_SMALLEST_CARD} mm or more. For inches, write 2.5x3.5in."
            raise BadValue("card-size", message, fix)
        return size

    def schema(self, context: Context) -> Schema:
        measured = {"type": "string", "pattern": r"^\s*[\d.]+\s*[^\dxX]{0,7}[xX\u00d7]"}
        return {"anyOf": [one_of(CARD_SIZES), measured, {"type": "array"}]}


class _Offset(ValueType):
    def read(self, raw: object, where: Where, context: Context) -> tuple[float, float]:
        offset = _pair(raw, ",")
        if offset is None or max(map(abs, offset)) > _FURTHEST_OFFSET:
            message = f"the back offset is two numbers of mm, each within {_FURTHEST_OFFSET}"
            raise BadValue("bad-value", message, 'Write it as "0.5,-1". See `sheetgen calibrate`.')
        return offset

    def schema(self, context: Context) -> Schema:
        return {"type": ["string", "array"], "items": {"type": "number"}}


class Options(Table):
    paper: str = key(Word(*PAPERS), "The paper size.", "a4", in_form=1)
    only: tuple[str, ...] = key(
        Many(Word(*PARTS), whole=True),
        "Print only these parts.",
        (),
        in_form=10,
        label="Print only",
    )
    theme: str = key(
        Word(*THEMES), "mono has no colour or fills, to save ink.", "color", in_form=2, label="Ink"
    )
    large_print: bool = key(Flag(), "Set body text in 12 pt or more.", False, in_form=11)
    card_size: tuple[float, float] = key(
        _CardSize(),
        "poker, bridge, mini, tarot, WxH in mm, or WxHin.",
        CARD_SIZES["poker"],
        in_form=3,
    )
    backs: str = key(
        Word(*BACKS), "How cards get their backs.", "none", in_form=4, label="Card backs"
    )
    flip: str = key(
        Word(*FLIPS),
        "The edge that a duplex printer turns on.",
        "long",
        label="The edge that the printer turns on",
    )
    back_offset: tuple[float, float] = key(
        _Offset(),
        "Move duplex backs right and down by X,Y mm.",
        (0.0, 0.0),
        label="Move the backs: mm right, mm down",
    )
    bleed: float = key(
        Number(0, 10, whole=False),
        "Colour past each card's cut, in mm.",
        0,
        label="Color past the cut, in mm",
    )
    players: bool = key(
        Flag(),
        "Print only what players may see.",
        False,
        in_form=13,
        label="Only what players may see",
    )
    journal: bool = key(
        Flag(),
        "Give every sheet its back, with a journal.",
        False,
        in_form=12,
        label="A back for every sheet, with a journal",
    )
    fillable: bool = key(
        Flag(),
        "Make ticks and pencil areas form fields.",
        False,
        label="A form to fill in on screen",
    )
    format: str = key(Word(*FORMATS), "The kind of file to write.", "pdf", label="Kind of file")


def read_options(given: Mapping[str, Any]) -> Options:
    """Options from a command line or a Python call, by the same rules as [print]."""
    report = Report()
    raw = {name: value for name, value in given.items() if value is not None and value != ()}
    options = read_table(Options, raw, COMMAND_LINE, Context(report))
    report.stop_if_failed()
    return options
