"""`templates`, `--templates` and `--font`."""

from pathlib import Path

import pytest
from commanding import made, pages, text, without_workers
from fontTools.ttLib import TTFont
from support import ROOT, hero, run, write

pytestmark = pytest.mark.usefixtures(without_workers.__name__)


def test_an_unchanged_copy_prints_the_same_and_a_second_copy_keeps_changes():
    assert "--templates 'my look'" in run("templates", "my look").stdout
    run("build", hero(), "-o", "usual.pdf")
    assert run("build", "hero.toml", "--templates", "my look").stderr == ""
    assert pages("hero.pdf") == pages("usual.pdf")
    mine = write("my look/styles/custom.css", "/* mine */")
    Path("my look/blocks/footer.html").unlink()
    assert run("templates", "my look").stdout.startswith("Copied 1 file to my look, and kept")
    assert mine.read_text() == "/* mine */"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("blocks/footer.html", "<p>Our table</p>"),
        ("styles/custom.css", 'h1::after { content: " Our table" }'),
        ("labels.toml", '[hero]\nattacks = "Our table"'),
    ],
)
def test_one_file_is_overridden_and_the_rest_inherited(name, content):
    write(f"look/{name}", content)
    assert run("build", hero(), "--templates", "look").exit_code == 0
    assert "our table" in text("hero.pdf") and "hit points" in text("hero.pdf")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("blocks/footer.html", "<p>\n{% if %}"),
        ("blocks/footer.html", "<p>\n{{ titel }}"),
        ("blocks/footer.html", "<p>\n{{ title | shout }}"),
        ("blocks/footer.html", "<p>\n{% include 'nothing.html' %}"),
        ("blocks/footer.html", b"<p>\ncaf\xe9"),
        ("styles/custom.css", "p {\n  colr: red }"),
        ("labels.toml", '[hero]\natacks = "Blows"'),
        ("labels.toml", "[hero]\nattacks = Blows"),
        ("labels.toml", '[hero]\nplayed_by = "By {who}"'),
        ("emblems/rogue.svg", "<svg>\n<path></svg>"),
    ],
)
def test_a_mistake_is_told_with_its_file_and_line(name, content):
    path = write(f"look/{name}", content)
    result = run("build", hero(), "--templates", "look")
    assert (result.exit_code, Path("hero.pdf").exists()) == (1, False)
    assert result.stderr.startswith(f"{path}:2:")


def test_a_font_supplies_a_character_that_no_other_has():
    rare = "\U0010fffd"
    assert "error[missing-glyph]" in run("build", hero(notes=f"a {rare} b")).stderr
    with TTFont(ROOT / "fonts" / "AlegreyaSans-Regular.ttf") as font:
        table = type(font["cmap"].tables[0]).newSubtable(12)
        table.platformID, table.platEncID, table.language = 3, 10, 0
        table.cmap = {ord(rare): "A", ord(" "): "space"}
        font["cmap"].tables = [table]
        font.save("my #font.ttf")
    result = run("build", "hero.toml", "--font", "my #font.ttf")
    assert (result.exit_code, result.stderr) == (0, "")


def test_a_file_that_is_no_font_is_told_once():
    result = run("build", hero("a.toml"), hero("b.toml"), "--font", "a.toml")
    assert (result.exit_code, result.stderr.count("error[bad-font]"), made()) == (1, 1, [])
