"""Fuzz our own parsers: of keys' places, mistakes, formulas, tables, pictures, dice and attacks.

Usage: python tools/fuzz.py SECONDS [SEED]
"""

import csv
import io
import re
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

import tomli

import sheetgen
from sheetgen import limits
from sheetgen.dice import Dice, dice_in
from sheetgen.games.declared.arithmetic import FUNCTIONS, MORE_FUNCTIONS, FormulaError
from sheetgen.games.declared.formula import Formula, Vocabulary
from sheetgen.games.declared.path_taken import PathTaken
from sheetgen.problems import KeyPath, ProblemError, Report
from sheetgen.read.locate import spans
from sheetgen.read.source import TomlSource
from sheetgen.read.text_pictures import with_pictures
from sheetgen.rules.multiattack import attacks_made
from sheetgen.rules.values import size

SLOW = 0.25  # seconds of processor time for one case

KEYS = ("a", "b", "c", "1", "true", "x-y", '"a"', "'b'", '""', "''", '"a.b"', '"]=#"', r'"\u0063"')
SCALARS = (
    *("1", "-0.5e+3", "0xF_F", "+inf", "nan", "true", "1979-05-27 07:32:00.5Z", "07:32", '""'),
    *("''", '"a#b"', r'"\"\\"', r"'\'", '"[{,"', '"""\n"a""\\\n """""', "''''a''\n#'''''"),
    *('""""""', "''''''", '"\u00e9\u2028\u00a0\U0001f3b2"', r'"\e\x41"'),
)
GAPS = ("", "", " ", "\t ")
BREAKS = ("\n", "\n", "\r\n", " # \"'[{=\n", "\n\n")
NOISE = (
    *"\"'[]{},=.#\\ \t\n\r\0\u201c\u201d\u2018\u2019\u2013\u00a0\u2028\ufeff",
    '"""',
    "'''",
    "```",
    "d8",
)

SCOPE = {"a": 3, "zero": 0, "half": 0.5, "dice": Dice(2, 6), "word": "x", "list": [1, 2], "b": None}
ATOMS = (
    *SCOPE,
    *("0", "1", "64", "999999999", "1e9", "1e-9", "1e-320", "1e999", "1j", "true", "None", "..."),
    *('"1d6"', '"999d9999-999999999"', '""', "b'x'", "f'{a}'", "'\\ud800'", "[]", "(1, 2)", "min"),
)
OPERATORS = "+ - * / // % ** < <= == != and or + - * ** << | @ in is".split()  # noqa: SIM905
FORMS = (
    *("({})", "-{}", "not {}", "{} if {} else {}", "min({}, {})", "max({})", "sum({}, {})"),
    *("sum(list, {})", "count(list, {})", "first({}, {})", "given({})", "step({}, {})", "d({})"),
    *("average({})", "faces({})", "{} in {}", "mentions({}, {})", "number_by({}, {})"),
    *("round({})", "floor({})", "ceil({})", "abs({})", "{}.real", "{}[{}]", "{}({})", "min(*{})"),
    *("min({}, key={})", "(lambda: {})", "[{} for a in {}]", "(a := {})"),
)

HEADINGS = (
    *("AC", "HP", "Hit Dice", "CR", "STR", "Size", "Saves", "Skills", "Traits", "Action 1"),
    *("Actions", "Weapons", "Modifiers", "Advantage", "Seen as", "Hidden", "Count", "Base", "Lair"),
    *(
        "Stats",
        "Overrides",
        "Details",
        "Race",
        "Portrait",
        "File",
        "Kind",
        "Name",
        "Initiative",
        "",
    ),
)
CELLS = (
    *("7", "1/4", "0,5", "1.800", "1E+99", "\u00bd", "\u00b2", "4-Jan", "#REF!", "-", "x", "3rd"),
    *(
        "2d6",
        " (",
        ")",
        ", ",
        "; ",
        ". ",
        ": ",
        "\n",
        " ",
        "Dex",
        " +6",
        "Stealth",
        " XP",
        "Dagger",
    ),
    *("It bites.", "**", '{ name = "a" }', "{STR}", "{ a = [", "'", '="', "none", "Imp", "a.csv"),
)
PICTURES = (
    "![",
    "![a](a.png)",
    "](",
    ")",
    "(",
    "[",
    "]",
    "a.png",
    ' "',
    '"',
    "<",
    ">",
    "%20",
    "%00",
    "| ",
    " ",
    "\n",
)
DICE = (
    "1d6",
    "d8",
    "+2d4",
    "-1d4",
    "\u22121d6",
    "+3",
    " - 1",
    "d%",
    "0d6",
    "999",
    "+",
    "-",
    " ",
    "D",
)
ATTACKS = ("Bite", "Claws", "Tail (Bear Form)", "s", "(", "C++")
ATTACK_WORDS = (
    *("two ", "one ", "3 ", "twice", " attacks", " with its ", "bite", "claws", "tail", " or "),
    *(" and ", ": ", ", ", ". ", "c++", "(", " "),
)
FOLDER = TemporaryDirectory()


