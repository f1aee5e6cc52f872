"""The keys that entries have in this game alone."""

from collections.abc import Iterable, Iterator
from typing import Self

from sheetgen.rules.values import signed
from sheetgen.schema import entries as e
from sheetgen.schema.containers import Many, Nested
from sheetgen.schema.entry import FLAG, NAME, NAMES, Entry, KnownEntries, Mention, Phrase
from sheetgen.schema.tables import Table, key
from sheetgen.schema.value_types import Name, Number, StatName

STEPS = Number(-20, 20)
COMBAT_SKILL = Name("combat_skills")


def only[E: Entry](cls: type[E], entries: Iterable[Entry]) -> list[E]:
    return [entry for entry in entries if isinstance(entry, cls)]


class NaturalWeapon(Table):
    name: str = key(NAME, "What the attack is called; the entry's name if left out.", "")
    skill: str = key(COMBAT_SKILL, "The combat skill that it needs, if any.", "")
    stat: str = key(StatName(), "The stat that it rolls.", "")
    bonus: int = key(STEPS, "Steps up or down from the stat.", required=True)
    ranged: bool = key(FLAG, "A ranged attack cannot parry.", False)


class Grip(Table):
    tag: str = key(NAME, "The weapons with this tag can be used so.", "", required=True)
    stat: str = key(StatName(), "The stat that they may roll.", "", required=True)
    line: str = key(NAME, "Adds a two-handed line of this name; else the better stat counts.", "")


class LadderEntry(Entry):
    attack: NaturalWeapon | None = key(
        Nested(NaturalWeapon), "An attack it gives.", changes_numbers=True
    )
    natural_armor: int | None = key(STEPS, "Counts as armor with this bonus.", changes_numbers=True)
    unarmored: int = key(
        STEPS, "Steps added to Defense while no armor is worn.", 0, changes_numbers=True
    )
    pair_bonus: int | None = key(
        STEPS, "Steps for two one-handed weapons at once.", changes_numbers=True
    )
    grips: tuple[Grip, ...] = key(
        Many(Nested(Grip)), "Other ways to wield.", (), changes_numbers=True
    )
    skill_factor: int = key(
        Number(1, 10), "Multiplies the starting skills.", 1, changes_numbers=True
    )
    clashes: tuple[str, ...] = key(
        NAMES, 'Entries that it goes against, or "two-handed", "shield", "magic".', ()
    )

    @property
    def attack_name(self) -> str:
        return (self.attack.name or self.name) if self.attack else super().attack_name

    def mentions(self) -> Iterator[Mention]:
        if self.attack and self.attack.skill:
            yield Mention(CombatSkill, self.attack.skill, self.attack.at("skill"))

    def particulars(self) -> list[str | Phrase]:
        return [*super().particulars(), *self._attack_in_words(), *self._effects_in_words()]

    def _attack_in_words(self) -> list[str | Phrase]:
        if not self.attack:
            return []
        name, bonus = self.attack.name, signed(self.attack.bonus)
        attack = f"{name} {bonus}" if name else Phrase("gm", "attack", {"bonus": bonus})
        ranged = Phrase("gm", "ranged") if self.attack.ranged else ""
        return [attack, self.attack.skill, self.attack.stat, ranged]

    def _effects_in_words(self) -> Iterator[Phrase]:
        """The bundled entries say theirs in their texts."""
        if self.at("text").source.is_bundled:
            return
        bonuses = {
            "natural_armor": self.natural_armor,
            "unarmored": self.unarmored or None,
            "pair_bonus": self.pair_bonus,
        }
        for label, bonus in bonuses.items():
            if bonus is not None:
                yield Phrase("gm", label, {"bonus": signed(bonus)})
        for grip in self.grips:
            yield Phrase("gm", "grip", {"tag": grip.tag, "stat": grip.stat})
        if self.skill_factor > 1:
            yield Phrase("gm", "skill_factor", {"factor": str(self.skill_factor)})
        if self.clashes:
            yield Phrase("gm", "clashes", {"names": ", ".join(self.clashes)})

    def terms(self) -> list[str]:
        return [grip.line for grip in self.grips]


