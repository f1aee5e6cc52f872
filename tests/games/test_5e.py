"""Fifth edition's numbers, against its published tables as they are printed."""

from fractions import Fraction

import pytest
from paper import printed
from support import codes, problems, write

import sheetgen
from sheetgen.rules.fields import shown_fields

STATS = {"STR": 16, "DEX": 14, "CON": 13, "INT": 18, "WIS": 8, "CHA": 20}
MODS = {"STR": 3, "DEX": 2, "CON": 1, "INT": 4, "WIS": -1, "CHA": 5}
PROFICIENCY = [2] * 4 + [3] * 4 + [4] * 4 + [5] * 4 + [6] * 4
FULL = """2 3 42 43 432 433 4331 4332 43331 43332 433321 433321 4333211 4333211 43332111 43332111
433321111 433331111 433332111 433332211"""
HALF = "0 2 3 3 42 42 43 43 432 432 433 433 4331 4331 4332 4332 43331 43331 43332 43332"
PACT = """1 2 02 02 002 002 0002 0002 00002 00002 00003 00003 00003 00003 00003 00003
00004 00004 00004 00004"""
NONE = "0 " * 20
CLASSES = {  # hit die, fixed hit points a level, saves, casting stat, slots
    "Barbarian": (12, 7, "STR CON", None, NONE),
    "Bard": (8, 5, "DEX CHA", "CHA", FULL),
    "Cleric": (8, 5, "WIS CHA", "WIS", FULL),
    "Druid": (8, 5, "INT WIS", "WIS", FULL),
    "Fighter": (10, 6, "STR CON", None, NONE),
    "Monk": (8, 5, "STR DEX", None, NONE),
    "Paladin": (10, 6, "WIS CHA", "CHA", HALF),
    "Ranger": (10, 6, "STR DEX", "WIS", HALF),
    "Rogue": (8, 5, "DEX INT", None, NONE),
    "Sorcerer": (6, 4, "CON CHA", "CHA", FULL),
    "Warlock": (8, 5, "WIS CHA", "CHA", PACT),
    "Wizard": (6, 4, "INT WIS", "INT", FULL),
}


def hero(cls="Fighter", stats=(), **keys):
    return sheetgen.load(
        values={"system": "5e", "name": "A", "class": cls, "stats": STATS | dict(stats), **keys}
    )


def monster(**keys):
    return sheetgen.load(values={"system": "5e", "kind": "monster", "name": "M", "hp": 5, **keys})


def number(creature, name):
    return creature.value(name).amount


def slots(creature):
    return "".join(str(number(creature, f"Slots {n}")) for n in range(1, 10))


@pytest.mark.parametrize("name", CLASSES)
def test_every_class_at_every_level(name):
    die, fixed, saves, casts, table = CLASSES[name]
    for level, (bonus, row) in enumerate(zip(PROFICIENCY, table.split(), strict=True), 1):
        one = hero(name, level=level)
        trained = saves.split() + ["WIS"] * (name == "Rogue" and level >= 15)
        trained = list(MODS) if name == "Monk" and level >= 14 else trained
        dabbling = bonus // 2 if name == "Bard" and level >= 2 else 0
        expected = {
            "Proficiency": bonus,
            "Hit Points": die + 1 + (level - 1) * (fixed + 1),
            f"Hit Dice d{die}": level,
            "Initiative": 2 + dabbling,
            "Passive Perception": 9 + dabbling,
            "Armor Class": 13 if name == "Barbarian" else 12,
            **{f"{stat} Mod": mod for stat, mod in MODS.items()},
            **{f"{stat} Save": mod + bonus * (stat in trained) for stat, mod in MODS.items()},
        }
        assert {key: number(one, key) for key in expected} == expected, level
        assert slots(one) == row.ljust(9, "0"), level
        assert (number(one, "Spell DC") or None) == (casts and 8 + bonus + MODS[casts])
        assert one.warnings == ()


