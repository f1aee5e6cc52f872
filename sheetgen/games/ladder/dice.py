"""The ladder: the sizes of die, from none at all to the greatest."""

from sheetgen.dice import Die

LADDER = (0, 2, 3, 4, 6, 8, 10, 12, 16, 20, 24, 30, 36, 48, 60)


def d(faces: int) -> Die:
    return Die(faces, LADDER)


def nearest(faces: float) -> Die:
    """The die closest to a number of faces; a tie takes the larger."""
    return d(min(LADDER, key=lambda rung: (abs(rung - faces), -rung)))
