"""What a hero has chosen: class, flaws, hooks, race, electives and skills."""

from typing import NamedTuple

from sheetgen.games.ladder.entries import CombatSkill, LadderEntry, only
from sheetgen.games.ladder.keys import LadderClass, LadderHero
from sheetgen.names import counted, fold, match, series
from sheetgen.rules.builder import CreatureBuilder, distinct, not_gained
from sheetgen.rules.creature import Budget

CODES = (
    *("no-flaw", "no-hook", "extra-flaws", "many-flaws", "exotic-race", "unspent-choice"),
    *("elective-rank", "elective-count", "background-ability", "own-elective"),
    *("skill-count", "foreign-combat-skill"),
)

_MANY_FLAWS = 3


def elective_limit(gained_at: int) -> int:
    """The highest rank of the elective that comes with a rank: half of it, rounded up."""
    return (gained_at + 1) // 2


class Slots(NamedTuple):
    """Starting choices still open (negative when overspent), and the ranks that pay for more."""

    background: int
    combat: int
    from_ranks: int

    @property
    def spare(self) -> int:
        """Choices from ranks that are still open."""
        return self.from_ranks + min(0, self.background) + min(0, self.combat)

    @property
    def unspent(self) -> int:
        return max(0, self.background) + max(0, self.combat) + self.spare


def chosen_combat_skills(hero: LadderHero, hero_class: LadderClass) -> list[CombatSkill]:
    return [
        one
        for one in distinct(not_gained(hero.combat_skills))
        if not match(one.name, hero_class.always_trained)
    ]


def open_combat_skills(hero: LadderHero, hero_class: LadderClass) -> list[str]:
    """Those on the class's list that the hero lacks, and is ready for."""
    known = {fold(skill.name) for skill in hero.trained}
    return [
        skill.name
        for skill in hero_class.learnable
        if fold(skill.name) not in known and (not skill.needs or fold(skill.needs) in known)
    ]


def skill_slots(hero: LadderHero, hero_class: LadderClass, builder: CreatureBuilder) -> Slots:
    starting = (hero_class.skill_count or 0) * max(
        one.skill_factor for one in only(LadderEntry, not_gained(builder.active))
    )
    starting += max(0, len(distinct(not_gained(hero.flaws))) - 1)
    traits = len(not_gained(builder.traits))
    if hero.race and hero.race.slot:
        # The race fills one slot, together with its own traits, or one of the player's choice.
        traits = 1 + max(0, traits - max(1, len(hero.race.traits)))
    elif hero.race:
        traits = max(0, traits - len(not_gained(hero.race.traits)))
    return Slots(
        starting - len(distinct(not_gained(hero.skills))) - traits,
        hero_class.combat_count - len(chosen_combat_skills(hero, hero_class)),
        hero.rank - 1,
    )


def _check_story(hero: LadderHero, builder: CreatureBuilder) -> None:
    flaws = distinct(not_gained(hero.flaws))
    if not flaws and hero.sound("flaws"):
        fix = 'Add one, such as flaws = ["Greedy"], or in your own words.'
        builder.flag("error", hero.at("flaws"), "no-flaw", "a hero needs a flaw", fix)
    if not hero.hooks and hero.sound("hooks"):
        fix = 'Add one, such as hooks = ["Justice for All"], or in your own words.'
        builder.flag("error", hero.at("hooks"), "no-hook", "a hero needs a hook", fix)
    if len(flaws) > 1:
        message = f"there are {len(flaws)} flaws, and more than one needs the GM's leave"
        builder.flag("error", flaws[1].where, "extra-flaws", message)
    if len(flaws) > _MANY_FLAWS:
        message = f"{len(flaws)} flaws are more than the {_MANY_FLAWS} that the game advises"
        builder.flag("warning", flaws[_MANY_FLAWS].where, "many-flaws", message)
    if hero.race and hero.race.own:
        message = f"{hero.race.name} is not a race of the game or of a pack"
        builder.flag("error", hero.race.where, "exotic-race", message)


