"""A text on paper, read against its file."""

import random
import re
from itertools import pairwise

import pypdfium2
import pytest
from commanding import monster
from paper import MM, printed, sides, squeezed
from pypdf import PdfReader
from support import ROOT, hero, write

import sheetgen

WORDS = ["roll", "Frogs", "damage", "Brawn", "the", "each", "foe", "rain", "near", "turn"]
SIGNS = [
    *("2*Brawn", "3*Nerve", "Savvy*2", "(1+2)*3", "2**3", "*", "x2", "1/2", "50%", "~3", "#4"),
    *("2d6+3", "d20", "1d4-1", "01-100", "5–6", ">=5", "<3", "+1", "-2", "=", "&", "[x]"),
    *("hit_points", "____", "Sword*", "a\\b", "<b>", "|", "->", "it`s", "{foo}"),
]
OPENINGS = ["", "", "", "> 5 ", ">=5 ", "- 1 ", "+ 2 ", "* 3 ", "# of ", "-1 ", "10+: "]
WIDE = """
| Acquaintance | Accident | Lookalike Place | Wide Miss | Dead On | Consequences |
|---|---|---|---|---|---|
| Marked doorstep | -- | -- | -- | 01-100 | None |
| Glimpsed yesterday | 01–30 | 31–40 | 41–50 | 51–100 | 2d10+10 |
"""


def with_abilities(*texts, **keys):
    abilities = [{"name": f"Q{n}", "text": text} for n, text in enumerate(texts)]
    return write("t.toml", {"system": "brawn", "name": "Test", "abilities": abilities, **keys})


def game_text(chance):
    """What is typed, and what must print."""
    typed, meant, number = [], [], chance.choice([0, 1, 1, 3, 9, 99])
    for _ in range(chance.randint(1, 5)):
        words = [chance.choice(WORDS), *chance.choices(WORDS + SIGNS, k=chance.randint(0, 9))]
        opening = chance.choice(OPENINGS)
        if chance.random() < 0.4:
            opening, number = f"{number}{chance.choice('.)')} ", number + chance.choice([1, 1, 4])
        line, bold = opening + " ".join(words), chance.choice(["", "", "Beware"])
        typed.append(f"{line} {f'**{bold}**' if bold else ''}".strip() + chance.choice(["", "\n"]))
        meant.append(line + bold)
    return "\n".join(typed), squeezed("".join(meant))


@pytest.mark.parametrize("seed", range(6))
def test_random_game_text_has_the_same_characters_on_the_sheet_and_the_cards(seed):
    chance = random.Random(seed)
    typed, meant = zip(*(game_text(chance) for _ in range(9)), strict=True)
    *sheet, cards = printed(with_abilities(*typed))
    on_sheet = squeezed("".join(page.text for page in sheet))
    on_cards = [squeezed(cards.text_in(box)) for box in cards.boxes_of(63, 88)]
    for number, text in enumerate(meant):
        assert f"Q{number}{text}" in on_sheet
        card = on_cards[number].replace(f"Q{number}", "").replace("Ability", "")
        assert card == f"{text}Test"


def test_typed_lines_each_begin_a_line():
    lines = [
        "Any time: small light, thin fog, mend a cup, whisper far, find north",
        "Twice a day: float gently, step through smoke, lift a barrel, hurry",
        "Once a day: call a storm",
    ]
    for page in printed(with_abilities("\n".join(lines))):
        assert len({round(page.find(word).left) for word in ("Any", "Twice", "Once")}) == 1


@pytest.mark.parametrize("options", [{}, {"large_print": True}, {"card_size": "mini"}])
def test_a_wide_table_keeps_to_its_card_with_its_words_whole(options):
    [page] = printed(with_abilities(WIDE), only="cards", **options)
    cards = page.boxes_of(*((44, 68) if "card_size" in options else (63, 88)))
    assert all(any(word.is_within(card, 2.5) for card in cards) for word in page.words)
    words = [word.text.rstrip(":") for word in page.words]
    assert [word for word in WIDE.replace("|", " ").split() if word not in [*words, "---"]] == []


