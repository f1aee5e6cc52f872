import re
from itertools import combinations, pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from paper import all_text, in_order, printed
from PIL import Image, ImageChops, ImageStat
from pypdf import PdfReader
from support import EXAMPLES, hero, run, write

import sheetgen

CLASSES = "Warrior Rogue Hunter Paladin Alchemist Monk Warlock Druid Priest Mage".split()  # noqa: SIM905
PANELS = {
    "Warrior": ["Weapon rack", "Intimidation", "parry"],
    "Rogue": ["Guile", "Aliases", "Marks"],
    "Hunter": ["Ammunition", "Poison doses", "Quarry", "Hound"],
    "Paladin": ["Bulwark", "Inspired"],
    "Alchemist": ["Shot", "Powder", "Charges"],
    "Monk": ["Martial Arts", "Acrobatics", "Earth", "Fire"],
    "Warlock": ["Dominion", "Curses and drains", "Thralls"],
    "Druid": ["Wolf", "Hawk", "Forest", "Sky"],
    "Priest": ["Healing", "Wards", "Wounds"],
    "Mage": ["Air", "Ice", "Illusions kept up"],
}


PLAIN = {"name": "Rogue", "silhouette": ""}


def generated(cls, rank):
    run("new", "--random", "--class", cls, "--rank", rank, "--seed", 3, "-o", f"{cls}{rank}.toml")
    return f"{cls}{rank}.toml"


@pytest.mark.parametrize("cls", CLASSES)
def test_a_rank_2_hero_takes_one_side_with_its_own_panel_and_little_ink(cls):
    [colour] = printed(generated(cls, 2), only="sheet")
    assert [title for title in PANELS[cls] if not colour.shows(title)] == []
    [mono] = printed(f"{cls}2.toml", only="sheet", theme="mono")
    assert (colour.ink < 0.10, mono.ink < 0.07) == (True, True)
    assert (colour.width, colour.height) == pytest.approx((210, 297), abs=0.1)


@pytest.mark.parametrize("cls", CLASSES)
def test_a_rank_4_hero_has_all_that_it_plays_on_its_front_in_mono_on_letter(cls):
    path = generated(cls, 4)
    pages = printed(path, only="sheet", theme="mono", paper="letter")
    assert len(pages) <= 2
    assert (pages[0].width, pages[0].height) == pytest.approx((215.9, 279.4), abs=0.1)
    loaded = sheetgen.load(path)
    for page in pages:
        red, green, blue = page.picture.convert("RGB").split()
        assert ImageChops.difference(red, green).getbbox() is None
        assert ImageChops.difference(red, blue).getbbox() is None
        assert page.ink < 0.08
        assert page.shows(loaded.name)
    assert [a.name for a in loaded.abilities if not pages[0].shows(a.name)] == []
    assert all(map(pages[0].shows, ["Skills", "Unarmed", "Hit Points", *PANELS[cls]]))
    assert (
        min(word.size for word in pages[0].words if word.text == "the" and word.top > 150) >= 8.95
    )


def test_no_two_classes_look_alike_in_black_and_white():
    import pypdfium2

    thumbnails = {}
    for cls in CLASSES:
        sheetgen.build(hero(cls=cls), "one.pdf", theme="mono", only="sheet")
        thumbnails[cls] = (
            pypdfium2.PdfDocument("one.pdf")[0].render(scale=0.5).to_pil().convert("L")
        )
    for a, b in combinations(CLASSES, 2):
        assert ImageStat.Stat(ImageChops.difference(thumbnails[a], thumbnails[b])).mean[0] > 3, (
            a,
            b,
        )


def test_with_no_silhouette_the_stats_stand_in_one_row_with_the_die_to_roll():
    armor = {"name": "Plate", "bonus": 1, "modifiers": {"DEX": -1}}
    [page] = printed(hero(cls=PLAIN, armor=armor, combat_skills=["Light Armor"]))
    heads = [page.find(stat) for stat in ("STR", "DEX", "INT", "PRE", "FOR")]
    assert len({round(head.top) for head in heads}) == 1
    assert heads[0].top < 60
    under_dex = page.text_in(
        (heads[1].left - 15, heads[1].top, heads[1].right + 15, heads[1].top + 36)
    )
    assert under_dex.startswith("DEX D8 Great")
    assert "base D10, Plate −1" in under_dex
    assert page.shows("untrained: at disadvantage")


