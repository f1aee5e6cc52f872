"""The pages of the games that people play."""

import re

import pytest
import tomli
from paper import all_text, in_order, printed, sides
from support import EXAMPLES, run, write

import sheetgen

SKILLS = """Acrobatics,Animal Handling,Arcana,Athletics,Deception,History,Insight,Intimidation,
Investigation,Medicine,Nature,Perception,Performance,Persuasion,Religion,
Sleight of Hand,Stealth,Survival"""
SMALL = ["fate", "blades", "cairn", "moves", "dice", "percentile", "pools"]


def example(name):
    return EXAMPLES / f"{name}.toml"


def typed_texts(value):
    if isinstance(value, dict):
        return [
            text
            for key, one in value.items()
            if key not in ("system", "kind", "base", "group")
            for text in typed_texts(one)
        ]
    if isinstance(value, list):
        return [text for one in value for text in typed_texts(one)]
    return [value] if isinstance(value, str) and "{" not in value and " " in value else []


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_a_fighter_takes_one_side(paper):
    [side] = printed(example("5e/fighter"), only="sheet", paper=paper)
    wanted = ["Saving Throws", "Temporary", "Hit Dice d10", "Death saves", "Second Wind", "1d8+5"]
    assert [words for words in (*wanted, *SKILLS.split(",")) if not side.shows(words)] == []
    assert not any(map(side.shows, ["Spell", "Magic", "Indomitable", "1st"]))


def test_a_wizard_takes_two_sides_at_most_and_has_a_card_for_each_spell():
    spells = tomli.loads(example("5e/wizard").read_text("utf-8"))["spells"]
    sheet = printed(example("5e/wizard"), only="sheet")
    assert len(spells) == 18 and len(sheet) <= 2
    assert all(map(sheet[0].shows, ["Thorn", "Arcana", "Survival", "Spell DC", "1st", "4th"]))
    assert not sheet[0].shows("5th")
    pages = printed(example("5e/wizard"), only="cards")
    cards = [page.text_in(box) for page in pages for box in page.boxes_of(63, 88)]
    assert len(cards) == 18
    for spell, card in zip(spells, cards, strict=True):
        text = re.sub(r"\{.*?}", "", spell["text"])
        assert in_order([spell["name"], spell["school"], spell["time"], spell["range"], text], card)


def test_a_dragon_reads_as_a_gm_expects():
    [side] = printed(example("5e/dragon"))
    lines = [
        *(
            "Huge dragon, chaotic evil",
            "Armor Class 19 (natural armor)",
            "Hit Points 256 (19d12+133)",
        ),
        *("Speed 40 ft.", "27 (+8)", "Saving Throws DEX +6, CON +13, WIS +7, CHA +11"),
        *("Skills Perception +13, Stealth +6", "Damage Immunities fire", "passive Perception 23"),
        *("Languages Common", "Challenge 17 (18,000 XP)", "Too Old to Fail", "Actions"),
        *("Reactions", "Legendary Actions", "Ash Storm"),
    ]
    assert [line for line in lines if not side.shows(line)] == []
    assert in_order(lines[1:5], side.text) and not side.shows("Level")


@pytest.mark.parametrize("name", [f"{game}/{who}" for game in SMALL for who in ("hero", "foe")])
def test_an_example_loses_no_word_and_shows_no_workings(name):
    [side] = printed(example(name), only="sheet")
    typed = typed_texts(tomli.loads(example(name).read_text("utf-8")))
    assert [text for text in typed if not in_order([text], side.text)] == []
    assert re.findall(r"\w+_\w+|//|\{|sum\(|Level 1|Slots Used", side.text) == []


@pytest.mark.parametrize("game", ["5e", *SMALL])
@pytest.mark.parametrize("options", [[], ["--large-print", "--theme", "mono", "--fillable"]])
def test_a_blank_is_sound(game, options):
    system = example(f"{game}/system") if example(f"{game}/system").exists() else game
    assert run("blank", "--system", system, "-o", "blank.pdf", *options).exit_code == 0
    pages = sides("blank.pdf")
    assert [fault for page in pages for fault in page.faults()] == []
    assert pages[0].shows("Level") == (game == "5e")


def test_an_unhurt_scoundrel_shows_only_marks():
    [side] = printed(example("blades/hero"), only="sheet")
    assert re.search(r"Stress\s+Trauma\s+Armor", side.text_in((0, 50, 130, 90)))


def test_a_heros_fields_are_labelled_lines_and_a_track_of_zero_is_left_out():
    values = [
        {"name": "Helper", "formula": "Arm * 7", "print": "never"},
        {"name": "Rage", "formula": "Arm - 3", "show": "boxes"},
        {"name": "Guard", "formula": "Helper // 2"},
    ]
    fields = {"heroes": {"home_port": "", "cheat": {"default": 1, "hidden": True}}}
    stats = [{"name": "Arm", "default": 3}]
    write(
        "game.toml",
        {"kind": "system", "name": "G", "stats": stats, "values": values, "fields": fields},
    )
    text = all_text(
        printed(write("a.toml", {"system": "game.toml", "name": "A", "home_port": "Leith"}))
    )
    assert in_order(["Home port", "Leith", "Guard", "10"], text)
    assert not any(word in text.lower() for word in ("helper", "rage", "cheat", "÷"))


def test_what_a_stack_has_no_room_for_goes_on():
    weapons = [{"name": f"Knife {n}", "base": "Dagger", "text": "Sharp."} for n in range(60)]
    many = {"system": "5e", "name": "A", "class": "Rogue", "weapons": weapons}
    text = all_text(printed(write("a.toml", many), only="sheet"))
    assert in_order([one["name"] for one in weapons], text) and in_order(["Sneak Attack"], text)


def test_a_disguised_companion_does_not_give_its_size_and_type():
    pet = {"name": "Imp", "type": "fiend", "size": "Tiny", "hp": 10, "cr": 1, "seen_as": "Cat"}
    hero = {"system": "5e", "name": "A", "class": "Warlock", "companions": [pet]}
    html = sheetgen.render(values=hero, format="html").decode().split("<body>")[1]
    assert "Cat" in html and not re.search("Imp|fiend|Tiny|Challenge", html)


def test_a_cairn_monster_does_not_carry_its_claws():
    keys = {"system": "cairn", "kind": "monster", "name": "Troll", "gear": ["Sack"]}
    text = all_text(printed(write("troll.toml", keys | {"weapons": [{"name": "Claws"}]})))
    assert (text.count("Claws"), text.count("Sack")) == (1, 1)
