"""Standees, tokens and tents: their sizes, their numbers, and what they keep secret."""

import re
from pathlib import Path

import pdfplumber
import pytest
from paper import MM, PIXELS_PER_MM, all_text, printed, sides
from PIL import Image, ImageStat
from pypdf import PdfReader
from support import EXAMPLES, hero, run, write

import sheetgen
from sheetgen.choices import GAMES, PROPS
from sheetgen.output.manifest import manifest_in

BASES = {"tiny": 25, "small": 25, "medium": 25, "large": 50, "huge": 75, "gargantuan": 100}


def fight(*monsters, **keys):
    listed = [{"hp": 5} | one for one in monsters]
    return write(
        "raid.toml",
        {"kind": "encounter", "system": "5e", "name": "Raid", "monsters": listed} | keys,
    )


def built(source, *only, **options):
    [written] = sheetgen.build(source, "out.pdf", jobs=1, force=True, only=only, **options)
    return written.path


def outlines(path):
    """The hairlines to cut along, page by page: left, top, width and height in mm."""
    with pdfplumber.open(path) as pdf:
        return [
            [
                tuple(one[edge] * MM for edge in ("x0", "top", "width", "height"))
                for one in (*page.rects, *page.curves)
                if one["stroke"]
                and not any(one["stroking_color"])
                and min(one["width"], one["height"]) * MM > 20
            ]
            for page in pdf.pages
        ]


def folds(path, outline):
    """How far down a standee or a tent on the first page each line of dashes is."""
    left, top, width, height = outline
    with pdfplumber.open(path) as pdf:
        dashes = [
            (one["x0"] * MM - left, one["top"] * MM - top)
            for one in pdf.pages[0].lines
            if abs(one["width"] * MM - 1) < 0.01 and one["height"] < 0.01
        ]
    return sorted({round(y, 2) for x, y in dashes if 0 < x < width and 0 < y < height})


def words(path):
    return " ".join(" ".join(page.extract_text().split()) for page in PdfReader(path).pages)


@pytest.mark.parametrize(("size", "base"), BASES.items())
def test_a_standee_folds_to_stand_on_its_squares(size, base):
    path = built(fight({"name": "Imp", "size": size}), "standees")
    [[outline]] = outlines(path)
    _, _, width, height = outline
    assert width == pytest.approx(base, abs=0.1)
    assert folds(path, outline) == pytest.approx([base / 2, height / 2, height - base / 2], abs=0.1)


@pytest.mark.parametrize(("part", "paper"), [("standees", "letter"), ("tokens", "a4")])
def test_a_crowd_of_every_size_is_true_to_size_apart_and_printable(part, paper):
    crowd = [{"name": size.title(), "size": size, "count": 3} for size in BASES]
    pages = outlines(built(fight(*crowd), part, paper=paper))
    widths = sorted(width for page in pages for _, _, width, _ in page)
    assert widths == pytest.approx(sorted([*BASES.values()] * 3), abs=0.1)
    paper_width, paper_height = (210, 297) if paper == "a4" else (215.9, 279.4)
    for page in pages:
        for number, (left, top, width, height) in enumerate(page):
            assert part == "standees" or height == pytest.approx(width, abs=0.1)
            assert min(left, top, paper_width - left - width, paper_height - top - height) >= 4.9
            assert all(
                x >= left + width or left >= x + across or y >= top + height or top >= y + down
                for x, y, across, down in page[:number]
            )


def test_a_tent_folds_in_half():
    path = built(hero(), "tents")
    [[outline]] = outlines(path)
    assert folds(path, outline) == pytest.approx([outline[3] / 2], abs=0.1)


@pytest.mark.parametrize("game", GAMES)
def test_a_hero_and_a_table_of_monsters_in_every_game(game):
    run("new", "--random", "--seed", 1, "--name", "Ada", "--system", game, "-o", "ada.toml")
    run("new", "--kind", "monster", "--name", "Imp", "--system", game, "-o", "monsters.csv")
    path = built(["ada.toml", "monsters.csv"], *PROPS, system=game)
    widths = [sorted(round(one[2], 1) for one in page) for page in outlines(path)]
    assert widths == [[25, 25], [25, 25], [64, 64]]
    assert [words(path).count(name) for name in ("Ada", "Imp")] == [5, 5]


@pytest.mark.parametrize(
    ("file", "count"), [("campaign/party.toml", 4), ("monster.toml", 1), ("campaign/lore.toml", 5)]
)
def test_a_party_a_monster_and_a_pack(file, count):
    assert sum(map(len, outlines(built(EXAMPLES / file, "tokens")))) == count