def test_spare_room_goes_to_the_backs_blocks_and_no_section_is_empty():
    [page] = printed(hero())
    assert all(map(page.shows, ["Gear", "Journal", "Friends and foes"]))
    assert page.longest_void(10, 200) < 15
    assert not any(map(page.shows, ["Abilities", "Story"]))


@pytest.mark.parametrize(("points", "marks"), [(1, 1), (23, 23), (60, 60), (61, 0)])
def test_a_pool_has_a_tick_for_each_point_up_to_sixty(points, marks):
    [page] = printed(hero(cls=PLAIN, overrides={"HP": points}))
    left, right = page.find("Hit"), page.find("Mastery")
    assert page.ticks((left.left, left.top, right.left, page.find("Attacks").top)) == marks
    assert page.shows(f"{points}*")
    assert page.shows("* set by hand")


def test_reminders_stand_beside_their_numbers():
    path = hero(
        race="Halfling",
        electives=["Strong Spirit"],
        stats={"STR": "none", "FOR": "d3"},
        gm_allows=["no-die", "background-ability"],
    )
    page, back = printed(path, only="sheet", journal=True)
    assert page.shows("Stealth D8 advantage (Small Stature)")
    assert page.shows("advantage against curses")
    assert page.shows("can only crawl")
    assert back.shows("D3: a D6, halved and rounded up")
    assert back.shows("Mental D6")
    assert page.shows("Allowed by the GM: no-die, background-ability")


def test_abilities_hold_this_heros_dice_and_the_footer_names_the_packs():
    ability = {"name": "Feint", "text": "Roll {dex} against {Defense}, not {anything else}."}
    page = printed(hero(packs=["starter"], abilities=[ability]))[0]
    assert page.shows("Roll DEX D10 against Defense D2, not {anything else}.")
    assert page.shows("Starter (unofficial)")


def test_markup_prints_as_typed_everywhere():
    name = 'Tam "<b>" & {{7*7}} </style> <!--page-->'
    notes = "If HP < 3 & MP > 0: 2*3*4, <img src=x>, &amp; [a](b) ![c](d) {% raw %} url(x)"
    ability = {"name": "<i>{{ x }}", "cost": "<u>", "text": notes}
    sheet, cards = printed(hero(name=name, notes=notes, abilities=[ability], gear=["<hr>"]))
    assert all(map(sheet.shows, [name, notes, "<i>{{ x }}", "<hr>"]))
    assert all(map(cards.shows, [name, notes, "<u>"]))
    pdf = PdfReader("out.pdf")
    assert pdf.metadata.title == pdf.outline[0].title == name
    assert pdf.root_object["/Lang"] == "en"
    assert pdf.root_object["/ViewerPreferences"]["/PrintScaling"] == "/None"


def test_european_scripts_print_in_the_bundled_faces():
    [page] = printed(hero(name="Żaneta Nguyễn-Őrs Василиса Ωμέγα", notes="*Ёж* **Ψ** ***ữ***"))
    assert page.shows("Żaneta Nguyễn-Őrs Василиса Ωμέγα")
    assert all("Sheetgen" in font for font in page.fonts)


def test_a_character_that_no_font_has_is_reported_at_its_line():
    path = write("hero.toml", 'notes = """\nfine\nnot \U0010fffd fine"""\n' + hero().read_text())
    with pytest.raises(sheetgen.ProblemError) as caught:
        sheetgen.build(path)
    [problem] = caught.value.problems
    assert (problem.code, problem.file, problem.line) == ("missing-glyph", "hero.toml", 3)
    assert not path.with_suffix(".pdf").exists()


@settings(max_examples=5)
@given(st.lists(st.sampled_from([3, 40, 300, 1000]), min_size=1, max_size=4), st.booleans())
def test_long_texts_flow_on_without_losing_a_word(lengths, large):
    texts = [[f"w{n}x{word}" for word in range(length)] for n, length in enumerate(lengths)]
    abilities = [{"name": f"Saga {n}", "text": " ".join(words)} for n, words in enumerate(texts)]
    pages = printed(hero(abilities=abilities), only="sheet", large_print=large)
    found = [word for page in pages for word in page.words if re.fullmatch(r"w\d+x\d+", word.text)]
    assert [word.text for word in found] == [word for words in texts for word in words]
    assert min(word.size for word in found) >= (11.95 if large else 8.95)
    assert all(page.find("Tamsin").top < 25 for page in pages[1:])