@pytest.mark.parametrize(
    ("name", "value", "by_level"),
    [
        ("Barbarian", "Rages", "2 2 3 3 3 4 4 4 4 4 4 5 5 5 5 5 6 6 6 0"),
        ("Barbarian", "Rage Damage", "2 2 2 2 2 2 2 2 3 3 3 3 3 3 3 4 4 4 4 4"),
        ("Barbarian", "Speed", "30 " * 4 + "40 " * 16),
        ("Bard", "Inspiration Die", "6 " * 4 + "8 " * 5 + "10 " * 5 + "12 " * 6),
        ("Cleric", "Channel Divinity", "0 " + "1 " * 4 + "2 " * 12 + "3 " * 3),
        ("Fighter", "Action Surge", "0 " + "1 " * 15 + "2 " * 4),
        ("Fighter", "Indomitable", "0 " * 8 + "1 " * 4 + "2 " * 4 + "3 " * 4),
        ("Fighter", "Attacks per Action", "0 " * 4 + "2 " * 6 + "3 " * 9 + "4"),
        ("Monk", "Martial Arts", "4 " * 4 + "6 " * 6 + "8 " * 6 + "10 " * 4),
        ("Monk", "Speed", "30 " + "40 " * 4 + "45 " * 4 + "50 " * 4 + "55 " * 4 + "60 " * 3),
        ("Monk", "Ki", "0 " + " ".join(map(str, range(2, 21)))),
        ("Paladin", "Lay on Hands", " ".join(map(str, range(5, 101, 5)))),
        ("Paladin", "Prepared", "0 6 6 7 7 8 8 9 9 10 10 11 11 12 12 13 13 14 14 15"),
        ("Rogue", "Sneak Attack", " ".join(f"{n}d6 {n}d6" for n in range(1, 11))),
        ("Warlock", "Mystic Arcanum", "0 " * 10 + "1 1 2 2 3 3 4 4 4 4"),
        ("Warlock", "Invocations", "0 2 2 2 3 3 4 4 5 5 5 6 6 6 7 7 7 8 8 8"),
    ],
)
def test_each_class_has_its_own_resource(name, value, by_level):
    assert [str(number(hero(name, level=n), value) or 0) for n in range(1, 21)] == by_level.split()


@pytest.mark.parametrize(
    ("levels", "expected"),
    [
        ({"Fighter": 2, "Wizard": 3}, "42"),
        ({"Ranger": 4, "Wizard": 3}, "432"),
        ({"Paladin": 5, "Fighter": 1}, "42"),  # one casting class keeps its own table
        ({"Paladin": 5, "Sorcerer": 1}, "42"),
        ({"Paladin": 3, "Ranger": 3}, "3"),
        ({"Paladin": 1, "Cleric": 2}, "3"),
        ({"Warlock": 3, "Bard": 2}, "32"),
    ],
)
def test_several_classes_share_their_slots(levels, expected):
    one = hero([{"name": name, "level": level} for name, level in levels.items()])
    assert (one.rank, slots(one)) == (sum(levels.values()), expected.ljust(9, "0"))


def test_only_the_first_class_gives_saves_and_a_whole_die():
    one = hero([{"name": "Fighter", "level": 2}, {"name": "Wizard", "level": 3}], level=5)
    assert [number(one, name) for name in ("STR Save", "INT Save", "Hit Points")] == [6, 4, 33]
    assert "Extra Attack" not in [ability.name for ability in one.abilities]


@pytest.mark.parametrize(
    "keys",
    [
        {"class": ["Fighter", "Wizard"]},
        {"class": [{"name": "Fighter", "level": 2}, {"name": "Wizard", "level": 3}], "level": 4},
        {"class": "Fighter", "level": 21},
        {},
    ],
)
def test_levels_that_cannot_be_right_are_refused(keys):
    assert len(codes(write("a.toml", {"system": "5e", "name": "A", **keys}))) == 1


@pytest.mark.parametrize(
    ("name", "with_dex_6", "with_dex_20"),
    [
        *(("Padded", 9, 16), ("Leather Armor", 9, 16), ("studded leather", 10, 17)),
        *(("Hide", 10, 14), ("Chain Shirt", 11, 15), ("Scale Mail", 12, 16)),
        *(("Breastplate", 12, 16), ("Half Plate", 13, 17), ("Ring Mail", 14, 14)),
        *(("Chain Mail", 16, 16), ("Splint", 17, 17), ("Plate Armor", 18, 18)),
    ],
)
def test_every_armor(name, with_dex_6, with_dex_20):
    assert number(hero(armor=name, stats={"DEX": 6}), "Armor Class") == with_dex_6
    nimble = hero("Monk", armor=name, shield="Shield", stats={"DEX": 20, "WIS": 20})
    assert number(nimble, "Armor Class") == with_dex_20 + 2


