"""What headings, rows and cells mean, and where a spreadsheet can stand."""

import json

import pytest
from commanding import finish, posix_only, terminal, text
from paper import all_text, printed
from support import hero, run, write
from workbooks import fault, faults, loaded, monster, saved

import sheetgen
from sheetgen.choices import GAMES

IMPS = [["Name", "HP"], ["Imp", 10]]
SPELLS = [["Name", "Level"], ["Zap", 1]]


def held(creature, list_name):
    return [(one.name, one.text) for one in creature.lists[list_name]]


def defined(document):
    lists = document.file.lists().items()
    return {name: [one.name for one in entries] for name, entries in lists if entries}


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ({"AC": "15 (natural armor)"}, {"Armor Line": "15 (natural armor)", "Armor Class": "15"}),
        ({"HP": "7 (2d6)"}, {"Hit Points": "7", "Hit Dice": "2d6"}),
        ({"HP": "1 (1d4 \u2212 1)", "CON": 9}, {"Hit Points": "1", "Hit Dice": "1d4-1"}),
        ({"HP": "7 (2d6)", "Hit Dice": "2d6"}, {"Hit Dice": "2d6"}),
        ({"CR": "1/4 (50 XP)"}, {"XP": "50"}),
        ({"CR": "0 (0 XP)"}, {"XP": "0"}),
        ({"CR": "17 (18,000 XP)"}, {"XP": "18,000", "Proficiency": "+6"}),
        ({"CR": "CR 2"}, {"XP": "450"}),
        ({"DEX": "8 (\u22121)"}, {"DEX": "8", "DEX Mod": "\u22121"}),
        ({"Saving Throws": "Dex +6, Con +13"}, {"DEX Save": "+6", "CON Save": "+13"}),
        ({"Saves": "WIS; int", "WIS": 12}, {"WIS Save": "+3", "INT Save": "+2", "STR Save": "+0"}),
        ({"Skills": "Perception +4, Stealth +6"}, {"Passive Perception": "14", "Stealth": "+6"}),
        ({"Passive Perception": 17}, {"Passive Perception": "17"}),
    ],
)
def test_cells_pasted_from_a_stat_block(cells, expected):
    creature = monster({"HP": 5} | cells)
    assert {name: str(creature.value(name)) for name in expected} == expected


def test_a_pasted_challenge_is_not_ambiguous_in_a_workbook():
    rows = [["Name", "HP", "CR"], ["Wyrm", 256, "17 (18,000 XP)"]]
    assert loaded(saved("monsters.xlsx", rows)).creatures[0].values["XP"].amount == 18000


def test_cells_pasted_from_a_spell_list():
    cells = [("Cantrip", "No"), ("3rd", "R"), ("1st-level", "x"), ("Level 4", "Ritual"), (2, "")]
    rows = [["Spell", "Level", "Ritual"], *([f"Zap {n}", *row] for n, row in enumerate(cells))]
    spells = loaded(saved("spells.csv", rows)).file.lists()["spells"]
    assert [one.fields["level"] for one in spells] == [0, 3, 1, 4, 2]
    assert [bool(one.fields.get("ritual")) for one in spells] == [False, True, True, True, False]


def test_a_games_field_must_give_its_rest_to_something():
    fields = {"monsters": {"hp": {"type": "number", "rest": "dice"}}}
    write(
        "game.toml", {"kind": "system", "name": "G", "stats": [{"name": "Arm"}], "fields": fields}
    )
    assert "dice" in fault("game.toml")


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("Brave, Keen Nose; Shy", [("Brave", ""), ("Keen Nose", ""), ("Shy", "")]),
        (
            "Shy. It flees, fast.\n\nBold: It stays.",
            [("Shy", "It flees, fast."), ("Bold", "It stays.")],
        ),
        ("- **Shy.** It flees.", [("Shy", "It flees.")]),
        ("Breath (Recharge 5-6). Hot.", [("Breath (Recharge 5-6)", "Hot.")]),
        ("St. Elmo's Fire. It glows.", [("St. Elmo's Fire", "It glows.")]),
        ("Shy. It flees.\nIt never comes back.", [("Shy", "It flees.\nIt never comes back.")]),
        ('{ name = "Shy", text = "It flees." }', [("Shy", "It flees.")]),
    ],
)
def test_a_cell_of_several_entries(cell, expected):
    assert held(monster({"HP": 5, "Traits": cell}), "traits") == expected


def test_a_sentence_is_not_a_list_of_names():
    sentence = "It can take three of these actions in each round, choosing from those below."
    imp = monster({"HP": 5, "Legendary Actions": f"{sentence}\nTail. It lashes."})
    assert held(imp, "legendary_actions") == [(sentence, ""), ("Tail", "It lashes.")]


