"""Small things that a typesetter would mark: separators, crops and options."""

import pytest
from commanding import encounter, party
from paper import all_text, printed
from PIL import Image
from support import write

from sheetgen.drawing import emblems, silhouettes
from sheetgen.drawing.shapes import BLACK, Rect, palette

GAME = """
kind = "system"
name = "Tides"
stats = ["Grit"]
stat_block.layout = ["tricks", "attacks", "gear", "skills"]
lists.tricks = { heading = "Tricks" }
[fields.heroes]
home = { type = "text" }
temper = { choices = ["Calm", "Stormy", "Fickle"] }
ship = { choices = ["The Long Patience of Saint Orrin", "Gull"] }
"""


def monster(**keys):
    write("tides.toml", GAME)
    usual = {"kind": "monster", "system": "tides.toml", "name": "Eel", "stats": {"Grit": 2}}
    return write("eel.toml", usual | keys)


def has_a_rule_between(page, upper, lower):
    top, bottom = page.find(upper).bottom, page.find(lower).top
    return any(top < box[1] < bottom and box[2] - box[0] > 60 for box in page.boxes)


def test_a_line_with_no_heading_is_ruled_off_from_the_list_above():
    tricks = [{"name": "Slither", "text": "Escapes."}]
    [page] = printed(monster(tricks=tricks, gear=[{"name": "Pearl"}], skills=[{"name": "Swim"}]))
    assert has_a_rule_between(page, "Escapes.", "Has:")
    assert not has_a_rule_between(page, "Has:", "Skills:")


@pytest.mark.parametrize(
    ("names", "line"),
    [(["Rope", "Bob's Net"], "Rope, Bob's Net"), (["Rope, wet", "Net"], "Rope, wet; Net")],
)
def test_a_running_list_has_marks_that_can_end_a_line(names, line):
    entries = [{"name": name} for name in names]
    [page] = printed(monster(gear=entries, traits=entries, tricks=entries))
    assert page.text.count(line) == 3


@pytest.mark.parametrize(
    ("framing", "shows_blue"), [({}, True), ({"face": [10, 50], "zoom": 3}, False)]
)
def test_a_lone_monsters_portrait_is_cropped_only_if_it_says_how(framing, shows_blue):
    picture = Image.new("RGB", (400, 300), "lime")
    picture.paste("blue", (200, 0, 400, 300))
    picture.save("eel.png")
    [page] = printed(monster(portrait={"file": "eel.png", **framing}))
    colours = [colour for _, colour in page.picture.convert("RGB").getcolors(50_000)]
    assert any(red < 30 and green > 220 and blue < 30 for red, green, blue in colours)
    assert any(red < 30 and green < 30 and blue > 220 for red, green, blue in colours) == shows_blue


def test_a_blank_sheet_lists_the_options_that_are_few_and_short():
    [page] = printed(write("tides.toml", GAME))
    assert page.shows("Calm Stormy Fickle") and not page.shows("Gull")
    line = page.find("Stormy")
    assert page.ticks((0, line.top - 2, 999, line.bottom + 2)) == 3


def test_a_choice_that_is_made_prints_alone():
    write("tides.toml", GAME)
    keys = {"system": "tides.toml", "name": "Pip", "stats": {"Grit": 2}, "temper": "Calm"}
    text = all_text(printed(write("pip.toml", keys)))
    assert "Calm" in text and "Stormy" not in text


def drawing(fill, size="100 100"):
    path = f'<path fill="{fill}" d="M0 0L9 0L9 9Z"/>'
    return write(f"{fill[1:]}.svg", f'<svg viewBox="0 0 {size}">{path}</svg>').resolve()


@pytest.mark.parametrize(
    ("fill", "ink"), [("#DDDDDD", "tint"), ("#eeeeee", "wash"), ("#000000", "accent")]
)
def test_a_drawings_colour_may_be_written_in_full(fill, ink):
    colours = palette("#7d211c", False)
    [shape] = emblems.emblem(drawing(fill), Rect(0, 0, 10, 10), colours).shapes
    assert shape.fill == getattr(colours, ink)


def test_a_black_shape_of_a_silhouette_is_outlined_in_mono():
    figure = silhouettes.figure(drawing("#000000"), 5, Rect(0, 0, 9, 9), palette(BLACK, True))
    assert [shape.stroke for shape in figure.shapes] == [BLACK]


def test_a_wide_icon_stands_in_the_middle_of_its_place():
    figure = emblems.emblem(drawing("#000", "100 50"), Rect(0, 0, 10, 10), palette(BLACK, False))
    assert (figure.x, figure.y, figure.scale) == pytest.approx((0, 2.5, 0.1))


def test_a_small_partys_overview_and_a_short_fight_have_ruled_notes_in_their_spare_room():
    [overview] = printed(party(), only="overview")
    assert overview.find("Notes").top > overview.find("Bran").bottom
    assert overview.longest_void(20, 190) < 15
    [fight] = printed(encounter())
    assert fight.longest_void(20, 190) < 15


def test_a_monsters_card_that_goes_on_has_its_icon_once():
    tricks = [{"name": f"Trick {n}", "text": "It slips through the net. " * 4} for n in range(12)]
    [plain] = printed(monster(tricks=tricks), only="cards")
    [with_icon] = printed(monster(tricks=tricks, icon="goblin"), only="cards")
    assert len(with_icon.boxes_of(63, 88)) == 2 and with_icon.shows("Trick 11")
    new = [curve for curve in with_icon.curves if curve not in plain.curves]
    assert new and max(right - left for left, _, right, _ in new) <= 13  # the inset alone
