"""Other machines, other callers and other programs."""

import json
import logging
import os
import re
import shutil
import signal
import subprocess
import sys
import tomllib
import warnings
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import jsonschema
import pytest
from commanding import SHEETGEN, monster, party, posix_only, process, text, wait_until
from fontTools.ttLib import TTFont
from pypdf import PdfReader
from support import EXAMPLES, HERO, ROOT, STATS, hero, run, write

import sheetgen
from sheetgen.output import fonts, pango

NO_SUCH_LETTER = "\U0010fffd"
# As on Windows, where the name of a folder is not encoded in UTF-8.
CP1252 = "import locale; locale.getpreferredencoding = lambda _=True: 'cp1252'"


def fonts_of(path):
    pages = PdfReader(Path(path)).pages
    return [font.get_object() for page in pages for font in page["/Resources"]["/Font"].values()]


@pytest.mark.parametrize("by", ["command", "api"])
def test_an_accent_in_the_temporary_folder_loses_no_font(by):
    write("site/sitecustomize.py", CP1252)
    Path("José").mkdir()
    env = {"TMPDIR": str(Path("José").resolve()), "PYTHONPATH": str(Path("site").resolve())}
    script = ["-c", "import sheetgen; sheetgen.build('ogre.toml', jobs=1)"]
    words = script if by == "api" else ["-m", "sheetgen", "build", "ogre.toml"]
    monster()
    assert process(*words, env=env, command=[sys.executable]).stderr == ""
    assert all("Sheetgen" in font["/BaseFont"] for font in fonts_of("ogre.pdf"))


@pytest.mark.parametrize("harm", ["damaged", "swapped"])
def test_a_bundled_font_that_is_not_used_fails_the_build_and_the_doctor(harm):
    for name in ("sheetgen", "templates", "fonts"):
        shutil.copytree(ROOT / name, f"copy/{name}")
    other = Path("copy/fonts/latin/AlegreyaSans-Bold.ttf").read_bytes()
    write("copy/fonts/latin/AlegreyaSans-Regular.ttf", other if harm == "swapped" else b"junk")
    env = {"PYTHONPATH": str(Path("copy").resolve())}
    assert "error[no-fonts]" in process("build", monster(), env=env).stderr
    assert process("doctor", env=env).returncode == 1


@pytest.mark.parametrize("folder", ["fonts", "fonts/latin"])
@pytest.mark.parametrize("face", fonts.FACES)
def test_a_specimens_width_is_that_in_its_font(folder, face):
    with TTFont(ROOT / folder / face.file) as font:
        widths = [font["hmtx"][font.getBestCmap()[ord(char)]][0] for char in "Wa&"]
        assert sum(widths) * 1000 / font["head"].unitsPerEm == face.specimen_width


@pytest.mark.parametrize("way", ["level", "disabled", "filter", "everything"])
def test_a_silenced_log_hides_no_missing_character(way, monkeypatch):
    log = logging.getLogger("weasyprint")
    level = log.level
    monkeypatch.setattr(log, "disabled", way == "disabled")
    monkeypatch.setattr(log, "filters", [lambda _: False] if way == "filter" else [])
    try:
        log.setLevel(logging.CRITICAL if way == "level" else level)
        logging.disable(logging.CRITICAL if way == "everything" else logging.NOTSET)
        with pytest.raises(sheetgen.ProblemError, match="missing-glyph"):
            sheetgen.build(monster(notes=NO_SUCH_LETTER), jobs=1)
    finally:
        log.setLevel(level)
        logging.disable(logging.NOTSET)


def test_threads_each_get_their_own_result_and_leave_the_process_as_it_was():
    def build(number):
        path = monster(
            f"{number}.toml", name=f"Ogre {number}", notes=NO_SUCH_LETTER * (number == 3)
        )
        try:
            return len(sheetgen.build(path, jobs=1, format="png" if number % 2 else "pdf"))
        except sheetgen.ProblemError as error:
            return error.problems[0].code

    before = sys.stdout, list(warnings.filters), logging.getLogger("weasyprint").propagate
    with ThreadPoolExecutor(6) as threads:
        assert list(threads.map(build, range(6))) == [1, 2, 1, "missing-glyph", 1, 2]
    assert (sys.stdout, warnings.filters, logging.getLogger("weasyprint").propagate) == before
    assert all(f"ogre {number}" in text(f"{number}.pdf") for number in (0, 2, 4))


