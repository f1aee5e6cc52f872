"""What a variant inherits, how it declines to, and names that stand in several places."""

import pytest
from support import codes, hero, problems, run, write

import sheetgen

DICE = dict.fromkeys(("STR", "DEX", "INT", "PRE", "FOR"), "d6")
GLOWS = [
    {"name": "Glow", "class": "Priest", "rank": 1, "text": "Holy."},
    {"name": "Glow", "class": "Mage", "rank": 1, "text": "Cold."},
]


def monster(**keys):
    return write("m.toml", {"kind": "monster", "packs": ["starter"], "name": "Tame", **keys})


def names(entries):
    return [entry.name for entry in entries]


def texts_of(path, name):
    return [one.text for one in sheetgen.load(path).abilities if one.name == name]


def test_an_empty_list_means_none():
    tame = sheetgen.load(monster(base="Goblin", weapons=[], abilities=[], armor=[]))
    assert (names(tame.attacks), tame.abilities, tame.definition.armor) == (["Unarmed"], [], ())
    assert names(tame.traits) == ["Small Stature", "Darksight"]


def test_an_empty_table_means_no_modifiers():
    plate = {"name": "Plate", "modifiers": {}}
    assert str(sheetgen.load(hero(packs=["starter"], armor=plate)).values["DEX"]) == "D10"


def test_without_drops_only_what_it_names_and_is_not_itself_inherited():
    tame = sheetgen.load(monster(base="Goblin", without=["short bow", "Darksight"]))
    assert (names(tame.attacks), names(tame.traits)) == (["Short Sword"], ["Small Stature"])
    path = write("n.toml", {"kind": "monster", "name": "N", "base": "m.toml", "without": "Scarper"})
    assert sheetgen.load(path).abilities == []


def test_without_something_that_is_not_there_is_an_error():
    [problem] = problems(monster(base="Goblin", without="Short Bw"))
    assert (problem.code, problem.fix) == (
        "not-inherited",
        "Did you mean Short Bow?",
    )
    assert codes(monster(without="Bite")) == ["not-inherited"]


def test_a_class_can_go_without_some_abilities_or_all():
    def abilities(**changes):
        path = hero(packs=["starter"], cls={"name": "Rogue", **changes})
        return names(sheetgen.load(path).abilities)

    assert abilities(without="Not There") == ["Unkind Cut", "Look Behind You"]
    assert abilities(abilities=[]) == []


def test_a_class_that_writes_out_an_ability_keeps_its_others():
    rogue = {"name": "Rogue", "abilities": [{"name": "Wink", "rank": 1}]}
    write("p.toml", {"kind": "pack", "packs": ["starter"], "classes": [rogue]})
    assert len(sheetgen.load(hero(packs=["p.toml"])).abilities) == 4


def test_a_monster_given_in_full_is_told_of_its_namesake():
    assert codes(monster(name="Wolf", stats=DICE)) == ["namesake"]
    assert codes(monster(name="Wolf", stats={"STR": "d8"})) == []
    assert codes(monster(name="Wolf", base="Wolf", stats=DICE)) == []
    own = sheetgen.load(monster(name="Wolf", stats=DICE, replace=True))
    assert (own.warnings, own.abilities, own.definition.description) == ((), [], "")


def test_a_pack_can_replace_an_entry_whole():
    plate = {"name": "Plate", "bonus": 0, "replace": True}
    write("p.toml", {"kind": "pack", "packs": ["starter"], "armor": [plate]})
    values = sheetgen.load(hero(packs=["p.toml"], armor="Plate")).values
    assert (str(values["DEX"]), str(values["Defense"])) == ("D10", "D4")


