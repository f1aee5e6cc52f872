"""Each bundled game and each example game works with every command."""

import json
from pathlib import Path

import jsonschema
import pytest
import tomli
from support import EXAMPLES, codes, run, write

import sheetgen

BUNDLED = ["5e", "fate", "blades", "cairn"]
SYSTEMS = {name: name for name in BUNDLED} | {
    name: EXAMPLES / name / "system.toml" for name in ("moves", "dice", "percentile", "pools")
}
every_game = pytest.mark.parametrize("game", SYSTEMS)


def ok(*words):
    result = run(*words)
    assert (result.exit_code, result.stderr) == (0, "")
    return result.stdout


@every_game
def test_random_heroes_are_legal_and_differ(game):
    texts = set()
    for seed in range(5):
        ok("new", "--system", SYSTEMS[game], "--seed", seed, "--name", "A", "-o", f"{seed}.toml")
        assert codes(f"{seed}.toml") == []
        texts.add(ok("show", "--json", f"{seed}.toml"))
    assert len(texts) > 1


@every_game
def test_starting_files_check_and_print(game):
    ok("new", "--system", SYSTEMS[game], "--random", "-o", "hero.toml")
    for kind in ("monster", "npc", "party", "encounter", "pack"):
        ok("new", "--system", SYSTEMS[game], "--kind", kind, "-o", f"{kind}.toml")
    everything = [f"--only={part}" for part in ("overview", "sheet", "cards", "reference")]
    ok("build", ".", "pack.toml", *everything, "--format", "html")
    ok("blank", "--system", SYSTEMS[game], "--format", "html")
    for line in ok("list", "--system", SYSTEMS[game]).splitlines()[:-1]:
        count, name = line.split(maxsplit=1)
        assert len(ok("list", name, "--system", SYSTEMS[game]).splitlines()) > int(count)


@every_game
def test_the_schema_accepts_the_examples_and_refuses_a_slip(game):
    validator = jsonschema.Draft7Validator(json.loads(ok("schema", "--system", SYSTEMS[game])))
    for path in (EXAMPLES / game).glob("*.toml"):
        data = tomli.loads(path.read_text("utf-8"))
        assert validator.is_valid(data), path
        assert not validator.is_valid(data | {"nmae": "A"}) or "members" in data or "lists" in data


@pytest.mark.parametrize("game", [*BUNDLED, "brawn"])
def test_a_copy_of_a_game_gives_the_same_numbers(game):
    ok("new", "--kind", "system", "--system", game, "-o", "ours.toml")
    ok("check", "--strict", "ours.toml")
    ok("new", "--system", game, "--seed", 1, "-o", "a.toml")
    data = tomli.loads(Path("a.toml").read_text("utf-8"))
    copied = sheetgen.load(values=data | {"system": "ours.toml"}).values
    original = sheetgen.load("a.toml").values
    assert [str(one) for one in copied.values()] == [str(one) for one in original.values()]


def test_a_game_that_is_python_cannot_be_copied():
    assert "--kind pack" in run("new", "--kind", "system", "--system", "ladder").stderr


def test_rank_up_raises_a_class_or_adds_one():
    path = write("a.toml", 'system = "5e"\nname = "A"\nclass = "Fighter"  # so far\nlevel = 3\n')
    assert "Hit Points: 22 -> 28" in ok("rank-up", path, "--raise", "STR", "--raise", "STR")
    ok("rank-up", path, "--class", "wizard")
    ok("rank-up", path, "--class", "Wizard")
    shown = json.loads(ok("show", "--json", path))
    assert (shown["classes"], shown["rank"], shown["values"]["STR"]) == (
        {"Fighter": 4, "Wizard": 2},
        6,
        12,
    )
    assert "# so far" in path.read_text()
    assert "--class" in run("rank-up", path).stderr


def test_rank_up_steps_a_die_and_files_a_name_in_its_list():
    path = write("a.toml", {"system": SYSTEMS["dice"].as_posix(), "name": "A"})
    ok("rank-up", path, "--raise", "Tooth", "--learn", "Play Dead")
    shown = json.loads(ok("show", "--json", path))
    assert (shown["values"]["Tooth"], shown["lists"]) == ("D8", {"knacks": ["Play Dead"]})
