"""Dice: one die on a game's scale of sizes, and ordinary notation such as 2d10-1."""

import re
from dataclasses import dataclass, field

from sheetgen.names import plain_maths

_NOTATION = re.compile(r"(\d{0,3})d([1-9]\d{0,3})(?:([+-])(\d{1,9}))?", re.ASCII)
_BEFORE_DICE = re.compile(r"(?=[+-] ?\d{0,3}[dD])")


@dataclass(frozen=True, order=True)
class Die:
    """One die, which a modifier moves along `scale` by steps. No die at all has 0 faces."""

    faces: int
    scale: tuple[int, ...] = field(compare=False, repr=False)

    def __str__(self) -> str:
        return f"D{self.faces}" if self.faces else "none"

    @property
    def rung(self) -> int:
        return self.scale.index(self.faces)

    def stepped(self, steps: int) -> Die:
        """No step gives a die to what has none, or goes past an end of the scale."""
        if not self.faces:
            return self
        rung = min(max(self.rung + steps, 0), len(self.scale) - 1)
        return Die(self.scale[rung], self.scale)


@dataclass(frozen=True)
class Dice:
    """Some like dice, and a number added to their sum."""

    count: int
    faces: int
    bonus: int = 0

    def __str__(self) -> str:
        return f"{self.count}d{self.faces}" + (f"{self.bonus:+}" if self.bonus else "")

    def plus(self, points: int) -> Dice:
        return Dice(self.count, self.faces, self.bonus + points)

    @classmethod
    def parse(cls, text: str) -> Dice | None:
        found = _NOTATION.fullmatch(
            "".join(plain_maths(text).lower().split()).replace("d%", "d100")
        )
        if not found:
            return None
        count, faces, sign, bonus = found.groups()
        return cls(int(count or 1), int(faces), int(sign + bonus) if sign else 0)


def dice_in(amount: object) -> list[Dice]:
    """The dice of each size in "2d6" or "1d6+1d8+1". Those taken away have a count below 0.

    Anything else has none.
    """
    if isinstance(amount, Die):
        return [Dice(1, amount.faces)] if amount.faces else []
    if not isinstance(amount, str):
        return [amount] if isinstance(amount, Dice) else []
    terms = []
    for term in filter(str.strip, _BEFORE_DICE.split(plain_maths(amount))):
        if not (dice := Dice.parse(term.strip().removeprefix("+").removeprefix("-"))):
            return []
        is_taken_away = term.strip().startswith("-")
        terms.append(Dice(-dice.count, dice.faces, dice.bonus) if is_taken_away else dice)
    return terms


type Amount = Die | Dice | int | float | str | None
"""What a value can be. None is a blank, left for pencil."""
