"""The commands that write a user's files: new and rank-up."""

import shlex
from pathlib import Path

import click

from sheetgen import choices, limits
from sheetgen.cli.terminal import Teller, choice, game_options, say


def _say_what_is_next(path: Path) -> None:
    say(f"To print it, run: sheetgen build {shlex.quote(path.as_posix())}")


@click.command()
@click.option(
    "-o", "--output", type=Path, metavar="FILE", help="[default: the name, as a .toml file]"
)
@click.option("--kind", type=choice(choices.KINDS), default="hero", help="[default: hero]")
@click.option("--name", help="The name.")
@click.option("--class", "class_name", metavar="CLASS", help="The hero's class.")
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
def new(
    output: Path | None,
    kind: str,
    name: str | None,
    class_name: str | None,
    rank: int | None,
    by_chance: bool,
    seed: int | None,
    system: str | None,
    packs: tuple[str, ...],
) -> None:
    """Write a new hero, by questions or at random, or another kind of file.

    A ladder file uses the unofficial starter pack, and says so. No file is ever overwritten.

    \b
    Example:
      sheetgen new
      sheetgen new --random --class Mage --rank 3 --seed 7 -o mage.toml
      sheetgen new --kind encounter -o ambush.toml
    """
    from sheetgen.author import creating
    from sheetgen.author.chooser import Chance
    from sheetgen.cli.dialogue import whoever_is_there

    if kind == "hero" and rank == 0:
        raise click.BadParameter("a hero's rank is 1 or more", param_hint="--rank")
    wish = creating.Wish(output, name, class_name, rank, system, packs)
    if kind != "hero":
        path, warnings = creating.other(wish, kind)
    elif by_chance or seed is not None:
        path, warnings = creating.hero(wish, Chance(seed))
    else:
        path, warnings = creating.hero(
            wish, whoever_is_there("Run this in a terminal, or add --random.")
        )
    Teller().all(warnings)
    say(f"Wrote {path}")
    _say_what_is_next(path)


@click.command("rank-up")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--gain", type=choice(["hp", "mp"]), help="hp is 2 HP and 1 MP; mp is the reverse.")
@click.option(
    "--raise", "raises", metavar="STAT", multiple=True, help="A stat to raise a step. Repeatable."
)
@click.option("--elective", metavar="ABILITY", help="The new elective.")
@click.option("--learn", metavar="NAME", help="The new combat skill, background skill or trait.")
def rank_up(
    file: Path, gain: str | None, raises: tuple[str, ...], elective: str | None, learn: str | None
) -> None:
    """Take a hero to the next rank, keeping the file's comments.

    With --gain, nothing is asked, and any choice that is not given stays open.

    \b
    Example:
      sheetgen rank-up hero.toml
      sheetgen rank-up hero.toml --gain hp --raise STR --raise INT --raise FOR
    """
    from sheetgen.author import advancing
    from sheetgen.author.chooser import Nobody
    from sheetgen.cli.dialogue import whoever_is_there
    from sheetgen.cli.explaining import changes

    fix = "Give --gain hp or --gain mp."
    step = advancing.Step(gain, raises, elective, learn)
    before, after = advancing.rank_up(file, step, Nobody(fix) if gain else whoever_is_there(fix))
    Teller().all(after.warnings)
    for line in changes(before.creatures[0], after.creatures[0]):
        say(line)
    _say_what_is_next(file)
