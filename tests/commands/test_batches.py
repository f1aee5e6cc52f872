"""Many files in one run."""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from commanding import (
    PATIENCE,
    SHEETGEN,
    bookmarks,
    encounter,
    finish,
    heed_ctrl_c,
    made,
    monster,
    pages,
    party,
    posix_only,
    terminal,
    text,
    wait_until,
    without_workers,
)
from support import hero, run, write

pytestmark = pytest.mark.usefixtures(without_workers.__name__)


def test_a_folder_passes_over_packs_systems_and_other_programs_files():
    party()
    monster()
    encounter()
    hero("below/deep.toml")
    hero(".hidden.toml")
    write("pack.toml", {"kind": "pack", "traits": ["Lucky"]})
    run("new", "--kind", "system", "-o", "game.toml")
    write("pyproject.toml", {"project": {"name": "x"}, "build-system": {"requires": []}})
    write("Cargo.toml", {"workspace": {"members": ["a"]}})
    write("deploy.toml", {"kind": "service", "name": "web", "hooks": {"before": "make"}})
    write("half.toml", "[tool\nname =")
    write("empty.toml", "")
    result = run("build", ".", "--format", "html")
    assert (result.exit_code, result.stderr) == (0, "")
    assert made() == ["ada.html", "bran.html", "fight.html", "ogre.html", "party.html"]
    assert result.stdout.splitlines() == [f"Wrote {name}" for name in made()]


@pytest.mark.parametrize(
    "content",
    ["class = “Rogue”", 'kind = "prty"\nmembers = []', 'class = "Rogue"'.encode("utf-16")],
)
def test_a_broken_file_of_ours_in_a_folder_is_reported_and_stops_no_other(content):
    hero("a.toml")
    write("b.toml", content)
    hero("c.toml")
    result = run("build", ".", "--format", "html")
    assert (result.exit_code, made()) == (1, ["a.html", "c.html"])
    assert result.stderr.startswith("b.toml:1:")


@pytest.mark.parametrize(
    "fault", [{"rank": 0}, {"notes": "\U0010fffd"}], ids=["reading", "printing"]
)
def test_a_merged_pdf_is_not_written_with_a_member_missing(fault):
    result = run("build", hero("a.toml"), hero("b.toml", **fault), "-o", "all.pdf")
    assert (result.exit_code, made()) == (1, [])
    assert result.stderr.startswith("b.toml:5:")


def test_a_merged_pdf_has_each_hero_once_under_a_bookmark():
    party()
    hero("zed.toml", name="Zed")
    assert run("build", "ada.toml", ".", "./zed.toml", "-o", "all.pdf").exit_code == 0
    marks, texts = bookmarks("all.pdf"), pages("all.pdf")
    assert [title for title, _ in marks] == ["The Lost", "Ada", "Bran", "Zed"]
    assert all(title.lower() in texts[page] for title, page in marks)
    assert len(texts) == 4
    assert run("build", "zed.toml", "-o", "all.pdf").exit_code == 0  # known again as ours


def test_merged_monsters_share_a_page():
    run("build", monster("a.toml", name="Imp"), monster(), "-o", "all.pdf")
    [page] = pages("all.pdf")
    assert page.count("imp") and page.count("ogre")


def test_each_file_of_a_duplex_pdf_starts_a_leaf():
    first = hero("a.toml", name="Ada")
    run("build", first, hero("b.toml", name="Bran", print={"backs": "duplex"}), "-o", "all.pdf")
    assert bookmarks("all.pdf") == [("Ada", 0), ("Bran", 2)]


def test_two_inputs_for_one_output_are_an_error():
    files = hero("a/hero.toml"), hero("b/Hero.toml"), monster()
    result = run("build", *files, "-o", "out/", "--format", "html")
    assert (result.exit_code, made()) == (1, ["out/ogre.html"])
    assert f"{files[0]} and {files[1]} would write the same file" in result.stderr


def test_a_part_is_made_only_for_the_files_that_have_it():
    party()
    result = run("build", ".", "--only", "overview", "--format", "html")
    assert (result.exit_code, result.stderr, made()) == (0, "", ["party-overview.html"])


def test_a_problem_in_a_shared_pack_is_told_once():
    write("pack.toml", {"kind": "pack", "wepons": []})
    files = [hero(name, packs=["pack.toml"]) for name in ("a.toml", "b.toml")]
    assert run("build", *files).stderr.count("error[") == 1


def test_the_pages_are_the_same_whatever_the_number_of_workers():
    party(names=("Ada", "Bran", "Cass"))
    encounter()
    for jobs in (1, 3):
        assert run("build", ".", "--jobs", jobs, "-o", f"{jobs}.pdf").exit_code == 0
    assert pages("1.pdf") == pages("3.pdf")
    assert bookmarks("1.pdf") == bookmarks("3.pdf")
    assert "cass" in text("1.pdf")


@posix_only
def test_a_terminal_shows_a_progress_bar():
    status, shown = finish(terminal("build", monster("a.toml"), monster("b.toml"), "-j", 1))
    assert status == 0
    assert "Printing" in shown and "2/2" in shown
    assert "\x1b[KWrote b.pdf (1 page)\r\n" in shown


def _living(group):
    """The processes of a group that have not ended."""
    rows = []
    for path in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            rows.append((path / "stat").read_bytes().rpartition(b")")[2].split())
    return [row for row in rows if row and int(row[2]) == group and row[0] != b"Z"]


@pytest.mark.skipif(sys.platform != "linux", reason="looks for the workers in /proc")
@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGTERM", 130), ("SIGKILL", -9)])
def test_a_stopped_batch_leaves_no_partial_file_and_no_worker(name, status, tmp_path_factory):
    for number in range(60):
        hero(f"{number:02}.toml")
    scratch = tmp_path_factory.mktemp("scratch")
    with subprocess.Popen(
        [*SHEETGEN, "build", ".", "--jobs", "2"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        env=os.environ | {"TMPDIR": str(scratch)},
        start_new_session=True,
        preexec_fn=heed_ctrl_c,
    ) as build:
        assert build.stdout.readline() == "Wrote 00.pdf (1 page)\n"
        # A terminal sends Ctrl-C to the workers too.
        (os.killpg if name == "SIGINT" else os.kill)(build.pid, getattr(signal, name))
        _, told = build.communicate(timeout=PATIENCE)
    assert (build.returncode, told.strip()) == (status, "Stopped." * (status > 0))
    wait_until(lambda: not _living(build.pid))
    written = sorted(Path().glob("*.pdf"))
    assert 0 < len(written) < 60
    assert all("tamsin" in text(path) for path in written)
    if name != "SIGKILL":
        assert (made(), made(scratch)) == ([path.name for path in written], [])
