"""The numbers of a `ladder` hero, against the published tables and the documented rulings."""

import json

import pytest
from support import codes, hero, problems, run, values, write

import sheetgen

ANY_DICE = ["stat-budget", "unspent-budget", "superhuman-stat", "no-die"]
FACES = [2, 3, 4, 6, 8, 10, 12, 16, 20, 24, 30, 36, 48, 60]


def free(**keys):
    """A hero whose dice are not held to the budget."""
    return hero(gm_allows=[*ANY_DICE, "background-ability"], **keys)


def attacks(path):
    return {line.label: str(line.cells[0]) for line in sheetgen.load(path).attacks}


def weapon(name, bonus=0, **more):
    return {"name": name, "bonus": bonus, **more}


def curse(**modifiers):
    return {"name": f"Curse {modifiers}", "modifiers": modifiers}


@pytest.mark.parametrize(
    ("dex", "actions"),
    list(zip([0, *FACES], [1, 1, 1, 2, 2, 3, 3, 4, 5, 6, 7, 8, 10, 13, 16], strict=True)),
)
def test_action_points_follow_the_published_table(dex, actions):
    assert values(free(stats={"DEX": dex}))["AP"] == str(actions)


@pytest.mark.parametrize("faces", [1, 5, 7, 9, 11, 14, 18, 100])
def test_a_die_that_is_not_on_the_chart_is_refused(faces):
    assert codes(free(stats={"STR": f"d{faces}"})) == ["bad-die"]


@pytest.mark.parametrize(
    ("dex", "intellect", "reflexes"),
    [
        (6, 8, "D8"),  # a "D7" becomes a D8
        (10, 16, "D12"),  # a "D13" becomes a D12
        (2, 3, "D3"),
        (12, 16, "D16"),
        (3, 6, "D4"),
        (60, 48, "D60"),
        (0, 2, "D2"),
        (0, 12, "D6"),
        (0, 0, "none"),
    ],
)
def test_reflexes_are_the_die_nearest_the_mean(dex, intellect, reflexes):
    assert values(free(stats={"DEX": dex, "INT": intellect}))["REF"] == reflexes


def test_rolls_with_names_of_their_own():
    path = free(stats={"STR": 12, "DEX": 10, "INT": 2, "PRE": 3})
    assert {roll.rule.name: str(roll.value) for roll in sheetgen.load(path).rolls} == {
        **dict.fromkeys(["Initiative", "Dodge", "Stealth", "Mixed"], "D6"),
        "Perception": "D2",
        "Mental": "D2",
        "Climbing": "D12",
        "Perform": "D3",
        "Physical": "D10",
    }
    climbing = [r for r in sheetgen.load(hero()).rolls if r.rule.name == "Climbing"]
    assert str(climbing[0].value) == "D10"


@pytest.mark.parametrize(
    ("ups", "hp", "mp"), [([], 4, 6), (["hp"], 6, 7), (["mp"], 5, 8), (["hp", "mp", "hp"], 9, 10)]
)
def test_each_rank_gives_two_of_one_pool_and_one_of_the_other(ups, hp, mp):
    found = values(free(rank=len(ups) + 1, rank_ups=ups))
    assert (found["HP"], found["MP"]) == (str(hp), str(mp))


@pytest.mark.parametrize(("rank", "marks"), [(1, 5), (2, 10), (3, 15), (4, 0)])
def test_marks_for_the_adventures_to_the_next_rank(rank, marks):
    assert sheetgen.load(free(rank=rank, rank_ups=["hp"] * (rank - 1))).adventures == marks


def test_everything_follows_the_modified_stats():
    found = values(hero(conditions=[curse(DEX=-2, INT=-1, FOR=2)]))
    assert found == {
        "STR": "D4",
        "DEX": "D6",
        "INT": "D4",
        "PRE": "D6",
        "FOR": "D8",
        "REF": "D6",
        "Defense": "D4",
        "AP": "2",
        "HP": "8",
        "MP": "4",
    }


def test_budgets_and_permissions_go_by_the_unmodified_stats():
    path = hero(conditions=[curse(DEX=3, STR=-9)])
    assert codes(path) == []
    assert (values(path)["DEX"], values(path)["STR"]) == ("D20", "none")


def test_steps_are_added_before_they_stop_at_either_end():
    path = free(
        stats={"STR": 2, "PRE": 60}, conditions=[curse(STR=-3, PRE=3), curse(STR=4, PRE=-1)]
    )
    assert (values(path)["STR"], values(path)["PRE"]) == ("D3", "D60")


def test_a_stat_is_settled_before_a_weapon_steps_from_it():
    path = free(stats={"STR": 48}, conditions=[curse(STR=5)], weapons=[weapon("Club", -1)])
    assert attacks(path)["Club"] == "D48"


