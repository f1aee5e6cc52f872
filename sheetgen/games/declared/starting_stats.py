"""A new hero's stats. The game's own checks say which are legal."""

from collections.abc import Sequence

from sheetgen.dice import Dice, Die
from sheetgen.games.choosing import Chance, Choice, Chooser
from sheetgen.games.engine import NewHero
from sheetgen.problems import Problem
from sheetgen.schema.classes import HeroClass
from sheetgen.schema.game import Game
from sheetgen.schema.quantities import StatRule
from sheetgen.schema.value_types import OneDie, as_number

_TRIES = 12
_HEADROOM = 6  # above its start, for a stat that has no highest value
_MOST_STEPS = 400
_HEROIC_SHARE = 0.25  # of all the raises that there could be, where no check sets a budget


def _steps(stat: StatRule, game: Game) -> tuple[Sequence[int | str], int]:
    """What a hero's stat can be, from the lowest, and which of those it starts at."""
    ends = stat.range.of("hero")
    if isinstance(game.stat_type(stat), OneDie):
        sizes = [
            n for n in game.dice if n and (not ends or ends[0] <= n <= max(ends[1:], default=n))
        ]
        usual = stat.default.faces if isinstance(stat.default, Die) else None
        return [f"d{n}" for n in sizes or game.dice], sizes.index(usual) if usual in sizes else 0
    start = stat.default if isinstance(stat.default, int) else ends[0] if ends else 1
    low, high = ends[0] if ends else start, ends[1] if len(ends) > 1 else start + _HEADROOM
    return range(low, high + 1), min(max(start, low), high) - low


def usual_value(stat: StatRule, game: Game) -> int | str:
    steps, start = _steps(stat, game)
    return steps[start]


def _errors(problems: Sequence[Problem]) -> int:
    return sum(problem.level == "error" for problem in problems)


def _raise_by_chance(hero: NewHero, game: Game, order: list[str], chooser: Chooser) -> None:
    """Raise stats one at a time, the key ones most, for as long as the game's checks allow."""
    steps = {stat.name: _steps(stat, game)[0] for stat in game.rules.stats}
    starts = {stat.name: _steps(stat, game)[1] for stat in game.rules.stats}
    tops = {name: len(steps[name]) - 1 for name in steps}

    def problems_at(places: dict[str, int]) -> Sequence[Problem]:
        hero.stats = {name: steps[name][place] for name, place in places.items()}
        return hero.problems()

    has_budget = bool(problems_at(tops))
    for attempt in range(_TRIES):
        places = dict(starts) if attempt % 2 == 0 else dict.fromkeys(starts, 0)
        possible = sum(tops[name] - place for name, place in places.items())
        wanted = possible + len(places) if has_budget else round(possible * _HEROIC_SHARE)
        best, closed = problems_at(places), set[str]()
        for _ in range(min(_MOST_STEPS, wanted)):
            names = [name for name in order if name not in closed and places[name] < tops[name]]
            if not names:
                break
            name = chooser.pick(
                "Raise", [Choice(one, "", 0.62 ** order.index(one)) for one in names]
            )
            found = problems_at(places | {name: places[name] + 1})
            if _errors(found) > _errors(best) or (found and not best):
                closed.add(name)
            else:
                places[name], best = places[name] + 1, found
        if not problems_at(places) or (attempt == _TRIES - 1 and not _errors(best)):
            return


def _ask(hero: NewHero, stats: Sequence[StatRule], chooser: Chooser) -> None:
    """What `hero.stats` holds already is offered."""
    while chooser.is_person and stats:
        for stat in stats:
            for problem in hero.problems():
                chooser.tell(f"So far: {problem.message}.")
            span = " to ".join(map(str, stat.range.of("hero")))
            question = f"{stat.name} ({span})" if span else stat.name
            typed = chooser.words(question, str(hero.stats[stat.name]))
            hero.stats[stat.name] = typed if as_number(typed) is None else as_number(typed)
        if not _errors(hero.problems()):
            return
        chooser.tell("These stats are not allowed. Try again: Enter keeps a value.")


def choose_stats(hero: NewHero, game: Game, hero_class: HeroClass, chooser: Chooser) -> None:
    stats, names = game.rules.stats, game.stat_names
    others = chooser.random.sample(names, len(names)) if isinstance(chooser, Chance) else names
    order = list(dict.fromkeys([*hero_class.key_stats, *others]))
    hero.stats = {stat.name: usual_value(stat, game) for stat in stats}
    rolled = {stat.name: chooser.roll(stat.start) for stat in stats if isinstance(stat.start, Dice)}
    shared = zip(order, sorted(game.rules.stat_array, reverse=True), strict=False)
    for name, number in (*shared, *rolled.items()):
        hero.stats[name] = f"d{number}" if isinstance(hero.stats[name], str) else number
    if not isinstance(chooser, Chance):
        _ask(hero, stats, chooser)
    elif stats and not (rolled or game.rules.stat_array):
        _raise_by_chance(hero, game, order, chooser)