def _check_electives(hero: LadderHero, hero_class: LadderClass, builder: CreatureBuilder) -> None:
    chosen = not_gained(builder.electives)
    highest_first = sorted(chosen, key=lambda one: -(one.rank or 1))
    of_class = {ability.identity for ability in hero_class.abilities}
    slots = [elective_limit(rank) for rank in range(hero.rank, 1, -1)]
    for elective in highest_first:
        rank = elective.rank or 1
        if rank > 1 and slots and rank <= slots[0]:
            slots.pop(0)
        elif rank > 1:
            message = f"{elective.name} is rank {rank}, and no free elective slot is that high"
            fix = (
                f"The first slot for rank {rank} comes at rank {2 * rank - 1}; one more each rank."
            )
            builder.flag("error", elective.where, "elective-rank", message, fix)
        if not elective.class_name and elective.sound("class_name"):
            message = f"{elective.name} is a background ability, since it belongs to no class"
            builder.flag("error", elective.where, "background-ability", message)
        elif not elective.own and elective.identity in of_class:
            message = f"{elective.name} comes with the class {hero_class.name} anyway"
            builder.flag("warning", elective.where, "own-elective", message, "Choose another.")
    if hero_class.elective_count is None:
        return
    allowed, count = hero_class.elective_count + hero.rank - 1, len(chosen)
    builder.budgets["electives"] = Budget(count, allowed, "chosen")
    message = f"a rank {hero.rank} {hero_class.name} has room for {counted(allowed, 'elective')}"
    message += f", and this one has {count or 'none'}"
    if count > allowed:
        builder.flag("error", chosen[allowed].where, "elective-count", message)
    elif count < allowed:
        fix = "`sheetgen list abilities` shows the choices."
        builder.flag("warning", hero.at("electives"), "unspent-choice", message, fix)


def _check_skills(hero: LadderHero, hero_class: LadderClass, builder: CreatureBuilder) -> None:
    if hero_class.given("combat_skills") or hero_class.given("combat_choices"):
        choices = hero_class.may_learn
        for skill in chosen_combat_skills(hero, hero_class):
            if fold(skill.name) not in map(fold, choices) and skill.sound("name"):
                message = f"{skill.name} is not on the {hero_class.name}'s list of combat skills"
                fix = f"The choices are {series(choices, 'and')}." if choices else ""
                builder.flag("error", skill.where, "foreign-combat-skill", message, fix)
    if hero_class.skill_count is None or not hero.sound("skills", "traits", "race", "flaws"):
        return
    slots, where = skill_slots(hero, hero_class, builder), hero.at("skills")
    who = f"a rank {hero.rank} {hero_class.name}"
    if slots.spare < 0:
        message = f"the skills and traits here are {-slots.spare} too many for {who}"
        fix = "A trait, or a race other than Human, takes the place of a background skill."
        builder.flag("error", where, "skill-count", message, fix)
    elif slots.unspent:
        kinds = (
            (slots.background, "from background skills and traits"),
            (slots.combat, "from combat skills"),
            (slots.spare, "of either"),
        )
        fix = f"Choose {series([f'{n} {kind}' for n, kind in kinds if n > 0], 'and')}."
        open_skills = series(open_combat_skills(hero, hero_class) or [""])
        if open_skills and (slots.combat > 0 or slots.spare > 0):
            fix += f"\nThe combat skills that this hero may learn: {open_skills}."
        message = f"{who} has {counted(slots.unspent, 'more choice')} of skill or trait to make"
        builder.flag("warning", where, "unspent-choice", message, fix)


def check(hero: LadderHero, builder: CreatureBuilder) -> None:
    _check_story(hero, builder)
    hero_class = hero.hero_class or LadderClass()
    if not hero.hero_class and hero.sound("classes"):
        fix = 'Add one at the top, such as class = "Rogue". See `sheetgen list classes`.'
        builder.report.error(hero.at("classes"), "missing-key", "class is missing", fix)
    for other in hero.classes[1:]:
        builder.report.error(other.where, "bad-value", "a hero has one class", "Keep one.")
    if hero.sound("rank", "electives"):
        _check_electives(hero, hero_class, builder)
    if hero.sound("rank", "electives", "combat_skills"):
        _check_skills(hero, hero_class, builder)
