"""What a GM does, in a real browser."""

from browsing import saved, words_in
from playwright.sync_api import expect
from support import hero, run


def make(editor, kind, name):
    editor.press("+ New…")
    editor.dialog.get_by_role("radio", name=kind, exact=True).check()
    editor.settle()
    editor.type("Name", name, editor.dialog)
    editor.press("Make it")


def test_an_evening_is_prepared_and_the_players_pages_keep_its_secrets(edit):
    hero()
    editor = edit()
    make(editor, "Party", "The Late Shift")
    editor.pick("Add to Members", "Tamsin")
    assert saved("the-late-shift.toml")["members"] == ["hero.toml"]

    make(editor, "Monster", "Eel King")
    for stat in ("STR", "DEX"):
        editor.press(f"Raise {stat}")
    editor.type("Description", "Crowned with weed.")
    editor.type("Secret", "He cannot swim.")

    make(editor, "Encounter", "The Lock")
    editor.pick("Add to Monsters", "Eel King")
    editor.pick("Add to Monsters", "Goblin")
    editor.press("Goblin")
    editor.type("How many", "3")
    editor.pick("Add to Party", "Late Shift")
    assert saved("the-lock.toml")["monsters"] == [
        {"file": "eel-king.toml"},
        {"name": "Goblin", "count": 3},
    ]
    for_the_gm = editor.picture()
    editor.press("For players")
    assert editor.picture() != for_the_gm
    editor.press("Print…")
    editor.field("Only what players may see").check()
    printed = words_in(editor.download())
    assert "Crowned with weed." in printed
    assert "cannot swim" not in printed
    assert run("check", ".").exit_code == 0


def test_a_handout_and_a_packs_entries_are_written_moved_and_removed(edit):
    editor = edit()
    make(editor, "Handout", "Wanted")
    editor.field("Style").select_option("Notice")
    editor.type("Text", "A reward of **ten** crowns.\n\nAsk at the mill.")
    assert saved("wanted.toml")["style"] == "notice"
    assert saved("wanted.toml")["text"].strip() == "A reward of **ten** crowns.\n\nAsk at the mill."
    assert editor.picture()

    make(editor, "Pack", "House rules")
    for name in ("Eel Crown", "Dry Boots"):
        editor.pick("Add to Magic items", name, "Write your own")
        expect(editor.page.locator("textarea:focus")).to_be_visible()
        editor.page.keyboard.type(f"The {name} hums.")
        editor.press("Done")
    editor.press("Dry Boots")
    editor.press("Move up")
    assert [one["name"] for one in saved("house-rules.toml")["magic_items"]] == [
        "Dry Boots",
        "Eel Crown",
    ]
    editor.button("Remove Dry Boots").dblclick()
    editor.settle()
    assert saved("house-rules.toml")["magic_items"] == [
        {"name": "Eel Crown", "text": "The Eel Crown hums."}
    ]
