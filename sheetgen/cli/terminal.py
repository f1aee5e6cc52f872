"""What every command shares: how problems and results are told, and how a run ends."""

import gc
import io
import os
import signal
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, TypeVar

import click

if TYPE_CHECKING:
    from sheetgen.batch.building import Event

F = TypeVar("F", bound=Callable[..., Any])

INTERRUPTED = 130


def with_options(*options: Callable[[F], F]) -> Callable[[F], F]:
    def decorate(command: F) -> F:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def choice(words: Iterable[str]) -> click.Choice[str]:
    return click.Choice(list(words), case_sensitive=False)


game_options = with_options(
    click.option("--system", metavar="GAME", help="ladder (the default), brawn, or a system file."),
    click.option(
        "--pack",
        "packs",
        metavar="PACK",
        multiple=True,
        help="starter, or a pack file. Repeatable.",
    ),
)


def say(text: str = "") -> None:
    """A line of output, which may hold a user's words."""
    from sheetgen.problems import printable

    click.echo(printable(text))


class Teller:
    """Tells each problem once on standard error, and each file written on standard output."""

    def __init__(self, *, quiet: bool = False, repeats: bool = False) -> None:
        self.quiet, self.repeats = quiet, repeats
        self.levels: set[str] = set()
        self._told: set[str] = set()

    def __call__(self, event: "Event") -> None:
        from sheetgen.problems import Problem

        if not isinstance(event, Problem):
            pages = f" ({event.pages} page{'s' * (event.pages != 1)})" if event.pages else ""
            if not self.quiet:
                say(f"Wrote {event.path}{pages}")
            return
        text, label = str(event), f"{event.level}[{event.code}]"
        self.levels.add(event.level)
        if self.repeats or text not in self._told:
            self._told.add(text)
            colour = "red" if event.level == "error" else "yellow"
            click.echo(text.replace(label, click.style(label, colour, bold=True), 1), err=True)

    def all(self, events: Iterable["Event"]) -> "Teller":
        for event in events:
            self(event)
        return self

    def exit(self, *, strict: bool = False) -> None:
        if "error" in self.levels or (strict and self.levels):
            sys.exit(1)


@contextmanager
def as_usage_error() -> Iterator[None]:
    """Problems with the command line itself end with status 2."""
    from sheetgen.problems import ProblemError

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
        gc.set_threshold(200_000)  # a run is short, and nearly all that it makes it keeps
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="replace")
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        return super().main(*args, **kwargs)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (KeyboardInterrupt, click.Abort):
            click.echo("\nStopped.", err=True)
            sys.exit(INTERRUPTED)
        except (click.ClickException, click.exceptions.Exit, BrokenPipeError):
            raise
        except Exception as error:
            from sheetgen.problems import Problem, ProblemError

            if isinstance(error, ProblemError):
                Teller().all(error.problems)
            elif os.environ.get("SHEETGEN_DEBUG"):
                raise
            else:
                cause = f"{type(error).__name__}: {str(error).strip().splitlines()[-1:]}"
                fix = "This is a fault in sheetgen. SHEETGEN_DEBUG=1 shows where, for a report."
                Teller()(Problem("error", "internal", cause, fix))
            sys.exit(1)
