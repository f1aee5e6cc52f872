"""The one engine for every game that is declared in a system file."""

from collections.abc import Mapping

from sheetgen.games.choosing import Chooser
from sheetgen.games.declared import career
from sheetgen.games.declared.calculator import DeclaredCalculator
from sheetgen.games.engine import Advance, HeroFile, NewHero
from sheetgen.read.catalog import Catalog
from sheetgen.rules.creature import Creature
from sheetgen.schema.classes import HeroClass
from sheetgen.schema.entries import Skill
from sheetgen.schema.game import Game, OwnKeys


class DeclaredEngine:
    keys = OwnKeys()
    paragraphs = (
        dict.fromkeys(("system", "name", "player", "class", "rank", "level", "race", "packs"), ""),
        dict.fromkeys(("skills", "traits", "flaws", "hooks"), ""),
        dict.fromkeys(("weapons", "armor", "shield", "gear", "companions"), ""),
    )

    def calculator(self, catalog: Catalog) -> DeclaredCalculator:
        return DeclaredCalculator(catalog.game, catalog.all(Skill))

    def create(
        self, hero: NewHero, catalog: Catalog, hero_class: HeroClass, rank: int, chooser: Chooser
    ) -> None:
        career.create(hero, catalog, hero_class, chooser)

    def advance(
        self, file: HeroFile, hero: Creature, catalog: Catalog, given: Advance, chooser: Chooser
    ) -> None:
        career.advance(file, hero, given, chooser)

    def usual_stats(self, game: Game) -> Mapping[str, object]:
        return {stat.name: career.usual_value(stat) for stat in game.rules.stats}

    def usual_weapon(self, game: Game) -> Mapping[str, object]:
        return {"stat": game.stat_names[0]}


ENGINE = DeclaredEngine()
