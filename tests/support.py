"""What many tests share: writing files, running commands, and reading what went wrong."""

import sys
from pathlib import Path

import pytest
import tomlkit
from click.testing import CliRunner

import sheetgen
from sheetgen.cli import main
from sheetgen.output.worker_pool import WorkerPool

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "examples"

STATS = {"STR": "d4", "DEX": "d10", "INT": "d6", "PRE": "d6", "FOR": "d4"}
HERO = {"name": "Tamsin", "class": "Rogue", "flaws": ["Greedy"], "hooks": ["One Last Duty"]}


def write(name, content):
    """A file in the current folder, from text, bytes or a dict. Keys set to None are left out."""
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    if isinstance(content, dict):
        content = tomlkit.dumps({key: value for key, value in content.items() if value is not None})
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def hero(file="hero.toml", stats=None, **keys):
    """The file of a legal rank 1 Rogue, with these changes. Give the class as `cls`."""
    keys = {"class" if key == "cls" else key: value for key, value in keys.items()}
    return write(file, HERO | keys | {"stats": STATS | (stats or {})})


def run(*words, **more):
    """A command, in this process. The result has exit_code, stdout and stderr.

    It prints here too, which spares a worker's start, unless it is given --jobs.
    """
    if "--jobs" not in words:
        more.setdefault("obj", WorkerPool(1, fewest=sys.maxsize))
    return CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False, **more)


def problems(path):
    """The problems of a file that must not load."""
    with pytest.raises(sheetgen.ProblemError) as caught:
        sheetgen.load(path)
    return caught.value.problems


def codes(path):
    """The codes of all of a file's errors and warnings, in order."""
    try:
        return [problem.code for problem in sheetgen.load(path).warnings]
    except sheetgen.ProblemError as error:
        return [problem.code for problem in error.problems]


def values(path):
    return {name: str(value) for name, value in sheetgen.load(path).values.items()}
