"""A name that a system file declares wins over one that sheetgen makes up."""

import pytest
from support import write

import sheetgen

GAME = """kind = "system"
name = "G"
stats = [{ name = "Arm", default = 3 }]
skill_value = { name = "Bonus", formula = "stat + 1" }
classes = [{ name = "Sea" }]
"""


@pytest.mark.parametrize(
    ("declared", "formula", "expected"),
    [
        ("fields.heroes = { base_speed = 30, speed = 2 }", "base_speed + speed", 32),
        ("fields.heroes = { speed = 2, base_speed = 30 }", "base_speed + speed", 32),
        ("fields = { monsters.base_speed = 30, heroes.speed = 2 }", "base_speed + speed", 32),
        ("fields.heroes = { speed = 2 }", "base_speed + speed", 4),
        ("fields.heroes = { stat_name = 7 }", "stat_name", 7),
        ("fields.heroes = { sea_level = 7 }", "sea_level", 7),
        ('skills = [{ name = "Sea Level", stat = "Arm" }]', "Sea_Level", 4),
        ('skills = [{ name = "Shields", stat = "Arm" }]', "Shields", 4),
        ('fields.heroes.jump = 9\nskills = [{ name = "Base Jump", stat = "Arm" }]', "Base_Jump", 4),
    ],
)
def test_a_declared_name_wins(declared, formula, expected):
    value = f'values = [{{ name = "X", each_stat = true, formula = "{formula}" }}]'
    write("game.toml", f"{GAME}{value}\n{declared}")
    hero = sheetgen.load(write("hero.toml", {"system": "game.toml", "name": "A"}))
    assert hero.values["Arm X"].amount == expected
