import re

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from paper import Word, in_order, printed, sides
from pypdf import PdfReader
from support import hero, run, write

import sheetgen

SIZES = {
    "poker": (63, 88),
    "bridge": (57, 89),
    "mini": (44, 68),
    "tarot": (70, 120),
    "90x60": (90, 60),
}


def with_cards(count, name="Tamsin", file="hero.toml"):
    abilities = [{"name": f"Trick {n}", "text": "Roll {DEX}.", "roll": "DEX"} for n in range(count)]
    return hero(file, name=name, abilities=abilities)


def party(*counts):
    members = [str(with_cards(count, f"Owner{n}", f"{n}.toml")) for n, count in enumerate(counts)]
    return write("party.toml", {"kind": "party", "name": "Band", "members": members})


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize(
    ("size", "slots"), [("poker", 9), ("bridge", 9), ("mini", 12), ("tarot", 4), ("90x60", 8)]
)
def test_cards_and_their_cut_marks_are_true_to_a_tenth_of_a_mm(size, slots, paper):
    [page] = printed(with_cards(slots), only="cards", card_size=size, paper=paper)
    cards = page.boxes_of(*SIZES[size])
    assert len(cards) == slots
    assert cards[0][0] + cards[-1][2] == pytest.approx(page.width, abs=0.1)
    for left, top, right, bottom in cards:
        assert all(
            any(abs(m[0] - x) + abs(m[2] - x) < 0.1 for m in page.lines) for x in (left, right)
        )
        assert all(
            any(abs(m[1] - y) + abs(m[3] - y) < 0.1 for m in page.lines) for y in (top, bottom)
        )
    assert all(any(word.is_within(card, 3) for card in cards) for word in page.words)


def test_bleed_spreads_the_cards_and_keeps_the_marks_off_them():
    [page] = printed(with_cards(6), only="cards", bleed=3)
    cells = page.boxes_of(69, 94)
    assert (len(cells), page.is_turned) == (6, True)  # upright, only four would fit
    block = (*cells[0][:2], *cells[-1][2:])
    outside = [m for m in page.lines if not Word("", *m, 0).is_within(block, -0.1)]
    marks = [m for m in outside if m[3] - m[1] < 6]  # longer lines are art, which is clipped
    assert {round(m[0] - block[0], 1) for m in marks if m[0] == m[2]} == {
        3,
        66,
        72,
        135,
        141,
        204,
    }
    assert page.picture.getpixel((round((block[0] + 1) * 4), round((block[1] + 40) * 4)))[0] < 100


@pytest.mark.parametrize("flip", ["long", "short"])
def test_each_back_is_behind_its_own_front_on_full_and_part_filled_pages(flip):
    pages = printed(party(2, 4, 1, 3), only="cards", backs="duplex", flip=flip, bleed=0)
    assert len(pages) == 4
    assert (
        PdfReader("out.pdf").root_object["/ViewerPreferences"]["/Duplex"]
        == f"/DuplexFlip{flip.title()}Edge"
    )
    for front, back, count in ((*pages[:2], 9), (*pages[2:], 5)):
        assert len(front.boxes_of(63, 88)) == len(back.boxes_of(63, 88)) == count
        for left, top, right, bottom in front.boxes_of(63, 88):
            [owner] = re.findall(r"Owner\d", front.text_in((left, top, right, bottom)))
            behind = (210 - right, top, 210 - left, bottom)
            if flip == "short":
                behind = (left, 297 - bottom, right, 297 - top)
            assert any(box == pytest.approx(behind, abs=0.1) for box in back.boxes_of(63, 88))
            assert in_order([owner], back.text_in(behind))
            # Turned sideways in the hand, a back is upright: its name is at the front's foot.
            name = next(word for word in back.words if word.is_within(behind))
            assert (name.top - behind[1] > 44) == (flip == "long")


def test_the_back_offset_moves_only_the_backs():
    plain = printed(with_cards(2), only="cards", backs="duplex")
    moved = printed(with_cards(2), only="cards", backs="duplex", back_offset="1.5,-2")
    assert moved[0].words == plain[0].words
    for before, after in zip(plain[1].words, moved[1].words, strict=True):
        assert (after.left - before.left, after.top - before.top) == pytest.approx(
            (1.5, -2), abs=0.02
        )


def test_folded_backs_stand_beside_their_fronts():
    [page] = printed(with_cards(4), only="cards", backs="fold")
    boxes = page.boxes_of(63, 88)
    assert len(boxes) == 8
    for number, (front, back) in enumerate(zip(boxes[::2], boxes[1::2], strict=True)):
        assert back[:2] == pytest.approx((front[2], front[1]), abs=0.1)
        assert f"Trick {number}" in page.text_in(front)
        assert page.text_in(back) == "Tamsin Rogue"


def test_with_duplex_each_hero_and_the_cards_start_a_leaf():
    pages = printed(party(1, 1), backs="duplex")
    assert len(pages) == 8
    assert pages[0].shows("Party overview")
    assert (pages[2].shows("Owner0"), pages[4].shows("Owner1")) == (True, True)
    assert pages[6].boxes_of(63, 88)
    assert all(map(pages[3].shows, ["Owner0", "Journal", "Friends and foes"]))


