"""Opens a few examples in the editor, and makes docs/images/editor.png from the browser."""

import io
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parent.parent
PICTURE = ROOT / "docs" / "images" / "editor.png"
CLASSES = ("warrior", "rogue", "hunter", "alchemist", "priest")
EXAMPLES = (
    *(f"classes/{name}.toml" for name in CLASSES),
    *("hero.toml", "party.toml", "monster.toml", "encounter.toml", "house/pack.toml"),
    *("art/maren.jpg", "art/vesper-owl.jpg"),
)
CHROMIUMS = ("chromium", "chromium-browser", "google-chrome")
IS_DRAWN = """() => document.querySelector("#pages img")?.naturalWidth > 0
    && [...document.querySelectorAll("#files img, #form img")].every(one => one.complete)"""
MOST_BYTES = 300_000


def copy_examples(folder: Path) -> None:
    for name in EXAMPLES:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / "examples" / name, folder / name)


def screenshot(link: str) -> bytes:
    """The Warrior, with her last elective taken off and another being chosen."""
    with sync_playwright() as playwright:
        path = next(filter(None, map(shutil.which, CHROMIUMS)), None)
        browser = playwright.chromium.launch(executable_path=path)
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        page.goto(link)
        page.locator("#files").get_by_role("button", name="Ushka").click()
        page.get_by_text("classes/warrior.toml").wait_for()
        electives = page.get_by_role("group", name="Electives")
        electives.get_by_role("button", name="Remove").last.click()
        electives.locator(".advice").wait_for()
        page.get_by_label("Add to Electives").fill("ho")
        page.locator("#offers [role=option]").first.wait_for()
        page.locator("#editing").evaluate("pane => pane.scrollTo(0, 0)")
        page.locator("#pages[aria-busy=false]").wait_for()
        page.wait_for_function(IS_DRAWN)
        page.wait_for_timeout(1000)  # for the new page to take the old one's place
        return page.screenshot()


with tempfile.TemporaryDirectory() as scratch:
    game = Path(scratch, "Bell Tower")
    copy_examples(game)
    command = [sys.executable, "-m", "sheetgen", "edit", str(game), "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            shot = screenshot(server.stdout.readline().strip() if server.stdout else "")
        finally:
            server.terminate()
whole = Image.open(io.BytesIO(shot)).convert("RGB")
whole.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=2, dither=Image.Dither.NONE).save(
    PICTURE, optimize=True
)
if PICTURE.stat().st_size > MOST_BYTES:
    sys.exit(f"{PICTURE.name} is larger than {MOST_BYTES // 1000} kB")
print(PICTURE.relative_to(ROOT))
