"""The commands that print: build, blank and calibrate."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from sheetgen import choices
from sheetgen.cli.terminal import (
    PATH,
    PATH_AS_TYPED,
    Reporter,
    as_usage_error,
    choice,
    font_option,
    game_options,
    loose_files,
    spreadsheet_options,
    templates_option,
    with_options,
)
lazy from sheetgen.output.worker_pool import WorkerPool, cores
lazy from sheetgen.pipeline import calibrating, watching
lazy from sheetgen.pipeline.blanks import blank_item
lazy from sheetgen.pipeline.building import Build, BuildRequest, Progress
lazy from sheetgen.pipeline.selecting import Wanted
lazy from sheetgen.pipeline.targets import destination
lazy from sheetgen.schema.options import read_options

_CLEAR_LINE = "\r\x1b[K"


class _Setting(click.Option):
    def get_error_hint(self, ctx: click.Context | None) -> str:
        """A wrong value is blamed on its variable, if that is where it may have come from."""
        variable = f" or {self.envvar}" if os.environ.get(str(self.envvar)) else ""
        return f"'{self.opts[0]}'{variable}"


def _option(flags: str, about: str, **more: Any) -> Callable[[Any], Any]:
    """An option that is also a key of [print] and a SHEETGEN_ variable."""
    variable = "SHEETGEN_" + flags.split("/")[0][2:].upper().replace("-", "_")
    return click.option(flags, cls=_Setting, help=about, envvar=variable, default=None, **more)


class _Part(click.Choice[str]):
    def split_envvar_value(self, rv: str) -> list[str]:
        return rv.replace(",", " ").split()


_output = click.option(
    "-o", "--output", type=PATH_AS_TYPED, metavar="PATH", help="One file for all, or a folder/."
)
_force = click.option(
    "--force", is_flag=True, help="Replace a file that is not ours, or a filled form."
)
_paper = _option("--paper", "Paper size.  [default: a4]", type=choice(choices.PAPERS))
_duplex = with_options(
    _option(
        "--flip", "The edge that the printer turns on.  [default: long]", type=choice(choices.FLIPS)
    ),
    _option("--back-offset", "Move backs right and down, in mm. See calibrate.", metavar="X,Y"),
)
_page_options = with_options(
    _output,
    _paper,
    _option("--theme", "mono saves ink.  [default: color]", type=choice(choices.THEMES)),
    _option("--large-print/--no-large-print", "Body text of 12 pt or more."),
    _option("--journal/--no-journal", "A back for every sheet, with a journal."),
    _option("--fillable/--no-fillable", "Ticks and pencil areas as form fields."),
    _option("--format", "The kind of file.  [default: pdf]", type=choice(choices.FORMATS)),
    font_option,
    templates_option,
    _force,
    click.option("-q", "--quiet", is_flag=True, help="Report only problems."),
)


def _request(paths: tuple[Path, ...], output: str | None, given: dict[str, Any]) -> BuildRequest:
    others = [given.pop(name) for name in ("fonts", "templates", "force")]
    with as_usage_error():
        source = click.get_current_context().get_parameter_source
        # One version of click gives False for a switch left out, which would beat [print].
        given = {key: one for key, one in given.items() if source(key) != ParameterSource.DEFAULT}
        if (
            source("format") is ParameterSource.ENVIRONMENT
            and destination(output, read_options({})).file
        ):
            del given["format"]  # the name given with -o is a flag, and so wins
        flags = read_options(given)
        return BuildRequest(paths, destination(output, flags), flags, *others)


def started_pool(jobs: int | None) -> WorkerPool:
    """The pool that the program has already started, if it has."""
    pool = click.get_current_context().find_object(WorkerPool) or WorkerPool(1)
    pool.most = jobs or cores()
    return pool


@contextmanager
def _progress_bar(is_wanted: bool) -> Iterator[Progress]:
    with ExitStack() as stack:
        bars: list[Any] = []

        def advance(done: int, total: int) -> None:
            if is_wanted and total > 1:
                if not bars:
                    bar = click.progressbar(
                        length=total, label="Printing", show_pos=True, file=sys.stderr
                    )
                    bars.append(stack.enter_context(bar))
                bars[0].update(done - bars[0].pos)

        yield advance


@click.command()
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=PATH)
@_page_options
@_option(
    "--only", "Print only this part. Repeatable.", type=_Part(choices.PARTS, False), multiple=True
)
@_option("--players/--no-players", "Only what players may see.")
@_option(
    "--card-size", "poker (the default), bridge, mini, tarot, WxH in mm, or WxHin.", metavar="SIZE"
)
@_option("--backs", "Card backs.  [default: none]", type=choice(choices.BACKS))
@_duplex
@_option("--bleed", "Colour past each card's cut.", metavar="MM")
@click.option("--card", "cards", metavar="NAME", multiple=True, help="Only this card. Repeatable.")
@click.option("--since", type=PATH, metavar="OLD.pdf", help="Only what differs from this PDF.")
@spreadsheet_options
@click.option("--watch", is_flag=True, help="Build again whenever a file changes.")
@click.option(
    "-j", "--jobs", type=click.IntRange(1), metavar="N", help="Workers.  [default: all cores]"
)
def build(
    paths: tuple[Path, ...],
    output: str | None,
    watch: bool,
    cards: tuple[str, ...],
    since: Path | None,
    jobs: int | None,
    quiet: bool,
    **given: Any,
) -> None:
    """Print files or folders, each to a PDF beside it.

    Options from --paper to --format, and from --only to --bleed, can also be set by a variable such
    as SHEETGEN_PAPER, or under [print] in the file.

    \b
    Example:
      sheetgen build hero.toml
      sheetgen build party.toml --backs duplex -o tonight.pdf
      sheetgen build monsters.csv --system 5e --only standees
    """
    with started_pool(jobs) as pool:
        loose = loose_files(paths, given)
        request = _request(paths, output, given)._replace(loose=loose, wanted=Wanted(cards, since))
        if watch:
            if not quiet:
                click.echo("Watching for changes. Press Ctrl-C to stop.")
            watching.watch(request, pool, Reporter(quiet=quiet, repeats=True))
        reporter, has_bar = Reporter(quiet=quiet), sys.stderr.isatty() and not quiet
        with _progress_bar(has_bar) as progress:
            for event in Build(request, pool, progress).run():
                if has_bar:
                    click.echo(_CLEAR_LINE, err=True, nl=False)
                reporter(event)
    reporter.exit()


@click.command()
@click.argument("hero_class", metavar="[CLASS]", required=False)
@game_options
@_page_options
def blank(
    hero_class: str | None,
    system: str | None,
    packs: tuple[str, ...],
    output: str | None,
    quiet: bool,
    **given: Any,
) -> None:
    """Print a sheet to fill in by pencil.

    \b
    Example:
      sheetgen blank Mage --pack starter -o mage.pdf
    """
    with started_pool(1) as pool:
        run = Build(_request((), output, given), pool)
        item = blank_item(run.loader.named(system, packs), hero_class, run.request.flags)
        Reporter(quiet=quiet).all(run.print([item])).exit()


@click.command()
@with_options(_output, _paper, _duplex, templates_option, _force)
def calibrate(output: str | None, **given: Any) -> None:
    """Print a test page for a printer's scale and card backs.

    \b
    Example:
      sheetgen calibrate --paper letter --flip short
    """
    Reporter()(calibrating.calibrate(_request((), output, given | {"fonts": (), "format": "pdf"})))
