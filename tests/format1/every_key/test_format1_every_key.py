"""Every key of format 1, in files that later releases must read alike. Add files; change none."""

import pkgutil
import shutil
import sys
from importlib import import_module
from pathlib import Path

import pytest
import xlsxwriter
from paper import all_text, printed, squeezed
from support import run

import sheetgen
from sheetgen.names import fold
from sheetgen.rules.odds import odds_of
from sheetgen.schema.tables import Table

HERE = Path(__file__).parent
VESTRY = {
    "Spring": [("Name", "Price"), ("Candle Ends", "2 silver")],
    "Summer": [("Name", "Price"), ("Straw Hat", "3 silver")],
    "Autumn": [("Name", "Price"), ("Old Hassock", "4 silver")],
}


def copy_of_the_frozen_set(folder):
    """The copy has the workbook that stall.toml names."""
    shutil.copytree(HERE.parent, folder, ignore=shutil.ignore_patterns("*.py", "__pycache__"))
    with xlsxwriter.Workbook(folder / HERE.name / "vestry.xlsx") as book:
        for name, rows in VESTRY.items():
            tab = book.add_worksheet(name)
            for number, row in enumerate(rows):
                tab.write_row(number, 0, row)
    return folder


@pytest.fixture(scope="module")
def here(tmp_path_factory):
    return copy_of_the_frozen_set(tmp_path_factory.mktemp("frozen") / "set") / HERE.name


@pytest.mark.parametrize("name", sorted(path.name for path in HERE.glob("*.toml")))
def test_a_file_checks_with_no_error_or_warning(here, name):
    result = run("check", "--strict", here / name)
    assert (result.exit_code, result.stderr) == (0, "")


def ladder(name, numbers, attacks):
    names = ("STR", "DEX", "INT", "PRE", "FOR", "REF", "Defense", "AP", "HP", "MP")
    return name, dict(zip(names, numbers.split(), strict=True)), attacks


def numbers_of(creature, *names):
    values = {name: str(creature.values[name]) for name in names or creature.values}
    attacks = {line.label: " ".join(map(str, line.cells)).strip() for line in creature.attacks}
    return creature.name, values, attacks


def test_the_ladder_heroes_keep_their_numbers():
    """By the house rules, REF is the higher die, fists are at +0 and no armor is at -1."""
    odile, tobit = sheetgen.load(HERE / "ringers.toml").members
    swings = {"Clapper": "D10 D10", "Clapper (in time)": "D12 D12", "Unarmed": "D8 D8"}
    assert numbers_of(odile) == ladder(
        "Odile Varn", "D8 D4 D8 D10 D8 D8 D8 2 9 12", swings | {"Sling": "D3"}
    )
    pair = {"Spade": "D8 D8", "Grave Knife": "D6 D6", "Spade + Grave Knife (paired)": "D12 D12"}
    assert numbers_of(tobit) == ladder(
        "Tobit Crake", "D8 D4 D6 D6 D6 D6 D6 2 6 6", pair | {"Unarmed": "D8 D8"}
    )
    assert [numbers_of(bird) for one in (odile, tobit) for bird in one.companions] == [
        ladder("Jackdaw", f"D2 D8 D4 D4 D4 D8 D3 3 {hp} 0", {"Beak": "D4 D4"}) for hp in (2 + 3, 2)
    ]
    assert odile.values["HP"].left == 9 - 3


def test_the_ladder_monsters_keep_their_numbers():
    fight, mother = sheetgen.load(HERE / "loft.toml"), sheetgen.load(HERE / "mother.toml")
    stone, talons = "D10 D4 D4 D6 D8 D4 D10 2", {"Talons": "D10 D10"}
    assert [numbers_of(one) for one in (*fight.creatures, mother)] == [
        ladder("Gargoyle", f"{stone} 8 2", talons | {"Piercing Shriek": "D8"}),
        ladder("Old Spout", f"{stone} 12 2", talons),
        ladder("Jackdaw", "D2 D10 D8 D4 D6 D10 D4 3 3 1", {"Unarmed": "D2 D2"}),
        ladder("The Thief", "D4 D4 D4 D4 D4 D4 D3 2 2 0", {"Rope Dart": "D4"}),
        ladder("Gargoyle Mother", f"{stone} 16 2", talons | {"Piercing Shriek": "D8"}),
    ]
    assert [pool.amount for pool in fight.shared] == [2 + 2 + 1 + 1]


def test_the_invented_games_keep_their_numbers():
    fight = sheetgen.load(HERE / "tunnel.toml")
    [perrin], [stowaway, wisp] = fight.members, fight.creatures
    expected = {"Cover": 10, "Padding": 1, "Steam": 12, "Whistles": 5, "Wage": 1800, "Delay": 1}
    assert {name: perrin.values[name].amount for name in expected} == expected
    assert numbers_of(perrin)[2] == {"Coal Shovel": "+8 1d6+1", "Flare": "+2 1d4+1"}
    assert [numbers_of(one, "Cover", "Steam", "Menace")[1:] for one in (stowaway, wisp)] == [
        ({"Cover": "9", "Steam": "14", "Menace": "8 of 12"}, {}),
        ({"Cover": "12", "Steam": "6", "Menace": "3 of 12"}, {"Flare": "+4 1d4"}),
    ]
    assert [pool.amount for pool in fight.shared] == [3 + 2]
    pim = sheetgen.load(HERE / "pim.toml")
    assert [pim.values[name].amount for name in ("Legs Edge", "Wits Edge")] == [2, -1]


