"""What a creature carries: training, bonuses, magic items and clashes."""

from sheetgen.games.ladder.entries import Graded, LadderEntry, LadderEquipment, only
from sheetgen.games.ladder.keys import LadderHero, rulings
from sheetgen.games.ladder.values import base_die
from sheetgen.names import fold, match, series
from sheetgen.rules.builder import CreatureBuilder, equipped
from sheetgen.schema.creatures import CreatureEntry
from sheetgen.schema.entry import Entry

CODES = ("unknown-training", "unusual-bonus", "armor-order", "magic-items", "clash")

_USUAL_BONUS = 2
_MOST_NAMED = 10


def _training_is_known(hero: LadderHero) -> bool:
    return bool(hero.trained)


def lacks_training(creature: CreatureEntry, skill: str) -> bool:
    if not (skill and isinstance(creature, LadderHero) and _training_is_known(creature)):
        return False
    return not match(skill, (known.name for known in creature.trained))


def _in_use(creature: CreatureEntry) -> list[LadderEquipment]:
    return only(LadderEquipment, equipped([*creature.weapons, *creature.armor, *creature.shield]))


def mark_untrained(builder: CreatureBuilder) -> None:
    own = builder.definition
    builder.untrained = {
        one for one in _in_use(own) if one.training and lacks_training(own, one.training.name)
    }


def check_bonuses(builder: CreatureBuilder) -> None:
    for one in only(Graded, _in_use(builder.definition)):
        if not one.sound("bonus"):
            continue
        if one.bonus is None:
            fix = f'Give it one from -2 to 2, as in {{ name = "{one.name}", bonus = 0 }}'
            fix += (
                "."
                if one.own or one.replace
                else ',\nor use our unofficial ones: packs = ["starter"].'
            )
            message = f"{one.name} has no bonus" + ("" if one.own else ": the game publishes none")
            builder.report.error(one.where, "no-bonus", message, fix)
        elif abs(one.bonus) > _USUAL_BONUS:
            message = f"{one.name} has a bonus of {one.bonus:+}, outside the game's -2 to +2"
            builder.flag("warning", one.at("bonus"), "unusual-bonus", message)


def _check_training(hero: LadderHero, builder: CreatureBuilder) -> None:
    if not hero.sound("combat_skills", "classes"):
        return
    needing = [one for one in _in_use(hero) if one.training]
    if needing and not _training_is_known(hero):
        skills = dict.fromkeys(f'"{one.training.name}"' for one in needing if one.training)
        message = "no combat skills are listed, so the sheet cannot mark untrained gear"
        fix = f"List those the hero has, as in combat_skills = [{', '.join(skills)}]."
        builder.flag("warning", needing[0].where, "unknown-training", message, fix)
    for skill in hero.trained:
        if lacks_training(hero, skill.needs):
            where = skill.where if skill in hero.combat_skills else hero.at("classes")
            message = f"{skill.name} cannot be learned before {skill.needs}"
            builder.flag("error", where, "armor-order", message, f"Add {skill.needs} as well.")


def _check_magic_items(hero: LadderHero, builder: CreatureBuilder) -> None:
    limits, presence = rulings(hero.house).magic_item_limit, base_die(hero, "PRE")
    if not limits or not hero.sound("stats"):
        return
    reached = [die for die in limits if die <= presence]
    most, items = limits[max(reached)].value if reached else 0, equipped(hero.magic)
    if len(items) > most:
        message = f"{len(items)} magic items are in use, and PRE {presence} allows {most}"
        fix = "Put the others away, with equipped = false."
        builder.flag("error", items[most].where, "magic-items", message, fix)


def _check_clashes(hero: LadderHero, builder: CreatureBuilder) -> None:
    kinds: dict[str, list[Entry]] = {
        fold("two-handed"): [one for one in equipped(hero.weapons) if one.hands == 2],
        "shield": [*equipped(hero.shield)],
        "magic": equipped(hero.magic),
    }
    named: dict[str, list[Entry]] = {}
    for entry in builder.active:
        named.setdefault(fold(entry.name), []).append(entry)
    for entry in only(LadderEntry, builder.active):
        for clash in map(fold, entry.clashes):
            if others := kinds.get(clash, named.get(clash, []))[:_MOST_NAMED]:
                message = f"{entry.name} does not go with {series([o.name for o in others], 'and')}"
                typed = [one for one in (entry, *others) if one.where.source is hero.where.source]
                builder.flag("warning", (typed or [hero])[0].where, "clash", message)


def check(hero: LadderHero, builder: CreatureBuilder) -> None:
    _check_training(hero, builder)
    _check_magic_items(hero, builder)
    _check_clashes(hero, builder)
