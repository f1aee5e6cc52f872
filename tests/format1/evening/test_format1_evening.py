"""Spreadsheets, handouts, loot and records of play in format 1. Add files here; change none."""

from pathlib import Path

import pytest

import sheetgen
from sheetgen.rules.odds import odds_of

HERE = Path(__file__).parent


def test_the_encounter_keeps_its_table_its_loot_and_its_odds():
    fight = sheetgen.load(HERE / "encounter.toml")
    [pike], [oda] = fight.creatures, fight.members
    names = ("Armor Line", "Hit Point Line", "DEX Save", "XP")
    assert [str(pike.values[one]) for one in names] == ["13 (scales)", "19 (3d10+3)", "+4", "100"]
    assert pike.definition.details["Lair"].value == "The weir"
    assert [(one.price, one.count) for one in fight.things] == [("2 gp", 1), ("2 sp", 3)]
    assert [one.LIST for one in fight.cards] == ["conditions"]
    assert (oda.values["Hit Points"].left, oda.definition.adventures) == (8, 2)
    odds = odds_of(fight)
    assert (odds.party.chance, odds.foes.chance) == pytest.approx((0.65, 0.75))


def test_the_handout_keeps_its_shop():
    notice = sheetgen.load(HERE / "handout.toml")
    assert (notice.file.style, notice.file.size, notice.file.copies) == ("notice", "half", 2)
    assert [one.name for one in notice.things] == ["Dagger"]
