"""An encounter's odds, by the rule that its game or a pack gives for an attack.

Everyone makes their best attack, as often as they can, and each foe is as likely a target as any.
"""

import math
import operator
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from sheetgen.dice import Amount, Dice, Die, dice_in
from sheetgen.names import fold, match, plain_maths
from sheetgen.rules.chances import Chances, added, can_be_rolled, chances_of, of_two
from sheetgen.rules.creature import Creature, Document
from sheetgen.rules.multiattack import attacks_made
from sheetgen.rules.values import Edge, size
from sheetgen.schema.odds import OddsRule, Terms

_COMPARE = {
    "at least": operator.ge,
    "above": operator.gt,
    "at most": operator.le,
    "below": operator.lt,
}
_DICE = r"(\d{1,3}d\d{1,3}(?: ?[+-] ?\d{1,3}(?![\dd]))?)"
_MORE_DICE = re.compile(rf"\b(?:plus|and) (?:\d+ \()?{_DICE}")
_DAMAGE = re.compile(rf"{_DICE}|(?<![\w/])(\d{{1,3}}) (?:[a-z]+ )?damage")
_MOST_HEALTH_COUNTED = 1000  # above this, the mean damage is as good

type _Columns = Mapping[str, tuple[Amount, ...]]
"""Those of one attack, by folded name."""


class Side(NamedTuple):
    chance: float  # that one of its attacks hits
    each: Sequence[tuple[str, float]]  # the same, for each of its creatures
    damage: float  # in a round
    health: int
    rounds: float  # that it lasts: infinite, if it cannot be hurt


class Odds(NamedTuple):
    party: Side
    foes: Side
    left_out: Sequence[str]  # the names of those with no attack that can be worked out
    rule: OddsRule


class AttackInText(NamedTuple):
    name: str
    bonus: int
    damage: Sequence[Amount]  # to be added


class _Roll(NamedTuple):
    """Amounts to add. The first is at advantage if `edge` is 1, and at disadvantage if -1."""

    amounts: tuple[Amount, ...]
    edge: int = 0


class _Attacker(NamedTuple):
    creature: Creature
    columns: _Columns
    edge: int
    in_a_round: float


def rule_for(document: Document) -> OddsRule | None:
    """The encounter's own packs come last, and so win."""
    packs = [*document.packs, *document.catalog.packs]
    rules = [document.catalog.game.rules.odds, *(pack.odds for pack in packs)]
    return next(filter(None, reversed(rules)), None)


def _edge(edges: Iterable[Edge]) -> int:
    """Of those that always hold. One of each kind cancel."""
    kinds = {edge.is_advantage for edge in edges if not edge.when}
    return (True in kinds) - (False in kinds)


def _terms_of(amount: Amount) -> Sequence[Amount]:
    """Each size of dice in a sum. Some games write "d8+d8" for the better of two, so not that."""
    is_a_sum = isinstance(amount, str) and not re.search(r"(?<!\d)[dD]", amount)
    return (dice_in(amount) if is_a_sum else []) or [amount]


def _amounts(terms: Terms, creature: Creature, columns: _Columns) -> _Roll:
    amounts: list[Amount] = []
    edge = 0
    for term, _ in terms:
        if not isinstance(term, str):
            amounts.append(term)
        elif fold(term) in columns:
            amounts += columns[fold(term)]
        else:
            value = creature.value(term)
            edge = _edge(value.edges) if value and not amounts else edge
            amounts.append(value.amount if value else None)
    return _Roll(tuple(term for one in amounts for term in _terms_of(one)), edge)


def _damage_in(words: str) -> list[Amount]:
    """The first that is stated, and any that the same sentence adds to it without a save."""
    found = _DAMAGE.search(words)
    if not found:
        return []
    same_sentence = re.split(r"\. |;|\bmust\b", words[found.end() :])[0]
    more = map(Dice.parse, _MORE_DICE.findall(same_sentence)[:3])
    return [Dice.parse(found[1]) if found[1] else int(found[2]), *more]


def attacks_in_texts(creature: Creature, rule: OddsRule) -> Iterator[AttackInText]:
    """A bonus and its damage, from words such as "+4 to hit. Hit: 5 (1d6 + 2) plus 1d4 fire"."""
    attack = re.compile(rf"([+-]\d{{1,2}}) {re.escape(rule.in_text)}(.{{0,400}})", re.DOTALL)
    for entry in (one for held in creature.lists.values() for one in held):
        found = attack.search(plain_maths(entry.text))
        if found and (damage := _damage_in(found[2])):
            yield AttackInText(entry.name, int(found[1]), damage)


