"""Monsters and NPCs: scaling by rank, variants, and the group's Mastery."""

import math

import pytest
from support import codes, hero, values, write

import sheetgen

FACES = [0, 2, 3, 4, 6, 8, 10, 12, 16, 20, 24, 30, 36, 48, 60]
PERCENT_OF_HP = {0: 50, 1: 50, 2: 75, 3: 100, 4: 125, 5: 150, 6: 175, 7: 200, 8: 200, 100: 200}
OGRE = {
    "name": "Ogre",
    "rank": 3,
    "stats": {"STR": 12, "INT": 8, "FOR": 12},
    "weapons": [{"name": "Club", "bonus": 1}],
    "traits": ["Natural Armor"],
}


def encounter(*monsters, **keys):
    file = {"kind": "encounter", "name": "Fight", "monsters": list(monsters), **keys}
    return sheetgen.load(write("fight.toml", file))


def pools(creature):
    return creature.values["HP"].amount, creature.values["MP"].amount


def attacks(creature):
    return [(line.name, str(line.cells[0])) for line in creature.attacks]


@pytest.mark.parametrize("rank", PERCENT_OF_HP)
def test_every_die_at_every_rank(rank):
    share = {0: 0, 1: 1 / 8, 2: 1 / 4}.get(rank, 1 / 2)
    fight = encounter(
        *({"name": f"M{n}", "rank": rank, "stats": {"FOR": n, "INT": n}} for n in FACES)
    )
    assert list(map(pools, fight.creatures)) == [
        (math.floor(n * PERCENT_OF_HP[rank] / 100), math.floor(n * share)) for n in FACES
    ]


def test_an_npc_is_average_unless_told_otherwise():
    assert values(write("n.toml", {"kind": "npc", "name": "Miller"})) == {
        **dict.fromkeys(["STR", "DEX", "INT", "PRE", "FOR", "REF"], "D4"),
        "Defense": "D2",
        "AP": "2",
        "HP": "2",
        "MP": "0",
    }


def test_an_npc_has_half_hp_and_no_mp_at_any_rank():
    file = {"kind": "npc", "name": "Sage", "rank": 5, "stats": {"FOR": 3, "INT": 20}}
    assert pools(sheetgen.load(write("n.toml", file))) == (1, 0)


@pytest.mark.parametrize("kind", ["npc", "monster"])
def test_others_need_no_budget_permission_or_training(kind):
    file = OGRE | {"kind": kind, "stats": {"STR": 60, "INT": "none"}, "shield": "Shield"}
    loaded = sheetgen.load(write("m.toml", file))
    assert (loaded.warnings, loaded.untrained) == ((), frozenset())
    assert codes(write("m.toml", file | {"class": "Mage"})) == ["unknown-key"]


def test_only_a_monster_with_no_weapon_lists_unarmed():
    armed, bare = encounter(OGRE, {"name": "Ooze"}).creatures
    assert (attacks(armed), attacks(bare)) == ([("Club", "D16")], [("Unarmed", "D2")])


def test_every_ability_of_a_monster_prints():
    (imp,) = encounter(
        {"name": "Imp", "rank": 0, "abilities": [{"name": "Doom", "rank": 4}]}
    ).creatures
    assert [one.name for one in imp.abilities] == ["Doom"]


def test_mastery_is_rounded_for_each_monster_and_then_pooled():
    fight = encounter(
        {"name": "Rat", "rank": 1, "stats": {"INT": 12}, "count": 4},
        {"name": "Hag", "rank": 2, "stats": {"INT": 10}, "count": 2},
        {"name": "Cook", "kind": "npc", "stats": {"INT": 20}},
    )
    assert [(pool.name, pool.amount) for pool in fight.shared] == [("MP", 4 * 1 + 2 * 2)]


@pytest.mark.parametrize("home", ["pack", "file", "path as base", "same list"])
def test_a_variant_is_worked_out_at_its_own_rank(home):
    write("p.toml", {"kind": "pack", "monsters": [OGRE]})
    write("ogre.toml", OGRE | {"kind": "monster"})
    start = {"file": "ogre.toml"} if home == "file" else {"base": "Ogre"}
    start = {"base": "ogre.toml"} if home == "path as base" else start
    chief = start | {"name": "Chief", "rank": 5, "stats": {"INT": 10}}
    others = [OGRE] if home == "same list" else []
    found = encounter(chief, *others, packs=["p.toml"] if home == "pack" else None).creatures[0]
    assert (found.name, pools(found), attacks(found)) == ("Chief", (18, 5), [("Club", "D16")])


def test_a_typed_hp_is_never_scaled():
    fight = encounter(
        OGRE | {"overrides": {"HP": 11}}, {"name": "Chief", "base": "Ogre", "rank": 7}
    )
    assert [pools(one)[0] for one in fight.creatures] == [11, 11]


def test_a_variants_lists_add_to_those_of_its_base_and_namesakes_replace():
    arms = [{"name": "Axe", "bonus": 0}, {"name": "club", "bonus": -1}]
    ogre, chief = encounter(
        OGRE | {"count": 3}, {"name": "Chief", "base": "Ogre", "weapons": arms}
    ).creatures
    assert attacks(chief) == [("Club", "D10"), ("Axe", "D12")]
    assert attacks(ogre) == [("Club", "D16")]
    assert chief.definition.count == 1


def test_a_companion_is_a_monster():
    (ogre,) = sheetgen.load(hero(companions=[OGRE])).companions
    assert pools(ogre) == (12, 4)


def test_a_party_changes_no_members_numbers():
    write("p.toml", {"kind": "pack", "house_rules": {"unarmored_bonus": 0}})
    hero("a.toml", packs=["p.toml"])
    hero("b.toml")
    path = write("party.toml", {"kind": "party", "name": "Two", "members": ["a.toml", "b.toml"]})
    assert [str(one.values["Defense"]) for one in sheetgen.load(path).members] == ["D4", "D2"]


def test_a_companion_may_also_be_a_member_of_the_party():
    write("ogre.toml", OGRE | {"kind": "monster"})
    hero(companions=[{"file": "ogre.toml"}])
    path = write("p.toml", {"kind": "party", "name": "Two", "members": ["hero.toml", "ogre.toml"]})
    assert [one.name for one in sheetgen.load(path).members] == ["Tamsin", "Ogre"]
