"""`build` on one file: what it writes, what it says, and what it never replaces."""

import errno
import os
from pathlib import Path

import pytest
from commanding import encounter, made, monster, pages, posix_only, process, text, without_workers
from PIL import Image
from pypdf import PdfReader, PdfWriter
from pypdf.annotations import Text
from support import hero, run, write

pytestmark = pytest.mark.usefixtures(without_workers.__name__)

A4, LETTER = 595, 612


def width(path):
    return round(float(PdfReader(path).pages[0].mediabox.width))


def foreign_pdf(name):
    writer = PdfWriter()
    writer.add_blank_page(100, 100)
    writer.write(name)


def test_a_success_is_one_line_with_the_page_count():
    result = process("build", hero(packs=["starter"], name="Tamsin").name)
    assert (result.returncode, result.stdout) == (0, "Wrote hero.pdf (2 pages)\n")
    assert len(pages("hero.pdf")) == 2
    assert all("warning[" in line for line in result.stderr.splitlines() if "hero.toml" in line)


def test_a_clean_file_leaves_standard_error_empty():
    result = run("build", hero())
    assert (result.exit_code, result.stdout, result.stderr) == (0, "Wrote hero.pdf (1 page)\n", "")


def test_a_warning_is_told_even_when_quiet_and_the_file_is_written():
    result = run("build", hero(stats={"DEX": "d6"}), "--quiet")
    assert (result.exit_code, result.stdout, made()) == (0, "", ["hero.pdf"])
    assert "warning[unspent-budget]" in result.stderr


@pytest.mark.parametrize(
    ("flags", "name"),
    [
        ("--only cards", "heroes/tam.v2-cards.pdf"),
        ("--only cards --only sheet", "heroes/tam.v2-sheet-cards.pdf"),
        ("--fillable", "heroes/tam.v2-fillable.pdf"),
        ("--format html", "heroes/tam.v2.html"),
        ("-o new/deep/one.PDF", "new/deep/one.PDF"),
        ("-o one.html", "one.html"),
        ("-o out.d/ --format html", "out.d/tam.v2.html"),
        ("-o out --format html", "out/tam.v2.html"),
    ],
)
def test_output_names(flags, name):
    assert run("build", hero("heroes/tam.v2.TOML"), *flags.split()).exit_code == 0
    assert made() == [name]


def test_the_handout_has_a_name_of_its_own():
    assert run("build", encounter(), "--players").exit_code == 0
    assert made() == ["fight-players.pdf"]
    assert "hidden pit" not in text("fight-players.pdf")


@pytest.mark.parametrize(
    ("variable", "flags", "wanted"),
    [(None, [], LETTER), ("A4", [], A4), ("a4", ["--paper", "Letter"], LETTER)],
)
def test_a_flag_beats_a_variable_which_beats_the_file(variable, flags, wanted):
    run("build", monster(print={"paper": "letter"}), *flags, env={"SHEETGEN_PAPER": variable})
    assert width("ogre.pdf") == wanted


def test_a_switch_in_the_file_can_be_turned_off():
    path = monster(print={"players": True, "format": "html"})
    run("build", path, "--no-players")
    assert made() == ["ogre.html"]
    run("build", path, "-o", "b/", env={"SHEETGEN_PLAYERS": "0", "SHEETGEN_ONLY": "sheet, cards"})
    assert made("b") == ["ogre-sheet-cards.html"]


def test_the_name_of_the_output_beats_a_format_in_a_variable():
    assert run("build", hero(), "-o", "x.html", env={"SHEETGEN_FORMAT": "png"}).exit_code == 0
    assert made() == ["x.html"]


@pytest.mark.parametrize(
    "flags",
    [
        *("--paper a3", "--only hat", "--card-size 5x5", "--card-size huge", "--bleed much"),
        *("--back-offset 1", "--jobs 0", "--templates nowhere", "--colour"),
        *("-o hero.toml", "-o x.docx", "-o x.pdf --format png"),
    ],
)
def test_a_wrong_command_line_is_status_2(flags):
    result = run("build", hero(), *flags.split())
    assert (result.exit_code, made()) == (2, [])
    assert "Error: " in result.stderr


def test_a_wrong_variable_is_named():
    result = run("build", hero(), env={"SHEETGEN_PAPER": "a3"})
    assert result.exit_code == 2
    assert "SHEETGEN_PAPER" in result.stderr


