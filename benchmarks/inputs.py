"""Makes the files that the benchmark builds, in the folder given."""

import csv
import random
import shutil
import sys
from pathlib import Path

from PIL import Image

from sheetgen.authoring import creating
from sheetgen.games.choosing import Chance

EXAMPLES = Path(__file__).parent.parent / "examples"
CLASSES = "Warrior Rogue Hunter Paladin Alchemist Monk Warlock Druid Priest Mage"
SIX = '["Goblin", "Wolf", "Bandit", "Skeleton", "Dire Wolf", "Bog Ogre"]'
WORDS = "the lantern gutters and every shadow in the long hall leans toward whoever speaks first"


def _hero(path: Path, number: int, rank: int) -> None:
    request = creating.NewFileRequest(str(path), None, CLASSES.split()[number % 10], rank, None, ())
    creating.hero(request, Chance(number))


def _bestiary(path: Path, count: int) -> None:
    bases = SIX.strip("[]").split(", ")
    monsters = (
        f'{{ name = "Beast {n}", base = {bases[n % 6]}, rank = {n % 8} }},' for n in range(count)
    )
    head = 'kind = "pack"\nname = "Beasts"\npacks = ["starter"]\nmonsters = ['
    path.write_text("\n".join([head, *monsters, "]"]))


def _spreadsheet(path: Path, count: int) -> None:
    chance = random.Random(2)
    rows = [["Name", "Rank", "STR", "DEX", "INT", "PRE", "FOR", "Weapons", "Description"]]
    for number in range(count):
        dice = chance.choices(["d4", "d6", "d8", "d10"], k=5)
        words = " ".join(chance.choices(WORDS.split(), k=12))
        weapon = chance.choice(["Knife", "Mace", "Short Bow"])
        rows.append([f"Beast {number}", str(number % 8), *dice, weapon, words])
    with path.open("w", newline="") as file:
        csv.writer(file).writerows(rows)


def _long_texts(path: Path, plain: str, abilities: int) -> None:
    words = random.Random(1).choices(WORDS.split(), k=1000)
    tables = (
        f'\n[[abilities]]\nname = "Saga {n}"\ntext = "{" ".join(words)}"\n'
        for n in range(abilities)
    )
    path.write_text(plain + "".join(tables))


def _make(folder: Path) -> None:
    shutil.copytree(EXAMPLES, folder / "examples", ignore=shutil.ignore_patterns("*.pdf"))
    for number in range(60):
        _hero(folder / "sixty" / f"{number:02}.toml", number, number % 4 + 1)
    for number in range(6):
        _hero(folder / "six" / f"{number}.toml", number, 2)
    (folder / "crowd").mkdir()
    for number in range(200):
        shutil.copy(
            folder / "six" / f"{(number + 3) % 6}.toml", folder / "crowd" / f"{number}.toml"
        )
    members = ", ".join(f'"six/{number}.toml"' for number in range(6))
    (folder / "party.toml").write_text(f'kind = "party"\nname = "Six"\nmembers = [{members}]')
    encounter = f'kind = "encounter"\nname = "Six"\npacks = ["starter"]\nmonsters = {SIX}'
    (folder / "monsters.toml").write_text(encounter)
    _bestiary(folder / "bestiary-30.toml", 30)
    for count in (300, 5000):
        _spreadsheet(folder / f"bestiary-{count}.csv", count)
    plain = (folder / "six" / "3.toml").read_text()
    for count in (1, 10):
        _long_texts(folder / f"long-{count}.toml", plain, count)
    with Image.open(EXAMPLES / "art" / "maren.jpg") as picture:
        picture.resize((3000, 4000)).save(folder / "photo.jpg", quality=92)
    (folder / "photo.toml").write_text(f'portrait = "photo.jpg"\n{plain}')
    (folder / "full.toml").write_text(f'notes = "{WORDS * 12}"\n{plain}')
    (folder / "greek.toml").write_text(f'player = "Ωμέγα Nguyễn"\n{plain}', encoding="utf-8")


if __name__ == "__main__":
    _make(Path(sys.argv[1]))
