"""When a user's own game cannot start a legal file, `new` says what in that game to mend."""

from pathlib import Path

import pytest
from support import codes, run, write

GAME = """kind = "system"
name = "Tiny"
stats = [{{ name = "Body", default = 2, range = [1, 5]{body} }}, {{ name = "Wits", default = 2 }}]
{more}
"""
BUDGET = 'checks = [{ code = "budget", require = "sum(base_stats) <= 6", message = "too many" }]'
NEVER = 'checks = [{ code = "never", require = "level > 9", message = "no", kinds = ["%s"] }]'


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def new(more, *words, body=""):
    write("tiny.toml", GAME.format(more=more, body=body))
    return run("new", "--system", "tiny.toml", "-o", "made.toml", *words)


@pytest.mark.parametrize(
    ("more", "body", "words", "line"),
    [
        (f"stat_array = [4, 3]\n{BUDGET}", "", "--random", 4),
        ("stat_array = [6, 6]", "", "--random", 4),
        (BUDGET, ', start = "1d1+4"', "--random", 3),
        (f"\n{NEVER % 'hero'}", "", "--random", 5),
        (f"\n{NEVER % 'monster'}", "", "--kind monster", 5),
    ],
)
def test_the_message_points_at_the_cause_in_the_system_file(more, body, words, line):
    result = new(more, *words.split(), body=body)
    assert result.exit_code == 1
    assert result.stderr.startswith(f"tiny.toml:{line}:")
    assert "made.toml" not in result.stderr
    assert "gm_allows" not in result.stderr
    assert result.stderr.endswith("No file was written.\n")
    assert not Path("made.toml").exists()


def test_an_array_within_the_budget_makes_a_hero():
    assert new(f"stat_array = [4, 2]\n{BUDGET}", "--random").exit_code == 0


def test_a_field_that_starts_at_one_is_in_a_new_monster_and_in_a_new_table():
    new("fields.monsters.heads = { default = 0, start = 1 }", "--kind", "monster")
    assert "heads = 1\n" in Path("made.toml").read_text()
    run("new", "--system", "tiny.toml", "-o", "monsters.csv")
    headings, row = Path("monsters.csv").read_text("utf-8-sig").splitlines()[:2]
    assert row.split(",")[headings.split(",").index("Heads")] == "1"


@pytest.mark.parametrize(
    ("more", "expected"),
    [
        ('silhouette = "nope"', ["unknown-silhouette"]),
        ('[fields.heroes]\nluck = 1\nsilhouette = "nope"', ["misplaced-key"]),
        ('[fields.heroes]\nsilhouette = { default = "tall" }', []),
        ("[fields.heroes]\nsilhouette = 2", []),
    ],
)
def test_a_silhouette_that_will_not_print_is_never_passed_over(more, expected):
    assert codes(write("tiny.toml", GAME.format(more=more, body=""))) == expected