def test_a_hero_with_too_much_of_everything_keeps_it_all():
    def many(what, **more):
        return [
            {"name": f"{what}{n} {'long' * 9}", "text": f"about{what}{n}", **more}
            for n in range(30)
        ]

    lists = {
        key: many(key) for key in ("traits", "hooks", "gear", "skills", "conditions", "magic_items")
    }
    lists["weapons"] = many("weapons", bonus=1)
    name, word = "Name " * 50, "x" * 200
    path = hero(cls="Warrior", name=name, player="P" * 120, money=word, notes=word, **lists)
    text = all_text(printed(path))
    assert [e["text"] for listed in lists.values() for e in listed if e["text"] not in text] == []
    assert in_order([name, "P" * 120, word, word], text)


def test_a_portrait_is_upright_at_300_dpi_without_its_metadata():
    picture = Image.new("RGB", (2400, 1800), "red")
    picture.paste("blue", (0, 0, 1200, 1800))
    exif = Image.Exif()
    exif[0x0112], exif[0x010E] = 6, "taken at home"
    picture.save("face.jpg", exif=exif)
    printed(hero(cls=PLAIN, portrait="face.jpg"))
    [image] = PdfReader("out.pdf").pages[0].images
    assert image.image.size == pytest.approx((39 / 25.4 * 300, 52 / 25.4 * 300), abs=1)
    assert image.image.getpixel((200, 20))[2] > 200  # the blue side was on the left, so is on top
    assert b"taken at home" not in image.data


def test_a_pale_accent_is_darkened_until_it_can_be_read():
    [page] = printed(hero(cls={"name": "Rogue", "accent": "#ffffff"}))
    assert page.shows("Attacks")


def test_a_packs_class_gets_its_own_layout():
    page = printed(EXAMPLES / "house" / "bard.toml")[0]
    panels = sheetgen.load(EXAMPLES / "house" / "bard.toml").hero_class.panels
    assert all(page.shows(panel.name) for panel in panels if not panel.group)


@pytest.mark.parametrize("words", [[], ["Paladin"], ["Priest", "--system", "brawn"]])
def test_a_blank_has_formulas_under_empty_boxes(words):
    from paper import sides

    assert run("blank", *words, "-o", "blank.pdf").exit_code == 0
    [page] = sides("blank.pdf")
    assert list(page.faults()) == []
    assert page.shows("Brawn + Nerve ÷ 2" if "brawn" in words else "1 + DEX ÷ 4")
    assert not re.search(r"\b[Dd]\d", page.text)


def test_the_reference_is_one_page_and_marks_what_is_unofficial():
    [published] = printed(hero(), only="reference")
    [with_starter] = printed(hero(packs=["starter"]), only="reference")
    assert published.shows("D60 Primal God")
    assert not published.shows("unofficial")
    assert not published.shows("equal or higher")
    assert with_starter.shows("Rules of play: Starter (unofficial)")
    assert with_starter.shows("equal or higher")


def test_nothing_stands_between_a_block_and_its_continuation():
    [front] = printed(EXAMPLES / "hero.toml", only="sheet")
    left = [word for word in front.words if word.right < front.width / 2 and word.bottom < 275]
    assert front.shows("Abilities, continued")
    assert not {"Journal", "Notes"} & {word.text for word in left if word.top > 200}


def test_a_line_never_ends_between_a_number_and_its_unit():
    notes = " ".join(f"{'a' * (n % 7 + 1)} {n} HP" for n in range(100, 160))
    words = [word for page in printed(hero(notes=notes), only="sheet") for word in page.words]
    pairs = [(a, b) for a, b in pairwise(words) if re.fullmatch(r"1\d\d", a.text)]
    assert len(pairs) == 60
    assert all(abs(number.top - unit.top) < 0.1 for number, unit in pairs)
