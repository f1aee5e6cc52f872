"""The top level of each kind of file."""

from collections.abc import Mapping
from typing import Any

from sheetgen import limits
from sheetgen.choices import KINDS
from sheetgen.dice import Die
from sheetgen.read.source import Where
from sheetgen.schema import entries as e
from sheetgen.schema.classes import HeroClass
from sheetgen.schema.containers import Many, Named, Nested
from sheetgen.schema.entries import FLAG, LINE, NAME, STEPS, TEXT, OneEntry, entries
from sheetgen.schema.options import Options
from sheetgen.schema.tables import Context, Table, key
from sheetgen.schema.value_types import LadderDie, Number, Reference, StatName, Typed, Word

FORMAT = 1


class File(Table):
    format: int = key(Number(FORMAT, FORMAT), "The version of the file format.", FORMAT)
    kind: str = key(Word(*KINDS), "What the file describes.", "hero")
    system: Typed[str] | None = key(Reference(), '"ladder", "brawn" or a system file\'s path.')
    print: Options = key(Nested(Options), "How to print it.", Options())


class _UsesPacks(File):
    packs: tuple[Typed[str], ...] = key(
        Many(Reference()), '"starter", or paths of pack files. Later packs win.', ()
    )


class RankUp(Table):
    gain: str = key(Word("hp", "mp"), "The pool that gains 2; the other gains 1.", required=True)
    raised: tuple[str, ...] | None = key(Many(StatName()), "The stats raised by one step.")


class Hero(_UsesPacks, e.CreatureEntry):
    LIST = "heroes"
    name: str = key(NAME, "The hero's name.", "", required=True)
    player: str = key(LINE, "Who plays the hero.", "")
    rank: int = key(Number(1, limits.RANK), "The hero's rank.", 1, tried=("level",))
    hero_class: HeroClass | None = key(OneEntry(HeroClass), "The class.", name="class")
    rank_ups: tuple[RankUp, ...] = key(
        Many(Nested(RankUp, "gain")), 'One for each rank gained: "hp" or "mp".', (), ladder=True
    )
    combat_skills: tuple[e.CombatSkill, ...] = entries(
        e.CombatSkill, "Combat skills beyond those of the class.", ladder=True
    )
    hooks: tuple[e.Hook, ...] = entries(e.Hook, "Why the hero goes along.")
    electives: tuple[e.Ability, ...] = entries(e.Ability, "Abilities chosen from other classes.")
    companions: tuple[e.Monster, ...] = entries(e.Monster, "A Hunter's animal, a Druid's shapes.")

    trained: tuple[e.CombatSkill, ...] = ()  # those of the class, then those of the file


del Hero.KEYS["base"], Hero.KEYS["equipped"], Hero.KEYS["also"]
del Hero.KEYS["without"], Hero.KEYS["replace"]


class MonsterFile(_UsesPacks, e.Monster):
    pass


class Party(File):
    name: str = key(NAME, "The party's name.", "", required=True)
    members: tuple[Typed[str], ...] = key(Many(Reference()), "Their files.", (), required=True)
    notes: str = key(TEXT, "For the overview page, in Markdown.", "")


class Encounter(_UsesPacks):
    name: str = key(NAME, "The encounter's name, which players are not shown.", "", required=True)
    players_title: str = key(LINE, "The title of the players' handout.", "")
    monsters: tuple[e.Monster, ...] = entries(e.Monster, "Who is there.", required=True)
    party: tuple[Typed[str], ...] = key(Many(Reference()), "A party's file, or heroes' files.", ())
    read_aloud: str = key(TEXT, "What to read to the players, in Markdown.", "")
    notes: str = key(TEXT, "For the GM, in Markdown.", "")


class _ByDie(Named):
    """Numbers by die, or one number for every die."""

    def read(self, raw: object, where: Where, context: Context) -> dict[Any, Typed[Any]]:
        if not isinstance(raw, dict):
            return {Die(0): Typed(self.value.read(raw, where, context), where)}
        typed = super().read(raw, where, context)
        by_die = {context.read(LadderDie(), die, n.where.key): n for die, n in typed.items()}
        return {die: number for die, number in by_die.items() if die is not None}

    def schema(self, context: Context) -> dict[str, Any]:
        return {"anyOf": [super().schema(context), self.value.schema(context)]}

    def merge(self, old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
        return new


class HouseRules(Table):
    reflexes: str = key(
        Word("mean", "mean-rounded-down", "lower", "higher", "sum"),
        "How REF comes from the faces of DEX and INT.",
        "mean",
    )
    unarmed_bonus: int = key(STEPS, "Steps from STR to the unarmed attack.", -2)
    unarmored_bonus: int = key(STEPS, "Steps from FOR to Defense with no armor.", -2)
    starting_budget: int = key(Number(0, 300), "Faces to spend on stats at rank 1.", 30)
    magic_item_limit: Mapping[Die, Typed[int]] = key(
        _ByDie(Number(0, 999)), "Magic items by PRE, as in { d4 = 1, d8 = 2 }.", {}
    )


class Rule(e.Entry):
    LIST = "rules"


class Content(Table):
    """The lists of a pack, which a system file has too."""

    classes: tuple[HeroClass, ...] = entries(HeroClass, "Classes.")
    abilities: tuple[e.Ability, ...] = entries(e.Ability, "Abilities, each naming its class.")
    combat_skills: tuple[e.CombatSkill, ...] = entries(e.CombatSkill, "Training.", ladder=True)
    weapons: tuple[e.Weapon, ...] = entries(e.Weapon, "Weapons.")
    armor: tuple[e.Armor, ...] = entries(e.Armor, "Armor.")
    shields: tuple[e.Shield, ...] = entries(e.Shield, "Shields.")
    gear: tuple[e.Gear, ...] = entries(e.Gear, "Other gear.")
    magic_items: tuple[e.MagicItem, ...] = entries(e.MagicItem, "Magic items.")
    skills: tuple[e.Skill, ...] = entries(e.Skill, "Skills.")
    traits: tuple[e.Trait, ...] = entries(e.Trait, "Traits.")
    flaws: tuple[e.Flaw, ...] = entries(e.Flaw, "Flaws.")
    hooks: tuple[e.Hook, ...] = entries(e.Hook, "Hooks.")
    races: tuple[e.Race, ...] = entries(e.Race, "Races.")
    conditions: tuple[e.Condition, ...] = entries(e.Condition, "Conditions.")
    monsters: tuple[e.Monster, ...] = entries(e.Monster, "Monsters and NPCs.")
    rules: tuple[Rule, ...] = entries(Rule, "Rules of play, for the reference page.")


LISTS: dict[str, type[e.Entry]] = {
    name: cls for name, declared in Content.KEYS.items() if (cls := e.held_by(declared))
}


class Pack(_UsesPacks, Content):
    name: str = key(NAME, "The pack's name; its file's name if left out.", "")
    description: str = key(TEXT, "For the front of its booklet, in Markdown.", "")
    unofficial: bool = key(FLAG, "Marks it so wherever it is named.", False)
    house_rules: HouseRules = key(
        Nested(HouseRules), "Changes to the rulings.", HouseRules(), ladder=True
    )


FILES: dict[str, type[File]] = {
    "hero": Hero,
    "npc": MonsterFile,
    "monster": MonsterFile,
    "party": Party,
    "encounter": Encounter,
    "pack": Pack,
}
