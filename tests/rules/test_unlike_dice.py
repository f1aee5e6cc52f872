"""Dice of several sizes in one sum."""

import pytest
from support import values, write


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("'d6' + 'd8' + 1", "1d6+1d8+1"),
        ("1 + 'd6' + 'd8'", "1d6+1d8+1"),
        ("'d6' + 'd8' - 2 + 'd6'", "2d6+1d8-2"),
        ("2 * ('d6' + 'd8' + 1)", "2d6+2d8+2"),
        ("'d6' + 'd6' + 1", "2d6+1"),
        ("'d6' + '+1d4'", "1d6+1d4"),
        ("'d6+2' + '-1d4'", "1d6-1d4+2"),
        ("'-1d4' + 'd6'", "1d6-1d4"),
        ("'d4' - 'd4'", "1d4-1d4"),
        ("'d8' - '1d4+1'", "1d8-1d4-1"),
        ("'d8' - 0 * 'd4'", "1d8"),
        ("-'d4'", "-1d4"),
        ("average('2d6' - 'd4')", "4.5"),
        ("'d%' + 1", "1d100+1"),
    ],
)
def test_unlike_dice_add_up(formula, expected):
    rules = {
        "stats": [{"name": "Arm", "default": 1}],
        "values": [{"name": "X", "formula": formula}],
    }
    write("game.toml", {"kind": "system", "name": "G", **rules})
    assert values(write("hero.toml", {"system": "game.toml", "name": "A"}))["X"] == expected
