"""A class: what it is trained in, and the panels and layout of its sheet."""

from collections.abc import Mapping
from typing import Any

from sheetgen.schema.containers import Located, Many, Named, Nested
from sheetgen.schema.entries import Ability
from sheetgen.schema.entry import NAME, NAMES, Entry, Phrase, entries
from sheetgen.schema.places import Where
from sheetgen.schema.tables import Context, Schema, Table, ValueType, key
from sheetgen.schema.value_types import Colour, Name, Number, StatName, Typed, Word

BLOCKS = ("attacks", "skills", "gear", "abilities", "traits", "companions", "story")
INCLUDES = ("attacks", "rack", "armor", "companions")


class Panel(Table):
    name: str = key(NAME, "Its heading, by which the layout names it.", "", required=True)
    include: str = key(Word(*INCLUDES), "A part of the sheet that moves into this panel.", "")
    first: str = key(Word("ranged", "unarmed"), "The attacks that lead the rack.", "")
    rolls: Mapping[str, Typed[str]] = key(Named(NAME), "A row of dice: label = value.", {})
    trackers: Mapping[str, Typed[int]] = key(Named(Number(1, 999)), "label = tick marks.", {})
    columns: tuple[str, ...] = key(Many(NAME, whole=True), "The headings of a ruled table.", ())
    ticks: Mapping[str, Typed[int]] = key(Named(Number(1, 10)), "column = tick marks.", {})
    rows: int = key(Number(1, 30), "How many rows the ruled table has.", 3)
    group: str = key(NAME, "Lists the abilities of this group.", "")

    @property
    def label(self) -> str:
        return self.name


class LayoutBand(Table):
    blocks: tuple[Typed[str], ...] = key(
        Many(Located(NAME)), "Panels and sections, in order.", (), required=True
    )
    columns: int = key(Number(1, 3), "How many columns they flow in.", 2)


class _OneBand(ValueType):
    """A name spans the page, a list flows in two columns, and a table says how many."""

    def read(self, raw: object, where: Where, context: Context) -> Any:
        band = Nested(LayoutBand, "blocks").read(raw, where, context)
        return band.changed(columns=1) if isinstance(raw, str) else band

    def schema(self, context: Context) -> Schema:
        return Nested(LayoutBand, "blocks").schema(context)


class Kit(Table):
    weapons: tuple[str, ...] = key(Many(Name("weapons")), "Weapons.", ())
    armor: str = key(Name("armor"), "Armor.", "")
    shield: str = key(Name("shields"), "A shield.", "")
    gear: tuple[str, ...] = key(NAMES, "Other gear.", ())
    companions: tuple[str, ...] = key(Many(Name("monsters")), "Animals or shapes.", ())


COUNT = Number(0, 100)


class HeroClass(Entry):
    LIST = "classes"
    HAS_TEXT_ALONE = False
    accent: str = key(Colour(), "Its colour.", "")
    emblem: str = key(Name("emblems"), "The drawing on its sheet and cards.", "")
    frieze: str = key(Name("friezes"), "Its border, if not that of its emblem.", "")
    masthead: str = key(Word("left", "centre", "right", "banner"), "The sheet's head.", "left")
    frame: str = key(Word("notched", "cut", "round", "double"), "Its panels' corners.", "notched")
    panels: tuple[Panel, ...] = key(Many(Nested(Panel)), "Its own blocks.", ())
    layout: tuple[LayoutBand, ...] = key(
        Many(_OneBand(), whole=True), "The order of blocks; any that are left out follow.", ()
    )
    abilities: tuple[Ability, ...] = entries(Ability, "Abilities, besides those that name it.")
    pools: tuple[Typed[str], ...] = key(
        Many(Located(Name("values"))), "The pools that it uses.", ()
    )
    skill_count: int | None = key(COUNT, "Background skills at rank 1.")
    common_skills: tuple[str, ...] = key(NAMES, "Background skills that suit it.", ())
    key_stats: tuple[str, ...] = key(Many(StatName(), whole=True), "Most important first.", ())
    kit: Kit | None = key(Nested(Kit), "What `sheetgen new` gives it to start with.")

    dropped_abilities: frozenset[tuple[str, ...]] = frozenset()  # of those that name it

    def training(self) -> list[tuple[Phrase, list[str]]]:
        """For a booklet: what its heroes know or may learn, each under a label."""
        return [(Phrase("gm", "common"), list(self.common_skills))]

    def starting_choices(self) -> list[tuple[Phrase, int | None]]:
        """For a booklet: how many of each thing a new hero chooses."""
        return [(Phrase("hero", "background"), self.skill_count)]

    def allows(self, entry: Entry) -> bool:
        """Whether `sheetgen list --class` shows this entry."""
        if isinstance(entry, Ability):
            return entry.identity in (ability.identity for ability in self.abilities)
        return not isinstance(entry, HeroClass) or entry.name == self.name

    def advice(self) -> list[str]:
        """The lines with which `sheetgen list --class` ends."""
        return []
