"""`build`: reads every file, prints what is sound, and writes each result as it is ready."""

import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from pathlib import Path
from typing import NamedTuple

from sheetgen.games.bundled import new_loader
from sheetgen.output import replacing, writing
from sheetgen.output.job import Job, MissingGlyphs, Printed
from sheetgen.output.manifest import Manifest
from sheetgen.output.replacing import Output
from sheetgen.output.submitting import submit
from sheetgen.output.worker_pool import WorkerPool
from sheetgen.pages.unused_templates import unused_templates
from sheetgen.pipeline import reading, targets
from sheetgen.pipeline.concealing import without_the_concealed
from sheetgen.pipeline.finishing import OutputFile, files_of
from sheetgen.pipeline.glyphs import missing_glyphs
from sheetgen.pipeline.selecting import Selection, Wanted, read_earlier
from sheetgen.pipeline.targets import Destination, Printout, Target
from sheetgen.problems import Problem, ProblemError, Report, problems_in
from sheetgen.read.fonts import check_font
from sheetgen.read.loader import LooseFiles
from sheetgen.rules.creature import Document
from sheetgen.schema.options import Options
lazy from sheetgen.pages.template_loader import template_loader_for
lazy from sheetgen.pipeline.jobs import jobs_for

_AHEAD = 64  # files that may be waiting on the workers
_MONSTERS_FOR_A_WORKER = 15


class Written(NamedTuple):
    """A file that a build wrote. An HTML file has no pages."""

    path: Path
    pages: int
    warnings: Sequence[Problem] = ()
    discards: Sequence[str] = ()  # with `since`: the cards to throw away

    def __fspath__(self) -> str:
        return str(self.path)


class Unchanged(NamedTuple):
    """With `since`: nothing new is to be printed from a file."""

    source: Path
    discards: Sequence[str]


class BuildRequest(NamedTuple):
    """Everything that `build` was asked to do."""

    paths: Sequence[Path]
    destination: Destination
    flags: Options
    fonts: tuple[Path, ...] = ()
    templates: Path | None = None
    force: bool = False
    loose: LooseFiles = LooseFiles()
    wanted: Wanted = Wanted()


type Event = Written | Unchanged | Problem
type Progress = Callable[[int, int], None]


class _Pending(NamedTuple):
    target: Target
    selection: Selection
    jobs: list[Job]
    results: list[Future[Printed]]


