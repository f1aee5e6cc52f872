"""Groups, cards and rules that must print, and pages that must hold together."""

import io

import pytest
from paper import all_text, in_order, printed
from PIL import Image, ImageCms
from support import hero, write

import sheetgen

FILLER = "It waits in the reeds and counts the travellers who pass. "


def monster(**keys):
    return write("m.toml", {"kind": "monster", "name": "Bog Horse", **keys})


@pytest.mark.parametrize("part", ["sheet", "cards"])
def test_a_monsters_abilities_stand_under_their_groups(part):
    abilities = [
        {"name": "Kick", "group": "Actions", "text": "One."},
        {"name": "Kick", "group": "Reactions", "text": "Two."},
        {"name": "Bite", "group": "actions", "text": "Three."},
        {"name": "Damp", "text": "Always."},
    ]
    [page] = printed(monster(abilities=abilities), only=part)
    assert page.shows("Damp. Always. Actions Kick. One. Bite. Three. Reactions Kick. Two.")


def test_a_heros_own_group_prints_on_sheet_and_card():
    pages = printed(hero(abilities=[{"name": "Duck", "group": "Reactions"}]))
    assert [page.shows("Reactions") for page in pages] == [True, True]


def test_a_packs_cards_are_of_all_its_things():
    lists = {
        "conditions": [{"name": "Soaked", "text": "Wet through."}],
        "gear": [{"name": "Potion", "text": "Heal 3 HP."}],
        "weapons": [{"name": "Ember", "skill": "Heavy Melee", "bonus": 2, "magic": True}],
        "armor": [{"name": "Bark", "bonus": 0}],
        "magic_items": [{"name": "Ring", "text": "It hums."}],
        "flaws": [{"name": "Vain", "text": "Mirrors detain you."}],
    }
    [page] = printed(write("p.toml", {"kind": "pack", **lists}), only="cards")
    cards = [page.text_in(box) for box in page.boxes_of(63, 88)]
    assert len(cards) == len(lists)
    for [entry] in lists.values():
        assert any(entry["name"] in card and entry.get("text", "") in card for card in cards)


def test_one_reference_page_has_the_rules_of_every_member():
    write("p.toml", {"kind": "pack", "rules": [{"name": "Luck", "text": "Flip a coin."}]})
    files = [hero("a.toml"), hero("b.toml", packs=["starter"]), hero("c.toml", packs=["p.toml"])]
    party = write("party.toml", {"kind": "party", "name": "Us", "members": list(map(str, files))})
    for source in (party, files):
        text = all_text(printed(source, only="reference"))
        assert (text.count("Opposed Rolls"), text.count("Flip a coin.")) == (1, 1)


@pytest.mark.parametrize("large_print", [False, True])
@pytest.mark.parametrize(("saves", "hit_points"), [(4, 50), (14, 60), (2, 500)])
def test_the_order_of_battle_fits_with_room_to_write(saves, hit_points, large_print):
    values = [{"name": f"Constitution{n} Save", "formula": '"2d10+10"'} for n in range(saves)]
    values += [{"name": "Guard", "formula": "17", "shape": "shield"}]
    values += [{"name": "HP", "formula": str(hit_points), "pool": True}]
    stats = [{"name": "Grit", "default": 2}]
    write("g.toml", {"kind": "system", "name": "G", "stats": stats, "values": values})
    fight = {"kind": "encounter", "system": "g.toml", "name": "F", "monsters": [{"name": "Ogre"}]}
    [page] = printed(write("f.toml", fight), large_print=large_print)
    conditions = page.find("Conditions")
    assert 202 - conditions.left >= 29.5
    headings = {word.text for word in page.words if abs(word.bottom - conditions.bottom) < 6}
    assert {"Guard", "Constitution0"} <= headings


def test_an_overview_of_many_stats_breaks_no_word():
    names = [f"Manipulation{n}" for n in range(20)]
    write(
        "g.toml",
        {"kind": "system", "name": "G", "stats": [{"name": n, "default": 1} for n in names]},
    )
    write("a.toml", {"system": "g.toml", "name": "Ann"})
    party = write("p.toml", {"kind": "party", "name": "Us", "members": ["a.toml"]})
    [page] = printed(party, only="overview")
    assert set(names) <= {word.text for word in page.words}