@pytest.mark.parametrize(
    ("name", "code"),
    [("nobody.toml", "missing-file"), ("x" * 300, "unreadable"), (".", "no-files")],
)
def test_a_path_that_leads_to_nothing_is_status_1(name, code):
    result = run("build", name)
    assert result.exit_code == 1
    assert f"error[{code}]" in result.stderr


def test_a_part_that_the_file_lacks_is_an_error():
    result = run("build", hero(), "--only", "overview")
    assert (result.exit_code, made()) == (1, [])
    assert "error[nothing-to-print]" in result.stderr


def test_an_error_leaves_the_old_pdf_whole_and_a_mended_file_replaces_it():
    run("build", hero())
    old = Path("hero.pdf").read_bytes()
    result = run("build", hero(stats={"STR": "d7"}))
    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr.startswith("hero.toml:7:7: error[bad-die]")
    assert Path("hero.pdf").read_bytes() == old
    assert run("build", hero(name="Wren")).exit_code == 0
    assert "wren" in text("hero.pdf")


@pytest.mark.parametrize("name", ["ogre.pdf", "ogre.html", "ogre.png"])
def test_a_file_that_we_did_not_make_is_kept_until_forced(name):
    foreign_pdf(name)
    old = Path(name).read_bytes()
    result = run("build", monster(), "-o", name)
    assert (result.exit_code, made(), Path(name).read_bytes()) == (1, [name], old)
    assert "sheetgen did not make it" in result.stderr
    assert run("build", "ogre.toml", "-o", name, "--force").exit_code == 0
    assert Path(name).read_bytes() != old
    assert run("build", "ogre.toml", "-o", name).exit_code == 0


def test_a_pdf_that_someone_has_written_on_is_kept():
    run("build", monster())
    writer = PdfWriter(clone_from="ogre.pdf")
    writer.add_annotation(0, Text(rect=(9, 9, 40, 40), text="Slain"))
    writer.write("ogre.pdf")
    assert "someone has written on it" in run("build", "ogre.toml").stderr


def test_an_input_is_kept_even_when_forced():
    Image.new("RGB", (60, 80), "teal").save("ogre.png")
    old = Path("ogre.png").read_bytes()
    result = run("build", monster(portrait="ogre.png"), "-o", "ogre.png", "--force")
    assert (result.exit_code, Path("ogre.png").read_bytes()) == (1, old)
    assert "one of the inputs" in result.stderr


@posix_only
def test_a_link_is_written_through_but_never_to_an_input():
    Path("hero.html").symlink_to(hero())
    assert "inputs" in run("build", "hero.toml", "-o", "hero.html", "--force").stderr
    Path("link.html").symlink_to(write("real.html", ""))
    Path("real.html").chmod(0o640)
    run("build", "hero.toml", "-o", "link.html")
    assert "Tamsin" in Path("real.html").read_text("utf-8")
    assert Path("real.html").stat().st_mode & 0o777 == 0o640


def test_a_read_only_output_is_kept():
    write("hero.html", "old").chmod(0o444)
    result = run("build", hero(), "-o", "hero.html", "--force")
    assert (result.exit_code, Path("hero.html").read_text()) == (1, "old")
    assert "read-only" in result.stderr


@pytest.mark.parametrize(
    ("step", "number", "cause"),
    [
        ("replace", errno.EACCES, "it is locked"),
        ("fsync", errno.ENOSPC, "the disk is full"),
        ("fsync", errno.EROFS, "the disk is read-only"),
    ],
)
def test_a_write_that_fails_names_its_cause_and_leaves_the_old_file(
    monkeypatch, step, number, cause
):
    def refuse(*_):
        raise OSError(number, os.strerror(number))

    write("hero.html", "old")
    monkeypatch.setattr(os, step, refuse)
    result = run("build", hero(), "-o", "hero.html", "--force")
    assert (result.exit_code, made(), Path("hero.html").read_text()) == (1, ["hero.html"], "old")
    assert result.stderr.startswith(f"hero.html: error[write]: this cannot be written: {cause}")


def test_an_output_that_is_locked_against_reading_is_not_called_foreign(monkeypatch):
    def read_bytes(path, usual=Path.read_bytes):
        if path.name == "hero.html":
            raise PermissionError
        return usual(path)

    write("hero.html", "old")
    monkeypatch.setattr(Path, "read_bytes", read_bytes)
    assert "it is locked" in run("build", hero(), "-o", "hero.html").stderr


