"""A system file's lists, typed fields and modifiers, and what it is told when it is wrong."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import problems, write

import sheetgen

GAME = """kind = "system"
name = "G"
stats = [{ name = "Arm", default = 3 }]
skill_value = { name = "Bonus", formula = "stat + trained" }
skills = [{ name = "Climb", stat = "Arm" }, { name = "Lore" }]
"""
CARGO = """
[lists.cargo.fields]
weight = { type = "fraction", default = 0 }
fragile = false
"""


def hero(system, **keys):
    write("game.toml", GAME + system)
    return write("hero.toml", {"system": "game.toml", "name": "A", **keys})


def value_of(formula, system="", **keys):
    path = hero(f'values = [{{ name = "X", formula = """{formula} """ }}]\n{system}', **keys)
    return sheetgen.load(path).values["X"].amount


@given(st.lists(st.tuples(st.integers(0, 9), st.integers(0, 5), st.booleans()), max_size=5))
def test_formulas_sum_and_count_over_a_list(rows):
    cargo = [{"name": "Crate", "weight": w, "count": n, "fragile": f} for w, n, f in rows]
    expected = {
        "sum(cargo, weight * count)": sum(w * n for w, n, _ in rows),
        "count(cargo)": len(rows),
        "count(cargo, fragile and weight > Arm)": sum(f and w > 3 for w, _, f in rows),
        "max(cargo, weight)": max((w for w, _, _ in rows), default=0),
        "first(last(cargo, weight), -1)": rows[-1][0] if rows else -1,
    }
    assert {one: value_of(one, CARGO, cargo=cargo) for one in expected} == expected


@pytest.mark.parametrize(
    ("formula", "keys", "result"),
    [
        ("10 + Climb", {"skills": "Climb", "modifiers": {"Climb": 2}}, 16),
        ("'Rope' in gear", {"gear": ["rope"]}, 1),
        (
            "sum(cargo, weight)",
            {"cargo": [{"name": "A", "weight": "1/4"}, {"name": "B", "weight": "\u00bd"}]},
            0.75,
        ),
        ("average('2d6+1') + faces('d8') + dice_in('3d4')", {}, 19),
        ("given(blank)", {}, 0),
        ("1", {"modifiers": {"X": "Arm * 2"}}, 7),
        (
            "1",
            {"gear": [{"name": "Belt", "modifiers": {"X": {"set": "Arm"}}}], "modifiers": {"X": 9}},
            3,
        ),
        ("5", {"modifiers": {"X": {"at_least": 4}}}, 5),
        ("1", {"modifiers": {"X": {"at_least": 4}}}, 4),
        ("1", {"cargo": [{"name": "Lead", "weight": 2, "modifiers": {"X": "-weight"}}]}, -1),
        ("1", {"cargo": [{"name": "Lead", "equipped": False, "modifiers": {"X": 5}}]}, 1),
    ],
)
def test_formulas_and_modifiers(formula, keys, result):
    assert value_of(formula, CARGO, **keys) == result


def test_a_class_gives_what_is_automatic_and_offers_the_rest():
    moves = """classes = ["Pilot"]
    moves = [
      { name = "Fly", class = "Pilot", automatic = true },
      { name = "Loop", class = "Pilot", automatic = true, level = 2 },
      { name = "Roll", class = "Pilot" },
    ]
    lists.moves = {}"""
    pilot = sheetgen.load(hero(moves, **{"class": "Pilot"}))
    assert [one.name for one in pilot.lists["moves"]] == ["Fly"]


def test_a_released_games_own_names_keep_their_meaning():
    system = (
        'tables = [{ name = "count", rows = [[3, 7]] }]\nfields.heroes = { uses = 1, climb = 5 }'
    )
    assert value_of("count(Arm) + uses + climb", system) == 13


@pytest.mark.parametrize(
    ("lines", "code", "words"),
    [
        ("[fields]\nspels = { level = 0 }", "unknown-list", "[lists.spels]"),
        ('[fields]\nweapons = ["Sword"]', "misplaced-key", "top of the file"),
        (
            'values = [{ name = "Lores", formula = "Lore + 1" }]',
            "unknown-name",
            "skill with no number",
        ),
        ('values = [{ name = "Speed", formula = "Sped + 1" }]', "unknown-name", "Arm"),
        (
            'fields.armor.guard = 0\nvalues = [{ name = "X", formula = "guard" }]',
            "unknown-name",
            "armor_guard",
        ),
        (
            'fields.gear.kg = 0\nvalues = [{ name = "X", formula = "gear.kg" }]',
            "bad-formula",
            "sum(gear, kg)",
        ),
        ('values = [{ name = "X", formula = "stat" }]', "unknown-name", "each_stat"),
        ('values = [{ name = "X", show = "boxes" }]', "missing-key", "formula"),
        ('values = [{ name = "X", formula = "1", show = "box" }]', "bad-value", "boxes"),
        ('values = [{ name = "X", formula = "1", words = "rungs" }]', "unknown-name", "no table"),
        ('[[values]]\nname = "X"\nformula = "1"\ndescription = "x"', "unknown-key", "hint"),
        ('fields.gear.kg = { type = "number", default = "heavy" }', "bad-value", "a number"),
        ('fields.gear.sort = { type = "choice" }', "missing-key", "choices"),
        ('fields.gear.kg = 0\nlists.gear.size = "kgs"', "unknown-field", "kg"),
        ("lists.notes = {}", "bad-name", "cannot name a list"),
        ('layout = ["skils"]', "unknown-block", "skills"),
        ('layout = ["Arm"]', "unknown-block", "panel"),
        ('layout = [{ stacks = [["stats"], ["gear"]], widths = [1] }]', "bad-value", "one width"),
        ('panels = [{ name = "P", values = ["Arn"] }]', "unknown-value", "Arm"),
        ('battle = ["Arn"]', "unknown-value", "Arm"),
    ],
)
def test_a_mistake_is_told_at_its_own_line_with_its_cause(lines, code, words):
    [problem] = problems(write("game.toml", GAME + lines))
    assert (problem.code, problem.line) == (code, (GAME + lines).count("\n") + 1)
    assert words in f"{problem.message} {problem.fix}" and "mean Speed" not in problem.fix


@pytest.mark.parametrize(
    ("keys", "code"),
    [
        ({"modifiers": {"Arm": "Climb"}}, "loop"),
        ({"modifiers": {"Arm": "Leg"}}, "unknown-name"),
        ({"cargo": [{"name": "A", "weight": "heavy"}]}, "bad-value"),
        ({"panels": {"Harm": "x"}}, "unknown-panel"),
    ],
)
def test_a_heros_mistake_is_told_in_the_heros_file(keys, code):
    problem, *_ = problems(hero(CARGO, **keys))
    assert (problem.code, problem.file) == (code, "hero.toml")
