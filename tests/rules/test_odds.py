"""The odds of an encounter, against every roll of the dice counted one by one."""

from fractions import Fraction
from functools import cache
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from paper import all_text, printed
from support import hero, write

import sheetgen
from sheetgen.rules.odds import odds_of, percent


def rolls(*dice):
    return list(product(*(range(1, faces + 1) for faces in dice)))


def mean(numbers):
    numbers = list(numbers)
    return Fraction(sum(numbers), len(numbers))


def attacks_needed(health, outcomes):
    """`outcomes` are equally likely, and each is a list of equally likely amounts of damage."""

    @cache
    def needed(left):
        if left <= 0:
            return 0
        later = mean(
            mean(needed(left - one) if one > 0 else 0 for one in some) for some in outcomes
        )
        return (1 + later) / mean(mean(one > 0 for one in some) for some in outcomes)

    return needed(health)


def fight(system, *monsters, **keys):
    usual = {"kind": "encounter", "system": system, "name": "Raid", "party": ["hero.toml"]}
    return write("raid.toml", usual | {"monsters": list(monsters)} | keys)


def odds(*given, **keys):
    return odds_of(sheetgen.load(fight(*given, **keys)))


def near(number):
    return pytest.approx(float(number))


DICE = dict.fromkeys(("STR", "DEX", "INT", "PRE", "FOR"), "d6")


def ladder_foe(attack, defense, **keys):
    overrides = {"Claw": f"d{attack}", "Defense": f"d{defense}", "HP": 7, "AP": 2}
    claw = {"name": "Claw", "bonus": 0, "stat": "STR"}
    return {"name": "Imp", "stats": DICE, "weapons": [claw], "overrides": overrides} | keys


