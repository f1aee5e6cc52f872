"""Turns what goes into one file into jobs, in a way that never depends on the number of workers."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from sheetgen.batch.targets import Item, Target
from sheetgen.layout.pieces import Flow, Section
from sheetgen.layout.sections import sections
from sheetgen.layout.studio import Studio
from sheetgen.names import series
from sheetgen.output.job import Job
from sheetgen.problems import Spot, fail
from sheetgen.rules.derive import blank

_MOST_IN_A_JOB = 2  # a hero's sheet and cards stay together; a party's sections go their own ways
_CREATURES = ("monster", "npc")


def _with_monsters_together(items: Sequence[Item]) -> list[Item]:
    """Monsters' own files, when merged, share pages as an encounter's do."""
    joined: list[Item] = []
    for one in items:
        last = joined[-1] if joined else None
        is_alike = (
            last
            and last.options.is_like(one.options)
            and last.document.system == one.document.system
        )
        if last and is_alike and {last.document.kind, one.document.kind} <= {*_CREATURES}:
            creatures = [*last.creatures, *one.creatures]
            joined[-1] = last._replace(
                document=replace(last.document, creatures=creatures), creatures=creatures
            )
        else:
            joined.append(one)
    return joined


def _sections(one: Item, studio: Studio, has_reference: bool) -> list[Section]:
    creatures = one.creatures
    if one.document.kind == "system" and not creatures:
        creatures = [blank(one.document.catalog, None)]
    return sections(one.document, creatures, one.options, studio, has_reference)


def _in_step(section: Section) -> Section:
    content = section.content
    return (
        section._replace(content=content._replace(even=True))
        if isinstance(content, Flow)
        else section
    )


def title_of(target: Target, first: Section) -> str:
    if any(one.options.players for one in target.items):
        return first.content.title
    names = [one.document.name for one in target.items]
    return series(names, "&") if len(names) <= 3 else f"{', '.join(names[:3])}, …"


def jobs(target: Target, studio: Studio, fonts: tuple[Path, ...]) -> Iterator[list[Job]]:
    """The jobs of each item in turn, so that printing can begin before the last is laid out."""
    items = _with_monsters_together(target.items)
    is_empty, referenced = True, set[str]()
    for one in items:
        made = _sections(one, studio, one.document.system in referenced)
        referenced.add(one.document.system)
        if made and one.options.backs == "duplex":
            is_last = len(items) == 1
            made = [*map(_in_step, made[:-1]), made[-1] if is_last else _in_step(made[-1])]
        groups = [made] if len(made) <= _MOST_IN_A_JOB else [[section] for section in made]
        is_empty = is_empty and not made
        yield [Job(title_of(target, made[0]), group, fonts) for group in groups if group]
    if is_empty:
        one = target.items[0]
        what = (
            "for players" if one.options.players else f"as {series(one.options.only or ['it is'])}"
        )
        fail(
            Spot(str(one.source)),
            "nothing-to-print",
            f"this {one.document.kind} has nothing to print {what}",
        )
