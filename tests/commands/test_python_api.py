import pickle
import sys
from io import BytesIO
from pathlib import Path

import pytest
from commanding import made, monster, party, process, text
from pypdf import PdfReader
from support import HERO, STATS, hero, write

import sheetgen
from sheetgen.games.bundled import new_loader
from sheetgen.pipeline.reading import read
from sheetgen.read.values import Cell, ValuesSource


def test_load_gives_a_creature_or_a_document():
    one = sheetgen.load(str(hero(stats={"DEX": "d8"})))
    assert isinstance(one, sheetgen.Creature)
    assert (one.name, one.values["AP"].amount) == ("Tamsin", 3)
    assert [warning.code for warning in one.warnings] == ["unspent-budget"]
    group = sheetgen.load(party())
    assert isinstance(group, sheetgen.Document)
    assert [member.name for member in group.members] == ["Ada", "Bran"]


def test_one_exception_holds_every_problem():
    with pytest.raises(sheetgen.ProblemError) as caught:
        sheetgen.load(hero(stats={"STR": "d7", "INT": "d9"}))
    found = [(p.code, p.file, p.line) for p in caught.value.problems]
    assert found == [("bad-die", "hero.toml", 7), ("bad-die", "hero.toml", 9)]
    assert str(caught.value).startswith("hero.toml:7:7: error[bad-die]")
    assert pickle.loads(pickle.dumps(caught.value)).problems == caught.value.problems


def test_build_gives_what_it_wrote_and_says_nothing(capfd):
    [written] = sheetgen.build(hero(stats={"DEX": "d8"}), "out/", only="sheet", large_print=False)
    assert (written.path, written.pages) == (Path("out/hero-sheet.pdf"), 1)
    assert [warning.code for warning in written.warnings] == ["unspent-budget"]
    assert "tamsin" in text(written)
    assert capfd.readouterr() == ("", "")


def test_build_writes_the_good_files_and_then_raises():
    with pytest.raises(sheetgen.ProblemError, match="nobody"):
        sheetgen.build(iter(["nobody.toml", monster()]), format="html")
    assert made() == ["ogre.html"]


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ({"papr": "a4"}, "unknown-key"),
        ({"paper": "a3"}, "bad-value"),
        ({"output": "x.txt"}, "bad-output"),
        ({"templates": "nowhere"}, "missing-file"),
        ({"font": "nothing.ttf"}, "missing-file"),
    ],
)
def test_a_wrong_option_is_the_same_exception(options, code):
    with pytest.raises(sheetgen.ProblemError) as caught:
        sheetgen.build(hero(), **options)
    assert ([problem.code for problem in caught.value.problems], made()) == ([code], [])


def test_a_script_with_no_main_guard_runs_once_with_workers():
    party("in/party.toml")
    script = "import sheetgen\nprint('start')\nprint(len(sheetgen.build('in', 'out/', jobs=2)))"
    result = process(write("script.py", script), command=[sys.executable])
    assert (result.stdout, result.stderr) == ("start\n3\n", "")
    assert made("out") == ["ada.pdf", "bran.pdf", "party.pdf"]


def test_only_the_public_names_are_there():
    assert all(getattr(sheetgen, name) for name in sheetgen.__all__)
    assert not hasattr(sheetgen, "Loader")


def test_text_and_values_load_and_print_as_their_file_does():
    path, values = hero(), HERO | {"stats": STATS, "player": None, "flaws": ("Greedy",)}
    typed = path.read_text()
    assert sheetgen.load(values=values).values["HP"].amount == 4
    assert sheetgen.load(text=typed).name == "Tamsin"
    files = [sheetgen.render(path), sheetgen.render(text=typed), sheetgen.render(values=values)]
    assert list(Path().iterdir()) == [path]
    pages = [[page.extract_text() for page in PdfReader(BytesIO(pdf)).pages] for pdf in files]
    assert pages[0] == pages[1] == pages[2] and "Tamsin" in pages[0][0]
    assert sheetgen.render(text=typed, format="png").startswith(b"\x89PNG")


def test_paths_in_values_start_from_where_the_file_would_be():
    write("camp/pack.toml", {"kind": "pack", "traits": [{"name": "Tall", "text": "Very."}]})
    values = HERO | {"stats": STATS, "packs": [Path("pack.toml")], "traits": "Tall"}
    assert sheetgen.load("camp/unsaved.toml", values=values).traits[0].text == "Very."


def test_a_problem_knows_its_key_path():
    values = HERO | {"stats": STATS, "gear": ["Rope", {"name": "Oil", "count": "few"}]}
    for given in ({"values": values}, {"path": write("hero.toml", values)}):
        with pytest.raises(sheetgen.ProblemError) as caught:
            sheetgen.load(**given)
        [problem] = caught.value.problems
        assert problem.key_path == ("gear", 1, "count")
        assert str(problem).startswith("hero.toml:" if problem.line else "values:gear[1].count: ")


@pytest.mark.parametrize(
    ("cell", "place"), [(Cell(7, 7), "G7"), (Cell(2, 27), "AA2"), (Cell(9, 52, "Foes"), "Foes!AZ9")]
)
def test_a_position_can_be_a_cell(cell, place):
    values = {"kind": "pack", "monsters": [{"name": "Imp", "stats": {"STR": "d7"}}]}
    source = ValuesSource(Path("monsters.csv"), values, {("monsters", 0, "stats"): cell})
    with pytest.raises(sheetgen.ProblemError, match=f"^monsters.csv:{place}: error.bad-die"):
        read(source, new_loader())
