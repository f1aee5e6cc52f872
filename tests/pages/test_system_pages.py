import pytest
from paper import printed
from support import EXAMPLES, write


def test_a_brawn_stat_shows_its_dice_and_its_base_value():
    armor = {"name": "Gambeson", "modifiers": {"Finesse": -1}}
    keys = {"class": "Priest", "armor": armor, "stats": {"Finesse": 6, "Nerve": 9}}
    [page] = printed(write("odo.toml", {"system": "brawn", "name": "Odo", **keys}))
    assert page.shows("Finesse 5 Check 2d6-1 Effect 1d4+1")
    assert page.shows("Finesse base 6, Gambeson −1")

    keys["class"] = {"name": "Priest", "silhouette": ""}
    [page] = printed(write("odo.toml", {"system": "brawn", "name": "Odo", **keys}))
    head = page.find("Finesse")
    under = page.text_in((head.left - 18, head.top, head.right + 18, head.top + 48))
    assert under.startswith("Finesse 5")
    assert all(words in under for words in ("2d6-1 Check", "1d4+1 Effect", "base 6, Gambeson −1"))
    assert page.shows("Divinity Points 11")
    assert not page.shows("Mana")


@pytest.mark.parametrize(
    "name",
    [
        "brawn/party",
        "brawn/encounter",
        "lantern/hero",
        "lantern/monster",
        "lantern/system",
        "encounter",
    ],
)
def test_the_examples_print_soundly(name):
    assert printed(EXAMPLES / f"{name}.toml")


@pytest.mark.parametrize("count", [3, 12])
def test_any_number_of_stats_prints_on_every_kind_of_page(count):
    names = [f"Constitution{chr(65 + n)}" for n in range(count)]
    values = [
        {"name": "Mod", "each_stat": True, "formula": "stat - 5", "signed": True},
        {"name": "Health", "formula": "sum(stats)", "pool": True},
    ]
    stats = [{"name": name, "default": 3} for name in names]
    write("game.toml", {"kind": "system", "name": "Game", "stats": stats, "values": values})
    game = {"system": "game.toml", "name": "Ann"}
    write("hero.toml", game | {"abilities": [{"name": "Trick", "roll": f"{names[0]} Mod"}]})
    write("party.toml", game | {"kind": "party", "members": ["hero.toml"]})
    write("fight.toml", game | {"kind": "encounter", "monsters": [{"name": "Beast"}]})
    pages = printed(["party.toml", "fight.toml"], only=["overview", "sheet", "cards"])
    assert all(page.shows(name) for name in names for page in pages)
    assert pages[1].shows(f"Health {3 * count}")
    assert all(name in pages[1].text.split() for name in names)  # no heading is broken mid-word
