"""What the files in tests/format1/every_key print, each as the docs promise."""

import shutil
from pathlib import Path

import pytest
from paper import printed
from support import ROOT, codes, run, write

import sheetgen

EVERY_KEY = ROOT / "tests" / "format1" / "every_key"


def copied(*changes):
    """The files, in the current folder. Each change is a file, some text and its replacement."""
    shutil.copytree(EVERY_KEY, ".", dirs_exist_ok=True, ignore=shutil.ignore_patterns("*.py*"))
    for name, old, new in changes:
        text = Path(name).read_text(encoding="utf-8")
        assert old in text
        write(name, text.replace(old, new))


def shown(name):
    return " ".join(run("show", EVERY_KEY / name).stdout.split())


def test_a_heros_sheet_has_its_fields_and_boxes_and_no_other_games_rules():
    [page] = printed(EVERY_KEY / "perrin.toml", only=["sheet"])
    assert page.shows(f"Pension {7 * 5}")
    assert page.shows("Wage 1,800 d. Saved")
    assert not page.shows("unknown skill")
    name = page.find("Coast")
    beside = [box for box in page.curves if box[1] < name.bottom and name.top < box[3]]
    assert name.left - max(box[2] for box in beside if box[2] < name.right) > 0.8


def test_rows_have_room_for_wide_values_and_their_marks():
    copied(
        ("nightmail.toml", '"depot"], show = "lines"', '"Steam", "Hurt", "depot"], show = "rows"'),
        ("perrin.toml", "years = 7", "years = 7\nspent = { Wage = 300 }"),
    )
    [page] = printed("perrin.toml", only=["sheet"])
    assert page.shows(f"1,800 d. Wage Saved {1800 - 300} Sworn Standing")
    assert page.shows("Depot Saltings")
    top, bottom = page.find("Sworn").bottom, page.find("Sooty").top - 1
    assert page.ticks((0, top, page.width / 2, bottom)) == 2 * 3 + 3 + 3


def test_a_monster_with_no_die_says_what_its_own_game_means_by_that():
    [page] = printed(EVERY_KEY / "stowaway.toml")
    assert page.shows("Luck the dice have given up on you")
    assert not page.shows("always rolls 1")


@pytest.mark.parametrize(
    ("skills", "expected"),
    [('"Peal Code", "Mason"', []), ('"Peal Code", "Mason", "Musician"', ["skill-count"])],
)
def test_a_race_that_takes_no_slot_brings_its_trait_free(skills, expected):
    """A Bellringer of rank 2 has three slots, and Heavy Swing takes one."""
    copied(
        ("belfry.toml", 'traits = "Head for Heights"', 'traits = "Head for Heights", slot = false'),
        ("odile.toml", '["Peal Code"]', f"[{skills}]"),
    )
    assert codes("odile.toml") == expected


def test_a_booklet_gives_what_its_entries_do():
    page = printed(EVERY_KEY / "belfry.toml")[1]
    phrases = [
        "Total darkness is no hindrance",
        "Staff Slings STR, ranged, needs Slings",
        "Rope Dart DEX, +0, two hands, ranged",
        "Bronze Skin armor +1",
        "Townsfolk takes no skill slot",
    ]
    assert [phrase for phrase in phrases if not page.shows(phrase)] == []


def test_a_blank_sheet_prints_only_what_no_choice_can_change():
    formulas = {
        "Worn": "first(armor_padding, 77)",
        "Chained": "first(Worn, 77)",
        "Asked": "76 + (not given(Haul))",
        "Fixed": "first(blank, 55)",
    }
    values = [{"name": name, "formula": formula} for name, formula in formulas.items()]
    game = {"kind": "system", "name": "Mail", "stats": [{"name": "Haul"}], "values": values}
    [page] = printed(write("game.toml", game | {"fields": {"armor": {"padding": 0}}}))
    assert page.shows("55")
    assert not page.shows("77")


def test_show_gives_values_as_the_sheet_does():
    text = shown("perrin.toml")
    rows = ["Standing Sworn (3)", "Hurt 3 empty marks", "Delay 1 of 6 marked", "Pension 35 years"]
    assert [row for row in rows if row not in text] == []
    assert "Legs 16 ÷ 3 (rounded down) \u2212 3" in shown("pim.toml")


def test_rounding_is_noted_after_the_whole_divisor():
    value = {"name": "Down", "formula": "2 * (Élan // (1 + 2)) + 9 // 2 ** 2"}
    write(
        "game.toml", {"kind": "system", "name": "G", "stats": [{"name": "Élan"}], "values": [value]}
    )
    write("hero.toml", {"system": "game.toml", "name": "H", "stats": {"Élan": 7}})
    down = sheetgen.load("hero.toml").values["Down"]
    assert down.amount == 2 * 2 + 2
    assert down.formula().endswith("÷ (1 + 2) (rounded down)) + 9 ÷ 2 ^ 2 (rounded down)")


def test_a_panel_frames_its_abilities_and_a_card_has_its_spent_uses():
    sheet, cards = printed(EVERY_KEY / "odile.toml")
    peal = sheet.find("Alarm")
    frames = [box for box in (*sheet.curves, *sheet.boxes) if peal.is_within(box)]
    assert any(sheet.find("Peals").is_within(box) for box in frames)
    copied(("odile.toml", '"Alarm Peal" = 1', '"Alarm Peal" = 0'))
    [unspent] = printed("odile.toml", only=["cards"])
    assert cards.ink > unspent.ink


def test_a_lone_sighting_is_centred():
    [page] = printed(EVERY_KEY / "mother.toml")
    middle = (page.find("Gargoyle").left + page.find("Mother").right) / 2
    assert middle == pytest.approx(page.width / 2, abs=1)


def test_an_overview_is_ruled_on_both_sides_of_its_leaf():
    copied(("ringers.toml", '"odile.toml", ', ""), ("ringers.toml", "fillable = true", ""))
    pages = printed("ringers.toml", only=["overview", "cards"], backs="duplex")[:2]
    assert [page.shows("Notes") for page in pages] == [True, True]
