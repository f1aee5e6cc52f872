import re
from pathlib import Path

import pytest
from paper import all_text, printed
from pypdf import PdfReader
from support import EXAMPLES, ROOT, hero, run, write

import sheetgen


def small(number, **more):
    ability = {"name": f"Knack{number}", "text": f"Roll {{STR}} to shove a foe aside. End{number}"}
    keys = {"weapons": [{"name": "Bite", "bonus": 0}], "abilities": [ability], "type": "beast"}
    return {"name": f"Beast{number}", "description": "It lurks in the reeds.", **keys, **more}


def encounter(monsters, **more):
    return write(
        "fight.toml", {"kind": "encounter", "name": "Ambush", **more, "monsters": monsters}
    )


def test_twelve_small_monsters_fit_two_pages_with_none_split():
    pages = printed([write(f"{n}.toml", {"kind": "monster", **small(n)}) for n in range(12)])
    assert len(pages) <= 2
    for number in range(12):
        [page] = [page for page in pages if re.search(rf"Beast{number}\b", page.text)]
        name, end = page.find(f"Beast{number}"), page.find(f"End{number}")
        assert 0 < end.top - name.top < 60
        assert (name.left < 105) == (end.left < 105)
    assert {round(word.left) for word in pages[0].words if word.text.startswith("Beast")} == {
        10,
        110,
    }
    assert len(PdfReader("out.pdf").outline[1]) == 12


def test_a_monster_longer_than_a_page_continues_under_its_name():
    words = [f"w{n}" for n in range(3000)]
    pages = printed(encounter([small(1, tactics=" ".join(words)), small(2)]))
    assert re.findall(r"\bw\d+", all_text(pages)) == words
    assert all(
        page.shows("Beast1, continued") for page in pages[1:] if re.search(r"\bw\d", page.text)
    )


def test_the_order_of_battle_has_a_row_of_marks_for_each_creature_and_the_shared_pool():
    write("party.toml", {"kind": "party", "name": "Band", "members": [str(hero())]})
    stats = {"FOR": "d12", "INT": "d10"}
    path = encounter(
        [small(1, count=3, rank=2, stats=stats)], party="party.toml", read_aloud="Hush."
    )
    [page] = printed(path)
    rows = [word for word in page.words if word.text in ("Tamsin", "Beast1")][:4]
    assert [page.ticks((0, row.top - 1.5, 210, row.bottom + 1.5)) for row in rows] == [4, 9, 9, 9]
    assert all(map(page.shows, ["Beast1 (3)", "Beast1 × 3", "Shared Mastery Points 6", "Hush."]))


def test_a_crowd_continues_under_its_column_headings():
    pages = printed(encounter([small(1, count=70)]))
    assert [n for n in range(1, 71) if f"Beast1 ({n})" not in all_text(pages)] == []
    assert pages[1].shows("Order of battle, continued")
    assert pages[1].shows("Turn Who")


@pytest.mark.parametrize("kind", ["pdf", "html"])
def test_nothing_meant_for_the_gm_is_anywhere_in_a_players_file(kind):
    keys = {"secret": "HIDDEN", "tactics": "HIDDEN", "notes": "HIDDEN", "type": "HIDDEN"}
    monster = small(1, count=7, description="It has {HP} eyes.", overrides={"HP": 4321}, **keys)
    write("party.toml", {"kind": "party", "name": "HIDDEN", "members": [str(hero())]})
    path = encounter(
        [monster], name="HIDDEN", notes="HIDDEN", read_aloud="Hush.", party="party.toml"
    )
    [written] = sheetgen.build(path, players=True, format=kind)
    assert written.path == Path(f"fight-players.{kind}")
    if kind == "html":
        everything = re.sub(r"base64,[\w+/=]+", "", written.path.read_text())
    else:
        pdf = PdfReader(written.path)
        text = pdf.pages[0].extract_text()
        assert re.findall(r"\d+", text) == ["1", "1", "1"]  # Beast1, and page 1 / 1
        everything = f"{text} {pdf.outline} {pdf.metadata} {pdf.xmp_metadata} {pdf.attachments}"
    assert all(word in everything for word in ("Hush.", "Beast1", "eyes."))
    assert not re.search(r"HIDDEN|4321|Knack|Bite|Tamsin|D4", everything)


def test_monsters_print_as_cards():
    [page] = printed(encounter([small(1), small(2, kind="npc")]), only="cards")
    first, second = (page.text_in(box) for box in page.boxes_of(63, 88))
    assert first.startswith("Beast1 beast · Rank 1")
    assert all(words in second for words in ("Beast2", "HP", "Bite D4", "End2", "Ambush"))


