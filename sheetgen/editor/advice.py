"""A problem in words for someone at a form, with any buttons that mend it."""

import re
from pathlib import Path
from typing import NamedTuple

from sheetgen.problems import KeyPath, Problem
from sheetgen.schema.quantities import as_heading

_WAIVER = re.compile(r'If the GM allows it, add gm_allows = \["(.+?)"\] at the top\.')
_MEANT = re.compile(r'(?:Did you mean (.+)\?|Write "([^"]+)"[.,].*)')
_FOR_A_TERMINAL = re.compile(r"(?:[^.`]|\.(?=\w))*`sheetgen [^`]*`[^.]*\.?")
_FOR_A_FILE = re.compile(
    r" Add it, as \w+ = …|^To define your own, write a table.*|^Under \[stats\], add.*"
    r"| at the top(?=,)"
)
_EXAMPLE = re.compile(r'such as \w+ = \[?"([^"]+)"\]?')
_ANY_NUMBER = re.compile(r"add (\w+) = N\b")
_KEY_AND_VALUE = re.compile(r'\b([a-z_]+) = (?:"([^"]*)"|\["([^"]*)"\]|(\d+))')
_TO_DO = ("no-flaw", "no-hook", "no-class", "no-members", "missing-key", "unspent-choice")


class Advice(NamedTuple):
    level: str  # "error", "warning", or "to-do" for what is only not yet filled in
    message: str
    fix: str
    path: KeyPath
    line: int = 0
    waiver: str = ""  # the code that the GM can allow
    meant: tuple[str, ...] = ()  # the names that may have been meant


def label_for(name: str) -> str:
    """For a key that has none. Two letters are initials."""
    return name.upper() if len(name) == 2 else as_heading(name)


def _without_toml(fix: str) -> str:
    fix = _EXAMPLE.sub(r"such as \1", _FOR_A_FILE.sub("", _FOR_A_TERMINAL.sub("", fix)))
    if "{" in fix:  # a whole table, which is of use only as it is typed
        return fix.strip()
    fix = _ANY_NUMBER.sub(lambda one: f"fill in “{label_for(one[1])}”, under “More things”", fix)
    fix = _KEY_AND_VALUE.sub(
        lambda one: f"{one[2] or one[3] or one[4] or 'nothing'} in “{label_for(one[1])}”", fix
    )
    return fix.strip()


def advice_for(problem: Problem, own_file: Path, *, is_for_a_form: bool) -> Advice:
    is_own = problem.file == str(own_file)
    message = problem.message.rstrip(".") + "."
    if not message.split()[0].endswith(".toml"):
        message = message[0].upper() + message[1:]
    if problem.file and not is_own:
        place = problem.cell or (f"line {problem.line}" if problem.line else "")
        message = f"In {', '.join(filter(None, [Path(problem.file).name, place]))}: {message}"
    path, line = (problem.key_path, problem.line) if is_own else ((), 0)
    if not (is_for_a_form and is_own):
        has_a_form = is_for_a_form and problem.file.endswith(".toml")
        fix = _without_toml(problem.fix) if has_a_form else problem.fix
        return Advice(problem.level, message, fix, path, line)
    waiver = _WAIVER.search(problem.fix)
    lines = list(filter(None, map(_without_toml, _WAIVER.sub("", problem.fix).splitlines())))
    meant = _MEANT.fullmatch(lines[0]) if lines and problem.code != "unknown-key" else None
    names = re.split(", | or ", meant[1]) if meant and meant[1] else [meant[2]] if meant else []
    return Advice(
        "to-do" if problem.code in _TO_DO else problem.level,
        message,
        " ".join(lines[bool(meant) :]),
        path,
        line,
        waiver[1] if waiver and problem.level == "error" else "",
        tuple(names),
    )
