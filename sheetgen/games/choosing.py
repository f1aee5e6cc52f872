"""Who makes the choices. One procedure builds a hero, whether a person, dice or nobody answers."""

import random
from collections.abc import Sequence
from typing import NamedTuple, Protocol

from sheetgen.dice import Dice
from sheetgen.problems import Spot, fail

_GIVEN = """Ada Bran Cassia Dov Edda Fenn Gisla Hale Ines Joss Kesh Liora Mattis Nuru Odile Pell
Quill Runa Sefa Tobin Una Vesna Wren Yara Zeno"""
_FAMILY = """Ashgrove Blackbriar Coldwater Dunmore Emberly Farrow Greaves Holloway Ironside Larkspur
Marsh Northcott Oakes Penhallow Rook Stroud Tarn Underhill Voss Whitlock"""


class Choice(NamedTuple):
    name: str
    note: str = ""
    weight: float = 1  # how well it suits the hero


class Chooser(Protocol):
    is_person: bool

    def pick(self, what: str, options: Sequence[Choice], *, free: bool = False) -> str:
        """A choice that must be made. With `free`, any words will do as well."""

    def offer(self, what: str, options: Sequence[Choice], *, free: bool = False) -> str | None:
        """A choice that may be left open."""

    def words(self, what: str, default: str | None = None) -> str:
        """Some text; with no default, it must be given."""

    def roll(self, dice: Dice) -> int:
        """The sum of some dice."""

    def tell(self, text: str) -> None:
        """Something that whoever is choosing should know."""


class Nobody:
    """With no terminal, an optional choice stays open and a needed one is an error."""

    is_person = False

    def __init__(self, fix: str) -> None:
        self.fix = fix

    def pick(self, what: str, options: Sequence[Choice], *, free: bool = False) -> str:
        return self.words(what)

    def offer(self, what: str, options: Sequence[Choice], *, free: bool = False) -> str | None:
        return None

    def words(self, what: str, default: str | None = None) -> str:
        if default is None:
            message = f'there is no terminal to ask on, and "{what}" needs an answer'
            fail(Spot(), "needs-choice", message, self.fix)
        return default

    def roll(self, dice: Dice) -> int:
        return Chance(None).roll(dice)

    def tell(self, text: str) -> None:
        """Nobody is listening."""


class Chance:
    """Chooses by weight. The same seed gives the same hero."""

    is_person = False

    def __init__(self, seed: int | str | None) -> None:
        self.random = random.Random(seed)

    def pick(self, what: str, options: Sequence[Choice], *, free: bool = False) -> str:
        weights = [option.weight or 1e-9 for option in options]
        return self.random.choices(options, weights)[0].name

    def offer(self, what: str, options: Sequence[Choice], *, free: bool = False) -> str | None:
        return self.pick(what, options) if options else None

    def words(self, what: str, default: str | None = None) -> str:
        names = (self.random.choice(part.split()) for part in (_GIVEN, _FAMILY))
        return " ".join(names) if default is None else default

    def roll(self, dice: Dice) -> int:
        return sum(self.random.randint(1, dice.faces) for _ in range(dice.count)) + dice.bonus

    def tell(self, text: str) -> None:
        """Nobody is listening."""
