"""`rank-up`, on files written in every way that is allowed."""

import re
from pathlib import Path

import pytest
from commanding import monster
from support import EXAMPLES, hero, run, values, write

import sheetgen
from sheetgen.authoring import advancing
from sheetgen.games.choosing import Nobody
from sheetgen.games.engine import Advance

TOP = """# My hero
name = "Tamsin"  # the quick
class = "Rogue"
packs = "starter"
flaws = "Greedy"
hooks = "One Last Duty"
"""
DICE = ['STR = "d4"', 'DEX = "d10"', 'INT = "d6"', 'PRE = "d6"', 'FOR = "d4"']
STATS = "\n# The dice\n[stats]  # as they are now\n" + "".join(f"{d}  # {d[:3]}!\n" for d in DICE)
INLINE = f"stats = {{ {', '.join(DICE)} }}  # in a row\n"
DOTTED = "".join(f"stats.{die}  # {die[:3]}!\n" for die in DICE)
SECOND = TOP + "rank = 2  # so far\n"
STEP = ("--gain", "mp", "--raise", "str", "--raise", "INT", "--elective", "tailwind")

WAYS = {
    "no rank key": TOP + STATS,
    "no last line end": (TOP + STATS).rstrip(),
    "key case": TOP + 'RANK = 2\n"Rank Ups" = ["HP"]\nElectives = []\n' + STATS.lower().title(),
    "hyphens and quotes": TOP + 'rank = "2"  # quoted\nrank-ups = ["hp"]\n' + STATS,
    "single entries": SECOND + 'rank_ups = "hp"  # one\nelectives = "Cold Stare"  # two\n' + STATS,
    "single inline tables": SECOND
    + 'rank_ups = { gain = "hp" }  # one\nskills = { name = "Cook", text = """a\nb""" }  # two\n'
    + STATS,
    "single tables": SECOND
    + STATS
    + '\n# Ups\n[rank_ups]  # head\ngain = "hp"  # tough\n\n# Skill\n[skills]\n'
    + 'name = "Cook"  # yum\n[skills.modifiers]\nHP = 1\n'
    + '\n# Last\n[print]\npaper = "a4"\n',
    "dotted entries": SECOND
    + 'rank_ups.gain = "hp"  # one\nskills.name = "Cook"  # two\nskills.text = "Stews"  # 3\n'
    + STATS,
    "arrays of tables": SECOND
    + '\n[[rank_ups]]\ngain = "hp"  # tough\n'
    + STATS
    + '\n[[skills]]\nname = "Cook"\n[[electives]]\nname = "Cold Stare"\n'
    + '# Last\n[[skills]]\nname = "Poet"',
    "long lists": SECOND
    + 'rank_ups = [\n  "hp"  # first\n  # more to come\n]\nskills = [ # none\n]\n'
    + STATS,
    "inline stats": TOP + INLINE,
    "inline stats on several lines": TOP
    + "stats = {\n"
    + "".join(f"  {d},  # {d[:3]}!\n" for d in DICE)
    + "}\n",
    "dotted stats": TOP + DOTTED,
    "dotted stats first": DOTTED + TOP + '[print]\npaper = "a4"\n',
    "numbers for dice": TOP + re.sub(r'"d(\d+)"', r"\1", STATS),
    "byte-order mark": "\ufeff" + TOP + STATS,
    "Windows": (TOP + 'notes = """\none\ntwo"""\n' + STATS).replace("\n", "\r\n"),
}


def comments(text):
    return [comment.strip() for comment in re.findall("#.*", text)]


@pytest.mark.parametrize("way", WAYS)
def test_the_file_is_advanced_and_keeps_its_comments(way):
    old, path = WAYS[way], write("hero.toml", WAYS[way])
    before = sheetgen.load(path)
    result = run("rank-up", path, *STEP, "--learn", "Sailor")
    assert result.exit_code == 0, result.stderr
    after, new = sheetgen.load(path), path.read_bytes().decode()
    assert after.rank == before.rank + 1
    assert (values(path)["STR"], values(path)["INT"]) == ("D6", "D8")
    assert [up.gain for up in after.definition.rank_ups] == ["hp"] * (before.rank - 1) + ["mp"]
    for key, name in (("skills", "Sailor"), ("electives", "Tailwind")):
        was, now = (getattr(one.definition, key) for one in (before, after))
        assert [(one.name, one.text) for one in now[:-1]] == [(one.name, one.text) for one in was]
        assert now[-1].name == name
    assert comments(new) == comments(old)
    assert new.startswith("\ufeff") == old.startswith("\ufeff")
    assert new.count("\r\n") == new.count("\n") * ("\r\n" in old)
    assert run("rank-up", path, "--gain", "hp", "--learn", "Mason").exit_code == 0


