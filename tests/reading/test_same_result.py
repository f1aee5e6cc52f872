"""Ways of saving and typing a file that must not change what it means."""

import os
import subprocess
import sys
import unicodedata

import pytest
from PIL import Image
from support import codes, hero, run, values, write

import sheetgen

CLEAN = '''\
name = "Zoë Vale"
class = "Rogue"
rank = 2
rank_ups = ["hp"]
flaws = ["Greedy"]
hooks = ["Have You Seen Them?"]
traits = ["Natural Armor"]
combat_skills = ["Light Melee"]
weapons = [{ name = "Short Sword", bonus = -1, equipped = true }]
notes = """
Café
life"""

[stats]
STR = "d8"
DEX = "d10"
INT = "d6"
PRE = "d6"
FOR = "d6"
'''
FORMS = {
    "byte-order mark": "\ufeff" + CLEAN,
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "mixed line ends": CLEAN.replace("\n", "\r\n", 11),
    "no last line end": CLEAN.rstrip(),
    "decomposed accents": unicodedata.normalize("NFD", CLEAN),
    "format given": "format = 1\nkind = 'Hero'\nsystem = 'LADDER'\n" + CLEAN,
}
EDITS = [
    ("Zoë Vale", "  Zoë\u00a0 Vale "),
    ("Short Sword", "short\u00a0sword "),
    ("Natural Armor", "NATURAL_ARMOR"),
    ("Natural Armor", "natural-\u200barmor"),
    ("Them?", "them"),
    ('class = "Rogue"', 'CLASS = "rogue"'),
    ('rank_ups = ["hp"]', 'Rank-Ups = "HP"'),
    ('["hp"]', '[{ gain = "hp" }]'),
    ("combat_skills", '"combat skills"'),
    ("[stats]\nSTR", "[Stats]\nstr"),
    ("rank = 2", 'rank = "2"'),
    ("rank = 2", "rank = 2.0"),
    ("-1", '" \u22121"'),
    ("true", '"Yes"'),
    ('["Greedy"]', '"Greedy"'),
    ('["Greedy"]', '{ name = "Greedy" }'),
    ("equipped = true }", "\n  equipped = true,\n}"),
    *[('"d8"', die) for die in ('"D8"', '"1d8"', '" d8 "', "8", '"8"')],
]


def meaning(path):
    result = run("show", "--json", path)
    assert (result.exit_code, result.stderr) == (0, "")
    own = sheetgen.load(path).definition
    return result.stdout, own.notes, [one.name for one in (*own.flaws, *own.hooks, *own.traits)]


@pytest.mark.parametrize("form", FORMS)
def test_how_it_was_saved(form):
    assert meaning(write("odd.toml", FORMS[form])) == meaning(write("clean.toml", CLEAN))


@pytest.mark.parametrize(("old", "new"), EDITS)
def test_how_it_was_typed(old, new):
    assert old in CLEAN
    assert meaning(write("odd.toml", CLEAN.replace(old, new))) == meaning(write("c.toml", CLEAN))


@pytest.mark.parametrize("name", ["hero.TOML", "my party/#1 100%.toml", "герои/英雄.toml"])
def test_what_it_is_called(name):
    assert meaning(write(name, CLEAN)) == meaning(write("clean.toml", CLEAN))


@pytest.mark.parametrize(
    ("on_disk", "typed"),
    [
        ("my art/#1 50%20.png", "my art/#1 50%20.png"),
        ("絵/лицо.png", "絵/лицо.png"),
        ("Art/Face.PNG", "art/face.png"),
        ("art/face.png", "art\\face.png"),
        ("zoe\u0308.png", "zo\u00eb.png"),
    ],
)
def test_a_path_starts_from_its_file_whatever_it_holds(on_disk, typed):
    Image.new("RGB", (4, 4)).save(write(f"camp/{on_disk}", ""), "PNG")
    assert codes(hero("camp/hero.toml", portrait=typed)) == []


def test_an_ascii_locale():
    write("pâck.toml", {"kind": "pack", "house_rules": {"unarmored_bonus": 2}})
    hero(name="Zoë 英雄", packs=["pâck.toml"])
    hero("lost.toml", packs=["lôst.toml"])
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    command = [sys.executable, "-m", "sheetgen", "show", "hero.toml", "lost.toml"]
    done = subprocess.run(command, env=os.environ | ascii_only, capture_output=True)
    assert [b"Defense", b"D8"] in [line.split()[:2] for line in done.stdout.splitlines()]
    assert done.stderr.startswith(b"lost.toml:5:10: error[missing-file]")


@pytest.mark.parametrize(
    "text", ['Tam "<b>" & {{7*7}} </style>', "{% raw %} {not a stat} {x} 2*3", "{str} {Rank} {}"]
)
def test_markup_and_other_braces_are_kept_as_typed(text):
    own = sheetgen.load(hero(name=text, notes=text)).definition
    assert (own.name, own.notes) == (text, text)


def test_the_players_own_words_are_kept():
    path = hero(flaws=["Afraid of fire"], hooks=["Owes 400 crowns"], skills=["Cooks"], gear=[50])
    loaded = sheetgen.load(path)
    own = loaded.definition
    names = [one.name for one in (*own.flaws, *own.hooks, *own.skills, *own.gear)]
    assert (names, loaded.warnings) == (["Afraid of fire", "Owes 400 crowns", "Cooks", "50"], ())


def test_a_near_miss_written_as_a_table_is_the_players_own():
    path = hero(traits=[{"name": "Natural Armour"}])
    assert (codes(path), values(path)["Defense"]) == ([], "D2")
