"""Dice: a rung of the `ladder` game's ladder, and ordinary notation such as 2d10-1."""

import re
from dataclasses import dataclass

from sheetgen.names import plain_minus

LADDER = (0, 2, 3, 4, 6, 8, 10, 12, 16, 20, 24, 30, 36, 48, 60)

_NOTATION = re.compile(r"(\d{0,3})d([1-9]\d{0,3})(?:([+-])(\d{1,9}))?", re.ASCII)


@dataclass(frozen=True, order=True)
class Die:
    """One rung of the ladder. No die at all has 0 faces."""

    faces: int

    def __str__(self) -> str:
        return f"D{self.faces}" if self.faces else "none"

    @property
    def rung(self) -> int:
        return LADDER.index(self.faces)

    def stepped(self, steps: int) -> "Die":
        """This die moved along the ladder. No step gives a die to what has none."""
        if not self.faces:
            return self
        return Die(LADDER[min(max(self.rung + steps, 0), len(LADDER) - 1)])

    @classmethod
    def nearest(cls, faces: float) -> "Die":
        """The die closest to a number of faces; a tie takes the larger."""
        return cls(min(LADDER, key=lambda rung: (abs(rung - faces), -rung)))


@dataclass(frozen=True)
class Dice:
    """Some like dice, and a number added to their sum."""

    count: int
    faces: int
    bonus: int = 0

    def __str__(self) -> str:
        return f"{self.count}d{self.faces}" + (f"{self.bonus:+}" if self.bonus else "")

    def plus(self, points: int) -> "Dice":
        return Dice(self.count, self.faces, self.bonus + points)

    @classmethod
    def parse(cls, text: str) -> "Dice | None":
        found = _NOTATION.fullmatch("".join(plain_minus(text).lower().split()))
        if not found:
            return None
        count, faces, sign, bonus = found.groups()
        return cls(int(count or 1), int(faces), int(sign + bonus) if sign else 0)


Amount = Die | Dice | int | float | str | None
"""What a value can be. None is a blank, left for pencil."""
