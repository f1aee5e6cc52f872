"""Choices for a game that is a system file. Its own checks say which stats are legal."""

from collections.abc import Sequence

from sheetgen.games.choosing import Chance, Choice, Chooser
from sheetgen.games.declared.scope import base_stat
from sheetgen.games.engine import Advance, HeroFile, NewHero
from sheetgen.problems import Problem, Spot, fail
from sheetgen.read.catalog import Catalog
from sheetgen.rules.creature import Creature
from sheetgen.schema import entries as e
from sheetgen.schema.classes import HeroClass
from sheetgen.schema.system import StatRule
from sheetgen.schema.value_types import as_number

_TRIES = 12
_HEADROOM = 6  # above its start, for a stat that has no highest value
_MOST_STEPS = 400
_HEROIC_SHARE = 0.25  # of all the raises that there could be, where no check sets a budget
_USUAL_SKILLS = 3


def _ends(stat: StatRule) -> tuple[int, int, int]:
    """Its lowest value, where it starts, and its highest."""
    ends = stat.range.of("hero")
    start = stat.default if stat.default is not None else ends[0] if ends else 1
    low, high = ends[0] if ends else start, ends[1] if len(ends) > 1 else start + _HEADROOM
    return low, min(max(start, low), high), high


def usual_value(stat: StatRule) -> int:
    return _ends(stat)[1]


def _roll_stats(
    draft: NewHero, stats: Sequence[StatRule], order: list[str], chooser: Chooser
) -> None:
    """Raise stats one at a time, the key ones most, for as long as the game's checks allow."""
    ends = {stat.name: _ends(stat) for stat in stats}
    draft.stats = {name: high for name, (_, _, high) in ends.items()}
    has_budget = bool(draft.problems())
    for attempt in range(_TRIES):
        values = {
            name: start if attempt % 2 == 0 else low for name, (low, start, _) in ends.items()
        }
        steps = sum(high - values[name] for name, (_, _, high) in ends.items())
        draft.stats, closed = dict(values), set[str]()
        best = draft.problems()
        for _ in range(
            min(_MOST_STEPS, steps + len(ends) if has_budget else round(steps * _HEROIC_SHARE))
        ):
            open_ = [name for name in order if name not in closed and values[name] < ends[name][2]]
            if not open_:
                break
            name = chooser.pick(
                "Raise", [Choice(one, "", 0.62 ** order.index(one)) for one in open_]
            )
            draft.stats = {**values, name: values[name] + 1}
            found = draft.problems()
            if _errors(found) > _errors(best) or (found and not best):
                closed.add(name)
            else:
                values[name], best = values[name] + 1, found
        draft.stats = dict(values)
        if not best or (attempt == _TRIES - 1 and not _errors(best)):
            return


def _errors(problems: Sequence[Problem]) -> int:
    return sum(problem.level == "error" for problem in problems)


def _ask_stats(draft: NewHero, stats: Sequence[StatRule], chooser: Chooser) -> None:
    draft.stats = {stat.name: usual_value(stat) for stat in stats}
    while chooser.is_person:
        for stat in stats:
            for problem in draft.problems():
                chooser.tell(f"So far: {problem.message}.")
            span = " to ".join(map(str, stat.range.of("hero")))
            typed = chooser.words(
                f"{stat.name}{f' ({span})' if span else ''}", str(draft.stats[stat.name])
            )
            number = as_number(typed)
            draft.stats[stat.name] = typed if number is None else number
        if not _errors(draft.problems()):
            return
        chooser.tell("These stats are not allowed. Try again: Enter keeps a value.")


def create(draft: NewHero, catalog: Catalog, hero_class: HeroClass, chooser: Chooser) -> None:
    if races := [Choice(race.name, race.text) for race in catalog.all(e.Race)]:
        draft.keys["race"] = chooser.offer("Race", races)
    skills = {
        skill.name: Choice(
            skill.name, skill.stat, 6 if skill.stat in hero_class.key_stats[:2] else 1
        )
        for skill in catalog.all(e.Skill)
    }
    skills |= {name: Choice(name, "", 8) for name in hero_class.common_skills}
    for _ in range(
        min(
            len(skills), _USUAL_SKILLS if hero_class.skill_count is None else hero_class.skill_count
        )
    ):
        if name := chooser.offer("A skill", list(skills.values())):
            draft.add("skills", skills.pop(name).name)
    stats = catalog.game.rules.stats
    if isinstance(chooser, Chance):
        order = chooser.random.sample(catalog.game.stat_names, len(stats))
        _roll_stats(draft, stats, list(dict.fromkeys([*hero_class.key_stats, *order])), chooser)
    else:
        _ask_stats(draft, stats, chooser)


def advance(file: HeroFile, hero: Creature, given: Advance, chooser: Chooser) -> None:
    """Such a game says only what is legal, so what a level brings is the player's to say."""
    game = hero.game
    if given.gain:
        fail(Spot(), "no-ranks", f"a level in {game.id} brings no choice for --gain to make")
    raises = given.stats(game)
    options = [Choice(name, weight=0) for name in game.stat_names]
    while not given.raises and (name := chooser.offer("Raise a stat by 1", options)):
        raises.append(name)
    for name in dict.fromkeys(raises):
        base = base_stat(hero.definition, game, name)
        assert isinstance(base, int)
        file.set(("stats", name), base + raises.count(name))
    for key, name in (("electives", given.elective), ("skills", given.learn)):
        if name:
            file.add((key,), name)