def test_unarmored_defense_and_heavy_armor():
    wise = {"WIS": 18}
    assert number(hero("Monk", stats=wise), "Armor Class") == 16
    assert number(hero("Monk", stats=wise, shield="Shield"), "Armor Class") == 14
    assert number(hero("Barbarian", shield="Shield"), "Armor Class") == 15
    assert number(hero(armor="Plate", stats={"STR": 14}), "Speed") == 20
    assert number(hero(armor="Plate", stats={"STR": 14}, race="Hill Dwarf"), "Speed") == 25
    assert (
        number(hero(armor={"base": "Plate", "bonus": 1}, abilities="Defense"), "Armor Class") == 20
    )


BY_STRENGTH = """Club 1d4, Greatclub 1d8, Handaxe 1d6, Javelin 1d6, Light Hammer 1d4, Mace 1d6,
Quarterstaff 1d6, Sickle 1d4, Spear 1d6, Battleaxe 1d8, Flail 1d8, Glaive 1d10, Greataxe 1d12,
Greatsword 2d6, Halberd 1d10, Lance 1d12, Longsword 1d8, Maul 2d6, Morningstar 1d8, Pike 1d10,
Trident 1d6, War Pick 1d8, Warhammer 1d8"""
BY_DEXTERITY = """Light Crossbow 1d8, Shortbow 1d6, Sling 1d4, Hand Crossbow 1d6,
Heavy Crossbow 1d10, Longbow 1d8"""
BY_EITHER = "Dagger 1d4, Dart 1d4, Rapier 1d8, Scimitar 1d6, Shortsword 1d6, Whip 1d4"


def attacks(creature):
    return [tuple(str(cell.amount) for cell in line.cells) for line in creature.attacks]


@pytest.mark.parametrize(("dexterity", "mod"), [(12, 1), (20, 5)])
def test_every_weapon(dexterity, mod):
    for table, used in ((BY_STRENGTH, 3), (BY_DEXTERITY, mod), (BY_EITHER, max(3, mod))):
        dice = dict(row.strip().rsplit(" ", 1) for row in table.split(","))
        one = hero(weapons=list(dice), stats={"DEX": dexterity})
        assert attacks(one) == [(str(2 + used), f"{die}+{used}") for die in dice.values()]
    odd = hero(weapons=["Blowgun", "Net"], stats={"DEX": dexterity})
    assert attacks(odd) == [(str(2 + mod), str(1 + mod)), (str(2 + mod), "None")]


def test_what_changes_an_attack():
    thorn = {"name": "Thorn", "base": "Rapier", "bonus": 1}
    others = [{"name": "Maul", "proficient": False}, {"name": "Mace", "stat": "CHA"}, "Longbow"]
    one = hero(weapons=[thorn, *others], abilities="Archery")
    assert attacks(one) == [("6", "1d8+4"), ("3", "2d6+3"), ("7", "1d6+5"), ("6", "1d8+2")]
    monk = hero("Monk", level=11, stats={"DEX": 20}, weapons=["Unarmed", "Club", "Greatclub"])
    assert attacks(monk) == [("9", "1d8+5"), ("9", "1d8+5"), ("7", "1d8+3")]


def test_skills_and_typed_hit_points():
    one = hero(level=8, hp=71, skills=["Arcana", {"name": "Perception", "expert": True}])
    names = ("Arcana", "History", "Perception", "Passive Perception", "Hit Points")
    assert [number(one, name) for name in names] == [7, 4, 5, 15, 71]
    assert len(one.skill_lines) == 18
    assert number(hero("Wizard", level=3, stats={"CON": 1}), "Hit Points") == 3


EXPERIENCE = """0:10 1/8:25 1/4:50 1/2:100 1:200 2:450 3:700 4:1100 5:1800 6:2300 7:2900 8:3900
9:5000 10:5900 11:7200 12:8400 13:10000 14:11500 15:13000 16:15000 17:18000 18:20000 19:22000
20:25000 21:33000 22:41000 23:50000 24:62000 25:75000 26:90000 27:105000 28:120000 29:135000
30:155000"""


def test_monsters_of_every_challenge():
    bonuses = [2] * 8 + [n for n in range(3, 9) for _ in range(4)] + [9, 9]
    for row, bonus in zip(EXPERIENCE.split(), bonuses, strict=True):
        rating, experience = row.split(":")
        for typed in (rating, float(Fraction(rating))):
            one = monster(cr=typed)
            assert (number(one, "Proficiency"), number(one, "XP")) == (bonus, int(experience))


