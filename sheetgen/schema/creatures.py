"""The keys of heroes, NPCs and monsters."""

from collections.abc import Mapping
from pathlib import Path

from sheetgen import limits
from sheetgen.dice import Amount, Die
from sheetgen.schema.classes import HeroClass
from sheetgen.schema.containers import Located, Many, Named, Nested, Stats
from sheetgen.schema.entries import (
    Ability,
    Armor,
    Condition,
    Flaw,
    Gear,
    Hook,
    MagicItem,
    Race,
    Shield,
    Skill,
    Trait,
    Weapon,
)
from sheetgen.schema.entry import FLAG, LINE, TEXT, Entry, OneEntry, Phrase
from sheetgen.schema.entry_lists import entries
from sheetgen.schema.layout import FILLINGS, Filling
from sheetgen.schema.pictures import PICTURE, Picture
from sheetgen.schema.places import Where
from sheetgen.schema.tables import Context, Table, key
from sheetgen.schema.value_types import AnyAmount, Name, Number, Reference, Typed, Word


class CreatureEntry(Entry, omits=("class_name", "automatic", "uses", "picture")):
    """What heroes, NPCs and monsters have in common."""

    rank: int = key(Number(0, limits.RANK), "Its rank.", 1, other_name="level", in_form=5)
    stats: Mapping[str, Typed[Die | int]] = key(
        Stats(), "Its stats, before modifiers.", {}, in_form=10
    )
    overrides: Mapping[str, Typed[Amount]] = key(
        Named(AnyAmount(), "values"),
        "Values to print as typed, in place of the rules'.",
        {},
        label="Numbers set by hand",
    )
    race: Race | None = key(OneEntry(Race), "Its race.", in_form=4)
    portrait: Picture | None = key(
        PICTURE, "Its picture.", other_name="picture", tried=("image",), in_form=47
    )
    description: str = key(
        TEXT,
        "What anyone can see, in Markdown.",
        "",
        tried=("background", "story", "appearance"),
        in_form=62,
    )
    notes: str = key(
        TEXT,
        "Anything else, in Markdown.",
        "",
        in_form=66,
        help="Anything else. On a hero's sheet, it stands under Story.",
    )
    weapons: tuple[Weapon, ...] = entries(
        Weapon, "The first two are primary and secondary.", in_form=40
    )
    armor: tuple[Armor, ...] = entries(Armor, "The armor worn.", whole=True, in_form=41)
    shield: tuple[Shield, ...] = entries(Shield, "The shield carried.", whole=True, in_form=42)
    magic_items: tuple[MagicItem, ...] = entries(MagicItem, "Each gets a card.", in_form=43)
    gear: tuple[Gear, ...] = entries(
        Gear,
        "Anything else carried, in any words.",
        tried=("equipment", "inventory", "items"),
        in_form=44,
    )
    conditions: tuple[Condition, ...] = entries(Condition, "Curses, wounds and blessings.")
    skills: tuple[Skill, ...] = entries(
        Skill,
        "Background skills, in any words.",
        in_form=31,
        help="Choose from the list, or write your own.",
    )
    flaws: tuple[Flaw, ...] = entries(
        Flaw, "What holds it back: known flaws, or new ones.", in_form=33
    )
    traits: tuple[Trait, ...] = entries(
        Trait, "What sets it apart: known traits, or new ones.", in_form=32
    )
    abilities: tuple[Ability, ...] = entries(
        Ability,
        "Abilities beyond those of its class.",
        tried=("spells", "powers", "features", "class_features"),
        in_form=21,
        help="What it can do, besides any that print by themselves.",
    )
    money: str = key(LINE, "Coins, in any words.", "", tried=("gold", "coins"), in_form=45)
    pools: tuple[Typed[str], ...] = key(
        Many(Located(Name("values"))), "Pools that print only when asked for.", ()
    )
    panels: Mapping[str, Typed[Filling]] = key(
        FILLINGS,
        "What is written or ticked in its panels, by their names.",
        {},
        is_reserved=False,
        in_form=50,
    )
    gm_allows: tuple[Typed[str], ...] = key(
        Many(Located(Name("checks"))),
        "The codes of checks that the GM waives.",
        (),
        label="Allowed by the GM",
        help="Rules that the GM has set aside here.",
    )

    kind = "hero"
    house: Table | None = None  # the house rules of the packs that its own file uses
    trained: tuple[Entry, ...] = ()  # in a game that keeps training apart from skills

    # These are keys of only heroes, or of only monsters.
    player = ""
    type = ""
    size = ""
    adventures = 0
    spent: Mapping[str, Typed[int]] = {}
    classes: tuple[HeroClass, ...] = ()
    hooks: tuple[Hook, ...] = ()
    companions: tuple[Monster, ...] = ()

    @property
    def hero_class(self) -> HeroClass | None:
        """The first, which gives a sheet its look."""
        return self.classes[0] if self.classes else None

    def history(self) -> dict[int, list[Phrase]]:
        """What was chosen at each rank gained, in a game whose files keep that."""
        return {}

    def level_in(self, hero_class: HeroClass) -> int:
        return (hero_class.level or 1) if len(self.classes) > 1 else self.rank

    @property
    def magic(self) -> list[Entry]:
        """Its magic items, and the weapons and armor that are magic too."""
        held = (*self.weapons, *self.armor, *self.shield)
        return [*self.magic_items, *(one for one in held if one.magic)]


SIZES = ("tiny", "small", "medium", "large", "huge", "gargantuan")


class Disguise(Table):
    name: str = key(LINE, "Its name, as players know it.", "", required=True, in_form=1)
    description: str = key(TEXT, "What players see, in Markdown.", "", in_form=10)
    portrait: Picture | None = key(PICTURE, "The picture that players see.", in_form=20)
    icon: str = key(Name("icons"), "The drawing that they see, if there is no picture.", "")
    size: str = key(Word(*SIZES), "How large it seems.", "")

    is_name_alone = False

    def __str__(self) -> str:
        return self.name


class _OneDisguise(Nested):
    """A name, or a table. A new disguise takes nothing from an old one."""

    def read(self, raw: object, where: Where, context: Context) -> Disguise:
        disguise: Disguise = super().read(raw, where, context)
        disguise.is_name_alone = not isinstance(raw, dict)
        return disguise

    def merge(self, old: Table, new: Table) -> Table:
        return new


class Monster(CreatureEntry):
    LIST = "monsters"
    HAS_TEXT_ALONE = False
    kind: str = key(Word("monster", "npc"), "An NPC is an ordinary person.", "monster")
    file: Typed[str] | None = key(
        Reference("monster", "npc"), "A monster's own file, to start from."
    )
    count: int = key(Number(1, limits.COUNT), "How many there are.", 1, in_form=3, label="How many")
    type: str = key(LINE, 'What it is, such as "small humanoid".', "", in_form=6)
    size: str = key(
        Word(*SIZES), "How large it is, if its type does not say.", "", is_reserved=False
    )
    tactics: str = key(TEXT, "How it fights, for the GM.", "", in_form=63)
    hidden: bool = key(
        FLAG,
        "Leave it off every page that players see.",
        False,
        in_form=67,
        label="Hidden from the players",
    )
    seen_as: Disguise | None = key(
        _OneDisguise(Disguise, "name"), "Who players take it for.", in_form=68, label="Disguised as"
    )
    secret: str = key(TEXT, "What only the GM knows.", "", in_form=64)

    own_files: tuple[Path, ...] = ()  # the monsters' files that it starts from

    def facts(self) -> list[str]:
        return [self.type]
