"""What a player does, in a real browser."""

import io
from pathlib import Path

import pypdfium2
from browsing import saved, words_in
from PIL import Image, ImageChops, ImageStat
from playwright.sync_api import expect
from support import codes, hero, run, write

from sheetgen.output.worker_pool import cores

UNLABELLED = """() => [...document.querySelectorAll("input, select, textarea, button")]
    .filter(one => !(one.labels[0] ?? one).textContent.trim() && !one.ariaLabel)
    .map(one => one.outerHTML)"""


def test_an_empty_folder_leads_to_a_legal_hero_and_the_pdf_that_build_makes(edit):
    editor = edit()
    editor.press("Make a hero")
    editor.type("Name", "Brisa", editor.dialog)
    editor.page.get_by_role("radio", name="Warrior").check()
    editor.press("Make it")
    half_made = editor.picture()
    expect(editor.section("Flaws")).to_contain_text("A hero needs a flaw")
    editor.press("Print…")
    expect(editor.dialog).to_contain_text("A hero needs a hook")
    editor.press("Back to the form")

    editor.pick("Race", "Orc")
    editor.pick("Add to Flaws", "gree", "Greedy")
    editor.pick("Add to Hooks", "Owes the ferryman", "Write your own")
    editor.page.keyboard.type("Two coins, by winter.")
    editor.press("Raise STR")
    expect(editor.section("Stats")).to_contain_text("32 of 30 faces spent")
    editor.press("Lower INT")
    expect(editor.section("Stats")).to_contain_text("30 of 30 faces spent")
    made = saved("brisa.toml")
    assert made["stats"] == {"STR": "d8", "DEX": "d6", "INT": "d4", "PRE": "d6", "FOR": "d6"}
    assert made["hooks"] == [{"name": "Owes the ferryman", "text": "Two coins, by winter."}]
    assert (made["race"], made["flaws"]) == ("Orc", ["Greedy"])
    assert editor.picture() != half_made

    editor.press("Print…")
    editor.field("Paper").select_option("US Letter")
    editor.field("Card backs").select_option("Fold and glue")
    pdf = editor.download()
    assert (
        run(
            "build", "--jobs", cores(), "brisa.toml", "--paper", "letter", "--backs", "fold"
        ).exit_code
        == 0
    )
    assert pdf == Path("brisa.pdf").read_bytes()
    assert "Two coins, by winter." in words_in(pdf)

    shown = Image.open(io.BytesIO(editor.picture())).convert("L")
    with pypdfium2.PdfDocument("brisa.pdf") as pages:
        printed = pages[0].render(scale=shown.width / pages[0].get_width()).to_pil().convert("L")
    assert ImageStat.Stat(ImageChops.difference(shown, printed)).mean[0] < 1
    assert all(url.startswith(editor.link) for url in editor.requests)


def test_a_picker_shows_text_and_reasons_and_a_problem_has_its_fix_at_its_field(edit):
    hero(packs=["starter"], weapons=["Knif"])
    editor = edit()
    editor.field("Add to Electives").fill("Hold the")
    expect(editor.option("Hold the Line")).to_contain_text("rank 2, and no free elective slot")
    editor.field("Add to Electives").fill("Cold Stove")
    expect(editor.option("Write your own “Cold Stove”")).to_have_attribute("aria-selected", "true")
    editor.field("Add to Electives").fill("Cold St")
    expect(editor.option("Cold Stare")).to_contain_text("Roll PRE D6 against a near enemy")
    editor.page.keyboard.press("Escape")

    editor.section("Weapons").get_by_role("button", name="Use “Knife”").click()
    editor.press("Raise STR")
    assert saved()["weapons"] == ["Knife"]
    assert "stat-budget" in codes("hero.toml")
    editor.section("Stats").get_by_role("button", name="The GM allows it").click()
    editor.settle()
    assert saved()["gm_allows"] == ["stat-budget"]


