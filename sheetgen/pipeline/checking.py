"""The part of `check` that looks for what only printing would show."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path

from sheetgen.output import fonts
from sheetgen.output.job import MissingGlyphs
from sheetgen.output.worker_pool import WorkerPool
from sheetgen.pages.unused_templates import unused_templates
from sheetgen.pipeline import targets
from sheetgen.pipeline.glyphs import missing_glyphs
from sheetgen.pipeline.planning import plan
from sheetgen.pipeline.targets import Printout, Target
from sheetgen.problems import Problem, ProblemError
from sheetgen.read.fonts import check_font
from sheetgen.read.loader import Loader
from sheetgen.resources import FONTS
from sheetgen.schema.places import Source

_CHANGE_CARDS = ("card_size", "large_print")


@cache
def _bundled_characters() -> frozenset[str]:
    from fontTools.ttLib import TTFont

    def characters(face: fonts.FontFace) -> frozenset[str]:
        with TTFont(FONTS / face.file, lazy=True) as font:
            return frozenset(map(chr, font.getBestCmap()))

    return frozenset.intersection(*map(characters, fonts.FACES)) | frozenset("\n\t")


def _needs_other_fonts(sources: Iterable[Source]) -> bool:
    text = "".join(text for source in sources for text, _ in source.strings())
    return not (fonts.is_latin(text) or _bundled_characters().issuperset(text))


def _print_in_vain(
    target: Target, pool: WorkerPool, templates: Path | None, fonts: tuple[Path, ...]
) -> None:
    from sheetgen.pages.template_loader import template_loader_for
    from sheetgen.pipeline.jobs import jobs_for

    made = [
        job for group in jobs_for(target, template_loader_for(templates), fonts) for job in group
    ]
    if target.format != "html":
        for result in [pool.submit(job) for job in made]:
            result.result()


def printing_problems(
    items: Sequence[Printout], loader: Loader, templates: Path | None, fonts: tuple[Path, ...]
) -> Iterator[Problem]:
    """Pages are laid out only if they could fail: with other fonts, cards or templates."""
    for font in fonts:
        check_font(font)
    is_unusual = templates or _needs_other_fonts(loader.sources)
    planned, clashes = targets.separate(items, None)
    yield from clashes
    if templates:
        yield from unused_templates(templates, loader.inputs)
    with WorkerPool(1) as pool:
        for target in planned:
            try:
                plan(target)
                targets.check_name_is_free(target)
                if is_unusual or any(map(target.items[0].options.given, _CHANGE_CARDS)):
                    _print_in_vain(target, pool, templates, fonts)
            except MissingGlyphs as error:
                yield from missing_glyphs(error.args[0], target, loader.sources)
            except ProblemError as error:
                yield from (problem for problem in error.problems if problem.code != "no-pango")
