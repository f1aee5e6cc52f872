"""Asks a person at a terminal."""

import random
import re
import shutil
import sys
import textwrap
from collections.abc import Sequence

import click

from sheetgen import limits
from sheetgen.cli.terminal import one_line, say
from sheetgen.dice import Dice
from sheetgen.games.choosing import Chance, Choice, Chooser, Nobody
from sheetgen.names import closest, fold, match, near_miss
from sheetgen.problems import printable

_LONG_LIST = 16  # beyond this, names stand in columns and a note is shown on request
_OPEN = "-"
_HOW = f"""Type a number or a name. Enter takes the suggestion in [brackets].
?3 tells more about choice 3, and {_OPEN} leaves a choice for later."""


def _prompt(what: str, default: str | None) -> str:
    label = click.style(printable(what), bold=True)
    return one_line(click.prompt(label, default, show_default=bool(default)))


def _suggestion(options: Sequence[Choice]) -> str | None:
    """One of those that suit the hero best, if any suits."""
    most = max((option.weight for option in options), default=0)
    return random.choice([one.name for one in options if one.weight == most]) if most else None


def _starting_with(typed: str, names: Sequence[str]) -> str | None:
    found = [name for name in names if fold(name).startswith(fold(typed))]
    return found[0] if len(found) == 1 else None


def _show(what: str, options: Sequence[Choice]) -> None:
    click.secho(f"\n{printable(what)}", bold=True)
    width = shutil.get_terminal_size().columns - 1
    cells = [f"{number:3}  {option.name}" for number, option in enumerate(options, 1)]
    cell = max(map(len, cells), default=0) + 2
    if len(options) <= _LONG_LIST:
        for text, option in zip(cells, options, strict=True):
            note = textwrap.shorten(option.note, max(20, width - cell), placeholder="...")
            say(f"{text:{cell}}{note}".rstrip())
        return
    across = max(1, width // cell)
    for start in range(0, len(cells), across):
        say("".join(f"{text:{cell}}" for text in cells[start : start + across]).rstrip())


class Person:
    is_person = True

    def __init__(self) -> None:
        self._asked = ""
        self._listed: Sequence[Choice] = ()

    def tell(self, text: str) -> None:
        click.secho(f"\n{printable(text)}", fg="cyan")

    def words(self, what: str, default: str | None = None) -> str:
        default = Chance(None).words(what, default)
        while not 0 < len(typed := _prompt(what, default)) <= limits.NAME_CHARACTERS:
            say(f"Type something, in up to {limits.NAME_CHARACTERS} characters.")
        return typed

    def roll(self, dice: Dice) -> int:
        return Chance(None).roll(dice)

    def pick(self, what: str, options: Sequence[Choice], *, free: bool = False) -> str:
        if options and all(re.fullmatch(r"d\d+", option.name) for option in options):
            return self._die(what, options)
        while (name := self._ask(what, options, free, _suggestion(options))) is None:
            say("This one cannot be left for later.")
        return name

    def offer(self, what: str, options: Sequence[Choice], *, free: bool = False) -> str | None:
        return self._ask(what, options, free, _suggestion(options) or _OPEN)

    def _die(self, what: str, options: Sequence[Choice]) -> str:
        """Dice are not numbered, since whoever types 6 means a D6."""
        names = [option.name for option in options]
        while True:
            typed = _prompt(f"{what} ({' '.join(names)})", _suggestion(options) or names[0])
            if name := match(re.sub(r"(?i)^(1?d)?", "d", typed), names):
                return name
            say("That is not one of these dice.")

    def _list(self, what: str, options: Sequence[Choice]) -> dict[str, Choice]:
        """The options by number. A question that is asked again keeps its list and its numbers."""
        if not self._asked:
            click.secho(f"\n{_HOW}", dim=True)
        if what != self._asked or not set(options) <= set(self._listed):
            self._asked, self._listed = what, options
            _show(what, options)
        return {str(n): one for n, one in enumerate(self._listed, 1) if one in options}

    def _ask(
        self, what: str, options: Sequence[Choice], free: bool, default: str | None
    ) -> str | None:
        by_number = self._list(what, options)
        label = "Your choice" if len(options) == len(self._listed) else "And another"
        notes = {option.name: option.note for option in options}
        names = list(notes)
        while (typed := _prompt(label, default)) != _OPEN:
            words = typed.removeprefix("?").strip()
            name = by_number[words].name if words in by_number else match(words, names)
            likely = _starting_with(words, names) if words and not words.isdigit() else None
            if typed.startswith("?"):
                name = name or likely
                for line in textwrap.wrap(f"{name}. {notes[name]}" if name else _HOW):
                    say(line)
            elif name or (likely and not free):
                return name or likely
            elif free and any(map(str.isalpha, typed)) and len(typed) <= limits.NAME_CHARACTERS:
                likely = likely or near_miss(typed, names)
                is_meant = likely and click.confirm(f"Do you mean {printable(likely)}?", True)
                return likely if is_meant else typed
            else:
                close = closest(typed, names)
                say(f"Did you mean {close[0]}?" if close else "That is not one of the choices.")
        return None


def whoever_is_there(fix: str) -> Chooser:
    return Person() if sys.stdin and sys.stdin.isatty() else Nobody(fix)
