"""Files that name other files: how packs are laid over each other, and references that fail."""

import os

import pytest
from support import codes, hero, problems, values, write

import sheetgen


def pack(file, **keys):
    return write(file, {"kind": "pack", **keys})


def party(file, *members):
    lines = "".join(f'  "{member}",\n' for member in members)
    return write(file, f'kind = "party"\nname = "Us"\nmembers = [\n{lines}]')


def found(path):
    return [(one.file, one.line, one.code) for one in problems(path)]


def axe(**keys):
    return sheetgen.load(hero(**{"weapons": ["Axe"]} | keys)).attacks[0]


def test_later_packs_win_and_the_heros_own_entries_win_over_all():
    pack("a.toml", weapons=[{"name": "Axe", "bonus": 1, "text": "Sharp."}])
    pack("b.toml", weapons=[{"name": "axe", "bonus": 2}])
    assert str(axe(packs=["a.toml", "b.toml"]).cells[0]) == "D8"
    assert str(axe(packs=["b.toml", "a.toml"]).cells[0]) == "D6"
    assert str(axe(packs=["a.toml", "b.toml", "a.toml"]).cells[0]) == "D6"
    own = axe(packs=["a.toml", "b.toml"], weapons=[{"name": "Axe", "bonus": -1}])
    assert (str(own.cells[0]), own.entry.text, own.entry.skill) == ("D3", "Sharp.", "Heavy Melee")


def test_a_pack_leaves_nothing_behind_for_the_next_file():
    pack("a.toml", traits=[{"name": "Natural Armor", "natural_armor": 2}])
    assert values(hero(packs=["a.toml"], traits=["Natural Armor"]))["Defense"] == "D8"
    assert values(hero(traits=["Natural Armor"]))["Defense"] == "D3"


def test_house_rules_merge_key_by_key():
    pack("a.toml", house_rules={"unarmored_bonus": 1, "reflexes": "lower"})
    pack("b.toml", house_rules={"reflexes": "higher"})
    numbers = values(hero(packs=["a.toml", "b.toml"]))
    assert (numbers["Defense"], numbers["REF"]) == ("D6", "D10")


def test_a_packs_lists_add_to_those_of_the_entry():
    pack("a.toml", races=[{"name": "Elf", "traits": ["Sleepless"]}])
    traits = sheetgen.load(hero(packs=["a.toml"], race="Elf")).traits
    assert [one.name for one in traits] == ["Low-Light Vision", "Sleepless"]


def test_a_class_has_the_abilities_that_name_it_or_its_base():
    pack("a.toml", abilities=[{"name": "Hide", "class": "Rogue"}, {"name": "Zap", "class": "Mage"}])
    pack("b.toml", classes=[{"name": "Spy", "base": "Rogue", "abilities": [{"name": "Lie"}]}])
    abilities = sheetgen.load(hero(packs=["a.toml", "b.toml"], cls="Spy")).abilities
    assert [one.name for one in abilities] == ["Hide", "Lie"]


def test_a_pack_brings_its_own_packs_from_its_own_folder():
    pack("rules/inner.toml", weapons=[{"name": "Axe", "bonus": 2}])
    pack("rules/outer.toml", packs=["inner.toml"])
    assert str(axe(packs=["rules/outer.toml"]).cells[0]) == "D8"


def test_a_base_may_come_later_in_its_pack():
    path = pack("p.toml", monsters=[{"name": "B", "base": "A"}, {"name": "A", "rank": 4}])
    assert [(one.name, one.rank) for one in sheetgen.load(path).creatures] == [("B", 4), ("A", 4)]


def test_a_fault_in_a_pack_is_reported_in_the_pack():
    write("p.toml", 'kind = "pack"\n[[weapons]]\nname = "Sling"\nskill = "Slings"')
    assert found(hero(packs=["p.toml"])) == [("p.toml", 4, "unknown-combat-skill")]


def test_an_entry_defined_twice_in_one_pack():
    assert codes(pack("p.toml", traits=[{"name": "Odd"}, {"name": "odd"}])) == ["duplicate-entry"]


def test_each_missing_or_faulty_member_is_reported():
    hero()
    write("bad.toml", "\nname = Bad")
    assert set(found(party("p.toml", "gone.toml", "hero.toml", "bad.toml"))) == {
        ("p.toml", 4, "missing-file"),
        ("bad.toml", 2, "unquoted-text"),
    }


def test_a_member_listed_twice_is_there_once():
    hero()
    loaded = sheetgen.load(party("p.toml", "hero.toml", "./hero.toml"))
    assert (len(loaded.members), [one.code for one in loaded.warnings]) == (1, ["listed-twice"])


def test_a_party_that_includes_itself():
    assert found(party("a.toml", "a.toml")) == [("a.toml", 4, "loop")]
    party("b.toml", "a.toml")
    assert found(party("a.toml", "b.toml")) == [("b.toml", 4, "loop")]


def test_a_pack_that_includes_itself():
    pack("b.toml", packs=["a.toml"])
    pack("a.toml", packs=["b.toml"])
    assert found("a.toml") == found(hero(packs=["a.toml"])) == [("b.toml", 2, "loop")]


@pytest.mark.parametrize("kind", ["pack", "encounter"])
@pytest.mark.parametrize("bases", [{"A": "A"}, {"A": "B", "B": "C", "C": "A"}])
def test_a_loop_of_bases(kind, bases):
    lines = "".join(f'{{ name = "{name}", base = "{base}" }},\n' for name, base in bases.items())
    path = write("f.toml", f'kind = "{kind}"\nname = "F"\nmonsters = [\n{lines}]')
    assert found(path) == [("f.toml", 3 + len(bases), "loop")]


@pytest.mark.parametrize("key", ["base", "file"])
def test_a_loop_of_monster_files(key):
    write("b.toml", {"kind": "monster", "name": "B", key: "a.toml"})
    path = write("a.toml", {"kind": "monster", "name": "A", key: "b.toml"})
    assert found(path) == [("b.toml", 3, "loop")]


REFERENCES = [
    lambda name: {"kind": "party", "members": [name]},
    lambda name: {"kind": "monster", "packs": [name]},
    lambda name: {"kind": "monster", "system": name},
    lambda name: {"kind": "monster", "file": name},
]


@pytest.mark.parametrize("keys", REFERENCES, ids=["member", "pack", "system", "monster"])
@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("private.txt", "bad-path"),
        ("folder", "bad-path"),
        ("folder.toml", "not-a-file"),
        ("sheet.toml", "not-toml"),
        ("fight.toml", "wrong-kind"),
        ("knot.toml", "unreadable"),
    ],
)
def test_a_reference_to_something_else(keys, name, code):
    write("private.txt", "my diary")
    write("sheet.toml", "%PDF-1.7 my diary")
    write("fight.toml", {"kind": "encounter"})
    os.mkdir("folder")
    os.mkdir("folder.toml")
    os.symlink("knot.toml", "knot.toml")
    path = write("f.toml", {"name": "F", **keys(name)})
    assert found(path) == [("f.toml", 3, code)]
    assert "diary" not in str(problems(path)[0])
