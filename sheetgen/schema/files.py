"""The top level of each kind of file."""

from collections.abc import Mapping

from sheetgen import limits
from sheetgen.choices import KINDS
from sheetgen.schema import entries as e
from sheetgen.schema.any_entries import AnyEntries, Unread
from sheetgen.schema.classes import HeroClass
from sheetgen.schema.containers import Many, Named, Nested
from sheetgen.schema.creatures import CreatureEntry, Monster
from sheetgen.schema.entry import FLAG, ILLUSTRATED_TEXT, LINE, NAME, TEXT, Entry, held_by
from sheetgen.schema.entry_lists import entries
from sheetgen.schema.odds import OddsRule
from sheetgen.schema.options import Options
from sheetgen.schema.tables import Table, key
from sheetgen.schema.value_types import Name, Number, Reference, Typed, Word

FORMAT = 1
_OF_CARDS = ("card", "copies", "details", "gained")


class File(Table):
    format: int = key(Number(FORMAT, FORMAT), "The version of the file format.", FORMAT)
    kind: str = key(Word(*KINDS), "What the file describes.", "hero")
    system: Typed[str] | None = key(
        Reference("system"),
        "A bundled game, or a system file's path.",
        label="Game",
        help="The rules that it follows.",
    )
    print: Options = key(Nested(Options), "How to print it.", Options(), label="How it prints")

    name: str  # a key of every kind of file


class _UsesPacks(File):
    packs: tuple[Typed[str], ...] = key(
        Many(Reference("pack")),
        '"starter", or paths of pack files. Later packs win.',
        (),
        help="Where more abilities, gear and monsters come from. Later packs win.",
    )


class _Spent(Named):
    takes_fields = True


class Hero(
    _UsesPacks,
    CreatureEntry,
    omits=("base", "equipped", "also", "other_names", "without", "replace", *_OF_CARDS),
):
    LIST = "heroes"
    name: str = key(NAME, "The hero's name.", "", required=True, in_form=1)
    player: str = key(LINE, "Who plays the hero.", "", in_form=60)
    rank: int = key(Number(1, limits.RANK), "The hero's rank.", 1, other_name="level", in_form=5)
    classes: tuple[HeroClass, ...] = entries(
        HeroClass,
        "The class, or several with their levels.",
        name="class",
        tried=("playbook", "archetype", "career", "profession"),
        in_form=3,
    )
    hooks: tuple[e.Hook, ...] = entries(e.Hook, "Why the hero goes along.", in_form=34)
    electives: tuple[e.Ability, ...] = entries(
        e.Ability, "Abilities chosen from other classes.", in_form=20
    )
    companions: tuple[Monster, ...] = entries(
        Monster, "A Hunter's animal, a Druid's shapes.", in_form=46
    )
    adventures: int = key(
        Number(0, 60),
        "How many have been played at this rank.",
        0,
        is_reserved=False,
        in_form=55,
        label="Adventures played",
    )
    spent: Mapping[str, Typed[int]] = key(
        _Spent(Number(0), "values"),
        "Marks already ticked, as in { HP = 4 }.",
        {},
        is_reserved=False,
        in_form=56,
        label="Spent in play",
        help="Points lost and uses spent. They print as ticked boxes.",
    )


class MonsterFile(_UsesPacks, Monster):
    pass


class Party(File):
    name: str = key(NAME, "The party's name.", "", required=True, in_form=1)
    members: tuple[Typed[str], ...] = key(
        Many(Reference("hero", "npc")),
        "Their files.",
        (),
        required=True,
        in_form=10,
        help="Heroes and NPCs from this folder.",
    )
    notes: str = key(TEXT, "For the overview page, in Markdown.", "", in_form=20)


class Encounter(_UsesPacks):
    name: str = key(
        NAME, "The encounter's name, which players are not shown.", "", required=True, in_form=1
    )
    players_title: str = key(
        LINE, "The title of the players' handout.", "", in_form=2, label="Title for the players"
    )
    monsters: tuple[Monster, ...] = entries(Monster, "Who is there.", required=True, in_form=10)
    party: tuple[Typed[str], ...] = key(
        Many(Reference("party", "hero")),
        "A party's file, or heroes' files.",
        (),
        in_form=20,
        help="The party or the heroes who meet them.",
    )
    read_aloud: str = key(
        ILLUSTRATED_TEXT, "What to read to the players, in Markdown.", "", in_form=30
    )
    notes: str = key(
        ILLUSTRATED_TEXT, "For the GM, in Markdown, with any pictures.", "", in_form=40
    )
    loot: tuple[Unread, ...] = key(
        AnyEntries(),
        "What can be won. Each gets a card.",
        (),
        tried=("treasure", "items"),
        in_form=50,
    )
    cards: tuple[Unread, ...] = key(
        AnyEntries(), "Other cards to hand out, such as conditions.", ()
    )


