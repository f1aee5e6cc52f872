"""Turns what goes into one file into jobs. Its pages are the same however they are divided."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from sheetgen.choices import PROPS
from sheetgen.names import series
from sheetgen.output.job import Job
from sheetgen.pages.contents import Part
from sheetgen.pages.pieces import Deck, Flow, Props, Section
from sheetgen.pages.sections import section
from sheetgen.pages.template_loader import TemplateLoader
from sheetgen.pipeline.planning import Planned, plan
from sheetgen.pipeline.selecting import Selection
from sheetgen.pipeline.targets import Target
from sheetgen.schema.options import Options

_MOST_IN_A_JOB = 2  # a hero's sheet and cards stay together; a party's sections go their own ways


def _in_step(one: Section) -> Section:
    if isinstance(one.content, Flow) and not one.has_empty_backs:
        return one._replace(content=one.content._replace(even=True))
    return one


def _is_for_players(options: Options) -> bool:
    return options.players or (bool(options.only) and set(options.only) <= set(PROPS))


def _title(target: Target, first: Section) -> str:
    """A file for players is not named after what they may not know."""
    if any(_is_for_players(one.options) for one in target.items):
        return first.content.title
    names = [one.document.name for one in target.items]
    return series(names, "&") if len(names) <= 3 else f"{', '.join(names[:3])}, …"


def _joined(first: Section, second: Section, title: str) -> Section | None:
    """Both on the same pages, if they are cut out in the same way."""
    a, b = first.content, second.content
    if first.setting != second.setting:
        return None
    if isinstance(a, Props) and isinstance(b, Props) and a.kind == b.kind:
        return first._replace(
            content=a._replace(props=[*a.props, *b.props], footer=a.shared_footer)
        )
    if isinstance(a, Deck) and isinstance(b, Deck):
        both = a._replace(title=title, cards=[*a.cards, *b.cards], spares=[*a.spares, *b.spares])
        is_alike = both == b._replace(title=title, cards=both.cards, spares=both.spares)
        return Section(both, first.setting) if is_alike else None
    return None


def _shared(sections: Sequence[Section], title: str) -> list[Section]:
    """Card stock is dear, so the players' cards and props of one file share pages."""
    shared: list[Section] = []
    for one in sections:
        for index, other in enumerate(shared):
            if both := _joined(other, one, title):
                shared[index] = both
                break
        else:
            shared.append(one)
    return shared


def _sections(
    planned: Planned, templates: TemplateLoader, selection: Selection | None
) -> Iterator[tuple[Part, Section]]:
    item, parts, packs = planned
    for part in parts:
        whole = section(part, item.document, packs, item.options, templates)
        if wanted := selection.of(whole, part, item) if selection else whole:
            yield part, wanted


def jobs_for(
    target: Target,
    templates: TemplateLoader,
    fonts: tuple[Path, ...],
    selection: Selection | None = None,
    *,
    apart: bool = False,
) -> Iterator[Job]:
    """Each job as soon as it is made, so that printing can begin before the last is.

    With `apart`, even a hero's sheet and cards are two jobs, for two workers.
    """

    def job_of(sections: list[Section]) -> Job:
        return Job(_title(target, sections[0]), sections, fonts, target.format == "png")

    planned = plan(target)
    has_several_decks = sum(part.kind == "cards" for one in planned for part in one.parts) > 1
    kept_back: list[Section] = []
    for one in planned:
        together: list[Section] = []
        for part, made in _sections(one, templates, selection):
            if part.kind == "props" or (part.kind == "cards" and has_several_decks):
                kept_back.append(made)
                continue
            ends_the_file = len(planned) == 1 and part is one.parts[-1] and not kept_back
            if one.item.options.backs == "duplex" and (part.kind == "sheet" or not ends_the_file):
                made = _in_step(made)
            if apart or len(one.parts) > _MOST_IN_A_JOB:
                yield job_of([made])
            else:
                together.append(made)
        if together:
            yield job_of(together)
    title = str(templates.labels.tables["card"]["all"])
    last = sorted(_shared(kept_back, title), key=lambda one: isinstance(one.content, Props))
    yield from (job_of([one]) for one in last)
