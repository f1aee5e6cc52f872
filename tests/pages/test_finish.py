"""Small things that a typesetter would mark: separators, crops and options."""

from paper import printed
from support import write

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
    tricks = [{"name": f"Trick {n}", "text": "It slips through the net. " * 4} for n in range(9)]
    [plain] = printed(monster(tricks=tricks), only="cards")
    [with_icon] = printed(monster(tricks=tricks, icon="goblin"), only="cards")
    assert len(with_icon.boxes_of(63, 88)) == 2 and with_icon.shows("Trick 8")
    new = [curve for curve in with_icon.curves if curve not in plain.curves]
    assert new and max(right - left for left, _, right, _ in new) <= 13  # the inset alone
