"""A message points at the real cause, and its advice can be followed."""

import itertools
import re

import pytest
from support import codes, hero, problems, run, write

import sheetgen
from sheetgen.names import closest

GAME = {
    "kind": "system",
    "name": "G",
    "stats": [{"name": name, "default": 2} for name in ("DEF", "FOR", "IN")],
    "fields": {"weapons": {"damage": "1d4"}, "heroes": {"size": "small"}},
    "tables": [{"name": "reach", "rows": [["small", 1], ["large", 2]]}],
    "values": [{"name": "Sum", "formula": 'def + for * in + reach(size) if kind != "for" else 0'}],
    "attacks": [{"name": "Damage", "formula": "damage + FOR"}],
}


def of_game(**keys):
    write("g.toml", GAME)
    return write("a.toml", {"system": "g.toml", "name": "A", **keys})


def test_a_stat_may_be_spelled_like_a_keyword():
    assert sheetgen.load(of_game()).values["Sum"].amount == 2 + 2 * 2 + 1


@pytest.mark.parametrize(
    ("keys", "typed", "words"),
    [
        ({"weapons": [{"name": "Club", "damage": "2d6 and a bit"}]}, "2d6 and", "must be dice"),
        ({"size": "larg"}, "larg", "Did you mean large?"),
    ],
)
def test_a_bad_field_is_blamed_where_it_was_typed(keys, typed, words):
    [problem] = problems(of_game(**keys))
    assert problem.file == "a.toml"
    assert problem.source_line[problem.column :].startswith(typed)
    assert words in str(problem)


@pytest.mark.parametrize("typed", ["weather", "alignment", "speed", "religion", "languages"])
def test_a_key_that_is_like_none_gets_no_suggestion(typed):
    assert "Did you mean" not in problems(hero(**{typed: 1}))[0].fix


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("wepons", "weapons"), ("armour", "armor"), ("leather", "Hard Leather"), ("battleaxe", "Axe")],
)
def test_a_suggestion_is_a_slip_or_shares_a_word(typed, meant):
    assert closest(typed, ["weapons", "armor", "Hard Leather", "Axe", "advantage"]) == [meant]


def test_an_open_combat_skill_lists_the_legal_ones():
    path = hero(packs=["starter"], rank=2, rank_ups=["hp"], combat_skills=["Bows"])
    assert "may learn: Crossbows or Firearms." in run("check", path).stderr
    assert "Crossbows, Bows or Firearms" in run("list", "--class", "Rogue").stdout
    assert "Heavy Armor" not in run("list", "combat-skills", "--class", "Rogue").stdout


def test_rank_up_reports_the_stat_itself():
    path = hero(armor={"name": "Mail", "bonus": 0, "modifiers": {"DEX": -1}})
    told = run("rank-up", path, "--gain", "hp", "--raise", "DEX").stdout
    assert "DEX: D10 -> D12 (D10 with modifiers)" in told


@pytest.mark.parametrize(
    "lists", list(itertools.product([["STR"], ["STR", "INT", "PRE"]], repeat=3))
)
def test_unspent_budget_advises_just_the_raises_that_are_legal(lists):
    ladder = [4, 6, 8, 10, 12, 16]
    start = {"STR": 6, "DEX": 12, "INT": 4, "PRE": 4, "FOR": 4}

    def with_raises(lists):
        steps = [name for names in lists for name in names]
        stats = {name: ladder[ladder.index(d) + steps.count(name)] for name, d in start.items()}
        ups = [{"gain": "hp", "raised": names} for names in lists]
        return hero(stats=stats, rank=4, rank_ups=ups)

    def is_legal(stat, index):
        changed = [[*names, stat] if n == index else names for n, names in enumerate(lists)]
        return set(codes(with_raises(changed))) <= {"unspent-budget"}

    legal = {stat for stat in start if any(is_legal(stat, index) for index in range(3))}
    advice = "".join(warning.fix for warning in sheetgen.load(with_raises(lists)).warnings)
    assert set(re.findall(r"[A-Z]{3}", advice)) == legal
    for stat, rank in re.findall(r"([A-Z]{3}) \(list it as raised for rank (\d)", advice):
        assert is_legal(stat, int(rank) - 2)
