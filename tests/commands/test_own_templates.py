"""`templates`, `--templates` and `--font`."""

import re
from pathlib import Path

import pypdfium2
import pytest
from commanding import made, pages, text, without_workers
from fontTools.ttLib import TTFont
from support import ROOT, hero, run, write

import sheetgen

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
        ("styles/custom.css", "p {\n  --accent: tael }"),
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


def picture_with(css, source, **options):
    write("look/styles/custom.css", css)
    with pypdfium2.PdfDocument(sheetgen.render(source, templates="look", **options)) as pdf:
        return [page.render(scale=150 / 72).to_pil().convert("RGB") for page in pdf]


def share_of(colour, picture):
    counts = {found: count for count, found in picture.getcolors(50_000)}
    return counts.get(colour, 0) / (picture.width * picture.height)


ROGUE, TEAL, CREAM = (0x3A, 0x43, 0x50), (0, 128, 128), (255, 250, 220)
WITH_CARDS = {"packs": ["starter"], "cls": {"name": "Rogue", "accent": "#3a4350"}}


@pytest.mark.parametrize("selector", [":root", "html", "body", "section"])
def test_an_accent_leaves_no_drawing_in_the_old_colour(selector):
    usual = picture_with("", hero(**WITH_CARDS), backs="duplex")
    changed = picture_with(f"{selector} {{ --accent: teal }}", "hero.toml", backs="duplex")
    assert any(share_of(ROGUE, page) for page in usual)
    for before, after in zip(usual, changed, strict=True):
        assert share_of(ROGUE, after) < 0.00002  # the edges of black letters
        assert share_of(TEAL, after) == pytest.approx(share_of(ROGUE, before), rel=0.05, abs=2e-5)


def test_an_accent_on_one_element_colours_only_its_own_drawings():
    [page, *_] = picture_with(".emblem { --accent: teal }", hero(**WITH_CARDS))
    assert share_of(TEAL, page) > 0.002 and share_of(ROGUE, page) > 0.002


@pytest.mark.parametrize("selector", ["html", "body", "section", ".panel, td, .card-body"])
def test_a_background_shows_and_hides_no_drawing_and_no_word(selector):
    usual = picture_with("", hero(**WITH_CARDS))
    changed = picture_with(f"{selector} {{ background: #fffadc !important }}", "hero.toml")
    for before, after in zip(usual, changed, strict=True):
        assert share_of(ROGUE, after) >= 0.95 * share_of(ROGUE, before)
    assert share_of(CREAM, changed[0]) > 0.1
    run("build", "hero.toml", "-o", "usual.pdf")
    run("build", "hero.toml", "--templates", "look")
    assert text("hero.pdf") == text("usual.pdf")


def test_a_token_changes_all_that_is_written_in_it():
    [page, *_] = picture_with(":root { --mine: teal; --ink: var(--mine) }", hero())
    assert share_of(TEAL, page) > 0.001 and share_of((0x1A, 0x1A, 0x1A), page) == 0


@pytest.mark.parametrize("command", ["build", "check"])
def test_a_file_that_nothing_uses_is_reported(command):
    write("look/blocks/footer.html", "<p>{% include 'blocks/motto.html' %}</p>")
    for name in ("blocks/motto.html", "blocks/foter.html", "custom.css", ".swap", "README.md"):
        write(f"look/{name}", "")
    result = run(command, hero(), "--templates", "look")
    assert result.exit_code == 0
    assert re.findall(
        r"(\S+): warning.unused-template.*\n *Did you mean (\S+)\?", result.stderr
    ) == [
        (str(Path("look/custom.css")), "styles/custom.css"),
        (str(Path("look/blocks/foter.html")), "blocks/footer.html"),
    ]
    assert result.stderr.count("warning") == 2


def test_every_template_opens_with_a_comment():
    paths = (ROOT / "templates").rglob("*.html")
    assert [path.name for path in paths if not path.read_text("utf-8").startswith("{# ")] == []
