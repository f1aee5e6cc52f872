"""Icons and pictures, on cards and in portraits."""

from itertools import combinations

import pytest
from paper import PIXELS_PER_MM, in_order, printed
from PIL import Image, ImageChops, ImageStat
from pypdf import PdfReader
from support import EXAMPLES, ROOT, hero, run, write

import sheetgen

SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10">{}</svg>'


def arts(page):
    """The window of each card, clear of its title, its die and its text."""
    windows = [(x + 6, y + 18, x + 44, y + 50) for x, y, *_ in page.boxes_of(63, 88)]
    return [page.grey.crop([round(edge * PIXELS_PER_MM) for edge in one]) for one in windows]


def pictures():
    return [one.image.convert("RGB") for one in PdfReader("out.pdf").pages[0].images]


def share_of(colour, picture):
    counts = picture.quantize(8).convert("RGB").getcolors()
    near = [
        n for n, one in counts if max(abs(a - b) for a, b in zip(one, colour, strict=True)) < 60
    ]
    return sum(near) / (picture.width * picture.height)


@pytest.mark.parametrize("has_icons", [True, False])
def test_no_two_cards_in_a_hand_look_alike(has_icons):
    plain = hero(abilities=[{"name": f"Trick {n}", "text": "Go."} for n in range(9)])
    [page] = printed(EXAMPLES / "hero.toml" if has_icons else plain, only="cards")
    assert len(arts(page)) == 9
    for one, other in combinations(arts(page), 2):
        assert ImageStat.Stat(ImageChops.difference(one, other)).mean[0] > 5


def test_every_icon_is_listed_and_can_be_drawn():
    names = sorted(path.stem for path in (ROOT / "templates" / "icons").glob("*.svg"))
    assert len(names) >= 80
    assert set(names) <= set(run("list", "icons").stdout.replace(",", " ").split())
    for name in names[::40]:
        [page] = printed(hero(abilities=[{"name": "Go", "icon": name}]), only="cards")
        assert ImageStat.Stat(arts(page)[0]).mean[0] < 235


def test_an_unknown_icon_gets_the_nearest_name():
    with pytest.raises(sheetgen.ProblemError, match="flame"):
        sheetgen.build(hero(abilities=[{"name": "Go", "icon": "flamme"}]))


def test_art_goes_before_the_type_shrinks():
    Image.new("RGB", (300, 300), "red").save("a.png")
    ability = {"name": "Saga", "picture": "a.png", "text": "word " * 105}
    [page] = printed(hero(abilities=[ability]), only="cards")
    assert page.find("word").size >= 8.95
    assert not page.shows("1 of")


def test_a_long_text_goes_on_its_own_back_before_a_second_card():
    words = [f"w{n}" for n in range(330)]
    path = hero(abilities=[{"name": "Saga", "text": " ".join(words)}])
    front, back = printed(path, only="cards", backs="duplex")
    assert (front.text.count("Saga"), back.text.count("Saga")) == (1, 1)
    assert in_order(words, front.text + back.text)


def test_an_svg_is_drawn_as_a_picture():
    write("a.svg", SVG.format('<rect width="10" height="10" fill="red"/>'))
    printed(hero(abilities=[{"name": "Go", "picture": "a.svg"}]), only="cards")
    assert [share_of((255, 0, 0), one) > 0.9 for one in pictures()] == [True]


@pytest.mark.parametrize("name", ["private.png", "file:private.png"])
def test_an_svg_can_load_nothing(name):
    Image.new("RGB", (10, 10), "red").save("private.png")
    write("a.svg", SVG.format(f'<image href="{name}" width="10" height="10"/>'))
    with pytest.raises(sheetgen.ProblemError, match="outside itself"):
        sheetgen.build(hero(portrait="a.svg"))


@pytest.mark.parametrize(("face", "is_kept"), [([92, 50], True), ([8, 50], False)])
def test_the_crop_keeps_the_face(face, is_kept):
    wide = Image.new("RGB", (1500, 300), "blue")
    wide.paste("red", (1280, 50, 1480, 250))
    wide.save("wide.png")
    printed(hero(portrait={"file": "wide.png", "face": face}), only="sheet")
    [portrait] = pictures()
    assert (share_of((255, 0, 0), portrait) > 0.3) == is_kept


def test_a_monsters_card_has_its_portrait():
    Image.new("RGB", (300, 300), "red").save("a.png")
    printed(write("m.toml", {"kind": "monster", "name": "Imp", "portrait": "a.png"}), only="cards")
    assert [share_of((255, 0, 0), one) > 0.9 for one in pictures()] == [True]


def test_a_large_pack_is_a_book_whose_contents_and_index_give_true_pages():
    monsters = [{"name": f"Beast{n:02}", "tactics": "It waits. " * 40} for n in range(20)]
    pages = printed(write("p.toml", {"kind": "pack", "name": "Beasts", "monsters": monsters}))
    assert pages[0].shows("Contents Bestiary 2")
    for one in monsters:
        number = next(n for n, page in enumerate(pages, 1) if page.shows(one["name"]))
        words = pages[-1].text.split()
        at = len(words) - words[::-1].index(one["name"])
        assert str(number) in words[at : at + 3]