class Handout(_UsesPacks):
    name: str = key(NAME, "Its heading, which players see.", "", required=True, in_form=1)
    style: str = key(Word("plain", "letter", "notice"), "What it looks like.", "plain", in_form=2)
    size: str = key(Word("page", "half", "quarter"), "How much of a page it takes.", "", in_form=3)
    text: str = key(
        ILLUSTRATED_TEXT,
        "Its words, in Markdown, with any pictures.",
        "",
        tried=("description",),
        in_form=10,
    )
    signed: str = key(
        LINE, "Who it is from.", "", tried=("from", "signature", "author"), in_form=20
    )
    icon: str = key(
        Name("icons"), "The drawing at its head, or on a letter's seal.", "", in_form=30
    )
    shop: tuple[Unread, ...] = key(
        AnyEntries(), "Things for sale, with their prices.", (), other_name="items", in_form=40
    )
    copies: int = key(Number(1, limits.COUNT), "How many to print.", 1)


class Content(Table):
    """The lists of a pack, which a system file has too."""

    classes: tuple[HeroClass, ...] = entries(HeroClass, "Classes.", in_form=22)
    abilities: tuple[e.Ability, ...] = entries(
        e.Ability, "Abilities, each naming its class.", in_form=21
    )
    weapons: tuple[e.Weapon, ...] = entries(e.Weapon, "Weapons.", in_form=23)
    armor: tuple[e.Armor, ...] = entries(e.Armor, "Armor.", in_form=24)
    shields: tuple[e.Shield, ...] = entries(e.Shield, "Shields.", in_form=25)
    gear: tuple[e.Gear, ...] = entries(e.Gear, "Other gear.", in_form=27)
    magic_items: tuple[e.MagicItem, ...] = entries(e.MagicItem, "Magic items.", in_form=26)
    skills: tuple[e.Skill, ...] = entries(e.Skill, "Skills.")
    traits: tuple[e.Trait, ...] = entries(e.Trait, "Traits.", in_form=29)
    flaws: tuple[e.Flaw, ...] = entries(e.Flaw, "Flaws.", in_form=30)
    hooks: tuple[e.Hook, ...] = entries(e.Hook, "Hooks.")
    races: tuple[e.Race, ...] = entries(e.Race, "Races.")
    conditions: tuple[e.Condition, ...] = entries(e.Condition, "Conditions.", in_form=28)
    monsters: tuple[Monster, ...] = entries(Monster, "Monsters and NPCs.", in_form=20)
    rules: tuple[e.Rule, ...] = entries(e.Rule, "Rules of play, for the reference page.")

    def lists(self) -> dict[str, tuple[Entry, ...]]:
        """Every list, even those that are empty."""
        held = ((held_by(declared), name) for name, declared in self.KEYS.items())
        return {cls.LIST: vars(self).get(name, ()) for cls, name in held if cls}


def lists_of(content: type[Content]) -> dict[str, type[Entry]]:
    """The kind of entry in each list."""
    return {cls.LIST: cls for declared in content.KEYS.values() if (cls := held_by(declared))}


class Pack(_UsesPacks, Content):
    name: str = key(NAME, "The pack's name; its file's name if left out.", "", in_form=1)
    description: str = key(TEXT, "For the front of its booklet, in Markdown.", "", in_form=10)
    unofficial: bool = key(FLAG, "Marks it so wherever it is named.", False)

    odds: OddsRule | None = key(Nested(OddsRule), "How an attack is rolled.", is_reserved=False)

    house_rules: Table = Table()  # a key, in a game that has rulings to change


FILES: dict[str, type[File]] = {
    "hero": Hero,
    "npc": MonsterFile,
    "monster": MonsterFile,
    "party": Party,
    "encounter": Encounter,
    "handout": Handout,
    "pack": Pack,
}
