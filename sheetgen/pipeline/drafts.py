"""Reads a file that is still being made, so that what is there so far can be shown."""

from collections.abc import Iterable, Sequence
from copy import deepcopy
from dataclasses import replace
from typing import Any, NamedTuple

from sheetgen.games.bundled import calculator_for
from sheetgen.names import match
from sheetgen.problems import KeyPath, Problem, Report, problems_in
from sheetgen.read.loader import Loader
from sheetgen.read.values import ValuesSource
from sheetgen.rules.creature import Creature, Document
from sheetgen.rules.derive import derive
from sheetgen.rules.values import Value
from sheetgen.schema.places import Source

_NO_NAME = "\u00a0"  # a hero with none at all would print as a playbook
_OF_THE_TEXT = ("bad-value", "bad-picture", "bad-path", "missing-file", "not-a-file", "limit")


class SoFar(NamedTuple):
    document: Document | None  # None, if nothing can be made of it
    problems: Sequence[Problem]


def _read(source: Source, loader: Loader) -> SoFar:
    report = Report()
    try:
        document = derive(loader.load(source, report), calculator_for, report)
    except Exception as error:
        found = [*report.problems, *problems_in(error, str(source.path))]
        return SoFar(None, list(dict.fromkeys(found)))
    return SoFar(document, report.problems)


def _left_blank(value: Value) -> Value:
    return value._replace(amount=None, base=None, parts=())


def _with_blanks(creature: Creature) -> Creature:
    """While a hero lacks a stat, nothing that may depend on it is shown as a number."""
    own, stats = creature.definition, creature.game.rules.stats
    named = creature.with_definition(own.changed(name=own.name or _NO_NAME))
    lacking = {one.name for one in stats if one.name not in own.stats and one.default is None}
    if not lacking or creature.kind != "hero":
        return named
    values = {
        name: value if name in own.stats or value.overridden else _left_blank(value)
        for name, value in creature.values.items()
    }
    return replace(
        named,
        values=values,
        worked_fields={
            (entry, name): _left_blank(value)
            if entry is named.definition and name not in own.fields
            else value
            for (entry, name), value in named.worked_fields.items()
        },
        attacks=[
            one._replace(cells=tuple(map(_left_blank, one.cells))) for one in creature.attacks
        ],
        rolls=[one._replace(value=values[one.value.name]) for one in creature.rolls],
    )


def _without(data: dict[str, object], paths: Iterable[KeyPath]) -> dict[str, object]:
    """Each value becomes None, which counts as not given."""
    kept = deepcopy(data)
    for path in paths:
        holder: Any = kept
        try:
            for step in path[:-1]:
                holder = holder[step]
            holder[path[-1]] = None
        except LookupError, TypeError:
            continue
    pruned: dict[str, object] = _pruned(kept)
    return pruned


def _pruned(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _pruned(one) for key, one in value.items() if one is not None}
    return [_pruned(one) for one in value if one is not None] if isinstance(value, list) else value


def _read_without(paths: Iterable[KeyPath], source: Source, loader: Loader) -> Document | None:
    return _read(ValuesSource(source.path, _without(source.data, paths)), loader).document


def read_so_far(source: Source, loader: Loader) -> SoFar:
    """The problems are those of the file as it is. The document leaves out what cannot be used."""
    document, problems = _read(source, loader)
    own = (one for one in problems if one.level == "error" and one.file == str(source.path))
    unusable = [
        one.key_path
        for one in own
        if one.key_path and one.key_path != ("system",)
        if document is None or one.code in _OF_THE_TEXT or one.code == "unknown-icon"
    ]
    if unusable:
        document = _read_without(unusable, source, loader) or document
    if document is None and (packs := match("packs", source.data)):
        document = _read_without([*unusable, (packs,)], source, loader)
    if document:
        document = replace(document, creatures=list(map(_with_blanks, document.creatures)))
    return SoFar(document, problems)
