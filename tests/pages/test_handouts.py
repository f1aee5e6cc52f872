"""Letters, notices, shops and loot."""

from pathlib import Path

import pdfplumber
import pytest
from paper import all_text, in_order, printed
from PIL import Image
from support import EXAMPLES, codes, hero, write

import sheetgen
from sheetgen.pages.items import total
from sheetgen.rules.odds import odds_of

STYLES = ["plain", "letter", "notice"]
SECRET = {"Truth": "Cursed"}
PIE = {"name": "Eel Pie", "price": "3 sp", "weight": "1 lb", "text": "Hot.", "details": SECRET}


def handout(file="note.toml", **keys):
    return write(file, {"kind": "handout", "name": "Beware", "text": "The fen is deep."} | keys)


def fight(**keys):
    usual = {"kind": "encounter", "name": "Raid", "packs": ["starter"], "monsters": ["Wolf"]}
    return write("raid.toml", usual | keys)


def picture(name="map.png", size=(300, 100)):
    Path(name).parent.mkdir(exist_ok=True)
    Image.new("RGB", size, "teal").save(name)


def picture_shapes():
    with pdfplumber.open("out.pdf") as pdf:
        return [one["width"] / one["height"] for page in pdf.pages for one in page.images]


@pytest.mark.parametrize("options", [{}, {"large_print": True, "theme": "mono", "paper": "letter"}])
def test_every_style_in_every_size(options):
    files = [
        handout(
            f"{style}-{size}.toml",
            name=f"The {style} {size}",
            style=style,
            size=size,
            signed="Abel",
        )
        for style in STYLES
        for size in ("page", "half", "quarter")
    ]
    pages = printed(files, **options)
    assert len(pages) <= 6
    assert all_text(pages).count("Abel") == all_text(pages).count("deep.") == 9
    if options:
        assert all(
            red == green == blue
            for page in pages
            for _, (red, green, blue) in page.picture.convert("RGB").getcolors(10**6)
        )


def test_small_ones_share_a_page():
    [page] = printed(
        [handout(f"{n}.toml", name=f"Clue {n}", style=STYLES[n % 3]) for n in range(4)]
    )
    assert all(page.shows(f"Clue {n}") for n in range(4))


def test_copies():
    assert [page.text.count("deep.") for page in printed(handout(copies=6))] == [4, 2]


@pytest.mark.parametrize(
    ("style", "size"), [("plain", None), ("letter", "quarter"), ("notice", "half")]
)
def test_a_long_text_runs_on_and_loses_nothing(style, size):
    words = [f"word{n}" for n in range(700)]
    text = "\n\n".join(" ".join(words[at : at + 50]) for at in range(0, 700, 50))
    pages = printed(handout(text=text, style=style, size=size, signed="Abel"))
    assert in_order([*words, "Abel"], all_text(pages))


@pytest.mark.parametrize("size", [None, "quarter"])
def test_pictures_keep_their_shape_and_tables_their_cells(size):
    picture("art/the fen.png")
    picture("art/tall.png", (100, 900))
    text = "Before.\n\n![The fen](the%20fen.png)\n\n| To | Hours |\n"
    text += "|---|---|\n| Weir | 3 |\n\n![](tall.png)"
    pages = printed(handout("art/note.toml", text=text, size=size))
    assert in_order(["Before.", "The fen", "Weir", "3"], all_text(pages))
    assert "|" not in all_text(pages)
    assert picture_shapes() == pytest.approx([3, 1 / 9], rel=0.01)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("![](gone.png)", "missing-file"),
        ("![](https://example.invalid/map.png)", "bad-path"),
        ("![](note.toml)", "bad-picture"),
        ("| A |\n|---|\n| ![](map.png) |", "bad-picture"),
    ],
)
def test_a_picture_that_cannot_print_is_an_error(text, code):
    picture()
    assert codes(handout(text=text)) == codes(fight(notes=text)) == [code]


def test_markup_prints_as_it_was_typed():
    typed = '<img src="map.png"> {{ 7*7 }} <style>*{color:white}</style>'
    pages = printed(
        handout(name="<b>A & B</b>", text=typed.replace("*", "x"), signed="<i>", style="letter")
    )
    assert pages[0].shows('<img src="map.png">') and pages[0].shows("<i>")
    assert picture_shapes() == []


@pytest.mark.parametrize("style", STYLES)
def test_long_words_stay_on_the_paper(style):
    printed(
        handout(name="Wm" * 60, text="Mw" * 200, signed="Name " * 40, style=style, size="quarter")
    )


