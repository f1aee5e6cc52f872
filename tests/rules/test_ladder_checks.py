"""Each check of a `ladder` hero, on both sides of its boundary, and its waiver."""

import pytest
from support import STATS, codes, hero, problems, write

import sheetgen

CLASS = {
    "name": "Scout",
    "combat_skills": ["Simple Weapons"],
    "combat_choices": ["Bows", "Light Armor"],
    "combat_count": 1,
    "skill_count": 2,
    "elective_count": 1,
}
SPELLS = [
    {"name": f"{word} {rank}", "class": "Mage", "rank": rank}
    for word in ("Frost", "Gale")
    for rank in (1, 2, 3, 4)
]
SCOUT = {
    "cls": "Scout",
    "combat_skills": ["Bows"],
    "skills": ["Cook", "Rider"],
    "electives": ["Frost 1"],
}
RINGS = [{"name": "Ring"}, {"name": "Amulet"}, {"name": "Cloak"}]
RANK_2 = {"rank": 2, "rank_ups": ["hp"], "stats": {"STR": 6, "INT": 8, "FOR": 6}}
FLAWS = ["Greedy", "Shunned", "Grotesque", "Leg Injury"]
BOW = {"weapons": [{"name": "Long Bow", "bonus": 0}], "combat_skills": ["Bows"]}


def ranked(rank, **keys):
    return {"rank": rank, "rank_ups": ["hp"] * (rank - 1), "gm_allows": ["unspent-budget"], **keys}


def raising(*names, **stats):
    ups = [{"gain": "hp", "raised": list(names)}]
    return RANK_2 | {"rank_ups": ups, "stats": RANK_2["stats"] | stats}


def made(keys):
    rules = {"magic_item_limit": {"d4": 1, "d6": 2, "d8": 3}}
    write("p.toml", {"kind": "pack", "classes": [CLASS], "abilities": SPELLS, "house_rules": rules})
    return hero(packs=["p.toml"], **keys)


LEGAL = [
    {},
    RANK_2,
    {"stats": {"DEX": 12, "INT": 4}},
    {"stats": {"STR": 4, "DEX": 4, "INT": 4, "PRE": 12, "FOR": 6}},
    {"stats": {"STR": 2, "DEX": 12, "INT": 12, "PRE": 2, "FOR": 2}},
    {"rank": 7, "rank_ups": ["hp"] * 6, "stats": dict.fromkeys(STATS, 12)},
    raising("STR", "INT", "FOR"),
    {"combat_skills": ["Light Armor", "Medium Armor", "Heavy Armor"]},
    {"combat_skills": ["Heavy Melee"]},
    {"electives": ["Frost 1", "Gale 1"]},
    ranked(3, electives=["Frost 2", "Gale 1"]),
    ranked(4, electives=["Frost 2", "Gale 2"]),
    ranked(5, electives=["Frost 2", "Gale 2", "Frost 3"]),
    ranked(7, electives=["Frost 4", "Gale 3", "Frost 3"]),
    {"race": {"name": "Elf", "text": "Of the northern woods."}},
    SCOUT,
    SCOUT | {"combat_skills": ["Bows", "Simple Weapons"]},
    SCOUT | {"skills": ["Cook"], "traits": ["Sleepless"]},
    SCOUT | {"skills": ["Cook"], "race": "Elf"},
    SCOUT | {"skills": ["Cook"], "race": "Elf", "traits": ["Low-Light Vision"]},
    SCOUT | {"skills": ["Cook"], "race": "Gnome", "traits": ["Sleepless"]},
    SCOUT | {"race": "Human"},
    SCOUT | {"skills": list("abc"), "flaws": FLAWS[:2], "gm_allows": ["extra-flaws"]},
    SCOUT
    | {"skills": list("abcd"), "electives": ["Ancient Knowledge"]}
    | {"gm_allows": ["background-ability"]},
    SCOUT | RANK_2 | {"electives": ["Frost 1", "Gale 1"], "skills": list("abc")},
    SCOUT | RANK_2 | {"electives": ["Frost 1", "Gale 1"], "combat_skills": ["Bows", "Light Armor"]},
    {"magic_items": RINGS[:2]},
    {"magic_items": [*RINGS[:2], RINGS[2] | {"equipped": False}]},
    {"flaws": FLAWS[:3], "gm_allows": ["extra-flaws"]},
    BOW | {"flaws": ["Arm Injury"], "weapons": [{"name": "Pistol", "bonus": 2}]},
]