@pytest.mark.parametrize("count", range(15, 24, 2))
def test_a_bestiary_opens_with_its_first_monster_and_splits_no_short_ability(count):
    abilities = [
        {"name": f"Trick{n}", "text": f"{FILLER}\n\n{FILLER * 2}End{n}."} for n in range(count)
    ]
    monsters = [{"name": name, "abilities": abilities} for name in ("Asp", "Boar")]
    pages = printed(write("p.toml", {"kind": "pack", "name": "Beasts", "monsters": monsters}))
    assert pages[0].shows("Trick0.")
    for page in pages:
        for column in ((0, 0, 105, 297), (105, 0, 210, 297)):
            words = page.text_in(column).split()
            starts = [word[5:] for word in words if word.startswith("Trick")]
            assert starts == [word[3:] for word in words if word.startswith("End")]


def test_a_heros_short_abilities_are_not_split():
    abilities = [{"name": f"Trick{n}", "text": f"{FILLER * 11}End{n}."} for n in range(9)]
    pages = printed(hero(abilities=abilities), only="sheet", large_print=True)
    for page in pages:
        for column in ((0, 0, 105, 297), (105, 0, 210, 297)):
            text = page.text_in(column)
            assert text.count("Trick") == text.count("End")
    assert in_order(["Trick8", "End8"], all_text(pages))


@pytest.mark.parametrize(
    ("backs", "flip"), [("duplex", "long"), ("duplex", "short"), ("fold", "long")]
)
def test_a_cards_picture_and_its_backs_have_their_bleed(backs, flip):
    path = hero(abilities=[{"name": "Feint"}])
    sheetgen.build(path, only="cards", format="png", bleed=3, backs=backs, flip=flip, jobs=1)
    for name in ("hero-cards-01-feint.png", "hero-cards-01-feint-back.png"):
        picture = Image.open(name).convert("RGB")
        assert [side * 25.4 / 300 for side in picture.size] == pytest.approx([69, 94], abs=0.1)
        right, bottom = picture.width - 3, picture.height - 3
        corners = {picture.getpixel((x, y)) for x in (2, right) for y in (2, bottom)}
        assert corners == {(0x3A, 0x43, 0x50)}


def portrait_colours(path):
    from pypdf import PdfReader

    [written] = sheetgen.build(hero(portrait=path), only="sheet", jobs=1)
    image = PdfReader(written.path).pages[0].images[0].image.convert("RGB")
    return image.getpixel((image.width // 2, 2)), image.getpixel(
        (image.width // 2, image.height - 3)
    )


def test_a_portrait_follows_its_colour_profile():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"tXYZ").replace(b"bXYZ", b"rXYZ").replace(b"tXYZ", b"bXYZ")
    for profile, expected in ((swapped, (0, 0, 255)), (b"not a profile", (255, 0, 0))):
        Image.new("RGB", (60, 80), "red").save("p.png", icc_profile=profile)
        assert portrait_colours("p.png")[0] == pytest.approx(expected, abs=6)


def test_a_mistyped_camera_note_does_not_stop_a_photo_or_its_turning():
    image, exif, data = Image.new("RGB", (80, 60), "red"), Image.Exif(), io.BytesIO()
    image.paste("blue", (40, 0, 80, 60))
    exif[0x0112], exif[0x010F] = 6, "Maker"  # turned a quarter, and the camera's maker
    image.save(data, "JPEG", exif=exif)
    maker, resolution = b"\x01\x0f\x00\x02", b"\x01\x1a\x00\x02"  # a number, given as text
    assert maker in data.getvalue()
    write("p.jpg", data.getvalue().replace(maker, resolution))
    top, bottom = portrait_colours("p.jpg")
    assert (top, bottom) == (pytest.approx((255, 0, 0), abs=9), pytest.approx((0, 0, 255), abs=9))
