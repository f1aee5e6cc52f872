"""Entries: the things that a creature has, and that a pack defines."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from sheetgen import limits
from sheetgen.dice import Amount, Die
from sheetgen.names import fold
from sheetgen.read.source import Where
from sheetgen.schema.containers import Located, Many, Named, Nested, Stats
from sheetgen.schema.tables import BadValue, Context, Key, Schema, Table, key
from sheetgen.schema.value_types import (
    AnyAmount,
    Flag,
    Name,
    Number,
    Reference,
    StatName,
    Text,
    Typed,
    Word,
)

TEXT, FLAG = Text(), Flag()
NAME, LINE = Name(), Name(optional=True)
NAMES = Many(NAME)
STEPS = Number(-20, 20)
_EDGES = Named(LINE, names_alone=True)
_LONG_NAME = Name(longest=limits.TEXT_CHARACTERS)


class NaturalWeapon(Table):
    name: str = key(NAME, "What the attack is called; the entry's name if left out.", "")
    skill: str = key(Name("combat_skills"), "The combat skill that it needs, if any.", "")
    stat: str = key(StatName(), "The stat that it rolls.", "")
    bonus: int = key(STEPS, "Steps up or down from the stat.", required=True)
    ranged: bool = key(FLAG, "A ranged attack cannot parry.", False)


class Grip(Table):
    tag: str = key(NAME, "The weapons with this tag can be used so.", "", required=True)
    stat: str = key(StatName(), "The stat that they may roll.", "", required=True)
    line: str = key(NAME, "Adds a two-handed line of this name; else the better stat counts.", "")


class _Base(Name):
    """A name, or the path of a monster's file."""

    def read(self, raw: object, where: Where, context: Context) -> str:
        if isinstance(raw, str) and raw.strip().lower().endswith(".toml"):
            return str(Reference().read(raw, where, context).value)
        return super().read(raw, where, context)


class Entry(Table):
    name: str = key(NAME, "A known name changes that entry; any other defines a new one.", "")
    base: str = key(_Base(), "The known entry that this one starts from.", "")
    without: tuple[Typed[str], ...] = key(
        Many(Located(_LONG_NAME), whole=True),
        "The names of weapons, abilities and the like that it does not inherit.",
        (),
        is_reserved=False,
    )
    replace: bool = key(
        FLAG, "true inherits nothing from the known entry of this name.", False, is_reserved=False
    )
    text: str = key(
        TEXT,
        "What it does, in Markdown. {STAT} prints that value.",
        "",
        tried=("description", "desc", "effect"),
    )
    modifiers: Mapping[str, Typed[int]] = key(
        Named(Number(), "values"), "Steps for dice and points for numbers, by value.", {}
    )
    equipped: bool = key(FLAG, "false lists the thing without its effects.", True)
    advantage: Mapping[str, Typed[str]] = key(_EDGES, "Rolls at advantage, and when.", {})
    disadvantage: Mapping[str, Typed[str]] = key(_EDGES, "Rolls at disadvantage, and when.", {})
    also: tuple[str, ...] = key(NAMES, "Other names that people may try for it.", ())
    attack: NaturalWeapon | None = key(Nested(NaturalWeapon), "An attack it gives.", ladder=True)
    natural_armor: int | None = key(STEPS, "Counts as armor with this bonus.", ladder=True)
    unarmored: int = key(STEPS, "Steps added to Defense while no armor is worn.", 0, ladder=True)
    pair_bonus: int | None = key(STEPS, "Steps for two one-handed weapons at once.", ladder=True)
    grips: tuple[Grip, ...] = key(Many(Nested(Grip)), "Other ways to wield.", (), ladder=True)
    skill_factor: int = key(Number(1, 10), "Multiplies the starting skills.", 1, ladder=True)
    clashes: tuple[str, ...] = key(
        NAMES, 'Entries that it goes against, or "two-handed", "shield", "magic".', (), ladder=True
    )

    bare = False  # typed as a name alone
    own = False  # defined where it is used, not in a pack
    resolved = False
    lineage: tuple[str, ...] = ()  # the names of its bases

    @property
    def label(self) -> str:
        return self.name or self.base

    @property
    def identity(self) -> tuple[str, ...]:
        """What two entries in one list may not share."""
        return (fold(self.label),)


