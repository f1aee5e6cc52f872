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
from sheetgen.rules.values import moved
from sheetgen.schema.classes import HeroClass
from sheetgen.schema.places import COMMAND_LINE

type Levels = dict[HeroClass, int]
"""A hero's level in each class, with the new one counted."""


def _pick(what: str, names: list[str], option: str, chooser: Chooser) -> str:
    """With no one to ask, the error names the option that gives the answer."""
    if not chooser.is_person:
        options = (f'{option} "{name}"' if " " in name else f"{option} {name}" for name in names)
        chooser = Nobody(f"Give {series(options)}.")
    return chooser.pick(what, [Choice(name, weight=0) for name in names])


def _raise_class(
    file: HeroFile, hero: Creature, catalog: Catalog, given: Advance, chooser: Chooser
) -> Levels:
    """One class needs no level of its own. A second makes `class` a list."""
    own = hero.definition
    levels = {one: own.level_in(one) for one in own.classes}
    names = [one.name for one in own.classes]
    wanted = given.hero_class or "".join(names[:1])
    if len(names) > 1 and not given.hero_class:
        wanted = _pick("The class that gains the level", names, "--class", chooser)
    if name := match(wanted, names):
        raised = own.classes[names.index(name)]
        levels[raised] += 1
        if raised.level is not None:
            file.set(raised.at("level").steps, levels[raised])
    elif wanted:
        new = catalog.named(HeroClass, wanted, COMMAND_LINE)
        catalog.report.stop_if_failed()
        levels[new] = 1 if names else own.rank + 1
        if len(names) == 1 and own.classes[0].level is None:
            file.set(("class", 0, "level"), own.rank)
        file.add(("class",), {"name": new.name, "level": levels[new]})
    return levels or {HeroClass(): own.rank + 1}


def _raises_due(hero: Creature, levels: Levels) -> int | None:
    """None, in a game that does not say."""
    rule, own = hero.game.rules.raises, hero.definition
    if rule is None:
        return None
    before = {one: own.level_in(one) for one in own.classes}
    raised, level = next((one, now) for one, now in levels.items() if now != before.get(one))
    named = (match(name, rule.by_class) for name in (raised.name, *raised.lineage))
    due_at = next((rule.by_class[name].value for name in named if name), rule.levels)
    return rule.points if level in due_at else 0


def _ask_for_raises(hero: Creature, levels: Levels, chooser: Chooser) -> list[str]:
    game, due, raises = hero.game, _raises_due(hero, levels), list[str]()
    most = game.rules.raises.most if game.rules.raises else None
    while len(raises) != due:
        options = []
        for name in game.stat_names:
            now = moved(base_stat(hero.definition, game, name), raises.count(name))
            if most is None or not isinstance(now, int) or now < most:
                options.append(Choice(name, f"from {now} to {moved(now, 1)}", 0))
        what = "Raise a stat by 1" + (f" ({len(raises) + 1} of {due})" if due else "")
        chosen = chooser.offer(what, options) if options else None
        if not chosen:
            break
        raises.append(chosen)
    return raises


def _raise_stats(file: HeroFile, hero: Creature, raises: list[str]) -> None:
    game = hero.game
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


def _refuse_if_not_open(learned: str, list_name: str, levels: Levels, catalog: Catalog) -> None:
    """A game may let a hero borrow from another class, but never by a slip."""
    entry = catalog.find(catalog.game.lists[list_name], learned)
    if entry is None:
        return
    fix = f"If the game or the GM allows it, add --into {list_name}."
    ours = [
        (one, level)
        for hero_class, level in levels.items()
        for one in catalog.of_class(list_name, hero_class)
        if match(entry.name, [one.name])
    ]
    if not ours and entry.class_name:
        message = f"{entry.name} belongs to the {entry.class_name}, which this hero is not"
        fail(Spot(), "other-class", message, fix)
    ours = ours or [(entry, sum(levels.values()))]
    if all(level < (one.rank or 0) for one, level in ours):
        word = catalog.game.rules.rank_label.lower()
        fail(Spot(), "too-early", f"{entry.name} comes at {word} {ours[0][0].rank}", fix)


def _offer(hero: Creature, levels: Levels, catalog: Catalog, chooser: Chooser) -> str | None:
    """Of what the hero's classes have left."""
    held = {fold(one.name) for entries in hero.lists.values() for one in entries}
    options = {
        one.name: Choice(one.name, one.text, 0)
        for name, rule in hero.game.list_rules.items()
        if rule.offered
        for hero_class, level in levels.items()
        for one in open_to(hero_class, level, name, catalog)
        if fold(one.name) not in held
    }
    return chooser.offer("Something new", list(options.values())) if options else None


def _learn(
    file: HeroFile, learned: str, levels: Levels, catalog: Catalog, given: Advance, chooser: Chooser
) -> None:
    list_name = _list_for(learned, catalog, given.into, chooser)
    if given.learn and not given.into:
        _refuse_if_not_open(learned, list_name, levels, catalog)
    file.add((key_for(list_name, catalog.game),), learned)


def advance(
    file: HeroFile, hero: Creature, catalog: Catalog, given: Advance, chooser: Chooser
) -> None:
    if given.gain:
        fail(Spot(), "no-ranks", f"a level in {hero.game.id} brings no choice for --gain to make")
    levels = _raise_class(file, hero, catalog, given, chooser)
    _raise_stats(file, hero, given.stats(hero.game) or _ask_for_raises(hero, levels, chooser))
    if learned := given.learn or _offer(hero, levels, catalog, chooser):
        _learn(file, learned, levels, catalog, given, chooser)
    if given.elective:
        file.add(("electives",), given.elective)
