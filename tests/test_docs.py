"""Runs what the manual shows. A TOML block that opens with its file's name is saved under it."""

import re
import shlex

import pytest
from support import ROOT, run, write

import sheetgen
from sheetgen import limits
from sheetgen.cli import main
from sheetgen.games.ladder.calculator import LadderCalculator

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(toml|console|python)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def text_of(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "name", ["../README", "tutorial", "files", "packs", "your-own-game", "templates"]
)
def test_the_files_and_commands_shown_work_without_a_warning(name):
    blocks = BLOCK.findall(text_of(f"{name}.md"))
    assert blocks
    for language, block in blocks:
        if language == "toml":
            commands = [f"check --strict {write(block.split()[1], block)}"]
        else:
            commands = [line.removeprefix("$ sheetgen ") for line in block.splitlines()]
        for command in commands:
            result = run(*shlex.split(command))
            assert (command, result.exit_code, result.stderr) == (command, 0, "")


def test_the_readmes_hero_has_abilities_and_cards():
    write("tamsin.toml", BLOCK.findall(text_of("../README.md"))[0][1])
    assert len(sheetgen.load("tamsin.toml").abilities) == 4
    assert sheetgen.build("tamsin.toml", jobs=1)[0].pages == 2


def test_the_python_shown_works(capsys):
    write("hero.toml", BLOCK.findall(text_of("files.md"))[0][1])
    for _, code in BLOCK.findall(text_of("commands.md")):
        exec(code, {})
    assert capsys.readouterr().out.startswith(
        "Maren Thorne 14 ['Oathkeeper', 'Knife', 'Unarmed']\nout"
    )


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for target, heading in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        path = page.parent / target if target else page
        assert path.exists()
        if heading:
            titles = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
            assert heading in [re.sub(r"[^\w -]", "", t).lower().replace(" ", "-") for t in titles]


def test_the_references_are_complete():
    options = [o for p in main.commands["build"].params for o in p.opts[-1:] if o.startswith("--")]
    named = [*main.commands, *(option for option in options if option != "--output")]
    assert [name for name in named if f"`{name}" not in text_of("commands.md")] == []
    assert [code for code in LadderCalculator.codes if f"`{code}`" not in text_of("rules.md")] == []
    for limit in (limits.TEXT_CHARACTERS, limits.LIST_ITEMS, limits.COUNT, limits.NUMBER):
        assert f"| {limit:,}" in text_of("files.md")