FINDINGS = [
    ("error", "stat-budget", {"stats": {"STR": 3, "DEX": 12}}),
    ("error", "stat-budget", RANK_2 | {"stats": {"STR": 3, "DEX": 12, "INT": 12}}),
    ("warning", "unspent-budget", {"stats": {"DEX": 8}}),
    ("warning", "unspent-budget", {"stats": {"STR": 3}}),
    ("error", "superhuman-stat", {"stats": {"DEX": 16, "INT": 3, "PRE": 3}}),
    ("error", "no-die", {"stats": {"STR": "none", "FOR": 8}}),
    ("error", "stat-raise", raising("STR", "INT", "FOR", "DEX")),
    ("error", "stat-raise", raising("STR", "INT")),
    ("error", "stat-raise", raising("STR", "STR", "INT", "FOR")),
    ("error", "no-flaw", {"flaws": None}),
    ("error", "no-hook", {"hooks": []}),
    ("error", "extra-flaws", {"flaws": FLAWS[:2]}),
    ("warning", "many-flaws", {"flaws": FLAWS, "gm_allows": ["extra-flaws"]}),
    ("error", "armor-order", {"combat_skills": ["Medium Armor"]}),
    ("error", "armor-order", {"combat_skills": ["Light Armor", "Heavy Armor"]}),
    ("error", "elective-rank", {"electives": ["Frost 2"]}),
    ("error", "elective-rank", ranked(2, electives=["Frost 2"])),
    ("error", "elective-rank", ranked(3, electives=["Frost 2", "Gale 2"])),
    ("error", "elective-rank", ranked(4, electives=["Frost 3"])),
    ("error", "elective-rank", ranked(6, electives=["Frost 4"])),
    ("error", "background-ability", {"electives": ["Darksight"]}),
    ("error", "background-ability", {"electives": [{"name": "Regrowth"}]}),
    ("error", "exotic-race", {"race": {"name": "Dragonkin"}}),
    ("error", "elective-count", SCOUT | {"electives": ["Frost 1", "Gale 1"]}),
    ("error", "skill-count", SCOUT | {"skills": list("abc")}),
    ("error", "skill-count", SCOUT | {"traits": ["Sleepless"]}),
    ("error", "skill-count", SCOUT | {"race": "Dwarf"}),
    ("error", "skill-count", SCOUT | {"combat_skills": [], "skills": list("abc")}),
    ("error", "skill-count", SCOUT | {"combat_skills": ["Bows", "Light Armor"], "skills": ["a"]}),
    ("error", "foreign-combat-skill", SCOUT | {"combat_skills": ["Firearms"]}),
    ("warning", "unspent-choice", SCOUT | {"electives": []}),
    ("warning", "unspent-choice", SCOUT | {"skills": ["Cook"]}),
    ("warning", "unspent-choice", SCOUT | {"combat_skills": []}),
    ("error", "magic-items", {"magic_items": RINGS}),
    ("warning", "clash", BOW | {"flaws": ["Arm Injury"]}),
    ("warning", "clash", {"flaws": ["Arm Injury"], "shield": "Shield", "combat_skills": ["Bows"]}),
    ("warning", "clash", {"flaws": ["Distrusts Magic"], "magic_items": RINGS[:1]}),
    ("warning", "clash", {"flaws": ["Giant Stature"], "race": "Halfling"}),
    ("warning", "unusual-bonus", BOW | {"weapons": [{"name": "Axe", "bonus": 3}]}),
    ("warning", "unusual-bonus", BOW | {"armor": {"name": "Plate", "bonus": -3}}),
    ("warning", "unknown-training", {"shield": "Shield"}),
]


@pytest.mark.parametrize("keys", LEGAL)
def test_a_hero_just_within_the_rules_is_clean(keys):
    assert codes(made(keys)) == []


@pytest.mark.parametrize(("level", "code", "keys"), FINDINGS)
def test_a_hero_just_outside_them_is_flagged_unless_the_gm_allows_it(level, code, keys):
    path = made(keys)
    (found,) = problems(path) if level == "error" else sheetgen.load(path).warnings
    assert (found.level, found.code, found.file) == (level, code, "hero.toml")
    allowed = sheetgen.load(made(keys | {"gm_allows": [*keys.get("gm_allows", []), code]}))
    assert code in allowed.waived
    assert not allowed.warnings


@pytest.mark.parametrize(("rank", "ups"), [(1, ["hp"]), (2, None), (2, ["hp", "mp"]), (3, ["hp"])])
def test_there_is_one_rank_up_for_each_rank_gained(rank, ups):
    assert codes(hero(rank=rank, rank_ups=ups, gm_allows=["unspent-budget"])) == ["rank-ups"]


def test_rank_ups_cannot_be_waived():
    assert "rank-ups" in codes(hero(rank=2, gm_allows=["rank-ups"]))


def test_a_misspelt_waiver_is_pointed_out():
    (problem,) = problems(hero(gm_allows=["stat-budgit"]))
    assert (problem.code, "stat-budget" in problem.fix) == ("unknown-check", True)


def test_a_waiver_that_is_not_needed_is_not_noted():
    assert sheetgen.load(hero(gm_allows=["no-die"])).waived == []


def test_the_budget_message_says_what_was_spent_and_what_may_be():
    assert "32 faces, and rank 1 allows 30" in problems(hero(stats={"DEX": 12}))[0].message


def test_faces_that_buy_nothing_carry_over():
    leftover = {"STR": 4, "DEX": 12, "INT": 6, "PRE": 4, "FOR": 4}
    write("p.toml", {"kind": "pack", "house_rules": {"starting_budget": 31}})
    assert codes(hero(packs=["p.toml"], stats=leftover)) == []
    write("p.toml", {"kind": "pack", "house_rules": {"starting_budget": 29}})
    assert codes(hero(packs=["p.toml"], stats=leftover)) == ["stat-budget"]


def test_counts_and_magic_items_are_free_until_a_pack_limits_them():
    assert codes(hero(skills=list("abcdefghij"), magic_items=RINGS)) == []


def test_a_race_from_a_pack_is_not_exotic():
    write("p.toml", {"kind": "pack", "races": [{"name": "Dragonkin"}]})
    assert codes(hero(packs=["p.toml"], race="Dragonkin")) == []