def _attacks(creature: Creature, rule: OddsRule) -> Iterator[tuple[str, _Columns, int]]:
    """The name, columns and edge of each. The last has none, for a rule that needs no weapon."""
    for line in (one for one in creature.attacks if one.cells):
        columns = {fold(cell.rule.name): (cell.amount,) for cell in line.cells}
        yield line.label, columns, _edge(line.edges)
    names = [fold(column.name) for column in creature.game.rules.attacks]
    if rule.in_text and len(names) > 1:
        for name, bonus, damage in attacks_in_texts(creature, rule):
            yield name, {names[0]: (bonus,), names[1]: tuple(damage)}, 0
    yield "", dict.fromkeys(names, (None,)), 0


def _multiattack(creature: Creature, rule: OddsRule) -> str:
    entries = (one for held in creature.lists.values() for one in held)
    named = (one for one in entries if match(one.name.partition("(")[0], [rule.multiattack]))
    return next((one.text for one in named), "") if rule.multiattack else ""


def _can_be_made(columns: _Columns, creature: Creature, rule: OddsRule) -> bool:
    needed = _amounts((*rule.roll, *rule.damage), creature, columns).amounts
    own_columns = (one for term, _ in rule.against for one in columns.get(fold(str(term)), ()))
    return all(map(can_be_rolled, (*needed, *own_columns)))


def _attackers(creature: Creature, targets: Sequence[Creature], rule: OddsRule) -> list[_Attacker]:
    """One for each attack that it makes. Given a choice, that deals these targets the most."""

    def damage(choice: _Attacker) -> float:
        return sum(one.count * _mean(_attack_on(one, choice, rule)[1]) for one in targets)

    choices: dict[str, _Attacker] = {}
    for name, columns, edge in _attacks(creature, rule):
        if _can_be_made(columns, creature, rule):
            choice = _Attacker(creature, columns, edge, 0)
            choices[name] = max(choices.get(name, choice), choice, key=damage)
    if not choices:
        return []
    choices[""] = max(choices.values(), key=damage)
    counts = [one for one in _amounts(rule.attacks, creature, {}).amounts if can_be_rolled(one)]
    usual = {"": sum(map(size, counts)) if counts else 1}
    made = attacks_made(_multiattack(creature, rule), list(choices)) or usual
    return [
        choices[name]._replace(in_a_round=times * creature.count)
        for name, times in made.items()
        if times * creature.count > 0
    ]


def _mean(chances: Chances) -> float:
    return sum(number * chance for number, chance in chances.items())


def _first_and_rest(roll: _Roll, rule: OddsRule, *, wants_high: bool) -> tuple[Chances, Chances]:
    first, *rest = map(chances_of, roll.amounts or (0,))
    if roll.edge and rule.advantage:
        first = of_two(first, keeps_higher=(roll.edge > 0) == wants_high)
    return first, added(rest)


def _only_dice(amount: Amount) -> Amount:
    if isinstance(amount, Dice):
        return Dice(amount.count, amount.faces)
    return amount if isinstance(amount, Die) else 0


