"""Runs sheetgen as a process of its own, and looks at the files that it leaves."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pypdfium2
import pytest
from pypdf import PdfReader
from support import hero, write

SHEETGEN = [sys.executable, "-m", "sheetgen"]
PATIENCE = 60  # seconds, after which something that should happen is taken not to
DICE = dict.fromkeys(("STR", "DEX", "INT", "PRE", "FOR"), "d6")

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals or a terminal")


def process(*words, env=None, command=SHEETGEN, **more):
    more = {"stdin": subprocess.DEVNULL, "timeout": PATIENCE, "encoding": "utf-8"} | more
    return subprocess.run(
        [*command, *map(str, words)], capture_output=True, env=os.environ | (env or {}), **more
    )


def heed_ctrl_c():
    """A test run in the background ignores it, and its children would too."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def terminal(*words):
    """A command at a terminal, to be typed at."""
    import pexpect

    arguments = [*SHEETGEN[1:], *map(str, words)]
    return pexpect.spawn(
        SHEETGEN[0],
        arguments,
        encoding="utf-8",
        codec_errors="replace",
        timeout=PATIENCE,
        preexec_fn=heed_ctrl_c,
    )


def finish(child):
    """The exit status of a command at a terminal, and the rest of what it showed."""
    rest = child.read()
    child.wait()
    return child.exitstatus, rest


def wait_until(is_so):
    deadline = time.monotonic() + PATIENCE
    while not is_so():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def monster(file="ogre.toml", **keys):
    return write(file, {"kind": "monster", "name": "Ogre", "stats": DICE} | keys)


def party(file="party.toml", names=("Ada", "Bran")):
    members = [hero(Path(file).with_name(f"{name.lower()}.toml"), name=name).name for name in names]
    return write(file, {"kind": "party", "name": "The Lost", "members": members})


def encounter(file="fight.toml"):
    monsters = [{"name": "Goblin", "count": 2}, {"name": "Wolf"}]
    keys = {"name": "Ambush", "packs": ["starter"], "notes": "Hidden pit", "monsters": monsters}
    return write(file, {"kind": "encounter"} | keys)


def made(folder="."):
    """The names of the files here that are not TOML, hidden ones too."""
    files = (path for path in Path(folder).rglob("*") if path.is_file())
    return sorted(p.relative_to(folder).as_posix() for p in files if p.suffix.lower() != ".toml")


def pages(path):
    """The text of each page, in small letters with single spaces."""
    with pypdfium2.PdfDocument(Path(path).read_bytes()) as pdf:
        return [" ".join(page.get_textpage().get_text_range().lower().split()) for page in pdf]


def text(path):
    return " ".join(pages(path))


def bookmarks(path):
    """The top level, as (title, page)."""
    pdf = PdfReader(path)
    marks = (mark for mark in pdf.outline if not isinstance(mark, list))
    return [(mark.title, pdf.get_destination_page_number(mark)) for mark in marks]


@pytest.fixture
def without_workers(monkeypatch):
    """`build` prints in this process, which saves starting WeasyPrint each time."""
    monkeypatch.setattr("sheetgen.cli.printing.cores", lambda: 0)
