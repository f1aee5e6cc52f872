"""Nothing that is typed, in the editor or elsewhere, is lost."""

import sys
from pathlib import Path

import pytest
from browsing import Editor, saved
from playwright.sync_api import expect
from support import hero, write

AS_TYPED = (
    "\ufeff# Sam's hero\r\n"
    "Name   = 'Tamsin'   # not Tammy\r\n"
    'class = "rogue"\r\n'
    "flaws = [\r\n"
    '  "Greedy",  # for now\r\n'
    "]\r\n"
    'hooks = "One Last Duty"\r\n'
    "\r\n"
    "[stats]  # rolled\r\n"
    'str = "d4"\r\n'
    'dex = "d10"\r\n'
    'int = "d6"\r\n'
    'pre = "d6"\r\n'
    'for = "d4"\r\n'
)


def text():
    return Path("hero.toml").read_bytes().decode()


def test_a_change_touches_its_own_line_and_each_can_be_undone_and_redone(edit):
    write("hero.toml", AS_TYPED)
    editor = edit()
    editor.type("Name", "Tam")
    renamed = AS_TYPED.replace("'Tamsin'", '"Tam"')
    assert text() == renamed
    editor.press("Lower DEX")
    lowered = renamed.replace("d10", "d8")
    assert text() == lowered
    editor.press("Remove Greedy")
    removed = text()
    assert saved()["flaws"] == []
    editor.press("Delete this file")
    assert not Path("hero.toml").exists()

    for earlier in (removed, lowered, renamed, AS_TYPED):
        editor.page.keyboard.press("Control+z")
        editor.settle()
        assert text() == earlier
    expect(editor.page.get_by_role("alert")).to_be_hidden()
    expect(editor.field("Name")).to_have_value("Tamsin")
    expect(editor.button("Undo")).to_be_disabled()
    editor.press("Redo")
    assert text() == renamed


def test_fast_typing_in_two_fields_is_all_saved(edit):
    hero()
    editor, words = edit(), "Sworn to find the bell,\nand to ring it twice. " * 2
    editor.field("Description").press_sequentially(words, delay=15)
    editor.field("Money").press_sequentially("12 silver", delay=130)
    editor.settle()
    assert (saved()["description"], saved()["money"]) == (words, "12 silver")
    editor.field("Money").fill("")
    editor.field("Name").focus()
    editor.settle()
    assert "money" not in saved()


def test_anothers_change_is_shown_afresh_and_never_overwritten(edit, browser):
    hero()
    editor = edit()
    hero(name="From a text editor")
    expect(editor.field("Name")).to_have_value("From a text editor")

    editor.page.route("**/stamp", lambda route: route.fulfill(json={}))  # it has not yet noticed
    other_tab = Editor(browser, editor.link)
    other_tab.type("Name", "From another tab")
    other_tab.page.close()
    editor.type("Notes", "Words typed too late")
    assert (saved()["name"], "notes" in saved()) == ("From another tab", False)
    expect(editor.field("Name")).to_have_value("From another tab")
    expect(editor.field("What you typed")).to_have_value("Words typed too late")

    hero(name="Once more")
    editor.press("Undo")
    assert saved()["name"] == "Once more"
    expect(editor.page.get_by_role("alert")).to_contain_text("changed by another program")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit another process's files")
def test_with_a_full_disk_or_no_server_the_page_says_so_and_keeps_what_was_typed(edit):
    import resource

    before = hero().read_bytes()
    editor = edit()
    status, alert = editor.page.locator("#saved"), editor.page.get_by_role("alert")
    usual = resource.prlimit(editor.server.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(editor.server.pid, resource.RLIMIT_FSIZE, (20, usual[1]))
    editor.field("Notes").fill("No room for this")
    expect(status).to_have_text("Not saved")
    expect(alert).to_contain_text("stays on this page")
    assert [path.read_bytes() for path in Path().iterdir()] == [before]
    editor.field("Money").fill("or this")
    resource.prlimit(editor.server.pid, resource.RLIMIT_FSIZE, usual)
    expect(status).to_have_text("Saved")
    assert (saved()["notes"], saved()["money"]) == ("No room for this", "or this")

    editor.server.terminate()
    editor.server.wait()
    editor.field("Notes").fill("Nobody is listening")
    expect(status).to_have_text("Not saved")
    expect(alert).to_contain_text("sheetgen has stopped")
    expect(editor.field("Notes")).to_have_value("Nobody is listening")


def test_a_file_that_is_not_toml_opens_as_text_until_it_is_mended(edit):
    broken = AS_TYPED.replace('"rogue"', '"rogue')
    write("hero.toml", broken)
    editor = edit()
    expect(editor.page.get_by_role("button", name="Form", exact=True)).to_be_disabled()
    expect(editor.button("Line 3")).to_be_visible()
    box = editor.field("The file's text")
    editor.type("The file's text", box.input_value().replace('"rogue', '"rogue"'))
    assert text() == AS_TYPED
    editor.page.get_by_role("button", name="Form", exact=True).click()
    expect(editor.field("Name")).to_have_value("Tamsin")
