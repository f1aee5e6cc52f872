"""Stats, REF, Defense, AP, HP and MP."""

from collections.abc import Callable

from sheetgen.dice import Die
from sheetgen.games.ladder.dice import d, nearest
from sheetgen.games.ladder.entries import LadderArmor, LadderEntry, only
from sheetgen.games.ladder.keys import LadderHero, rulings
from sheetgen.names import series
from sheetgen.rules.builder import CreatureBuilder, equipped
from sheetgen.rules.values import ROUNDED_DOWN, Adjustment, Edge
from sheetgen.schema.creatures import CreatureEntry
from sheetgen.schema.entry import Entry

ORDINARY = d(4)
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


def base_die(creature: CreatureEntry, stat: str) -> Die:
    """A stat before modifiers, which is what budgets and permissions go by."""
    die = creature.stats[stat].value if stat in creature.stats else ORDINARY
    assert isinstance(die, Die)
    return die


def die_of(builder: CreatureBuilder, name: str) -> Die:
    die = builder.values[name].amount
    assert isinstance(die, Die)
    return die


def _settle(
    builder: CreatureBuilder, name: str, base: Die | int, basis: str, *parts: Adjustment
) -> None:
    builder.settle(name, builder.game.values[name][0], base, basis, parts)


def _stats(builder: CreatureBuilder) -> None:
    own = builder.definition
    missing = [name for name in builder.game.stat_names if name not in own.stats]
    if missing and isinstance(own, LadderHero) and own.sound("stats"):
        message = f"a hero needs a die for {series(missing, 'and')}"
        fix = f'Under [stats], add a line for each, such as {missing[0]} = "d6".'
        builder.report.error(own.at("stats"), "missing-key", message, fix)
    for stat in builder.game.rules.stats:
        builder.settle(stat.name, stat, base_die(own, stat.name))


def _reflexes(builder: CreatureBuilder) -> None:
    basis, combine = _REFLEXES[rulings(builder.definition.house).reflexes]
    faces = die_of(builder, "DEX").faces, die_of(builder, "INT").faces
    die = max(nearest(combine(*faces)), d(2)) if any(faces) else d(0)
    _settle(builder, "REF", die, basis)


def _defense(builder: CreatureBuilder) -> None:
    own = builder.definition
    choices: list[tuple[int, Entry]] = [
        *(
            (one.natural_armor, one)
            for one in only(LadderEntry, builder.active)
            if one.natural_armor is not None
        ),
        *(
            (one.bonus, one)
            for one in only(LadderArmor, equipped(own.armor))
            if one.bonus is not None
        ),
    ]
    bonus, armor = max(
        choices, key=lambda pair: pair[0], default=(rulings(own.house).unarmored_bonus, None)
    )
    parts = [Adjustment(armor.name if armor else "unarmored", bonus, is_usual=not armor)]
    if not equipped(own.armor):
        parts += [
            Adjustment(one.name, one.unarmored)
            for one in only(LadderEntry, builder.active)
            if one.unarmored
        ]
    _settle(builder, "Defense", die_of(builder, "FOR"), "{FOR}", *parts)
    if armor in builder.untrained:
        defense = builder.values["Defense"]
        builder.values["Defense"] = defense._replace(edges=(*defense.edges, UNTRAINED))


def _hero_pools(hero: LadderHero, builder: CreatureBuilder) -> None:
    for pool, stat in (("HP", "FOR"), ("MP", "INT")):
        gained = sum(2 if up.gain == pool.lower() else 1 for up in hero.rank_ups)
        parts = [Adjustment("rank-ups", gained, is_usual=True)] if gained else []
        _settle(builder, pool, die_of(builder, stat).faces, f"{{{stat}}}", *parts)
    builder.adventures = ADVENTURES.get(hero.rank, 0)


def _monster_pools(rank: int, builder: CreatureBuilder) -> None:
    quarters = _QUARTERS_OF_HP[min(rank, len(_QUARTERS_OF_HP) - 1)]
    basis = "{FOR} \u00d7 " + _FRACTIONS[quarters] if quarters in _FRACTIONS else "{FOR}"
    _settle(builder, "HP", die_of(builder, "FOR").faces * quarters // 4, basis)
    if divisor := _MP_DIVISORS[min(rank, len(_MP_DIVISORS) - 1)]:
        basis = f"{{INT}} ÷ {divisor}" + (ROUNDED_DOWN if divisor > 1 else "")
        _settle(builder, "MP", die_of(builder, "INT").faces // divisor, basis)
    else:
        _settle(builder, "MP", 0, "")


def settle(builder: CreatureBuilder) -> None:
    own = builder.definition
    _stats(builder)
    _reflexes(builder)
    _defense(builder)
    _settle(builder, "AP", 1 + die_of(builder, "DEX").faces // 4, "1 + {DEX} ÷ 4" + ROUNDED_DOWN)
    if isinstance(own, LadderHero):
        _hero_pools(own, builder)
    else:
        _monster_pools(0 if own.kind == "npc" else own.rank, builder)
    actions = builder.values["AP"]
    if isinstance(actions.amount, int) and actions.amount < 0:
        builder.values["AP"] = actions._replace(amount=0)
