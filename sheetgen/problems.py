"""The one record of something wrong, whether in syntax, schema, rules or printing."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple, NoReturn, Protocol

from sheetgen import limits

type Level = Literal["error", "warning"]

type KeyPath = tuple[str | int, ...]
"""The keys and list indexes that lead to a value, as typed: ("weapons", 0, "bonus")."""

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
_EXCERPT = 100
_LONGEST_LINE = 1000


def printable(text: str) -> str:
    """Text that cannot steer a terminal."""
    return _CONTROL.sub(" ", text)


class Spot(NamedTuple):
    """A place in a file. Lines and columns count from 1, and are 0 where there are none."""

    file: str = ""
    line: int = 0
    column: int = 0
    width: int = 1
    source_line: str = ""
    key_path: KeyPath = ()
    cell: str = ""  # in a spreadsheet: "G7", or "Spells!G7"

    def spot(self) -> Spot:
        return self


class Place(Protocol):
    """Whatever can find its spot, which may be work that is best put off until it is needed."""

    def spot(self) -> Spot: ...


@dataclass(frozen=True)
class Problem:
    """What is wrong, where, and what to do about it. `str()` gives it as a compiler would."""

    level: Level
    code: str
    message: str
    fix: str = ""
    file: str = ""
    line: int = 0
    column: int = 0
    width: int = 1
    source_line: str = ""
    key_path: KeyPath = ()
    cell: str = ""

    @property
    def place(self) -> str:
        """hero.toml:3:9, monsters.csv:G7, or hero.toml:weapons[0].bonus if it has no lines."""
        if self.cell:
            return f"{self.file}:{self.cell}"
        if self.line:
            return f"{self.file}:{self.line}:{self.column}"
        if self.key_path:
            steps = (f"[{step}]" if isinstance(step, int) else f".{step}" for step in self.key_path)
            return f"{self.file}:{''.join(steps).removeprefix('.')}"
        return self.file or "sheetgen"

    def __str__(self) -> str:
        lines = [f"{self.place}: {self.level}[{self.code}]: {self.message}"]
        if self.source_line.strip():
            start = max(0, self.column - 1 - _EXCERPT * 3 // 4)
            excerpt = self.source_line[start : start + _EXCERPT]
            indent = self.column - 1 - start
            marks = "^" * max(1, min(self.width, len(excerpt) - indent))
            lines += [f"{self.line:5} | {excerpt}", f"{'':5} | {' ' * indent}{marks}"]
        lines += [f"    {line}" for line in self.fix.splitlines()]
        return "\n".join(printable(line[:_LONGEST_LINE]) for line in lines)


class ProblemError(Exception):
    """Raised in place of a result. `problems` holds all that were found, warnings too."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(problems)
        super().__init__(self.problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


def fail(place: Place, code: str, message: str, fix: str = "") -> NoReturn:
    """Stop at a problem that leaves nothing more to look at."""
    raise ProblemError([Problem("error", code, message, fix, *place.spot())]) from None


def problems_in(error: Exception, file: str = "") -> tuple[Problem, ...]:
    """Any failure as problems, so that a user never sees a traceback."""
    if isinstance(error, ProblemError):
        return error.problems
    if isinstance(error, OSError) and error.strerror:
        return (
            Problem("error", "machine", error.strerror.lower(), "", str(error.filename or file)),
        )
    if os.environ.get("SHEETGEN_DEBUG"):
        raise error
    last_line = str(error).strip().rpartition("\n")[2]
    fix = "This is a fault in sheetgen. SHEETGEN_DEBUG=1 shows where, for a report."
    return (Problem("error", "internal", f"{type(error).__name__}: {last_line}", fix, file),)


class Report:
    """Gathers problems, so that a user sees all of them in one run."""

    def __init__(self) -> None:
        self._found: dict[Problem, None] = {}
        self.errors = 0

    @property
    def problems(self) -> tuple[Problem, ...]:
        """In the order of their lines, file by file."""
        files = list(dict.fromkeys(problem.file for problem in self._found))
        return tuple(sorted(self._found, key=lambda p: (files.index(p.file), p.line, p.column)))

    def add(self, level: Level, place: Place, code: str, message: str, fix: str = "") -> None:
        if level == "error" or len(self._found) < limits.PROBLEMS:
            self.extend([Problem(level, code, message, fix, *place.spot())])

    def error(self, place: Place, code: str, message: str, fix: str = "") -> None:
        self.add("error", place, code, message, fix)

    def warning(self, place: Place, code: str, message: str, fix: str = "") -> None:
        self.add("warning", place, code, message, fix)

    def extend(self, problems: Iterable[Problem]) -> None:
        for problem in problems:
            self.errors += problem.level == "error" and problem not in self._found
            self._found[problem] = None
        if self.errors >= limits.PROBLEMS:
            self.stop_if_failed()

    def stop_if_failed(self) -> None:
        if self.errors:
            raise ProblemError(self.problems)
