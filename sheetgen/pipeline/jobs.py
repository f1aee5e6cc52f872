"""Turns what goes into one file into jobs, in a way that never depends on the number of workers."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from sheetgen.choices import PROPS
from sheetgen.names import series
from sheetgen.output.job import Job
from sheetgen.pages.pieces import Deck, Flow, Section
from sheetgen.pages.sections import section
from sheetgen.pages.template_loader import TemplateLoader
from sheetgen.pipeline.planning import plan
from sheetgen.pipeline.selecting import Selection
from sheetgen.pipeline.targets import Target
from sheetgen.schema.options import Options

_MOST_IN_A_JOB = 2  # a hero's sheet and cards stay together; a party's sections go their own ways


def _in_step(one: Section) -> Section:
    if isinstance(one.content, Flow):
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


def _can_share_pages(first: Section, second: Section) -> bool:
    a, b = first.content, second.content
    if not (isinstance(a, Deck) and isinstance(b, Deck)) or first.setting != second.setting:
        return False
    return a._replace(title="", cards=(), spares=()) == b._replace(title="", cards=(), spares=())


def _shared(decks: Sequence[Section], title: str) -> list[Section]:
    """Card stock is dear, so the players' cards of one file share pages where they can."""
    joined: list[Section] = []
    for one in decks:
        index = next((n for n, other in enumerate(joined) if _can_share_pages(other, one)), None)
        if index is None:
            joined.append(one)
            continue
        a, b = joined[index].content, one.content
        assert isinstance(a, Deck) and isinstance(b, Deck)
        both = a._replace(title=title, cards=[*a.cards, *b.cards], spares=[*a.spares, *b.spares])
        joined[index] = one._replace(content=both)
    return joined


def jobs_for(
    target: Target,
    templates: TemplateLoader,
    fonts: tuple[Path, ...],
    selection: Selection | None = None,
) -> Iterator[list[Job]]:
    """The jobs of each item in turn, so that printing can begin before the last is laid out."""
    planned, with_cutouts = plan(target), target.format == "png"
    has_several_decks = sum(part.kind == "cards" for one in planned for part in one.parts) > 1
    decks: list[Section] = []
    for item, parts, packs in planned:
        made: list[Section] = []
        for part in parts:
            is_kept_back = has_several_decks and part.kind == "cards"
            whole = section(part, item.document, packs, item.options, templates)
            if wanted := selection.of(whole, part, item) if selection else whole:
                (decks if is_kept_back else made).append(wanted)
        if made and item.options.backs == "duplex":
            ends_the_file = len(planned) == 1 and parts[-1].kind != "sheet" and not decks
            made = [*map(_in_step, made[:-1]), made[-1] if ends_the_file else _in_step(made[-1])]
        groups = [made] if len(made) <= _MOST_IN_A_JOB else [[one] for one in made]
        yield [
            Job(_title(target, made[0]), group, fonts, with_cutouts) for group in groups if group
        ]
    title = str(templates.labels.tables["card"]["all"])
    yield [Job(_title(target, one), [one], fonts, with_cutouts) for one in _shared(decks, title)]
