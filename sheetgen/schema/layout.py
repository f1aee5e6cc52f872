"""Layouts, and the panels that a game or a class adds to the blocks of a sheet."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from sheetgen.schema.containers import Located, Many, Named, Nested
from sheetgen.schema.entry import FLAG, LINE, NAME, TEXT
from sheetgen.schema.places import Where
from sheetgen.schema.tables import BadValue, Context, Schema, Table, ValueType, key
from sheetgen.schema.value_types import Number, Text, Typed, Word

HEAD_BLOCKS = ("stats", "values", "details")
"""They stand at the head of a sheet, unless its layout names them."""

BLOCKS = ("attacks", "skills", "gear", "abilities", "traits", "companions", "story")
CLASS_PANELS, THE_REST = "class", "rest"
INCLUDES = ("attacks", "rack", "armor", "companions")

_NAMES = Many(Located(NAME), whole=True)


class Panel(Table):
    name: str = key(NAME, "Its heading, by which the layout names it.", "", required=True)
    include: str = key(Word(*INCLUDES), "A part of the sheet that moves into this panel.", "")
    first: str = key(Word("ranged", "unarmed"), "The attacks that lead the rack.", "")
    rolls: Mapping[str, Typed[str]] = key(Named(NAME), "A row of dice: label = value.", {})
    trackers: Mapping[str, Typed[int]] = key(Named(Number(1, 999)), "label = tick marks.", {})
    columns: tuple[str, ...] = key(Many(NAME, whole=True), "The headings of a ruled table.", ())
    ticks: Mapping[str, Typed[int]] = key(Named(Number(1, 10)), "column = tick marks.", {})
    rows: int = key(Number(1, 30), "How many rows the ruled table has.", 3)
    labels: tuple[str, ...] = key(Many(NAME, whole=True), "The labels of the table's rows.", ())
    checklist: tuple[str, ...] = key(Many(NAME, whole=True), "Things with a box each.", ())
    text: str = key(TEXT, "Words to print in it, in Markdown.", "")
    values: tuple[Typed[str], ...] = key(_NAMES, "Stats, values, fields and lists to show.", ())
    show: str = key(Word("tiles", "rows", "lines"), "How its values are set.", "tiles")
    heading: str | None = key(LINE, 'Its heading, if not its name; "" for none.')
    framed: bool = key(FLAG, "false leaves out its frame.", True)
    group: str = key(NAME, "Lists the abilities of this group.", "")

    @property
    def label(self) -> str:
        return self.name


class LayoutBand(Table):
    blocks: tuple[Typed[str], ...] = key(_NAMES, "Blocks that flow through its columns.", ())
    columns: int = key(Number(1, 3), "How many columns they flow in.", 2)
    stacks: tuple[tuple[Typed[str], ...], ...] = key(
        Many(_NAMES), "In place of blocks: columns that each keep their own.", ()
    )
    widths: tuple[float, ...] = key(
        Many(Number(1, 200, whole=False)), "The share of the page for each stack.", ()
    )

    def names(self) -> Iterator[Typed[str]]:
        yield from self.blocks
        for stack in self.stacks:
            yield from stack


class _OneBand(ValueType):
    """A name spans the page, a list flows in two columns, and lists in a list are stacks."""

    def read(self, raw: object, where: Where, context: Context) -> LayoutBand:
        has_stacks = isinstance(raw, list) and any(isinstance(one, list) for one in raw)
        band: LayoutBand = Nested(LayoutBand, "stacks" if has_stacks else "blocks").read(
            raw, where, context
        )
        if band.sound("blocks", "stacks") and band.given("blocks") == band.given("stacks"):
            raise BadValue("missing-key", "a band needs either blocks or stacks", "Give one.")
        if band.widths and len(band.widths) != len(band.stacks):
            message = f"there are {len(band.widths)} widths for {len(band.stacks)} stacks"
            raise BadValue("bad-value", message, "Give one width for each stack.")
        widths = band.widths or [1.0 for _ in band.stacks]
        if widths and min(widths) < sum(widths) / _MOST_SHARES:
            message = f"a stack here has less than 1/{_MOST_SHARES} of the page"
            raise BadValue("bad-value", message, "Widen it, or have fewer stacks.")
        return (
            band.changed(columns=1) if isinstance(raw, str) else band.changed(widths=tuple(widths))
        )

    def schema(self, context: Context) -> Schema:
        return {"anyOf": [Nested(LayoutBand, one).schema(context) for one in ("blocks", "stacks")]}


_MOST_SHARES = 10
LAYOUT = Many(_OneBand(), whole=True)


class Filling(NamedTuple):
    """What a hero's file puts in a panel."""

    items: tuple[tuple[str, ...], ...]  # things ticked, lines of text, or rows of cells
    by_label: Mapping[str, Typed[tuple[str, ...]]]
    boxes: Mapping[str, Typed[bool]] = {}  # typed among the labels, as `Harpoon = true`


class _OneFilling(ValueType):
    cells = Many(Text())

    def read(self, raw: object, where: Where, context: Context) -> Filling:
        if isinstance(raw, dict):
            boxes = {name: one for name, one in raw.items() if isinstance(one, bool)}
            rows = {name: one for name, one in raw.items() if name not in boxes}
            by_label = Named(self.cells).read(rows, where, context)
            return Filling((), by_label, Named(FLAG).read(boxes, where, context))
        return Filling(Many(self.cells).read(raw, where, context), {})

    def schema(self, context: Context) -> Schema:
        row = {"anyOf": [self.cells.schema(context), {"type": "boolean"}]}
        return {
            "anyOf": [
                {"type": "object", "additionalProperties": row},
                Many(self.cells).schema(context),
            ]
        }


FILLINGS = Named(_OneFilling())
