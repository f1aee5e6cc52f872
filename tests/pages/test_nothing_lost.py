"""Whatever a user types prints where it should, and nowhere that it should not."""

import pytest
from paper import all_text, printed
from support import hero, run, write

import sheetgen

BITE = [{"name": "Bite", "bonus": 0}]


def test_a_companions_own_file_keeps_the_gms_words_off_the_sheet():
    texts = {
        "description": "Grey and grave.",
        "notes": "HIDDEN",
        "tactics": "HIDDEN",
        "secret": "HIDDEN",
    }
    write("wolf.toml", {"kind": "monster", "name": "Wolf", "weapons": BITE, **texts})
    [page] = printed(
        hero(companions=[{"file": "wolf.toml", "count": 2}, {"name": "Cat", "notes": "Purrs."}])
    )
    assert all(map(page.shows, ["Wolf × 2", "Grey and grave.", "Purrs."]))
    assert not page.shows("HIDDEN")


def test_a_companion_prints_in_a_game_with_no_pool():
    write(
        "game.toml", {"kind": "system", "name": "Game", "stats": [{"name": "Luck", "default": 2}]}
    )
    [page] = printed(
        write("ann.toml", {"system": "game.toml", "name": "Ann", "companions": [{"name": "Cat"}]})
    )
    assert page.shows("Cat")


@pytest.mark.parametrize("name", ["Gear", "abilities", "Story"])
def test_a_panel_with_a_sections_name_does_not_displace_it(name):
    cls = {"name": "Rogue", "panels": [{"name": name, "columns": ["Tally"]}]}
    path = hero(cls=cls, gear=["Rope"], abilities=[{"name": "Feint"}], notes="Once upon a time.")
    [page] = printed(path, only="sheet")
    assert all(map(page.shows, ["Tally", "Rope", "Feint", "Once upon a time."]))


@pytest.mark.parametrize("part", ["sheet", "cards"])
def test_a_monsters_rolls_and_standing_advantages_print(part):
    keys = {
        "race": {"name": "Troll", "text": "Mends by night."},
        "traits": [{"name": "Grip", "advantage": {"STR": "when grappling"}}],
        "abilities": [{"name": "Howl", "roll": "PRE"}],
    }
    pages = printed(write("m.toml", {"kind": "monster", "name": "Grendel", **keys}), only=part)
    assert all(
        map(pages[0].shows, ["Mends by night.", "advantage: STR when grappling", "Howl PRE D4"])
    )


def test_merged_monsters_each_own_their_card():
    files = [write(f"{name}.toml", {"kind": "monster", "name": name}) for name in ("Gob", "Ogre")]
    [page] = printed(files, only="cards")
    gob, ogre = (page.text_in(box) for box in page.boxes_of(63, 88))
    assert gob.endswith("Gob · For the GM only") and ogre.endswith("Ogre · For the GM only")


@pytest.mark.parametrize("down", ["str-1", "STR - 1", "STR–1", "STR\u00a0−\u00a01"])
def test_a_card_draws_the_die_to_roll_after_its_steps(down):
    ability = {"name": "Lunge", "roll": "DEX+1", "text": f"Roll {{DEX+1}}, or {{{down}}}."}
    weapon = {"name": "Flame", "bonus": 2, "magic": True}
    [page] = printed(hero(abilities=[ability], weapons=[weapon]), only="cards")
    lunge, flame, _ = (page.text_in(box) for box in page.boxes_of(63, 88))
    assert "Roll DEX +1 D12, or STR −1 D3." in lunge.replace(" ,", ",").replace(" .", ".")
    assert lunge.count("D12") == 2
    assert "D8" in flame


def test_a_handout_can_hide_a_creature_or_give_it_another_name():
    monsters = [{"name": "Lurker", "hidden": True}, {"name": "Werewolf", "seen_as": "Ferryman"}]
    [page] = printed(
        write("f.toml", {"kind": "encounter", "name": "F", "monsters": monsters}), players=True
    )
    assert page.shows("Ferryman")
    assert not any(map(page.shows, ["Lurker", "Werewolf"]))


def test_four_attack_columns_break_no_word():
    names = ["Chance", "Damage", "Bonus", "Reach"]
    attacks = [{"name": name, "formula": '"1d10" + Luck'} for name in names]
    stats = [{"name": "Luck", "default": 2}]
    write("game.toml", {"kind": "system", "name": "Game", "stats": stats, "attacks": attacks})
    [page] = printed(
        write("ann.toml", {"system": "game.toml", "name": "Ann", "weapons": [{"name": "Axe"}]})
    )
    words = page.text.split()
    assert [name for name in names if name not in words] == []
    assert words.count("1d10+2") == 4


def test_a_booklet_words_a_placeholder_that_has_no_hero():
    ability = {"name": "Hew", "text": "Strike with {Attack} or {STR+1}."}
    pages = printed(write("pack.toml", {"kind": "pack", "abilities": [ability]}))
    assert "Strike with your weapon or STR +1." in all_text(pages)


def test_an_unforeseen_fault_in_one_file_does_not_stop_the_others(monkeypatch):
    from sheetgen.pages import gm

    monkeypatch.delenv("SHEETGEN_DEBUG")
    monkeypatch.setattr(gm, "monsters", lambda *_: 1 / 0)
    result = run("build", write("m.toml", {"kind": "npc", "name": "M"}), hero())
    assert (result.exit_code, result.stdout) == (1, "Wrote hero.pdf (1 page)\n")
    assert result.stderr.startswith("m.toml: error[internal]")
    assert sheetgen.load("m.toml").name == "M"
