"""`build`: reads every file, prints what is sound, and writes each result as it is ready."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future
from pathlib import Path
from typing import NamedTuple

from sheetgen.batch import reading, targets
from sheetgen.batch.targets import Destination, Item, Target
from sheetgen.output import writing
from sheetgen.output.job import Job, MissingGlyphs, Printed
from sheetgen.output.press import Press
from sheetgen.problems import Problem, Report, Spot, problems_in
from sheetgen.read.documents import Loader
from sheetgen.read.fonts import check_font
from sheetgen.read.options import Options

_AHEAD = 64  # files that may be waiting on the workers


class Written(NamedTuple):
    """A file that a build wrote. An HTML file has no pages."""

    path: Path
    pages: int
    warnings: Sequence[Problem] = ()

    def __fspath__(self) -> str:
        return str(self.path)


class Order(NamedTuple):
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
    """One run of an order. `progress` hears how many documents are printed, and of how many."""

    def __init__(self, order: Order, press: Press, progress: Progress = lambda *_: None) -> None:
        self.order, self.press, self.progress = order, press, progress
        self.loader = Loader(order.templates)
        self._done = self._total = 0
        self._run = os.urandom(8)

    def run(self) -> Iterator[Event]:
        report = Report()
        paths = reading.expand(self.order.paths, report, ("pack", "system"))
        self.press.expect(len(paths) * (self.order.flags.format != "html"))
        yield from report.problems
        items = []
        for path in paths:
            try:
                document = reading.read(path, self.loader)
            except Exception as error:
                yield from problems_in(error, str(path))
            else:
                items.append(targets.item(path, document, self.order.flags))
                self.press.expect(len(document.members) * (document.kind == "party"))
                yield from document.warnings
        file = self.order.destination.file
        if file and (report.errors or len(items) < len(paths)):
            if len(paths) > 1:
                message = "not written, since a part of it has errors"
                yield Problem("error", "not-written", message, file=str(file))
        elif items:
            yield from self.print(items)

    def print(self, items: Sequence[Item]) -> Iterator[Event]:
        file, folder = self.order.destination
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
                else:
                    yield from problems
            while waiting and (len(waiting) > _AHEAD or all(r.done() for r in waiting[0].results)):
                yield from self._finish(waiting.popleft())
        for pending in waiting:
            yield from self._finish(pending)
        # In a batch, a part such as the overview is simply not made for files that have none.
        yield from nothing_in if len(nothing_in) == len(planned) else ()

    def _start(self, target: Target) -> _Pending:
        from sheetgen.batch.jobs import jobs
        from sheetgen.layout.studio import studio_for

        for font in self.order.fonts:
            check_font(font)
        pending = _Pending(target, [], [])
        for group in jobs(target, studio_for(self.order.templates), self.order.fonts):
            pending.jobs.extend(group)
            if target.format != "html":
                longest_first = sorted(range(len(group)), key=lambda n: -len(group[n].text))
                results = {
                    n: self.press.submit(group[n]._replace(run=self._run)) for n in longest_first
                }
                pending.results.extend(result for _, result in sorted(results.items()))
        return pending

    def _finish(self, pending: _Pending) -> Iterator[Event]:
        target, before = pending.target, self._done
        warnings = [warning for one in target.items for warning in one.document.warnings]
        inputs = [*self.loader.inputs, *self.order.fonts]
        try:
            if target.format != "png":  # done first, while the workers are busy
                writing.check_replaceable(target.path, inputs, force=self.order.force)
            files = self._files(pending)
            for path, _, _ in files if target.format == "png" else ():
                writing.check_replaceable(path, inputs, force=self.order.force)
            for path, data, pages in files:
                writing.write(path, data)
                yield Written(path, pages, warnings)
        except MissingGlyphs as error:
            yield from self._located(error.args[0], target)
        except Exception as error:
            yield from problems_in(error, str(target.items[0].source))
        self._done = before + len(target.items)
        self.progress(self._done, self._total)

    def _files(self, pending: _Pending) -> list[tuple[Path, bytes, int]]:
        target, jobs = pending.target, pending.jobs
        whole = jobs[0]._replace(sections=[section for job in jobs for section in job.sections])
        if target.format == "html":
            from sheetgen.layout.studio import studio_for
            from sheetgen.output.preview import html

            return [(target.path, html(whole, studio_for(self.order.templates)), 0)]
        printed = self._printed(pending, whole)
        if target.format == "png":
            from sheetgen.output.png import pictures

            ends = list(pictures(printed))
            names = [target.path.with_stem(f"{target.path.stem}-{end}") for end, _ in ends]
            if self.order.destination.file and len(printed.pages) == 1:
                names[0] = target.path
            return [(name, data, 1) for name, (_, data) in zip(names, ends, strict=True)]
        if any(one.options.fillable for one in target.items):
            from sheetgen.output.forms import fillable

            printed = fillable(printed)
        return [(target.path, printed.pdf, len(printed.pages))]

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

    def _located(self, characters: Iterable[str], target: Target) -> list[Problem]:
        """A problem for each text that holds a character which no font has."""
        own = {os.path.realpath(one.source) for one in target.items}
        sources = sorted(self.loader.sources, key=lambda s: os.path.realpath(s.path) not in own)
        places: dict[object, tuple[Spot, list[str]]] = {}
        for char in characters:
            found = (
                where for source in sources for text, where in source.strings() if char in text
            )
            where = next(found, None)
            spot = where.pointing_at(char).spot() if where else Spot(str(target.items[0].source))
            places.setdefault(where, (spot, []))[1].append(f"{char} (U+{ord(char):04X})")
        fix = "Take it out, install a font that has it, or give one with --font FILE."
        return [
            Problem(
                "error",
                "missing-glyph",
                f"no font has the character {', '.join(named[:5])}",
                fix,
                *spot,
            )
            for spot, named in places.values()
        ]
