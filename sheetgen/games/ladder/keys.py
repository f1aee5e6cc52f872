"""The keys that heroes, classes and packs have in this game alone."""

from collections.abc import Iterator, Mapping
from typing import Self

from sheetgen.dice import Die
from sheetgen.games.ladder import entries as own
from sheetgen.games.ladder.dice import LADDER, d
from sheetgen.games.ladder.entries import COMBAT_SKILL, STEPS, CombatSkill, LadderEntry
from sheetgen.names import fold, match, series
from sheetgen.schema import entries as e
from sheetgen.schema.classes import COUNT, HeroClass
from sheetgen.schema.containers import Located, Many, Named, Nested
from sheetgen.schema.creatures import Monster
from sheetgen.schema.entry import Entry, KnownEntries, Mention, Phrase
from sheetgen.schema.entry_lists import entries
from sheetgen.schema.files import Content, Hero, MonsterFile, Pack
from sheetgen.schema.game import OwnKeys
from sheetgen.schema.places import Where
from sheetgen.schema.quantities import ValueRule
from sheetgen.schema.tables import Context, Schema, Table, ValueType, key
from sheetgen.schema.value_types import Number, OneDie, StatName, Typed, Word

_SKILL_NAMES = Many(Located(COMBAT_SKILL))


class LadderClass(LadderEntry, HeroClass, omits=("pools", "level")):
    combat_skills: tuple[Typed[str], ...] = key(_SKILL_NAMES, "Always known.", ())
    combat_choices: tuple[Typed[str], ...] = key(_SKILL_NAMES, "May be learned.", ())
    combat_count: int = key(COUNT, "How many of the choices it starts with.", 0)
    elective_count: int | None = key(COUNT, "Electives at rank 1.")

    learnable: tuple[CombatSkill, ...] = ()  # its combat_choices, looked up

    @property
    def always_trained(self) -> list[str]:
        return [name for name, _ in self.combat_skills]

    @property
    def may_learn(self) -> list[str]:
        return [name for name, _ in self.combat_choices]

    def mentions(self) -> Iterator[Mention]:
        yield from super().mentions()
        for name, where in (*self.combat_skills, *self.combat_choices):
            yield Mention(CombatSkill, name, where)

    def linked(self, known: KnownEntries) -> Self:
        choices = (known.find(CombatSkill, name) for name in self.may_learn)
        return self.changed(learnable=tuple(filter(None, choices)))

    def facts(self) -> list[str]:
        return self.always_trained

    def training(self) -> list[tuple[Phrase, list[str]]]:
        return [
            (Phrase("gm", "automatic"), self.always_trained),
            (Phrase("gm", "choices"), self.may_learn),
            *super().training(),
        ]

    def starting_choices(self) -> list[tuple[Phrase, int | None]]:
        return [
            (Phrase("hero", "combat"), self.combat_count),
            (Phrase("hero", "background"), self.skill_count),
            (Phrase("hero", "elective"), self.elective_count),
        ]

    def allows(self, entry: Entry) -> bool:
        if isinstance(entry, CombatSkill):
            return bool(match(entry.name, [*self.always_trained, *self.may_learn]))
        return super().allows(entry)

    def advice(self) -> list[str]:
        lines = []
        if self.always_trained:
            lines.append(f"Always trained in: {series(self.always_trained, 'and')}")
        if self.learnable:
            names = [
                f"{one.name} (after {one.needs})" if one.needs else one.name
                for one in self.learnable
            ]
            lines.append(f"May learn ({self.combat_count} at first): {series(names)}")
        return lines


class RankUp(Table):
    gain: str = key(
        Word("hp", "mp"), "The pool that gains 2; the other gains 1.", required=True, in_form=1
    )
    raised: tuple[str, ...] | None = key(
        Many(StatName()), "The stats raised by one step.", in_form=10
    )


