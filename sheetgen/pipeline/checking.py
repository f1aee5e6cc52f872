"""The part of `check` that looks for what only printing would show."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path

lazy from fontTools.ttLib import TTFont

from sheetgen.output import fonts
from sheetgen.output.job import Job, MissingGlyphs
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
from sheetgen.schema.game import Game
from sheetgen.schema.places import Source
lazy from sheetgen.pages.sections import sample
lazy from sheetgen.pages.template_loader import template_loader_for
lazy from sheetgen.pipeline.jobs import jobs_for

_CHANGE_CARDS = ("card_size", "large_print")
_AROUND = 8  # letters on each side of a character, which may shape it


@cache
def _bundled_characters() -> frozenset[str]:
    def characters(face: fonts.FontFace) -> frozenset[str]:
        with TTFont(FONTS / face.file, lazy=True) as font:
            return frozenset(map(chr, font.getBestCmap()))

    return frozenset.intersection(*map(characters, fonts.FACES)) | frozenset("\n\t")


def _words_for_other_fonts(sources: Iterable[Source]) -> list[str]:
    """A word for each character that the bundled fonts lack."""
    texts = (text for source in sources for text, _ in source.strings())
    words: dict[str, str] = {}
    for word in (word for text in texts if not fonts.is_latin(text) for word in text.split(" ")):
        for char in set(word).difference(_bundled_characters(), words):
            at = word.index(char)
            words[char] = word[max(0, at - _AROUND) : at + _AROUND]
    return sorted(set(words.values()))


def _in_no_font(words: Sequence[str], game: Game, pool: WorkerPool, fonts: tuple[Path, ...]) -> str:
    try:
        pool.submit(Job("", [sample(words, game, template_loader_for(None))], fonts)).result()
    except MissingGlyphs as error:
        return str(error.args[0])
    return ""


def _narrowed(target: Target, characters: str, sources: Iterable[Source]) -> Target:
    """A bestiary with only the monsters in which these characters are typed, if there are any."""
    [item] = target.items
    typed_in = {
        (where.source, where.steps[:2])
        for source in sources
        for text, where in source.strings()
        if any(char in text for char in characters)
    }
    places = ((one, one.definition.where) for one in item.creatures)
    few = [one for one, where in places if (where.source, where.steps[:2]) in typed_in]
    is_bestiary = few and item.document.kind == "pack"
    return target._replace(items=[item._replace(creatures=few)]) if is_bestiary else target


def _check_none_prints(target: Target, characters: str, fonts: tuple[Path, ...]) -> None:
    jobs = jobs_for(target, template_loader_for(None), fonts)
    text = "".join(job.text for job in jobs)
    if printed := "".join(char for char in characters if char in text):
        raise MissingGlyphs(printed)


def _print_in_vain(
    target: Target, pool: WorkerPool, templates: Path | None, fonts: tuple[Path, ...]
) -> None:
    made = list(jobs_for(target, template_loader_for(templates), fonts))
    if target.format != "html":
        for result in [pool.submit(job) for job in made]:
            result.result()


def printing_problems(
    items: Sequence[Printout], loader: Loader, templates: Path | None, fonts: tuple[Path, ...]
) -> Iterator[Problem]:
    """Pages are laid out only if they could fail: with other cards or templates."""
    for font in fonts:
        check_font(font)
    words = _words_for_other_fonts(loader.sources)
    planned, clashes = targets.separate(items, None)
    yield from clashes
    if templates:
        yield from unused_templates(templates, loader.inputs)
    with WorkerPool(1) as pool:
        lacking = cache(lambda: _in_no_font(words, items[0].document.catalog.game, pool, fonts))
        for target in planned:
            try:
                plan(target)
                targets.check_name_is_free(target)
                if templates or any(map(target.items[0].options.given, _CHANGE_CARDS)):
                    _print_in_vain(target, pool, templates, fonts)
                elif words and target.format != "html" and lacking():
                    _check_none_prints(
                        _narrowed(target, lacking(), loader.sources), lacking(), fonts
                    )
            except MissingGlyphs as error:
                yield from missing_glyphs(error.args[0], target, loader.sources)
            except ProblemError as error:
                yield from (problem for problem in error.problems if problem.code != "no-pango")
