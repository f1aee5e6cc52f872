"""The game `brawn`: its table, its worked examples and each ruling."""

import json

import pytest
from support import ROOT, codes, run, values, write

import sheetgen

STATS = ("Brawn", "Finesse", "Savvy", "Nerve")
CHECKS = """2d2-1 2d2 2d3 2d4 2d6-1 2d6 2d8-1 2d8 2d10-1 2d10
    2d12-1 2d12 2d12+1 3d10-1 3d10 3d10+1 3d12-1 3d12 2d20-1 2d20"""
EFFECTS = """1d2-1 1d2 1d3 1d4 1d4+1 1d6 1d6+1 1d8 1d8+1 1d10
    1d10+1 1d12 1d12+1 2d6+1 2d8-1 2d8 2d8+1 3d6 3d6+1 1d20"""


def brawn(stats=None, **keys):
    return write("b.toml", {"system": "brawn", "name": "Ulla", **keys, "stats": stats})


def armor(**modifiers):
    return {"name": "Gambeson", "modifiers": modifiers}


@pytest.mark.parametrize("row", range(1, 21))
def test_each_row_of_the_table(row):
    path = brawn(dict.fromkeys(STATS, row), kind="monster")
    found = values(path)
    assert {found[f"{stat} Check"] for stat in STATS} == {CHECKS.split()[row - 1]}
    assert {found[f"{stat} Effect"] for stat in STATS} == {EFFECTS.split()[row - 1]}
    assert codes(path) == []


@pytest.mark.parametrize(("strength", "nerve", "points"), [(9, 6, "12"), (5, 9, "9")])
def test_the_worked_examples_of_hit_points(strength, nerve, points):
    assert values(brawn({"Brawn": strength, "Nerve": nerve}))["Hit Points"] == points


def test_the_worked_example_of_armor():
    loaded = sheetgen.load(brawn({"Finesse": 6}, armor=armor(Finesse=-1)))
    assert (loaded.values["Finesse"].base, loaded.values["Finesse"].amount) == (6, 5)
    assert [str(loaded.values[f"Finesse {n}"]) for n in ("Check", "Effect")] == ["2d6-1", "1d4+1"]


def test_a_name_is_enough():
    assert [values(brawn())[name] for name in (*STATS, "Hit Points")] == ["5", "5", "5", "5", "7"]


def test_show_gives_every_value():
    shown = json.loads(run("show", "--json", brawn({"Brawn": 9, "Savvy": 7, "Nerve": 11})).stdout)
    assert shown["system"] == "brawn"
    assert shown["values"].items() >= {
        *[("Brawn", 9), ("Brawn Check", "2d10-1"), ("Brawn Effect", "1d8+1")],
        *[("Hit Points", 14), ("Mana Points", 12), ("Divinity Points", 14)],
    }


@pytest.mark.parametrize("spread", [(6, 6, 7, 8), (5, 5, 6, 9), (4, 5, 6, 10), (3, 3, 12, 12)])
def test_character_points_are_not_checked(spread):
    path = brawn(dict(zip(STATS, spread, strict=True)), character_points=3)
    assert codes(path) == []
    assert sheetgen.load(path).definition.fields == {"Character Points": 3}


@pytest.mark.parametrize(
    ("kind", "value", "expected"),
    [
        ("hero", 2, ["stat-range"]),
        ("hero", 13, ["stat-range"]),
        ("npc", 1, []),
        ("npc", 0, ["off-table", "stat-range"]),
        ("monster", 21, ["off-table"]),
    ],
)
def test_ranges(kind, value, expected):
    assert sorted(codes(brawn({"Brawn": value}, kind=kind))) == expected


def test_a_range_can_be_waived_and_goes_by_base_values():
    assert codes(brawn({"Brawn": 13}, gm_allows=["stat-range"])) == []
    assert codes(brawn({"Brawn": 12, "Savvy": 3}, armor=armor(Brawn=2, Savvy=-2))) == []


def test_above_the_table_pools_are_computed_and_dice_are_typed_or_blank():
    found = values(brawn({"Brawn": 25}, kind="monster", overrides={"Brawn Check": "3d20"}))
    assert (found["Hit Points"], found["Brawn Check"], found["Brawn Effect"]) == ("27", "3d20", "")


def test_modified_below_the_table_uses_the_first_row():
    path = brawn(armor=armor(Finesse=-7))
    assert (values(path)["Finesse Check"], codes(path)) == ("2d2-1", ["off-table"])


def test_modifiers_reach_stats_then_pools():
    found = values(brawn(armor=armor(Brawn=2, Nerve=1, hit_points=3)))
    assert (found["Hit Points"], found["Mana Points"]) == ("13", "8")


@pytest.mark.parametrize(
    ("keys", "printed"),
    [
        ({}, []),
        ({"class": "Barbarian"}, []),
        ({"class": "Beekeeper"}, []),
        ({"class": "Mage"}, ["Mana Points"]),
        ({"class": "Priest"}, ["Divinity Points"]),
        ({"class": "Priest", "pools": ["mana points"]}, ["Mana Points", "Divinity Points"]),
    ],
)
def test_other_pools_print_when_asked_for(keys, printed):
    assert [one.name for one in sheetgen.load(brawn(**keys)).derived] == ["Hit Points", *printed]


def test_a_changed_copy_of_the_system_file_changes_the_game():
    text = (ROOT / "sheetgen/games/brawn.toml").read_text("utf-8")
    write("mine.toml", text.replace("Brawn + Nerve // 2", "2 * Brawn"))
    assert values(brawn(system="mine.toml"))["Hit Points"] == "10"
