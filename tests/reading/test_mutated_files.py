"""A damaged file of any kind gives a result or located problems, and nothing else."""

import runpy
import shutil
from pathlib import Path
from random import Random

import pytest
import tomli
import tomlkit
from support import EXAMPLES, ROOT, run, write

import sheetgen
from sheetgen.schema import entries, files, system
from sheetgen.schema.tables import Table

ROUNDS = 140
FROZEN = ROOT / "tests" / "format1"
SAMPLES = [*sorted(FROZEN.glob("*.toml")), EXAMPLES / "lantern" / "system.toml"]
USED_BY = {"pack.toml": "hero.toml", "monster.toml": "encounter.toml", "system.toml": "rower.toml"}
NOISE = [
    *"\"'[]{}=,.#\\\n\r\0 -09d“\u00a0",
    '"""',
    "[[",
    "true",
    "\n[stats]\n",
    "\n[[abilities]]\n",
]
VALUES = [
    *(0, -1, 1, 7, 101, 10**30, 1.5, float("nan"), True, False, "", " ", "?", "none", "d8", "2d6"),
    *("{STR}", "{", "STR", "Arm", "Otter", "Axe", "Mage", "Wings", "hp", "1 / 0", "stats", "npc"),
    *("brawn", "starter", "pack.toml", "hero.toml", "party.toml", "monster.toml", "system.toml"),
    *([], [[]], [1, "a"], [{}], {}, {"name": "X"}, {"base": "X"}, {"STR": 1}, {"d4": "x"}),
]
KEYS = sorted(
    {
        key.name
        for module in (entries, files, system)
        for cls in vars(module).values()
        if isinstance(cls, type) and issubclass(cls, Table)
        for key in cls.KEYS.values()
    }
)


def edited(text, random):
    lines = text.splitlines(keepends=True)
    if random.random() < 0.5:
        line = random.choice(lines)
        if random.random() < 0.7:
            lines.remove(line)
        lines.insert(random.randrange(len(lines) + 1), random.choice([line, ""]))
        return "".join(lines)
    at = random.randrange(len(text))
    return text[:at] + random.choice(["", *NOISE]) + text[at + random.randrange(3) :]


def slots(holder):
    for step, value in holder.items() if isinstance(holder, dict) else enumerate(holder):
        yield holder, step
        if isinstance(value, dict | list):
            yield from slots(value)


def swapped(text, random):
    data, spare = tomli.loads(text), list(slots(tomli.loads(text)))
    holder, step = random.choice(list(slots(data)))
    other, key = random.choice(spare)
    if isinstance(holder, dict) and random.random() < 0.4:
        step = random.choice(KEYS)
    holder[step] = random.choice(VALUES) if random.random() < 0.7 else other[key]
    return "".join(f"{tomlkit.key(k).as_string()} = {inline(v)}\n" for k, v in data.items())


def inline(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f'"{k}" = {inline(v)}' for k, v in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ",\n".join(map(inline, value)) + "]"
    return tomlkit.item(value).as_string()


def loads(path):
    """Whether it loads. Either way, every problem has a file and a line that exist."""
    try:
        found, is_sound = sheetgen.load(path).warnings, True
    except sheetgen.ProblemError as error:
        found, is_sound = error.problems, False
        assert any(problem.level == "error" for problem in found)
    for problem in found:
        assert 1 <= problem.line <= len(Path(problem.file).read_bytes().splitlines()) + 1
        assert problem.message in str(problem) or not problem.message.isprintable()
    return is_sound


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_a_mutated_file(sample):
    for path in (*FROZEN.glob("*.toml"), *sample.parent.glob("*.toml")):
        shutil.copy(path, ".")
    user = USED_BY.get(sample.name) if sample.parent == FROZEN else "hero.toml"
    text, random, outcomes = sample.read_text("utf-8"), Random(sample.name), set()
    for _ in range(ROUNDS):
        path = write(sample.name, random.choice([edited, swapped, swapped])(text, random))
        outcomes.add(is_sound := loads(path))
        if user:
            loads(user)
        if is_sound:
            assert run("show", path).exit_code == 0
    assert outcomes == {True, False}


@pytest.mark.parametrize("target", ["locator", "explainer", "formula"])
def test_a_short_run_of_the_fuzzer(target):
    make, check = runpy.run_path(str(ROOT / "tools" / "fuzz.py"))["TARGETS"][target]
    random = Random(target)
    assert sum(check(make(random)) for _ in range(3_000)) > 500
