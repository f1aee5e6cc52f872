"""sheetgen from Python."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from sheetgen.games.bundled import new_loader
from sheetgen.output.worker_pool import WorkerPool, cores
from sheetgen.pipeline import reading, targets
from sheetgen.pipeline.building import Build, BuildRequest, Written
from sheetgen.pipeline.selecting import Wanted
from sheetgen.problems import Problem, ProblemError, Spot, fail
from sheetgen.read.fonts import check_font
from sheetgen.read.loader import LooseFiles
from sheetgen.read.source import TomlSource
from sheetgen.read.values import ValuesSource
from sheetgen.rules.creature import Creature, Document
from sheetgen.schema.creatures import CreatureEntry
from sheetgen.schema.options import read_options
from sheetgen.schema.places import Source
lazy from sheetgen.pipeline import stages

__all__ = [
    "BuildResults",
    "Creature",
    "Document",
    "Problem",
    "ProblemError",
    "Written",
    "build",
    "load",
    "render",
]

type StrPath = str | os.PathLike[str]
type Values = Mapping[str, object]

_WORTH_WORKERS = 4  # fewer jobs are done sooner here, once WeasyPrint is loaded


class BuildResults(list[Written]):
    """The files that a build wrote."""

    discards: Sequence[str] = ()
    """With `since`: every card to throw away, also those of a file that had nothing new."""


def _wanted(card: str | Iterable[str], since: StrPath | None) -> Wanted:
    return Wanted([card] if isinstance(card, str) else list(card), Path(since) if since else None)


def _paths(given: StrPath | Iterable[StrPath]) -> tuple[Path, ...]:
    return (Path(given),) if isinstance(given, str | os.PathLike) else tuple(map(Path, given))


def _source(path: StrPath | None, text: str | None, values: Values | None) -> Source | Path:
    if text is not None and values is not None:
        raise TypeError("give text or values, not both")
    if text is not None:
        return TomlSource(Path(path or "text.toml"), text.removeprefix("\ufeff"))
    if values is not None:
        return ValuesSource(Path(path or "values"), values)
    if path is None:
        raise TypeError("give a path, text or values")
    return Path(path)


def _loose(
    system: StrPath | None, packs: StrPath | Iterable[StrPath], as_list: str | None
) -> LooseFiles:
    return LooseFiles(os.fspath(system) if system else None, list(map(str, _paths(packs))), as_list)


def _templates(given: StrPath | None) -> Path | None:
    if given and not os.path.isdir(given):
        fail(Spot(str(given)), "missing-file", "there is no such folder of templates")
    return Path(given) if given else None


def load(
    path: StrPath | None = None,
    *,
    text: str | None = None,
    values: Values | None = None,
    templates: StrPath | None = None,
    system: StrPath | None = None,
    packs: StrPath | Iterable[StrPath] = (),
    as_list: str | None = None,
) -> Creature | Document:
    """A hero, NPC or monster as a `Creature`, and any other kind of file as a `Document`.

    With TOML `text`, or with `values`, no file is read at `path`: it only says where other paths
    start from. `system`, `packs` and `as_list` are for a spreadsheet. Raises `ProblemError`, which
    holds every problem, if there is an error.
    """
    loader = new_loader(_templates(templates), _loose(system, packs, as_list))
    document = reading.read(_source(path, text, values), loader)
    if isinstance(document.file, CreatureEntry):
        return replace(document.creatures[0], warnings=document.warnings)
    return document


def render(
    path: StrPath | None = None,
    *,
    text: str | None = None,
    values: Values | None = None,
    font: StrPath | Iterable[StrPath] = (),
    templates: StrPath | None = None,
    card: str | Iterable[str] = (),
    since: StrPath | None = None,
    system: StrPath | None = None,
    packs: StrPath | Iterable[StrPath] = (),
    as_list: str | None = None,
    **options: object,
) -> bytes:
    """The PDF or HTML of what `load` would read, or a PNG of its first page. Nothing is written."""
    source, fonts = _source(path, text, values), _paths(font or ())
    for one in fonts:
        check_font(one)
    loader = new_loader(_templates(templates), _loose(system, packs, as_list))
    with WorkerPool(0) as pool:
        wanted = _wanted(card, since)
        [first, *_] = stages.render(source, loader, read_options(options), pool, fonts, wanted)
    return first.data


def build(
    paths: StrPath | Iterable[StrPath],
    output: StrPath | None = None,
    *,
    font: StrPath | Iterable[StrPath] = (),
    templates: StrPath | None = None,
    jobs: int | None = None,
    card: str | Iterable[str] = (),
    since: StrPath | None = None,
    system: StrPath | None = None,
    packs: StrPath | Iterable[StrPath] = (),
    as_list: str | None = None,
    force: bool = False,
    quiet: bool = True,
    **options: object,
) -> BuildResults:
    """Do what `sheetgen build` does, and give the files written. `options` are the keys of [print].

    As with the command, one bad file does not stop the others: `ProblemError` is raised at the end.
    Nothing is printed to the terminal, whatever `quiet` is.
    """
    flags, files = read_options(options), _paths(paths)
    folder = _templates(templates)
    request = BuildRequest(
        files,
        targets.destination(output, flags),
        flags,
        _paths(font or ()),
        folder,
        force,
        _loose(system, packs, as_list),
        _wanted(card, since),
    )
    workers = jobs or cores()
    with WorkerPool(workers if workers > 1 else 0, _WORTH_WORKERS) as pool:
        events = list(Build(request, pool).run())
    problems = [event for event in events if isinstance(event, Problem)]
    if any(problem.level == "error" for problem in problems):
        raise ProblemError(dict.fromkeys(problems))
    results = BuildResults(event for event in events if isinstance(event, Written))
    results.discards = [
        name for event in events if not isinstance(event, Problem) for name in event.discards
    ]
    return results
