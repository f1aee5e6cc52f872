"""Stats, REF, Defense, AP, HP and MP."""

from collections.abc import Callable

from sheetgen.dice import Die
from sheetgen.names import series
from sheetgen.read import entries as e
from sheetgen.read.files import Hero
from sheetgen.rules.model import Edge, Part
from sheetgen.rules.tally import Tally, equipped

ORDINARY = Die(4)
UNTRAINED = Edge(False, "")

_REFLEXES: dict[str, tuple[str, Callable[[int, int], float]]] = {
    "mean": ("mean of {DEX}, {INT}", lambda a, b: (a + b) / 2),
    "mean-rounded-down": ("mean of {DEX}, {INT}", lambda a, b: (a + b) // 2),
    "lower": ("lower of {DEX}, {INT}", min),
    "higher": ("higher of {DEX}, {INT}", max),
    "sum": ("{DEX} + {INT}", lambda a, b: a + b),
}
_QUARTERS_OF_HP = (2, 2, 3, 4, 5, 6, 7, 8)  # by monster rank, from 0 to 7 and above
_FRACTIONS = {2: "½", 3: "¾", 5: "1¼", 6: "1½", 7: "1¾", 8: "2"}
_MP_DIVISORS = (0, 8, 4, 2)  # by monster rank, from 0 to 3 and above
ADVENTURES = {1: 5, 2: 10, 3: 15}


def base_die(creature: e.Creature, stat: str) -> Die:
    """A stat before modifiers, which is what budgets and permissions go by."""
    die = creature.stats[stat].value if stat in creature.stats else ORDINARY
    assert isinstance(die, Die)
    return die


def die_of(tally: Tally, name: str) -> Die:
    die = tally.values[name].amount
    assert isinstance(die, Die)
    return die


def _settle(tally: Tally, name: str, base: Die | int, basis: str, *parts: Part) -> None:
    tally.settle(name, tally.game.values[name][0], base, basis, parts)


def _stats(tally: Tally) -> None:
    own = tally.definition
    missing = [name for name in tally.game.stat_names if name not in own.stats]
    if missing and isinstance(own, Hero) and own.sound("stats"):
        message = f"a hero needs a die for {series(missing, 'and')}"
        fix = f'Under [stats], add a line for each, such as {missing[0]} = "d6".'
        tally.report.error(own.at("stats"), "missing-key", message, fix)
    for stat in tally.game.rules.stats:
        tally.settle(stat.name, stat, base_die(own, stat.name))


def _reflexes(tally: Tally) -> None:
    basis, combine = _REFLEXES[tally.definition.house.reflexes]
    faces = die_of(tally, "DEX").faces, die_of(tally, "INT").faces
    die = max(Die.nearest(combine(*faces)), Die(2)) if any(faces) else Die(0)
    _settle(tally, "REF", die, basis)


def _defense(tally: Tally) -> None:
    own = tally.definition
    choices: list[tuple[int, e.Entry]] = [
        *((one.natural_armor, one) for one in tally.active if one.natural_armor is not None),
        *((one.bonus, one) for one in equipped(own.armor) if one.bonus is not None),
    ]
    bonus, armor = max(choices, key=lambda pair: pair[0], default=(own.house.unarmored_bonus, None))
    parts = [Part(armor.name if armor else "unarmored", bonus)]
    if not equipped(own.armor):
        parts += [Part(one.name, one.unarmored) for one in tally.active if one.unarmored]
    _settle(tally, "Defense", die_of(tally, "FOR"), "{FOR}", *parts)
    if armor in tally.untrained:
        defense = tally.values["Defense"]
        tally.values["Defense"] = defense._replace(edges=(*defense.edges, UNTRAINED))


def _hero_pools(hero: Hero, tally: Tally) -> None:
    for pool, stat in (("HP", "FOR"), ("MP", "INT")):
        gained = sum(2 if up.gain == pool.lower() else 1 for up in hero.rank_ups)
        parts = [Part("rank-ups", gained)] if gained else []
        _settle(tally, pool, die_of(tally, stat).faces, f"{{{stat}}}", *parts)
    tally.adventures = ADVENTURES.get(hero.rank, 0)


def _monster_pools(rank: int, tally: Tally) -> None:
    quarters = _QUARTERS_OF_HP[min(rank, len(_QUARTERS_OF_HP) - 1)]
    basis = "{FOR} \u00d7 " + _FRACTIONS[quarters] if quarters in _FRACTIONS else "{FOR}"
    _settle(tally, "HP", die_of(tally, "FOR").faces * quarters // 4, basis)
    if divisor := _MP_DIVISORS[min(rank, len(_MP_DIVISORS) - 1)]:
        _settle(tally, "MP", die_of(tally, "INT").faces // divisor, f"{{INT}} ÷ {divisor}")
    else:
        _settle(tally, "MP", 0, "")


def settle(tally: Tally) -> None:
    own = tally.definition
    _stats(tally)
    _reflexes(tally)
    _defense(tally)
    _settle(tally, "AP", 1 + die_of(tally, "DEX").faces // 4, "1 + {DEX} ÷ 4")
    if isinstance(own, Hero):
        _hero_pools(own, tally)
    else:
        _monster_pools(0 if own.kind == "npc" else own.rank, tally)
    actions = tally.values["AP"]
    if isinstance(actions.amount, int) and actions.amount < 0:
        tally.values["AP"] = actions._replace(amount=0)
