"""`build --card` and `build --since`."""

from pathlib import Path

import pytest
from commanding import made, pages, text, without_workers  # noqa: F401
from PIL import Image
from support import run, write

import sheetgen

pytestmark = pytest.mark.usefixtures("without_workers")


def thing(name, words="It works.", **keys):
    return {"name": name, "text": words, "card": True} | keys


AXE, BELL, CUP = thing("Adze"), thing("Bell"), thing("Cup")


def tobin(*gear, file="tobin.toml", **keys):
    return write(file, {"system": "cairn", "name": "Tobin", "hp": 4, "gear": list(gear)} | keys)


def build(*words):
    result = run("build", *words)
    assert result.exit_code == 0, result.stderr
    return result.stdout + result.stderr


def changes(since, file="tobin.toml", **options):
    [written] = sheetgen.build(file, since=since, jobs=1, **options)
    return written


def cards(path):
    return {
        name: count for name in ("adze", "bell", "cup") if (count := pages(path)[-1].count(name))
    }


def test_named_cards_alone_and_the_full_pdf_is_kept():
    build(tobin(AXE, BELL, CUP | {"copies": 2}))
    full = Path("tobin.pdf").read_bytes()
    build("tobin.toml", "--card", "CUP", "--card", "bell")
    [partial] = set(made()) - {"tobin.pdf"}
    assert (len(pages(partial)), cards(partial)) == (1, {"bell": 1, "cup": 2})
    for words in (["--card", "Cup"], ["--since", partial]):
        assert run("build", "tobin.toml", *words, "-o", "tobin.pdf").exit_code
    with pytest.raises(sheetgen.ProblemError):
        sheetgen.build("tobin.toml", "tobin.pdf", card="Cup", jobs=1)
    assert Path("tobin.pdf").read_bytes() == full


def test_a_card_that_is_not_there():
    result = run("build", tobin(BELL), "--card", "Belle")
    assert result.exit_code and "Did you mean Bell?" in result.stderr and made() == []


def test_a_hero_with_no_cards_at_all():
    assert run("build", tobin(), "--card", "Bell").exit_code and made() == []


def test_nothing_changed():
    build(tobin(AXE))
    assert "nothing" in build("tobin.toml", "--since", "tobin.pdf").lower()
    assert sheetgen.build("tobin.toml", since="tobin.pdf") == [] and made() == ["tobin.pdf"]


def test_a_chain_of_three_evenings():
    build(tobin(AXE, BELL))
    full = Path("tobin.pdf").read_bytes()
    tobin(AXE, thing("Bell", "It is cracked."))
    first = changes("tobin.pdf")
    assert (cards(first), first.discards) == ({"bell": 1}, ["Bell (Tobin)"])
    tobin(AXE, thing("Bell", "It is cracked."), CUP)
    second = changes(first)
    assert (cards(second), list(second.discards)) == ({"cup": 1}, [])
    tobin(thing("Bell", "It is cracked."), CUP | {"copies": 3})
    third = changes(second)
    assert (cards(third), third.discards) == ({"cup": 2}, ["Adze (Tobin)"])
    assert len({first.path, second.path, third.path}) == 3
    assert Path("tobin.pdf").read_bytes() == full
    assert sheetgen.build("tobin.toml", since=third) == []


def test_a_renamed_card_and_fewer_copies():
    build(tobin(AXE, CUP | {"copies": 3}), "--only", "cards")
    said = build(tobin(BELL, CUP), "--only", "cards", "--since", "tobin-cards.pdf")
    assert "Adze (Tobin)" in said and "Cup (Tobin), 2 copies" in said and "Bell" not in said


def test_a_removal_alone_still_says_what_to_throw_away():
    build(tobin(AXE, CUP), "--only", "cards", "-o", "old.pdf")
    assert "Adze (Tobin)" in build(tobin(CUP), "--only", "cards", "--since", "old.pdf")


def test_the_last_card_gone():
    build(tobin(AXE))
    assert "Adze (Tobin)" in build(tobin(), "--since", "tobin.pdf")


def party(*members):
    return write("party.toml", {"kind": "party", "name": "Us", "members": list(members)})


def test_a_party_reprints_only_the_hero_who_changed():
    tobin(AXE), tobin(BELL, file="una.toml", name="Una", money="3 gp")
    build(party("tobin.toml", "una.toml"), "--only", "sheet", "--only", "cards", "-o", "old.pdf")
    tobin(BELL, file="una.toml", name="Una", money="9 gp")
    written = changes("old.pdf", "party.toml", only=["sheet", "cards"])
    assert (written.pages, list(written.discards)) == (1, []) and "9 gp" in text(written)
    assert sheetgen.build("tobin.toml", since="old.pdf") == []
    assert "Bell (Una)" in build(
        party("tobin.toml"), "--only", "sheet", "--only", "cards", "--since", written.path
    )


