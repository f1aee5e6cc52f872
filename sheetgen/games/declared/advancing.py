"""A new level. Such a game says only what is legal, so what it brings is the player's to say."""

from sheetgen.dice import Die
from sheetgen.games.choosing import Choice, Chooser, Nobody
from sheetgen.games.declared.creating import key_for, open_to
from sheetgen.games.declared.scopes import base_stat
from sheetgen.games.engine import Advance, HeroFile
from sheetgen.names import fold, match, series, suggest
from sheetgen.problems import Spot, fail
from sheetgen.read.catalog import Catalog
from sheetgen.rules.creature import Creature
from sheetgen.schema.classes import HeroClass
from sheetgen.schema.places import COMMAND_LINE


def _pick(what: str, names: list[str], option: str, chooser: Chooser) -> str:
    """With no one to ask, the error names the option that gives the answer."""
    if not chooser.is_person:
        options = (f'{option} "{name}"' if " " in name else f"{option} {name}" for name in names)
        chooser = Nobody(f"Give {series(options)}.")
    return chooser.pick(what, [Choice(name, weight=0) for name in names])


def _raise_class(
    file: HeroFile, hero: Creature, catalog: Catalog, given: Advance, chooser: Chooser
) -> None:
    """One class needs no level of its own. A second makes `class` a list."""
    own = hero.definition
    names = [one.name for one in own.classes]
    wanted = given.hero_class or "".join(names[:1])
    if len(names) > 1 and not given.hero_class:
        wanted = _pick("The class that gains the level", names, "--class", chooser)
    if name := match(wanted, names):
        index = names.index(name)
        if own.classes[index].level is not None:
            file.set(own.classes[index].at("level").steps, own.level_in(own.classes[index]) + 1)
    elif wanted:
        new = catalog.named(HeroClass, wanted, COMMAND_LINE)
        catalog.report.stop_if_failed()
        if len(names) == 1 and own.classes[0].level is None:
            file.set(("class", 0, "level"), own.rank)
        file.add(("class",), {"name": new.name, "level": 1 if names else own.rank + 1})


def _raise_stats(file: HeroFile, hero: Creature, given: Advance, chooser: Chooser) -> None:
    game, raises = hero.game, given.stats(hero.game)
    options = [Choice(name, weight=0) for name in game.stat_names]
    while options and not given.raises and (name := chooser.offer("Raise a stat by 1", options)):
        raises.append(name)
    for name in dict.fromkeys(raises):
        base, steps = base_stat(hero.definition, game, name), raises.count(name)
        if isinstance(base, Die):
            file.set(("stats", name), f"d{base.stepped(steps).faces}")
        elif isinstance(base, int):
            file.set(("stats", name), base + steps)


def _list_for(learned: str, catalog: Catalog, into: str | None, chooser: Chooser) -> str:
    """The list that knows a name. Any other is a skill, unless the game has lists of its own."""
    game = catalog.game
    own_lists = [name for name in game.own_lists if key_for(name, game)]
    lists = [*own_lists, "abilities", "traits", "skills"]
    if into:
        if name := match(into, lists):
            return name
        fail(Spot(), "unknown-list", f"a hero learns nothing into {into}", suggest(into, lists))
    for name in lists:
        if catalog.find(game.lists[name], learned):
            return name
    if not own_lists:
        return "skills"
    return _pick(f"The list for {learned}", [*own_lists, "skills"], "--into", chooser)


def _learn(
    file: HeroFile, hero: Creature, catalog: Catalog, given: Advance, chooser: Chooser
) -> None:
    """A name goes to the list that knows it. A person is offered what the class has left."""
    game = hero.game
    held = {fold(one.name) for entries in hero.lists.values() for one in entries}
    offered = [
        one
        for name, rule in game.list_rules.items()
        if rule.offered
        for one in open_to(hero.hero_class or HeroClass(), hero.rank + 1, name, catalog)
        if fold(one.name) not in held
    ]
    options = [Choice(one.name, one.text, 0) for one in offered]
    learned = given.learn or (chooser.offer("Something new", options) if options else None)
    if learned:
        file.add((key_for(_list_for(learned, catalog, given.into, chooser), game),), learned)
    if given.elective:
        file.add(("electives",), given.elective)


def advance(
    file: HeroFile, hero: Creature, catalog: Catalog, given: Advance, chooser: Chooser
) -> None:
    if given.gain:
        fail(Spot(), "no-ranks", f"a level in {hero.game.id} brings no choice for --gain to make")
    _raise_class(file, hero, catalog, given, chooser)
    _raise_stats(file, hero, given, chooser)
    _learn(file, hero, catalog, given, chooser)
