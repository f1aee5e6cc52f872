"""Rows that name known entries, rows of loot, and tables of another game."""

from pathlib import Path

import pytest
from support import codes, hero, run, write
from workbooks import fault, loaded, saved

import sheetgen
from sheetgen.choices import DEFAULT_GAME, GAMES
from sheetgen.pipeline import checking


def fight(**keys):
    usual = {"kind": "encounter", "name": "Raid", "packs": ["starter"], "monsters": ["Goblin"]}
    return write("raid.toml", usual | keys)


def html(path, **options):
    return sheetgen.render(path, format="html", **options).decode()


def test_a_further_column_keeps_a_known_monster():
    saved("wave.csv", [["Name", "Count", "Tactics", "Lair"], ["Goblin", 3, "Run", "Ditch"]])
    ours, known = sheetgen.load(fight(monsters=["wave.csv", "Goblin"])).creatures
    assert (ours.definition.tactics, str(ours.values["DEX"])) == ("Run", "D6")
    assert [one.name for one in ours.attacks] == [one.name for one in known.attacks]


@pytest.mark.parametrize("stats", ["d8 d8 d8 d8 -", "d8 - - - -"])
def test_a_monster_with_its_own_stats_is_whole(stats):
    saved("foes.csv", [["Name", "STR", "DEX", "INT", "PRE", "FOR"], ["Goblin", *stats.split()]])
    [goblin] = sheetgen.load(fight(monsters="foes.csv")).creatures
    assert not goblin.definition.weapons


def test_a_price_list_keeps_a_known_weapon():
    saved("weapons.csv", [["Name", "Price"], ["Rapier", "20 silver"]])
    [known, priced] = sheetgen.load(fight(loot=["Rapier", "weapons.csv"])).things
    assert (priced.bonus, priced.icon, priced.price) == (known.bonus, "rapier", "20 silver")
    own = sheetgen.load(hero(packs=["starter", "weapons.csv"], weapons=["Rapier"])).definition
    assert own.weapons[0].bonus == known.bonus


def test_each_row_of_loot_has_the_headings_of_its_list():
    rows = [
        ["Name", "List", "Bonus", "Level", "School", "Type", "Cost"],
        ["Fang", "weapons", 2, "", "", "", "9 gp"],
        ["Rapier", "", 1, "", "", "Weapon"],
        ["Zap", "", "", "3rd", "evocation"],
        ["Rope", "", "", "", "", "Tool"],
    ]
    saved("loot.csv", rows)
    file = fight(system="5e", packs=None, monsters=[{"name": "Imp", "hp": 3}], loot="loot.csv")
    things = sheetgen.load(file).things
    assert [(one.LIST, one.fields.get("bonus"), list(one.details)) for one in things] == [
        ("weapons", 2, []),
        ("weapons", 1, ["Type"]),
        ("spells", None, []),
        ("gear", None, ["Type"]),
    ]
    assert things[0].price == "9 gp"
    assert all("3rd level" in html(file, only=[part]) for part in ("sheet", "cards"))


def test_a_slip_in_a_table_of_loot_names_its_cell():
    saved("loot.csv", [["Name", "List", "Bonus"], ["Pike", "wepons", ""], ["Fang", "weapons", "x"]])
    said = run("check", fight(loot="loot.csv")).stderr
    assert "loot.csv:B2" in said and "loot.csv:C3" in said


def test_another_column_of_a_packs_item_never_reaches_players():
    saved("gear.csv", [["Name", "Text", "Truly"], ["Ring", "Shiny.", "CURSED"]])
    found = hero(packs=["gear.csv"], gear=[{"name": "Ring", "card": True}])
    for page in (html(found), html(fight(loot="gear.csv"), only=["cards"])):
        assert "Shiny." in page and "CURSED" not in page
    assert "CURSED" not in html("gear.csv", only=["cards"], players=True)
    assert "CURSED" in html("gear.csv", only=["cards"])
    assert "CURSED" in html(hero(gear="gear.csv"))  # the player's own table
    assert "CURSED" in html("gear.csv") and "For the GM only" in html("gear.csv")


@pytest.mark.parametrize("game", [one for one in GAMES if one != DEFAULT_GAME])
def test_a_forgotten_system_is_noticed(game):
    run("new", "--kind", "monster", "--system", game, "-o", "monsters.csv")
    said = run("check", "monsters.csv").stderr
    assert "other-system" in said and f"--system {game}" in said
    assert codes(fight(packs=None, monsters="monsters.csv")) == ["other-system"]
    assert "other-system" not in run("check", "monsters.csv", "--system", DEFAULT_GAME).stderr


def test_the_classes_of_a_spell_are_a_detail():
    rows = [["Name", "Level", "Classes"], ["Zap", 1, "Wizard, Bard"]]
    document = loaded(saved("spells.csv", rows))
    assert not document.warnings and "Classes" in document.file.lists()["spells"][0].details


def test_a_lone_table_is_titled_in_words_and_is_not_its_own_pack():
    page = html(saved("fen-monsters.csv", [["Name", "HP"], ["Imp", 5]]), system="5e")
    assert "Fen monsters" in page and "Packs:" not in page


def test_messages_about_tables():
    assert "--kind" in run("new", "-o", "foo.csv").stderr
    write("in/gear.csv", "Name;Price\nPie;1.250\n")
    assert "Write 1250 or 1.25," in fault("in/gear.csv")
    assert "Spreadsheets in a folder are skipped" in run("build", "in").stderr
    run("new", "--kind", "monster", "--system", "5e", "-o", table := "monsters.csv")
    assert {"AC", "HP"} <= set(Path(table).read_text("utf-8").split(","))
    shown = run("show", table, "--system", "5e").stdout
    assert "Armor Class" in shown and "Size Factor" not in shown and "Death" not in shown
    assert "level 1" not in run("list", "monsters", "--system", "5e", "--pack", table).stdout


@pytest.mark.parametrize(("char", "fails"), [("\u05d0", False), ("\U0010fffd", True)])
def test_an_odd_character_has_no_table_laid_out(monkeypatch, char, fails):
    monkeypatch.setattr(checking, "_print_in_vain", None)
    saved("monsters.csv", [["Name", "HP"], [f"Imp {char}", 5]])
    said = run("check", "monsters.csv", "--system", "5e").stderr
    assert said.startswith("monsters.csv:A2: error[missing-glyph]") or not (fails or said)


def test_a_lone_table_is_told_the_option_for_a_pack():
    saved("monsters.csv", [["Name", "Weapons"], ["Thug", "Mace"]])
    assert "--pack starter" in run("check", "monsters.csv").stderr
