import shutil
import sys
from pathlib import Path

from browsing import Editor, chromium, saved, served
from commanding import process, text
from support import EXAMPLES, ROOT, hero

SOURCES = ("sheetgen", "templates", "fonts")


def python(*words, **more):
    result = process(*words, command=[sys.executable], timeout=300, **more)
    assert result.returncode == 0, result.stdout + result.stderr
    return result


def files_in(folder):
    files = (p for p in folder.rglob("*") if p.is_file() and "__pycache__" not in p.parts)
    return {path.relative_to(folder).as_posix() for path in files}


def test_a_wheel_built_from_the_sdist_prints_the_example_and_runs_the_editor():
    for name in SOURCES:  # a copy, since building leaves files beside its source
        shutil.copytree(ROOT / name, f"source/{name}", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, "source")
    wanted = files_in(Path("source/sheetgen"))
    wanted |= {f"{top}/{name}" for top in SOURCES[1:] for name in files_in(Path("source", top))}
    python("-m", "build", "--no-isolation", "--outdir", "dist", "source")  # by way of the sdist
    [wheel], site = Path("dist").glob("*.whl"), Path("site").resolve()
    python(
        "-m", "pip", "install", "--no-index", "--no-deps", "--no-compile", "--target", site, wheel
    )
    assert wanted - files_in(site / "sheetgen") == set()

    env = {"PYTHONPATH": str(site)}
    where = python("-c", "from sheetgen import resources as r; print(r.TEMPLATES)", env=env)
    assert Path(where.stdout.strip()) == site / "sheetgen" / "templates"
    [script] = (site / "bin").glob("sheetgen*")
    built = process("build", EXAMPLES / "hero.toml", "-o", "hero.pdf", command=[script], env=env)
    assert (built.returncode, built.stderr) == (0, "")
    assert "hit points" in text("hero.pdf")

    hero("game/hero.toml")
    with chromium() as browser, served("game", command=[script], env=env) as (_, link):
        editor = Editor(browser, link)
        editor.type("Name", "Wheelwright")
        assert editor.picture()
    assert (saved("game/hero.toml")["name"], editor.faults) == ("Wheelwright", [])
