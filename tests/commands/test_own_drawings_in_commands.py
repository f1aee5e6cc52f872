"""A file that names a user's own drawing works with every command that is told the folder."""

import shutil
from pathlib import Path

import pytest
from support import ROOT, hero, run, write

import sheetgen
from sheetgen.editor import ranking_up
from sheetgen.editor.open_file import OpenFile

OWN = {"icons": "teapot", "silhouettes": "kettle"}


@pytest.fixture(autouse=True)
def own_look(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for kind, name in OWN.items():
        Path("look", kind).mkdir(parents=True)
        shutil.copy(min((ROOT / "templates" / kind).glob("*.svg")), f"look/{kind}/{name}.svg")
    classes = [{"name": "Rogue", "silhouette": "kettle"}]
    write(
        "tea.toml", {"kind": "pack", "classes": classes, "gear": {"name": "Tea", "icon": "teapot"}}
    )
    hero(packs=["tea.toml"])


@pytest.mark.parametrize("kind", OWN)
def test_list_has_own_drawings_among_the_bundled_ones(kind):
    bundled = run("list", kind).stdout.split()
    assert run("list", kind, "--templates", "look").stdout.split() == sorted([*bundled, OWN[kind]])


@pytest.mark.parametrize(
    "words",
    [
        "show hero.toml",
        "rank-up hero.toml --gain hp",
        "list gear --pack tea.toml",
        "schema --pack tea.toml",
        "new --seed 1 --class Rogue --pack tea.toml",
        "new --kind encounter --pack tea.toml",
        "new -o gear.csv --pack tea.toml",
    ],
)
def test_a_command_knows_own_drawings_only_with_their_folder(words):
    assert "unknown-silhouette" in run(*words.split()).stderr
    result = run(*words.split(), "--templates", "look")
    assert result.exit_code == 0, result.stderr


def test_the_json_schema_offers_own_drawings():
    assert '"teapot"' in run("schema", "--templates", "look").stdout


def test_a_new_party_takes_in_a_hero_who_uses_own_drawings():
    run("new", "--kind", "party", "-o", "party.toml", "--templates", "look")
    assert 'members = ["hero.toml"]' in Path("party.toml").read_text()


def test_load_and_the_editors_rank_up_take_the_folder_too():
    assert sheetgen.load("hero.toml", templates="look").name == "Tamsin"
    file = OpenFile("hero.toml", Path("hero.toml"), Path("hero.toml").read_bytes(), Path("look"))
    answers = []
    while isinstance(step := ranking_up.rank_up(file, answers), ranking_up.Question):
        answers.append(ranking_up.answers_to(step, file)[0].value)
        assert len(answers) < 20
    assert b"rank = 2" in step.data
