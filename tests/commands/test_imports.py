"""What may import what."""

import ast
import sys
from collections import Counter

import pytest
from commanding import process
from support import ROOT, hero

PACKAGE = ROOT / "sheetgen"
STAGES = [
    *("schema", "read", "rules", "games", "drawing", "pages"),
    *("layout", "output", "pipeline", "authoring", "editor", "cli"),
]
ABOVE_ALL = {"api": "cli", "__init__": "cli", "__main__": "cli"}

_LISTING = """import atexit, sys
before = set(sys.modules)
atexit.register(lambda: print(*set(sys.modules) - before, file=sys.stderr))
from sheetgen.cli import main
main()"""


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, path
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def height(name):
    """The modules that stand by themselves are below every stage."""
    name = ABOVE_ALL.get(name, name)
    return STAGES.index(name) if name in STAGES else -1


def test_imports_point_one_way():
    backwards = [
        (path.relative_to(PACKAGE), name)
        for path in PACKAGE.rglob("*.py")
        for name in imports_of(path)
        if name.startswith("sheetgen.")
        and height(name.split(".")[1]) > height(path.relative_to(PACKAGE).with_suffix("").parts[0])
    ]
    assert backwards == []


def test_one_folder_imports_weasyprint():
    users = {
        path.relative_to(PACKAGE).as_posix()
        for path in PACKAGE.rglob("*.py")
        if any(name.split(".")[0] == "weasyprint" for name in imports_of(path))
    }
    assert {name.rpartition("/")[0] for name in users} == {"output/weasy"}


def loaded_by(*words):
    result = process("-c", _LISTING, *words, command=[sys.executable])
    assert result.returncode == 0, result.stderr
    return set(result.stderr.split())


@pytest.mark.parametrize("words", ["--help", "build --help"])
def test_help_imports_only_click(words):
    modules = loaded_by(*words.split())
    packages = {name.split(".")[0] for name in modules} - sys.stdlib_module_names
    assert packages <= {"click", "colorama", "sheetgen"}
    ours = {name.split(".")[1] for name in modules if name.startswith("sheetgen.")}
    assert ours == {"cli", "choices", "limits"}


def test_check_imports_nothing_that_prints():
    packages = {name.split(".")[0] for name in loaded_by("check", hero())}
    assert not packages & {"weasyprint", "jinja2", "pypdf", "reportlab", "PIL", "tomlkit"}


def test_layout_knows_no_creature_and_pages_no_page_break():
    known = ("layout", "drawing", "pages.pieces", "problems", "names", "resources")
    strays = [
        (path.name, name)
        for path in (PACKAGE / "layout").glob("*.py")
        for name in imports_of(path)
        if name.startswith("sheetgen.") and not name.removeprefix("sheetgen.").startswith(known)
    ]
    assert strays == []


def test_ladder_is_named_only_in_its_folder_and_in_the_list_of_games():
    files = [*PACKAGE.rglob("*.py"), *PACKAGE.rglob("*.txt"), *(ROOT / "templates").rglob("*.*")]
    naming = {
        path.relative_to(ROOT).as_posix()
        for path in files
        if path.suffix != ".pyc" and not path.is_relative_to(PACKAGE / "games" / "ladder")
        if "ladder" in (path.name + path.read_text("utf-8")).lower()
    }
    assert naming == {"sheetgen/choices.py"}


def test_no_two_things_have_one_name():
    classes = Counter(
        node.name
        for path in PACKAGE.rglob("*.py")
        for node in ast.parse(path.read_text("utf-8")).body
        if isinstance(node, ast.ClassDef) and not node.name.startswith("_")
    )
    assert [name for name, count in classes.items() if count > 1] == []
