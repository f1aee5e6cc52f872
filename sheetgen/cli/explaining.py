"""Creatures as text and as JSON."""

import json
import re
import shutil
import textwrap
from collections.abc import Iterator, Sequence

from sheetgen.cli.listing import entry_lines
from sheetgen.dice import Amount
from sheetgen.read.references import PLACEHOLDER
from sheetgen.rules.creature import Creature, Document
from sheetgen.rules.fields import values_named
from sheetgen.rules.odds import odds_of, percent
from sheetgen.rules.values import Edge, Value
from sheetgen.schema.files import Pack
from sheetgen.schema.quantities import ValueRule, as_heading


def _plain(amount: Amount) -> int | float | str | None:
    return amount if isinstance(amount, int | float | None) else str(amount)


def _text(value: Value, amount: Amount) -> str:
    return value.written(amount).replace("\u2212", "-") or "blank"


def _edges(edges: Sequence[Edge]) -> list[str]:
    return [
        f"{'advantage' if e.is_advantage else 'disadvantage'} {e.when}".strip()
        + f" ({e.source or 'untrained'})"
        for e in edges
    ]


def explanation(value: Value, creature: Creature) -> str:
    def with_amount(name: str) -> str:
        used = creature.values.get(name)
        return f"{name} {_text(used, used.amount)}" if used else name

    is_changed = value.parts or value.overridden
    words = [
        value.formula(with_amount) or (f"{_text(value, value.base)} as typed" if is_changed else "")
    ]
    for source, amount, sets, _ in value.parts:
        words.append(f"{source or 'bonus'} {amount:+}" if sets is None else f"set by {source}")
    text = ", ".join(filter(None, words))
    return f"set under [overrides], in place of {text}" if value.overridden else text


def _object(creature: Creature) -> dict[str, object]:
    own = creature.definition
    attacks = [
        {
            "name": line.label,
            "die": _plain(line.cells[0].amount) if line.cells else None,
            "untrained": line.untrained,
            "columns": {cell.rule.name: _plain(cell.amount) for cell in line.cells},
        }
        for line in creature.attacks
    ]
    return {
        "name": creature.name,
        "kind": creature.kind,
        "system": creature.system,
        "values": {name: _plain(value.amount) for name, value in creature.values.items()},
        "attacks": attacks,
        "class": creature.hero_class.name if creature.hero_class else None,
        "classes": {one.name: own.level_in(one) for one in own.classes},
        "rank": creature.rank,
        "count": creature.count,
        "skills": {line.skill.name: _plain(line.value.amount) for line in creature.skill_lines},
        "abilities": [ability.name for ability in creature.abilities],
        "lists": {
            name: [entry.name for entry in creature.lists.get(name, ())]
            for name in creature.game.own_lists
        },
        "explanations": {
            name: explanation(value, creature) for name, value in creature.values.items()
        },
        "details": {label: text for label, (text, _) in own.details.items()},
        "companions": [_object(one) for one in creature.companions],
    }


def json_lines(document: Document) -> Iterator[str]:
    return (json.dumps(_object(creature)) for creature in document.subjects)


def _is_idle(value: Value) -> bool:
    """A value that only some creatures have, such as a Monk's ki, and this one has not."""
    is_optional = isinstance(value.rule, ValueRule) and value.rule.print == "asked"
    return value.is_nothing or (is_optional and value.amount is None)


def _rows(creature: Creature) -> Iterator[tuple[str, str, list[str]]]:
    for name, value in creature.values.items():
        if _is_idle(value):
            continue
        yield name, _text(value, value.amount), [explanation(value, creature), *_edges(value.edges)]
    for line in creature.attacks:
        amounts = dict.fromkeys(
            _text(cell, cell.amount) for cell in line.cells if cell.amount is not None
        )
        why = dict.fromkeys(explanation(cell, creature) for cell in line.cells)
        yield line.label, " / ".join(amounts), [*why, *_edges(line.edges)]
    for skill, value, *_ in creature.skill_lines:
        yield (
            skill.name,
            _text(value, value.amount),
            [explanation(value, creature), *_edges(value.edges)],
        )
    for rule, value, edges in creature.rolls:
        if edges:
            yield rule.name, _text(value, value.amount), [value.name, *_edges(edges)]


