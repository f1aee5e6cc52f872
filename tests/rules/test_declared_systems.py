"""Games declared in a system file: what formulas do, and where their faults are reported."""

import pytest
from support import STATS, codes, hero, problems, values, write

import sheetgen

GAME = """\
kind = "system"
name = "Tiny"
stats = [{ name = "Might", default = 7 }, { name = "Wit", default = 2, range = [1, 9] }]
tables = [{ name = "tier", rows = [["1-4", 1], ["5-8", 2], ["20+", 9], ["elf", 5]] }]
[[values]]
name = "Hit Points"
formula = "Might * 2"
pool = true
[[values]]
name = "Result"
formula = '''%s'''
"""
FORMULA_LINE = 11


def player(formula="1", more="", **keys):
    write("game.toml", GAME % formula + more)
    return write("pc.toml", {"system": "game.toml", "name": "Pip", **keys})


@pytest.mark.parametrize(
    ("formula", "result"),
    [
        ("Might + Wit * 3 - 1", "12"),
        ("Might / Wit", "3.5"),
        ("(Wit - Might) // 2 + 10", "7"),
        ("Might % 4 + Wit ** 3", "11"),
        ("floor(Might / 2) + ceil(Might / 2)", "7"),
        ("round(2.5) + round(3.5)", "7"),
        ("floor((0.1 + 0.7) * 10)", "8"),
        ("min(stats) + max(1, Wit, 3) + sum(stats) + abs(-1)", "15"),
        ("1 if Wit < Might <= 7 and not Wit == 3 else 2", "1"),
        ("1 if kind == 'Hero' else 1 / 0", "1"),
        ("hit_points + level", "15"),
        ("Might × 2 − 4 ÷ 2", "12"),
        ("Might – 1 — 2", "4"),
        ("1 if 7 ≤ Might ≠ 8 ≥ 8 else 0", "1"),
        ("“2d6–1” + Might", "2d6+6"),
        ("‘1d4’ – 1", "1d4-1"),
        ('"Ogre’s 1–2 × “luck”"', "Ogre’s 1–2 × “luck”"),
        ("tier(Might) + tier(25) + tier('Elf') + sum(tier(stats))", "19"),
        ("'2d6' + Wit - 3", "2d6-1"),
    ],
)
def test_formulas(formula, result):
    assert values(player(formula))["Result"] == result


@pytest.mark.parametrize(
    ("formula", "code"),
    [
        ("Mihgt + 1", "unknown-name"),
        ("teir(1)", "unknown-name"),
        ("Result + 1", "loop"),
        ("Might / (Wit - 2)", "division-by-zero"),
        ("Might % 0", "division-by-zero"),
        ("0 ** -1", "division-by-zero"),
        ("tier(12)", "missing-row"),
        ("tier('orc')", "missing-row"),
        ("9 ** 9 ** 9", "too-large"),
        ("999999999 * Might", "too-large"),
        ("1e999", "too-large"),
        ("Might +", "bad-formula"),
        ("1d6 + 2", "bad-formula"),
        ("'a' * 999999999", "bad-formula"),
        ("1 << 99", "bad-formula"),
        ("Might.real", "bad-formula"),
        ("stats[0]", "bad-formula"),
        ("[n for n in stats]", "bad-formula"),
        ("lambda: 1", "bad-formula"),
        ("f'{Might}'", "bad-formula"),
        (r"'\ud800' + 1", "bad-formula"),
        ("min()", "bad-formula"),
        ("open('game.toml')", "unknown-name"),
        ("-" * 99 + "1", "limit"),
        ("1+" * 250 + "1", "limit"),
    ],
)
def test_a_faulty_formula_is_reported_at_its_line(formula, code):
    (problem,) = problems(player(formula))
    assert (problem.code, problem.file, problem.line) == (code, "game.toml", FORMULA_LINE)


@pytest.mark.parametrize("formula", ["Mihgt", "Result", "1 / 0", "9 ** 99"])
def test_the_system_file_can_be_checked_by_itself(formula):
    player(formula)
    assert [problem.line for problem in problems("game.toml")] == [FORMULA_LINE]


def test_a_fault_that_only_one_hero_meets_names_the_hero():
    assert values(player("6 / (Wit - 1)"))["Result"] == "6"
    assert "Pip" in problems(player("6 / (Wit - 1)", stats={"Wit": 1}))[0].message


def test_a_loop_names_its_members():
    (problem,) = problems(player("Other", '[[values]]\nname = "Other"\nformula = "Result"'))
    assert "Result -> Other" in problem.message or "Other -> Result" in problem.message


def test_a_formula_may_use_a_later_value_after_its_modifiers_and_override():
    later = '[[values]]\nname = "Later"\nformula = "Might"'
    gear = [{"name": "Belt", "modifiers": {"Might": 1, "Later": 2}}]
    assert values(player("Later + 1", later, gear=gear))["Result"] == "11"
    assert values(player("Later + 1", later, overrides={"Later": 0}))["Result"] == "1"


