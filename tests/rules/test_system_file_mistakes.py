"""A mistake in a system file is reported there, with its cause."""

import pytest
from support import codes, hero, problems, run, values, write

TOP = 'kind = "system"\nname = "G"\n'
STATS = 'stats = [{ name = "Arm", default = 3 }]\n'


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ('stats = [{ name = "Vigor", default = "d6" }]', 'type = "die"'),
        (STATS + 'lists.arts = { show = "tiers", fields.step = 0 }', 'group_by = "step"'),
        (STATS + 'lists.gear.show = "slots"', "slots = 10"),
        (STATS + 'values = [{ name = "X", formula = 3, show = "labelled" }]', "labels = ["),
        (STATS + 'fields.heroes.harm = { default = 0, show = "labelled" }', "labels = ["),
    ],
)
def test_the_missing_key_is_named(text, advice):
    [problem] = problems(write("game.toml", TOP + text))
    assert advice in problem.fix


@pytest.mark.parametrize("formula", ["Vigor / 2", "faces(Wits) + Vigor // 2", "floor(Vigor)"])
@pytest.mark.parametrize("stats", [{}, {"Vigor": "d8", "Wits": "d8"}])
def test_a_die_in_a_sum_is_the_fault_of_the_formula(formula, stats):
    dice = [{"name": name, "type": "die", "default": "d6"} for name in ("Wits", "Vigor")]
    rules = {"stats": dice, "values": [{"name": "Parry", "formula": formula}]}
    write("game.toml", {"kind": "system", "name": "G", **rules})
    [problem] = problems(write("hero.toml", {"system": "game.toml", "name": "A", "stats": stats}))
    assert problem.file == "game.toml"
    assert "faces(Vigor)" in problem.fix


@pytest.mark.parametrize(("least", "expected"), [("d8", "D8"), (8, "D8"), ("d4", "D6")])
def test_at_least_takes_a_die(least, expected):
    band = {"name": "Headband", "modifiers": {"INT": {"at_least": least}}}
    assert values(hero(magic_items=[band]))["INT"] == expected


def test_a_copied_game_says_how_to_use_a_pack_of_its_original():
    run("new", "--kind", "system", "--system", "cairn", "-o", "ours.toml")
    pack = {"kind": "pack", "name": "P", "system": "cairn"}
    write("packs/p.toml", pack)
    path = write("a.toml", {"system": "ours.toml", "name": "A", "hp": 3, "packs": "packs/p.toml"})
    [problem] = problems(path)
    assert 'In packs/p.toml, write system = "../ours.toml".' in problem.fix
    write("packs/p.toml", pack | {"system": "../ours.toml"})
    assert codes(path) == []