def test_numbered_columns_add_up():
    imp = monster({"HP": 5, "Action 1": "Bite. Ow.", "Action 2": "Claw. Ouch."})
    assert held(imp, "actions") == [("Bite", "Ow."), ("Claw", "Ouch.")]


@pytest.mark.parametrize(
    ("heading", "meant"), [("Strenght", "STR"), ("Secrett", "secret"), ("Hiden", "hidden")]
)
def test_a_near_miss_is_pointed_out(heading, meant):
    result = run(
        "check", saved("monsters.csv", [["Name", "HP", heading], ["Imp", 5, 1]]), "--system", "5e"
    )
    assert "monsters.csv:C1" in result.stderr and f"very like {meant}" in result.stderr
    assert bool(result.exit_code) == (meant != "secret")


def test_a_near_miss_of_a_text_is_only_a_warning():
    rows = [["Name", "HP", "Tacticks"], ["Imp", 5, "Bites"]]
    assert [one.code for one in loaded(saved("monsters.csv", rows)).warnings] == ["near-miss"]


def test_another_column_is_for_the_gm_alone():
    saved("monsters.csv", [["Name", "HP", "Description", "Lair"], ["Imp", 5, "Red.", "Chimney"]])
    assert "Lair Chimney" in all_text(printed("monsters.csv", system="5e")).title()
    seen = sheetgen.render(
        "monsters.csv", system="5e", players=True, format="html", only=["sheet", "cards", "tents"]
    )
    assert b"Red." in seen and b"Chimney" not in seen


def test_a_row_defines_its_entry_whole_unless_it_has_a_base():
    rows = [
        ["Name", "Base", "Damage"],
        ["Longsword", "", "1d4"],
        ["Fang", "Dagger", "1d6"],
        ["Mace", "", ""],
    ]
    saved("arms.csv", rows)
    write(
        "imp.toml",
        {
            "kind": "monster",
            "system": "5e",
            "name": "Imp",
            "hp": 5,
            "weapons": {"file": "arms.csv"},
        },
    )
    kinds = [one.fields.get("damage_type") for one in sheetgen.load("imp.toml").definition.weapons]
    assert kinds == [None, "piercing", "bludgeoning"]


def test_a_table_of_names_and_counts_refers_to_known_monsters():
    saved("wave.csv", [["Name", "Qty"], ["Goblin", 3], ["Wolf", 1]])
    keys = {
        "kind": "encounter",
        "name": "Raid",
        "packs": ["starter"],
        "monsters": {"file": "wave.csv"},
    }
    fight = sheetgen.load(write("raid.toml", keys))
    assert [(one.name, one.count, len(one.values) > 5) for one in fight.creatures] == [
        ("Goblin", 3, True),
        ("Wolf", 1, True),
    ]


@pytest.mark.parametrize(
    ("name", "tabs", "as_list", "expected"),
    [
        ("Fen Bestiary (2).csv", IMPS, None, {"monsters": ["Imp"]}),
        ("MONSTERS.xlsx", IMPS, None, {"monsters": ["Imp"]}),
        ("fen.csv", SPELLS, "spells", {"spells": ["Zap"]}),
        ("monsters.csv", SPELLS, "Spell", {"spells": ["Zap"]}),
        (
            "fen.ods",
            {"Spells": SPELLS, "Foes": IMPS},
            None,
            {"monsters": ["Imp"], "spells": ["Zap"]},
        ),
    ],
)
def test_which_list_a_file_holds(name, tabs, as_list, expected):
    assert defined(loaded(saved(name, tabs), as_list=as_list)) == expected


def test_a_file_that_does_not_say_its_list():
    assert "--as" in fault(saved("fen.csv", IMPS))
    assert "Did you mean monsters" in fault("fen.csv", as_list="monstres")


def test_a_tab_that_is_no_list_is_pointed_out():
    document = loaded(saved("fen.xlsx", {"Monsters": IMPS, "Ideas": [["A bridge"]]}))
    assert [one.code for one in document.warnings] == ["unused-sheet"]


def test_a_list_chooses_its_tab():
    saved("fen.xlsx", {"Day": IMPS, "Night": [["Name", "HP"], ["Bat", 1]]})

    def pack(**keys):
        return write(
            "p.toml", {"kind": "pack", "system": "5e", "monsters": {"file": "fen.xlsx", **keys}}
        )

    assert defined(loaded(pack(sheet="night"))) == {"monsters": ["Bat"]}
    assert 'sheet = "Day" or "Night"' in fault(pack())
    assert "Did you mean Night?" in fault(pack(sheet="Nigth"))


