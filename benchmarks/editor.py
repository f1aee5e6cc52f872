"""Times the editor in a real Chromium. Prints "took" and the seconds.

Give "first" or "keystroke", and a file. The browser is already running, as a user's is.
"""

import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

SHEETGEN = str(Path(sys.executable).with_name("sheetgen"))
IS_DRAWN = '() => document.querySelector("#pages img")?.naturalWidth > 0'
# From when the change is sent, which ends the typing delay, to the frame that shows its page.
TIME_THE_NEXT_PAGE = """() => {
    window.took = new Promise(done => {
        document.querySelector("#pages img").addEventListener("load", async event => {
            await event.target.decode();
            await new Promise(requestAnimationFrame);
            const requests = performance.getEntriesByType("resource");
            const sent = requests.findLast(one => one.name.endsWith("/change")).startTime;
            done((performance.now() - sent) / 1000);
        }, { once: true });
    });
}"""


def keystroke(page: Page, key: str) -> float:
    page.wait_for_timeout(400)
    page.evaluate(TIME_THE_NEXT_PAGE)
    page.keyboard.press(key)
    return float(page.evaluate("() => window.took"))


def main() -> None:
    job, file = sys.argv[1], Path(sys.argv[2])
    before = file.read_bytes()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        page.wait_for_timeout(1000)
        start = time.perf_counter()
        command = [SHEETGEN, "edit", str(file), "--no-browser"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout
                page.goto(server.stdout.readline(), wait_until="commit")
                page.wait_for_function(IS_DRAWN)
                seconds = time.perf_counter() - start
                if job == "keystroke":
                    page.get_by_label("Name", exact=True).first.press("End")
                    seconds = statistics.median(keystroke(page, key) for key in "abcde")
            finally:
                server.terminate()
    file.write_bytes(before)
    print("took", seconds)


if __name__ == "__main__":
    main()
