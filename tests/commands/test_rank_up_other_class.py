"""`rank-up` keeps a hero to what its own classes offer at their levels, unless told otherwise."""

import shutil
from pathlib import Path

import pytest
import tomli
from support import EXAMPLES, run, write

from sheetgen.authoring.advancing import rank_up
from sheetgen.games.choosing import Nobody
from sheetgen.games.engine import Advance

GAME = """kind = "system"
name = "G"
stats = [{ name = "Arm", default = 3 }]
lists.moves.offered = true
moves = [{ name = "Duck" }, { name = "Retire", level = 5 }]

[[classes]]
name = "Rat"
moves = [{ name = "Scurry", level = 2 }, { name = "Ghost", level = 3 }]

[[classes]]
name = "Ox"
moves = [{ name = "Shove" }, { name = "Trample", level = 2 }]
"""


def rat():
    write("game.toml", GAME)
    return write("hero.toml", {"system": "game.toml", "name": "A", "class": "Rat"})


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("Shove", "Shove belongs to the Ox"),
        ("Ghost", "Ghost comes at level 3"),
        ("Retire", "Retire comes at level 5"),
        ("Trample --class Ox", "Trample comes at level 2"),
        ("Scurry --class Ox", "Scurry comes at level 2"),
    ],
)
def test_what_is_not_open_is_refused_until_its_list_is_named(words, said):
    path = rat()
    before = path.read_text()
    refusal = run("rank-up", path, "--learn", *words.split()).stderr
    assert said in refusal
    assert "--into moves" in refusal
    assert path.read_text() == before
    assert run("rank-up", path, "--learn", *words.split(), "--into", "moves").exit_code == 0
    assert tomli.loads(path.read_text())["moves"] == words.split()[:1]


@pytest.mark.parametrize("words", ["Scurry", "Duck", "Shove --class Ox"])
def test_what_is_open_is_taken(words):
    assert run("rank-up", rat(), "--learn", *words.split()).exit_code == 0


def test_a_wizard_does_not_rage():
    shutil.copy(EXAMPLES / "5e" / "wizard.toml", "wizard.toml")
    assert "belongs to the Barbarian" in run("rank-up", "wizard.toml", "--learn", "Rage").stderr


def test_each_class_offers_by_its_own_level():
    offered = []

    class Listener(Nobody):
        def offer(self, what, options, *, free=False):
            offered.append({one.name for one in options})

    rank_up(Path(rat()), Advance(None, (), None, None, "Ox"), Listener(""))
    assert offered[-1] == {"Duck", "Shove"}
