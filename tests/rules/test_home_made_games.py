"""Shapes of game other than those that come with sheetgen, and the slips that their makers make."""

import pytest
from support import codes, hero, problems, values, write

import sheetgen


def player(game, **keys):
    stats = [{"name": "Luck", "default": 3}]
    write("game.toml", {"kind": "system", "name": "Game", "stats": stats, **game})
    return write("ann.toml", {"system": "game.toml", "name": "Ann", **keys})


@pytest.mark.parametrize(
    ("formula", "result"),
    [
        ('Luck * "1d6"', "3d6"),
        ('"1d6+1" * 2', "2d6+2"),
        ('"2d6" + "1d6+1"', "3d6+1"),
        ('"1d6" + "1d4"', "1d6+1d4"),
    ],
)
def test_dice_can_be_counted_and_added(formula, result):
    assert values(player({"values": [{"name": "Roll", "formula": formula}]}))["Roll"] == result


def test_a_skill_has_fields_and_a_weapon_can_roll_it():
    game = {
        "fields": {"skills": {"chance": 0, "points": 0}},
        "skill_value": {"name": "%", "formula": "chance + points"},
        "skills": [{"name": "Firearms", "chance": 20}, {"name": "Law", "chance": 5}],
        "attacks": [{"name": "To hit", "formula": "skill + Luck"}],
    }
    weapons = [{"name": "Revolver", "skill": "Firearms"}]
    ann = sheetgen.load(player(game, skills=[{"name": "Firearms", "points": 33}], weapons=weapons))
    assert {line.skill.name: line.value.amount for line in ann.skill_lines} == {
        "Firearms": 53,
        "Law": 5,
    }
    assert (ann.attacks[0].cells[0].amount, ann.warnings) == (56, ())
    assert codes(player(game, weapons=[{"name": "Gun", "skill": "Firearm"}])) == ["unknown-skill"]


def test_like_conditions_add_up_but_like_traits_are_refused():
    wound = {"name": "Wound", "modifiers": {"DEX": -1}}
    assert values(hero(conditions=[wound, wound]))["DEX"] == "D6"
    assert codes(hero(traits=[wound, wound])) == ["duplicate-entry"]


def test_an_unequipped_race_brings_no_trait():
    assert sheetgen.load(hero(race={"name": "Halfling", "equipped": False})).traits == []


def test_a_slip_in_a_group_or_a_list_of_skills_is_pointed_out():
    classes = [{"name": "Witch", "panels": [{"name": "Potions", "group": "potions"}]}]
    abilities = [{"name": "Brew", "class": "Witch", "group": "potion"}]
    assert codes(write("p.toml", {"kind": "pack", "classes": classes, "abilities": abilities})) == [
        "near-miss"
    ]
    assert codes(hero(skills="Cook, Rider")) == ["one-skill"]


@pytest.mark.parametrize(
    ("keys", "advice"),
    [
        ({"gold": 5}, "Did you mean money?"),
        ({"hp": 5}, "[overrides]"),
        ({"cls": "Wizard"}, "Did you mean Mage?"),
        ({"weapons": ["Battleaxe"]}, 'base = "Axe"'),
        ({"abilities": [{"name": "A", "description": "B"}]}, "text"),
    ],
)
def test_words_from_other_games_get_the_right_advice(keys, advice):
    assert advice in problems(hero(**keys))[0].fix


def test_an_accent_may_be_a_colours_name():
    assert (
        sheetgen.load(hero(cls={"name": "Rogue", "accent": "Dark Green"})).hero_class.accent
        == "#006400"
    )


def test_level_is_another_name_for_rank_in_every_game():
    assert sheetgen.load(hero(level=2, rank_ups=["hp"])).rank == 2