def test_no_step_gives_a_die_to_what_has_none():
    path = free(
        stats={"STR": "none", "FOR": "none"},
        conditions=[curse(STR=2)],
        weapons=[weapon("Club", 2)],
        armor=weapon("Plate", 2),
    )
    assert [values(path)[name] for name in ("STR", "Defense", "HP")] == ["none", "none", "0"]
    assert attacks(path) == {"Club": "none", "Unarmed": "none"}


def test_points_are_added_to_numbers_and_stop_at_nothing():
    found = values(hero(conditions=[curse(HP=3, MP=-20, AP=-9, REF=1, Defense=1)]))
    names = ("HP", "MP", "AP", "REF", "Defense")
    assert [found[name] for name in names] == ["7", "0", "0", "D10", "D3"]


def test_what_is_not_equipped_has_no_effect():
    stowed = {"equipped": False, "modifiers": {"DEX": -1}}
    path = hero(armor=weapon("Plate", 2, **stowed), weapons=[weapon("Axe", **stowed)])
    assert (values(path)["DEX"], values(path)["Defense"]) == ("D10", "D2")
    assert list(attacks(path)) == ["Unarmed"]


def test_overrides_win_and_are_marked():
    path = hero(overrides={"MP": 0, "ref": "d20", "Unarmed": 12}, conditions=[curse(MP=2)])
    found = sheetgen.load(path).values
    assert {name: str(v) for name, v in found.items() if v.overridden} == {"MP": "0", "REF": "D20"}
    assert attacks(path) == {"Unarmed": "D12"}


@pytest.mark.parametrize(
    ("overrides", "code"),
    [
        ({"HP": "d8"}, "bad-value"),
        ({"HP": -1}, "bad-value"),
        ({"HP": 1.5}, "bad-value"),
        ({"REF": 7}, "bad-die"),
        ({"Luck": 1}, "unknown-value"),
        ({"Rapier": "d8"}, "unknown-value"),
    ],
)
def test_an_override_must_fit_its_value(overrides, code):
    assert codes(hero(overrides=overrides)) == [code]


GEAR = {
    "Simple Weapons": ("D4", "Knife, Staff*, Club, Short Spear, Improvised Weapon"),
    "Light Melee": ("D10", "Short Sword, Rapier, Whip, Chain"),
    "Heavy Melee": ("D4", "Axe, Mace, Hammer, Flail, Sword, Long Spear*, Polearm*"),
    "Bows": ("D10", "Short Bow*, Recurve Bow*, Long Bow*"),
    "Crossbows": ("D10", "Hand Crossbow, Light Crossbow*, Heavy Crossbow*"),
    "Firearms": ("D10", "Derringer, Pistol, Rifle*"),
}


@pytest.mark.parametrize("skill", GEAR)
def test_core_weapons_have_their_skill_stat_hands_and_parry(skill):
    die, listed = GEAR[skill]
    names = listed.split(", ")
    path = hero(combat_skills=[skill], weapons=[weapon(name.rstrip("*")) for name in names])
    parry = "" if skill in ("Bows", "Crossbows", "Firearms") else die
    assert [
        (*map(str, line.cells), line.entry.hands, line.untrained)
        for line in sheetgen.load(path).attacks[:-1]
    ] == [(die, parry, 1 + name.endswith("*"), False) for name in names]


@pytest.mark.parametrize(
    ("skill", "names"),
    [
        ("Light Armor", ["Hard Leather", "Partial Chain", "Partial Scale"]),
        ("Medium Armor", ["Chain", "Scale", "Partial Plate"]),
        ("Heavy Armor", ["Plate", "Heavy Chain", "Heavy Scale"]),
    ],
)
def test_core_armor_has_its_skill(skill, names):
    worn = [sheetgen.load(hero(armor=weapon(name))).definition.armor[0] for name in names]
    assert [one.training.name for one in worn] == [skill] * 3


@pytest.mark.parametrize(
    ("bonus", "die"), [(-2, "D4"), (-1, "D6"), (0, "D8"), (1, "D10"), (2, "D12")]
)
def test_weapons_and_armor_step_their_stat(bonus, die):
    path = free(
        stats={"STR": 8, "FOR": 8}, weapons=[weapon("Axe", bonus)], armor=weapon("Scale", bonus)
    )
    assert (attacks(path)["Axe"], values(path)["Defense"]) == (die, die)


def test_the_first_two_weapons_are_primary_and_secondary_and_unarmed_is_last():
    path = hero(weapons=[weapon("Axe"), weapon("Whip"), weapon("Club")])
    assert [(line.name, line.role) for line in sheetgen.load(path).attacks] == [
        *[("Axe", "primary"), ("Whip", "secondary"), ("Club", ""), ("Unarmed", "")]
    ]


