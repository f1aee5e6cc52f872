"""When a formula fails, finds whose mistake it is: the game's, or the creature's own file's."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from sheetgen.dice import Dice, Die
from sheetgen.games.declared.arithmetic import FormulaError
from sheetgen.names import fold, match
from sheetgen.rules.builder import CreatureBuilder
from sheetgen.rules.values import Value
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


def _word_for(die: Die, formula: Typed[str], values: Mapping[str, Value]) -> str:
    """What the formula calls a die, passing over any that is already in faces()."""
    words = re.findall(r"\w+", re.sub(r"faces\(\w+\)", "", formula.value))
    for word in words:
        if (name := match(word, values)) and values[name].amount == die:
            return str(word)
    return "stat" if "stat" in words else ""


def report_fault(error: FormulaError, formula: Typed[str], builder: CreatureBuilder) -> None:
    creature, game, report = builder.definition, builder.game, builder.report
    code, message, fix = error.args
    if isinstance(error.culprit, Die):  # only the game can make a stat a die
        if word := _word_for(error.culprit, formula, builder.values):
            message, fix = f"{word} is a die, not a number", f"For its size, write faces({word})."
        report.error(formula.where, code, message, fix)
        return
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
