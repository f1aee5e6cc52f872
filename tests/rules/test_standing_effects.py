"""Whatever a starter ability always does is in the sheet's numbers."""

import re

import pytest
from support import hero

import sheetgen
from sheetgen.games.bundled import BUNDLED


def load(cls, rank=1, **keys):
    stats = {"FOR": "d6", "INT": "d4"}
    return sheetgen.load(
        hero(
            cls=cls, packs=["starter"], stats=stats, rank=rank, rank_ups=["hp"] * (rank - 1), **keys
        )
    )


@pytest.mark.parametrize(
    ("cls", "keys", "defense"),
    [
        ("Monk", {}, "D6"),  # FOR D6, two steps down for no armor, and two up
        ("Monk", {"armor": "Hard Leather"}, "D4"),
        ("Monk", {"armor": {"name": "Hard Leather", "equipped": False}}, "D6"),
        ("Rogue", {"electives": ["Skin of Slate"]}, "D6"),
        ("Rogue", {}, "D3"),
    ],
)
def test_skin_of_slate_is_in_defense(cls, keys, defense):
    assert str(load(cls, **keys).values["Defense"]) == defense


@pytest.mark.parametrize(
    ("cls", "keys", "companions"),
    [
        ("Hunter", {}, ["Hound"]),
        ("Hunter", {"companions": [{"name": "Ash", "base": "Wolf"}]}, ["Ash"]),
        ("Hunter", {"abilities": [{"name": "Whistle Up", "equipped": False}]}, []),
        ("Rogue", {"electives": ["Whistle Up"]}, ["Hound"]),
        ("Druid", {}, ["Wolf", "Hawk"]),
        ("Druid", {"companions": [{"name": "Grey", "base": "Wolf"}]}, ["Grey", "Hawk"]),
        ("Druid", {"electives": ["Whistle Up"]}, ["Wolf", "Hawk", "Hound"]),
    ],
)
def test_an_ability_brings_the_animals_that_it_speaks_of(cls, keys, companions):
    assert [one.name for one in load(cls, **keys).companions] == companions


def test_run_as_a_pack_is_in_the_hounds_numbers():
    def numbers(rank):
        [hound] = load("Hunter", rank).companions
        values = [hound.values[name] for name in ("STR", "REF", "Defense", "HP")]
        return [*map(str, values), str(hound.attacks[0].cells[0])]

    assert numbers(2) == ["D6", "D6", "D3", "3", "D6"]
    assert numbers(3) == ["D8", "D8", "D4", "7", "D8"]


def test_no_ability_that_is_always_on_steps_a_die_in_its_text_alone():
    free = [one for one in BUNDLED.pack("starter").abilities if not (one.cost or one.uses)]
    stepping = [one for one in free if re.search(r"[+-]\d\}|steps? (up|down)", one.text)]
    assert stepping
    assert [one.name for one in stepping if not (one.modifiers or one.unarmored)] == []