def test_unarmed_is_two_steps_down_and_parries():
    (line,) = sheetgen.load(free(stats={"STR": 8})).attacks
    assert list(map(str, line.cells)) == ["D4", "D4"]


def test_a_monk_also_has_martial_arts():
    assert attacks(hero(cls="Monk")) == {"Martial Arts": "D10", "Unarmed": "D2"}


def test_a_weapon_with_no_skill_rolls_str_and_needs_no_training():
    path = hero(combat_skills=["Bows"], weapons=[weapon("Bite", 1), weapon("Hex", stat="PRE")])
    assert attacks(path) == {"Bite": "D6", "Hex": "D6", "Unarmed": "D2"}
    assert not any(line.untrained for line in sheetgen.load(path).attacks)


def test_a_weapons_attack_modifier_is_its_own_and_any_other_is_for_all():
    keen = weapon("Axe", modifiers={"Attack": 2})
    path = hero(weapons=[keen, weapon("Club")], conditions=[curse(Attack=1)])
    assert attacks(path) == {"Axe": "D10", "Club": "D6", "Unarmed": "D3"}


@pytest.mark.parametrize(
    ("keys", "defense"),
    [
        ({}, "D4"),
        ({"shield": "Shield"}, "D4"),
        ({"traits": ["Natural Armor"]}, "D6"),
        ({"traits": ["Natural Armor"], "armor": weapon("Scale", -2)}, "D6"),
        ({"traits": ["Natural Armor"], "armor": weapon("Scale", 1)}, "D10"),
    ],
)
def test_defense_takes_the_better_armor(keys, defense):
    assert values(free(stats={"FOR": 8}, **keys))["Defense"] == defense


def test_gear_without_its_skill_is_legal_and_at_disadvantage():
    path = hero(
        combat_skills=["Bows"],
        weapons=[weapon("Axe"), weapon("Long Bow")],
        armor=weapon("Plate"),
        shield="Shield",
    )
    loaded = sheetgen.load(path)
    assert loaded.warnings == ()
    assert {one.name for one in loaded.untrained} == {"Axe", "Plate", "Shield"}
    assert [edge.is_advantage for edge in loaded.values["Defense"].edges] == [False]
    assert [len(line.edges) for line in loaded.attacks] == [1, 0, 0]


def test_unknown_training_prints_no_mark():
    loaded = sheetgen.load(hero(weapons=[weapon("Axe")]))
    assert [one.code for one in loaded.warnings] == ["unknown-training"]
    assert not loaded.untrained


def test_training_comes_from_the_class_and_the_file():
    write("p.toml", {"kind": "pack", "classes": [{"name": "Rogue", "combat_skills": ["Bows"]}]})
    arms = [weapon("Long Bow"), weapon("Whip"), weapon("Axe")]
    allows = ["foreign-combat-skill"]
    path = hero(packs=["p.toml"], combat_skills=["Light Melee"], weapons=arms, gm_allows=allows)
    assert [one.name for one in sheetgen.load(path).untrained] == ["Axe"]


def test_claws_are_a_simple_weapon_one_step_down():
    path = hero(traits=["Sharp Claws/Teeth"], combat_skills=["Bows"])
    claws = sheetgen.load(path).attacks[0]
    assert (str(claws.cells[0]), claws.untrained) == ("D3", True)


PAIR = [
    weapon("Long Bow", 2),
    weapon("Staff"),
    weapon("Knife"),
    weapon("Rapier"),
    weapon("Whip", 2),
]


@pytest.mark.parametrize(
    ("keys", "die"),
    [
        ({}, "D12"),
        ({"conditions": [curse(Rapier=1)]}, "D16"),
        ({"conditions": [curse(Attack=1)]}, "D16"),
        ({"overrides": {"Knife": "d20"}}, "D24"),
    ],
)
def test_dual_wielding_is_the_better_of_the_first_two_one_handed_melee_weapons_a_step_up(keys, die):
    found = attacks(hero(traits=["Dual Wielding"], weapons=PAIR, **keys))
    assert found["Knife + Rapier (paired)"] == die
    assert len(found) == len(PAIR) + 2


def test_dual_wielding_needs_two_such_weapons():
    assert len(attacks(hero(traits=["Dual Wielding"], weapons=PAIR[:3]))) == 4


@pytest.mark.parametrize(("strength", "die"), [(4, "D10"), (12, "D12")])
def test_polearm_mastery_takes_the_better_stat(strength, die):
    arms = [weapon(name) for name in ("Staff", "Polearm", "Long Spear", "Short Spear")]
    found = attacks(free(stats={"STR": strength}, traits=["Polearm Mastery"], weapons=arms))
    assert list(found.values())[:4] == [die, die, die, f"D{strength}"]


