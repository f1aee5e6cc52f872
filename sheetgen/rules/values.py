"""A number that remembers how it came about, and knows how it is written."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple
lazy from fractions import Fraction

from sheetgen.dice import Amount, Dice, Die, dice_in
from sheetgen.schema.quantities import LEADING_UNITS, Quantity

ROUNDED_DOWN = " (rounded down)"  # in a basis, after a divisor


def signed(number: float) -> str:
    return f"{number:+}".replace("-", "\u2212")


def moved(amount: Amount, by: int) -> Amount:
    """Steps for a die, and points for a number or dice. Words stay as they are."""
    if isinstance(amount, Die):
        return amount.stepped(by)
    if isinstance(amount, Dice):
        return amount.plus(by)
    return round(amount + by, 2) if isinstance(amount, int | float) else amount


def size(amount: Amount) -> float:
    """For telling which of two amounts is the greater. Dice count as their mean."""
    if isinstance(amount, Die):
        return (amount.faces + 1) / 2
    if dice := dice_in(amount):
        return sum(one.count * (one.faces + 1) / 2 + one.bonus for one in dice)
    return amount if isinstance(amount, int | float) else -math.inf


class Adjustment(NamedTuple):
    """Steps or points that something adds to a value; or else what it `sets` the value to."""

    source: str
    amount: int
    sets: Amount = None
    is_usual: bool = False  # every hero has such a part, so the front of a sheet leaves it out


class Edge(NamedTuple):
    """A standing advantage or disadvantage. With no source, it is for want of training."""

    is_advantage: bool
    source: str
    when: str = ""


@dataclass(frozen=True)
class ShortBasis:
    """Gives a basis without the branches that were not taken. Only explanations ask for it."""

    text: Callable[[], str] = field(compare=False, repr=False)


class Value(NamedTuple):
    """A die or a number that remembers how it came about.

    `basis` is its formula, with {braces} around the values that it uses. `base` is the result of
    that formula alone; `parts` and any override lead from there to `amount`.
    """

    name: str
    amount: Amount
    rule: Quantity
    basis: str = ""
    base: Amount = None
    parts: tuple[Adjustment, ...] = ()
    overridden: bool = False
    edges: tuple[Edge, ...] = ()
    most: int | None = None  # of a track that starts with some marks filled
    trained: int | None = None  # 0, 1 or 2, if it has a mark for that
    spent: int = 0
    short_basis: ShortBasis | None = None

    def __str__(self) -> str:
        return self.written(self.amount)

    def written(self, amount: Amount) -> str:
        rule = self.rule
        if isinstance(amount, Dice) and rule.show == "die":
            return str(amount).removeprefix("1") if amount.count == 1 else str(amount)
        if rule.signed and isinstance(amount, Dice | str) and dice_in(amount):
            return str(amount) if str(amount)[0] in "+-\u2212" else f"+{amount}"
        if not isinstance(amount, int | float):
            return "" if amount is None else str(amount)
        if rule.type == "fraction":
            text = str(Fraction(amount).limit_denominator(1000))
        else:
            text = f"{amount:{'+' if rule.signed else '-'},}".replace(",", rule.thousands)
        text = text.replace("-", "\u2212")
        if rule.unit in LEADING_UNITS:
            digits = text.lstrip("+\u2212")
            return text.removesuffix(digits) + rule.unit + digits
        return text + ("\u00a0" if len(rule.unit) > 1 else "") + rule.unit

    @property
    def is_words(self) -> bool:
        """A sum of unlike dice is held as a text too, but is not words."""
        return isinstance(self.amount, str) and not dice_in(self.amount)

    @property
    def word(self) -> str:
        """What its scale of words calls it."""
        scale, amount = self.rule.scale, self.amount
        return scale.word_for(amount) if scale and isinstance(amount, int | float) else ""

    @property
    def left(self) -> Amount:
        return self.amount - self.spent if isinstance(self.amount, int) else self.amount

    @property
    def marks(self) -> tuple[int, int]:
        """How many marks it has as a track, and how many of those are filled."""
        count, filled = self._marks_at_first
        return count, filled - self.spent if self.rule.show == "dots" else filled + self.spent

    @property
    def has_marks(self) -> bool:
        """Whether it has marks to tick, or boxes to write in."""
        return bool(self.is_pool or self.rule.is_track or self.rule.write_in)

    @property
    def most_to_spend(self) -> int:
        """Dots are rubbed out as they are spent, and other marks are ticked."""
        if not self.rule.is_track:
            return self.amount if isinstance(self.amount, int) else 0
        count, filled = self._marks_at_first
        return filled if self.rule.show == "dots" else count - filled

    @property
    def _marks_at_first(self) -> tuple[int, int]:
        count = max(0, int(self.amount)) if isinstance(self.amount, int | float) else None
        if self.most is not None:
            return max(self.most, count or 0), count or 0
        if count is None:
            return len(self.rule.labels) or self.rule.on_blank, 0
        return count, count if self.rule.show == "dots" else 0

    @property
    def is_remarkable(self) -> bool:
        """Whether something has changed it, helps or hinders it, or has taken its die away."""
        has_no_die = isinstance(self.amount, Die) and not self.amount.faces
        return bool(self.parts or self.overridden or self.edges or has_no_die)

    @property
    def is_nothing(self) -> bool:
        """A track with no marks, a flag that is off, or an empty text."""
        if self.rule.is_track:
            return self.marks[0] == 0
        return self.amount is False or (self.amount == "" and not self.rule.pool)

    def formula(self, name: Callable[[str], str] = str) -> str:
        """The basis, with each value in it written by `name`."""
        return re.sub(r"\{([^{}]+)\}", lambda found: name(found[1]), self.basis)

    def shortened(self) -> Value:
        if not (self.basis and self.short_basis):
            return self
        return self._replace(basis=self.short_basis.text())

    @property
    def is_pool(self) -> bool:
        return self.rule.pool
