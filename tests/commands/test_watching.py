"""`build --watch`."""

import errno
import os
from pathlib import Path

import pytest
from commanding import finish, party, posix_only, terminal, text
from PIL import Image
from pypdf import PdfReader
from support import hero, write

from sheetgen.output.worker_pool import WorkerPool
from sheetgen.pipeline import watching
from sheetgen.pipeline.building import BuildRequest, Written
from sheetgen.pipeline.targets import Destination
from sheetgen.schema.options import read_options


def pack(file, words):
    return write(file, {"kind": "pack", "traits": [{"name": "Lucky", "text": words}]})


def portrait(colour):
    Path("art").mkdir(exist_ok=True)
    Image.new("RGB", (60, 80), colour).save("art/.new.png")
    os.replace("art/.new.png", "art/face.png")


@posix_only
def test_a_change_to_anything_that_was_used_prints_again():
    party()
    pack("packs/ours.toml", "first")
    portrait("red")
    write("look/styles/custom.css", "")
    uses = {"packs": ["packs/ours.toml"], "traits": ["Lucky"], "portrait": "art/face.png"}
    hero("ada.toml", name="Ada", **uses)
    child = terminal("build", "party.toml", "--watch", "--templates", "look", "-j", 1)

    def rebuilt(is_up_to_date):
        """One save may be seen as two, so this waits for the build that has it all."""
        child.expect("Wrote party.pdf")
        while not is_up_to_date():
            child.expect("Wrote party.pdf")

    def has_a_blue_picture():
        images = (one.image for page in PdfReader("party.pdf").pages for one in page.images)
        return any(image.convert("RGB").getpixel((9, 9))[2] > 200 for image in images)

    with child:
        rebuilt(lambda: "first" in text("party.pdf"))
        os.replace(pack("packs/ours.tmp", "second"), "packs/ours.toml")
        rebuilt(lambda: "second" in text("party.pdf"))
        Path("bran.toml").unlink()
        child.expect("missing-file")
        write("bran.toml", "name = ")
        child.expect("syntax")
        hero("bran.toml", name="Wren")
        rebuilt(lambda: "wren" in text("party.pdf"))
        portrait("blue")
        rebuilt(has_a_blue_picture)
        write("look/blocks/footer.html", "{{ nonsense }}")
        child.expect("footer.html:1")
        write("look/blocks/footer.html", "<p>our table</p>")
        rebuilt(lambda: "our table" in text("party.pdf"))
        child.sendintr()
        status, rest = finish(child)
    assert (status, rest.split()[-1]) == (130, "Stopped.")


@pytest.fixture
def watch(monkeypatch):
    """Watches in this process. Before each look, the next step is taken; None does nothing."""

    def watch(path, *steps, templates=None):
        to_do, told = iter(steps), []

        def looks(_):
            for step in to_do:
                yield step and step()
            raise KeyboardInterrupt

        monkeypatch.setattr(watching, "_looks", looks)
        flags = read_options({"format": "html"})
        order = BuildRequest([Path(path)], Destination(), flags, templates=templates)
        with pytest.raises(KeyboardInterrupt), WorkerPool(0) as pool:
            watching.watch(order, pool, told.append)
        return [one.path.name if isinstance(one, Written) else one.code for one in told]

    return watch


def test_a_new_file_in_a_watched_folder_is_printed(watch):
    hero("a.toml")
    assert watch(".", None, lambda: hero("b.toml"), None) == ["a.html", "a.html", "b.html"]


def test_its_own_output_and_an_editors_swap_file_are_no_change(watch):
    steps = None, lambda: write(".hero.toml.swp", "x"), lambda: hero(name="Wren"), None, None
    assert watch(hero(), *steps, templates=Path()) == ["hero.html"] * 2


def test_a_locked_output_is_told_once_and_tried_until_it_is_free(watch, monkeypatch):
    def refuse(*_):
        raise OSError(errno.EACCES, "Permission denied")

    replace = os.replace
    monkeypatch.setattr(os, "replace", refuse)
    steps = [*[None] * 12, lambda: monkeypatch.setattr(os, "replace", replace), *[None] * 12]
    assert watch(hero(), *steps) == ["write", "hero.html"]


def test_it_goes_on_looking_where_the_system_cannot_watch(monkeypatch):
    def refuse(*_, **__):
        raise OSError("OS file watch limit reached")

    monkeypatch.setattr("watchfiles.watch", refuse)
    monkeypatch.setattr(watching, "_LOOK_EVERY_MS", 0)
    looks = watching._looks({})
    assert [next(looks) for _ in range(3)] == [None] * 3