@pytest.mark.parametrize(
    ("dice", "constitution", "points"),
    [("2d6", 10, 7), ("19d12", 25, 256), ("2d8+6", 16, 15), ("1d4", 2, 1), ("3d8", 8, 10)],
)
def test_a_monsters_hit_points_follow_from_its_dice(dice, constitution, points):
    assert (
        number(monster(hp=None, hit_dice=dice, stats={"CON": constitution}), "Hit Points") == points
    )


def test_a_monsters_skills_can_be_typed_as_its_block_gives_them():
    one = monster(cr=17, skills={"Perception": 13}, saves=["dex"])
    assert [number(one, name) for name in ("Passive Perception", "DEX Save")] == [23, 6]


@pytest.mark.parametrize("key", ["traits", "abilities"])
@pytest.mark.parametrize("name", ["Spellcasting", "Evasion", "Unarmored Defense", "Fast Movement"])
def test_a_text_of_ones_own_takes_nothing_from_another_class(key, name):
    own = {key: [{"name": name, "text": "Ours."}]}
    for one in (monster(**own), monster(kind="npc", **own), hero("Fighter", **own)):
        [entry] = [entry for entry in one.lists[key] if entry.name == name]
        assert (entry.text, entry.class_name, entry.rank) == ("Ours.", "", None)
        assert (number(one, "Speed"), one.warnings) == (30, ())


def test_a_monsters_own_trait_takes_nothing_from_a_heros_choice():
    one = monster(traits=[{"name": "Draconic Resilience", "text": "It shrugs off fire."}])
    assert number(one, "Armor Class") == 10


@pytest.mark.parametrize(
    "cls",
    [
        [{"name": "Barbarian", "level": 5}],
        [{"name": "Fighter", "level": 1}, {"name": "Barbarian", "level": 5}],
        [{"name": "Reaver", "base": "Barbarian", "level": 5}],
    ],
)
def test_a_text_for_a_feature_of_ones_own_class_keeps_its_numbers(cls):
    names = ("Fast Movement", "Unarmored Defense")
    one = hero(cls, abilities=[{"name": name, "text": "Ours."} for name in names])
    assert number(one, "Speed") == 40
    assert [entry.text for entry in one.abilities if entry.name in names] == ["Ours."] * 2


def test_another_classs_feature_can_still_be_asked_for():
    for asked in ("Fast Movement", {"base": "Fast Movement", "text": "Ours."}):
        assert number(monster(traits=[asked]), "Speed") == 40


def notes(creature, entry):
    return {one.rule.heading: str(one) for one in shown_fields(entry, creature.game, creature)}


def damage(creature):
    """That of its one weapon, and then any with two hands."""
    [weapon] = creature.definition.weapons
    return attacks(creature)[0][1], notes(creature, weapon).get("Two hands")


@pytest.mark.parametrize(
    ("size", "weapon", "expected"),
    [
        ("Small", "Greatclub", ("1d8+4", None)),
        ("Large", "Greatclub", ("2d8+4", None)),
        ("Huge", "Greatsword", ("6d6+4", None)),
        ("Gargantuan", {"name": "Mast", "base": "Maul", "bonus": 1}, ("8d6+5", None)),
        ("Large", "Longsword", ("2d8+4", "2d10+4")),
        ("Large", "Unarmed Strike", ("5", None)),
        ("Large", {"name": "Greatclub", "damage": "2d8"}, ("2d8+4", None)),
        ("Large", {"name": "Greatclub", "damage": "2d8 + 4"}, ("2d8+4", None)),
        ("Large", {"name": "Spear", "damage": "2d6+4", "versatile": "2d8+4"}, ("2d6+4", "2d8+4")),
        ("Large", {"name": "Bite", "damage": "1d10"}, ("1d10+4", None)),
        ("Tiny", {"name": "Bite", "damage": "1d4-1"}, ("1d4-1", None)),
        ("Tiny", {"name": "Bite", "damage": 1}, ("1", None)),
    ],
)
def test_a_monsters_damage(size, weapon, expected):
    assert damage(monster(size=size, stats={"STR": 19}, weapons=[weapon])) == expected