def _workers_for(document: Document) -> int:
    """About how many it can keep busy."""
    if document.kind == "hero":
        return 2
    return max(len(document.members), len(document.creatures) // _MONSTERS_FOR_A_WORKER)


class Build:
    """One run of a request. `progress` hears how many documents are printed, and of how many.

    Builds with the same `run` share the pieces that they have in common.
    """

    def __init__(
        self,
        request: BuildRequest,
        pool: WorkerPool,
        progress: Progress = lambda *_: None,
        run: bytes = b"",
    ) -> None:
        self.request, self.pool, self.progress = request, pool, progress
        self.loader = new_loader(request.templates, request.loose)
        self._done = self._total = 0
        self._run = run or os.urandom(8)
        self._earlier: Manifest | None = None
        self._card_names: list[str] = []

    def run(self) -> Iterator[Event]:
        report = Report()
        paths = reading.expand(self.request.paths, report, ("pack", "system"))
        if self.request.flags.format != "html":
            self.pool.expect(len(paths))
        yield from report.problems
        flags, wanted = self.request.flags, self.request.wanted
        flags = flags.changed(only=("cards",)) if wanted.cards else flags
        try:
            self._earlier = read_earlier(wanted.since) if wanted.since else None
        except ProblemError as error:
            yield from error.problems
            return
        items, unread = [], []
        for path in paths:
            try:
                document = reading.read(path, self.loader)
            except Exception as error:
                unread.append(path)
                yield from problems_in(error, str(path))
            else:
                items.append(targets.item(path, document, flags)._replace(variant=wanted.variant))
                self.pool.expect(_workers_for(document))
                yield from document.warnings
        file = self.request.destination.file
        if file and (report.errors or unread):
            if len(paths) > 1:
                message = "not written, since a part of it has errors"
                yield Problem("error", "not-written", message, file=str(file))
        elif items:
            yield from self.print(without_the_concealed(items, unread))
            yield from wanted.not_found(self._card_names) if self._card_names else ()

    def print(self, items: Sequence[Printout]) -> Iterator[Event]:
        file, folder = self.request.destination
        planned, clashes = (
            ([targets.together(items, file)], []) if file else targets.separate(items, folder)
        )
        yield from clashes
        if self.request.templates:
            yield from unused_templates(self.request.templates, self.loader.inputs)
        self._total = sum(len(target.items) for target in planned)
        waiting: deque[_Pending] = deque()
        nothing_in: list[Problem] = []
        for target in planned:
            try:
                waiting.append(self._start(target))
            except Exception as error:
                problems = problems_in(error, str(target.items[0].source))
                if problems[0].code == "nothing-to-print":
                    nothing_in += problems
                    yield from self._withdraw(target)
                else:
                    yield from problems
            while waiting and (len(waiting) > _AHEAD or all(r.done() for r in waiting[0].results)):
                yield from self._finish(waiting.popleft())
        for pending in waiting:
            yield from self._finish(pending)
        # In a batch, a part such as the overview is simply not made for files that have none.
        yield from nothing_in if len(nothing_in) == len(planned) else ()

    def _withdraw(self, target: Target) -> Iterator[Problem]:
        """What was printed for players before may show a monster that is hidden now."""
        if target.format == "png":
            try:
                replacing.remove_outdated_pictures(target.path, (), self.loader.inputs)
            except ProblemError as error:
                yield from error.problems
        elif target.items[0].options.players and os.path.isfile(target.path):
            message = "this is out of date: players may no longer see what it shows"
            yield Problem("warning", "outdated", message, "Delete it.", str(target.path))

    def _start(self, target: Target) -> _Pending:
        for font in self.request.fonts:
            check_font(font)
        targets.check_name_is_free(target)
        selection = Selection(target, self.request.wanted.cards, self._earlier)
        pending, templates = (
            _Pending(target, selection, [], []),
            template_loader_for(self.request.templates),
        )
        is_alone = self._total == 1
        apart = is_alone and self.pool.is_parallel
        for job in jobs_for(target, templates, self.request.fonts, selection, apart=apart):
            pending.jobs.append(job._replace(run=self._run))
            if target.format != "html":
                pending.results.append(submit(pending.jobs[-1], self.pool, is_alone=is_alone))
        self._card_names += selection.card_names
        return pending

    def _finish(self, pending: _Pending) -> Iterator[Event]:
        target, before = pending.target, self._done
        warnings = [warning for one in target.items for warning in one.document.warnings]
        inputs = [*self.loader.inputs, *self.request.fonts]
        selection, discards = pending.selection, pending.selection.discards()
        if not pending.jobs:
            yield from [Unchanged(target.items[0].source, discards)] if self._earlier else []
            return

        def check(path: Path) -> Output:
            is_named = target.is_named and path == target.path
            output = Output(path, target.origin, is_named, target.is_form, selection.is_partial)
            replacing.check_replaceable(output, inputs, force=self.request.force)
            return output

        try:
            if target.format != "png":
                check(target.path)  # to fail early, while the workers are busy
            files = self._files(pending)
            outputs = [check(path) for path, _, _ in files]
            for output, (path, data, pages) in zip(outputs, files, strict=True):
                writing.write(path, data, follows_link=output.is_named)
                yield Written(path, pages, warnings, discards if output is outputs[-1] else ())
            if target.format == "png":
                replacing.remove_outdated_pictures(target.path, [o.path for o in outputs], inputs)
        except MissingGlyphs as error:
            yield from missing_glyphs(error.args[0], target, self.loader.sources)
        except Exception as error:
            yield from problems_in(error, str(target.items[0].source))
        self._done = before + len(target.items)
        self.progress(self._done, self._total)

    def _files(self, pending: _Pending) -> list[OutputFile]:
        def printed() -> Iterator[Printed]:
            for number, result in enumerate(pending.results, 1):
                yield result.result()
                share = number * len(pending.target.items) // len(pending.results)
                self.progress(self._done + share, self._total)

        # Joining the parts begins with a slow import, for which a core is then free.
        wait(pending.results, return_when=FIRST_COMPLETED)
        return files_of(
            pending.target, pending.jobs, printed(), self.request.templates, pending.selection
        )
