"""`check`, `show`, `list`, `schema`, `doctor`, and the help."""

import json
import re
import shlex
from pathlib import Path

import click
import jsonschema
import pytest
import tomli
from commanding import encounter, made, party, process
from support import EXAMPLES, HERO, ROOT, STATS, hero, run, write

import sheetgen
from sheetgen.cli import main

GOOD_FILES = sorted([*EXAMPLES.rglob("*.toml"), *ROOT.glob("sheetgen/games/*.toml")])
GOOD_FILES += ROOT.glob("sheetgen/games/*/packs/*.toml")


def shown(*paths):
    result = run("show", "--json", *paths)
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_check_is_silent_on_a_clean_file_and_strict_about_warnings():
    assert run("check", "--strict", hero()).output == ""
    path = hero(stats={"DEX": "d8"})
    assert [run("check", *flags, path).exit_code for flags in ([], ["--strict"])] == [0, 1]
    result = run("check", hero("a.toml", rank=0), "none.toml", path)
    assert (result.exit_code, result.stdout, made()) == (1, "", [])
    assert re.findall(r"^(\w+)\.toml", result.stderr, re.M) == ["a", "none", "hero"]


def test_show_says_how_each_number_came_about():
    armor = {"name": "Mail", "bonus": 1, "modifiers": {"DEX": -1}}
    lines = run("show", hero(armor=armor, overrides={"HP": 14})).stdout.splitlines()
    rows = {row[0]: row[1:] for row in (re.split(r"\s\s+", line.strip()) for line in lines)}
    assert lines[0] == "Tamsin (Rogue, rank 1; ladder)"
    assert rows["DEX"] == ["D8", "D10 as typed, Mail -1"]
    assert rows["Defense"] == ["D6", "FOR D4, Mail +1"]
    assert rows["HP"] == ["14", "set under [overrides], in place of FOR D4"]


def test_the_fixed_fields_of_json():
    axe = {"name": "Biter", "base": "Axe", "bonus": 1}
    [one] = shown(hero(name="Zoë", combat_skills=["Bows"], weapons=[axe], overrides={"MP": 0}))
    assert (one["name"], one["kind"], one["system"]) == ("Zoë", "hero", "ladder")
    dice = {stat: die.upper() for stat, die in STATS.items()}
    assert one["values"] == dice | {"REF": "D8", "Defense": "D2", "AP": 3, "HP": 4, "MP": 0}
    attacks = [(a["name"], a["die"], a["untrained"]) for a in one["attacks"]]
    assert attacks == [("Biter", "D6", True), ("Unarmed", "D2", False)]


def test_json_for_brawn():
    [one] = shown(write("odo.toml", {"system": "brawn", "name": "Odo", "stats": {"Brawn": 9}}))
    wanted = {"Brawn": 9, "Brawn Check": "2d10-1", "Brawn Effect": "1d8+1", "Hit Points": 11}
    assert one["values"].items() >= (wanted | {"Mana Points": 7, "Divinity Points": 7}).items()


def test_json_has_a_line_for_each_creature_in_order_and_passes_bad_files():
    files = encounter(), hero(rank=0), party()
    assert [one["name"] for one in shown(*files)] == ["Goblin", "Wolf", "Ada", "Bran"]
    assert run("show", *files).exit_code == 1


@pytest.mark.parametrize("path", GOOD_FILES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_every_bundled_file_can_be_shown_and_passes_the_schema(path, validator):
    assert [run("show", *flags, path).exit_code for flags in ([], ["--json"])] == [0, 0]
    assert [e.message for e in validator.iter_errors(tomli.loads(path.read_text("utf-8")))] == []


@pytest.fixture(scope="module")
def validator():
    schema = json.loads(run("schema").stdout)
    cls = jsonschema.validators.validator_for(schema)
    cls.check_schema(schema)
    return cls(schema)


@pytest.mark.parametrize(
    "change",
    [
        {"wepons": []},
        {"print": {"papr": "a4"}},
        {"armor": {"name": "X", "bonsu": 1}},
        {"kind": "x"},
    ],
)
def test_a_misspelt_key_fails_the_schema(change, validator):
    good = HERO | {"stats": STATS}
    assert validator.is_valid(good)
    assert not validator.is_valid(good | change)


def test_the_schema_holds_a_packs_names_and_overwrites_nothing():
    write("pack.toml", {"kind": "pack", "traits": ["Lucky Socks"]})
    assert run("schema", "--pack", "pack.toml", "-o", "s.json").stdout == "Wrote s.json\n"
    assert run("schema", "-o", "s.json").exit_code == 1
    assert all(word in Path("s.json").read_text() for word in ("Lucky Socks", '"description"'))


def listed(*words):
    result = run("list", *words)
    assert (result.exit_code, result.stderr) == (0, "")
    return re.findall(r"^  (\S.*)", result.stdout, re.M)


def test_list_narrows_by_class_and_rank_and_marks_the_unofficial():
    abilities = listed("abilities", "--class", "mage", "--rank", 2)
    assert abilities and abilities == listed("--class", "mage", "--rank", 2)
    assert all("(Mage, rank 2" in line and "unofficial]" in line for line in abilities)
    assert len(listed("classes")) == 10
    assert {line.split("(")[1][:6] for line in listed("monsters", "--rank", 3)} == {"rank 3"}
    assert "Did you mean Mage?" in run("list", "--class", "mge").stderr


def test_every_list_that_is_counted_can_be_asked_for():
    names = re.findall(r"\d+ (.+)", run("list").stdout)
    assert len(names) > 10
    assert all(listed(name.replace(" ", "-")) for name in names)


def test_list_knows_other_games_and_packs():
    write("pack.toml", {"kind": "pack", "name": "Ours", "traits": ["Lucky Socks"]})
    assert "Lucky Socks [Ours]" in listed("traits", "--pack", "pack.toml")
    assert listed("classes", "--system", "brawn") == ["Barbarian", "Rogue", "Mage", "Priest"]
    assert run("list", "monsters", "--system", "brawn").stdout == "There are none.\n"


def test_doctor_prints_a_page_and_leaves_nothing():
    result = run("doctor")
    assert (result.exit_code, made()) == (0, [])
    assert "printed a test page" in result.stdout


def test_version():
    assert process("--version").stdout == f"sheetgen {sheetgen.__version__}\n"


@pytest.mark.parametrize("shell", ["bash", "zsh", "fish"])
def test_each_shell_has_a_script(shell):
    assert f"_SHEETGEN_COMPLETE={shell}_complete" in run("completion", shell).stdout


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("ra", "plain,rank-up"), ("build --paper l", "plain,letter"), ("build -o x", "file,x")],
)
def test_completion(typed, offered):
    words = {"COMP_WORDS": f"sheetgen {typed}", "COMP_CWORD": str(len(typed.split()))}
    result = run(env=words | {"_SHEETGEN_COMPLETE": "bash_complete"}, prog_name="sheetgen")
    assert result.stdout.split() == [offered]


@pytest.mark.parametrize("name", main.commands)
def test_each_help_has_an_example_that_parses(name):
    Path("my-look").mkdir()
    example = run(name, "--help").stdout.split("Example")[1].split("Options:")[0]
    lines = re.findall(rf"sheetgen {name}\b([^)>\n]*)", example)
    assert lines
    for line in lines:
        assert isinstance(main.commands[name].make_context(name, shlex.split(line)), click.Context)


def test_no_summary_is_cut_short_in_the_help():
    assert "..." not in run("--help", terminal_width=78).stdout.split("Commands:")[1]
