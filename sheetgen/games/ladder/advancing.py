"""What a new rank brings: points, raises, an elective and a skill."""

from sheetgen.games.choosing import Chooser
from sheetgen.games.engine import Advance, HeroFile, known_to
from sheetgen.games.ladder.budget import raised
from sheetgen.games.ladder.career import Career
from sheetgen.games.ladder.choices import elective_limit
from sheetgen.games.ladder.keys import LadderClass
from sheetgen.games.ladder.values import base_die
from sheetgen.names import fold, match
from sheetgen.problems import Spot, fail
from sheetgen.read.catalog import Catalog
from sheetgen.rules.creature import Creature


def _is_waived(code: str, hero: Creature) -> bool:
    return bool(match(code, (allowed.value for allowed in hero.definition.gm_allows)))


def _raise_stats(file: HeroFile, hero: Creature, career: Career, given: Advance) -> None:
    dice = dict(career.dice)
    gain = given.gain or career.gain()
    raises = given.stats(hero.game) or career.raises(hero.rank + 1)
    if len(set(raises)) < len(raises) and not _is_waived("stat-raise", hero):
        fail(Spot(), "stat-raise", "a stat is raised twice, and a rank allows each one step")
    file.add(("rank_ups",), {"gain": gain, "raised": raises} if raises else gain, "gain")
    for name in raises:
        dice[name] = raised(dice[name])
        file.set(("stats", name), f"d{dice[name].faces}")


def _take_elective(file: HeroFile, hero: Creature, career: Career, elective: str) -> None:
    found, rank = career.ability_called(elective), hero.rank + 1
    is_too_high = found and (found.rank or 1) > elective_limit(rank)
    if found and is_too_high and not _is_waived("elective-rank", hero):
        message = f"{found.name} is rank {found.rank}, too high for the slot of rank {rank}"
        fail(Spot(), "elective-rank", message, "See `sheetgen list abilities --rank 1`.")
    file.add(("electives",), career.as_typed(elective) or elective)


def advance(
    file: HeroFile, hero: Creature, catalog: Catalog, given: Advance, chooser: Chooser
) -> None:
    assert isinstance(hero.hero_class, LadderClass)
    if given.hero_class and not match(given.hero_class, [hero.hero_class.name]):
        fail(Spot(), "bad-value", "a hero keeps one class", "Leave out --class.")
    if given.into:
        fail(Spot(), "bad-value", "in this game, a name finds its own list", "Leave out --into.")
    career = Career(catalog, hero.hero_class, chooser)
    career.dice = {name: base_die(hero.definition, name) for name in hero.game.stat_names}
    career.known |= known_to(hero)
    career.known |= {fold(f"{one.name} ({one.class_name})") for one in hero.electives}
    _raise_stats(file, hero, career, given)
    if elective := given.elective or career.elective(hero.rank + 1):
        _take_elective(file, hero, career, elective)
    if learned := career.place_for(given.learn) if given.learn else career.skill(or_combat=True):
        key, name = learned
        file.add((key,), name)