def test_the_invented_game_keeps_its_odds():
    """On a d12, Perrin needs a 2 or a 5, and his foes a 7. A 12 rolls the dice twice."""
    odds = odds_of(sheetgen.load(HERE / "tunnel.toml"))
    assert (odds.party.chance, odds.foes.chance) == pytest.approx(((11 + 8) / 24, 6 / 12))
    assert odds.party.damage == pytest.approx(19 / 24 * 4.5 + 3.5 / 12)
    through_the_coat = [(5 * (die - 1) + (2 * die - 1)) / 12 for die in (3.5, 2.5)]
    assert odds.foes.damage == pytest.approx(sum(through_the_coat))


def lacking(pages, *phrases):
    text = squeezed(all_text(pages)).casefold()
    return [phrase for phrase in phrases if squeezed(phrase).casefold() not in text]


def test_the_class_prints_its_panels():
    pages = printed(HERE / "odile.toml", only=["sheet"])
    assert not lacking(
        pages,
        *("To hand", "Pebbles", "Toll", "Roll PRE D10 to wake the parish", "Home tower", "Tenor"),
        *("Parish Saint Orrin", "Owed to", "The chandler", "Never ring backwards", "Jackdaw"),
        *("Darksight", "disadvantage by ear", "not equipped", "The Belfry (unofficial)"),
    )
    assert pages[0].find("Sling").left < pages[0].find("Clapper").left


def test_the_invented_game_prints_its_lists_and_values():
    pages = printed(HERE / "perrin.toml", only=["sheet"])
    assert not lacking(
        pages,
        *("Sorter 2 / Guard 1", "Grade 3", "Head of Steam", "Whistles", "Favours", "1,800 d."),
        *("Sworn", "Saltings", "Scalded", "Tricks of the trade", "Take one at each even grade"),
        *("Second Delivery", "30 yards", "Mailbag", "Pocket Sealed Writ", "Coast Road 5"),
    )
    assert lacking(pages, "Dread", "Years", "Money") == ["Dread", "Years", "Money"]


def test_players_see_only_the_disguises():
    pages = printed(HERE / "loft.toml", players=True)
    assert not lacking(pages, "Up the Ladder", "Stone Saint", "Its hands are folded", "A Curate")
    secrets = ["Ambush", "Gargoyle", "Old Spout", "Thief", "North parapet"]
    assert lacking(pages, *secrets) == secrets


def test_the_shop_reads_only_the_tabs_that_it_names(here):
    goods = [(one.name, one.price) for one in sheetgen.load(here / "stall.toml").things]
    assert goods == [
        ("Candle Ends", "2 silver"),
        ("Old Hassock", "4 silver"),
        ("Clapper", "9 silver"),
    ]


def kinds_of(table):
    """Less those that are made for a game's own lists, which no module holds."""
    for kind in table.__subclasses__():
        module = sys.modules[kind.__module__]
        if module.__name__.startswith("sheetgen.") and vars(module).get(kind.__name__) is kind:
            yield kind
            yield from kinds_of(kind)


def declared_keys():
    """Each key under each of its names, with the table that declares it."""
    for package in map(import_module, ("sheetgen.schema", "sheetgen.games.ladder")):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            import_module(module.name)
    return {
        (declarer(kind, attribute), fold(name)): name
        for kind in kinds_of(Table)
        for attribute, key in kind.KEYS.items()
        for name in (key.name, key.other_name)
        if name
    }


def declarer(kind, attribute):
    return next(one for one in kind.__mro__ if attribute in vars(one).get("_declared", ()))


def test_every_declared_key_is_in_a_frozen_file(tmp_path, monkeypatch):
    """A key counts only in its own table: a weapon's `bonus` does not stand for armor's."""
    declared, tables, make = declared_keys(), [], Table.__init__

    def make_and_note(table, **values):
        make(table, **values)
        if values.get("places") == {}:  # about to be read, and not merged from others
            tables.append(table)

    monkeypatch.setattr(Table, "__init__", make_and_note)
    folder = copy_of_the_frozen_set(tmp_path / "set")  # of which no game is cached
    for path in sorted(folder.rglob("*.toml")):
        sheetgen.load(path)
    used = {
        (declarer(type(table), attribute), fold(str(place.steps[-1])))
        for table in tables
        for attribute, place in table.places.items()
        if attribute in table.KEYS and Path(place.source.path).resolve().is_relative_to(folder)
    }
    unused = sorted(f"{key[0].__name__}.{declared[key]}" for key in declared.keys() - used)
    assert not unused, f"Add a file to tests/format1 that uses {', '.join(unused)}"
