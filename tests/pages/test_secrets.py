"""Nothing that is the GM's reaches a page, a picture or a file's name that is for players."""

import random
from pathlib import Path

import pytest
from paper import all_text, printed, sides, squeezed
from PIL import Image
from pypdf import PdfReader
from support import hero, run, write

import sheetgen

MARK = "zqx"


def plant(chance):
    """A campaign with the mark in every key that is the GM's, and a few ways to conceal."""

    def secrets():
        return {key: f"The {MARK} {key}." for key in ("tactics", "secret", "notes")}

    def true_self(name):
        return {
            "name": f"{name} {MARK}",
            "type": f"{MARK} fiend",
            "race": {"name": f"{MARK} kin"},
            "description": f"A {MARK} horror.",
            "text": f"It is {MARK}.",
            "portrait": "true.png",
            "weapons": [{"name": f"{MARK} claw", "bonus": 0}],
            "traits": [{"name": f"{MARK} hide", "modifiers": {"HP": 1}}],
            "abilities": [{"name": f"{MARK} shift", "group": MARK, "text": MARK}],
            **secrets(),
        }

    def disguised(name):
        start = chance.choice(
            [{"file": "true.toml"}, {"base": "true.toml"}, {"name": f"Pest {MARK}"}]
        )
        seen_as = chance.choice([name, {"name": name, "description": "Harmless."}])
        return {**start, "seen_as": seen_as, **secrets()}

    Image.new("RGB", (40, 40), "red").save("true.png")
    write("true.toml", {"kind": "monster", **true_self("Thing")})
    write("lurker.toml", {"kind": "monster", **true_self("Lurker")})
    write("pack.toml", {"kind": "pack", "monsters": [true_self("Pest")]})
    spy = {"kind": "npc", "name": f"Vex {MARK}", "type": MARK, "seen_as": "Old Tom", **secrets()}
    write("spy.toml", spy | {"abilities": [{"name": f"{MARK} shift"}]})
    write("shy.toml", {"kind": "npc", **true_self("Shy"), "hidden": True})
    write("dog.toml", {"kind": "monster", "name": "Dog", **secrets()})
    companions = [{"file": f"{name}.toml"} for name in ("spy", "shy", "dog")]
    companions.append({"file": "true.toml", "seen_as": "Cat"})
    hero(companions=companions, abilities=[{"name": "Feint", "text": "Duck."}])
    members = chance.sample(["hero.toml", "spy.toml", "shy.toml", "dog.toml"], 4)
    write("party.toml", {"kind": "party", "name": "Us", "members": members, "notes": MARK})
    monsters = [disguised("Child"), disguised("Monk"), {"file": "dog.toml", "count": 2}]
    monsters += [{"file": "lurker.toml", "hidden": True}, {"file": "spy.toml"}]
    chance.shuffle(monsters)
    keys = {"name": f"The {MARK} trap", "notes": MARK, "packs": ["pack.toml"], "monsters": monsters}
    write("fight.toml", {"kind": "encounter", "read_aloud": "Fog.", "party": "party.toml", **keys})


def everything_in(path):
    if path.suffix == ".html":
        return path.read_text("utf-8").split("</style>")[1] + path.read_text("utf-8")[:400]
    if path.suffix == ".png":
        return path.name
    pdf = PdfReader(path)
    assert not any(page.images for page in pdf.pages)
    return f"{squeezed(all_text(sides(path)))} {pdf.metadata} {pdf.outline}"


@pytest.mark.parametrize("seed", range(8))
def test_no_output_for_players_holds_a_mark(seed):
    chance = random.Random(seed)
    plant(chance)
    options = {
        "format": ["pdf", "pdf", "html", "png"][seed % 4],
        "only": chance.choice([None, "cards", ["sheet", "cards", "reference"]]),
        "backs": chance.choice(["none", "duplex", "fold"]),
        "jobs": 1,
    }
    written = sheetgen.build(".", "out/", players=True, **options)
    written += sheetgen.build("hero.toml", "own/", **options)
    found = " ".join(everything_in(one.path) for one in written).lower()
    assert MARK not in found
    assert options["format"] == "png" or (("child" in found and "fog" in found) or "cards" in found)
    assert not [one for one in written if one.path.name.startswith(("lurker", "true", "shy"))]


@pytest.mark.parametrize("source", ["party.toml", "fight.toml"])
@pytest.mark.parametrize("only", [None, "cards"])
def test_each_page_with_a_mark_says_that_it_is_the_gms(source, only):
    plant(random.Random(1))
    pages = printed(source, only=only, backs="duplex")
    marked = [page for page in pages if MARK in squeezed(page.text).lower()]
    assert marked
    assert all(page.shows("For the GM only") and not page.shows("Duck.") for page in marked)


