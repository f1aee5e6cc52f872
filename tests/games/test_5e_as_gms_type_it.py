"""A GM's own habits in a table of monsters, spells or goods."""

import pytest
import xlsxwriter
from paper import all_text, printed
from support import write

import sheetgen

HULK = {"Name": "Hulk", "CR": 6, "HP": "126 (12d12+48)", "Con": 19, "Wis": 10}


def workbook(name, *rows):
    with xlsxwriter.Workbook(name) as book:
        tab = book.add_worksheet()
        for number, row in enumerate([list(rows[0]), *(list(one.values()) for one in rows)]):
            tab.write_row(number, 0, row)
    return name


def hulk(**cells):
    [monster] = sheetgen.load(workbook("monsters.xlsx", HULK | cells), system="5e").creatures
    return monster


@pytest.mark.parametrize(
    ("senses", "passive", "line"),
    [
        ("darkvision 60 ft.", 10, "darkvision 60 ft., passive Perception 10"),
        ("darkvision 60 ft., passive Perception 13", 13, None),
        ("blindsight 30 ft., Passive: 12", 12, None),
        ("PP 14", 14, None),
    ],
)
def test_a_typed_passive_perception_is_the_one_that_counts(senses, passive, line):
    values = hulk(Senses=senses).values
    assert values["Passive Perception"].amount == passive
    assert values["Sense Line"].amount == (line or senses)


@pytest.mark.parametrize(
    ("opening", "uses"),
    [("", 3), ("The hulk can take 2 legendary actions, choosing from those below.\n", 2)],
)
def test_legendary_uses_follow_the_typed_sentence(opening, uses):
    monster = hulk(**{"Legendary Actions": f"{opening}Lash. It makes one attack."})
    assert monster.values["Uses per round"].amount == uses


def test_xp_may_have_the_games_own_thousands():
    assert hulk(XP="1,100").values["XP"].amount == 1100


def test_only_a_save_that_differs_from_the_rules_is_marked_as_set_by_hand():
    values = hulk(Saves="Con +7, Wis +5").values  # +4 and +0, with a proficiency of +3
    assert [values[name].overridden for name in ("CON Save", "WIS Save")] == [False, True]


def test_an_outcome_goes_on_with_its_action_and_a_name_in_brackets_has_its_stop():
    actions = "Keen (1/Day). All must save.\nFailure: 8d8 psychic.\nSuccess: Half.\nBite: It bites."
    assert [one.name for one in hulk(Actions=actions).lists["actions"]] == ["Keen (1/Day)", "Bite"]
    text = all_text(printed("monsters.xlsx", system="5e"))
    assert "Keen (1/Day). All must save. Failure: 8d8 psychic. Success: Half. Bite." in text


def test_a_bestiarys_second_index_is_by_the_games_own_measure():
    rows = [HULK | {"Name": f"Hulk {cr}", "CR": cr} for cr in range(8)]
    assert printed(workbook("monsters.xlsx", *rows), system="5e")[-1].shows("Index by CR")


def test_a_heros_spell_card_keeps_concentration_and_higher_levels():
    row = {"Spell": "Fog", "Level": 1, "Conc?": "Y", "Text": "Grey.", "At Higher Levels": "Wider."}
    keys = {"system": "5e", "name": "Mat", "class": "Wizard", "spells": ["Fog"]}
    path = write("mat.toml", keys | {"packs": [workbook("spells.xlsx", row)]})
    [page] = printed(path, only="cards")
    assert page.shows("Concentration") and page.shows("At higher levels: Wider.")


def test_a_shop_says_that_its_prices_are_for_one_and_that_a_dagger_has_finesse():
    shop = {"kind": "handout", "system": "5e", "name": "Shop", "shop": [{"name": "Dagger"}]}
    assert not printed(write("shop.toml", shop))[0].shows("each")
    shop["shop"][0]["count"] = 4
    [page] = printed(write("shop.toml", shop))
    assert page.shows("Price each") and page.shows("Finesse")