@pytest.mark.parametrize(
    "output", ["taken.html", "hero.toml/x.html", "x" * 300, "x" * 300 + ".html"]
)
def test_an_output_that_cannot_be_a_file(output):
    Path("taken.html").mkdir()
    result = run("build", hero(), "--format", "html", "-o", output)
    assert (result.exit_code, made()) == (1, [])
    assert "error[write]" in result.stderr


def test_odd_folder_names():
    folder = Path("100% #1 [Zoë] & 日本 %20")
    folder.mkdir()
    Image.new("RGB", (60, 80), "teal").save(folder / "my #face.png")
    hero(folder / "a b.toml", portrait="my #face.png")
    write(folder / "look/styles/custom.css", "h2 { letter-spacing: 0 }")
    result = run("build", folder, "--templates", folder / "look")
    assert (result.exit_code, result.stderr) == (0, "")
    assert PdfReader(folder / "a b.pdf").pages[0].images


@posix_only
def test_an_ascii_locale_and_a_console_that_cannot_show_the_name():
    plain = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    hero("Zoë/Łucja.toml", name="Łucja Zoë")
    built = process("build", "Zoë", env=plain)
    assert (built.returncode, built.stderr) == (0, "")
    assert "łucja zoë" in text("Zoë/Łucja.pdf")
    shown = process("show", "Zoë", env={"PYTHONIOENCODING": "cp1252"}, encoding="cp1252")
    assert (shown.returncode, shown.stdout.split(" (")[0]) == (0, "?ucja Zoë")
    process("new", "--random", "--name", "Łucja", "-o", "new.toml", env=plain)
    assert 'name = "Łucja"' in Path("new.toml").read_text("utf-8")


def test_without_pango_build_gives_the_fix_and_the_rest_works():
    from sheetgen.output import pango

    write("broken/weasyprint.py", "print('A banner')\nraise OSError('cannot load library')")
    env = {"PYTHONPATH": str(Path("broken").resolve()), "PYTHONDONTWRITEBYTECODE": "1"}
    built = process("build", hero(), monster(), env=env)
    assert (built.returncode, built.stdout, built.stderr.count("error[no-pango]")) == (1, "", 1)
    assert all(line in built.stderr for line in pango.advice().splitlines())
    doctor = process("doctor", env=env)
    assert doctor.returncode == 1
    assert pango.advice().splitlines()[0] in doctor.stdout
    for command in ("check", "show", "build --format html"):
        result = process(*command.split(), "hero.toml", env=env)
        assert (result.returncode, result.stderr) == (0, "")


@pytest.mark.parametrize(
    ("system", "tool"), [("darwin", "brew"), ("win32", "MSYS2"), ("linux", "apt")]
)
def test_the_fix_for_pango_is_that_of_the_system(monkeypatch, system, tool):
    from sheetgen.output import pango

    monkeypatch.setattr("sys.platform", system)
    assert tool in pango.advice()


@pytest.mark.parametrize(
    ("error", "told"),
    [
        (RuntimeError("first\nlast"), "hero.toml: error[internal]: RuntimeError: last\n"),
        (OSError(errno.EMFILE, "Too many open files"), "hero.toml: error[machine]: too many open"),
    ],
)
def test_the_unforeseen_is_a_message_and_no_traceback(monkeypatch, error, told):
    def explode(*_):
        raise error

    monkeypatch.setattr("sheetgen.pipeline.reading.read", explode)
    result = run("build", hero(), env={"SHEETGEN_DEBUG": None})
    assert result.exit_code == 1
    assert result.stderr.startswith(told)


def test_blank_and_calibrate():
    assert run("blank", "mage", "--pack", "starter").stdout.startswith("Wrote blank-mage.pdf (")
    assert "illusion" in text("blank-mage.pdf")
    assert "Did you mean Mage?" in run("blank", "Mge", "--format", "html").stderr
    assert run("calibrate", "--paper", "letter").stdout == "Wrote calibration.pdf (2 pages)\n"
    assert run("calibrate", "--paper", "letter").exit_code == 0
    assert width("calibration.pdf") == LETTER
    foreign_pdf("theirs.pdf")
    assert "error[overwrite]" in run("calibrate", "-o", "theirs.pdf").stderr
