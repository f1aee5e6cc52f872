"""Random heroes against a second calculation, which shares no code with the first."""

from itertools import permutations

from hypothesis import given, settings
from hypothesis import strategies as st
from support import codes, hero, values

import sheetgen

RUNGS = [0, 2, 3, 4, 6, 8, 10, 12, 16, 20, 24, 30, 36, 48, 60]
NAMES = ["STR", "DEX", "INT", "PRE", "FOR"]
ARMS = {"Club": "STR", "Whip": "DEX", "Sword": "STR", "Staff": "STR", "Pistol": "DEX"}
TRAITS = ["Natural Armor", "Dual Wielding", "Polearm Mastery", "Blade Mastery"]
BONUS = st.integers(-2, 2)


def walk(faces, steps):
    if faces == 0:
        return 0
    for _ in range(abs(steps)):
        onward = [r for r in RUNGS if r > faces] if steps > 0 else [r for r in RUNGS if r < faces]
        faces = min(onward, key=lambda rung: abs(rung - faces), default=faces)
    return faces


def named(faces):
    return f"D{faces}" if faces else "none"


def reflexes(a, b):
    best = 2
    for rung in RUNGS[1:]:
        if abs(2 * rung - a - b) <= abs(2 * best - a - b):
            best = rung
    return best if a or b else 0


@settings(max_examples=250)
@given(
    stats=st.fixed_dictionaries(dict.fromkeys(NAMES, st.sampled_from(RUNGS))),
    curses=st.lists(st.dictionaries(st.sampled_from(NAMES), st.integers(-4, 4)), max_size=3),
    ups=st.lists(st.sampled_from(["hp", "mp"]), max_size=6),
    arms=st.dictionaries(st.sampled_from(list(ARMS)), BONUS),
    armor=st.none() | BONUS,
    traits=st.lists(st.sampled_from(TRAITS), unique=True),
)
def test_values_and_attacks(stats, curses, ups, arms, armor, traits):
    path = hero(
        stats=stats,
        rank=len(ups) + 1,
        rank_ups=ups,
        conditions=[{"name": f"c{n}", "modifiers": one} for n, one in enumerate(curses)],
        weapons=[{"name": name, "bonus": bonus} for name, bonus in arms.items()],
        armor=None if armor is None else {"name": "Scale", "bonus": armor},
        traits=traits,
        gm_allows=["stat-budget", "superhuman-stat", "no-die"],
    )
    now = {name: walk(stats[name], sum(one.get(name, 0) for one in curses)) for name in NAMES}
    cover = max(-2 if armor is None else armor, -1 if "Natural Armor" in traits else -2)
    assert values(path) == {name: named(now[name]) for name in NAMES} | {
        "REF": named(reflexes(now["DEX"], now["INT"])),
        "Defense": named(walk(now["FOR"], cover)),
        "AP": str(len(range(0, now["DEX"] + 1, 4))),
        "HP": str(now["FOR"] + len(ups) + ups.count("hp")),
        "MP": str(now["INT"] + len(ups) + ups.count("mp")),
    }

    lines = {name: walk(now[ARMS[name]], bonus) for name, bonus in arms.items()}
    if "Staff" in arms and "Polearm Mastery" in traits:
        lines["Staff"] = walk(max(now["STR"], now["DEX"]), arms["Staff"])
    if "Sword" in arms and "Blade Mastery" in traits:
        lines["Sword (two-handed)"] = walk(now["DEX"], arms["Sword"])
    pair = [name for name in arms if name in ("Club", "Whip", "Sword")][:2]
    if len(pair) == 2 and "Dual Wielding" in traits:
        stepped_up = [walk(now[ARMS[name]], arms[name] + 1) for name in pair]
        lines[f"{pair[0]} + {pair[1]} (paired)"] = max(stepped_up)
    lines["Unarmed"] = walk(now["STR"], -2)
    found = {line.label: str(line.cells[0]) for line in sheetgen.load(path).attacks}
    assert found == {name: named(faces) for name, faces in lines.items()}


@settings(max_examples=150)
@given(
    stats=st.fixed_dictionaries(dict.fromkeys(NAMES, st.sampled_from(RUNGS[:9]))),
    rank=st.integers(1, 7),
    electives=st.lists(st.integers(1, 4), max_size=4),
)
def test_findings(stats, rank, electives):
    left = 24 + 6 * rank - sum(stats.values())
    slots = [1] * len(electives) + [-(-gained // 2) for gained in range(2, rank + 1)]
    ways = permutations(slots, len(electives))
    expected = {
        "stat-budget": left < 0,
        "unspent-budget": any(0 < r - f <= left for f in stats.values() for r in RUNGS[:8]),
        "superhuman-stat": 16 in stats.values(),
        "no-die": 0 in stats.values(),
        "elective-rank": not any(
            all(map(int.__le__, electives, way, strict=False)) for way in ways
        ),
    }
    chosen = [{"name": f"e{n}", "class": "Mage", "rank": r} for n, r in enumerate(electives)]
    path = hero(stats=stats, rank=rank, rank_ups=["mp"] * (rank - 1), electives=chosen)
    assert set(codes(path)) == {code for code, applies in expected.items() if applies}