class CombatSkill(LadderEntry):
    LIST = "combat_skills"
    IS_ONE_EACH = True
    HAS_TEXT_ALONE = False
    stat: str = key(StatName(), "The stat that its weapons roll.", "", changes_numbers=True)
    ranged: bool = key(FLAG, "Its weapons cannot parry.", False)
    needs: str = key(COMBAT_SKILL, "The skill that must be learned first.", "")

    def mentions(self) -> Iterator[Mention]:
        yield from super().mentions()
        if self.needs:
            yield Mention(CombatSkill, self.needs, self.at("needs"))

    def facts(self) -> list[str]:
        return [self.stat]

    def particulars(self) -> list[str | Phrase]:
        ranged = Phrase("gm", "ranged") if self.ranged else ""
        needs = Phrase("gm", "needs", {"skill": self.needs}) if self.needs else ""
        return [self.stat, ranged, needs, *super().particulars()]


class LadderEquipment(LadderEntry, e.Equipment):
    skill: str = key(COMBAT_SKILL, "The combat skill that it needs.", "", in_form=3)

    training: CombatSkill | None = None  # its skill, looked up

    @property
    def needed_skill(self) -> str:
        return self.skill

    def linked(self, known: KnownEntries) -> Self:
        if not self.needed_skill:
            return self
        return self.changed(training=known.need(CombatSkill, self.needed_skill, self.at("skill")))

    def facts(self) -> list[str]:
        return [self.skill]

    def particulars(self) -> list[str | Phrase]:
        return [self.skill, *super().particulars()]


class LadderShield(LadderEquipment, e.Shield):
    @property
    def needed_skill(self) -> str:
        return self.skill or "Shields"


class Graded(LadderEquipment):
    """A weapon or an armor, either of which moves a die by its bonus."""

    bonus: int | None = None

    @classmethod
    def example_key(cls, similar: str) -> str:
        return f'base = "{similar}"' if similar else "bonus = 0"

    def facts(self) -> list[str]:
        return [self.skill, "" if self.bonus is None else f"bonus {self.bonus:+}"]


class LadderArmor(Graded, e.Armor):
    bonus: int | None = key(STEPS, "Steps from FOR to Defense: -2 to 2.", in_form=5)

    def effects(self) -> list[Phrase]:
        if self.bonus is None:
            return []
        return [Phrase("hero", "armor_bonus", {"bonus": signed(self.bonus)})]


class LadderWeapon(Graded, e.Weapon):
    bonus: int | None = key(STEPS, "Steps from the stat to the attack: -2 to 2.", in_form=5)
    tags: tuple[str, ...] = key(NAMES, 'For traits: "polearm", "blade".', ())

    def facts(self) -> list[str]:
        skill, bonus = super().facts()
        return [skill, self.stat, bonus, "two hands" if self.hands == 2 else ""]

    def particulars(self) -> list[str | Phrase]:
        _, skill, stat, *others = super().particulars()
        return [skill, stat, "" if self.bonus is None else signed(self.bonus), *others, *self.tags]


class LadderRace(LadderEntry, e.Race):
    slot: bool = key(FLAG, "It takes the place of a background skill.", True)

    def particulars(self) -> list[str | Phrase]:
        return [*super().particulars(), "" if self.slot else Phrase("gm", "no_slot")]


class LadderSkill(LadderEntry, e.Skill, omits=("stat",)):
    pass


class LadderTrait(LadderEntry, e.Trait):
    pass


class LadderFlaw(LadderEntry, e.Flaw):
    pass


class LadderHook(LadderEntry, e.Hook):
    pass


class LadderCondition(LadderEntry, e.Condition):
    pass


class LadderGear(LadderEntry, e.Gear):
    pass


class LadderAbility(LadderEntry, e.Ability):
    pass


class LadderMagicItem(LadderEntry, e.MagicItem):
    pass


class LadderRule(LadderEntry, e.Rule):
    pass
