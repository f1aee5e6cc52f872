"""Works out a creature, and checks it, in the order in which the rules build on each other."""

from sheetgen.games.ladder import attacks, budget, choices, gear, values
from sheetgen.games.ladder.keys import LadderHero
from sheetgen.problems import Report
from sheetgen.rules.builder import CreatureBuilder
from sheetgen.schema.game import Game


class LadderCalculator:
    codes = (*budget.CODES, *choices.CODES, *gear.CODES)
    most_adventures = max(values.ADVENTURES.values())

    def __init__(self, game: Game) -> None:
        self.game = game

    def derive(self, builder: CreatureBuilder) -> None:
        gear.mark_untrained(builder)
        values.settle(builder)
        attacks.list_attacks(builder)

    def check(self, builder: CreatureBuilder) -> None:
        gear.check_bonuses(builder)
        if isinstance(hero := builder.definition, LadderHero):
            budget.check(hero, builder)
            choices.check(hero, builder)
            gear.check(hero, builder)

    def fill_blank(self, builder: CreatureBuilder) -> None:
        """Every number depends on the stats."""

    def try_out(self, report: Report) -> None:
        """These rules are not a user's, so they have nothing to report."""

    def basis(self, name: str) -> str:
        return self.game.values[name][0].explain
