"""What a hero's file records of play."""

import pytest
import tomlkit
from paper import all_text, printed
from support import EXAMPLES, codes, hero, run, values, write

import sheetgen


def example(file, **keys):
    return write("played.toml", tomlkit.parse((EXAMPLES / file).read_text()).unwrap() | keys)


def ticked(path):
    """How many ticks are drawn on a sheet: each is two strokes, 1.9 mm by 1.7 in all."""
    pages = printed(path, only=["sheet"])
    sizes = [
        (right - left, bottom - top) for page in pages for left, top, right, bottom in page.curves
    ]
    return sum(size == pytest.approx((1.9, 1.7), abs=0.02) for size in sizes)


def test_ladder():
    assert ticked(hero(adventures=3, spent={"hp": 2, "MP": 1})) == 6


@pytest.mark.parametrize(
    ("file", "spent"),
    [
        ("5e/fighter.toml", {"Second Wind": 1, "Hit Dice d10": 2, "Too Stubborn to Fall": 1}),
        ("brawn/mage.toml", {"Hit Points": 2, "Mana Points": 1}),
        ("blades/hero.toml", {"Stress": 4}),
    ],
)
def test_marks_are_ticked_in_every_game(file, spent):
    at_first = ticked(example(file)) if "blades" in file else 0  # what it has chosen
    assert ticked(example(file, adventures=2, spent=spent)) - at_first == 2 + sum(spent.values())


def test_numbered_boxes_are_filled():
    html = sheetgen.render(example("fate/hero.toml", spent={"Physical Stress": 2}), format="html")
    assert html.count(b'class="numbered-box numbered-box-filled"') == 2


def test_what_is_spent_may_have_the_name_of_a_key():
    brakka = sheetgen.load(example("5e/fighter.toml", spent={"HP": 4}))
    assert brakka.values["Hit Points"].left == 49 - 4


def test_what_has_a_box_for_now_has_the_rest_written_in():
    after = all_text(
        printed(example("5e/fighter.toml", hp=49, spent={"HP": 6}), only=["sheet"])
    ).split()
    assert (after.count("43"), after.count("49")) == (1, 1)


def test_cairn_loses_strength():
    tobin = example("cairn/hero.toml", stats={"STR": 18, "DEX": 9, "WIL": 14}, spent={"STR": 1})
    assert "17" in all_text(printed(tobin, only=["sheet"])).split()


@pytest.mark.parametrize(
    ("spent", "code"),
    [
        ({"HP": 99}, "overspent"),
        ({"Luck": 1}, "unknown-value"),
        ({"HP": -1}, "bad-value"),
        ({"HP": 1, "Hit Points": 1}, "duplicate-key"),
    ],
)
def test_what_cannot_be_spent(spent, code):
    assert code in codes(hero(spent=spent))


@pytest.mark.parametrize("key", ["flaws", "traits"])
def test_what_is_gained_in_play_changes_no_budget(key):
    def said(*more):
        path = hero(**{key: [*(["Greedy"] if key == "flaws" else []), *more]})
        return run("check", path).stderr.count("["), [
            one.message for one in sheetgen.load(path).warnings
        ]

    scars = [{"name": f"Scar {n}", "text": "It aches.", "gained": True} for n in range(6)]
    assert said(*scars) == said()


def test_what_is_gained_still_has_its_effect():
    usual = int(values(hero())["HP"])
    assert (
        int(values(hero(traits=[{"name": "Tough", "modifiers": {"HP": 2}, "gained": True}]))["HP"])
        == usual + 2
    )


@pytest.mark.parametrize(("gained", "refresh"), [(False, "2"), (True, "3")])
def test_a_stunt_gained_in_play_costs_no_refresh(gained, refresh):
    stunts = [{"name": f"Trick {n}", "text": "+2.", "gained": gained and n == 3} for n in range(4)]
    assert values(example("fate/hero.toml", stunts=stunts))["Refresh"] == refresh


def test_a_gained_consequence_still_needs_a_slot():
    hurts = [{"name": f"Hurt {n}", "gained": True} for n in range(9)]
    assert "too-many-consequences" in codes(example("fate/hero.toml", consequences=hurts))


def test_a_new_rank_starts_the_adventures_again():
    path = example("5e/fighter.toml", adventures=3)
    assert run("rank-up", path).exit_code == 0
    assert (sheetgen.load(path).rank, sheetgen.load(path).definition.adventures) == (6, 0)