def test_only_what_changes_is_changed():
    path = write("hero.toml", TOP + "rank = 1\n" + STATS)
    run("rank-up", path, "--gain", "hp", "--raise", "FOR", "--learn", "dual-wielding")
    added = 'rank = 2\nrank_ups = [{ gain = "hp", raised = ["FOR"] }]\ntraits = ["Dual Wielding"]\n'
    assert path.read_text() == TOP + added + STATS.replace('FOR = "d4"', 'FOR = "d6"')


def test_it_tells_what_changed():
    path = write("hero.toml", TOP + STATS)
    told = run("rank-up", path, *STEP, "--learn", "Bows").stdout
    assert told.startswith("Tamsin is now rank 2.\n")
    for line in (
        "STR: D4 -> D6",
        "HP: 4 -> 5",
        "MP: 6 -> 10",
        "Gained: Bows",
        "ability: Tailwind.",
    ):
        assert line in told
    own = [one.name for one in sheetgen.load(path).abilities if one.rank == 2]
    assert own and all(f"New ability: {name}. " in told for name in own)
    assert "{" not in told and "DEX:" not in told


@pytest.mark.parametrize(
    ("words", "code"),
    [
        ("", "needs-choice"),
        ("--gain|hp|--raise|STR|--raise|STR", "stat-raise"),
        ("--gain|hp|--raise|STR|--raise|INT|--raise|PRE|--raise|FOR", "stat-raise"),
        ("--gain|hp|--raise|SRT", "unknown-stat"),
        ("--gain|hp|--elective|Tailwnd", "unknown-ability"),
        ("--gain|hp|--elective|Old Mother Bear", "elective-rank"),
        ("--gain|hp|--elective|Wings", "background-ability"),
        ("--gain|hp|--learn|Light Melee", "already-known"),
        ("--gain|hp|--learn|Shields", "foreign-combat-skill"),
        ("--gain|hp|--learn|Dual Weilding", "near-miss"),
    ],
)
def test_what_the_rules_forbid_leaves_the_file_unchanged(words, code):
    path = write("hero.toml", TOP + STATS)
    result = run("rank-up", path, *filter(None, words.split("|")))
    assert (result.exit_code, result.stdout, path.read_text()) == (1, "", TOP + STATS)
    assert f"error[{code}]" in result.stderr


def test_only_a_sound_hero_of_a_game_with_ranks_is_advanced():
    brawn = write("b.toml", {"system": "brawn", "name": "Odo", "stats": {"Nerve": 9}})
    locked = hero("locked.toml")
    locked.chmod(0o444)
    cases = {monster(): "wrong-kind", hero(rank=2): "rank-ups", brawn: "no-ranks", locked: "write"}
    for path, code in cases.items():
        old = path.read_bytes()
        assert f"error[{code}]" in run("rank-up", path, "--gain", "hp").stderr
        assert path.read_bytes() == old


def test_a_file_that_is_changed_during_the_questions_is_kept():
    class Meddler(Nobody):
        def tell(self, text):
            hero(name="Wren")

    with pytest.raises(sheetgen.ProblemError, match="changed meanwhile"):
        advancing.rank_up(hero(), Advance("hp", (), None, None), Meddler(""))
    assert sheetgen.load("hero.toml").name == "Wren"


@pytest.mark.parametrize(
    "stats",
    ["", "[stats]", "[stats]\nWits = 3 # x", "stats = {}", "stats = {Wits = 3,}", "stats.Wits = 3"],
)
def test_a_stat_that_was_left_at_its_default_can_be_raised(stats):
    run("new", "--kind", "system", "-o", "game.toml")
    path = write("hero.toml", f'system = "game.toml"\nname = "Ada"\n{stats}')
    assert run("rank-up", path, "--raise", "Body", "--raise", "Heart").exit_code == 0
    assert [values(path)[name] for name in ("Body", "Heart")] == ["3", "3"]


def test_a_hero_of_a_system_file_gains_a_level():
    run("new", "--kind", "system", "-o", "game.toml")
    path = write("hero.toml", {"system": "game.toml", "name": "Ada", "stats": {"Wits": 5}})
    assert "Body: 2 -> 3" in run("rank-up", path, "--raise", "body").stdout
    assert "level = 2" in path.read_text()
    assert "too-many-points" in run("rank-up", path, "--raise", "Body", "--raise", "Heart").stderr


@pytest.mark.parametrize("source", sorted(EXAMPLES.glob("classes/*.toml")), ids=lambda p: p.stem)
def test_every_example_can_be_advanced(source):
    lines = source.read_text("utf-8").splitlines(keepends=True)
    path = write("hero.toml", "".join(line for line in lines if not line.startswith("portrait")))
    rank = sheetgen.load(path).rank
    assert run("rank-up", path, "--gain", "hp").exit_code == 0
    assert sheetgen.load(Path(path)).rank == rank + 1
