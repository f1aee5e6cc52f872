"""Turns what goes into one file into jobs, in a way that never depends on the number of workers."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from sheetgen.choices import PROPS
from sheetgen.names import series
from sheetgen.output.job import Job
from sheetgen.pages.pieces import Deck, Flow, Props, Section
from sheetgen.pages.sections import section
from sheetgen.pages.template_loader import TemplateLoader
from sheetgen.pipeline.planning import plan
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


def jobs_for(
    target: Target,
    templates: TemplateLoader,
    fonts: tuple[Path, ...],
    selection: Selection | None = None,
) -> Iterator[list[Job]]:
    """The jobs of each item in turn, so that printing can begin before the last is laid out."""
    planned, with_cutouts = plan(target), target.format == "png"
    has_several_decks = sum(part.kind == "cards" for one in planned for part in one.parts) > 1
    kept_back: list[Section] = []
    for item, parts, packs in planned:
        made: list[Section] = []
        for part in parts:
            is_kept_back = part.kind == "props" or (part.kind == "cards" and has_several_decks)
            whole = section(part, item.document, packs, item.options, templates)
            if wanted := selection.of(whole, part, item) if selection else whole:
                (kept_back if is_kept_back else made).append(wanted)
        if made and item.options.backs == "duplex":
            ends_the_file = len(planned) == 1 and parts[-1].kind != "sheet" and not kept_back
            made = [*map(_in_step, made[:-1]), made[-1] if ends_the_file else _in_step(made[-1])]
        groups = [made] if len(made) <= _MOST_IN_A_JOB else [[one] for one in made]
        yield [
            Job(_title(target, made[0]), group, fonts, with_cutouts) for group in groups if group
        ]
    title = str(templates.labels.tables["card"]["all"])
    last = sorted(_shared(kept_back, title), key=lambda one: isinstance(one.content, Props))
    yield [Job(_title(target, one), [one], fonts, with_cutouts) for one in last]