@pytest.mark.parametrize(
    ("level", "expected"), [(5, ("1d6+5", "1d8+5")), (11, ("1d8+5", None)), (17, ("1d10+5", None))]
)
def test_two_hands_are_noted_only_when_better(level, expected):
    assert damage(hero("Monk", {"DEX": 20}, level=level, weapons="Quarterstaff")) == expected


@pytest.mark.parametrize(
    ("keys", "line"),
    [
        ({}, "12"),
        ({"armor": "Leather", "shield": "Shield"}, "15 (Leather, Shield)"),
        ({"shield": "Shield"}, "14 (Shield)"),
        ({"armor": "Leather", "shield": {"name": "Shield", "equipped": False}}, "13 (Leather)"),
        ({"armor": {"name": "Leather", "equipped": False}}, "12"),
        ({"ac": 15, "armor_note": "scales", "shield": "Shield"}, "15 (scales, Shield)"),
        ({"ac": 15, "armor_note": "scales, shield", "shield": "Shield"}, "15 (scales, shield)"),
    ],
)
def test_a_monsters_armor_class_names_what_it_wears(keys, line):
    assert number(monster(stats={"DEX": 14}, **keys), "Armor Line") == line


def test_a_legendary_action_gives_its_cost_unless_that_is_one():
    one = monster(legendary_actions=[{"name": f"Act {n}", "cost": n} for n in (1, 2)])
    costs = [notes(one, action) for action in one.lists["legendary_actions"]]
    assert costs == [{}, {"Costs": "2\u00a0actions"}]


def magic(levels, **keys):
    """What the Magic panel shows, less the slots."""
    classes = [{"name": name, "level": level} for name, level in levels.items()]
    one = hero(classes, {"INT": 18, "WIS": 14, "CHA": 13}, **keys)
    [panel] = [panel for panel in one.game.rules.panels if panel.name == "Magic"]
    names = [name for name, _ in panel.values if not name.startswith("Slots")]
    return {name: number(one, name) for name in names if number(one, name) != ""}


def test_each_casting_ability_and_class_has_its_own_numbers():
    assert magic({"Cleric": 3, "Wizard": 5, "Bard": 4}) == {
        "Spell Ability": "WIS",
        "Spell DC": 14,
        "Spell Attack": 6,
        "INT Spell DC": 16,
        "INT Spell Attack": 8,
        "CHA Spell DC": 13,
        "CHA Spell Attack": 5,
        "Cleric Prepared": 5,
        "Wizard Prepared": 9,
        "Bard Known": 7,
    }
    one_ability = {"Spell DC": 13, "Spell Attack": 5, "Cleric Prepared": 5, "Druid Prepared": 4}
    assert magic({"Cleric": 3, "Druid": 2}) == one_ability
    assert magic({"Fighter": 2, "Wizard": 3}) == {"Spell DC": 15, "Spell Attack": 7, "Prepared": 7}
    assert magic({"Fighter": 2, "Rogue": 3}) == {}


def test_a_modifier_to_the_spell_dc_is_for_every_ability():
    shown = magic({"Cleric": 1, "Wizard": 1}, modifiers={"Spell DC": 1})
    assert [shown[name] for name in ("Spell DC", "INT Spell DC", "INT Spell Attack")] == [13, 15, 6]


@pytest.mark.parametrize("form", ["{}", "Fighting Style: {}", "Fighting Style ({})"])
def test_a_fighting_style_however_it_is_written(form):
    styles = ["Archery", "Defense", "Dueling"]
    styles += ["Great Weapon Fighting", "Protection", "Two-Weapon Fighting"]
    weapons = ["Longbow", "Hand Crossbow", "Rapier", "Longsword", "Greatsword", "Unarmed"]
    one = hero(abilities=list(map(form.format, styles)), weapons=weapons, armor="Chain Mail")
    assert set(styles) <= {ability.name for ability in one.abilities}
    assert (number(one, "Armor Class"), one.warnings) == (17, ())
    assert attacks(one) == [
        *(("6", "1d8+2"), ("6", "1d6+2")),
        *(("5", "1d8+5"), ("5", "1d8+5"), ("5", "2d6+3"), ("5", "4")),
    ]


def test_dueling_adds_nothing_with_two_hands():
    weapon = {"name": "Flamberge", "damage": "1d6", "versatile": "1d12"}
    assert damage(hero(abilities="Dueling", weapons=[weapon])) == ("1d6+5", "1d12+3")


