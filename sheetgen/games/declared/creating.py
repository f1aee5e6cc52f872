"""The choices that make a new hero, as a system file's `start` keys ask for them."""

from collections.abc import Sequence

from sheetgen.dice import Dice
from sheetgen.games.choosing import Choice, Chooser
from sheetgen.games.declared.slots import suits
from sheetgen.games.declared.starting_stats import choose_stats
from sheetgen.games.engine import NewHero
from sheetgen.names import fold, match
from sheetgen.read.catalog import Catalog
from sheetgen.read.unknown_names import noun
from sheetgen.rules.fields import as_value
from sheetgen.schema import entries as e
from sheetgen.schema.classes import HeroClass
from sheetgen.schema.entry import Entry, held_by
from sheetgen.schema.files import Hero
from sheetgen.schema.game import HEROES, Game
from sheetgen.schema.quantities import as_heading

_USUAL_SKILLS = 3


def key_for(list_name: str, game: Game) -> str:
    """The key of a hero's file that holds a list's entries."""
    keys = game.table_for(Hero).KEYS.values()
    return next((key.name for key in keys if held_by(key) is game.lists[list_name]), "")


def open_to(hero_class: HeroClass, level: int, list_name: str, catalog: Catalog) -> list[Entry]:
    """The known entries that a hero of this class could choose at this level."""
    known = catalog.sections[list_name].values()
    for_all = [one for one in known if not one.class_name]
    offered = (*catalog.of_class(list_name, hero_class), *for_all)
    return [one for one in offered if not one.automatic and (one.rank or 0) <= level]


def _suitability(entry: Entry, hero_class: HeroClass, label: str) -> float:
    if match(entry.name, hero_class.common_skills):
        return 40
    if isinstance(entry, e.Skill):
        return 3 if entry.stat in hero_class.key_stats[:2] else 1
    is_for_this_slot = suits(entry.group, label) if entry.group else not label
    return 1 if is_for_this_slot else 1e-6


def _choose_entries(
    hero: NewHero,
    catalog: Catalog,
    hero_class: HeroClass,
    level: int,
    name: str,
    start: Sequence[int],
    chooser: Chooser,
) -> None:
    """`start` is how many to choose; or, if the list has a short field, that field for each."""
    game, rule = catalog.game, catalog.game.list_rule(name)
    field = game.field(name, rule.short.value) if rule.short and len(start) > 1 else None
    known = {fold(one.name): one for one in open_to(hero_class, level, name, catalog)}
    known |= {
        fold(one): known.get(fold(one), e.Skill(name=one))
        for one in hero_class.common_skills
        if name == "skills"
    }
    chosen: dict[str, int] = {}
    for number in range(len(start) if field else start[0]):
        label = "".join(rule.labels[number : number + 1])
        what = label or rule.one or as_heading(noun(name))
        if field:
            value = as_value(field, start[number])
            what += f" at {value.word or value}"
        options = [
            Choice(one.name, one.text, _suitability(one, hero_class, label))
            for one in known.values()
            if not (rule.labels and one.group) or suits(one.group, label)
        ]
        is_free = name in game.free_text and not rule.offered
        picked = chooser.offer(what, options, free=is_free) if options or is_free else None
        if picked and not match(picked, chosen):
            known.pop(fold(picked), None)
            chosen[picked] = start[number] if field else 0
    if chosen:
        hero.keys[key_for(name, game)] = chosen if field else list(chosen)


def _choose_fields(hero: NewHero, game: Game, chooser: Chooser) -> None:
    for name, rule in game.fields[HEROES].items():
        dice = Dice.parse(rule.start) if isinstance(rule.start, str) else None
        ideas = rule.start if isinstance(rule.start, list) else rule.choices
        if dice:
            hero.keys[name] = chooser.roll(dice)
        elif rule.start and (ideas or chooser.is_person):
            options = [Choice(str(idea)) for idea in ideas]
            hero.keys[name] = chooser.offer(rule.heading, options, free=not rule.choices)


def create(
    hero: NewHero, catalog: Catalog, hero_class: HeroClass, level: int, chooser: Chooser
) -> None:
    game = catalog.game
    if races := [Choice(race.name, race.text) for race in catalog.all(e.Race)]:
        what = game.list_rule("races").one or "Race"
        hero.keys["race"] = chooser.offer(what, races, free="races" in game.free_text)
    _choose_fields(hero, game, chooser)
    starts = {name: rule.start for name, rule in game.list_rules.items() if rule.start}
    if hero_class.skill_count is not None:
        starts["skills"] = (hero_class.skill_count,)
    starts.setdefault("skills", (_USUAL_SKILLS,))
    for name, start in starts.items():
        if name in game.lists and key_for(name, game) and not hero.keys.get(key_for(name, game)):
            _choose_entries(hero, catalog, hero_class, level, name, start, chooser)
    choose_stats(hero, game, hero_class, chooser)
