"""The commands that only look: check, show and list."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from sheetgen.cli.terminal import (
    PATH,
    Reporter,
    font_option,
    game_options,
    loose_files,
    say,
    spreadsheet_options,
    templates_option,
)
lazy from sheetgen.cli import explaining, listing
lazy from sheetgen.games.bundled import new_loader
lazy from sheetgen.pipeline import reading, targets
lazy from sheetgen.pipeline.checking import printing_problems
lazy from sheetgen.problems import ProblemError, Report
lazy from sheetgen.read.loader import Loader
lazy from sheetgen.rules.creature import Document
lazy from sheetgen.schema.options import Options

_paths = click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=PATH)


def _documents(
    paths: tuple[Path, ...], reporter: Reporter, loader: Loader, passed_over: tuple[str, ...] = ()
) -> Iterator[tuple[Path, Document]]:
    report = Report()
    files = reading.expand(paths, report, passed_over)
    reporter.all(report.problems)
    for path in files:
        try:
            document = reading.read(path, loader)
        except ProblemError as error:
            reporter.all(error.problems)
        else:
            reporter.all(document.warnings)
            yield path, document


@click.command()
@_paths
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@templates_option
@font_option
@spreadsheet_options
def check(
    paths: tuple[Path, ...],
    strict: bool,
    templates: Path | None,
    fonts: tuple[Path, ...],
    **given: Any,
) -> None:
    """Report the problems in files, and print nothing else.

    \b
    Example:
      sheetgen check --strict hero.toml
    """
    reporter, loader = Reporter(), new_loader(templates, loose_files(paths, given))
    documents = _documents(paths, reporter, loader)
    items = [targets.item(path, document, Options()) for path, document in documents]
    reporter.all(printing_problems(items, loader, templates, fonts)).exit(strict=strict)


@click.command()
@_paths
@click.option(
    "--json", "as_json", is_flag=True, help="One object for each creature, one to a line."
)
@templates_option
@spreadsheet_options
def show(paths: tuple[Path, ...], as_json: bool, templates: Path | None, **given: Any) -> None:
    """Show the derived numbers, and how each came about.

    \b
    Example:
      sheetgen show hero.toml
    """
    reporter, loader = Reporter(), new_loader(templates, loose_files(paths, given))
    for _, document in _documents(paths, reporter, loader, passed_over=("pack", "system")):
        for line in explaining.json_lines(document) if as_json else explaining.lines(document):
            say(line)
    reporter.exit()


@click.command("list")
@click.argument("what", metavar="[WHAT]", required=False)
@click.option("--class", "hero_class", metavar="CLASS", help="Only this class, or its abilities.")
@click.option("--rank", type=click.IntRange(0), metavar="N", help="Only those of this rank.")
@game_options
@templates_option
def list_(
    what: str | None,
    hero_class: str | None,
    rank: int | None,
    system: str | None,
    packs: tuple[str, ...],
    templates: Path | None,
) -> None:
    """List what the game and the packs hold.

    WHAT is games, icons, emblems, friezes, silhouettes, or one of the game's lists, such as
    classes, abilities, gear, skills or monsters. Leave it out to see which there are. Any pack
    that comes with the game is listed too, and marked.

    \b
    Example:
      sheetgen list abilities --class Mage --rank 2
      sheetgen list icons --templates my-look
    """
    what = what or ("abilities" if hero_class or rank is not None else None)
    catalog = listing.catalog_for(system, packs, templates)
    for line in listing.lines(catalog, what, hero_class, rank, templates):
        say(line)