class OneEntry(Nested):
    """A name, or a table."""

    def __init__(self, cls: type[Entry]) -> None:
        super().__init__(cls, "name")
        self.entry = cls

    def read(self, raw: object, where: Where, context: Context) -> Entry | None:
        entry: Entry = super().read(raw, where, context)
        entry.bare = not isinstance(raw, dict)
        if entry.label or entry.given("file"):
            return entry
        if entry.sound("name", "base", "file"):
            raise BadValue("missing-key", "this entry has no name", 'Add name = "…" to it.')
        return None

    def schema(self, context: Context) -> Schema:
        known = Name(self.cls.LIST, limits.TEXT_CHARACTERS).schema(context)
        table = super().schema(context)["anyOf"][1]
        for name in ("name", "base"):
            table["properties"][name] = {"description": self.cls.KEYS[name].about, **known}
        return {"anyOf": [known, table]}

    def merge(self, old: Table, new: Table) -> Table:
        return new


def entries(cls: type[Entry], about: str, *, whole: bool = False, **more: Any) -> Any:
    """Declare a key that holds entries."""
    return key(Many(OneEntry(cls), whole=whole), about, (), **more)


def held_by(declared: Key) -> type[Entry] | None:
    """The class of the entries that a key holds, if it holds any."""
    shape = (
        declared.value_type.item if isinstance(declared.value_type, Many) else declared.value_type
    )
    return shape.entry if isinstance(shape, OneEntry) else None


class _FreeText(Entry):
    name: str = key(_LONG_NAME, Entry.KEYS["name"].about, "")


class Trait(_FreeText):
    LIST = "traits"


class Flaw(_FreeText):
    LIST = "flaws"


class Hook(_FreeText):
    LIST = "hooks"


class Condition(Entry):
    LIST = "conditions"


class Gear(_FreeText):
    LIST = "gear"
    count: int = key(Number(0), "How many.", 1)


class Skill(_FreeText):
    LIST = "skills"
    group: str = key(NAME, 'Its family. Those in "Languages" are listed as languages.', "")
    stat: str = key(StatName(), "The stat that it is tied to.", "", ladder=False)


class CombatSkill(Entry):
    LIST = "combat_skills"
    stat: str = key(StatName(), "The stat that its weapons roll.", "")
    ranged: bool = key(FLAG, "Its weapons cannot parry.", False)
    needs: str = key(Name("combat_skills"), "The skill that must be learned first.", "")


class Ability(Entry):
    LIST = "abilities"
    class_name: str = key(Name("classes"), "The class that it belongs to.", "", name="class")
    rank: int | None = key(Number(0, limits.RANK), "The rank from which it can be used.")
    cost: str = key(LINE, 'What it costs, such as "1 AP".', "")
    roll: str = key(Name("values"), "The value whose die is drawn on its card.", "")
    uses: int = key(Number(0, 10_000), "How many tick boxes it has.", 0)
    group: str = key(NAME, "Its heading in a stat block, or the class's panel that lists it.", "")
    companion: str = key(
        Name("monsters"),
        "The animal that it brings, unless the hero has one.",
        "",
        is_reserved=False,
    )
    shapes: tuple[str, ...] = key(
        Many(Name("monsters")), "The monsters that it lets a hero become.", (), is_reserved=False
    )
    companion_modifiers: Mapping[str, Typed[int]] = key(
        Named(Number(), "values"), "Modifiers for the hero's animal.", {}, is_reserved=False
    )

    def differs_from(self, namesake: Table) -> bool:
        if not isinstance(namesake, Ability):
            return False
        pairs = ((self.class_name, namesake.class_name), (self.group, namesake.group))
        return any(ours and theirs and fold(ours) != fold(theirs) for ours, theirs in pairs)

    @property
    def identity(self) -> tuple[str, ...]:
        return fold(self.label), fold(self.class_name), fold(self.group)


class MagicItem(Ability):
    LIST = "magic_items"


class _Equipment(Entry):
    skill: str = key(Name("combat_skills"), "The combat skill that it needs.", "", ladder=True)
    magic: bool = key(FLAG, "It is a magic item, and gets a card.", False)

    training: CombatSkill | None = None


class Shield(_Equipment):
    LIST = "shields"


class Armor(_Equipment):
    LIST = "armor"
    bonus: int | None = key(STEPS, "Steps from FOR to Defense: -2 to 2.", ladder=True)