def test_the_gm_is_told_who_is_hidden_and_who_is_disguised():
    monsters = [{"name": "Goblin", "seen_as": "Lost child"}, {"name": "Wolf", "hidden": True}]
    path = write(
        "f.toml", {"kind": "encounter", "name": "F", "packs": ["starter"], "monsters": monsters}
    )
    for only, times in ((None, 2), ("cards", 1)):
        text = all_text(printed(path, only=only))
        assert text.count("Seen as Lost child") == text.count("Hidden from the players") == times
    [handout] = printed(path, players=True)
    assert handout.shows("Lost child") and not handout.shows("wiry")


@pytest.mark.parametrize(
    "keys",
    [
        {"seen_as": "Ferryman", "description": "A stooped man."},
        {"seen_as": {"name": "Ferryman", "description": "A stooped man."}, "description": "Fangs."},
    ],
)
def test_what_is_given_with_a_disguise_shows(keys):
    [page] = printed(write("m.toml", {"kind": "monster", "name": "Werewolf", **keys}), players=True)
    assert page.shows("Ferryman A stooped man.") and not page.shows("Fangs")


def test_players_get_cards_when_they_ask_for_them():
    plant(random.Random(1))
    [written] = sheetgen.build("fight.toml", players=True, only="cards", jobs=1)
    [page] = sides(written.path)
    assert written.path.name == "fight-players-cards.pdf"
    names = sorted(page.text_in(box).split()[0] for box in page.boxes_of(63, 88))
    assert names == ["Child", "Dog", "Monk", "Old"]


def test_an_encounter_with_an_error_still_hides_its_monsters():
    write("lurker.toml", {"kind": "monster", "name": "Lurker"})
    monsters = [{"file": "lurker.toml", "hidden": True, "cuont": 2}]
    write("fight.toml", {"kind": "encounter", "name": "F", "monsters": monsters})
    assert run("build", ".", "--players", "--format", "html").exit_code == 1
    assert not list(Path().glob("*.html"))


def test_a_handout_is_not_merged_with_the_gms_pages():
    write("a.toml", {"kind": "monster", "name": "A", "print": {"players": True}})
    write("b.toml", {"kind": "monster", "name": "B", "secret": "Hush."})
    result = run("build", "a.toml", "b.toml", "-o", "all.pdf")
    assert "error[mixed-audience]" in result.stderr
    assert not Path("all.pdf").exists()


def test_a_rebuild_removes_its_own_outdated_pictures_and_no_others():
    def build(**wolf):
        monsters = [{"name": "Goblin"}, {"name": "Wolf", **wolf}, {"name": "Bear", **wolf}]
        write(
            "f.toml", {"kind": "encounter", "name": "F", "packs": ["starter"], "monsters": monsters}
        )
        sheetgen.build("f.toml", players=True, format="png", jobs=1)
        return {path.name for path in Path().glob("*.png")}

    wolf, bear = Path("f-players-block-02-wolf.png"), Path("f-players-block-03-bear.png")
    assert {wolf.name, bear.name} < build()
    sheetgen.build("f.toml", format="png", jobs=1)
    write("f-players-block-02-wolf copy.png", wolf.read_bytes())
    Image.new("RGB", (4, 4)).save("f-players-7.png")
    Image.open(bear).rotate(90).save(bear)
    before = {path.name for path in Path().glob("*.png")}
    assert build(hidden=True) == before - {wolf.name}


def test_a_monster_that_is_now_hidden_loses_its_pictures_and_its_old_pdf_is_pointed_out():
    files = [write(f"{name}.toml", {"kind": "monster", "name": name}) for name in ("imp", "ogre")]
    for kind in ("png", "pdf"):
        sheetgen.build(files, players=True, format=kind, jobs=1)
    write("imp.toml", {"kind": "monster", "name": "imp", "hidden": True})
    sheetgen.build(files, players=True, format="png", jobs=1)
    assert [path.name for path in Path().glob("imp-*")] == ["imp-players.pdf"]
    assert "imp-players.pdf: warning[outdated]" in run("build", ".", "--players").stderr


def test_a_switch_under_print_holds_when_the_command_line_leaves_it_out():
    npc = {"kind": "npc", "name": "Mayor", "secret": "He did it", "print": {"players": True}}
    assert run("build", write("mayor.toml", npc)).stdout.startswith("Wrote mayor-players.pdf")