def test_a_booklets_index_gives_the_page_of_every_monster():
    monsters = [small(n, rank=n % 8) for n in range(20)]
    ability = {"name": "Rally", "class": "Rogue", "text": "Roll {PRE} now."}
    pack = {"kind": "pack", "name": "Fens", "abilities": [ability], "monsters": monsters}
    pages = printed(write("pack.toml", pack | {"house_rules": {"starting_budget": 34}}))
    entries = re.findall(r"Beast(\d+) Rank (\d) (\d+)\b", all_text(pages))
    assert len(entries) == 40  # by name, and by rank
    for number, rank, page in entries:
        assert int(rank) == int(number) % 8
        assert re.search(rf"End{number}\b", pages[int(page) - 1].text)
    assert "Roll PRE now." in all_text(pages)
    assert "Starting budget 34" in all_text(pages)


def test_the_starter_pack_prints_as_a_booklet_marked_unofficial():
    pages = printed(ROOT / "sheetgen/games/ladder/packs/starter.toml")
    assert pages[0].shows("unofficial")


def test_the_overview_of_eight_heroes_is_one_page():
    members = [str(path) for path in sorted((EXAMPLES / "classes").glob("*.toml"))[:8]]
    party = write("party.toml", {"kind": "party", "name": "Eight", "members": members})
    [page] = printed(party, only="overview")
    for member in sheetgen.load(party).members:
        numbers = ["STR", "DEX", "INT", "PRE", "FOR", "REF", "Defense", "AP", "HP", "MP", "INT"]
        assert page.shows(member.name + "".join(str(member.values[name]) for name in numbers))
        own = member.definition
        assert all(page.shows(entry.name) for entry in (*own.flaws, *own.hooks, *own.skills))


def test_a_party_is_an_overview_then_sheets_then_cards_that_share_pages():
    for name in ("Ann", "Bob"):
        hero(f"{name}.toml", name=name, abilities=[{"name": f"{name}trick"}])
    write("party.toml", {"kind": "party", "name": "Band", "members": ["Ann.toml", "Bob.toml"]})
    overview, ann, bob, cards = printed("party.toml")
    assert overview.shows("Party overview")
    assert max(ann.find("Ann").top, bob.find("Bob").top) < 30
    assert cards.shows("Anntrick")
    assert cards.shows("Bobtrick")
    assert [mark.title for mark in PdfReader("out.pdf").outline] == [
        "Band",
        "Ann",
        "Bob",
        "Band: cards",
    ]


def test_with_every_label_longer_none_is_left_in_english():
    import tomlkit

    run("templates", "look")
    labels = tomlkit.parse(Path("look/labels.toml").read_text(encoding="utf-8")).unwrap()

    def foreign(text):
        text = re.sub(r"\{\w+\}|[^\W\d]", lambda m: m[0] if len(m[0]) > 1 else "ж", text)
        return text + "".join("ж" if n % 6 != 5 else " " for n in range(round(len(text) * 0.4)))

    labels = {
        name: {key: foreign(text) for key, text in table.items()} for name, table in labels.items()
    }
    write("look/labels.toml", tomlkit.dumps(labels))
    own = {"name": "Ѳ", "text": "Ѳ {DEX}"}
    weapon = {"name": "Ѳ", "bonus": 0}
    keys = {
        "flaws": [own],
        "hooks": [own],
        "abilities": [own | {"uses": 1, "rank": 1}],
        "gear": ["Ѳ"],
    }
    hero(
        name="Ѳ",
        player="Ѳ",
        cls={"name": "Ѳ", "base": "Paladin"},
        weapons=[weapon],
        notes="Ѳ",
        **keys,
    )
    write("party.toml", {"kind": "party", "name": "Ѳ", "members": ["hero.toml"]})
    monster = {"name": "Ѳ", "secret": "Ѳ", "tactics": "Ѳ", "weapons": [weapon], "gear": ["Ѳ"]}
    files = ["party.toml", encounter([monster], name="Ѳ", notes="Ѳ")]
    pages = printed(files, templates="look", only=["overview", "sheet", "cards", "reference"])
    assert re.findall(r"[A-Za-z]{2,}", all_text(pages)) == []


def test_heroes_who_share_pieces_print_as_they_do_alone():
    files = [hero(f"{n}.toml", name=f"Twin{n}", packs=["starter"]) for n in range(3)]
    files.append(hero("3.toml", name="Other", packs=["starter"], stats={"DEX": "d6", "STR": "d8"}))
    together = printed(files, only="sheet")
    alone = [page for file in files for page in printed(file, only="sheet")]
    assert [page.words for page in together] == [page.words for page in alone]
    assert [page.picture for page in together] == [page.picture for page in alone]


def test_a_bestiary_is_in_the_order_of_its_numbers():
    monsters = [{"name": f"Guard {number}"} for number in (10, 2, 1)]
    text = all_text(
        printed(write("p.toml", {"kind": "pack", "name": "Keep", "monsters": monsters}))
    )
    assert re.findall(r"Guard (\d+)", text) == ["1", "2", "10"]
