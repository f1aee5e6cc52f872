"""The editor as its users meet it: a real server on loopback, and a real Chromium."""

import io
import os
import shutil
import subprocess
import sys
import tomllib
from contextlib import contextmanager
from pathlib import Path

import pypdfium2
from playwright.sync_api import sync_playwright

CHROMIUMS = ("chromium", "chromium-browser", "google-chrome")
IS_SETTLED = """() => document.querySelector("#form").ariaBusy === "false" """
IS_DRAWN = """() => {
    const pages = document.querySelector("#pages"), first = pages.firstElementChild;
    return pages.ariaBusy === "false" && first?.complete && first.naturalWidth > 0;
}"""


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        path = next(filter(None, map(shutil.which, CHROMIUMS)), None)
        yield playwright.chromium.launch(executable_path=path)


@contextmanager
def served(*words, command=(sys.executable, "-m", "sheetgen"), env=None):
    """Gives the process, and the first line that it printed."""
    asked = [*command, "edit", *map(str, words), "--no-browser"]
    env = os.environ | (env or {})
    with subprocess.Popen(asked, stdout=subprocess.PIPE, text=True, env=env) as server:
        try:
            yield server, server.stdout.readline().strip()
        finally:
            server.terminate()


class Editor:
    """One tab. Controls are found by their roles and labels, as a screen reader finds them."""

    def __init__(self, browser, link, server=None, width=1440):
        self.link, self.server, self.faults, self.requests = link, server, [], []
        self.page = browser.new_page(viewport={"width": width, "height": 900})
        self.page.set_default_timeout(30_000)
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", self._hear)
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.goto(link)
        self.settle()

    def _hear(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    def settle(self):
        self.page.wait_for_function(IS_SETTLED)

    def field(self, label, within=None):
        found = (within or self.page).get_by_label(label, exact=True)
        return found.and_(self.page.locator("input, textarea, select")).first

    def button(self, name):
        return self.page.get_by_role("button", name=name).first

    def section(self, name):
        return self.page.get_by_role("group", name=name, exact=True).first

    @property
    def dialog(self):
        return self.page.get_by_role("dialog")

    def press(self, name):
        self.button(name).click()
        self.settle()

    def type(self, label, words, within=None):
        self.field(label, within).fill(words)
        self.settle()

    def option(self, name):
        return self.page.locator("#offers").get_by_role("option", name=name).first

    def pick(self, label, typed, name=None):
        self.field(label).fill(typed)
        self.option(name or typed).click()
        self.settle()

    def picture(self):
        """The first page's picture, once it is drawn."""
        self.settle()
        self.page.wait_for_function(IS_DRAWN)
        source = self.page.locator("#pages img").first.get_attribute("src")
        return self.page.request.get(self.link + source).body()

    def download(self):
        with self.page.expect_download() as started:
            self.press("Download")
        return Path(started.value.path()).read_bytes()


def saved(name="hero.toml"):
    return tomllib.loads(Path(name).read_text("utf-8-sig"))


def words_in(pdf):
    with pypdfium2.PdfDocument(io.BytesIO(pdf)) as pages:
        return " ".join(" ".join(one.get_textpage().get_text_range().split()) for one in pages)