class Weapon(_Equipment):
    LIST = "weapons"
    bonus: int | None = key(STEPS, "Steps from the stat to the attack: -2 to 2.", ladder=True)
    skill: str = key(Name("combat_skills"), "The skill that it needs, or rolls.", "")
    stat: str = key(StatName(), "The stat that it rolls, if not the usual one.", "")
    hands: int = key(Number(1, 2), "How many hands it takes.", 1)
    ranged: bool = key(FLAG, "It is shot or thrown.", False)
    tags: tuple[str, ...] = key(NAMES, 'For traits: "polearm", "blade".', (), ladder=True)


class Race(Entry):
    LIST = "races"
    traits: tuple[Trait, ...] = entries(Trait, "The traits that it brings.")
    slot: bool = key(FLAG, "It takes the place of a background skill.", True, ladder=True)


class CreatureEntry(Entry):
    """What heroes, NPCs and monsters have in common."""

    rank: int = key(Number(0, limits.RANK), "Its rank.", 1)
    stats: Mapping[str, Typed[Die | int]] = key(Stats(), "Its stats, before modifiers.", {})
    overrides: Mapping[str, Typed[Amount]] = key(
        Named(AnyAmount(), "values"), "Values to print as typed, in place of the rules'.", {}
    )
    race: Race | None = key(OneEntry(Race), "Its race.")
    portrait: Typed[str] | None = key(
        Reference(), "A JPEG, PNG or WebP file.", tried=("picture", "image")
    )
    description: str = key(
        TEXT, "What anyone can see, in Markdown.", "", tried=("background", "story", "appearance")
    )
    notes: str = key(TEXT, "Anything else, in Markdown.", "")
    weapons: tuple[Weapon, ...] = entries(Weapon, "The first two are primary and secondary.")
    armor: tuple[Armor, ...] = entries(Armor, "The armor worn.", whole=True)
    shield: tuple[Shield, ...] = entries(Shield, "The shield carried.", whole=True)
    skills: tuple[Skill, ...] = entries(Skill, "Background skills, in any words.")
    traits: tuple[Trait, ...] = entries(Trait, "Known traits, or its own.")
    flaws: tuple[Flaw, ...] = entries(Flaw, "Known flaws, or its own.")
    abilities: tuple[Ability, ...] = entries(
        Ability, "Abilities beyond those of its class.", tried=("spells", "powers")
    )
    magic_items: tuple[MagicItem, ...] = entries(MagicItem, "Each gets a card.")
    conditions: tuple[Condition, ...] = entries(Condition, "Curses, wounds and blessings.")
    gear: tuple[Gear, ...] = entries(
        Gear, "Anything else carried, in any words.", tried=("equipment", "inventory", "items")
    )
    money: str = key(LINE, "Coins, in any words.", "", tried=("gold", "coins"))
    pools: tuple[Typed[str], ...] = key(
        Many(Located(Name("values"))), "Pools that print only when asked for.", (), ladder=False
    )
    gm_allows: tuple[Typed[str], ...] = key(
        Many(Located(Name("checks"))), "The codes of checks that the GM waives.", ()
    )

    kind = "hero"
    house: Any = None  # the house rules of the packs that its own file uses

    @property
    def magic(self) -> list[Entry]:
        """Its magic items, and the weapons and armor that are magic too."""
        held = (*self.weapons, *self.armor, *self.shield)
        return [*self.magic_items, *(one for one in held if one.magic)]


class Disguise(Table):
    name: str = key(LINE, "Its name, as players know it.", "", required=True)
    description: str = key(TEXT, "What players see, in Markdown.", "")
    portrait: Typed[str] | None = key(Reference(), "The picture that players see.")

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
    kind: str = key(Word("monster", "npc"), "An NPC is an ordinary person.", "monster")
    file: Typed[str] | None = key(Reference(), "A monster's own file, to start from.")
    count: int = key(Number(1, limits.COUNT), "How many there are.", 1)
    type: str = key(LINE, 'What it is, such as "small humanoid".', "")
    tactics: str = key(TEXT, "How it fights, for the GM.", "")
    hidden: bool = key(FLAG, "Leave it off every page that players see.", False)
    seen_as: Disguise | None = key(_OneDisguise(Disguise, "name"), "Who players take it for.")
    secret: str = key(TEXT, "What only the GM knows.", "")

    own_files: tuple[Path, ...] = ()  # the monsters' files that it starts from