def _hits(roll: _Roll, against: _Roll, rule: OddsRule) -> Mapping[tuple[int, bool], float]:
    """The chance of each kind of hit: by how many times it deals damage, and if it is critical."""
    if not rule.roll:
        return {(1, False): 1.0}
    is_high = rule.hits in ("at least", "above")
    first, rest = _first_and_rest(roll, rule, wants_high=is_high)
    opposed = added(_first_and_rest(against, rule, wants_high=is_high))
    hits: dict[tuple[int, bool], float] = defaultdict(float)
    for shown in (one for one in first if one != rule.always_misses):
        for total, chance in added([{shown: first[shown]}, rest]).items():
            for other, its_chance in opposed.items():
                if shown == rule.always_hits or _COMPARE[rule.hits](total, other):
                    times = max(1, total // max(other, 1)) if rule.per_multiple else 1
                    hits[times, shown == rule.critical] += chance * its_chance
    return hits


@lru_cache(maxsize=4096)
def _one_attack(
    roll: _Roll, against: _Roll, damage: _Roll, less: _Roll, rule: OddsRule
) -> tuple[float, Chances]:
    """Its chance to hit, and the chance of each amount of damage above 0."""
    hits, dealt = _hits(roll, against, rule), defaultdict[int, float](float)
    soaked = {-number: chance for number, chance in added(map(chances_of, less.amounts)).items()}
    for (times, is_critical), chance in hits.items():
        rolled = [*damage.amounts, *(map(_only_dice, damage.amounts) if is_critical else ())]
        whole = {times * number: p for number, p in added(map(chances_of, rolled)).items()}
        for number, its_chance in added([whole, soaked]).items():
            if number > 0:
                dealt[number] += chance * its_chance
    return sum(hits.values()), dealt


def _attack_on(target: Creature, attacker: _Attacker, rule: OddsRule) -> tuple[float, Chances]:
    own, columns = attacker.creature, attacker.columns
    roll = _amounts(rule.roll, own, columns)._replace(edge=attacker.edge)
    less = _Roll(tuple(filter(can_be_rolled, _amounts(rule.less, target, {}).amounts)))
    against, damage = _amounts(rule.against, target, columns), _amounts(rule.damage, own, columns)
    return _one_attack(roll, against, damage, less, rule)


@lru_cache(maxsize=4096)
def attacks_to_fell(health: int, dealt: tuple[tuple[int, float], ...]) -> float:
    """On average. Damage beyond what a target has left is wasted."""
    hurts = sum(chance for _, chance in dealt)
    if not hurts:
        return math.inf if health else 0
    if health > _MOST_HEALTH_COUNTED:
        return health / sum(number * chance for number, chance in dealt)
    needed = [0.0]
    for left in range(1, health + 1):
        later = sum(chance * needed[left - number] for number, chance in dealt if number < left)
        needed.append((1 + later) / hurts)
    return needed[health]


def _health(creature: Creature, rule: OddsRule) -> int | None:
    value = creature.value(rule.health.value)
    return value.left if value and isinstance(value.left, int) else None


def _can_be_attacked(creature: Creature, rule: OddsRule) -> bool:
    of_attacks = {fold(column.name): () for column in creature.game.rules.attacks}
    against = _amounts(rule.against, creature, of_attacks).amounts
    return _health(creature, rule) is not None and all(map(can_be_rolled, against))


def _assault(attackers: Sequence[_Attacker], targets: Sequence[Creature], rule: OddsRule) -> Side:
    """The attackers' chances and damage, with the targets' health and how long they last."""
    in_a_round, heads = sum(one.in_a_round for one in attackers), sum(one.count for one in targets)
    chances, damage, needed = [0.0 for _ in attackers], 0.0, 0.0
    for target in targets:
        dealt: dict[int, float] = defaultdict(float)
        for index, attacker in enumerate(attackers):
            chance, amounts = _attack_on(target, attacker, rule)
            chances[index] += chance * target.count / heads
            for number, its_chance in amounts.items():
                dealt[number] += its_chance * attacker.in_a_round / in_a_round
        damage += _mean(dealt) * in_a_round * target.count / heads
        needed += target.count * attacks_to_fell(_health(target, rule) or 0, tuple(dealt.items()))
    made, hits = defaultdict[Creature, float](float), defaultdict[Creature, float](float)
    for attacker, chance in zip(attackers, chances, strict=True):
        made[attacker.creature] += attacker.in_a_round
        hits[attacker.creature] += attacker.in_a_round * chance
    return Side(
        chance=sum(hits.values()) / in_a_round,
        each=[(one.name, hits[one] / made[one]) for one in made],
        damage=damage,
        health=sum(one.count * (_health(one, rule) or 0) for one in targets),
        rounds=needed / in_a_round,
    )


def odds_of(encounter: Document) -> Odds | None:
    """None, if no rule is given, or if either side has no one to attack or to be attacked."""
    rule = rule_for(encounter)
    if rule is None or not encounter.members:
        return None
    sides = (encounter.members, encounter.creatures)
    heroes, foes = ([one for one in side if _can_be_attacked(one, rule)] for side in sides)
    attackers = {one: _attackers(one, foes, rule) for one in heroes}
    attackers |= {one: _attackers(one, heroes, rule) for one in foes}
    ours, theirs = ([each for one in side for each in attackers[one]] for side in (heroes, foes))
    if not (ours and theirs):
        return None
    by_us, by_them = _assault(ours, foes, rule), _assault(theirs, heroes, rule)
    return Odds(
        party=by_us._replace(health=by_them.health, rounds=by_them.rounds),
        foes=by_them._replace(health=by_us.health, rounds=by_us.rounds),
        left_out=[one.name for side in sides for one in side if not attackers.get(one)],
        rule=rule,
    )


def percent(chance: float) -> str:
    """To a tenth, and never 0% or 100% for what is only nearly so."""
    exact = round(100 * chance, 9)
    tenths = math.floor(exact * 10 + 0.5) / 10
    return f"{min(max(tenths, 0.1), 99.9) if 0 < exact < 100 else tenths:g}%"
