"""The commands that write a user's files: new and rank-up."""

from pathlib import Path
lazy import textwrap

import click

from sheetgen import choices, limits
from sheetgen.cli.terminal import (
    PATH,
    PATH_AS_TYPED,
    Reporter,
    as_argument,
    as_name,
    choice,
    game_options,
    line_width,
    say,
    templates_option,
)
lazy from sheetgen.authoring import advancing, creating
lazy from sheetgen.authoring.starting_table import list_for, write_table
lazy from sheetgen.authoring.summaries import changes
lazy from sheetgen.cli.dialogue import whoever_is_there
lazy from sheetgen.cli.listing import catalog_for
lazy from sheetgen.games.choosing import Chance, Nobody
lazy from sheetgen.games.engine import Advance
lazy from sheetgen.names import fold
lazy from sheetgen.read.spreadsheets.books import list_named_in


def _say_what_is_next(path: Path, templates: Path | None, options: str = "") -> None:
    options += f" --templates {as_argument(templates)}" if templates else ""
    say(f"To print it, run: sheetgen build {as_argument(path)}{options}")


def _new_table(
    path: Path,
    kind: str,
    name: str | None,
    system: str | None,
    packs: tuple[str, ...],
    templates: Path | None,
) -> None:
    game = catalog_for(system, packs, templates).game
    named = list_named_in(path.stem, game)
    if kind == "hero" and not named:
        message = (
            f"Say which list {path.name} is to hold: add --kind monster, --kind gear or the like."
        )
        raise click.UsageError(message)
    kind = named if named and kind == "hero" else kind
    write_table(path, game, kind, name)
    say(f"Wrote {path}")
    more = f" --system {as_argument(Path(system))}" if system else ""
    if path.suffix.lower() != ".xlsx" and named != list_for(kind, game):
        more += f" --as {list_for(kind, game)}"
    _say_what_is_next(path, templates, more)


@click.command()
@click.option(
    "-o",
    "--output",
    type=PATH_AS_TYPED,
    metavar="PATH",
    help="A file, or a folder/.  [default: the name, as a .toml file]",
)
@click.option(
    "--kind",
    default="hero",
    metavar="KIND",
    shell_complete=lambda _, __, start: [one for one in choices.KINDS if one.startswith(start)],
    help=f"{', '.join(choices.KINDS)}; or for a table, any list.  [default: hero]",
)
@click.option("--name", type=as_name, metavar="NAME", help="The name.")
@click.option("--class", "class_name", type=as_name, metavar="CLASS", help="The hero's class.")
@click.option(
    "--rank", "--level", type=click.IntRange(0, limits.RANK), metavar="N", help="[default: 1]"
)
@click.option(
    "--random", "by_chance", is_flag=True, help="Ask nothing: choose what suits the class."
)
@click.option(
    "--seed", type=int, metavar="N", help="With --random: the same N gives the same hero."
)
@game_options
@templates_option
def new(
    output: str | None,
    kind: str,
    name: str | None,
    class_name: str | None,
    rank: int | None,
    by_chance: bool,
    seed: int | None,
    system: str | None,
    packs: tuple[str, ...],
    templates: Path | None,
) -> None:
    """Write a new hero, or a starting file of another kind.

    A hero is made by questions, or with --random. It uses any pack that comes with its game, and
    says so. With --kind system, --system names a game to copy. No file is ever overwritten.

    \b
    Example:
      sheetgen new
      sheetgen new --random --class Mage --rank 3 --seed 7 -o mage.toml
      sheetgen new --kind encounter -o ambush.toml
      sheetgen new --kind monster --system 5e -o monsters.xlsx
      sheetgen new --kind system --system 5e -o our-5e.toml
    """
    if str(output).lower().endswith(choices.SPREADSHEETS):
        _new_table(Path(str(output)), kind, name, system, packs, templates)
        return
    if (kind := kind.lower()) not in choices.KINDS:
        message = f"it is one of {', '.join(choices.KINDS)}. For a table, add -o {kind}.xlsx"
        raise click.BadParameter(message, param_hint="--kind")
    if kind == "hero" and rank == 0:
        raise click.BadParameter("a hero's rank is 1 or more", param_hint="--rank")
    if kind != "hero" and class_name:
        raise click.BadParameter("only a hero has a class", param_hint="--class")
    request = creating.NewFileRequest(output, name, class_name, rank, system, packs, templates)
    if kind != "hero":
        path, warnings = creating.other(request, kind)
    elif by_chance or seed is not None:
        # One seed gives each class a hero of its own, not one hero in ten costumes.
        chance = Chance(None if seed is None else f"{seed} {fold(class_name or '')}")
        path, warnings = creating.hero(request, chance)
    else:
        path, warnings = creating.hero(
            request, whoever_is_there("Run this in a terminal, or add --random.")
        )
    Reporter().all(warnings)
    say(f"Wrote {path}")
    _say_what_is_next(path, templates)


@click.command("rank-up")
@click.argument("file", type=PATH)
@click.option("--gain", type=choice(["hp", "mp"]), help="hp is 2 HP and 1 MP; mp is the reverse.")
@click.option(
    "--raise", "raises", metavar="STAT", multiple=True, help="A stat to raise a step. Repeatable."
)
@click.option("--elective", type=as_name, metavar="ABILITY", help="The new elective.")
@click.option(
    "--learn", type=as_name, metavar="NAME", help="The new skill, trait, move or the like."
)
@click.option("--into", type=as_name, metavar="LIST", help="The list for --learn, such as spells.")
@click.option(
    "--class", "class_name", type=as_name, metavar="CLASS", help="The class that gains the level."
)
@templates_option
def rank_up(
    file: Path,
    gain: str | None,
    raises: tuple[str, ...],
    elective: str | None,
    learn: str | None,
    into: str | None,
    class_name: str | None,
    templates: Path | None,
) -> None:
    """Take a hero to the next rank, keeping the file's comments.

    With --gain, nothing is asked, and any choice that is not given stays open.

    \b
    Example:
      sheetgen rank-up hero.toml
      sheetgen rank-up hero.toml --gain hp --raise STR --raise INT --raise FOR
    """
    if into and not learn:
        raise click.BadParameter("it needs --learn, to say what goes there", param_hint="--into")
    fix = "Give --gain hp or --gain mp."
    step = Advance(gain, raises, elective, learn, class_name, into)
    chooser = Nobody(fix) if gain else whoever_is_there(fix)
    before, after = advancing.rank_up(file, step, chooser, templates)
    Reporter().all(after.warnings)
    for line in changes(before.creatures[0], after.creatures[0]):
        for part in textwrap.wrap(line, line_width(), subsequent_indent="      "):
            say(part)
    _say_what_is_next(file, templates)