def describe(creature: Creature, indent: str = "") -> Iterator[str]:
    word = creature.game.rules.rank_label.lower()
    about = [" / ".join(one.name for one in creature.definition.classes) or creature.kind]
    about += [f"{word} {creature.rank}"] if creature.has_rank else []
    yield f"{indent}{creature.name} ({', '.join(about)}; {creature.system})"
    rows = list(_rows(creature))
    first = min(30, max((len(name) for name, _, _ in rows), default=0))
    second = min(20, max((len(amount) for _, amount, _ in rows), default=0))
    for name, amount, why in rows:
        reasons = "; ".join(filter(None, why))
        yield f"{indent}  {name:{first}}  {amount:{second}}  {reasons}".rstrip()
    if creature.abilities:
        yield f"{indent}  Abilities: {', '.join(one.name for one in creature.abilities)}"
    for name in creature.game.own_lists:
        if held := creature.lists.get(name):
            yield f"{indent}  {as_heading(name)}: {', '.join(one.name for one in held)}"
    for companion in creature.companions:
        yield from describe(companion, f"{indent}  ")


def _not_on_sheet(hero: Creature) -> set[str]:
    """The names of the values that only help formulas, or that only a stat block prints."""
    shown = [*hero.derived, *(value for _, values in hero.stats for value in values)]
    shown += [roll.value for roll in hero.rolls]
    for panel in hero.panels:
        for name, _ in (*panel.values, *panel.rolls.values()):
            shown += values_named(hero, name)
    return set(hero.values) - {value.name for value in shown}


def changes(before: Creature, after: Creature) -> Iterator[str]:
    """What a new rank has brought."""
    yield f"{after.name} is now {after.game.rules.rank_label.lower()} {after.rank}."
    was = {name: amount for name, amount, _ in _rows(before)}
    for name in after.game.stat_names:
        old, new = before.values[name], after.values[name]
        if old.base != new.base:
            modified = (
                f" ({_text(new, new.amount)} with modifiers)" if new.amount != new.base else ""
            )
            yield f"  {name}: {_text(old, old.base)} -> {_text(new, new.base)}{modified}"
        elif old.amount != new.amount:
            yield f"  {name}, with modifiers: {_text(old, old.amount)} -> {_text(new, new.amount)}"
    left_out = {*after.game.stat_names, *_not_on_sheet(after)}
    for name, amount, _ in _rows(after):
        if was.get(name) != amount and name not in left_out:
            yield f"  {name}: {was.get(name, 'new')} -> {amount}"

    def learned(creature: Creature) -> list[str]:
        own = creature.definition
        known = [*creature.traits, *own.skills, *own.trained]
        known += [one for name in creature.game.own_lists for one in creature.lists.get(name, ())]
        return [*(one.name for one in known), *(one.name for one in creature.companions)]

    yield from (f"  Gained: {name}" for name in learned(after) if name not in learned(before))

    def filled(found: re.Match[str]) -> str:
        value = after.value(found[1])
        return f"{value.name} {value}" if value else found[0]

    width = min(100, shutil.get_terminal_size().columns)
    had = [ability.identity for ability in before.abilities]
    for ability in after.abilities:
        if ability.identity not in had:
            text = f"  New ability: {ability.name}. {PLACEHOLDER.sub(filled, ability.text)}"
            yield from textwrap.wrap(text, width, subsequent_indent="      ")


def lines(document: Document) -> Iterator[str]:
    for creature in document.subjects:
        yield from describe(creature)
        yield ""
    for pool in document.shared if document.kind == "encounter" else ():
        yield f"{document.name}: shared {pool.name} {pool}"
    if odds := odds_of(document) if document.kind == "encounter" else None:
        for name, side in (("The party", odds.party), ("Its foes", odds.foes)):
            yield f"{name}: {percent(side.chance)} to hit, and lasts {side.rounds:.1f} rounds"
    if isinstance(document.file, Pack):
        for section in (one for one in document.catalog.sections if one != "monsters"):
            for entry in document.catalog.defined_in(document.file, section):
                yield from entry_lines(entry, document.catalog)