def test_show_takes_a_spreadsheet_with_its_list_and_its_packs():
    saved("fen.csv", [["Name", "Base"], ["Weir Hound", "Wolf"]])
    assert run("check", "fen.csv", "--as", "monsters").exit_code
    result = run("show", "--json", "fen.csv", "--as", "monsters", "--pack", "starter")
    assert json.loads(result.stdout)["name"] == "Weir Hound"


def test_a_heros_list_mixes_rows_and_entries_and_paths_start_from_each_file():
    saved("party/kit.csv", [["Item", "Quantity", "Weight (lb)"], ["Candle", 3, 0.5]])
    own = sheetgen.load(hero("party/ada.toml", gear=["Chalk", {"file": "kit.csv"}])).definition
    assert [(one.name, one.count, one.weight) for one in own.gear] == [
        ("Chalk", 1, ""),
        ("Candle", 3, "0.5 lb"),
    ]


def test_a_system_file_keeps_its_monsters_in_a_table():
    saved("foes.csv", [["Name", "Arm"], ["Pike", 4]])
    game = {
        "kind": "system",
        "name": "Oars",
        "stats": [{"name": "Arm"}],
        "monsters": {"file": "foes.csv"},
    }
    write("oars.toml", game)
    fight = {"kind": "encounter", "system": "oars.toml", "name": "Weir", "monsters": ["Pike"]}
    assert sheetgen.load(write("weir.toml", fight)).creatures[0].values["Arm"].amount == 4


@pytest.mark.parametrize("game", GAMES)
def test_loot_and_shops_take_tables_in_every_game(game):
    saved("goods.xlsx", [["Name", "Price", "Weight", "Qty"], ["Eel Pie", "3 sp", 1, 2]])
    run("new", "--kind", "monster", "--system", game, "-o", "foes.csv")
    goods, foes = {"file": "goods.xlsx"}, {"file": "foes.csv"}
    for keys in (
        {"kind": "handout", "shop": goods},
        {"kind": "encounter", "monsters": foes, "loot": goods},
    ):
        [pie] = sheetgen.load(write("x.toml", {"name": "X", "system": game} | keys)).things
        assert (pie.name, pie.price, pie.weight, pie.count) == ("Eel Pie", "3 sp", "1", 2)


def test_a_row_of_loot_may_be_a_weapon():
    saved(
        "loot.csv",
        [
            ["Name", "Base", "Damage", "Price"],
            ["Fang", "Dagger", "1d6", "9 gp"],
            ["Pie", "", "", "1 cp"],
        ],
    )
    things = sheetgen.load(
        write("x.toml", {"kind": "handout", "system": "5e", "name": "X", "shop": "loot.csv"})
    ).things
    assert [one.LIST for one in things] == ["weapons", "gear"]


@pytest.mark.parametrize("game", GAMES)
def test_a_starting_table_of_every_list_checks(game):
    lists = loaded(saved("shop.csv", [["Name"], ["Pie"]]), system=game).catalog.game.lists
    for number, kind in enumerate([*lists, "npc", "monster"]):
        for file in (f"{kind}.csv", f"table-{number}.xlsx"):
            assert run("new", "--kind", kind, "--system", game, "-o", file).exit_code == 0
            result = run("check", file, "--system", game)
            assert (kind, result.exit_code, result.stderr) == (kind, 0, "")


def test_a_starting_table_replaces_nothing():
    kept = write("monsters.csv", "mine")
    assert run("new", "--kind", "monster", "-o", kept).exit_code
    assert kept.read_text() == "mine"


def test_each_bad_row_is_reported():
    rows = [["Name", "HP"], ["Imp", "few"], ["Bat", 1], ["Rat", -1]]
    assert [str(one).split(": ")[0] for one in faults(saved("monsters.csv", rows))] == [
        "monsters.csv:B2",
        "monsters.csv:B4",
    ]


@posix_only
def test_watching_follows_a_spreadsheet():
    saved("foes.xlsx", IMPS)
    write(
        "raid.toml", {"kind": "encounter", "system": "5e", "name": "Raid", "monsters": "foes.xlsx"}
    )
    with terminal("build", "raid.toml", "--watch", "-j", 1) as child:
        child.expect("Wrote raid.pdf")
        saved("next.xlsx", [["Name", "HP"], ["Basilisk", 52]]).replace("foes.xlsx")
        while "basilisk" not in text("raid.pdf"):
            child.expect("Wrote raid.pdf")
        child.sendintr()
        finish(child)


def test_a_bad_table_of_stats_beside_a_stat():
    rows = [["Name", "HP", "Stats", "STR"], ["Imp", 5, "strong", 8]]
    assert fault(saved("monsters.csv", rows)).startswith("monsters.csv:C2: ")