@pytest.mark.parametrize(("attack", "defense"), [(4, 4), (12, 3), (6, 20)])
@pytest.mark.parametrize(
    ("edge", "keep"), [(None, None), ("advantage", max), ("disadvantage", min)]
)
def test_ladder(attack, defense, edge, keep):
    hero(packs=["starter"], overrides={"Defense": f"d{defense}", "HP": 9})
    foe = ladder_foe(attack, 6, count=3, **({edge: ["attacks"]} if edge else {}))
    found = odds("ladder", foe, packs=["starter"])
    thrown = [
        (keep(a, b) if keep else a, against) for a, b, against in rolls(attack, attack, defense)
    ]
    assert found.foes.chance == near(mean(roll >= against for roll, against in thrown))
    assert found.foes.damage == near(6 * mean(roll // against for roll, against in thrown))
    assert found.party.rounds == near(
        attacks_needed(9, [[roll // against for roll, against in thrown]]) / 6
    )
    assert (found.party.health, found.foes.health) == (9, 21)


def test_ladder_with_an_untrained_weapon():
    hero(packs=["starter"], weapons=["Longbow"], overrides={"Longbow": "d12", "Unarmed": "d2"})
    tamsin = sheetgen.load("hero.toml")
    assert tamsin.attacks[0].untrained
    found = odds("ladder", ladder_foe(6, 6), packs=["starter"])
    assert found.party.chance == near(
        mean(min(a, b) >= against for a, b, against in rolls(12, 12, 6))
    )


def test_wounds_shorten_a_fight():
    hero(packs=["starter"], overrides={"HP": 9}, spent={"HP": 4})
    assert odds("ladder", ladder_foe(6, 6), packs=["starter"]).party.health == 5


def test_ladder_itself_does_not_say_how_an_attack_is_rolled():
    hero()
    assert odds("ladder", ladder_foe(6, 6)) is None


def fighter(**keys):
    usual = {"system": "5e", "name": "Brakka", "class": "Fighter", "weapons": ["Longsword"]}
    return write("hero.toml", usual | {"stats": {"STR": 16}, "ac": 16, "hp": 20} | keys)


def d20_outcomes(bonus, armor, dice, points):
    def damage(shown):
        if shown == 1 or (shown < 20 and shown + bonus < armor):
            return [0]
        return [max(0, sum(one) + points) for one in rolls(*dice * (2 if shown == 20 else 1))]

    return [damage(shown) for shown in range(1, 21)]


@settings(max_examples=12)
@given(st.integers(1, 30), st.integers(-2, 15), st.sampled_from([4, 6]), st.integers(-2, 4))
def test_fifth_edition(armor, bonus, faces, points):
    fighter(level=5)  # +3 for strength, +3 for proficiency, and two attacks
    text = f"Melee Attack: {bonus:+} to hit, reach 5 ft. Hit: 5 (1d{faces} {points:+}) piercing."
    found = odds(
        "5e",
        {
            "name": "Imp",
            "ac": armor,
            "hp": 11,
            "count": 2,
            "actions": [{"name": "Bite", "text": text}],
        },
    )
    ours, theirs = d20_outcomes(6, armor, [8], 3), d20_outcomes(bonus, 16, [faces], points)
    assert found.party.chance == near(mean(some != [0] for some in ours))
    assert found.foes.chance == near(mean(some != [0] for some in theirs))
    assert found.party.damage == near(2 * mean(map(mean, ours)))
    assert found.foes.rounds == near(2 * attacks_needed(11, ours) / 2)
    assert found.party.rounds == near(attacks_needed(20, theirs) / 2)


@pytest.mark.parametrize(
    ("text", "dice", "points"),
    [
        ("+4 to hit. Hit: 5 (1d6 + 2) piercing damage plus 2 (1d4) fire damage.", [6, 4], 2),
        ("+4 to hit. Hit: 2 (1d6 \u2212 1), and it must save or take 7 (2d6) poison.", [6], -1),
        ("+4 to hit, reach 5 ft., one target. Hit: 1 piercing damage.", [], 1),
        ("+4 to hit. Hit: 1 piercing damage, and it must save or take 7 (2d6) poison.", [], 1),
    ],
)
def test_an_attack_that_is_only_written(text, dice, points):
    fighter()
    found = odds("5e", {"name": "Imp", "hp": 3, "actions": [{"name": "Bite", "text": text}]})
    assert found.foes.damage == near(mean(map(mean, d20_outcomes(4, 16, dice, points))))


def test_a_monsters_written_attack_counts_when_it_beats_its_weapon():
    fighter()
    bite = {"name": "Bite", "text": "+9 to hit. Hit: 9 (2d4 + 4) piercing."}
    found = odds("5e", {"name": "Imp", "hp": 3, "weapons": ["Club"], "actions": [bite]})
    assert found.foes.damage == near(mean(map(mean, d20_outcomes(9, 16, [4, 4], 4))))


@pytest.mark.parametrize(
    ("text", "bites", "claws"),
    [
        ("It makes three attacks: one with its bite and two with its claws.", 1, 2),
        ("It can use its Dread Roar. It then makes two claw attacks and one bite attack.", 1, 2),
        ("She bites once, and claws twice.", 1, 2),
        ("It makes two Claw attacks.", 0, 2),
        ("It makes 3 attacks with its claws.", 0, 3),
        ("It makes two melee attacks.", 2, 0),
        ("It makes two claw attacks or three bite attacks.", 0, 2),
        ("It makes two attacks with its claws. Or it bites three times.", 0, 2),
        ("It makes three attacks, one of them with a claw.", 2, 1),
        ("It attacks with its bite and its claws.", 1, 1),
        ("It makes two Claw attacks, or it makes three Bite attacks.", 0, 2),
        ("It makes two claw attacks or uses its Bite twice.", 0, 2),
        ("The Old One makes eight Claw attacks.", 0, 8),
        ("It makes one Claw attack and three other attacks.", 3, 1),
        ("It is very angry.", 1, 0),
    ],
)
def test_a_multiattack_makes_the_attacks_that_it_names_or_else_the_best(text, bites, claws):
    fighter()
    actions = [
        {"name": "Multiattack", "text": text},
        {"name": "Claws", "text": "+3 to hit. Hit: 3 (1d4 + 1) slashing."},
        {"name": "Bite", "text": "+7 to hit. Hit: 9 (2d4 + 4) piercing."},
    ]
    found = odds("5e", {"name": "Imp", "hp": 3, "count": 2, "actions": actions})
    bite, claw = d20_outcomes(7, 16, [4, 4], 4), d20_outcomes(3, 16, [4], 1)
    damage = bites * mean(map(mean, bite)) + claws * mean(map(mean, claw))
    assert found.foes.damage == near(2 * damage)
    assert found.foes.each == [("Imp", near((bites * 12 + claws * 8) / 20 / (bites + claws)))]


def test_cairn_always_hits_and_armor_soaks():
    write("hero.toml", {"system": "cairn", "name": "Tobin", "hp": 4, "weapons": ["Axe"]})
    found = odds("cairn", {"name": "Stump", "hp": 6, "hide": 2, "weapons": ["Dagger"]})
    assert (found.party.chance, found.foes.chance) == (1, 1)
    assert found.party.damage == near(Fraction(1 + 2 + 3 + 4 + 5 + 6, 8))
    assert found.foes.rounds == near(attacks_needed(6, [[n - 2 for n in range(1, 9)]]))


@pytest.mark.parametrize(("damage", "sign"), [("2d8+1d6", 1), ("2d8-1d6", -1)])
def test_dice_of_two_sizes_are_both_rolled(damage, sign):
    game = {"kind": "system", "name": "G", "stats": [{"name": "Life", "default": 9}]}
    game |= {
        "attacks": [{"name": "Harm", "formula": "harm"}],
        "fields": {"weapons": {"harm": "d2"}},
    }
    write("game.toml", game | {"odds": {"damage": "Harm", "health": "Life"}})
    write("hero.toml", {"system": "game.toml", "name": "Ada", "weapons": [{"name": "Fist"}]})
    found = odds("game.toml", {"name": "Ogre", "weapons": [{"name": "Maul", "harm": damage}]})
    assert found.foes.damage == near(mean(max(0, a + b + sign * c) for a, b, c in rolls(8, 8, 6)))


def test_a_game_that_rolls_under():
    rule = {"roll": "1d100", "against": "Aim", "hits": "at most", "always_misses": 100}
    game = {
        "kind": "system",
        "name": "Percent",
        "stats": [{"name": "Fight"}],
        "values": [{"name": "Life", "formula": "5", "pool": True}],
        "attacks": [{"name": "Aim", "formula": "Fight"}, {"name": "Harm", "formula": "'1d4'"}],
        "weapons": ["Stick"],
        "odds": rule | {"damage": "Harm", "health": "Life"},
    }
    write("game.toml", game)
    write(
        "hero.toml",
        {"system": "game.toml", "name": "Ada", "stats": {"Fight": 120}, "weapons": ["Stick"]},
    )
    foes = [{"name": f"Imp {n}", "stats": {"Fight": n}, "weapons": ["Stick"]} for n in (20, 50)]
    found = odds("game.toml", *foes, {"name": "Moth", "stats": {"Fight": 1}})
    assert (found.party.chance, found.foes.chance) == (near(0.99), near(0.35))
    assert found.party.rounds == near(attacks_needed(5, [[1, 2, 3, 4]] * 35 + [[0]] * 65) / 2)
    assert found.left_out == ["Moth"]


@pytest.mark.parametrize(
    ("chance", "text"), [(0.625, "62.5%"), (1, "100%"), (0.99999, "99.9%"), (1e-6, "0.1%")]
)
def test_a_chance_is_never_rounded_to_a_certainty(chance, text):
    assert percent(chance) == text


def test_the_gms_page_shows_them_and_says_what_is_left_out():
    fighter()
    file = fight("5e", {"name": "Imp", "ac": 13, "hp": 9, "weapons": ["Club"]})
    text = all_text(printed(file))
    assert all(one in text for one in ("65%", "35%", "rounds", "This leaves out spells"))
    assert "%" not in all_text(printed(file, players=True))
