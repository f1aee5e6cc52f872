"""sheetgen from Python."""

import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from sheetgen.output.worker_pool import WorkerPool, cores
from sheetgen.pipeline import reading, targets
from sheetgen.pipeline.building import Build, BuildRequest, Written
from sheetgen.problems import Problem, ProblemError, Spot, fail
from sheetgen.read.loader import Loader
from sheetgen.rules.creature import Creature, Document
from sheetgen.schema.entries import CreatureEntry
from sheetgen.schema.options import read_options

__all__ = ["Creature", "Document", "Problem", "ProblemError", "Written", "build", "load"]

StrPath = str | os.PathLike[str]

_WORTH_WORKERS = 4  # fewer jobs are done sooner here, once WeasyPrint is loaded


def _paths(given: StrPath | Iterable[StrPath]) -> tuple[Path, ...]:
    return (Path(given),) if isinstance(given, str | os.PathLike) else tuple(map(Path, given))


def load(path: StrPath) -> Creature | Document:
    """A hero, NPC or monster as a `Creature`, and any other kind of file as a `Document`.

    Raises `ProblemError`, which holds every problem, if the file has an error.
    """
    document = reading.read(Path(path), Loader())
    if isinstance(document.file, CreatureEntry):
        return replace(document.creatures[0], warnings=document.warnings)
    return document


def build(
    paths: StrPath | Iterable[StrPath],
    output: StrPath | None = None,
    *,
    font: StrPath | Iterable[StrPath] = (),
    templates: StrPath | None = None,
    jobs: int | None = None,
    force: bool = False,
    quiet: bool = True,
    **options: Any,
) -> list[Written]:
    """Do what `sheetgen build` does, and give the files written. `options` are the keys of [print].

    As with the command, one bad file does not stop the others: `ProblemError` is raised at the end.
    Nothing is printed to the terminal, whatever `quiet` is.
    """
    flags, files = read_options(options), _paths(paths)
    folder = Path(templates) if templates else None
    if folder and not os.path.isdir(folder):
        fail(Spot(str(folder)), "missing-file", "there is no such folder of templates")
    request = BuildRequest(
        files, targets.destination(output, flags), flags, _paths(font or ()), folder, force
    )
    workers = jobs or cores()
    with WorkerPool(workers if workers > 1 else 0, _WORTH_WORKERS) as pool:
        events = list(Build(request, pool).run())
    problems = [event for event in events if isinstance(event, Problem)]
    if any(problem.level == "error" for problem in problems):
        raise ProblemError(dict.fromkeys(problems))
    return [event for event in events if isinstance(event, Written)]
