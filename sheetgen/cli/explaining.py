"""Creatures as text and as JSON."""

import json
from collections.abc import Iterator

from sheetgen.authoring.summaries import explanation, rows_of
from sheetgen.cli.listing import entry_lines
from sheetgen.dice import Amount
from sheetgen.names import series
from sheetgen.rules.creature import Creature, Document
from sheetgen.rules.odds import odds_of, percent
from sheetgen.schema.files import Pack
from sheetgen.schema.quantities import as_heading


def _plain(amount: Amount) -> int | float | str | None:
    return amount if isinstance(amount, int | float | None) else str(amount)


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


def describe(creature: Creature, indent: str = "") -> Iterator[str]:
    word = creature.game.rules.rank_label.lower()
    about = [" / ".join(one.name for one in creature.definition.classes) or creature.kind]
    about += [f"{word} {creature.rank}"] if creature.has_rank else []
    yield f"{indent}{creature.name} ({', '.join(about)}; {creature.system})"
    rows = list(rows_of(creature))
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


def lines(document: Document) -> Iterator[str]:
    for creature in document.subjects:
        yield from describe(creature)
        yield ""
    for pool in document.shared if document.kind == "encounter" else ():
        yield f"{document.name}: shared {pool.name} {pool}"
    if odds := odds_of(document) if document.kind == "encounter" else None:
        for name, side in (("The party", odds.party), ("Its foes", odds.foes)):
            yield f"{name}: {percent(side.chance)} to hit, and lasts {side.rounds:.1f} rounds"
        if odds.left_out:
            yield f"No attack is counted for {series(odds.left_out, 'and')}."
    if isinstance(document.file, Pack):
        for section in (one for one in document.catalog.sections if one != "monsters"):
            for entry in document.catalog.defined_in(document.file, section):
                yield from entry_lines(entry, document.catalog)
