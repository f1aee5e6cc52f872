"""What the core content, the starter pack and the examples promise."""

import pytest
import tomli
from support import EXAMPLES, ROOT, codes, hero, problems, run, write

import sheetgen
from sheetgen.games.ladder.entries import CombatSkill
from sheetgen.schema import entries as e
from sheetgen.schema.classes import HeroClass
from sheetgen.schema.creatures import Monster

CONTENT = ROOT / "sheetgen" / "games" / "ladder"
CLASSES = ["Warrior", "Rogue", "Hunter", "Paladin", "Alchemist"]
CLASSES += ["Monk", "Warlock", "Druid", "Priest", "Mage"]


@pytest.fixture(scope="module")
def starter():
    return sheetgen.load(CONTENT / "packs/starter.toml")


def test_the_core_holds_what_is_published_and_no_more():
    core = sheetgen.load(CONTENT / "system.toml").catalog
    assert [one.name for one in core.all(HeroClass)] == CLASSES
    counts = {CombatSkill: 10, e.Ability: 7, e.Trait: 15, e.Flaw: 10, e.Hook: 8, Monster: 0}
    assert {cls: len(core.all(cls)) for cls in counts} == counts
    assert {one.bonus for one in (*core.all(e.Weapon), *core.all(e.Armor))} == {None}
    assert {(one.class_name, one.rank) for one in core.all(e.Ability)} == {("", 1)}


def test_the_starter_pack_is_unofficial_and_used_only_when_asked_for():
    plain = sheetgen.load(hero())
    assert (plain.packs, plain.abilities) == ([], [])
    assert sheetgen.load(hero(packs=["starter"])).packs == [("Starter", True)]
    assert "starter" in problems(write("m.toml", {"kind": "monster", "base": "Goblin"}))[0].fix


def test_the_starter_pack_is_clean_even_as_a_users_own_copy():
    assert codes(write("copy.toml", (CONTENT / "packs/starter.toml").read_bytes())) == []


@pytest.mark.parametrize("name", CLASSES)
def test_each_starter_class_is_ready_to_play(starter, name):
    found = starter.catalog.find(HeroClass, name)
    assert found.combat_skills and found.common_skills
    assert found.skill_count and found.elective_count
    abilities = [one for one in starter.catalog.all(e.Ability) if one.class_name == name]
    assert len(abilities) >= 10
    assert {one.rank for one in abilities} == {1, 2, 3, 4}
    assert all(one.text for one in abilities)


def test_the_starter_pack_has_gear_items_and_monsters(starter):
    catalog = starter.catalog
    assert all(one.bonus in range(-2, 3) for one in (*catalog.all(e.Weapon), *catalog.all(e.Armor)))
    assert len(catalog.all(e.MagicItem)) >= 12
    assert len(starter.creatures) >= 30
    assert {one.kind for one in starter.creatures} == {"monster", "npc"}
    assert {one.rank for one in starter.creatures} >= set(range(8))


@pytest.mark.parametrize(
    "path", sorted(EXAMPLES.rglob("*.toml")), ids=lambda path: path.relative_to(EXAMPLES).as_posix()
)
def test_every_example_is_clean(path):
    result = run("check", "--strict", path)
    assert (result.exit_code, result.output) == (0, "")


def test_there_is_an_example_of_each_class_over_ranks_one_to_four():
    heroes = [tomli.loads(path.read_text("utf-8")) for path in EXAMPLES.glob("classes/*.toml")]
    assert {one["class"] for one in heroes} == set(CLASSES)
    assert {one.get("rank", 1) for one in heroes} == {1, 2, 3, 4}