def _key(random: Random) -> str:
    dot = f"{random.choice(GAPS)}.{random.choice(GAPS)}"
    return dot.join(random.choices(KEYS, k=random.choice((1, 1, 1, 2, 3))))


def _pair(random: Random, depth: int) -> str:
    return f"{_key(random)}{random.choice(GAPS)}={random.choice(GAPS)}{_value(random, depth)}"


def _value(random: Random, depth: int) -> str:
    if not depth or random.random() < 0.6:
        return random.choice(SCALARS)
    brackets, item = random.choice((("[]", _value), ("{}", _pair)))
    gap = random.choice(GAPS + BREAKS)
    items = [gap + item(random, depth - 1) + gap for _ in range(random.randrange(4))]
    return brackets[0] + ",".join(items + [gap] * random.randrange(2)) + brackets[1]


def _document(random: Random) -> str:
    lines = (
        random.choice((f"[{_key(random)}]", f"[[ {_key(random)} ]]", *[_pair(random, 3)] * 2))
        for _ in range(random.randrange(8))
    )
    text = "".join(random.choice(GAPS) + line + random.choice(BREAKS) for line in lines)
    return text.rstrip() if random.random() < 0.3 else text


def _damaged(random: Random, text: str, edits: int) -> str:
    for _ in range(edits):
        at = random.randint(0, len(text))
        noise = random.choice(NOISE) * random.choice((0, 0, 1, 1, 1, 1, 2, 40))
        text = text[:at] + noise + text[at + random.choice((0, 0, 1, 5)) :]
    return text


def _expression(random: Random, depth: int) -> str:
    if not depth or random.random() < 0.2:
        return random.choice(ATOMS if random.random() < 0.2 else ATOMS[:13])
    form = random.choice(FORMS if random.random() < 0.2 else FORMS[:21])
    form = form if random.random() < 0.5 else f"{{}} {random.choice(OPERATORS)} {{}}"
    return form.format(*(_expression(random, depth - 1) for _ in range(form.count("{}"))))


def _walk(value: Any, steps: KeyPath = ()) -> Iterator[tuple[KeyPath, Any]]:
    yield steps, value
    if isinstance(value, dict | list):
        for step, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _walk(item, (*steps, step))


def check_locator(text: str) -> bool:
    """Every key has a span whose text is its value. A dotted key's tables share its span."""
    try:
        expected = dict(_walk(tomli.loads(text)))
    except tomli.TOMLDecodeError:
        return False
    found = spans(text)
    assert found.keys() == expected.keys() - {()}
    for steps, span in found.items():
        key, value = text[span.key_start : span.key_end], text[span.value_start : span.value_end]
        if isinstance(steps[-1], str) or span.is_header:
            name = next(step for step in reversed(steps) if isinstance(step, str))
            parts = max(dict(_walk(tomli.loads(key if span.is_header else f"{key}=0"))), key=len)
            assert name in parts
        if not span.is_header:
            leaf = max((other for other in found if found[other] == span), key=len)
            assert repr(tomli.loads(f"x={value}")["x"]) == repr(expected[leaf])
    return True


def check_explainer(text: str) -> bool:
    """A refusal has a message, and points into the line that it quotes."""
    try:
        TomlSource(Path("fuzz.toml"), text)
    except ProblemError as error:
        (problem,) = error.problems
        assert problem.message and str(problem).startswith("fuzz.toml:")
        assert re.split(r"\r\n?|\n", text)[problem.line - 1] == problem.source_line
        assert 1 <= problem.column <= len(problem.source_line) + 1
        assert problem.code != "duplicate-key" or not problem.message.startswith(" ")
        return True
    return False


WORDS: Vocabulary = Vocabulary(
    {name: name for name in SCOPE},
    FUNCTIONS | MORE_FUNCTIONS,
    {"list": "list"},
    lambda _: WORDS,
    str,
)


class _Scope:
    def look_up(self, name: str) -> object:
        return SCOPE[name]

    def each(self, list_name: str) -> list[_Scope]:
        return [self, self]

    def bound(self, function: Callable[..., object]) -> Callable[..., object]:
        return function

    def remarks(self) -> int:
        return 0


