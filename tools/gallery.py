"""Builds the examples, and makes the pictures in docs/images from their pages."""

import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import icon_chart
import pypdfium2
from PIL import Image, ImageOps

import sheetgen

ROOT = Path(__file__).parent.parent
CLASSES = "warrior rogue hunter paladin alchemist monk warlock druid priest mage"
GAP = 10


def page(example: str, number: int = 1, dpi: int = 75, **options: Any) -> Image.Image:
    """`example` may be several, with spaces between, which are then one PDF."""
    files = [ROOT / "examples" / f"{name}.toml" for name in example.split()]
    with tempfile.TemporaryDirectory() as folder:
        [written] = sheetgen.build(files, Path(folder) / "pages.pdf", **options)
        with pypdfium2.PdfDocument(written.path) as pdf:
            picture = pdf[number - 1].render(scale=2 * dpi / 72).to_pil().reduce(2)
    return ImageOps.expand(picture, 1, "#b0b0b0")


def save(name: str, pages: Sequence[Image.Image], across: int) -> None:
    width, height = (side + GAP for side in pages[0].size)
    rows = -(-len(pages) // across)
    sheet = Image.new("RGB", (across * width - GAP, rows * height - GAP), "white")
    for number, picture in enumerate(pages):
        sheet.paste(picture, (number % across * width, number // across * height))
    path = ROOT / "docs" / "images" / f"{name}.png"
    sheet.save(path, optimize=True)
    print(path.relative_to(ROOT))


save("hero", [page("hero", 1, 100), page("hero", 2, 100)], 2)
save("classes", [page(f"classes/{name}", dpi=48) for name in CLASSES.split()], 5)
cards = [page("classes/mage", side, only="cards", backs="duplex") for side in (1, 2)]
save("cards", [*cards, page("classes/hunter", only="cards", theme="mono")], 3)
save("gm", [page("party"), page("encounter"), page("monster")], 3)
evening = [
    page("campaign/letter campaign/notice"),
    page("campaign/map"),
    page("campaign/party campaign/weir", only="standees"),
]
save("evening", evening, 3)
save("games", [page(one) for one in ("5e/fighter", "fate/hero", "blades/hero", "cairn/hero")], 4)
icon_chart.main()