@pytest.mark.parametrize("size", [(1500, 500), (600, 1800)])
def test_a_portrait_is_not_squashed(size):
    Image.new("RGB", size, "teal").save("face.png")
    with pdfplumber.open(built(fight({"name": "Imp", "portrait": "face.png"}), *PROPS)) as pdf:
        images = [one for page in pdf.pages for one in page.images]
    assert len(images) == 5
    for one in images:
        assert one["width"] / one["height"] == pytest.approx(
            one["srcsize"][0] / one["srcsize"][1], rel=0.02
        )


def test_a_number_can_be_read_on_a_dark_portrait():
    Image.new("RGB", (600, 600), "black").save("face.png")
    for page in sides(built(fight({"name": "Imp", "portrait": "face.png", "count": 2}), *PROPS)):
        for word in page.words:
            patch = page.grey.crop([round(edge * PIXELS_PER_MM) for edge in word[1:5]])
            assert ImageStat.Stat(patch).mean[0] > 128, word


def test_a_long_name_stays_within_its_outline():
    names = ["Her Most Dreadful Majesty, the Queen of All the Drowned Meadows", "WM" * 30]
    path = built(fight(*({"name": one, "count": 2} for one in names)), *PROPS, large_print=True)
    with pdfplumber.open(path) as pdf:
        for page, boxes in zip(pdf.pages, outlines(path), strict=True):
            for char in (one for one in page.chars if one["top"] * MM < 260):
                left, top, right, bottom = (
                    char[edge] * MM for edge in ("x0", "top", "x1", "bottom")
                )
                assert any(
                    x <= left and right <= x + w and y <= top and bottom <= y + h
                    for x, y, w, h in boxes
                )


SPIES = (
    {"name": "Lurker", "hidden": True},
    {"name": "Guard", "count": 2},
    {
        "name": "Doppel",
        "seen_as": {"name": "Guard"},
        "size": "huge",
        "icon": "troll",
        "portrait": "true.png",
    },
    {"name": "Ogre"},
)


@pytest.fixture
def spies():
    Image.new("RGB", (50, 50), "teal").save("true.png")
    return fight(*SPIES, name="Ambush")


def test_numbers_match_the_order_of_battle(spies):
    battle = all_text(printed(spies, only=["sheet"]))
    assert re.findall(r"(?:Guard|Doppel|Ogre|Lurker) \d\b", battle)[:3] == [
        "Guard 1",
        "Guard 2",
        "Doppel 3",
    ]
    [page] = sides(built(spies, "tokens"))
    tokens = [page.text_in((x, y, x + w, y + h)) for x, y, w, h in outlines("out.pdf")[0]]
    assert sorted(tokens) == ["Guard 1", "Guard 2", "Guard 3", "Ogre"]


def test_a_number_does_not_run_into_a_name_that_ends_in_one():
    battle = all_text(printed(fight({"name": "Drone Mark 1", "count": 2}), only=["sheet"]))
    assert "Drone Mark 1 (1)" in battle and "Drone Mark 1 (2)" in battle


def test_nothing_in_the_file_gives_a_secret_away(spies):
    path = built(spies, *PROPS)
    pdf = PdfReader(path)
    everything = f"{words(path)} {pdf.metadata} {pdf.outline} {manifest_in(path.read_bytes())}"
    assert not re.search("Lurker|Doppel|Ambush", everything)
    assert not any(page.images for page in pdf.pages)
    assert {round(one[2]) for one in outlines(path)[0]} == {25}
    html = sheetgen.render(spies, only=PROPS, format="html").decode()
    assert not re.search("Lurker|Doppel|Ambush|troll", html)


def test_the_disguised_looks_just_like_the_others(spies):
    names = [
        one.path.name
        for one in sheetgen.build(spies, "out/", jobs=1, only=["tokens"], format="png")
    ]
    assert not re.search("lurker|doppel|ambush", " ".join(names))
    guards = [Image.open(Path("out", name)) for name in names if "guard" in name]
    left_halves = {one.crop((0, 0, one.width // 2, one.height)).tobytes() for one in guards}
    assert (len(guards), len(left_halves)) == (3, 1)


def test_a_monsters_own_file_keeps_the_encounters_secret():
    write("doppel.toml", {"kind": "monster", "system": "5e", "name": "Doppel", "hp": 5})
    fight({"file": "doppel.toml", "seen_as": "Guard"})
    assert "Doppel" not in words(built(".", "standees"))