def test_one_hero_is_not_told_to_throw_away_anothers_cards():
    tobin(AXE), tobin(BELL, file="una.toml", name="Una")
    build(party("tobin.toml", "una.toml"), "-o", "old.pdf")
    tobin(CUP)
    written = changes("old.pdf")
    assert written.discards == ["Adze (Tobin)"]
    assert sheetgen.build("una.toml", since=written) == []


def test_a_new_picture_of_the_same_name_is_a_change():
    Image.new("RGB", (40, 40), "red").save("cup.png")
    build(tobin(AXE, CUP | {"picture": "cup.png"}))
    Image.new("RGB", (40, 40), "blue").save("cup.png")
    assert changes("tobin.pdf").discards == ["Cup (Tobin)"]


def test_a_folder_that_was_moved_has_not_changed():
    Path("a").mkdir()
    Image.new("RGB", (40, 40), "red").save("a/cup.png")
    build(
        tobin(CUP | {"picture": "cup.png"}, file="a/tobin.toml", portrait="cup.png"),
        "-o",
        "old.pdf",
    )
    Path("a").rename("b")
    assert sheetgen.build("b/tobin.toml", since="old.pdf") == []


def test_duplex_keeps_fronts_and_backs_in_step():
    build(tobin(AXE, BELL), "--backs", "duplex")
    tobin(AXE, BELL, CUP)
    sides = pages(changes("tobin.pdf", backs="duplex"))
    assert len(sides) == 4 and "it works" in sides[2] and "adze" not in sides[2]


def test_of_several_handouts_only_the_changed_one():
    def clue(number, words):
        write(f"in/{number}.toml", {"kind": "handout", "name": f"Clue {number}", "text": words})

    clue(1, "Mud."), clue(2, "Reeds.")
    build("in", "-o", "old.pdf")
    clue(2, "Eels.")
    build("in", "-o", "new.pdf", "--since", "old.pdf")
    assert "eels" in text("new.pdf") and "mud" not in text("new.pdf")


@pytest.mark.parametrize("data", [b"", b"%PDF-1.7\n", b"%PDF-1.7\n%sheetgen-holds AAAA\n"])
def test_an_earlier_file_that_is_not_ours(data):
    result = run("build", tobin(), "--since", write("old.pdf", data))
    assert result.exit_code and "not-ours" in result.stderr


def test_of_the_standees_only_the_new_one():
    def raid(*names):
        monsters = [{"name": name, "hp": 3} for name in names]
        keys = {"kind": "encounter", "system": "cairn", "name": "Raid", "monsters": monsters}
        return write("raid.toml", keys)

    build(raid("Imp"), "--only", "standees", "-o", "old.pdf")
    new = text(changes("old.pdf", raid("Imp", "Ogre"), only=["standees"]))
    assert "ogre" in new and "imp" not in new


def test_handouts_that_shared_a_page_have_not_changed_alone():
    for number in (1, 2):
        write(f"in/{number}.toml", {"kind": "handout", "name": f"Clue {number}", "text": "Mud."})
    build("in", "-o", "old.pdf")
    assert sheetgen.build("in", since="old.pdf") == []


def test_backs_make_no_card_out_of_date():
    build(tobin(AXE), "--only", "cards", "-o", "old.pdf")
    results = sheetgen.build("tobin.toml", since="old.pdf", only=["cards"], backs="duplex")
    assert (results, results.discards) == ([], [])


def test_python_hears_of_discards_when_nothing_is_new():
    build(tobin(AXE, CUP), "--only", "cards", "-o", "old.pdf")
    results = sheetgen.build(tobin(CUP), since="old.pdf", only=["cards"])
    assert (results, results.discards) == ([], ["Adze (Tobin)"])


def test_render_takes_a_card():
    html = sheetgen.render(tobin(AXE, CUP), card="cup", format="html")
    assert b"Cup" in html and b"Adze" not in html
    with pytest.raises(sheetgen.ProblemError, match="Did you mean Adze"):
        sheetgen.render("tobin.toml", card="Adz", format="html")


def test_a_files_own_parts_are_its_whole_and_pictures_do_not_stutter():
    build(tobin(AXE, print={"only": ["sheet", "tokens"]}), "--format", "html")
    build("tobin.toml", "--only", "tokens", "--format", "png")
    assert set(made()) == {"tobin.html", "tobin-tokens-1.png", "tobin-tokens-01-tobin.png"}
