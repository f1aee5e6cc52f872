"""What a hero may spend on stats, at the start and at each rank."""

from collections.abc import Mapping

from sheetgen.dice import LADDER, Die
from sheetgen.names import counted, series
from sheetgen.read.files import Hero, RankUp
from sheetgen.rules.ladder.values import base_die
from sheetgen.rules.tally import Tally

CODES = ("stat-budget", "unspent-budget", "superhuman-stat", "no-die", "stat-raise")

FACES_PER_RANK = 6
MORTAL_LIMIT = Die(12)


def budget(starting: int, rank: int) -> int:
    return starting + FACES_PER_RANK * (rank - 1)


def raised(die: Die) -> Die:
    return Die(LADDER[min(die.rung + 1, len(LADDER) - 1)])


def affordable(dice: Mapping[str, Die], faces: int) -> dict[str, int]:
    """The stats that can go up a step with these faces and no permission, and what each costs."""
    costs = {
        name: raised(die).faces - die.faces for name, die in dice.items() if die < MORTAL_LIMIT
    }
    return {name: cost for name, cost in costs.items() if cost <= faces}


def _check_dice(hero: Hero, tally: Tally) -> None:
    for name, (die, where) in hero.stats.items():
        if base_die(hero, name) > MORTAL_LIMIT:
            message = f"{name} {die} is superhuman; a mortal's limit is {MORTAL_LIMIT}"
            tally.flag("error", where, "superhuman-stat", message)
        elif die == Die(0):
            tally.flag("error", where, "no-die", f"{name} has no die", "Give it at least a D2.")


def _check_rank_ups(hero: Hero, tally: Tally) -> bool:
    needed, given = hero.rank - 1, len(hero.rank_ups)
    if given != needed:
        message = f"a rank {hero.rank} hero has gained {counted(needed, 'rank')}"
        message += f", but rank_ups lists {given or 'none'}"
        example = ", ".join(['"hp"', '"mp"'][n % 2] for n in range(min(needed, 6)))
        fix = f'Write rank_ups = [{example}]: "hp" is 2 HP and 1 MP, and "mp" is the reverse.'
        where = hero.at("rank_ups" if hero.given("rank_ups") else "rank")
        tally.report.error(
            where, "rank-ups", message, fix if needed else "Raise the rank to match."
        )
    return given == needed


def _undo(up: RankUp, dice: dict[str, Die], tally: Tally) -> int:
    """Take one rank-up back off the dice, and give the faces that it cost."""
    if up.raised is None:
        return FACES_PER_RANK
    where, cost = up.at("raised"), 0
    for name in dict.fromkeys(up.raised):
        if up.raised.count(name) > 1:
            message = f"{name} is raised twice, and a rank allows each stat one step"
            tally.flag("error", where, "stat-raise", message)
        if not dice[name].faces:
            tally.flag("error", where, "stat-raise", f"{name} is too low to have been raised here")
        cost += dice[name].faces - dice[name].stepped(-1).faces
        dice[name] = dice[name].stepped(-1)
    if cost > FACES_PER_RANK:
        message = f"these raises cost {cost} faces, and a rank gives {FACES_PER_RANK}"
        tally.flag("error", where, "stat-raise", message, "Raise fewer stats.")
    return cost


def _check_total(hero: Hero, dice: dict[str, Die], tally: Tally) -> bool:
    total = sum(die.faces for die in dice.values())
    allowed = budget(hero.house.starting_budget, hero.rank)
    spent = f"the stats total {total} faces"
    if total > allowed:
        message = f"{spent}, and rank {hero.rank} allows {allowed}"
        fix = f"Lower them by {total - allowed}."
        tally.flag("error", hero.at("stats"), "stat-budget", message, fix)
    elif can_raise := affordable(dice, allowed - total):
        fix = f"With the other {allowed - total} you could raise {series(can_raise)}."
        tally.flag("warning", hero.at("stats"), "unspent-budget", f"{spent} of {allowed}", fix)
    return total <= allowed


def check(hero: Hero, tally: Tally) -> None:
    _check_dice(hero, tally)
    rank_ups_fit = hero.sound("rank", "rank_ups") and _check_rank_ups(hero, tally)
    if not hero.sound("stats", "rank") or len(hero.stats) < len(tally.game.stat_names):
        return
    dice = {name: base_die(hero, name) for name in hero.stats}
    within_budget = _check_total(hero, dice, tally)
    if rank_ups_fit:
        start = sum(die.faces for die in dice.values())
        start -= sum(_undo(up, dice, tally) for up in reversed(hero.rank_ups))
        if within_budget and start > (allowed := hero.house.starting_budget):
            message = f"without these raises the stats began at {start} faces, not {allowed}"
            fix = "List every stat that was raised."
            tally.flag("error", hero.at("rank_ups"), "stat-raise", message, fix)
