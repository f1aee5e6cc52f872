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
