"""Draws docs/images/icons.png: every bundled icon, above its name."""

import io
from pathlib import Path

import resvg_py
from PIL import Image, ImageDraw, ImageFont

from sheetgen import resources

ROOT = Path(__file__).parent.parent
ACROSS, SIDE, WIDTH, HEIGHT = 11, 60, 104, 92
GREYS = 16


def drawn(path: Path) -> Image.Image:
    png = resvg_py.svg_to_bytes(svg_path=str(path), width=SIDE, height=SIDE, background="white")
    return Image.open(io.BytesIO(bytes(png)))


def main() -> None:
    icons = sorted(resources.drawings([resources.TEMPLATES], "icons").items())
    chart = Image.new("L", (ACROSS * WIDTH, -(-len(icons) // ACROSS) * HEIGHT), "white")
    pen = ImageDraw.Draw(chart)
    font = ImageFont.truetype(resources.FONTS / "AlegreyaSans-Regular.ttf", 15)
    for number, (name, path) in enumerate(icons):
        middle, top = number % ACROSS * WIDTH + WIDTH // 2, number // ACROSS * HEIGHT + 4
        chart.paste(drawn(path), (middle - SIDE // 2, top))
        pen.text((middle, top + SIDE + 2), name, "black", font, anchor="ma")
    target = ROOT / "docs" / "images" / "icons.png"
    chart.quantize(GREYS).save(target, optimize=True)
    print(target.relative_to(ROOT))


if __name__ == "__main__":
    main()