def test_blade_mastery_adds_a_two_handed_line_on_dex():
    arms = [{"name": "Dawn", "base": "Sword", "bonus": 1}, weapon("Axe")]
    assert attacks(hero(traits=["Blade Mastery"], weapons=arms)) == {
        "Dawn": "D6",
        "Axe": "D4",
        "Dawn (two-handed)": "D12",
        "Unarmed": "D2",
    }


def edges(path):
    loaded = sheetgen.load(path)
    beside = {name: value.edges for name, value in loaded.values.items()}
    beside |= {roll.rule.name: roll.edges for roll in loaded.rolls}
    beside |= {line.name: line.edges for line in loaded.attacks} | {"skills": loaded.skill_edges}
    return {name: found[0].is_advantage for name, found in beside.items() if found}


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ({"traits": ["Small Stature"]}, {"Stealth": True}),
        ({"flaws": ["Giant Stature"]}, {"Stealth": False}),
        ({"electives": ["Wings"], "weapons": [weapon("Rifle")]}, {"Unarmed": False}),
        ({"electives": ["Strong Spirit"]}, {"PRE": True}),
        ({"electives": ["Clear Mind"]}, {"INT": True}),
        ({"electives": ["Ancient Knowledge"]}, {"skills": True}),
        ({"traits": [{"name": "Goat", "advantage": "Climbing"}]}, {"Climbing": True}),
    ],
)
def test_standing_advantage_is_beside_the_roll_that_it_affects(keys, expected):
    assert edges(free(**keys)) == expected


def test_a_trait_of_ones_own_can_have_the_same_effects():
    horns = {"name": "Horns", "attack": {"bonus": 1}, "natural_armor": 0}
    path = hero(traits=[horns])
    assert (attacks(path)["Horns"], values(path)["Defense"]) == ("D6", "D4")


@pytest.mark.parametrize(
    ("race", "traits"),
    [
        *[(race, ["Low-Light Vision"]) for race in ("Elf", "Dwarf", "Orc")],
        *[(race, ["Small Stature"]) for race in ("Halfling", "Goblin")],
        ("Naga", ["Natural Swimmer"]),
        ("Gnome", []),
        ("Human", []),
    ],
)
def test_races_bring_their_trait_and_change_no_number(race, traits):
    assert [one.name for one in sheetgen.load(hero(race=race)).traits] == traits
    assert values("hero.toml") == values(hero("plain.toml"))


def test_abilities_are_usable_from_their_rank_and_always_with_none():
    own = [{"name": "Three", "rank": 3}, {"name": "Two", "rank": 2}, {"name": "Any"}]
    loaded = sheetgen.load(free(rank=2, rank_ups=["hp"], abilities=own))
    assert {one.name for one in loaded.abilities} == {"Two", "Any"}
    assert [one.name for one in loaded.upcoming] == ["Three"]


@pytest.mark.parametrize(
    ("rules", "name", "expected"),
    [
        ({"reflexes": "lower"}, "REF", "D3"),
        ({"reflexes": "higher"}, "REF", "D4"),
        ({"reflexes": "sum"}, "REF", "D8"),
        ({"reflexes": "mean"}, "REF", "D4"),
        ({"reflexes": "mean-rounded-down"}, "REF", "D3"),
        ({"unarmored_bonus": 0}, "Defense", "D4"),
        ({"unarmed_bonus": 1}, "Unarmed", "D6"),
    ],
)
def test_house_rules_change_the_rulings(rules, name, expected):
    write("house.toml", {"kind": "pack", "house_rules": rules})
    path = free(stats={"DEX": 4, "INT": 3}, packs=["house.toml"])
    assert str(sheetgen.load(path).value(name)) == expected


@pytest.mark.parametrize("keys", [{"weapons": ["Rapier"]}, {"armor": "Plate"}])
def test_no_bonus_is_ever_assumed(keys):
    (problem,) = problems(hero(combat_skills=["Bows"], **keys))
    assert (problem.code, "starter" in problem.fix) == ("no-bonus", True)


def test_show_gives_the_numbers_and_how_they_came_about():
    path = hero(armor=weapon("Plate", 1, modifiers={"DEX": -1}), overrides={"HP": 14})
    shown = json.loads(run("show", "--json", path).stdout)
    assert (shown["name"], shown["kind"], shown["system"]) == ("Tamsin", "hero", "ladder")
    assert shown["values"] == {
        "STR": "D4",
        "DEX": "D8",
        "INT": "D6",
        "PRE": "D6",
        "FOR": "D4",
        "REF": "D8",
        "Defense": "D6",
        "AP": 3,
        "HP": 14,
        "MP": 6,
    }
    assert "FOR D4, Plate +1" in run("show", path).stdout
