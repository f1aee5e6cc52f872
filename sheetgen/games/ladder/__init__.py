"""The game `ladder`, in which every stat is a die and every bonus is a step."""

from collections.abc import Mapping

from sheetgen.games.choosing import Chooser
from sheetgen.games.engine import Advance, HeroFile, NewHero
from sheetgen.games.ladder import advancing, creating
from sheetgen.games.ladder.calculator import LadderCalculator
from sheetgen.games.ladder.keys import KEYS, LadderClass
from sheetgen.read.catalog import Catalog
from sheetgen.rules.creature import Creature
from sheetgen.schema.classes import HeroClass
from sheetgen.schema.game import Game


class LadderEngine:
    keys = KEYS
    paragraphs = (
        {
            **dict.fromkeys(("system", "name", "player", "class", "rank", "race"), ""),
            "packs": "Where abilities and gear come from. The starter pack is unofficial.",
            "rank_ups": "One for each rank gained. `sheetgen rank-up` adds the next.",
        },
        {
            "combat_skills": "Beyond those that come with the class.",
            **dict.fromkeys(("skills", "traits", "flaws", "hooks"), ""),
            "electives": "Borrowed from other classes: see `sheetgen list abilities`.",
        },
        {
            "weapons": 'A name, or a table: { name = "Old Faithful", base = "Sword" }.',
            **dict.fromkeys(("armor", "shield", "gear", "companions"), ""),
        },
    )

    def calculator(self, catalog: Catalog) -> LadderCalculator:
        return LadderCalculator(catalog.game)

    def create(
        self, hero: NewHero, catalog: Catalog, hero_class: HeroClass, rank: int, chooser: Chooser
    ) -> None:
        assert isinstance(hero_class, LadderClass)
        creating.create(hero, catalog, hero_class, rank, chooser)

    def advance(
        self, file: HeroFile, hero: Creature, catalog: Catalog, given: Advance, chooser: Chooser
    ) -> None:
        advancing.advance(file, hero, catalog, given, chooser)

    def usual_stats(self, game: Game) -> Mapping[str, object]:
        return dict.fromkeys(game.stat_names, "d6")

    def usual_weapon(self, game: Game) -> Mapping[str, object]:
        return {"bonus": 0}


ENGINE = LadderEngine()
