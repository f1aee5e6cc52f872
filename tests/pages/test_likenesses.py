"""The icon of a creature that names none."""

import pytest
from paper import printed
from support import write

from sheetgen import resources
from sheetgen.pages import likenesses


@pytest.mark.parametrize(
    ("name", "kind", "icon"),
    [
        ("Bridge Troll", "monster", "troll"),
        ("Goblin Archer", "monster", "goblin"),
        ("Wolf Spider", "monster", "spider"),
        ("Old Dire Wolf", "monster", "dire-wolf"),
        ("Giant Rats", "monster", "rat"),
        ("Keeper of the Hounds", "monster", "monster"),
        ("Giant Frog", "monster", "monster"),
        ("Dragon Hunter", "monster", "monster"),
        ("Pirate", "monster", "monster"),
        ("Captain Crow", "npc", "cloak"),
    ],
)
def test_it_follows_the_name(name, kind, icon):
    assert likenesses.icon_for(name, kind) == icon


def test_each_is_a_bundled_icon():
    icons = resources.drawings([resources.TEMPLATES], "icons")
    assert set(likenesses._ICON_FOR.values()) <= set(icons)


@pytest.mark.parametrize("options", [{"players": True}, {"only": "standees"}])
def test_a_disguise_looks_as_a_monster_of_that_name_would(options):
    def pages(monster):
        fight = {
            "kind": "encounter",
            "system": "5e",
            "name": "F",
            "monsters": [monster | {"hp": 3}],
        }
        return [page.picture.tobytes() for page in printed(write("f.toml", fight), **options)]

    assert pages({"name": "Lich", "seen_as": "Stray Dog"}) == pages({"name": "Stray Dog"})
