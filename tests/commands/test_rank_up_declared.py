"""`rank-up` in a game that is a system file."""

import pytest
import tomli
from support import run, write

from sheetgen.authoring.advancing import rank_up
from sheetgen.games.choosing import Nobody
from sheetgen.games.engine import Advance

GAME = """kind = "system"
name = "G"
stats = [{ name = "Arm", default = 3 }]
classes = [{ name = "Bard" }, { name = "Sea Witch" }]
values = [
  { name = "Printed", formula = "level" },
  { name = "Helper", formula = "level", print = "never" },
  { name = "Framed", formula = "level", print = "asked" },
  { name = "Unasked", formula = "level", print = "asked" },
  { name = "Foes Line", formula = "level", print = "asked" },
  { name = "Foes Own", formula = "level", kinds = "monster" },
]
panels = [{ name = "Frame", values = "Framed" }, { name = "Foe", values = "Foes Line" }]
stat_block.layout = ["Foe"]
skills = ["Rowing"]
spells = ["Spark"]
lists = { feats = {}, spells = {}, lairs.kinds = "monster" }
"""


def hero(**keys):
    write("game.toml", GAME)
    return write("hero.toml", {"system": "game.toml", "name": "A", "class": "Bard", **keys})


def test_only_what_the_sheet_shows_is_listed():
    lines = run("rank-up", hero()).stdout.splitlines()
    assert [line for line in lines if "->" in line] == ["  Printed: 1 -> 2", "  Framed: 1 -> 2"]


@pytest.mark.parametrize(
    ("words", "home"),
    [(["Spark"], "spells"), (["Rowing"], "skills"), (["Fireball", "--into", "Spells"], "spells")],
)
def test_a_name_goes_to_its_list(words, home):
    path = hero()
    assert run("rank-up", path, "--learn", *words).exit_code == 0
    assert tomli.loads(path.read_text())[home] == words[:1]


def test_a_name_that_no_list_knows_is_not_guessed_at():
    path = hero()
    before = path.read_text()
    said = run("rank-up", path, "--learn", "Fireball").stderr
    assert "--into feats, --into spells or --into skills" in said
    assert "spells?" in run("rank-up", path, "--learn", "Fireball", "--into", "spels").stderr
    assert path.read_text() == before


def test_a_hero_of_several_classes_is_told_of_class():
    classes = [{"name": "Bard", "level": 1}, {"name": "Sea Witch", "level": 1}]
    said = run("rank-up", hero(**{"class": classes})).stderr
    assert '--class Bard or --class "Sea Witch"' in said
    assert "--gain" not in said


class Player(Nobody):
    """Takes the first of whatever is offered."""

    is_person = True

    def __init__(self, answer=None):
        self.asked, self.answer = [], answer

    def offer(self, what, options, *, free=False):
        self.asked.append(what)
        return options[0].name

    def words(self, what, default=None):
        return self.answer or default


def levelled(player, **keys):
    path = write("hero.toml", {"system": "5e", "name": "A", "class": "Bard"} | keys)
    rank_up(path, Advance(None, (), None, None), player)
    return tomli.loads(path.read_text())


@pytest.mark.parametrize(
    ("hero_class", "level", "strength"),
    [("Bard", 3, 12), ("Bard", 5, 10), ("Fighter", 5, 12), ("Rogue", 9, 12), ("Rogue", 5, 10)],
)
def test_fifth_edition_raises_two_points_at_some_levels(hero_class, level, strength):
    keys = {"class": hero_class, "level": level, "stats": {"STR": 10}}
    assert levelled(Player(), **keys)["stats"] == {"STR": strength}


def test_no_score_is_raised_above_twenty():
    player = Player()
    assert levelled(player, level=3, stats={"STR": 19})["stats"] == {"STR": 20, "DEX": 11}
    assert player.asked == ["Raise a stat by 1 (1 of 2)", "Raise a stat by 1 (2 of 2)"]


@pytest.mark.parametrize(("answer", "expected"), [(None, 48), ("3", 44)])
def test_hit_points_that_were_typed_grow_by_the_usual_number_or_by_a_roll(answer, expected):
    assert levelled(Player(answer), level=5, hp=41, stats={"CON": 14})["hp"] == expected
