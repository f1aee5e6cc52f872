"""`build`: reads every file, prints what is sound, and writes each result as it is ready."""

import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from pathlib import Path
from typing import NamedTuple

from sheetgen.output import replacing, seals, writing
from sheetgen.output.job import Job, MissingGlyphs, Printed
from sheetgen.output.replacing import Output
from sheetgen.output.worker_pool import WorkerPool
from sheetgen.pipeline import reading, targets
from sheetgen.pipeline.concealing import without_the_concealed
from sheetgen.pipeline.glyphs import missing_glyphs
from sheetgen.pipeline.targets import Destination, Printout, Target
from sheetgen.problems import Problem, ProblemError, Report, problems_in
from sheetgen.read.fonts import check_font
from sheetgen.read.loader import Loader
from sheetgen.schema.options import Options

_AHEAD = 64  # files that may be waiting on the workers


class Written(NamedTuple):
    """A file that a build wrote. An HTML file has no pages."""

    path: Path
    pages: int
    warnings: Sequence[Problem] = ()

    def __fspath__(self) -> str:
        return str(self.path)


class BuildRequest(NamedTuple):
    """Everything that `build` was asked to do."""

    paths: Sequence[Path]
    destination: Destination
    flags: Options
    fonts: tuple[Path, ...] = ()
    templates: Path | None = None
    force: bool = False


Event = Written | Problem
Progress = Callable[[int, int], None]


class _Pending(NamedTuple):
    target: Target
    jobs: list[Job]
    results: list[Future[Printed]]


class Build:
    """One run of a request. `progress` hears how many documents are printed, and of how many."""

    def __init__(
        self, request: BuildRequest, pool: WorkerPool, progress: Progress = lambda *_: None
    ) -> None:
        self.request, self.pool, self.progress = request, pool, progress
        self.loader = Loader(request.templates)
        self._done = self._total = 0
        self._run = os.urandom(8)

    def run(self) -> Iterator[Event]:
        report = Report()
        paths = reading.expand(self.request.paths, report, ("pack", "system"))
        self.pool.expect(len(paths) * (self.request.flags.format != "html"))
        yield from report.problems
        items, unread = [], []
        for path in paths:
            try:
                document = reading.read(path, self.loader)
            except Exception as error:
                unread.append(path)
                yield from problems_in(error, str(path))
            else:
                items.append(targets.item(path, document, self.request.flags))
                self.pool.expect(len(document.members) * (document.kind == "party"))
                yield from document.warnings
        file = self.request.destination.file
        if file and (report.errors or unread):
            if len(paths) > 1:
                message = "not written, since a part of it has errors"
                yield Problem("error", "not-written", message, file=str(file))
        elif items:
            yield from self.print(without_the_concealed(items, unread))

    def print(self, items: Sequence[Printout]) -> Iterator[Event]:
        file, folder = self.request.destination
        planned, clashes = (
            ([targets.together(items, file)], []) if file else targets.separate(items, folder)
        )
        yield from clashes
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
        from sheetgen.pages.template_loader import template_loader_for
        from sheetgen.pipeline.jobs import jobs

        for font in self.request.fonts:
            check_font(font)
        targets.check_name_is_free(target)
        pending = _Pending(target, [], [])
        for group in jobs(target, template_loader_for(self.request.templates), self.request.fonts):
            pending.jobs.extend(group)
            if target.format != "html":
                longest_first = sorted(range(len(group)), key=lambda n: -len(group[n].text))
                results = {
                    n: self.pool.submit(group[n]._replace(run=self._run)) for n in longest_first
                }
                pending.results.extend(result for _, result in sorted(results.items()))
        return pending

    def _finish(self, pending: _Pending) -> Iterator[Event]:
        target, before = pending.target, self._done
        warnings = [warning for one in target.items for warning in one.document.warnings]
        inputs = [*self.loader.inputs, *self.request.fonts]

        def check(path: Path) -> Output:
            is_named = target.is_named and path == target.path
            output = Output(path, target.origin, is_named, target.is_form)
            replacing.check_replaceable(output, inputs, force=self.request.force)
            return output

        try:
            if target.format != "png":
                check(target.path)  # to fail early, while the workers are busy
            files = self._files(pending)
            outputs = [check(path) for path, _, _ in files]
            for output, (path, data, pages) in zip(outputs, files, strict=True):
                writing.write(path, data, follows_link=output.is_named)
                yield Written(path, pages, warnings)
            if target.format == "png":
                replacing.remove_outdated_pictures(target.path, [o.path for o in outputs], inputs)
        except MissingGlyphs as error:
            yield from missing_glyphs(error.args[0], target, self.loader.sources)
        except Exception as error:
            yield from problems_in(error, str(target.items[0].source))
        self._done = before + len(target.items)
        self.progress(self._done, self._total)

    def _files(self, pending: _Pending) -> list[tuple[Path, bytes, int]]:
        target, jobs = pending.target, pending.jobs
        whole = jobs[0]._replace(sections=[section for job in jobs for section in job.sections])
        if target.format == "html":
            from sheetgen.output.preview import html
            from sheetgen.pages.template_loader import template_loader_for

            return [(target.path, html(whole, template_loader_for(self.request.templates)), 0)]
        printed = self._printed(pending, whole)
        if target.format == "png":
            from sheetgen.output.png import pictures

            ends = pictures(printed)
            names = [target.path.with_stem(f"{target.path.stem}-{end}") for end, _ in ends]
            if target.is_named and sum(not page.cutout for page in printed.pages) == 1:
                names[0] = target.path
            return [
                (path, seals.sealed_png(data, path.name, target.path.name), 1)
                for path, (_, data) in zip(names, ends, strict=True)
            ]
        if target.is_form:
            from sheetgen.output.forms import fillable

            printed = fillable(printed)
        return [(target.path, seals.sealed_pdf(printed.pdf, target.origin), len(printed.pages))]

    def _printed(self, pending: _Pending, whole: Job) -> Printed:
        if len(pending.results) == 1:
            return pending.results[0].result()
        from sheetgen.output.merge import merged

        def parts() -> Iterator[Printed]:
            for number, result in enumerate(pending.results, 1):
                yield result.result()
                share = number * len(pending.target.items) // len(pending.results)
                self.progress(self._done + share, self._total)

        return merged(parts(), whole.title, whole.sections)
