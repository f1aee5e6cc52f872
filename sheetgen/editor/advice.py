"""A problem in words for someone at a form, with any buttons that mend it."""

import re
from pathlib import Path
from typing import NamedTuple

from sheetgen.editor.plain_words import LabelOf, usual_label, without_headers, without_toml
from sheetgen.problems import KeyPath, Problem

_WAIVER = re.compile(r'If the GM allows it, add gm_allows = \["(.+?)"\] at the top\.')
_MEANT = re.compile(r'(?:Did you mean (.+)\?|Write "([^"]+)"[.,].*)')
_TO_DO = ("no-flaw", "no-hook", "no-class", "no-members", "missing-key", "unspent-choice")


class Advice(NamedTuple):
    level: str  # "error", "warning", or "to-do" for what is only not yet filled in
    message: str
    fix: str
    path: KeyPath
    line: int = 0
    waiver: str = ""  # the code that the GM can allow
    meant: tuple[str, ...] = ()  # the names that may have been meant


def _sentence(problem: Problem, own_file: Path) -> str:
    """Its message, after its place if that is in another file."""
    message = problem.message.rstrip(".") + "."
    if not message.split()[0].endswith(".toml"):
        message = message[0].upper() + message[1:]
    if problem.file in ("", str(own_file)):
        return message
    place = problem.cell or (f"line {problem.line}" if problem.line else "")
    return f"In {', '.join(filter(None, [Path(problem.file).name, place]))}: {message}"


def _names_meant(fix: str) -> tuple[str, ...]:
    meant = _MEANT.fullmatch(fix)
    if not meant:
        return ()
    return tuple(re.split(", | or ", meant[1])) if meant[1] else (meant[2],)


def advice_for_text(problem: Problem, own_file: Path) -> Advice:
    """For someone who sees the file as it is typed."""
    path, line = (problem.key_path, problem.line) if problem.file == str(own_file) else ((), 0)
    return Advice(problem.level, _sentence(problem, own_file), problem.fix, path, line)


def advice_for_form(problem: Problem, own_file: Path, label_of: LabelOf = usual_label) -> Advice:
    advice = advice_for_text(problem, own_file)
    is_own = problem.file == str(own_file)
    if not (is_own or problem.file.endswith(".toml")):
        return advice
    message = without_headers(advice.message, label_of)
    if not is_own:
        return advice._replace(message=message, fix=without_toml(problem.fix, label_of))
    waiver = _WAIVER.search(problem.fix)
    typed = _WAIVER.sub("", problem.fix).splitlines()
    lines = list(filter(None, (without_toml(line, label_of) for line in typed)))
    meant = _names_meant(lines[0]) if lines and problem.code != "unknown-key" else ()
    return advice._replace(
        level="to-do" if problem.code in _TO_DO else problem.level,
        message=message,
        fix=" ".join(lines[1:] if meant else lines),
        waiver=waiver[1] if waiver and problem.level == "error" else "",
        meant=meant,
    )
