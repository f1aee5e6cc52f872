import pickle
import sys
from pathlib import Path

import pytest
from commanding import made, monster, party, process, text
from support import hero, write

import sheetgen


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
