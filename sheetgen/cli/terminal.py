"""What every command shares: how problems and results are told, and how a run ends."""

import io
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
lazy import shlex
lazy import shutil

import click
lazy from colorama import just_fix_windows_console

from sheetgen import choices, limits
lazy from sheetgen.names import counted, tidy
lazy from sheetgen.pipeline.building import Event, Unchanged, Written
lazy from sheetgen.problems import Problem, ProblemError, printable, problems_in
lazy from sheetgen.read.loader import LooseFiles
lazy from sheetgen.schema.spreadsheets import is_spreadsheet

INTERRUPTED = 130

# These complete in a shell. A file that cannot be read is that file's problem, not the command's.
PATH = click.Path(readable=False, path_type=Path)
PATH_AS_TYPED = click.Path(readable=False)
FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


def with_options[F: Callable[..., Any]](*options: Callable[[F], F]) -> Callable[[F], F]:
    def decorate(command: F) -> F:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def choice(words: Iterable[str]) -> click.Choice[str]:
    return click.Choice(list(words), case_sensitive=False)


def one_line(typed: str) -> str:
    """What was typed, without arrow keys, control characters or bytes that are not text."""
    # In an ASCII locale, UTF-8 arrives as lone surrogates.
    text = typed.encode(errors="surrogateescape").decode(errors="ignore")
    return tidy(printable(re.sub(r"\x1b[\[O][\d;]*[A-Za-z~]|[\ufffe\uffff]", "", text)))


def as_name(typed: str) -> str:
    """The type of an option whose words will be written into a file."""
    if not 0 < len(name := one_line(typed)) <= limits.NAME_CHARACTERS:
        raise click.BadParameter(f"it must have from 1 to {limits.NAME_CHARACTERS} characters")
    return name


font_option = click.option(
    "--font", "fonts", type=PATH, multiple=True, metavar="FILE", help="A font for other scripts."
)
templates_option = click.option(
    "--templates",
    type=FOLDER,
    metavar="FOLDER",
    help="Your own templates, styles, labels or drawings.",
)
game_options = with_options(
    click.option(
        "--system",
        type=PATH_AS_TYPED,
        metavar="GAME",
        help=f"{', '.join(choices.GAMES)}, or a system file.  [default: {choices.DEFAULT_GAME}]",
    ),
    click.option(
        "--pack",
        "packs",
        type=PATH_AS_TYPED,
        metavar="PACK",
        multiple=True,
        help="starter, or a pack file. Repeatable.",
    ),
)


spreadsheet_options = with_options(
    click.option("--system", type=PATH_AS_TYPED, metavar="GAME", help="A spreadsheet's game."),
    click.option(
        "--pack",
        "packs",
        type=PATH_AS_TYPED,
        metavar="PACK",
        multiple=True,
        help="A pack that it draws on. Repeatable.",
    ),
    click.option("--as", "as_list", metavar="LIST", help="Its list, such as monsters or spells."),
)


def loose_files(paths: Iterable[Path], given: dict[str, Any]) -> LooseFiles:
    """Takes the `spreadsheet_options` out of those given."""
    loose = LooseFiles(*(given.pop(name) for name in ("system", "packs", "as_list")))
    if any(loose) and not any(map(is_spreadsheet, paths)):
        message = "--system, --pack and --as are for a spreadsheet. A TOML file names its own."
        raise click.UsageError(message)
    return loose


def say(text: str = "") -> None:
    """A line of output, which may hold a user's words."""
    click.echo(printable(text))


def line_width() -> int:
    return min(100, shutil.get_terminal_size().columns)


def as_argument(path: Path) -> str:
    """A path, as it must be typed in a command."""
    text = re.sub("^-", "./-", path.as_posix())
    return f'"{text}"' if os.name == "nt" else shlex.quote(text)


class Reporter:
    """Tells each problem once on standard error, and each file written on standard output."""

    def __init__(self, *, quiet: bool = False, repeats: bool = False) -> None:
        self.quiet, self.repeats = quiet, repeats
        self.levels: set[str] = set()
        self._told: set[str] = set()

    def __call__(self, event: Event) -> None:
        if not isinstance(event, Problem):
            self._tell_result(event)
            return
        text, label = str(event), f"{event.level}[{event.code}]"
        self.levels.add(event.level)
        if self.repeats or text not in self._told:
            self._told.add(text)
            colour = "red" if event.level == "error" else "yellow"
            click.echo(text.replace(label, click.style(label, colour, bold=True), 1), err=True)

    def _tell_result(self, event: Written | Unchanged) -> None:
        if isinstance(event, Written) and not self.quiet:
            say(
                f"Wrote {event.path}"
                + (f" ({counted(event.pages, 'page')})" if event.pages else "")
            )
        elif not self.quiet and not isinstance(event, Written):
            say(f"Nothing new to print from {event.source}")
        for card in event.discards:
            say(f"Throw away the old card: {card}")

    def all(self, events: Iterable[Event]) -> Reporter:
        for event in events:
            self(event)
        return self

    def exit(self, *, strict: bool = False) -> None:
        if "error" in self.levels or (strict and self.levels):
            sys.exit(1)


@contextmanager
def as_usage_error() -> Iterator[None]:
    """Problems with the command line itself end with status 2."""
    try:
        yield
    except ProblemError as error:
        raise click.UsageError(
            "\n".join(f"{p.message}. {p.fix}".strip() for p in error.problems)
        ) from None


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def main(self, *args: Any, **kwargs: Any) -> Any:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="replace")
        if isinstance(sys.stdin, io.TextIOWrapper) and sys.stdin.isatty():
            sys.stdin.reconfigure(errors="surrogateescape")
        if sys.platform == "win32":
            just_fix_windows_console()  # the old console shows colour only when it is asked to
        return super().main(*args, **kwargs)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt, click.Abort:
            click.echo("\nStopped.", err=True)
            sys.exit(INTERRUPTED)
        except click.ClickException, click.exceptions.Exit, BrokenPipeError:
            raise
        except Exception as error:
            Reporter().all(problems_in(error)).exit()
