"""The attack table: each weapon, each other way to hold one, and bare hands."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sheetgen.dice import Die
from sheetgen.games.ladder.entries import Grip, LadderEntry, LadderWeapon, only
from sheetgen.games.ladder.gear import lacks_training
from sheetgen.games.ladder.keys import LadderHero, rulings
from sheetgen.games.ladder.values import UNTRAINED, die_of
from sheetgen.names import match
from sheetgen.rules.builder import CreatureBuilder, equipped
from sheetgen.rules.creature import Attack
from sheetgen.rules.values import Adjustment, Value
from sheetgen.schema.entry import Entry
from sheetgen.schema.value_types import UNARMED

_ROLES = ("primary", "secondary")


class _Line(NamedTuple):
    name: str
    stat: str
    parts: tuple[Adjustment, ...]
    entries: Sequence[Entry] = ()
    ranged: bool = False
    untrained: bool = False
    role: str = ""
    grip: str = ""
    die: Die | None = None  # stands in for the stat's


def _grips(weapon: LadderWeapon, builder: CreatureBuilder) -> list[Grip]:
    grips = (grip for entry in only(LadderEntry, builder.active) for grip in entry.grips)
    return [grip for grip in grips if grip.stat and match(grip.tag, weapon.tags)]


def _weapon(weapon: LadderWeapon, role: str, builder: CreatureBuilder) -> _Line:
    training = weapon.training
    stats = [weapon.stat or (training and training.stat) or "STR"]
    stats += [grip.stat for grip in _grips(weapon, builder) if not grip.line]
    return _Line(
        weapon.name,
        max(stats, key=lambda stat: die_of(builder, stat)),
        (Adjustment("", weapon.bonus or 0),),
        [weapon],
        ranged=weapon.ranged if weapon.given("ranged") else bool(training and training.ranged),
        untrained=weapon in builder.untrained,
        role=role,
    )


def _other_grips(
    weapons: list[LadderWeapon], lines: list[_Line], builder: CreatureBuilder
) -> Iterator[_Line]:
    for weapon, line in zip(weapons, lines, strict=True):
        for grip in _grips(weapon, builder):
            if grip.line and weapon.hands == 1:
                yield line._replace(stat=grip.stat, grip=grip.line, role="")


def _pair(
    weapons: list[LadderWeapon], lines: list[_Line], builder: CreatureBuilder
) -> Iterator[_Line]:
    steps = [
        Adjustment(one.name, one.pair_bonus)
        for one in only(LadderEntry, builder.active)
        if one.pair_bonus is not None
    ]
    pair = [
        line for w, line in zip(weapons, lines, strict=True) if w.hands == 1 and not line.ranged
    ]
    if not steps or len(pair) < 2:
        return

    def strength(line: _Line) -> tuple[object, int]:
        cell = _attack(line, builder).cells[0]
        return cell.amount, die_of(builder, line.stat).rung + sum(p.amount for p in cell.parts)

    best = max(pair[:2], key=strength)
    if (cell := _attack(best, builder).cells[0]).overridden and isinstance(cell.amount, Die):
        best = best._replace(die=cell.amount, parts=(), entries=())
    yield best._replace(
        name=f"{pair[0].name} + {pair[1].name}",
        parts=(*best.parts, max(steps, key=lambda step: step.amount)),
        untrained=pair[0].untrained or pair[1].untrained,
        role="",
        grip="paired",
    )


def _natural(builder: CreatureBuilder) -> Iterator[_Line]:
    for entry in only(LadderEntry, builder.active):
        if attack := entry.attack:
            yield _Line(
                attack.name or entry.name,
                attack.stat or "STR",
                (Adjustment("", attack.bonus or 0),),
                ranged=attack.ranged,
                untrained=lacks_training(builder.definition, attack.skill),
            )


def _attack(line: _Line, builder: CreatureBuilder) -> Attack:
    attack_rule, parry_rule = builder.game.rules.attacks
    base, basis = (line.die, "") if line.die else (die_of(builder, line.stat), f"{{{line.stat}}}")
    name = f"{line.name} ({line.grip})" if line.grip else line.name
    value = Value(name, base, attack_rule, basis, base, line.parts)
    value = builder.attack_value(value, line.entries)
    parry = Value(name, None, parry_rule) if line.ranged else value._replace(rule=parry_rule)
    edges = builder.edges("attacks", "ranged" if line.ranged else "melee")
    return Attack(
        line.name,
        (value, parry),
        entry=line.entries[0] if line.entries and not line.grip else None,
        role=line.role,
        grip=line.grip,
        ranged=line.ranged,
        untrained=line.untrained,
        edges=(UNTRAINED, *edges) if line.untrained else edges,
    )


def list_attacks(builder: CreatureBuilder) -> None:
    own = builder.definition
    weapons = only(LadderWeapon, equipped(own.weapons))
    roles = [*_ROLES, *[""] * len(weapons)]
    held = [_weapon(weapon, role, builder) for weapon, role in zip(weapons, roles, strict=False)]
    lines = [*held, *_other_grips(weapons, held, builder), *_pair(weapons, held, builder)]
    lines += _natural(builder)
    if isinstance(own, LadderHero) or not lines:
        lines.append(_Line(UNARMED, "STR", (Adjustment("", rulings(own.house).unarmed_bonus),)))
    builder.attacks = [_attack(line, builder) for line in lines]
