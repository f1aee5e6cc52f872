"""The errors in a text that was refused, and so has no lines that a user could look at."""

from collections.abc import Iterable
from dataclasses import replace

from sheetgen.problems import Problem, ProblemError, Spot
from sheetgen.schema.game import Game
from sheetgen.schema.places import Where


def _moved(problem: Problem, spot: Spot, fix: str) -> Problem:
    return Problem(problem.level, problem.code, problem.message, fix, *spot)


def errors_in(problems: Iterable[Problem], file: str) -> list[Problem]:
    """Those in other files, such as a pack, keep their lines."""
    return [
        _moved(problem, Spot(file), problem.fix) if problem.file == file else problem
        for problem in problems
        if problem.level == "error"
    ]


def with_outcome(errors: list[Problem], outcome: str) -> ProblemError:
    *others, last = errors
    return ProblemError([*others, replace(last, fix=f"{last.fix}\n{outcome}".strip())])


def _cause(problem: Problem, game: Game, kind: str) -> tuple[Where, str] | None:
    """The key of the system file that led to a problem, and what to do about it."""
    rules = game.rules
    check = next((one for one in rules.checks if one.code == problem.code), None)
    if kind == "hero" and problem.key_path[:1] == ("stats",):
        stats = [one for one in rules.stats if one.name in problem.key_path[1:]] or rules.stats
        if rolled := next((one for one in stats if one.start), None):
            fix = "These dice can roll what the game does not allow. Try again, or change them."
            return rolled.at("start"), fix
        if rules.stat_array:
            rule = f"the check {check.code}" if check else "what the stats allow"
            return rules.at("stat_array"), f"A new hero gets these stats. Change them, or {rule}."
    if check:
        return check.require.where, f"A new {kind} fails this check. Change it, or the defaults."
    return None


def blamed_on_game(problems: Iterable[Problem], file: str, game: Game, kind: str) -> list[Problem]:
    """A new file holds what its game starts it with, so a user's own game is what to mend."""
    errors = []
    for problem in problems:
        if problem.file == file and not game.bundled_as and (cause := _cause(problem, game, kind)):
            where, fix = cause
            errors.append(_moved(problem, where.spot(), fix))
        else:
            errors.append(problem)
    return errors_in(errors, file)