@pytest.mark.parametrize("speed", [35, "35", "35 ft.", "35ft", "35 Feet"])
def test_a_heros_speed_may_have_its_unit(speed):
    assert number(hero(speed=speed), "Speed") == 35
    assert number(hero("Monk", level=2, speed=speed), "Speed") == 45


HERO = {"system": "5e", "name": "A", "class": "Fighter"}
MONSTER = {"system": "5e", "name": "M", "kind": "monster", "hp": 5, "hit_dice": "1d8"}


@pytest.mark.parametrize(
    ("keys", "advice"),
    [
        (MONSTER | {"ac": "17 (natural armor)"}, "armor_note ="),
        (MONSTER | {"hp": "135 (18d8 + 54)"}, "hit_dice ="),
        (MONSTER | {"hp": "18d8 + 54"}, "hit_dice ="),
        (MONSTER | {"hit_dice": "135 (18d8 + 54)"}, "the dice alone"),
        (MONSTER | {"cr": "5 (1,800 XP)"}, "the rating alone"),
        (HERO | {"ac": "16 (chain mail)"}, "armor ="),
        (HERO | {"speed": "30 ft., fly 50 ft."}, "traits ="),
        (HERO | {"speed": "9 m"}, '"30 ft."'),
    ],
)
def test_a_line_copied_from_a_stat_block_is_told_where_its_parts_go(keys, advice):
    [problem] = problems(write("a.toml", keys))
    assert advice in problem.fix


def test_a_number_out_of_range_gets_no_advice_about_words():
    [problem] = problems(write("a.toml", MONSTER | {"hp": 0}))
    assert not problem.fix


def test_features_are_taken_for_abilities():
    [problem] = problems(write("a.toml", HERO | {"features": ["Archery"]}))
    assert problem.fix == "Did you mean abilities?"


@pytest.mark.parametrize(
    ("key", "name", "base"),
    [
        ("weapons", "Greataxe +2", "Greataxe"),
        ("weapons", "+2 club", "Club"),
        ("weapons", "Longbow (+2)", "Longbow"),
        ("armor", "Plate Armor, +2", "Plate"),
        ("shield", "Shield +2", "Shield"),
    ],
)
def test_a_name_with_a_plus_has_that_bonus(key, name, base):
    def numbers(given):
        one = hero(**{key: given})
        assert one.warnings == ()
        return attacks(one), one.values["Armor Class"].amount

    in_full = numbers({"name": "Gift", "base": base, "bonus": 2})
    assert in_full != numbers(base)
    assert numbers(name) == numbers({"name": name}) == in_full
    assert numbers({"name": name, "base": base}) == in_full
    assert numbers({"name": name, "bonus": 0}) == numbers(base)


def test_a_score_between_braces_has_its_modifier_beside_it():
    spell = {"name": "Mend", "level": 1, "text": "Heals 1d4{=CHA Mod}, by {CHA} or {Charisma}."}
    path = write("a.toml", HERO | {"stats": {"CHA": 18}, "spells": [spell]})
    [cards] = printed(path, only="cards")
    assert cards.shows("Heals 1d4+4, by CHA 18 (+4) or CHA 18 (+4).")


def test_a_modifier_to_save_is_added_to_all_six():
    cloak = {"name": "Cloak", "modifiers": {"Save": 1}}
    plain, cloaked = hero().values, hero(magic_items=[cloak]).values
    saves = [name for name in plain if name.endswith(" Save")]
    assert [cloaked[name].amount - plain[name].amount for name in saves] == [1] * 6


@pytest.mark.parametrize(
    ("key", "entry"),
    [
        ("armor", {"name": "Chain Mail +1", "base": "Chain Mail", "ac": 17}),
        ("weapons", {"name": "Dagger (+5 to hit)", "base": "Dagger"}),
        ("weapons", {"name": "Mace (+1 vs undead)", "base": "Mace"}),
        ("shield", {"name": "Shield (+2 AC)", "base": "Shield"}),
    ],
)
def test_a_plus_that_may_mean_something_else_changes_no_number(key, entry):
    named, plain = hero(**{key: entry}), hero(**{key: entry | {"name": "Gift"}})
    assert attacks(named) == attacks(plain)
    assert named.values["Armor Class"].amount == plain.values["Armor Class"].amount