def test_the_keyboard_alone_is_enough_on_a_tablet_and_every_control_has_a_label(edit):
    hero(packs=["starter"], weapons=["Knife"])
    editor = edit(width=768)
    page = editor.page

    def tab_to(control):
        for _ in range(60):
            if control.evaluate("one => one === document.activeElement"):
                return
            page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {control}")

    tab_to(editor.field("Name"))
    page.keyboard.type("Tam")
    tab_to(editor.field("Race"))
    page.keyboard.type("dwa")
    page.keyboard.press("Enter")
    expect(editor.field("Race")).to_have_value("Dwarf")
    tab_to(editor.button("Lower DEX"))
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    tab_to(editor.field("Add to Weapons"))
    page.keyboard.type("Sword")
    page.keyboard.press("Enter")
    expect(editor.field("Add to Weapons")).to_have_value("")
    editor.settle()
    made = saved()
    assert (made["name"], made["race"], made["stats"]["DEX"]) == ("Tam", "Dwarf", "d6")
    assert made["weapons"] == ["Knife", "Sword"]

    editor.press("Knife")
    for _ in range(2):
        editor.press("More things…")
    assert page.evaluate(UNLABELLED) == []
    editor.picture()
    for pane in ("html", "#editing", "#pages", ".top"):
        assert page.locator(pane).evaluate("one => one.scrollWidth <= one.clientWidth"), pane
    assert page.locator("#pages img").first.bounding_box()["width"] > 300


def test_a_portrait_is_dropped_in_and_framed(edit):
    hero()
    photo = io.BytesIO()
    Image.linear_gradient("L").convert("RGB").save(photo, "PNG")
    editor = edit()
    without = editor.picture()
    dropped = editor.page.evaluate_handle(
        """bytes => {
            const data = new DataTransfer();
            data.items.add(new File([new Uint8Array(bytes)], "../My Face.PNG"));
            return data;
        }""",
        list(photo.getvalue()),
    )
    editor.page.locator("#pages").dispatch_event("drop", {"dataTransfer": dropped})
    shown = editor.page.locator(".photo img")
    expect(shown).to_have_js_property("complete", value=True)
    assert saved()["portrait"] == "pictures/my-face.png"
    assert Path("pictures/my-face.png").read_bytes() == photo.getvalue()

    box = shown.bounding_box()
    editor.page.locator(".photo").click(position={"x": box["width"] / 5, "y": box["height"] / 2})
    editor.type("Zoom", "2")
    framed = saved()["portrait"]
    assert (framed["file"], framed["zoom"]) == ("pictures/my-face.png", 2)
    assert abs(framed["face"][0] - 20) <= 1
    assert abs(framed["face"][1] - 50) <= 1
    assert editor.picture() != without


def test_a_rank_up_asks_shows_what_changes_and_can_be_undone(edit):
    before = hero(packs=["starter"]).read_bytes()
    editor = edit()
    editor.press("Rank up…")
    while editor.dialog.locator(".answers button").count():
        editor.dialog.locator(".answers button").first.click()
        editor.settle()
    expect(editor.dialog).to_contain_text("This is what changes")
    assert Path("hero.toml").read_bytes() == before
    editor.press("Make these changes")
    assert saved()["rank"] == 2
    assert sum(int(die[1:]) for die in saved()["stats"].values()) == 36
    assert run("check", "hero.toml").exit_code == 0
    editor.press("Undo")
    assert Path("hero.toml").read_bytes() == before


def test_a_game_of_ones_own_gets_a_form_with_no_code(edit):
    write(
        "game.toml",
        {
            "kind": "system",
            "name": "Tides",
            "stats": [{"name": "Salt"}, {"name": "Sail"}],
            "fields": {"heroes": {"ship": {"type": "text"}}},
        },
    )
    write("hero.toml", {"name": "Ona", "system": "game.toml", "stats": {"Salt": 1, "Sail": 2}})
    editor = edit("hero.toml")
    editor.press("Raise Sail")
    editor.type("Ship", "The Gannet")
    assert (saved()["stats"], saved()["ship"]) == ({"Salt": 1, "Sail": 3}, "The Gannet")
