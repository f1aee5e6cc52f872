"""From the paths that were given to derived documents."""

import os
import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from sheetgen.choices import GAMES, KINDS
from sheetgen.games.bundled import calculator_for
from sheetgen.names import fold, match
from sheetgen.problems import Problem, ProblemError, Report, Spot, fail
from sheetgen.read.loader import Loader
from sheetgen.read.source import read_source, read_text
from sheetgen.rules.creature import Document
from sheetgen.rules.derive import derive
from sheetgen.schema.places import Source
from sheetgen.schema.spreadsheets import is_spreadsheet

_OUR_KEYS = ("stats", "class", "flaws", "packs", "monsters", "members")


def _for_the_command_line(problem: Problem) -> Problem:
    """A spreadsheet that stands alone has nowhere to write `packs`."""
    return replace(problem, fix=re.sub(r'packs = \["(.+?)"\]', r"--pack \1", problem.fix))


def read(given: Path | Source, loader: Loader) -> Document:
    """Load a file and apply its rules. All of its problems are raised together."""
    report = Report()
    try:
        document = derive(loader.load(given, report), calculator_for, report)
    except ProblemError as error:
        report.extend(error.problems)
    if isinstance(given, Path) and is_spreadsheet(given) and report.errors:
        raise ProblemError(map(_for_the_command_line, report.problems))
    report.stop_if_failed()
    return replace(document, warnings=report.problems)


def kind_in_folder(path: Path) -> str | None:
    """The kind of a TOML file that was not asked for by name; None if it is another program's."""
    try:
        data = {fold(key): value for key, value in read_source(path).data.items()}
    except ProblemError as error:
        if error.problems[0].code in ("encoding", "limit", "unreadable", "not-toml"):
            return "hero"  # so that its problem is reported
        ours = rf"^\W*({'|'.join(('kind', 'system', *_OUR_KEYS))})\s*[=\]]"
        return "hero" if re.search(ours, read_text(path), re.MULTILINE | re.IGNORECASE) else None
    system = str(data.get("system", ""))
    names_a_game = match(system, GAMES) or system.lower().endswith(".toml")
    is_ours = names_a_game or any(key in data for key in _OUR_KEYS)
    return match(str(data.get("kind", "")), KINDS) or ("hero" if is_ours else None)


def toml_files(folder: Path) -> list[Path]:
    files = (
        p for p in folder.iterdir() if p.suffix.lower() == ".toml" and not p.name.startswith(".")
    )
    return sorted(filter(os.path.isfile, files), key=lambda path: (path.name.casefold(), path.name))


def expand(paths: Iterable[Path], report: Report, passed_over: Iterable[str] = ()) -> list[Path]:
    """The files to work on, each once. A folder stands for the files of ours that are in it."""
    files: dict[str, Path] = {}
    for path in paths:
        try:
            for file in _in_folder(path, (None, *passed_over)) if os.path.isdir(path) else [path]:
                files.setdefault(os.path.realpath(file), file)
        except ProblemError as error:
            report.extend(error.problems)
    return list(files.values())


def _in_folder(folder: Path, passed_over: tuple[str | None, ...]) -> list[Path]:
    try:
        found = [path for path in toml_files(folder) if kind_in_folder(path) not in passed_over]
    except OSError as error:
        fail(Spot(str(folder)), "unreadable", f"this folder cannot be read: {error.strerror}")
    if not found:
        message = "this is a folder, and it holds no hero, monster, party, encounter or handout"
        fix = "Folders within it are not searched."
        if tables := sorted(filter(is_spreadsheet, folder.iterdir())):
            fix = f"Spreadsheets in a folder are skipped. Name each one, as in: {tables[0]}"
        fail(Spot(str(folder)), "no-files", message, fix)
    return found