@pytest.mark.parametrize(
    ("more", "code"),
    [
        ('[[values]]\nname = "might"\nformula = "1"', "duplicate-name"),
        ('[[values]]\nname = "Half"\nformula = "Might / 2"\npool = true', "bad-formula"),
        ('[[rolls]]\nname = "Lift"\nof = "Brawn"', "unknown-name"),
        ("[fields]\nweapons = { name = 1 }", "bad-name"),
        ('[[checks]]\ncode = "c"\nrequire = "1"\nmessage = "{nope}"', "unknown-name"),
    ],
)
def test_other_faults_of_a_system(more, code):
    (problem,) = problems(player(more=more))
    assert (problem.code, problem.file) == (code, "game.toml")
    assert problem.line > FORMULA_LINE


@pytest.mark.parametrize("row", ['["4-8", 2]', '["8-5", 2]', '["5-8"]'])
def test_a_faulty_row(row):
    path = player()
    write("game.toml", (GAME % 1).replace('["5-8", 2]', row))
    assert [(one.code, one.line) for one in problems(path)] == [("bad-row", 4)]


def test_a_check_has_its_own_code_and_message_and_can_be_waived():
    check = '[[checks]]\ncode = "buy"\nrequire = "sum(stats) <= 9"\nmessage = "{sum(stats)} spent"'
    assert codes(player(more=check)) == []
    (problem,) = problems(player(more=check, stats={"Wit": 3}))
    assert (problem.code, problem.message, problem.file) == ("buy", "10 spent", "pc.toml")
    assert codes(player(more=check, stats={"Wit": 3}, gm_allows=["buy"])) == []


def test_attacks_and_skills_come_from_their_own_fields():
    more = """
        [[attacks]]
        name = "Damage"
        formula = "damage + stat"
        [[skills]]
        name = "Riddles"
        stat = "Wit"
        [[skills]]
        name = "Hauling"
        stat = "Might"
        [skill_value]
        name = "Bonus"
        formula = "stat + (level if trained else 0)"
        [fields]
        weapons = { damage = "1d4" }
    """
    arms = [{"name": "Maul", "stat": "Might", "damage": "2d6"}, {"name": "Pin", "stat": "Wit"}]
    loaded = sheetgen.load(player(more=more, weapons=arms, skills=["riddles"], level=3))
    assert [str(line.cells[0]) for line in loaded.attacks] == ["2d6+7", "1d4+2"]
    assert [line.value.amount for line in loaded.skill_lines] == [5, 7]


@pytest.mark.parametrize(
    ("file", "advice"),
    [
        ({"stats": {"Brawn": 9, "Nerve": 6}}, 'system = "brawn"'),
        ({"system": "brawn", "stats": STATS}, 'system = "ladder"'),
    ],
)
def test_one_games_stats_under_the_others_system(file, advice):
    (problem,) = problems(write("h.toml", {"name": "Ulla", **file}))
    assert (problem.code, advice in problem.fix) == ("other-system", True)


@pytest.mark.parametrize(
    "file",
    [
        {"kind": "party", "members": ["hero.toml", "b.toml"]},
        {"kind": "encounter", "monsters": [{"file": "b.toml"}]},
        {"kind": "encounter", "monsters": [{"name": "Rat"}], "party": ["b.toml"]},
        {"system": "brawn", "packs": ["starter"]},
    ],
)
def test_games_cannot_be_mixed(file):
    hero()
    write("b.toml", {"kind": "npc", "system": "brawn", "name": "Ulla"})
    (problem,) = problems(write("mix.toml", {"name": "Mix", **file}))
    assert (problem.code, problem.file) == ("mixed-systems", "mix.toml")
    assert "brawn" in problem.message and "ladder" in problem.message


def test_what_a_formula_remembers_is_right_for_each_creature():
    table = {"name": "bonus", "rows": [[1, 5]], "above": "nearest"}
    values = [
        {"name": "Punch", "formula": "bonus(Arm) + 1"},
        {"name": "Twice", "formula": "Arm * 2", "print": "never"},
    ]
    game = {"kind": "system", "name": "G", "stats": [{"name": "Arm"}]}
    write("game.toml", game | {"values": values, "tables": [table]})
    imps = [{"name": f"Imp {n}", "stats": {"Arm": arm}} for n, arm in enumerate((1, 2, 2, 1))]
    pack = sheetgen.load(write("p.toml", {"kind": "pack", "system": "game.toml", "monsters": imps}))
    assert [one.values["Twice"].amount for one in pack.creatures] == [2, 4, 4, 2]
    assert [one.code for one in pack.warnings] == ["off-table", "off-table"]
