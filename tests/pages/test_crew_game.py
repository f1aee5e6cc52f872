"""A home-made game of dice pools, playbooks and a condition track, on each kind of page."""

import tomllib
from pathlib import Path

import pytest
from paper import all_text, printed, sides
from support import codes, problems, run, write

import sheetgen

GAME = """
kind = "system"
name = "Drift"
rank_label = "Tour"
overview = ["Reflex", "Condition"]
battle = ["Reflex", "Condition"]
stats = [{ name = "Reflex", default = 2, range = [1, 7], show = "dots" }]
values = [
  { name = "Luck", formula = 3, show = "dots", of = 9 },
  { name = "Air", formula = 45, unit = "min" },
  { name = "Condition", show = "labelled", labels = ["Bruised", "Bleeding", "Broken", "Spaced"] },
]
attacks = [{ name = "Pool", formula = "aim" }, { name = "Damage", formula = "damage" }]
fields.weapons = { aim = { type = "number" }, damage = 1, shots = { show = "boxes" } }
fields.gear.charges = { show = "boxes" }
fields.heroes.debt = { default = 0, thousands = ",", unit = "cr" }
lists.moves = { offered = true, start = 2 }
panels = [{ name = "Ship", labels = ["Name"], checklist = ["Med-bay", "Winch"] }]

[[classes]]
name = "Rat"
moves = [{ name = "Cut & Run" }, { name = "Élan" }, { name = "Ghost", level = 3 }]
"""


def crew(game=GAME, **keys):
    write("game.toml", game)
    return write("ann.toml", {"system": "game.toml", "name": "Ann", "class": "Rat", **keys})


def fight(**keys):
    keys |= {"kind": "encounter", "system": "game.toml", "name": "Bay", "party": "ann.toml"}
    return printed(write("fight.toml", {"monsters": [{"name": "Drone"}], **keys}))


def ticks(path):
    return printed(path, only="sheet")[0].ticks()


def test_a_rating_is_a_column_of_the_order_of_battle_and_the_track_is_ticked_off():
    crew(stats={"Reflex": 6})
    page = fight()[0]
    assert page.shows("Who Reflex Best attack Condition")
    assert page.shows("Ann 6 4")
    assert page.shows("Drone 2 4")


def test_dots_to_tick_off_are_those_that_are_filled():
    game = GAME.replace('battle = ["Reflex", "Condition"]', 'battle = ["Reflex", "Luck"]')
    crew(game.replace('"labelled",', '"labelled", print = "never",'))
    assert fight()[0].shows("Ann 2 3")


@pytest.mark.parametrize(("spent", "shown"), [(0, "Ann 2 \u2013"), (2, "Ann 2 Bleeding")])
def test_the_overview_tells_labelled_boxes_by_the_last_that_is_ticked(spent, shown):
    crew(spent={"Condition": spent})
    party = write("party.toml", {"kind": "party", "name": "Crew", "members": ["ann.toml"]})
    assert printed(party, only="overview")[0].shows(shown)


@pytest.mark.parametrize(
    ("numbers", "shown"),
    [({"damage": 3}, "Claw Damage 3"), ({"aim": 3, "damage": 3}, "Claw Pool 3, Damage 3")],
)
def test_an_attack_names_its_numbers_though_they_agree_or_one_is_blank(numbers, shown):
    crew()
    assert fight(monsters=[{"name": "Beast", "weapons": [{"name": "Claw", **numbers}]}])[0].shows(
        shown
    )


def test_a_weapon_that_is_loot_has_its_damage():
    crew()
    table, cards = fight(loot=[{"name": "Cutter", "list": "weapons", "damage": 4}])
    assert table.shows("Cutter Damage 4")
    assert cards.shows("Damage 4")


@pytest.mark.parametrize(
    ("key", "field", "more"),
    [("weapons", "shots", {}), ("gear", "charges", {}), ("gear", "charges", {"text": "It hums."})],
)
def test_a_field_that_is_a_track_has_its_boxes(key, field, more):
    few, many = (ticks(crew(**{key: [{"name": "Zap", field: n, **more}]})) for n in (1, 7))
    assert many - few == 6


def test_a_playbook_has_the_level_of_a_move_and_the_unit_of_a_value():
    crew()
    run("blank", "Rat", "--system", "game.toml", "-o", "rat.pdf")
    text = all_text(sides("rat.pdf"))
    assert "GhostTour3" in "".join(text.split())
    assert "min" in text


@pytest.mark.parametrize("seed", range(4))
def test_a_new_hero_takes_no_move_of_a_later_level(seed):
    crew()
    run("new", "--random", "--system", "game.toml", "--seed", seed, "-o", "new.toml")
    moves = tomllib.loads(Path("new.toml").read_text(encoding="utf-8"))["moves"]
    assert sorted(moves) == ["Cut & Run", "Élan"]


@pytest.mark.parametrize(("typed", "meant"), [("Cut and Run", "Cut & Run"), ("Elan", "Élan")])
def test_a_move_that_lacks_only_an_accent_or_an_ampersand_is_pointed_out(typed, meant):
    [warning] = sheetgen.load(crew(moves=[typed])).warnings
    assert f'Write "{meant}"' in warning.fix


@pytest.mark.parametrize("typed", ["48,500 cr", "48,500", 48500])
def test_a_number_may_be_typed_as_it_prints(typed):
    assert sheetgen.load(crew(debt=typed)).definition.fields["debt"] == 48500


def test_a_comma_that_parts_no_thousands_is_refused():
    assert codes(crew(debt="48,5")) == ["bad-value"]


def test_a_panel_takes_its_labels_and_its_boxes_together():
    def ship(is_ticked):
        filling = {"Name": "Gull", "Med-bay": is_ticked}
        return printed(crew(panels={"Ship": filling}), only="sheet")[0]

    ticked, unticked = ship(is_ticked=True), ship(is_ticked=False)
    assert ticked.shows("Name Gull")
    assert ticked.ink > unticked.ink
    [problem] = problems(crew(panels={"Ship": {"Wnich": True}}))
    assert "Winch" in problem.fix


@pytest.mark.parametrize(("typed", "meant"), [("tour", "level"), ("playbook", "class")])
def test_the_games_word_for_a_key_leads_to_the_key(typed, meant):
    [problem] = problems(crew(**{"class": None, typed: 2}))
    assert problem.fix == f"Did you mean {meant}?"
