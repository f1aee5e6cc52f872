"""Turns what goes into one file into jobs, in a way that never depends on the number of workers."""

from collections.abc import Iterator
from pathlib import Path

from sheetgen.names import series
from sheetgen.output.job import Job
from sheetgen.pages.pieces import Flow, Section
from sheetgen.pages.sections import section
from sheetgen.pages.template_loader import TemplateLoader
from sheetgen.pipeline.planning import plan
from sheetgen.pipeline.targets import Target

_MOST_IN_A_JOB = 2  # a hero's sheet and cards stay together; a party's sections go their own ways


def _in_step(one: Section) -> Section:
    if isinstance(one.content, Flow):
        return one._replace(content=one.content._replace(even=True))
    return one


def _title(target: Target, first: Section) -> str:
    """A file for players is not named after what they may not know."""
    if any(one.options.players for one in target.items):
        return first.content.title
    names = [one.document.name for one in target.items]
    return series(names, "&") if len(names) <= 3 else f"{', '.join(names[:3])}, …"


def jobs_for(
    target: Target, templates: TemplateLoader, fonts: tuple[Path, ...]
) -> Iterator[list[Job]]:
    """The jobs of each item in turn, so that printing can begin before the last is laid out."""
    planned = plan(target)
    for item, parts, packs in planned:
        made = [section(part, item.document, packs, item.options, templates) for part in parts]
        if made and item.options.backs == "duplex":
            is_last = len(planned) == 1
            made = [*map(_in_step, made[:-1]), made[-1] if is_last else _in_step(made[-1])]
        groups = [made] if len(made) <= _MOST_IN_A_JOB else [[one] for one in made]
        with_cutouts = target.format == "png"
        yield [
            Job(_title(target, made[0]), group, fonts, with_cutouts) for group in groups if group
        ]
