"""The names that a formula can use, and what they stand for on one creature."""

from collections.abc import Mapping

from sheetgen.rules.builder import distinct, equipped
from sheetgen.rules.creature import Value
from sheetgen.schema import entries as e
from sheetgen.schema.creatures import CreatureEntry
from sheetgen.schema.entry import Entry
from sheetgen.schema.files import Hero
from sheetgen.schema.game import Game
from sheetgen.schema.system import Defaults


def base_stat(creature: CreatureEntry, game: Game, name: str) -> object:
    default = game.rules.stats[game.stat_names.index(name)].default
    return creature.stats[name].value if name in creature.stats else default


def fields(defaults: Defaults, entry: Entry | None, prefix: str = "") -> dict[str, object]:
    typed = entry.fields if entry else {}
    return {prefix + name: typed.get(name, default.value) for name, default in defaults.items()}


def of_creature(creature: CreatureEntry, game: Game) -> dict[str, object]:
    """Everything that is known before any value is worked out."""
    added = game.rules.added
    hero_class = creature.hero_class
    bases = {f"base {name}": base_stat(creature, game, name) for name in game.stat_names}
    own, other = added.heroes, added.monsters
    if not isinstance(creature, Hero):
        own, other = other, own
    return {
        **fields(other, None),
        **fields(own, creature),
        **fields(added.armor, next(iter(equipped(creature.armor)), None), "armor "),
        **fields(added.shields, next(iter(equipped(creature.shield)), None), "shield "),
        **fields(added.classes, hero_class, "class "),
        **fields(added.races, creature.race, "race "),
        **bases,
        "base stats": list(bases.values()),
        "level": creature.rank,
        "rank": creature.rank,
        "kind": creature.kind,
        "class name": hero_class.name if hero_class else "",
        "race name": creature.race.name if creature.race else "",
        "skill count": len(distinct(creature.skills)),
        "class skill count": (hero_class.skill_count if hero_class else None) or 0,
    }


def stat_aliases(game: Game, stat: str) -> dict[str, str]:
    """Where a formula is about one stat, `stat` and short names such as `Mod` mean that stat's."""
    short = {rule.name: f"{stat} {rule.name}" for rule in game.rules.values if rule.each_stat}
    return {"stat": stat, **short}


def of_stat(game: Game, stat: str, values: Mapping[str, Value]) -> dict[str, object]:
    aliases = stat_aliases(game, stat).items()
    return {short: values[name].amount if name in values else None for short, name in aliases}


def of_weapon(weapon: e.Weapon, game: Game, skill: object = None) -> dict[str, object]:
    own = fields(game.rules.added.weapons, weapon)
    return {**own, "skill": skill, "hands": weapon.hands, "ranged": weapon.ranged}
