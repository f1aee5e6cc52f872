"""A class: what it starts with, and the look of its sheet."""

from sheetgen import limits
from sheetgen.names import fold
from sheetgen.schema.containers import Located, Many, Nested
from sheetgen.schema.entries import Ability
from sheetgen.schema.entry import NAMES, Entry, Phrase
from sheetgen.schema.entry_lists import entries
from sheetgen.schema.layout import LAYOUT, LayoutBand, Panel
from sheetgen.schema.tables import Table, key
from sheetgen.schema.value_types import Colour, Name, Number, StatName, Typed, Word


class Kit(Table):
    weapons: tuple[str, ...] = key(Many(Name("weapons")), "Weapons.", ())
    armor: str = key(Name("armor"), "Armor.", "")
    shield: str = key(Name("shields"), "A shield.", "")
    gear: tuple[str, ...] = key(NAMES, "Other gear.", ())
    companions: tuple[str, ...] = key(Many(Name("monsters")), "Animals or shapes.", ())


COUNT = Number(0, 100)


class HeroClass(Entry, omits=("class_name", "automatic", "uses")):
    LIST = "classes"
    HAS_TEXT_ALONE = False
    level: int | None = key(
        Number(1, limits.RANK),
        "A hero's levels in it.",
        other_name="rank",
        is_reserved=False,
        in_form=3,
    )
    accent: str = key(
        Colour(), "Its colour.", "", in_form=61, label="Color", help="Of its sheet and cards."
    )
    emblem: str = key(Name("emblems"), "The drawing on its sheet and cards.", "", in_form=62)
    silhouette: str | None = key(
        Name("silhouettes", optional=True),
        'The drawing that its stats stand in; "" for a plain row.',
        is_reserved=False,
        in_form=63,
        help="The drawing that its stats stand in.",
    )
    frieze: str = key(Name("friezes"), "Its border, if not that of its emblem.", "")
    masthead: str = key(Word("left", "centre", "right", "banner"), "The sheet's head.", "left")
    frame: str = key(Word("notched", "cut", "round", "double"), "Its panels' corners.", "notched")
    panels: tuple[Panel, ...] = key(Many(Nested(Panel)), "Its own blocks.", ())
    layout: tuple[LayoutBand, ...] = key(
        LAYOUT, "The order of blocks; any that are left out follow.", ()
    )
    abilities: tuple[Ability, ...] = entries(
        Ability, "Abilities, besides those that name it.", tried=("features",), in_form=64
    )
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
        return [(Phrase("hero", "skills"), self.skill_count)]

    def allows(self, entry: Entry) -> bool:
        """Whether `sheetgen list --class` shows this entry."""
        if isinstance(entry, Ability):
            return entry.identity in (ability.identity for ability in self.abilities)
        if entry.class_name:
            return fold(entry.class_name) in map(fold, (*self.lineage, self.name))
        return not isinstance(entry, HeroClass) or entry.name == self.name

    def advice(self) -> list[str]:
        """The lines with which `sheetgen list --class` ends."""
        return []
