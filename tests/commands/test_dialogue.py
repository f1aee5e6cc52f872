"""`new` and `rank-up`, at a terminal."""

import tomllib
from pathlib import Path

from commanding import finish, made, posix_only, terminal, text
from support import codes, hero, run

import sheetgen

pytestmark = posix_only

QUESTION = r"\]: $"


def answer(child, *replies):
    """Gives all that was shown before each reply."""
    child.delaybeforesend, shown = None, []
    for reply in replies:
        child.expect(QUESTION)
        shown.append(child.before)
        child.sendline(reply)
    return shown


def take_suggestions(child):
    """Presses Enter to the end. Gives the number of questions."""
    child.delaybeforesend, questions = None, 0
    while child.expect([QUESTION, "To print it"]) == 0:
        child.sendline()
        questions += 1
    assert finish(child)[0] == 0
    return questions


def keys_of(path):
    return tomllib.loads(Path(path).read_text("utf-8"))


def test_from_an_empty_folder_to_a_printed_hero():
    child = terminal("new")
    shown = answer(
        child,
        *("Maren Thorne", "?pal", "pal", "3"),
        *("12", "D8", "d8", "4", "3", "3"),
        *("greed", "y", "Owes the abbey", "1", "1", "smith", "Tailwind"),
    )
    status, rest = finish(child)
    assert status == 0
    assert "Paladin. An armored guardian" in shown[2]
    assert "STR, with 18 faces left" in shown[5]
    assert "not one of these dice" in shown[7]
    assert "Do you mean Greedy?" in shown[11]
    assert "not one of the choices" in shown[15]  # it has been taken
    assert "sheetgen build maren-thorne.toml" in rest
    keys = keys_of("maren-thorne.toml")
    assert (keys["class"], keys["race"], keys["flaws"]) == ("Paladin", "Dwarf", ["Greedy"])
    assert (keys["hooks"], keys["skills"]) == ([{"name": "Owes the abbey"}], ["Rider", "Smith"])
    assert keys["stats"] == {"STR": "d8", "DEX": "d3", "INT": "d3", "PRE": "d4", "FOR": "d12"}
    [written] = sheetgen.build("maren-thorne.toml")
    assert not written.warnings
    assert "owes the abbey" in text(written)


def test_enter_alone_makes_a_whole_hero_in_few_questions_and_takes_it_a_rank_up():
    assert take_suggestions(terminal("new", "-o", "a.toml")) <= 16
    assert codes("a.toml") == []
    assert take_suggestions(terminal("rank-up", "a.toml")) <= 6
    assert (codes("a.toml"), keys_of("a.toml")["rank"]) == ([], 2)


def test_odd_answers_are_asked_again_or_kept_as_text():
    child = terminal("new", "--class", "Rogue", "-o", "a.toml")
    answer(child, "x" * 301, 'Zoë "Z" \\\x1b[A', "99", "Ent", "?", "-", *[""] * 5)
    shown = answer(child, "-", "???", "Gredy", "n", "[stats] # {x}", "-", "Heavy Armor", "-")
    take_suggestions(child)
    assert "cannot be left" in shown[1]
    assert "Heavy Armor cannot be taken" in shown[7]
    keys = keys_of("a.toml")
    assert (keys["name"], keys["flaws"]) == ('Zoë "Z" \\', [{"name": "Gredy"}])
    assert (keys["hooks"], "race" in keys) == ([{"name": "[stats] # {x}"}], False)
    assert set(codes("a.toml")) == {"unspent-choice"}


def test_stats_of_another_game_are_asked_until_they_are_allowed():
    child = terminal("new", "--system", "brawn", "--name", "Odo", "--class", "Friar")
    shown = answer(child, "many", "13", "", "9", "7", "6", "", "")
    assert finish(child)[0] == 0
    assert "Try again" in shown[4]
    assert keys_of("odo.toml")["stats"] == {"Brawn": 7, "Finesse": 6, "Savvy": 5, "Nerve": 9}


def test_enter_raises_no_stat_in_a_game_that_sets_no_number_of_raises():
    run("new", "--kind", "system", "-o", "game.toml")
    run("new", "--system", "game.toml", "--name", "Ada")
    child = terminal("rank-up", "ada.toml")
    answer(child, "wits", "")
    assert "Wits: 2 -> 3" in finish(child)[1]


def test_stopping_changes_nothing():
    old = hero().read_bytes()
    for words, key in ((["new"], "c"), (["rank-up", "hero.toml"], "d")):
        child = terminal(*words)
        answer(child, "")
        child.expect(QUESTION)
        child.sendcontrol(key)
        status, rest = finish(child)
        assert (status, rest.split()[-1]) == (130, "Stopped.")
    assert (made(), list(Path().iterdir())) == ([], [Path("hero.toml")])
    assert Path("hero.toml").read_bytes() == old