def test_as_a_picture_and_as_html():
    picture()
    file = handout(text="Deep.\n\n![](map.png)")
    assert sheetgen.render(file, format="png").startswith(b"\x89PNG")
    html = sheetgen.render(file, format="html").decode()
    assert "Deep." in html and "data:image" in html


def test_a_shop_has_prices_and_no_secrets():
    file = handout(system="5e", shop=[PIE, "Longsword", "Chain Mail"])
    pages = printed(file, only=["sheet", "cards"])
    assert in_order(
        ["Eel Pie", "1 lb", "3 sp", "Longsword", "3 lb", "15 gp", "55 lb", "75 gp"], pages[0].text
    )
    assert pages[-1].shows("Eel Pie") and "Cursed" not in all_text(pages)


def test_loot_is_on_the_gms_page_and_on_cards():
    picture()
    loot = [PIE | {"count": 2, "copies": 3}, {"name": "Ring", "price": "10 sp", "card": False}]
    *gms, cards = printed(fight(loot=loot, notes="Here.\n\n![The weir](map.png)"))
    assert in_order(["The weir", "Eel Pie", "Cursed", "Ring", "2 lb", "16 sp"], all_text(gms))
    assert picture_shapes() == pytest.approx([3], rel=0.01)
    assert cards.text.count("Hot.") == 3 and cards.shows("3 sp")
    assert "Ring" not in cards.text and "Cursed" not in cards.text


def test_players_see_neither_loot_nor_the_pictures_in_notes():
    picture()
    pages = printed(fight(loot=[PIE], notes="![](map.png)"), players=True, only=["sheet", "cards"])
    assert "Pie" not in all_text(pages) and picture_shapes() == []


@pytest.mark.parametrize(
    ("measures", "expected"),
    [
        ([("15 gp", 2), ("4 sp", 1), ("5 gp", 1)], "35 gp, 4 sp"),
        ([("0.1 lb", 3), ("", 9)], "0.3 lb"),
        ([("0.125 lb", 8)], "1 lb"),
        ([("1,500 gp", 1), ("$2.50", 2)], "1,500 gp, $5"),
        ([("2 lb.", 1), ("1 LB", 1)], "3 lb"),
        ([("15 gp", 1), ("a favour", 1)], ""),
    ],
)
def test_totals(measures, expected):
    assert total(measures) == expected


def test_any_entry_can_be_a_card_in_any_number_and_in_inches():
    keys = {"flaws": [{"name": "Greedy", "card": True}], "gear": [{"name": "Chalk", "copies": 4}]}
    pages = printed(hero(**keys), only=["cards"], card_size="2.5x3.5in")
    assert all_text(pages).count("Chalk") >= 4 and "Greedy" in all_text(pages)
    across = sorted({round(line[0], 2) for line in pages[0].lines if line[0] == line[2]})
    down = sorted({round(line[1], 2) for line in pages[0].lines if line[1] == line[3]})
    assert any(abs(x - across[0] - 63.5) < 0.1 for x in across)
    assert any(abs(y - down[0] - 88.9) < 0.1 for y in down)


def test_one_command_prints_the_campaigns_evening():
    text = all_text(printed(EXAMPLES / "campaign"))
    handouts = ["The Lantern Fen", "Aunt Hesper", "Mother Sedge", "Fifty silver"]
    others = ["Wren Tolliver", "Chance to hit", "Warden\u2019s Pike", "Standees", "Tokens", "Tents"]
    assert [one for one in (*handouts, *others) if one not in text.replace("'", "\u2019")] == []


@pytest.mark.parametrize("players", [False, True])
def test_details_print_for_their_owner_and_never_for_players(players):
    pack = write("pack.toml", {"kind": "pack", "gear": [PIE]})
    for file, shows in ((pack, not players), (hero(gear=[PIE | {"card": True}]), not players)):
        html = sheetgen.render(file, only=["cards"], players=players, format="html")
        assert (file.name, b"Eel Pie" in html, b"Cursed" in html) == (file.name, True, shows)


def test_an_attack_in_a_text_has_its_numbers_in_the_order_of_battle():
    text = printed(EXAMPLES / "5e/encounter.toml")[0].text
    assert in_order(["Bite", "+14", "2d10+8+2d6", "Ash Clerk 1"], text)


def test_the_campaigns_party_can_win():
    odds = odds_of(sheetgen.load(EXAMPLES / "campaign/weir.toml"))
    assert odds.foes.rounds < odds.party.rounds < 2 * odds.foes.rounds
