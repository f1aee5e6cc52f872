"""A creature's numbers in plain text, and what a new rank has changed in them."""

import re
from collections.abc import Iterator, Sequence

from sheetgen.dice import Amount
from sheetgen.names import counted, match
from sheetgen.read.references import NUMBER_ALONE, PLACEHOLDER
from sheetgen.rules.creature import Creature
from sheetgen.rules.fields import field_value, values_named
from sheetgen.rules.values import Edge, Value
from sheetgen.schema.quantities import ValueRule


def _text(value: Value, amount: Amount) -> str:
    return value.written(amount).replace("\u2212", "-") or "blank"


def _as_printed(value: Value) -> str:
    """With its word, if it has one. A track's number may be only how many marks it has."""
    text = _text(value, value.amount)
    if value.word:
        return f"{value.word} ({text})"
    if value.amount is None or not value.rule.is_track or value.rule.show == "dots":
        return text
    count, filled = value.marks
    return f"{filled} of {count} marked" if filled else counted(count, "empty mark")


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
    as_typed = f"{_text(value, value.base)} as typed" if is_changed else ""
    formula = value.shortened().formula(with_amount)
    words = ["" if formula.isdigit() and not is_changed else formula or as_typed]
    for source, amount, sets, _ in value.parts:
        words.append(f"{source or 'bonus'} {amount:+}" if sets is None else f"set by {source}")
    text = ", ".join(filter(None, words))
    return f"set under [overrides], in place of {text}" if value.overridden else text


def _is_idle(value: Value) -> bool:
    """A value that only some creatures have, such as a Monk's ki, and this one has not."""
    is_optional = isinstance(value.rule, ValueRule) and value.rule.print == "asked"
    return value.is_nothing or (is_optional and value.amount is None)


def _helpers(monster: Creature) -> set[str]:
    """The values that only serve formulas or heroes, unless something has changed them."""
    rules = monster.game.rules
    layout = [name for band in rules.stat_block.layout for name, _ in band.names()]
    panels = [one for one in rules.panels if match(one.name, [*layout, *monster.definition.panels])]
    asked = [*monster.definition.pools, *(name for panel in panels for name in panel.values)]
    shown = {one.name for name, _ in asked for one in values_named(monster, name)}
    return {
        name
        for name, (rule, stat) in monster.game.values.items()
        if rule.print == "never" or (rule.print == "asked" and not stat and name not in shown)
        if not (monster.values[name].overridden or monster.values[name].parts)
    }


def _not_needed(creature: Creature) -> set[str]:
    """The values that its page does not print, and that explain none that it does."""
    values, idle = creature.values, _helpers(creature)
    if creature.kind == "hero":
        idle = _not_on_sheet(creature) - set(creature.game.stat_names)
        idle = {name for name in idle if not (values[name].overridden or values[name].parts)}
    shown = [values[name] for name in values if name not in idle]
    shown += [cell for line in creature.attacks for cell in line.cells]
    shown += [line.value for line in creature.skill_lines]
    for value in shown:
        for name in idle.intersection(PLACEHOLDER.findall(value.shortened().basis)):
            idle.remove(name)
            shown.append(values[name])
    return idle


def rows_of(creature: Creature) -> Iterator[tuple[str, str, list[str]]]:
    left_out = _not_needed(creature)
    for name, value in creature.values.items():
        if _is_idle(value) or name in left_out:
            continue
        yield name, _as_printed(value), [explanation(value, creature), *_edges(value.edges)]
    own = creature.definition
    for field in creature.game.fields[own.LIST].values():
        value = field_value(own, field, creature)
        if field.formula and not (field.hidden or value.is_nothing):
            yield field.heading, _as_printed(value), [explanation(value, creature)]
    for line in creature.attacks:
        amounts = dict.fromkeys(
            _text(cell, cell.amount) for cell in line.cells if cell.amount is not None
        )
        why = dict.fromkeys(explanation(cell, creature) for cell in line.cells)
        yield line.label, " / ".join(amounts), [*why, *_edges(line.edges)]
    for skill, value, is_trained, _ in creature.skill_lines:
        if creature.kind == "hero" or is_trained or value.overridden or value.parts or value.edges:
            reasons = [explanation(value, creature), *_edges(value.edges)]
            yield skill.name, _as_printed(value), reasons
    for rule, value, edges in creature.rolls:
        if edges:
            yield rule.name, _as_printed(value), [value.name, *_edges(edges)]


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
    was = {name: amount for name, amount, _ in rows_of(before)}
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
    for name, amount, _ in rows_of(after):
        if was.get(name) != amount and name not in left_out:
            yield f"  {name}: {was.get(name, 'new')} -> {amount}"

    def learned(creature: Creature) -> list[str]:
        own = creature.definition
        known = [*creature.traits, *own.skills, *own.trained]
        known += [one for name in creature.game.own_lists for one in creature.lists.get(name, ())]
        return [*(one.name for one in known), *(one.name for one in creature.companions)]

    yield from (f"  Gained: {name}" for name in learned(after) if name not in learned(before))

    def filled(found: re.Match[str]) -> str:
        value = after.value_in_a_text(found[1].removeprefix(NUMBER_ALONE))
        return f"{value.name} {value}" if value else found[0]

    had = [ability.identity for ability in before.abilities]
    for ability in after.abilities:
        if ability.identity not in had:
            yield f"  New ability: {ability.name}. {PLACEHOLDER.sub(filled, ability.text)}"