def test_a_games_own_field_may_have_the_name_of_a_newer_key():
    game = {"kind": "system", "name": "G", "stats": [{"name": "Luck", "default": 1}]}
    game |= {
        "fields": {"weapons": {"replace": 0}},
        "attacks": [{"name": "X", "formula": "replace"}],
    }
    write("g.toml", game)
    path = write(
        "a.toml", {"system": "g.toml", "name": "A", "weapons": [{"name": "W", "replace": 7}]}
    )
    assert sheetgen.load(path).attacks[0].cells[0].amount == 7


@pytest.mark.parametrize(("cls", "text"), [("Priest", "Holy."), ("Mage", "Cold.")])
def test_each_class_gets_its_own_ability_of_one_name(cls, text):
    assert codes(write("p.toml", {"kind": "pack", "abilities": GLOWS})) == []
    assert texts_of(hero(packs=["p.toml"], cls=cls), "Glow") == [text]
    changed = hero(packs=["p.toml"], cls=cls, abilities=[{"name": "Glow", "uses": 2}])
    assert texts_of(changed, "Glow") == [text]


def test_an_elective_of_a_shared_name_must_be_clear():
    write("p.toml", {"kind": "pack", "abilities": GLOWS})
    assert texts_of(hero(packs=["p.toml"], cls="Mage", electives=["Glow"]), "Glow") == [
        "Cold.",
        "Holy.",
    ]
    [problem] = problems(hero(packs=["p.toml"], electives=["Glow"]))
    assert '{ name = "Glow", class = "Priest" } or { name = "Glow", class = "Mage" }' in problem.fix
    assert (
        run("rank-up", hero(packs=["p.toml"]), "--gain=hp", "--elective=Glow (Mage)").exit_code == 0
    )
    assert texts_of("hero.toml", "Glow") == ["Cold."]


def test_a_later_pack_does_not_take_an_ability_from_its_class():
    ability = {"name": "Candle Ward", "class": "Rogue"}
    write("p.toml", {"kind": "pack", "packs": ["starter"], "abilities": [ability]})
    rogues = texts_of(hero(packs=["p.toml"]), "Candle Ward")
    assert rogues == texts_of(hero(packs=["p.toml"], cls="Priest"), "Candle Ward") != [""]


def test_a_variant_changes_the_namesake_in_its_own_group():
    kicks = [{"name": "Kick", "group": group, "text": "Old."} for group in ("Actions", "Reactions")]
    monster(abilities=kicks)
    variant = {"kind": "monster", "name": "V", "base": "m.toml"}
    path = write("v.toml", variant | {"abilities": [kicks[1] | {"text": "New."}]})
    assert texts_of(path, "Kick") == ["Old.", "New."]
    assert codes(monster(abilities=[kicks[0], kicks[0]])) == ["duplicate-entry"]


def variant_of(base, **changes):
    write("base.toml", {"kind": "monster", "name": "Knight", **base})
    return write(
        "squire.toml", {"kind": "monster", "name": "Squire", "base": "base.toml", **changes}
    )


def test_no_weapons_means_none_of_their_overrides_either():
    base = {"weapons": [{"name": "Fang", "bonus": 1}], "overrides": {"Fang": "d20", "HP": 9}}
    squire = sheetgen.load(variant_of(base, weapons=[]))
    assert ([line.name for line in squire.attacks], squire.values["HP"].amount) == (["Unarmed"], 9)


def test_one_of_two_abilities_of_one_name_can_be_changed_or_dropped_but_not_guessed_at():
    base = {
        "abilities": [{"name": "Smite", "group": g, "text": g} for g in ("Actions", "Reactions")]
    }
    assert codes(variant_of(base, abilities=[{"name": "Smite", "text": "New"}])) == ["which-one"]
    change = [{"name": "Smite", "group": "Actions", "text": "New"}]
    changed = sheetgen.load(variant_of(base, abilities=change))
    assert [one.text for one in changed.abilities] == ["New", "Reactions"]
    dropped = sheetgen.load(variant_of(base, without="Smite (Actions)"))
    assert [one.text for one in dropped.abilities] == ["Reactions"]
