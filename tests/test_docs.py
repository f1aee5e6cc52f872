"""Runs what the manual shows. A TOML block that opens with its file's name is saved under it.

So is a CSV block whose fence names a file. A TOML block whose fence names one changes its keys.
"""

import re
import runpy
import shlex
import tomllib
from pathlib import Path

import pypdf
import pytest
from support import ROOT, run, write

import sheetgen
from sheetgen import limits
from sheetgen.cli import main
from sheetgen.games.declared.arithmetic import FUNCTIONS, MORE_FUNCTIONS
from sheetgen.games.ladder.calculator import LadderCalculator
from sheetgen.schema import layout, lists, look_ups, odds, quantities, system

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(toml|console|python)\n(.*?)^```", re.MULTILINE | re.DOTALL)
STEP = re.compile(r"^```(toml|csv|console) ?(\S*)\n(.*?)^```", re.MULTILINE | re.DOTALL)
PICTURES = runpy.run_path(str(ROOT / "tools" / "manual_pictures.py"))


def text_of(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def run_cleanly(lines):
    for line in lines.splitlines():
        result = run(*shlex.split(line.removeprefix("$ sheetgen ")))
        assert (line, result.exit_code, result.stderr) == (line, 0, "")


def follow(page):
    steps = STEP.findall(text_of(page))
    assert steps
    for language, file, block in steps:
        if language == "console":
            run_cleanly(block)
        elif language == "csv":
            write(file, block)
        elif file:
            write(file, tomllib.loads(Path(file).read_text("utf-8")) | tomllib.loads(block))
        else:
            run_cleanly(f"check --strict {write(block.split()[1], block)}")


@pytest.mark.parametrize(
    "name", ["../README", "files", "spreadsheets", "packs", "games", "system-files", "templates"]
)
def test_the_files_and_commands_shown_work_without_a_warning(name):
    follow(f"{name}.md")


def test_the_tutorial_works_and_its_next_evening_has_only_what_changed():
    follow("tutorial.md")
    overview, sheet, cards = (p.extract_text() for p in pypdf.PdfReader("party-changes.pdf").pages)
    assert "The Two of Us" in overview
    assert "Dreads Deep Water" in sheet
    assert "Marsh Tonic" in cards
    assert "Mending Word" not in cards


def test_your_own_game_works_after_every_step():
    steps = [(part, files) for part, files in PICTURES["steps"]() if not part["picture"]]
    assert len(steps) == len(BLOCK.findall(text_of("your-own-game.md")))
    for part, files in steps:
        names = [str(write(name, text)) for name, text in files.items()]
        run_cleanly(part["commands"] or f"check --strict {' '.join(names)}")


def test_your_own_game_has_a_small_picture_of_every_list_and_mark():
    shown = [ROOT / "docs" / part["picture"] for part, _ in PICTURES["steps"]() if part["picture"]]
    assert sorted(shown) == sorted((ROOT / "docs" / "images" / "game").iterdir())
    assert {*lists.LIST_STYLES, *quantities.TRACKS} <= {path.stem for path in shown}
    assert max(path.stat().st_size for path in shown) < PICTURES["MOST_BYTES"]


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
    without_code = re.sub(r"`[^`\n]+`", "", page.read_text(encoding="utf-8"))
    for target, heading in re.findall(r"\]\(([^)# ]*)#?([^) ]*)", without_code):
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
    assert f"| {limits.CUT_OUTS:,}" in text_of("files.md")
    megabytes = limits.SPREADSHEET_BYTES // 10**6
    for limit in (limits.SPREADSHEET_ROWS, limits.SPREADSHEET_COLUMNS, megabytes):
        assert f"| {limit:,}" in text_of("spreadsheets.md")


def test_every_key_and_function_of_a_system_file_is_in_its_reference():
    tables = (
        *(system.Rules, system.RollRule, system.CheckRule, system.StatBlockRule),
        system.RaiseRule,
        *(quantities.StatRule, quantities.ValueRule, quantities.FieldRule),
        *(lists.ListRule, look_ups.LookUp, layout.Panel, layout.LayoutBand, odds.OddsRule),
    )
    keys = {key.name for table in tables for key in table.KEYS.values()} - {"format"}
    in_code = " ".join(re.findall(r"`([^`\n]+)`", text_of("system-files.md")))
    assert {*keys, *FUNCTIONS, *MORE_FUNCTIONS} - set(re.findall(r"\w+", in_code)) == set()
