"""What a hero may spend on stats, at the start and at each rank."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from sheetgen.dice import Die
from sheetgen.games.ladder.dice import LADDER, d
from sheetgen.games.ladder.keys import LadderHero, rulings
from sheetgen.games.ladder.values import base_die
from sheetgen.names import counted, series
from sheetgen.rules.builder import CreatureBuilder
from sheetgen.rules.creature import Budget

CODES = ("stat-budget", "unspent-budget", "superhuman-stat", "no-die", "stat-raise")

FACES_PER_RANK = 6
MORTAL_LIMIT = d(12)


def budget(starting: int, rank: int) -> int:
    return starting + FACES_PER_RANK * (rank - 1)


def raised(die: Die) -> Die:
    return d(LADDER[min(die.rung + 1, len(LADDER) - 1)])


def affordable(dice: Mapping[str, Die], faces: int) -> dict[str, int]:
    """The stats that can go up a step with these faces and no permission, and what each costs."""
    costs = {
        name: raised(die).faces - die.faces for name, die in dice.items() if die < MORTAL_LIMIT
    }
    return {name: cost for name, cost in costs.items() if cost <= faces}


def _check_dice(hero: LadderHero, builder: CreatureBuilder) -> None:
    for name, (die, where) in hero.stats.items():
        if base_die(hero, name) > MORTAL_LIMIT:
            message = f"{name} {die} is superhuman; a mortal's limit is {MORTAL_LIMIT}"
            builder.flag("error", where, "superhuman-stat", message)
        elif die == d(0):
            builder.flag("error", where, "no-die", f"{name} has no die", "Give it at least a D2.")


def _check_rank_ups(hero: LadderHero, builder: CreatureBuilder) -> bool:
    needed, given = hero.rank - 1, len(hero.rank_ups)
    if given != needed:
        message = f"a rank {hero.rank} hero has gained {counted(needed, 'rank')}"
        message += f", but rank_ups lists {given or 'none'}"
        example = ", ".join(['"hp"', '"mp"'][n % 2] for n in range(min(needed, 6)))
        fix = f'Write rank_ups = [{example}]: "hp" is 2 HP and 1 MP, and "mp" is the reverse.'
        where = hero.at("rank_ups" if hero.given("rank_ups") else "rank")
        builder.report.error(
            where, "rank-ups", message, fix if needed else "Raise the rank to match."
        )
    return given == needed


type History = Sequence[Sequence[str] | None]
"""The stats that were raised at each rank gained. None: the file does not say."""


def _faults(
    dice: Mapping[str, Die], history: History, start: int
) -> Iterator[tuple[int | None, str]]:
    """Takes each rank-up back off the dice. Gives each fault, with the index of its rank-up."""
    dice = dict(dice)
    total = sum(die.faces for die in dice.values())
    for index, names in reversed(list(enumerate(history))):
        cost = FACES_PER_RANK if names is None else 0
        for name, times in Counter(names).items():
            if times > 1:
                yield index, f"{name} is raised twice, and a rank allows each stat one step"
            if not dice[name].faces:
                yield index, f"{name} is too low to have been raised here"
            cost += dice[name].faces - dice[name].stepped(-1).faces
            dice[name] = dice[name].stepped(-1)
        if cost > FACES_PER_RANK:
            yield index, f"these raises cost {cost} faces, and a rank gives {FACES_PER_RANK}"
        total -= cost
    if total > start:
        yield None, f"without these raises the stats began at {total} faces, not {start}"


def _rank_for_raise(stat: str, dice: Mapping[str, Die], history: History, start: int) -> int | None:
    """A rank at which the stat could have gone up one more step. 1 if no list needs to say so."""
    higher = {**dice, stat: raised(dice[stat])}
    if not any(_faults(higher, history, start)):
        return 1
    for index, names in reversed(list(enumerate(history))):
        if names is not None and stat not in names:
            changed = [*history[:index], [*names, stat], *history[index + 1 :]]
            if not any(_faults(higher, changed, start)):
                return index + 2
    return None


def _check_unspent(
    hero: LadderHero, dice: Mapping[str, Die], history: History, builder: CreatureBuilder
) -> None:
    start = rulings(hero.house).starting_budget
    total, allowed = sum(die.faces for die in dice.values()), budget(start, hero.rank)
    ranks = {
        stat: _rank_for_raise(stat, dice, history, start)
        for stat in affordable(dice, allowed - total)
    }
    raises = [
        stat if rank == 1 else f"{stat} (list it as raised for rank {rank})"
        for stat, rank in ranks.items()
        if rank
    ]
    if raises:
        message = f"the stats total {total} faces of {allowed}"
        fix = f"With the other {allowed - total} you could raise {series(raises)}."
        builder.flag("warning", hero.at("stats"), "unspent-budget", message, fix)


def check(hero: LadderHero, builder: CreatureBuilder) -> None:
    _check_dice(hero, builder)
    rank_ups_fit = hero.sound("rank", "rank_ups") and _check_rank_ups(hero, builder)
    if not hero.sound("stats", "rank") or len(hero.stats) < len(builder.game.stat_names):
        return
    dice = {name: base_die(hero, name) for name in hero.stats}
    start = rulings(hero.house).starting_budget
    total, allowed = sum(die.faces for die in dice.values()), budget(start, hero.rank)
    builder.budgets["stats"] = Budget(total, allowed, "faces spent")
    if total > allowed:
        message = f"the stats total {total} faces, and rank {hero.rank} allows {allowed}"
        fix = f"Lower them by {total - allowed}."
        builder.flag("error", hero.at("stats"), "stat-budget", message, fix)
    history = [up.raised for up in hero.rank_ups] if rank_ups_fit else [None] * (hero.rank - 1)
    _check_unspent(hero, dice, history, builder)
    for index, message in _faults(dice, history, start):
        if index is not None:
            fix = "Raise fewer stats." if "cost" in message else ""
            builder.flag("error", hero.rank_ups[index].at("raised"), "stat-raise", message, fix)
        elif total <= allowed:
            fix = "List every stat that was raised."
            builder.flag("error", hero.at("rank_ups"), "stat-raise", message, fix)
