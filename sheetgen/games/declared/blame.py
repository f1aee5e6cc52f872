"""When a formula fails, finds whose mistake it is: the game's, or the creature's own file's."""

from collections.abc import Iterator
from typing import NamedTuple

from sheetgen.dice import Dice
from sheetgen.games.declared.arithmetic import FormulaError
from sheetgen.names import fold
from sheetgen.problems import Report
from sheetgen.schema.creatures import CreatureEntry
from sheetgen.schema.game import Game
from sheetgen.schema.places import Where
from sheetgen.schema.value_types import Typed


class _Given(NamedTuple):
    name: str
    value: object
    where: Where
    usual: object = None


def _given(creature: CreatureEntry, game: Game) -> Iterator[_Given]:
    """The values that the creature brings to formulas."""
    for entry in creature.within():
        for name, value in entry.fields.items():
            yield _Given(name, value, entry.at(name), game.fields[entry.LIST][name].default)
    for name, (value, where) in (*creature.overrides.items(), *creature.stats.items()):
        yield _Given(name, value, where)


def _is_culprit(given: _Given, error: FormulaError, formula: Typed[str]) -> bool:
    """Words are known by themselves. A number could be anything, unless the formula names it."""
    is_named = fold(given.name) in fold(formula.value)
    return given.value == error.culprit and (is_named or isinstance(given.value, str | Dice))


def report_fault(
    error: FormulaError, formula: Typed[str], creature: CreatureEntry, game: Game, report: Report
) -> None:
    code, message, fix = error.args
    given = next((one for one in _given(creature, game) if _is_culprit(one, error, formula)), None)
    is_the_games_own = isinstance(error.culprit, Dice) and given and isinstance(given.usual, Dice)
    if given is None or (is_the_games_own and code != "missing-row"):
        report.error(formula.where, code, f"{message} (for {creature.name})", fix)
    elif code == "missing-row":
        report.error(given.where, code, f"{given.name}: {message}", error.choices or fix)
    elif isinstance(given.usual, Dice):
        message = f'{given.name} must be dice, not "{given.value}"'
        fix = f'Write it like "{given.usual}" or "2d6+1", and put any other words in text.'
        report.error(given.where, "bad-dice", message, fix)
    else:
        message = f'{given.name} is used in a sum, so it cannot be "{given.value}"'
        report.error(given.where, "bad-value", message, 'Give a number, or dice such as "2d6+1".')