@posix_only
@pytest.mark.parametrize("name", ["SIGHUP", "SIGTERM"])
def test_a_signal_leaves_no_temporary_folder(name):
    Path("tmp").mkdir()
    env = os.environ | {"TMPDIR": str(Path("tmp").resolve())}
    with subprocess.Popen([*SHEETGEN, "build", monster(), "--watch", "-q"], env=env) as watcher:
        wait_until(Path("ogre.pdf").exists)
        watcher.send_signal(getattr(signal, name))
    assert list(Path("tmp").iterdir()) == []


@pytest.mark.parametrize("name", ["Con", "nul", "COM1"])
def test_new_avoids_the_names_of_windows_devices(name):
    assert f"Wrote {name.lower()}-hero.toml" in run("new", "--random", "--name", name).stdout


def test_every_pdf_is_of_the_version_that_has_print_settings():
    written = [*sheetgen.build(party(), jobs=1), *sheetgen.build("ada.toml", fillable=True, jobs=1)]
    run("calibrate")
    for path in (*written, "calibration.pdf"):
        assert Path(path).read_bytes().startswith(b"%PDF-1.7")
        assert PdfReader(Path(path), strict=True).viewer_preferences["/PrintScaling"] == "/None"


def test_each_font_subset_in_a_merged_pdf_has_its_own_tag():
    [written] = sheetgen.build(party(), jobs=1)
    subsets = {}
    for font in fonts_of(written):
        about = font["/DescendantFonts"][0].get_object()["/FontDescriptor"]
        assert (
            re.fullmatch(r"/[A-Z]{6}\+.+", font["/BaseFont"])
            and about["/FontName"] == font["/BaseFont"]
        )
        data = about["/FontFile2"].get_data()
        assert subsets.setdefault(font["/BaseFont"][:7], data) == data
    assert len(subsets) > len(fonts.FACES)


@pytest.mark.parametrize(
    ("keys", "code"),
    [
        ({"print": {"card_size": "300x300"}}, "card-size"),
        ({"print": {"card_size": "150x60", "backs": "fold"}}, "card-size"),
        ({"print": {"only": "overview"}}, "nothing-to-print"),
        ({"notes": NO_SUCH_LETTER}, "missing-glyph"),
    ],
)
def test_check_refuses_what_build_would(keys, code):
    path = hero(abilities=[{"name": "Leap"}], **keys)
    checked, built = run("check", path), run("build", path)
    assert (checked.exit_code, checked.stderr) == (1, built.stderr)
    assert f"error[{code}]" in checked.stderr


def test_check_finds_a_mistake_in_a_template_and_writes_nothing():
    write("look/styles/custom.css", "p { colr: red }")
    assert "custom.css:1:" in run("check", hero(), "--templates", "look").stderr
    assert not list(Path().glob("*.pdf"))


@pytest.mark.parametrize(
    ("char", "package"),
    [
        ("🔥", "fonts-noto-color-emoji"),
        ("⚡", "emoji"),
        ("火", "fonts-noto-cjk"),
        ("क", "fonts-noto-core"),
    ],
)
def test_a_missing_script_names_its_package(char, package, monkeypatch):
    monkeypatch.setattr(sys, "platform", "linux")
    assert package in pango.font_advice(char)


@pytest.fixture(scope="module")
def schema():
    return jsonschema.Draft7Validator(json.loads(run("schema").stdout))


WHOLE = HERO | {"stats": STATS}


@pytest.mark.parametrize(
    ("file", "is_valid"),
    [
        (WHOLE | {"print": {"paper": "A4", "Card-Size": "Poker", "large_print": "yes"}}, True),
        (WHOLE | {"kind": "Hero", "system": "LADDER"}, True),
        ({key.title(): value for key, value in WHOLE.items()}, True),
        ({"system": "Brawn", "name": "A"}, True),
        ({"kind": "NPC", "name": "A"}, True),
        (WHOLE | {"print": {"paper": "A5"}}, False),
        (WHOLE | {"colour": "red"}, False),
        (WHOLE | {"stats": {"STR": "d4"}}, False),
        (HERO, False),
        ({key: value for key, value in WHOLE.items() if key != "class"}, False),
    ],
)
def test_the_schema_agrees_with_check(schema, file, is_valid):
    assert schema.is_valid(file) == is_valid == (run("check", write("f.toml", file)).exit_code == 0)


def test_all_that_we_write_is_also_toml_1_0():
    for kind in ("hero", "npc", "monster", "party", "encounter", "pack", "system"):
        run("new", "--kind", kind, "--seed", 1, "--rank", 4, "-o", kind)
    files = [*Path().glob("*.toml"), *EXAMPLES.rglob("*.toml")]
    assert len(files) > 30 and all(tomllib.loads(path.read_text("utf-8")) for path in files)
