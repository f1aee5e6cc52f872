"""Links, filled forms and look-alike names."""

from pathlib import Path

import pytest
from commanding import monster, posix_only, text, without_workers
from pypdf import PdfWriter
from support import hero, run, write

pytestmark = pytest.mark.usefixtures(without_workers.__name__)


@posix_only
@pytest.mark.parametrize(
    ("link", "words"),
    [
        ("ogre.pdf", "build ogre.toml"),
        ("ogre.html", "build ogre.toml --format html"),
        ("ogre-1.png", "build ogre.toml --format png"),
        ("out/ogre.pdf", "build ogre.toml -o out/"),
        ("x-block-01-ogre.png", "build ogre.toml -o x.png"),
        ("calibration.pdf", "calibrate"),
        ("blank.pdf", "blank"),
    ],
)
@pytest.mark.parametrize("destination", ["empty", "new/folder/file"])
def test_nothing_is_written_through_a_link_that_was_not_named(link, words, destination):
    monster()
    Path("out").mkdir()
    empty = write("empty", "")
    Path(link).symlink_to(Path(destination).resolve())
    result = run(*words.split())
    assert (result.exit_code, "it is a link" in result.stderr) == (1, True)
    assert run(*words.split(), "--force").exit_code == 0
    assert (empty.read_bytes(), Path("new").exists(), Path(link).is_symlink()) == (
        b"",
        False,
        False,
    )


@posix_only
def test_a_link_that_is_named_is_followed():
    Path("link.pdf").symlink_to("real.pdf")
    assert run("build", monster(), "-o", "link.pdf").exit_code == 0
    assert Path("link.pdf").is_symlink() and "ogre" in text("real.pdf")


@posix_only
def test_templates_are_not_copied_through_a_link():
    for name in ("look", "elsewhere"):
        Path(name).mkdir()
    Path("look/blocks").symlink_to("../elsewhere")
    assert run("templates", "look").exit_code == 1
    assert list(Path("elsewhere").iterdir()) == []


def fill_in(path, *, flat):
    writer = PdfWriter(clone_from=path)
    name = next(name for name in writer.get_fields() if "text" in name)
    writer.update_page_form_field_values(writer.pages[0], {name: "Mine"}, flatten=flat)
    if flat:
        writer.remove_annotations(None)
        del writer.root_object["/AcroForm"]
    writer.write(path)


def test_an_untouched_form_is_built_again():
    run("build", hero(), "--fillable")
    assert run("build", hero(name="Renamed"), "--fillable").exit_code == 0
    assert "renamed" in text("hero-fillable.pdf")


@pytest.mark.parametrize("flat", [False, True])
@pytest.mark.parametrize("again", ["--fillable", "--no-fillable"])
def test_a_filled_form_is_kept_until_forced(flat, again):
    run("build", hero(), "--fillable", "-o", "x.pdf")
    fill_in("x.pdf", flat=flat)
    filled = Path("x.pdf").read_bytes()
    assert "began as a form" in run("build", "hero.toml", again, "-o", "x.pdf").stderr
    assert Path("x.pdf").read_bytes() == filled
    assert run("build", "hero.toml", again, "-o", "x.pdf", "--force").exit_code == 0


def test_a_form_with_something_saved_onto_its_end_is_kept():
    run("build", hero(), "--fillable")
    path = Path("hero-fillable.pdf")
    writer = PdfWriter(path, incremental=True)
    writer.update_page_form_field_values(writer.pages[0], {"page1-tick1": "/Yes"})
    writer.write(path)
    assert run("build", "hero.toml", "--fillable").exit_code == 1


@pytest.mark.parametrize("output", [(), ("-o", "out/")])
def test_a_part_does_not_take_the_name_of_another_files_pdf(output):
    run("build", hero("hero-cards.toml", name="Other"), *output)
    result = run("build", hero(), "--only", "cards", *output)
    assert (result.exit_code, "hero-cards.toml" in result.stderr) == (1, True)
    assert "other" in text(Path(*output[1:], "hero-cards.pdf"))


def test_a_pdf_from_a_file_elsewhere_is_not_replaced_by_a_part():
    run("build", hero("far/hero-cards.toml", name="Other"), "-o", "out/")
    assert "built from another file" in run("build", hero(), "--only=cards", "-o", "out/").stderr
    assert run("build", "hero.toml", "--only=cards", "-o", "out/hero-cards.pdf").exit_code == 0
