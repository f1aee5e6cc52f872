"""Draws the pictures of docs/your-own-game.md from the TOML that the page shows.

A picture is of the files as they stand at that point of the page. A link with a title, as in
![…](images/game/slots.png "cargo"), shows only that block or value. The others are in WHOLE.
"""

import re
import tempfile
import tomllib
from collections.abc import Iterator, Mapping
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import pypdfium2
from PIL import Image, ImageOps

import sheetgen

DOCS = Path(__file__).parent.parent / "docs"
PAGE = DOCS / "your-own-game.md"
GAME, HERO = "skyships.toml", "wren.toml"
DPI, MARGIN, COLOURS = 120, 6, 16
MOST_BYTES = 30_000
BARE_PANEL = '[[panels]]\nheading = ""\nframed = false\n'

PART = re.compile(
    r"^```toml\n# (?P<how>Add to the top of |Add to |)(?P<file>\S+)\n(?P<lines>.*?)^```"
    r"|^```console\n(?P<commands>.*?)^```"
    r'|\]\((?P<picture>images/game/[\w-]+\.png)(?: "(?P<title>[^"]+)")?\)',
    re.MULTILINE | re.DOTALL,
)


class Whole(NamedTuple):
    file: str
    only: str
    dpi: int
    since: str = ""  # the title at which it begins
    until: str = ""  # the word above which it ends
    until_a_gap: bool = False  # it ends at the page's widest gap


WHOLE = {
    "start": Whole(HERO, "sheet", 90, until="Skills"),
    "cards": Whole(HERO, "cards", 75, until_a_gap=True),
    "stat-block": Whole("eel.toml", "sheet", 90, since="Cloud Eel"),
    "sheet": Whole(HERO, "sheet", 80),
}


def steps() -> Iterator[tuple[re.Match[str], dict[str, str]]]:
    """Each example and picture of the page, with the text of every file at that point."""
    files: dict[str, str] = {}
    for part in PART.finditer(PAGE.read_text(encoding="utf-8")):
        if name := part["file"]:
            old, new = files[name] if part["how"] else "", part["lines"]
            files = files | {name: new + old if "top" in part["how"] else old + new}
        yield part, files


def printed(files: Mapping[str, str], name: str, only: str) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        for one, text in files.items():
            Path(folder, one).write_text(text, encoding="utf-8")
        return sheetgen.render(Path(folder, name), only=only)


def drawn(page: Any, dpi: int) -> Image.Image:
    picture: Image.Image = page.render(scale=2 * dpi / 72).to_pil().reduce(2)
    return picture.convert("RGB")


def ink(picture: Image.Image) -> Image.Image:
    return picture.convert("L").point(lambda grey: 255 * (grey < 250))


def trimmed(picture: Image.Image) -> Image.Image:
    return ImageOps.expand(picture.crop(ink(picture).getbbox()), MARGIN, "white")


def above_the_widest_gap(picture: Image.Image) -> Image.Image:
    rows = [number for number, has_ink in enumerate(ink(picture).getprojection()[1]) if has_ink]
    last, _ = max(pairwise([*rows, picture.height]), key=lambda pair: pair[1] - pair[0])
    return picture.crop((0, 0, picture.width, last + 1))


def fenced(text: str, title: str) -> str:
    """The game, laid out so that three words mark where one block or value ends."""
    game = tomllib.loads(text)
    panels = [panel["name"] for panel in game.get("panels", ())]
    if title not in ("skills", "attacks", *game.get("lists", ()), *panels):
        text += f'{BARE_PANEL}name = "Shown"\nvalues = "{title}"\n'
        title = "Shown"
    for word in ("ABOVE", "BELOW", "BESIDE"):
        text += f'{BARE_PANEL}name = "{word}"\ntext = "{word}"\n'
    stacks = f'[["ABOVE", "{title}", "BELOW"], ["BESIDE"]]'
    return f"layout = [{{ widths = [3, 2], stacks = {stacks} }}]\n{text}"


def place_of(word: str, page: Any, dpi: int = DPI) -> tuple[int, int, int]:
    """The left, top and bottom of its first letter, in pixels."""
    text = page.get_textpage()
    index, _ = text.search(word, match_case=True).get_next()
    left, bottom, _, top = text.get_charbox(index)
    height, scale = page.get_height(), dpi / 72
    return round(left * scale), round((height - top) * scale), round((height - bottom) * scale)


def one_block(files: Mapping[str, str], title: str) -> Image.Image:
    with_fence = {**files, GAME: fenced(files[GAME], title)}
    with pypdfium2.PdfDocument(printed(with_fence, HERO, "sheet")) as pdf:
        left, _, top = place_of("ABOVE", pdf[0])
        _, bottom, _ = place_of("BELOW", pdf[0])
        right, _, _ = place_of("BESIDE", pdf[0])
        box = (left - MARGIN, top + MARGIN // 2, right - MARGIN, bottom - MARGIN // 2)
        return drawn(pdf[0], DPI).crop(box)


def whole(files: Mapping[str, str], what: Whole) -> Image.Image:
    with pypdfium2.PdfDocument(printed(files, what.file, what.only)) as pdf:
        picture = drawn(pdf[0], what.dpi)
        if what.since:
            _, top, bottom = place_of(what.since, pdf[0], what.dpi)
            return picture.crop((0, top - (bottom - top), picture.width, picture.height))
        if what.until:
            _, bottom, _ = place_of(what.until, pdf[0], what.dpi)
            return picture.crop((0, 0, picture.width, bottom - MARGIN // 2))
    return above_the_widest_gap(picture) if what.until_a_gap else picture


def save(picture: Image.Image, path: Path) -> None:
    path.parent.mkdir(exist_ok=True)
    few_colours = trimmed(picture).quantize(COLOURS, Image.Quantize.MAXCOVERAGE, kmeans=4)
    few_colours.save(path, optimize=True)
    if path.stat().st_size >= MOST_BYTES:
        raise SystemExit(f"{path} is over {MOST_BYTES:,} bytes. Lower its dpi.")
    print(path.relative_to(DOCS.parent))


def main() -> None:
    for part, files in steps():
        if part["picture"]:
            path, title = DOCS / part["picture"], part["title"]
            save(one_block(files, title) if title else whole(files, WHOLE[path.stem]), path)


if __name__ == "__main__":
    main()
