"""Files of format 1, which every later release must read alike. Add files here; change none."""

import json
from pathlib import Path

import pytest
from support import run

import sheetgen

HERE = Path(__file__).parent


def ladder(name, numbers, **attacks):
    names = ("STR", "DEX", "INT", "PRE", "FOR", "REF", "Defense", "AP", "HP", "MP")
    typed = [int(word) if word.isdigit() else word for word in numbers.split()]
    lines = {key.replace("_", " "): die for key, die in attacks.items()}
    return name, dict(zip(names, typed, strict=True)), lines


ISOLDE = ladder(
    "Isolde Marsh", "D8 D10 D6 D6 D10 D8 D12 4 15 9", Punt_Pole="D12", Gaff="D10", Unarmed="D6"
)
KEEPER = ladder("Lock Keeper", "D4 D4 D8 D4 D6 D6 D3 2 3 0", Unarmed="D2")
OTTER = ladder("Otter", "D3 D10 D6 D4 D6 D8 D3 3 4 1", Bite="D4")
KING = ladder("Otter King", "D3 D10 D6 D4 D10 D8 D8 3 15 3", Bite="D4")
WREN = {
    "Brawn": 6,
    "Brawn Check": "2d6",
    "Brawn Effect": "1d6",
    "Finesse": 7,
    "Finesse Check": "2d8-1",
    "Finesse Effect": "1d6+1",
    "Savvy": 5,
    "Savvy Check": "2d6-1",
    "Savvy Effect": "1d4+1",
    "Nerve": 9,
    "Nerve Check": "2d10-1",
    "Nerve Effect": "1d8+1",
    "Hit Points": 10,
    "Mana Points": 9,
    "Divinity Points": 11,
}
STROKE = {"Arm": 15, "Eye": 9, "Arm Mod": 2, "Eye Mod": -1, "Wind": 19}
EXPECTED = {
    "hero": [ISOLDE],
    "npc": [KEEPER],
    "monster": [KING],
    "party": [ISOLDE, KEEPER],
    "encounter": [OTTER, KING],
    "pack": [OTTER],
    "system": [],
    "brawn": [("Sister Wren", WREN, {})],
    "rower": [("Stroke", STROKE, {"Oar": "1d8+2"})],
}


@pytest.mark.parametrize("path", sorted(HERE.glob("*.toml")), ids=lambda path: path.stem)
def test_a_format_1_file_keeps_its_numbers(path):
    result = run("show", "--json", path)
    assert (result.exit_code, result.stderr) == (0, "")
    assert [
        (one["name"], one["values"], {line["name"]: line["die"] for line in one["attacks"]})
        for one in map(json.loads, result.stdout.splitlines())
    ] == EXPECTED[path.stem]


def test_the_encounter_keeps_its_party_and_its_shared_mastery():
    fight = sheetgen.load(HERE / "encounter.toml")
    assert [one.name for one in fight.members] == ["Isolde Marsh", "Lock Keeper"]
    assert [pool.amount for pool in fight.shared] == [6]
