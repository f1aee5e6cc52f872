"""One file printed by several workers, and what becomes of the workers."""

import gc
import os
import signal
import subprocess
import sys
from pathlib import Path

import pypdfium2
import pytest
from commanding import DICE, monster, pages, process, text, wait_until
from PIL import Image
from pypdf import PdfReader
from support import hero, write

import sheetgen
from sheetgen.games.bundled import new_loader
from sheetgen.output.weasy import printing
from sheetgen.output.worker_pool import WorkerPool
from sheetgen.pipeline import stages
from sheetgen.pipeline.building import Build, BuildRequest, Written
from sheetgen.pipeline.targets import Destination
from sheetgen.problems import ProblemError
from sheetgen.schema.options import Options, read_options

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="looks for the workers in /proc")


@pytest.fixture(scope="module")
def pool():
    with WorkerPool(3) as started:
        started.expect(3)
        yield started


@pytest.fixture
def small_shares(monkeypatch):
    """A file of a few pages is then shared between all three workers."""
    monkeypatch.setattr("sheetgen.output.submitting._LEAST_SHARE", 1000)


def rendered(path, pool, templates=None, **options):
    return stages.render(path, new_loader(templates), read_options(options), pool)


def pixels(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        return [page.render(scale=0.7).to_pil().tobytes() for page in document]


def outline(reader, marks):
    return [
        outline(reader, mark)
        if isinstance(mark, list)
        else (mark.title, reader.get_destination_page_number(mark), round(mark.top))
        for mark in marks
    ]


def assert_as_one_worker_prints(path, pool, **more):
    [alone], [shared] = rendered(path, WorkerPool(0), **more), rendered(path, pool, **more)
    assert shared.data != alone.data  # it has the fonts of each worker
    assert pixels(shared.data) == pixels(alone.data)
    first, second = write("alone.pdf", alone.data), write("shared.pdf", shared.data)
    assert pages(second) == pages(first)
    first, second = PdfReader(first), PdfReader(second)
    assert outline(second, second.outline) == outline(first, first.outline)
    assert second.metadata.title == first.metadata.title
    return second


def bestiary(count=20, words="It waits in the reeds. "):
    monsters = [
        {"name": f"Beast {number:02}", "stats": DICE, "tactics": words * (1 + number % 5)}
        for number in range(count)
    ]
    return write("beasts.toml", {"kind": "pack", "name": "Beasts", "monsters": monsters})


def test_a_lone_heros_sheet_and_cards_are_printed_apart_and_joined(pool):
    pdf = assert_as_one_worker_prints(hero(packs=["starter"]), pool, backs="duplex")
    assert pdf.viewer_preferences.duplex == "/DuplexFlipLongEdge"
    assert len(pdf.pages) == 4


def test_a_portrait_does_not_make_a_sheet_long_enough_to_share(pool, monkeypatch):
    Image.effect_noise((900, 900), 90).save("face.png")
    jobs, submit = [], pool.submit
    monkeypatch.setattr(pool, "submit", lambda job, **more: jobs.append(job) or submit(job, **more))
    build = Build(BuildRequest([hero(portrait="face.png")], Destination(), Options()), pool)
    assert [type(event) for event in build.run()] == [Written]
    assert len(jobs[0].html) > 60_000
    assert not any(job.share for job in jobs)


def test_a_shared_booklet_has_every_monster_once_on_the_page_that_its_index_gives(
    pool, small_shares
):
    assert_as_one_worker_prints(bestiary(), pool)
    _, *inside = pages("shared.pdf")
    for name in (f"beast {number:02}" for number in range(20)):
        page = next(number for number, words in enumerate(inside, 2) if name in words)
        assert " ".join(inside).count(name) == 2
        assert f"{name} {page}" in inside[-1].replace(" rank 1", "")


def test_a_shared_deck_keeps_its_backs_and_a_users_backgrounds(pool, small_shares):
    write("look/styles/custom.css", ".card-text { background: #ffd }")
    options = {"only": ["cards"], "backs": "duplex", "templates": Path("look")}
    assert len(assert_as_one_worker_prints(bestiary(), pool, **options).pages) == 6


def test_a_letter_that_no_font_has_is_an_error_in_any_share(pool, small_shares):
    path = bestiary()
    path.write_text(path.read_text().replace("Beast 17", "Beast \U0010fffd"), "utf-8")
    with pytest.raises(ProblemError, match="U\\+10FFFD"):
        rendered(path, pool)


def family(parent):
    """The ids of a process's children and of theirs, with any that are not yet reaped."""
    tasks = Path(f"/proc/{parent}/task").glob("*/children")
    children = [int(word) for task in tasks for word in task.read_text().split()]
    return {*children, *(one for child in children for one in family(child))}


@linux_only
def test_a_worker_that_dies_is_an_error_and_is_replaced_and_none_is_left_behind():
    before = family(os.getpid())
    path = write("note.toml", {"kind": "handout", "name": "Note", "text": "Come at dusk."})
    with WorkerPool(1) as pool:
        pool.expect(1)
        [first] = family(os.getpid()) - before
        wait_until(lambda: family(first))
        [twin] = family(first)
        os.kill(twin, signal.SIGKILL)
        rendered(path, pool)
        os.kill(first, signal.SIGKILL)
        for _ in (first, twin):
            with pytest.raises(ProblemError, match="stopped short"):
                rendered(path, pool)
        [made] = rendered(path, pool)
        new = family(os.getpid()) - before - {first}
    assert "come at dusk" in pages(write("note.pdf", made.data))[0]
    assert len(new) == 2
    assert not any(Path(f"/proc/{one}").exists() for one in (first, *new))


@linux_only
def test_a_build_needs_no_standard_input():
    write("note.toml", {"kind": "handout", "name": "Note", "text": "Come at dusk."})
    command = '"$0" -m sheetgen build note.toml <&-'
    subprocess.run(["sh", "-c", command, sys.executable], check=True, capture_output=True)
    assert "come at dusk" in pages("note.pdf")[0]


def test_a_worker_imports_the_font_subsetter_only_for_a_font_that_needs_it():
    listing = "import sys; sys.addaudithook(lambda event, details: event == 'import' and "
    listing += "details[0] == 'fontTools.subset' and open('subsetter', 'w').close())"
    write("site/sitecustomize.py", listing)
    env = {"PYTHONPATH": str(Path("site").resolve())}
    if "HarfBuzz-Subset is installed" not in process("doctor").stdout:
        pytest.skip("every font needs it")
    assert process("build", monster(), env=env).returncode == 0
    assert not Path("subsetter").exists()

    no_library = "import cffi; opens = cffi.FFI.dlopen\ncffi.FFI.dlopen = lambda ffi, name, *more: "
    no_library += "opens(ffi, name.replace('subset', 'absent'), *more)"
    write("site/sitecustomize.py", f"{listing}\n{no_library}")
    assert process("build", monster(), env=env).returncode == 0
    assert Path("subsetter").exists()
    assert "ogre" in text("ogre.pdf")


def test_the_pieces_of_earlier_builds_are_freed_with_no_help_from_python(monkeypatch):
    """A worker under the editor prints for hours, and Python seldom collects there."""

    def garbage_left(most_kept):
        monkeypatch.setattr(printing, "_MOST_KEPT", most_kept)
        gc.collect()
        for _ in range(8):  # of fewer than ten pieces each
            sheetgen.build(monster(), jobs=1)
        return gc.collect()

    gc.disable()
    try:
        assert garbage_left(most_kept=10) < garbage_left(most_kept=10_000) / 2
    finally:
        gc.enable()
