"""The game `ladder`, in which every stat is a die and every bonus is a step."""

from sheetgen.problems import Report
from sheetgen.read.files import Hero
from sheetgen.read.system import Game
from sheetgen.rules.ladder import attacks, budget, choices, gear, values
from sheetgen.rules.tally import Tally


class Ladder:
    codes = (*budget.CODES, *choices.CODES, *gear.CODES)
    most_adventures = max(values.ADVENTURES.values())

    def __init__(self, game: Game) -> None:
        self.game = game

    def derive(self, tally: Tally) -> None:
        gear.mark_untrained(tally)
        values.settle(tally)
        attacks.list_attacks(tally)

    def check(self, tally: Tally) -> None:
        gear.check_bonuses(tally)
        if isinstance(hero := tally.definition, Hero):
            budget.check(hero, tally)
            choices.check(hero, tally)
            gear.check(hero, tally)

    def try_out(self, report: Report) -> None:
        """These rules are not a user's, so they have nothing to report."""

    def basis(self, name: str) -> str:
        return self.game.values[name][0].explain