def test_a_wide_table_keeps_to_its_column():
    [page] = printed(with_abilities(WIDE, WIDE, WIDE, WIDE), only="sheet", large_print=True)[:1]
    below = [word for word in page.words if word.top > page.find("Q0").top]
    assert [word for word in below if word.left < 107 and word.right > 103] == []
    assert {"01-100", "2d10+10"} <= {word.text for word in below}


def test_a_table_that_fits_stays_a_table():
    for page in printed(with_abilities("| d4 | Sky |\n|-|-|\n| 1 | Frogs |\n| 2 | Rain |")):
        assert len({round(page.find(word).left) for word in ("Sky", "Frogs", "Rain")}) == 1


@pytest.mark.parametrize(
    "text",
    [
        "{Brawn} אאא **בבב** גגג",
        "אאא {Brawn} בבב *גגג*",
        "1. **אאא** בבב {Brawn} גגג",
        "Say it: אאא **בבב** גגג, and it opens.",
    ],
)
def test_right_to_left_words_keep_their_order(text):
    for page in printed(with_abilities(text, traits=[{"name": "Odd", "text": text}])):
        ones, twos, threes = ([w for w in page.words if letter in w.text] for letter in "אבג")
        assert ones
        for one, two, three in zip(ones, twos, threes, strict=True):
            assert one.left > two.left > three.left


def test_large_print_cards_keep_their_kind_and_owner_on_one_line():
    ability = {"name": "Leap", "class": "Barbarian of the North", "level": 1, "text": "Jump."}
    path = write(
        "t.toml", {"system": "brawn", "name": "Anne of the Far Fells", "abilities": [ability]}
    )
    [page] = printed(path, only="cards", large_print=True)
    assert page.find("Anne").top == page.find("Fells").top
    assert page.find("Barbarian").top == page.find("North").top
    assert min(page.find(word).size for word in ("Anne", "North")) > 8.9


def test_an_emoji_has_no_square_behind_it():
    [written] = sheetgen.build(hero(notes="Roll \U0001f3b2"))
    [image] = PdfReader(written.path).pages[0].images
    assert image.image.convert("RGBA").getpixel((0, 0))[3] == 0


def test_a_1_among_small_capitals_is_as_tall_as_a_capital():
    """The fonts' other 1 is as short as a small letter, and is read as an I."""

    def inked_height(page, word):
        box = [edge * 12 for edge in (word.left, word.top, word.right, word.bottom)]
        picture = page.render(scale=12 * MM).to_pil().convert("L").crop(box)
        paper = picture.getpixel((0, 0))
        _, top, _, bottom = picture.point(lambda level: abs(level - paper) > 80).getbbox()
        return bottom - top

    [written] = sheetgen.build(monster(rank=1))
    words = sides(written.path)[0].words
    [(rank, one)] = [(a, b) for a, b in pairwise(words) if a.text.lower() == "rank"]
    page = pypdfium2.PdfDocument(written.path)[0]
    assert inked_height(page, one) > 0.9 * inked_height(page, rank)


def test_every_bundled_rule_for_small_capitals_asks_for_tall_figures():
    for path in (ROOT / "templates" / "styles").glob("*.css"):
        assert not re.search("small-caps(?! lining-nums)", path.read_text("utf-8")), path.name


def test_a_line_never_ends_early_before_a_value_or_a_bold_word():
    texts = [
        f"Make {'i' * slim} a ranged attack with the {ending}. It goes on."
        for slim in range(1, 18)
        for ending in ("{DEX}", "**bow**", "*bow*")
    ]
    abilities = [{"name": f"Card {n}", "text": text} for n, text in enumerate(texts)]
    for page in printed(write("pack.toml", {"kind": "pack", "abilities": abilities}), only="cards"):
        for word, following in pairwise(page.words):
            assert word.text != "Make" or abs(following.top - word.top) < 1
