"""`show` explains a number by the part of its formula that the creature used."""

import re

import pytest
from support import run, write


def rows(path):
    cells = (re.split(r" {2,}", line.strip()) for line in run("show", path).output.splitlines())
    return {row[0]: row[2] if len(row) > 2 else "" for row in cells}


def workings(formula, **stats):
    values = [
        {"name": "Spare", "formula": "Grit - 3", "print": "never"},
        {"name": "Guard", "formula": formula},
    ]
    game = {"kind": "system", "name": "Bare", "values": values}
    write("game.toml", game | {"stats": [{"name": "Grit"}, {"name": "Wits"}]})
    stats = {"Grit": 3, "Wits": 0} | stats
    return rows(write("ada.toml", {"system": "game.toml", "name": "Ada", "stats": stats}))


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ("Grit * 2 if Grit > 2 else Wits", "Grit 3 \u00d7 2"),
        ("Grit * 2 if Grit > 5 else Wits + 1", "Wits 0 + 1"),
        ("first(blank, Grit + 1, Wits)", "Grit 3 + 1"),
        ("last(Wits, Grit + 1, blank)", "Grit 3 + 1"),
        ("2 * (Grit + 1 if true else 0)", "2 \u00d7 (Grit 3 + 1)"),
        ("Grit + Wits", "Grit 3 + Wits 0"),
        ("Grit + Spare + (1 if Wits else 0)", "Grit 3"),
        ("Grit // (Wits + 2) + 1", "Grit 3 ÷ (Wits 0 + 2) (rounded down) + 1"),
    ],
)
def test_only_the_branches_that_were_taken(formula, words):
    assert workings(formula)["Guard"] == words


def test_a_helper_is_listed_only_where_it_explains_something():
    assert "Spare" not in workings("Grit + Spare")
    found = workings("Grit + Spare", Grit=5)
    assert (found["Guard"], found["Spare"]) == ("Grit 5 + Spare 2", "Grit 5 \u2212 3")


def test_a_fifth_edition_hero_has_no_monsters_values():
    hero = {"system": "5e", "name": "Ada", "class": "Rogue", "skills": ["Stealth"]}
    found = rows(write("ada.toml", hero | {"stats": {"DEX": 16}}))
    assert found["Stealth"] == "DEX Mod +3 + Proficiency +2"
    assert found["Acrobatics"] == "DEX Mod +3"
    assert found["Passive Perception"] == "10 + Perception 0"
    assert not {"Sense Line", "Uses per round", "Pact Slots"} & set(found)
