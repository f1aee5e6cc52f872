"""Asks a person at a terminal."""

import shutil
import sys
import textwrap
from collections.abc import Sequence

import click

from sheetgen import limits
from sheetgen.author.chooser import Chooser, Nobody, Option
from sheetgen.cli.terminal import say
from sheetgen.names import closest, match, tidy
from sheetgen.problems import printable

_LONG_LIST = 16  # beyond this, names stand in columns and a note is shown on request


class Person:
    is_person = True

    def tell(self, text: str) -> None:
        click.secho(printable(text), fg="cyan")

    def words(self, what: str, default: str | None = None) -> str:
        while True:
            typed = tidy(printable(click.prompt(click.style(printable(what), bold=True), default)))
            if 0 < len(typed) <= limits.NAME_CHARACTERS:
                return typed

    def _show(self, what: str, options: Sequence[Option]) -> None:
        click.secho(f"\n{printable(what)}", bold=True)
        width = shutil.get_terminal_size().columns - 1
        cells = [f"{number:3}  {option.name}" for number, option in enumerate(options, 1)]
        cell = max(map(len, cells), default=0) + 2
        if len(options) <= _LONG_LIST:
            for text, option in zip(cells, options, strict=True):
                say(f"{text:{cell}}{textwrap.shorten(option.note, max(20, width - cell))}".rstrip())
            return
        across = max(1, width // cell)
        for start in range(0, len(cells), across):
            say("".join(f"{text:{cell}}" for text in cells[start : start + across]).rstrip())
        say("Type ? and a number to read about one.")

    def _ask(self, what: str, options: Sequence[Option], free: bool, default: str | None) -> str:
        self._show(what, options)
        by_number = {str(number): option for number, option in enumerate(options, 1)}
        names = [option.name for option in options]
        hint = "Number or name" + (", or Enter to leave it open" if default == "" else "")
        while True:
            typed = tidy(printable(click.prompt(hint, default, show_default=bool(default))))
            if typed.startswith("?"):
                about = by_number.get(typed[1:].strip())
                say(f"{about.name}. {about.note}" if about else "Type ? and a number, as in ?3")
            elif typed in by_number or (name := match(typed, names)):
                return by_number[typed].name if typed in by_number else str(name)
            elif typed == default or (
                free and not typed.isdigit() and 0 < len(typed) <= limits.NAME_CHARACTERS
            ):
                return typed
            else:
                likely = closest(typed, names)
                say(f"Did you mean {likely[0]}?" if likely else "That is not one of the choices.")

    def pick(self, what: str, options: Sequence[Option], *, free: bool = False) -> str:
        weights = [option.weight for option in options]
        best = [option.name for option in options if option.weight == max(weights)]
        return self._ask(what, options, free, best[0] if len(best) == 1 else None)

    def offer(self, what: str, options: Sequence[Option], *, free: bool = False) -> str | None:
        return self._ask(what, options, free, "") or None


def whoever_is_there(fix: str) -> Chooser:
    return Person() if sys.stdin and sys.stdin.isatty() else Nobody(fix)
