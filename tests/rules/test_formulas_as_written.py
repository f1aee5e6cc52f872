"""A formula may spell names as they print, and a habit from elsewhere gets its correction."""

import pytest
from support import problems, values, write

import sheetgen

STATS = {
    "Hull Sense": 2,
    "Sang-froid": 3,
    "Guts & Glory": 5,
    "Sea's Favour": 7,
    "Hit or Miss": 11,
    "Will": 13,
    "Fear": 4,
    "Will-Fear": 100,
    "2nd Wind": 17,
    "Lore (old)": 19,
}


def pilot(formula, *more):
    rules = {
        "rank_label": "Tour",
        "stats": [{"name": name, "default": number} for name, number in STATS.items()],
        "values": [{"name": "Result", "formula": formula}, *more],
        "fields": {"gear": {"dry mass": 1}},
    }
    write("game.toml", {"kind": "system", "name": "G", **rules})
    gear = [{"name": "Crate", "dry mass": 6}, "Rope"]
    return write("hero.toml", {"system": "game.toml", "name": "Ann", "gear": gear})


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("Hull Sense * 2", "4"),
        ("Hull Sense-Sang-froid+10", "9"),
        ("Hull Sense - 1", "1"),
        ("max(Guts & Glory, Hull Sense)", "5"),
        ("Guts_Glory", "5"),
        ("Sea's Favour + Sea\u2019s Favour", "14"),
        ("Hit or Miss + 1", "12"),
        ("2nd Wind + (Lore (old))", "36"),
        ("Will-Fear", "9"),
        ("Will-Fear + Hull Sense", "11"),
        ("Will_Fear", "100"),
        ("sum(gear, dry mass * Hull Sense)", "14"),
        ("'Hull Sense' if Hull Sense > 1 else 'no'", "Hull Sense"),
        ("base Hull Sense", "2"),
    ],
)
def test_a_name_may_be_written_as_it_prints(formula, expected):
    assert values(pilot(formula))["Result"] == expected


def test_a_value_with_a_sign_in_its_name_is_worked_out_first():
    assert values(pilot("Cut & Run + 1", {"name": "Cut & Run", "formula": "Fear"}))["Result"] == "5"


def test_a_field_is_a_helper_however_a_formula_spells_it():
    game = sheetgen.load(pilot("sum(gear, dry mass)")).game
    assert game.is_helper("gear", game.field("gear", "dry mass"))


@pytest.mark.parametrize(
    ("formula", "advice"),
    [
        ("30 + Hull Sense x 15", "30 + Hull_Sense * 15"),
        ("1 if Will = 3 AND Fear => 2 else 0", "1 if Will == 3 and Fear >= 2 else 0"),
        ("Will d6", "Will * 'd6'"),
        ("(Will + Fear)d6", "(Will + Fear) * 'd6'"),
        ("Will * d6", "Will * 'd6'"),
        ("2D6 + Will", "'2d6' + Will"),
        ("Will ^ 2", "Will ** 2"),
        ("Will = 14 + Tour", "Write level, whatever the game calls it."),
    ],
)
def test_a_habit_gets_its_correction(formula, advice):
    [problem] = problems(pilot(formula))
    assert problem.fix.endswith(advice)


@pytest.mark.parametrize("name", ["tactics & tricks", "stats"])
def test_a_list_that_cannot_have_a_name_can_have_it_as_its_heading(name):
    game = {"kind": "system", "name": "G", "stats": ["Arm"], "lists": {name: {"spare": 1}}}
    [problem] = problems(write("game.toml", game))
    assert f'heading = "{name.capitalize()}"' in problem.fix
