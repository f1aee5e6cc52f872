"""Fillable PDFs, pictures and HTML."""

import re
import shutil
import subprocess
from pathlib import Path

import pypdfium2
import pytest
from commanding import encounter, made, monster, pages, party
from PIL import Image, ImageChops
from pypdf import PdfReader, PdfWriter
from support import hero

import sheetgen


def by_pdfium(path):
    with pypdfium2.PdfDocument(path) as pdf:
        pdf.init_forms()
        return pdf[0].render(scale=2).to_pil().convert("L")


def by_poppler(path):
    if not shutil.which("pdftoppm"):
        pytest.skip("Poppler is not installed")
    subprocess.run(["pdftoppm", "-r", "144", "-gray", "-singlefile", path, "page"], check=True)
    return Image.open("page.pgm").convert("L")


def new_ink(before, after):
    return ImageChops.difference(before, after).point(lambda grey: grey > 60).getbbox()


def widgets(pdf):
    return [one.get_object() for page in pdf.pages for one in page.annotations or ()]


def test_a_fillable_party_has_the_same_pages_and_no_name_twice():
    [plain], [form] = sheetgen.build(party()), sheetgen.build("party.toml", fillable=True)
    pdf = PdfReader(form.path)
    names = [one["/T"] for one in widgets(pdf)]
    assert sorted(names) == sorted(pdf.get_fields())
    assert all(page.annotations for page in pdf.pages[1:])
    assert pages(form) == pages(plain)
    assert (pdf.metadata.title, len(pdf.outline)) == (
        "The Lost",
        len(PdfReader(plain.path).outline),
    )


@pytest.mark.parametrize("picture", [by_pdfium, by_poppler])
def test_fields_are_unseen_until_filled_and_then_show_in_their_place(picture):
    sheetgen.build(hero())
    sheetgen.build("hero.toml", fillable=True)
    empty = picture("hero-fillable.pdf")
    assert new_ink(picture("hero.pdf"), empty) is None
    for kind, value in (("/Btn", "/Yes"), ("/Tx", "Rope")):
        writer = PdfWriter(clone_from="hero-fillable.pdf")
        field = next(one for one in widgets(writer) if one["/FT"] == kind)
        page = writer.pages[0]
        writer.update_page_form_field_values(page, {field["/T"]: value}, auto_regenerate=False)
        writer.write("filled.pdf")
        left, top, right, bottom = new_ink(empty, picture("filled.pdf"))
        x0, y0, x1, y1 = field["/Rect"]
        assert x0 < (left + right) / 4 < x1
        assert y0 < page.mediabox.height - (top + bottom) / 4 < y1


def test_png_gives_each_page_and_each_card():
    abilities = [{"name": "Low Blow!", "text": "Ouch."}]
    written = sheetgen.build(hero(abilities=abilities), format="png")
    assert made() == sorted(one.path.name for one in written)
    assert made()[:3] == ["hero-1.png", "hero-2.png", "hero-card-01-low-blow.png"]
    with Image.open("hero-1.png") as page, Image.open("hero-card-01-low-blow.png") as card:
        assert page.size == pytest.approx((1240, 1754), abs=2)
        assert card.size == pytest.approx((744, 1039), abs=2)
        assert card.convert("L").getextrema()[0] < 80
    assert len(sheetgen.build("hero.toml", format="png")) == len(written)  # known again as ours


def test_png_gives_each_stat_block():
    sheetgen.build(encounter(), "out/", format="png")
    assert made("out")[-2:] == ["fight-block-01-goblin.png", "fight-block-02-wolf.png"]


def test_one_page_takes_the_very_name_that_was_asked_for():
    assert sheetgen.build(monster(), "pic.png")[0].path == Path("pic.png")


def test_html_needs_no_other_file():
    Image.new("RGB", (60, 80), "teal").save("face.png")
    [written] = sheetgen.build(hero(name="<b>Tam</b>", portrait="face.png"), format="html")
    html = written.path.read_text("utf-8")
    links = re.findall(r"""(?:\burl\(|\bsrc=|\bhref=)["']?([^"')]{0,10})""", html)
    assert {link[:5] for link in links} == {"data:"}
    assert "&lt;b&gt;Tam" in html and "<script" not in html
    assert "@font-face" in html and str(Path.cwd()) not in html
