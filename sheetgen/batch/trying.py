"""The part of `check` that looks for what only printing would show."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path

from sheetgen.batch import targets
from sheetgen.batch.glyphs import missing_glyphs
from sheetgen.batch.planning import plan
from sheetgen.batch.targets import Item, Target
from sheetgen.output import faces
from sheetgen.output.job import MissingGlyphs
from sheetgen.output.press import Press
from sheetgen.problems import Problem, ProblemError
from sheetgen.read.documents import Loader
from sheetgen.read.fonts import check_font
from sheetgen.read.source import Source
from sheetgen.resources import FONTS

_CHANGE_CARDS = ("card_size", "large_print")


@cache
def _bundled_characters() -> frozenset[str]:
    from fontTools.ttLib import TTFont

    def characters(face: faces.Face) -> frozenset[str]:
        with TTFont(FONTS / face.file, lazy=True) as font:
            return frozenset(map(chr, font.getBestCmap()))

    return frozenset.intersection(*map(characters, faces.FACES)) | frozenset("\n\t")


def _needs_other_fonts(sources: Iterable[Source]) -> bool:
    unusual = [one for one in sources if not faces.is_latin(one.text) or "\\u" in one.text.lower()]
    text = "".join(text for source in unusual for text, _ in source.strings())
    return not (faces.is_latin(text) or _bundled_characters().issuperset(text))


def _print_in_vain(
    target: Target, press: Press, templates: Path | None, fonts: tuple[Path, ...]
) -> None:
    from sheetgen.batch.jobs import jobs
    from sheetgen.layout.studio import studio_for

    made = [job for group in jobs(target, studio_for(templates), fonts) for job in group]
    if target.format != "html":
        for result in [press.submit(job) for job in made]:
            result.result()


def printing_problems(
    items: Sequence[Item], loader: Loader, templates: Path | None, fonts: tuple[Path, ...]
) -> Iterator[Problem]:
    """Pages are laid out only if they could fail: with other fonts, cards or templates."""
    for font in fonts:
        check_font(font)
    is_unusual = templates or _needs_other_fonts(loader.sources)
    planned, clashes = targets.separate(items, None)
    yield from clashes
    with Press(1) as press:
        for target in planned:
            try:
                plan(target)
                targets.check_name_is_free(target)
                if is_unusual or any(map(target.items[0].options.given, _CHANGE_CARDS)):
                    _print_in_vain(target, press, templates, fonts)
            except MissingGlyphs as error:
                yield from missing_glyphs(error.args[0], target, loader.sources)
            except ProblemError as error:
                yield from (problem for problem in error.problems if problem.code != "no-pango")
