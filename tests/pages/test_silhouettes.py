"""The stats stand in the class's own drawing, and a sheet has a back."""

import re

import pytest
from paper import all_text, printed, sides
from support import EXAMPLES, ROOT, hero, run, write

import sheetgen

SILHOUETTES = sorted(path.stem for path in (ROOT / "templates" / "silhouettes").glob("*.svg"))


def in_a_game(silhouette, count):
    stats = [{"name": f"Stat{n}", "default": 21 + n} for n in range(count)]
    write("g.toml", {"kind": "system", "name": "G", "silhouette": silhouette, "stats": stats})
    return write("ann.toml", {"system": "g.toml", "name": "Ann", "gear": ["Rope"]})


def test_each_class_of_the_starter_game_has_a_silhouette_of_its_own():
    heroes = map(sheetgen.load, (EXAMPLES / "classes").glob("*.toml"))
    assert sorted(one.hero_class.silhouette for one in heroes) == SILHOUETTES
    assert len(SILHOUETTES) == 10


@pytest.mark.parametrize("silhouette", SILHOUETTES)
@pytest.mark.parametrize("count", [4, 6])
def test_any_game_can_name_a_silhouette_and_each_stat_stands_by_its_name(silhouette, count):
    [page] = printed(in_a_game(silhouette, count))
    assert len(page.curves) > 100
    for number in range(count):
        name, value = page.find(f"Stat{number}"), page.find(str(21 + number))
        assert value.is_within((name.left - 8, name.top, name.right + 8, name.top + 16))


@pytest.mark.parametrize(("count", "options"), [(3, {}), (7, {}), (5, {"large_print": True})])
def test_the_plain_row_takes_over_where_a_silhouette_cannot_serve(count, options):
    [page] = printed(in_a_game("banner", count), **options)
    assert len({round(page.find(f"Stat{n}").top) for n in range(count)}) == 1


def test_an_unknown_silhouette_gets_the_nearest_name():
    with pytest.raises(sheetgen.ProblemError, match="wheel"):
        sheetgen.build(hero(cls={"name": "Rogue", "silhouette": "whel"}))


def test_a_users_own_silhouette_puts_the_stats_where_it_says():
    places = "".join(
        f'<rect data-place="stat" x="2" y="{40 + 30 * n}" width="26" height="26"/>'
        for n in range(3)
    )
    write(
        "look/silhouettes/post.svg",
        '<svg viewBox="0 0 30 140" data-side="right"><path d="M0 0H30V140H0Z" fill="#eee"/>'
        f'<rect data-place="portrait" x="2" y="2" width="26" height="26"/>{places}</svg>',
    )
    [page] = printed(in_a_game("post", 3), templates="look")
    names = [page.find(f"Stat{n}") for n in range(3)]
    assert [round(name.top - names[0].top) for name in names] == [0, 30, 60]
    assert min(name.left for name in names) > 170 > page.find("Rope").right


@pytest.mark.parametrize("cls", ["Warrior", "Monk", "Mage", "Priest"])
def test_a_class_laid_out_for_the_whole_width_prints_whole_beside_a_silhouette(cls):
    panels = [{"name": f"Ledger{n}", "columns": ["Who", f"Owes{n}"], "rows": 3} for n in range(3)]
    layout = [{"columns": 3, "blocks": [one["name"] for one in panels]}, "attacks", ["abilities"]]
    abilities = [{"name": f"Trick{n}", "text": "And so on. " * 30 + f"End{n}"} for n in range(9)]
    path = hero(cls={"name": cls, "panels": panels, "layout": layout}, abilities=abilities)
    words = set(all_text(printed(path, only="sheet")).split())
    assert {"Owes0", "Owes1", "Owes2", "Greedy", *(f"End{n}" for n in range(9))} <= words


def test_the_journal_is_a_back_with_the_next_ranks_abilities_in_full():
    later = {"name": "Vanish", "rank": 2, "text": "Step behind nothing at all."}
    front, back = printed(hero(abilities=[later]), only="sheet", journal=True)
    assert not front.shows(later["text"])
    wanted = ["Tamsin", "Vanish", later["text"], "Pack", "Money", "Friends and foes", "Journal"]
    assert [words for words in wanted if not back.shows(words)] == []


@pytest.mark.parametrize("name", ["hero.toml", "classes/monk.toml", "classes/mage.toml"])
def test_no_quarter_of_a_side_has_only_ruled_lines(name):
    for page in printed(EXAMPLES / name, only="sheet", journal=True):
        tops = sorted(word.top for word in page.words)
        assert max(b - a for a, b in zip(tops, tops[1:], strict=False)) < page.height / 4  # noqa: RUF007


def test_a_playbook_has_every_ability_of_its_class_with_a_box():
    assert run("blank", "Mage", "--pack", "starter", "-o", "mage.pdf").exit_code == 0
    [page] = sides("mage.pdf")
    assert list(page.faults()) == []
    assert set(re.findall(r"Rank ?(\d)", page.text)) == set("1234")
    name = page.find("Understudies")
    assert page.ticks((name.left - 6, name.top - 2, name.left, name.bottom + 2)) == 1


def test_a_skill_in_a_panel_has_its_own_name_and_columns_are_named():
    game = {
        "kind": "system",
        "name": "G",
        "stats": [{"name": "Wit", "default": 40}],
        "skill_value": [
            {"name": "Chance", "formula": "stat"},
            {"name": "Hard", "formula": "Chance // 2"},
        ],
        "skills": [{"name": "Law", "stat": "Wit"}],
        "panels": [{"name": "Court", "values": "Law"}],
    }
    write("g.toml", game)
    [page] = printed(write("ann.toml", {"system": "g.toml", "name": "Ann", "skills": ["Law"]}))
    assert page.shows("Court Law 40")
    assert page.shows("Chance · Hard")


def test_a_monsters_weapons_stand_under_its_actions():
    goblin = {"kind": "monster", "system": "5e", "name": "Gob", "hp": 7, "weapons": ["Dagger"]}
    [page] = printed(write("gob.toml", goblin))
    assert page.shows("Actions Dagger")
