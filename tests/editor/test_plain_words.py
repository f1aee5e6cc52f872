"""The editor shows a player only what bears on the file, and none of it as TOML."""

import re
from pathlib import Path

import pytest
from support import EXAMPLES, write

from sheetgen.editor.forms import form_for
from sheetgen.editor.open_file import OpenFile
from sheetgen.editor.printing import print_options
from sheetgen.resources import GAMES
from sheetgen.schema.options import Options

STATS = dict.fromkeys(("STR", "DEX", "INT", "PRE", "FOR"), "d6")
ROGUE = {"name": "A", "class": "Rogue", "stats": STATS}
FIGHTER = {"system": "5e", "name": "A", "class": "Fighter"}
PROPS = {"standees", "tokens", "tents"}


def opened(path):
    path = Path(path).resolve()
    return OpenFile(path.name, path, path.read_bytes(), None)


def controls(path):
    return list(form_for(opened(path), ()).within())


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        (ROGUE | {"weapons": ["Sword"]}, "such as 0 in “Bonus”"),
        (ROGUE | {"weapons": ["Sword"]}, "such as Heavy Melee in “Combat skills”"),
        (ROGUE | {"rank": 2}, "hp in “Ranks gained”"),
        (ROGUE | {"skills": "Cook, Rider"}, "add each by itself"),
        (ROGUE | {"traits": ["Greedy"]}, "“Write your own”"),
        (ROGUE | {"HP": 9}, "“Numbers set by hand”"),
        (FIGHTER | {"class": ["Fighter", "Rogue"]}, "1 in “Level”"),
        ({"system": "cairn", "name": "A", "gear": list("abcdefghijk")}, "a tick in “Petty”"),
    ],
)
def test_a_fix_names_fields_by_their_labels(keys, words):
    advice = [one for control in controls(write("a.toml", keys)) for one in control.advice]
    said = " ".join(f"{one.message} {one.fix}" for one in advice)
    assert words in said
    assert not re.search(r" = |[\[\]{}]", said)


def test_a_row_shows_the_field_that_its_list_is_grouped_by():
    spells = [{"name": "Spark", "level": 0}, {"name": "Blast", "level": 3}]
    rows = controls(write("a.toml", FIGHTER | {"spells": spells}))
    notes = {one.label: one.note for one in rows if one.widget == "row"}
    assert notes == {"Spark": "Cantrips", "Blast": "3rd level"}


def offered(path, **options):
    shown = {one.name: one for one in print_options(Options(**options), opened(path))}
    return {part for part, _ in shown["only"].choices}, set(Options.KEYS) - set(shown)


@pytest.mark.parametrize(
    ("path", "parts", "left_out"),
    [
        (EXAMPLES / "hero.toml", {"cards", *PROPS}, {"players"}),
        (EXAMPLES / "party.toml", {"cards", "overview", *PROPS}, set()),
        (EXAMPLES / "monster.toml", {"cards", *PROPS}, {"journal"}),
        (EXAMPLES / "campaign/letter.toml", set(), {"players", "journal", "card_size", "backs"}),
        (GAMES / "cairn.toml", set(), {"players", "card_size", "backs"}),
    ],
)
def test_print_offers_what_the_file_has(path, parts, left_out):
    assert offered(path) == ({"sheet", "reference", *parts}, left_out)


def test_cards_that_do_not_fit_keep_their_options():
    parts, left_out = offered(write("a.toml", FIGHTER | {"print": {"card_size": "300x300"}}))
    assert "cards" in parts
    assert not left_out


def test_an_option_that_was_set_for_another_file_can_be_put_back():
    parts, left_out = offered(EXAMPLES / "hero.toml", only=("overview",), players=True)
    assert "overview" in parts
    assert not left_out