class LadderHero(LadderEntry, Hero, omits=("pools",)):
    rank_ups: tuple[RankUp, ...] = key(
        Many(Nested(RankUp, "gain")),
        'One for each rank gained: "hp" or "mp".',
        (),
        label="Ranks gained",
        help="What was chosen at each rank. “Rank up…” fills it in.",
    )
    combat_skills: tuple[CombatSkill, ...] = entries(
        CombatSkill, "Combat skills beyond those of the class.", in_form=30
    )

    classes: tuple[LadderClass, ...]
    race: own.LadderRace | None
    trained: tuple[CombatSkill, ...]  # those of the class, then those of the file

    @property
    def hero_class(self) -> LadderClass | None:
        return self.classes[0] if self.classes else None

    def history(self) -> dict[int, list[Phrase]]:
        def phrases(up: RankUp) -> list[Phrase]:
            points = {"hp": "1", "mp": "1", up.gain: "2"}
            raised = (
                [Phrase("back", "raised", {"stats": ", ".join(up.raised)})] if up.raised else []
            )
            return [*raised, Phrase("back", "gained", points)]

        return {rank: phrases(up) for rank, up in enumerate(self.rank_ups, 2)}

    def definitions(self) -> list[Entry]:
        return [skill for skill in self.combat_skills if not skill.bare]

    def linked(self, known: KnownEntries) -> Self:
        names = self.hero_class.combat_skills if self.hero_class else ()
        automatic = (known.need(CombatSkill, name, where) for name, where in names)
        skills = [*filter(None, automatic), *self.combat_skills]
        return self.changed(trained=tuple({fold(one.name): one for one in skills}.values()))


class LadderMonster(LadderEntry, Monster, omits=("pools",)):
    pass


class LadderMonsterFile(LadderMonster, MonsterFile):
    pass


class _ByDie(ValueType):
    """Numbers by die, or one number for every die."""

    number = Number(0, 999)

    def read(self, raw: object, where: Where, context: Context) -> dict[Die, Typed[int | float]]:
        if not isinstance(raw, dict):
            return {d(0): Typed(self.number.read(raw, where, context), where)}
        typed = Named(self.number).read(raw, where, context)
        by_die = {context.read(OneDie(LADDER), die, n.where.key): n for die, n in typed.items()}
        return {die: number for die, number in by_die.items() if die is not None}

    def schema(self, context: Context) -> Schema:
        return {"anyOf": [Named(self.number).schema(context), self.number.schema(context)]}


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
        _ByDie(), "Magic items by PRE, as in { d4 = 1, d8 = 2 }.", {}
    )


def rulings(house: Table | None) -> HouseRules:
    """The packs' house rules, or the usual rulings where they have none."""
    return house if isinstance(house, HouseRules) else HouseRules()


class LadderContent(Content):
    combat_skills: tuple[CombatSkill, ...] = entries(CombatSkill, "Training.")


class LadderPack(LadderContent, Pack):
    house_rules: HouseRules = key(Nested(HouseRules), "Changes to the rulings.", HouseRules())


class _Value(ValueRule):
    """Worked out in Python, and always whole."""

    is_worked_out = False


KEYS = OwnKeys(
    needs_class=True,
    uses_ranks=True,
    names_its_dice=True,
    rolls_without_a_die=True,
    rolls_unknown_skills=True,
    tables={
        Hero: LadderHero,
        HeroClass: LadderClass,
        Monster: LadderMonster,
        MonsterFile: LadderMonsterFile,
        Content: LadderContent,
        Pack: LadderPack,
        ValueRule: _Value,
        e.Ability: own.LadderAbility,
        e.Armor: own.LadderArmor,
        e.Condition: own.LadderCondition,
        e.Flaw: own.LadderFlaw,
        e.Gear: own.LadderGear,
        e.Hook: own.LadderHook,
        e.MagicItem: own.LadderMagicItem,
        e.Race: own.LadderRace,
        e.Rule: own.LadderRule,
        e.Shield: own.LadderShield,
        e.Skill: own.LadderSkill,
        e.Trait: own.LadderTrait,
        e.Weapon: own.LadderWeapon,
    },
)
