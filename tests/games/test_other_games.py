"""The numbers and checks of Fate, Blades and Cairn."""

from pathlib import Path

import pytest
from support import codes, problems, run, write

import sheetgen

PYRAMID = dict(
    zip(
        [
            "Lore",
            "Fight",
            "Shoot",
            "Drive",
            "Notice",
            "Crafts",
            "Deceive",
            "Rapport",
            "Stealth",
            "Empathy",
        ],
        [4, 3, 3, 2, 2, 2, 1, 1, 1, 1],
        strict=True,
    )
)


def file(system, **keys):
    return write("hero.toml", {"system": system, "name": "A", **keys})


def numbers(path, *names):
    return [sheetgen.load(path).values[name].amount for name in names]


@pytest.mark.parametrize(
    ("rating", "boxes", "consequences"),
    [(0, 2, 3), (1, 3, 3), (2, 3, 3), (3, 4, 3), (4, 4, 3), (5, 4, 4)],
)
def test_fate_stress_follows_physique_and_will(rating, boxes, consequences):
    path = file("fate", kind="npc", skills={"Will": rating})
    assert numbers(path, "Mental Stress", "Physical Stress", "Consequence Slots") == [
        boxes,
        2,
        consequences,
    ]


@pytest.mark.parametrize(
    ("changes", "keys", "found"),
    [
        ({}, {}, []),
        ({"Lore": "great", "Fight": "+3"}, {}, []),
        ({"Will": 1}, {}, ["pyramid"]),
        ({"Will": 1}, {"milestones": 1}, []),
        ({"Will": 1, "Physique": 1}, {"milestones": 1}, ["skill-points"]),
        ({"Lore": 5}, {"milestones": 1}, ["skill-columns"]),
        ({"Empathy": 0}, {}, ["unspent-skills"]),
        ({"Lore": "Grate"}, {}, ["bad-value", "unspent-skills"]),
        ({}, {"stunts": [{"name": name} for name in "ABCDEF"]}, ["refresh"]),
    ],
)
def test_fate_checks_the_pyramid(changes, keys, found):
    assert sorted(codes(file("fate", skills=PYRAMID | changes, **keys))) == found


def test_fate_stunts_past_three_cost_refresh():
    stunts = [{"name": name} for name in "ABCD"]
    assert numbers(file("fate", skills=PYRAMID, stunts=stunts), "Refresh") == [2]


def test_a_blades_attribute_counts_the_actions_that_have_a_dot():
    path = file("blades", stats={"Hunt": 2, "Tinker": 1, "Prowl": 2}, items=["Armor", "Pistol"])
    assert numbers(path, "Insight", "Prowess", "Resolve", "Load") == [2, 1, 0, 3]
    assert codes(file("blades", stats={"Hunt": 3, "Sway": 2, "Wreck": 2})) == ["starting-rating"]
    assert codes(file("blades", stats={"Hunt": 2}, crew="The Eels")) == ["unspent-dots"]
    assert codes(file("blades", stats=dict.fromkeys(["Hunt", "Study", "Sway", "Wreck"], 2))) == [
        "action-dots"
    ]


def test_cairn_has_ten_slots_and_at_most_three_armor():
    kit = {"hp": 3, "weapons": "Halberd", "armor": ["Plate", "Helmet"], "shield": "Shield"}
    gear = ["Rope", {"name": "Anvil", "bulky": True}, {"name": "Ring", "petty": True}, "Bell"]
    assert numbers(file("cairn", **kit, gear=gear), "Slots Used", "Armor Rating") == [10, 3]
    assert codes(file("cairn", **kit, gear=[*gear, "Net"])) == ["too-much"]


@pytest.mark.parametrize(
    ("keys", "armor", "worn"),
    [({"armor": 2}, 2, []), ({"hide": 2}, 2, []), ({"armor": "Helmet", "hide": 1}, 2, ["Helmet"])],
)
def test_a_cairn_monster_takes_a_number_as_its_armor(keys, armor, worn):
    path = file("cairn", kind="monster", **keys)
    assert numbers(path, "Armor Rating") == [armor]
    assert [one.name for one in sheetgen.load(path).definition.armor] == worn


def test_a_bare_number_is_never_silently_a_suit_of_armor():
    [problem] = problems(file("cairn", hp=3, armor=2))
    assert problem.code == "number-as-name"
    assert "protects = 2" in problem.fix
    assert codes(file("cairn", kind="monster", armor="2")) == ["number-as-name"]
    assert codes(file("cairn", hp=3, gear=["Rope", 50])) == []


def test_cairn_damage_may_be_two_dice_or_a_blast():
    path = file("cairn", hp=3, weapons=[{"name": "Claws", "damage": "d8+d8", "blast": True}])
    assert codes(path) == []
    assert str(sheetgen.load(path).attacks[0].cells[0]) == "d8+d8"


@pytest.mark.parametrize(
    ("groups", "will", "found"),
    [
        (["Mild", "moderate", "Severe"], 0, []),
        (["Extreme"], 0, ["unknown-slot"]),
        (["Mild", "Mild"], 0, ["slot-full"]),
        (["Mild", "Mild"], 5, []),
        (["Severe", "Severe"], 5, ["slot-full"]),
        (["Mild", "Moderate", "Severe", None], 0, ["too-many-consequences"]),
    ],
)
def test_a_fate_consequence_needs_its_slot(groups, will, found):
    hurts = [{"name": f"Hurt {n}"} | ({"group": g} if g else {}) for n, g in enumerate(groups)]
    waived = ["pyramid", "skill-columns", "unspent-skills"]
    assert codes(file("fate", consequences=hurts, skills={"Will": will}, gm_allows=waived)) == found


def test_a_full_slot_is_told_which_are_free():
    hurts = [{"name": name, "group": "Mild"} for name in "AB"]
    [problem] = problems(file("fate", skills=PYRAMID, consequences=hurts))
    assert problem.fix.startswith('Use "Moderate" or "Severe"')
    troubles = ["Owes Money in Every Port", "Too Proud to Ask the Way"]
    [problem] = problems(file("fate", skills=PYRAMID, aspects=troubles))
    assert (problem.code, problem.file) == ("slot-full", "hero.toml")


def test_a_blank_blades_sheet_has_room_for_abilities_friends_and_crew():
    assert run("blank", "--system", "blades", "--format", "html", "-o", "blank.html").exit_code == 0
    html = Path("blank.html").read_text("utf-8")
    assert [one for one in ("Special abilities", "Friends", "Crew") if one not in html] == []
