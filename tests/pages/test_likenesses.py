"""The icon of a creature that names none."""

import pytest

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
        ("Pirate", "monster", "monster"),
        ("Captain Crow", "npc", "cloak"),
    ],
)
def test_it_follows_the_name(name, kind, icon):
    assert likenesses.icon_for(name, kind) == icon


def test_each_is_a_bundled_icon():
    icons = resources.drawings([resources.TEMPLATES], "icons")
    assert set(likenesses._ICON_FOR.values()) <= set(icons)
