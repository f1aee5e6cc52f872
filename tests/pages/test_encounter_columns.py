"""An encounter leaves no column bare."""

from paper import printed
from support import write


def encounter(*monsters):
    keys = {"kind": "encounter", "system": "5e", "name": "Raid", "monsters": list(monsters)}
    return printed(write("raid.toml", keys))


def test_the_column_beside_a_lone_stat_block_is_ruled():
    [page] = encounter({"name": "Imp", "hp": 3})
    beside, below, block = page.find("went"), page.find("Notes"), page.find("Senses")
    assert beside.left > 105 > below.left
    assert beside.top < block.top < below.top


def test_a_stat_block_that_is_too_tall_for_one_column_goes_on_in_the_next():
    actions = [{"name": f"Trick{n}", "text": "It does something sly."} for n in range(28)]
    imps = {"name": "Imp", "hp": 3, "count": 10, "actions": actions}
    page, *others = encounter(imps)
    assert page.find("Trick0.").left < 105 < page.find("Trick27.").left
    assert page.shows("Imp, continued")
    assert not others
