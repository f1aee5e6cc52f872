"""The choices that make a new hero."""

import re

from sheetgen.games.choosing import Choice, Chooser
from sheetgen.games.engine import NewHero
from sheetgen.games.ladder.career import Career
from sheetgen.games.ladder.entries import LadderEntry, LadderFlaw, LadderHook, LadderRace
from sheetgen.games.ladder.keys import LadderClass
from sheetgen.names import fold
from sheetgen.read.catalog import Catalog

_USUAL_SKILLS = 2  # where no pack gives the class its count


def _mentions(text: str, name: str) -> bool:
    return bool(re.search(rf"\b{re.escape(name)}\b", text, re.IGNORECASE))


def _story(draft: NewHero, career: Career, cls: type[LadderFlaw | LadderHook], what: str) -> None:
    """Chance keeps clear of what may hinder the hero's kit, or is aimed at the hero's own race."""

    def suits(one: LadderEntry) -> bool:
        race = draft.keys.get("race")
        return not (one.clashes or one.disadvantage or (race and _mentions(one.text, str(race))))

    options = [Choice(one.name, one.text, suits(one)) for one in career.catalog.all(cls)]
    name = career.chooser.pick(f"{what} (or type your own)", options, free=True)
    draft.add(cls.LIST, name if career.catalog.find(cls, name) else {"name": name})


def _race(draft: NewHero, career: Career) -> int:
    """Gives how many of the background slots the race has taken."""
    races = [career.catalog.complete(race) for race in career.catalog.all(LadderRace)]
    has_room = career.hero_class.skill_count != 0
    options = [
        Choice(race.name, ", ".join(trait.name for trait in race.traits), 1 if race.slot else 4)
        for race in races
        if has_room or not race.slot
    ]
    name = career.chooser.offer("Race", options)
    race = next((one for one in races if one.name == name), None)
    if race is None:
        return 0
    draft.keys["race"] = race.name
    career.known |= {fold(trait.name) for trait in race.traits}
    if (
        race.slot
        and not race.traits
        and (trait := career.chooser.offer("Its trait", career.traits()))
    ):
        draft.add("traits", trait)
        career.known.add(fold(trait))
    return int(race.slot)


def create(
    draft: NewHero, catalog: Catalog, hero_class: LadderClass, rank: int, chooser: Chooser
) -> None:
    career = Career(catalog, hero_class, chooser)
    background = _USUAL_SKILLS if hero_class.skill_count is None else hero_class.skill_count
    background -= _race(draft, career)
    career.starting_dice()
    _story(draft, career, LadderFlaw, "A flaw")
    _story(draft, career, LadderHook, "A hook")
    picks: list[tuple[str, str | None] | None] = []
    picks += [("combat_skills", career.combat_skill()) for _ in range(hero_class.combat_count)]
    picks += [career.skill() for _ in range(background)]
    picks += [("electives", career.elective(1)) for _ in range(hero_class.elective_count or 0)]
    for reached in range(2, rank + 1):
        chooser.tell(f"Rank {reached}.")
        gain, raises = career.gain(), career.raises(reached)
        draft.add("rank_ups", {"gain": gain, "raised": raises} if raises else gain)
        picks += [("electives", career.elective(reached)), career.skill(or_combat=True)]
    for key, name in dict.fromkeys(filter(None, picks)):
        if name:
            draft.add(key, career.as_typed(name) if key == "electives" else name)
    draft.stats = {name: f"d{career.dice[name].faces}" for name in catalog.game.stat_names}
