"""The pages beside the form are painted one at a time, and are still those of `build`."""

import io
from pathlib import Path

import pypdfium2
import pytest
from commanding import party
from PIL import Image, ImageChops, ImageStat
from playwright.sync_api import expect
from support import hero

import sheetgen
from sheetgen.editor.workspace import EditRequest, Workspace
from sheetgen.output.worker_pool import WorkerPool
from sheetgen.problems import ProblemError
from sheetgen.schema.options import Options

LONG = "\n\n".join(f"Day {number}: we walked on, and it rained." for number in range(150))


def preview_of(path, in_sight=0):
    workspace = Workspace(EditRequest(Path(), "", Options()), WorkerPool(0))
    made = workspace.previewer.of(workspace.open(path.name), "sheet", Options(), in_sight)
    return workspace.previewer, made


@pytest.mark.parametrize(("make", "in_sight"), [(party, 0), (lambda: hero(notes=LONG), 1)])
def test_each_page_is_the_one_that_build_prints(make, in_sight):
    path = make()
    previewer, made = preview_of(path, in_sight)
    with pypdfium2.PdfDocument(sheetgen.render(path, only="sheet")) as pdf:
        assert len(made.pages) == len(pdf) > 1
        assert [made.has(number) for number in range(2)] == [in_sight == 0, in_sight == 1]
        for number, page in enumerate(pdf):
            shown = Image.open(io.BytesIO(previewer.picture(made.key, number, 400)))
            built = page.render(scale=400 / page.get_width()).to_pil().convert("RGB")
            assert max(ImageStat.Stat(ImageChops.difference(shown, built)).mean) < 1.5


def test_a_letter_that_no_font_has_is_told_though_its_page_is_out_of_sight():
    with pytest.raises(ProblemError, match="U\\+10FFFD"):
        preview_of(hero(notes=f"{LONG} \U0010fffd"))


def test_a_later_page_follows_what_is_typed(edit):
    hero(notes=LONG)
    editor = edit()
    editor.picture()
    last = editor.page.locator("#pages img").last
    last.scroll_into_view_if_needed()
    expect(last).not_to_have_js_property("naturalWidth", 0)
    before = editor.page.request.get(editor.link + last.get_attribute("src")).body()
    old = last.get_attribute("src")
    editor.type("Name", "Someone Else")
    expect(last).not_to_have_attribute("src", old)
    assert editor.page.request.get(editor.link + last.get_attribute("src")).body() != before
    assert editor.picture()