def check_formula(text: str) -> bool:
    """A formula gives a value within the limit, or a FormulaError."""
    try:
        formula = Formula(text, WORDS)
        result = formula.run(_Scope())
    except FormulaError:
        return False
    assert not isinstance(result, int | float) or abs(result) <= limits.NUMBER
    str(result).encode()
    assert PathTaken(formula, _Scope(), " down", SCOPE.__contains__, "zero".__eq__).text()
    return True


def _formula(random: Random) -> str:
    text = _expression(random, random.randint(1, 6))
    return _damaged(random, text, random.choice((0, 0, 0, 1)))[: limits.FORMULA_CHARACTERS]


def _run_of(random: Random, pieces: tuple[str, ...], most: int) -> str:
    chosen = random.choices(pieces, k=random.randint(1, most))
    return "".join(one * (1 if random.random() < 0.99 else 1500) for one in chosen)


def _table(random: Random) -> str:
    headings, text = ["Name", *random.choices(HEADINGS, k=random.randint(1, 3))], io.StringIO()
    row = ["Imp", *(_run_of(random, CELLS, 4) for _ in headings[1:])]
    csv.writer(text, delimiter=random.choice(",;\t")).writerows([headings, row])
    return _damaged(random, text.getvalue(), random.choice((0, 0, 0, 1)))


def check_table(text: str) -> bool:
    """A table gives its monsters, or problems that name a file."""
    path = Path(FOLDER.name, "monsters.csv")
    path.write_bytes(text.encode())
    try:
        sheetgen.load(path, system="5e")
    except ProblemError as error:
        assert all(problem.file and problem.code != "internal" for problem in error.problems)
        return False
    return True


def check_pictures(text: str) -> bool:
    """A text with no picture in it loses nothing."""
    where = TomlSource(Path(FOLDER.name, "fuzz.toml"), "").top
    parts = list(with_pictures(text, where, Report()))
    has_pictures = not all(isinstance(part, str) for part in parts)
    assert has_pictures or parts == [text] or not text.strip()
    return has_pictures


def check_dice(text: str) -> bool:
    """A sum of dice has the same mean once it is written out again."""
    if not dice_in(text):
        return False
    again = Formula(f"{' '.join(text.split())!r} + 0", WORDS)
    try:
        assert size(again.run(_Scope())) == size(text)
    except FormulaError:
        return False
    return True


def check_multiattack(text: str) -> bool:
    """It gives only attacks that the creature has, each at least once."""
    made = attacks_made(text, ATTACKS)
    assert all(name in (*ATTACKS, "") and times > 0 for name, times in made.items())
    return bool(made)


TARGETS: dict[str, tuple[Callable[[Random], str], Callable[[str], bool]]] = {
    "locator": (lambda r: _damaged(r, _document(r), r.choice((0, 0, 1))), check_locator),
    "explainer": (lambda r: _damaged(r, _document(r), r.randint(1, 4)), check_explainer),
    "formula": (_formula, check_formula),
    "table": (_table, check_table),
    "pictures": (lambda r: _run_of(r, PICTURES, 12)[: limits.TEXT_CHARACTERS], check_pictures),
    "dice": (lambda r: _run_of(r, DICE, 5)[: limits.NAME_CHARACTERS], check_dice),
    "attacks": (lambda r: _run_of(r, ATTACK_WORDS, 9)[: limits.TEXT_CHARACTERS], check_multiattack),
}


def main(seconds: float, seed: int) -> int:
    check_table("Name,HP\nImp,1")  # the first loads the game, which is slow
    random, end = Random(seed), time.monotonic() + seconds
    tried, reached, faults = Counter[str](), Counter[str](), Counter[str]()
    while time.monotonic() < end:
        for name, (make, check) in TARGETS.items():
            text, start = make(random), time.process_time()
            tried[name] += 1
            try:
                reached[name] += check(text)
                assert time.process_time() - start < SLOW, "too slow"
            except Exception as error:
                faults[kind := f"{name}: {type(error).__name__}"] += 1
                if faults[kind] <= 3:
                    print(f"{kind}: {ascii(str(error))[:80]} on {text!a}", flush=True)
    for name in TARGETS:
        print(f"{name}: {tried[name]:,} cases, of which {reached[name]:,} went all the way")
    print(f"seed {seed}: {faults.total()} faults")
    return bool(faults)


if __name__ == "__main__":
    if not 2 <= len(sys.argv) <= 3:
        sys.exit(__doc__)
    sys.exit(main(float(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else time.time_ns()))