@pytest.mark.parametrize(("count", "has_one"), [(8, True), (9, False), (10, True)])
def test_a_quick_reference_takes_a_spare_slot_and_never_a_page(count, has_one):
    pages = printed(with_cards(count), only="cards")
    assert len(pages) == -(-count // 9)
    assert pages[-1].shows("At a glance") == has_one


def test_there_is_a_card_for_each_usable_ability_elective_and_magic_item():
    abilities = [
        {"name": "Now", "rank": 1, "cost": "2 AP", "uses": 3},
        {"name": "Later", "rank": 2},
    ]
    more = {"electives": ["Darksight"], "gm_allows": ["background-ability"]}
    [page] = printed(
        hero(abilities=abilities, magic_items=[{"name": "Ring"}], **more), only="cards"
    )
    first, second, third, _ = page.boxes_of(63, 88)
    assert in_order(["Now", "Rank 1", "Tamsin"], page.text_in(first))
    assert "2 AP" in page.text_in(first)
    assert page.ticks(first) == 3
    assert page.text_in(second).startswith("Darksight Elective")
    assert page.text_in(third).startswith("Ring Magic item")
    assert not page.shows("Later")


def text_of(count, style):
    words = [
        f"w{n}q" + "abcdefghij" * 6 * (style == "long words" and n % 9 == 0) for n in range(count)
    ]
    rows = [words[start : start + 6] for start in range(0, count, 6)]
    if style == "list":
        return words, "\n".join(f"- {' '.join(row)}" for row in rows)
    if style == "table":
        lines = [f"| {' '.join(row[:1])} | {' '.join(row[1:])} |" for row in rows]
        return words, "\n".join([lines[0], "|---|---|", *lines[1:]])
    return words, " ".join(words)


@settings(max_examples=14)
@given(
    st.integers(3, 260),
    st.sampled_from(["prose", "list", "table", "long words"]),
    st.sampled_from(list(SIZES)),
    st.booleans(),
)
@example(1000, "prose", "mini", False)
@example(1000, "table", "poker", False)
def test_every_word_is_inside_a_card(count, style, size, large):
    words, text = text_of(count, style)
    ability = {"name": "Tale", "text": text, "roll": "DEX", "uses": 2, "cost": "1 AP"}
    pages = printed(hero(abilities=[ability]), only="cards", card_size=size, large_print=large)
    cards = [(page, box) for page in pages for box in page.boxes_of(*SIZES[size])]
    assert all(
        any(w.is_within(box, 3) for box in p.boxes_of(*SIZES[size])) for p in pages for w in p.words
    )
    tale = [page.text_in(box) for page, box in cards if "Tale" in page.text_in(box)]
    assert in_order(words, " ".join(tale))
    sizes = [word.size for page in pages for word in page.words if re.match(r"w\d+q", word.text)]
    assert min(sizes) >= (11.95 if large else 7.45)
    assert all("Tamsin" in text for text in tale)
    if len(tale) > 1:
        assert all(f"{n} of {len(tale)}" in text for n, text in enumerate(tale, 1))


def test_text_shrinks_before_it_continues_and_short_text_is_not_shrunk():
    abilities = [
        {"name": name, "text": f"{name.lower()} " * n} for name, n in (("Few", 5), ("Lots", 165))
    ]
    [page] = printed(hero(abilities=abilities), only="cards")
    assert page.find("few").size == pytest.approx(10, abs=0.05)
    assert 7.45 < page.find("lots").size < 9.5
    assert not page.shows("1 of")


def test_a_title_too_long_for_its_place_is_given_in_full_below():
    ability = {"name": "The " + "very " * 30 + "long title", "cost": "three actions and a coin"}
    pages = printed(hero(name="Owner " * 30, abilities=[ability]), only="cards", card_size="mini")
    assert in_order([ability["name"], ability["cost"]], pages[0].text)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"card_size": "huge"}, "not a card size"),
        ({"card_size": "250x300"}, "does not fit"),
        ({"card_size": "10x10"}, "too small"),
        ({"card_size": "140x80", "backs": "fold"}, "with its back is 280 x 80 mm"),
    ],
)
def test_an_impossible_card_is_a_clear_error(options, words):
    with pytest.raises(sheetgen.ProblemError, match=words):
        sheetgen.build(with_cards(1), **options)


@pytest.mark.parametrize("flip", ["long", "short"])
def test_the_calibration_page_has_a_true_ruler_and_the_cards_geometry(flip):
    assert run("calibrate", "--flip", flip, "--back-offset", "1,0").exit_code == 0
    front, back = sides("calibration.pdf")
    assert [*front.faults(), *back.faults()] == []
    assert any(line[2] - line[0] == pytest.approx(100, abs=0.01) for line in front.lines)
    cards = printed(with_cards(9), only="cards", backs="duplex", flip=flip, back_offset="1,0")
    for page, real in ((front, cards[0]), (back, cards[1])):
        tops = [line for line in page.lines if abs(line[2] - line[0] - 63) < 0.01]
        corners = {
            (round(box[0], 1), round(y, 1)) for box in real.boxes_of(63, 88) for y in box[1::2]
        }
        assert len(tops) == 4
        assert {(round(line[0], 1), round(line[1], 1)) for line in tops} <= corners
