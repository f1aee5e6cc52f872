"""A game of percentile skills and hit locations, typed as its designer would."""

import pytest
from paper import all_text, printed
from support import codes, problems, write

import sheetgen

GAME = {
    "kind": "system",
    "name": "Deep",
    "stats": [{"name": "DEX", "default": 12}],
    "values": [{"name": "Bonus", "formula": "'1d4'", "signed": True}],
    "fields": {
        "skills": {"chance": {"type": "formula", "default": 0}, "points": 0},
        "heroes": {"wages": {"default": 0, "unit": "£", "thousands": ","}},
        "armor": {"points": 0},
    },
    "skill_value": [{"name": "Total", "formula": "chance + points", "unit": "%"}],
    "skills": [{"name": "Dodge", "chance": "DEX * 2"}, {"name": "Spot Hidden", "chance": 25}],
    "lists": {
        "locations": {
            "show": "table",
            "fields": {"roll": {"type": "text"}, "wounds": {"default": 9, "show": "boxes"}},
        }
    },
    "locations": [{"name": name, "automatic": True} for name in ("Leg", "Chest", "Head")],
    "layout": [[["locations"], ["gear", "skills"]]],
}


def diver(game=GAME, **keys):
    write("deep.toml", game)
    return write("mags.toml", {"system": "deep.toml", "name": "Mags"} | keys)


def test_a_skill_starts_at_its_own_formula():
    hero = sheetgen.load(diver(skills=[{"name": "Dodge", "points": 10}]))
    assert [str(line.value) for line in hero.skill_lines] == ["34%", "25%"]


def test_a_fault_in_a_skills_own_formula_is_shown_there():
    [problem] = problems(diver(GAME | {"skills": [{"name": "Dodge", "chance": "DEXX * 2"}]}))
    assert (problem.code, problem.fix) == ("unknown-name", "Did you mean DEX?")


def test_a_misspelt_skill_is_pointed_out():
    assert codes(diver(skills=[{"name": "Spot Hiden", "points": 30}])) == ["near-miss"]
    assert codes(diver(skills=[{"name": "Spot Hiden", "points": 30, "replace": True}])) == []
    assert codes(diver(skills=[{"name": "Latin", "points": 30}])) == []


def test_numbers_beside_names_are_one_mistake_with_its_fix():
    [problem] = problems(diver(skills={"Dodge": 40, "Latin": 30}))
    assert '{ name = "Dodge", points = 40 }' in problem.fix


def test_every_hero_has_what_is_automatic_in_the_games_order():
    hero = sheetgen.load(diver(locations=["Tail", {"name": "Chest", "wounds": 4}]))
    assert [one.name for one in hero.lists["locations"]] == ["Leg", "Chest", "Head", "Tail"]
    assert hero.lists["locations"][1].fields["wounds"] == 4


def test_what_a_class_lists_as_automatic_is_only_that_classes():
    game = GAME | {"classes": [{"name": "Eel", "locations": ["Head"]}, {"name": "Man"}]}
    hero = sheetgen.load(diver(game, **{"class": "Man"}))
    assert [one.name for one in hero.lists["locations"]] == ["Leg", "Chest"]


def test_two_suits_are_refused_only_where_a_formula_would_pass_one_over():
    suits = [{"name": "Oilskin", "points": 1}, {"name": "Brass Suit", "points": 3}]
    first = GAME | {"values": [{"name": "Soak", "formula": "armor_points"}]}
    both = GAME | {"values": [{"name": "Soak", "formula": "sum(armor, points)"}]}
    assert codes(diver(first, armor=suits)) == ["two-armors"]
    assert codes(diver(first, armor=[suits[0] | {"equipped": False}, suits[1]])) == []
    assert sheetgen.load(diver(both, armor=suits)).values["Soak"].amount == 4


@pytest.mark.parametrize(
    ("formula", "meant"),
    [
        ("(DEX + 1) / 2 round up", "ceil((DEX + 1) / 2)"),
        ("DEX / 2, rounded down", "floor(DEX / 2)"),
        ("if DEX > 12 then 1d4 else 0", "'1d4' if DEX > 12 else 0"),
        ("DEX - 20%", "DEX - 20"),
    ],
)
def test_a_rule_books_wording_is_offered_as_a_formula(formula, meant):
    [problem] = problems(diver(GAME | {"values": [{"name": "X", "formula": formula}]}))
    assert problem.fix == f"Did you mean this? {meant}"


def test_the_sheet_keeps_marks_in_their_column_and_prints_signs_where_they_belong():
    rope = {"name": "Rope", "text": "Deal 1d6{=Bonus} after a roll of {Spot Hidden}."}
    [page] = printed(diver(wages="£1,250", gear=[rope]))
    heading, beside = page.find("Locations"), page.find("Gear")
    below = page.find("Head").bottom + 6
    assert page.ticks((0, heading.bottom, beside.left - 2, below)) == 3 * 9
    for words in ("£1,250", "Deal 1d6+1d4 after", "Spot Hidden 25%."):
        assert page.shows(words)


def test_loot_names_a_skill_without_its_braces():
    write("deep.toml", GAME)
    fins = {"name": "Fins", "text": "Roll {Spot Hidden} twice."}
    fight = {"kind": "encounter", "system": "deep.toml", "name": "F", "monsters": [{"name": "Eel"}]}
    assert "{" not in all_text(printed(write("fight.toml", fight | {"loot": [fins]})))


def test_a_table_that_is_too_wide_for_its_column_breaks_no_word():
    narrow = {"stacks": [["locations"], ["gear", "skills"]], "widths": [1, 3]}
    arm = {"name": "Forearm", "roll": "neighbourhood"}
    [page] = printed(diver(GAME | {"layout": [narrow]}, locations=[arm]))
    assert "neighbourhood" in page.text.replace(";", " ").replace(",", " ").split()
