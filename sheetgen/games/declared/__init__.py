"""The one engine for every game that is declared in a system file.

What makes and advances heroes is imported lazily, since `check` needs none of it.
"""

from collections.abc import Mapping

from sheetgen.dice import Dice
from sheetgen.games.choosing import Chooser
from sheetgen.games.declared.calculator import DeclaredCalculator
from sheetgen.games.engine import Advance, HeroFile, NewHero
from sheetgen.read.catalog import Catalog
from sheetgen.rules.creature import Creature
from sheetgen.schema.classes import HeroClass
from sheetgen.schema.entries import Skill
from sheetgen.schema.game import Game, OwnKeys
lazy from sheetgen.games.declared import advancing, creating
lazy from sheetgen.games.declared.starting_stats import usual_value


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
        creating.create(hero, catalog, hero_class, rank, chooser)

    def advance(
        self, file: HeroFile, hero: Creature, catalog: Catalog, given: Advance, chooser: Chooser
    ) -> None:
        advancing.advance(file, hero, catalog, given, chooser)

    def usual_stats(self, game: Game) -> Mapping[str, object]:
        return {stat.name: usual_value(stat, game) for stat in game.rules.stats}

    def usual_weapon(self, game: Game) -> Mapping[str, object]:
        fields = game.fields["weapons"].values()
        if dice := [one.name for one in fields if one.type == "dice" and not one.hidden]:
            return {dice[0]: "1d6"}
        formulas = [column.formula.value for column in game.rules.attacks if column.formula]
        only = game.field("weapons", formulas[0]) if len(formulas) == 1 else None
        if only and isinstance(only.default, Dice):  # an attack is only its dice, and needs no stat
            return {only.name: "1d6"}
        return {"stat": game.stat_names[0]} if game.stat_names else {}


ENGINE = DeclaredEngine()
