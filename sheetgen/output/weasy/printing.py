"""Prints a job, or a share of one, and keeps its measured pieces for the next."""

import gc
import pickle

from sheetgen.layout.measuring import Measurer
from sheetgen.layout.page import Page
from sheetgen.layout.sections import pages_of
from sheetgen.layout.sharing import ShareMeasured, SharingMeasurer, make_paintable, shares_of
from sheetgen.output import fonts
from sheetgen.output.job import (
    Job,
    Printed,
    Share,
)
from sheetgen.output.weasy.laying_out import Fonts, HtmlLayout, loaded_fonts
from sheetgen.output.weasy.log import fail_on, listening, subsets_slowly
from sheetgen.output.weasy.painting import with_cutouts, written
from sheetgen.pages.pieces import Setting

_MOST_KEPT = 700  # pieces, at about 0.15 MB each


class _MeasuredPieces:
    """The measurers of the current run, with all that they have measured."""

    def __init__(self) -> None:
        self._run = b""
        self._dropped = 0  # pieces whose memory only a full collection frees
        self._measurers: dict[tuple[Fonts, Setting], tuple[Measurer, HtmlLayout]] = {}

    def _count(self) -> int:
        return sum(len(measurer) for measurer, _ in self._measurers.values())

    def clear(self) -> None:
        self._dropped += self._count()
        self._measurers.clear()

    def open(self, run: bytes) -> None:
        if self._count() + self._dropped > _MOST_KEPT:
            self.clear()
            gc.collect()
            self._dropped = 0
        elif run != self._run or not run:
            self.clear()
        self._run = run

    def measurer(self, loaded: Fonts, setting: Setting) -> tuple[Measurer, HtmlLayout]:
        if (loaded, setting) not in self._measurers:
            measure = HtmlLayout(loaded, setting)
            self._measurers[loaded, setting] = Measurer(measure, setting), measure
        return self._measurers[loaded, setting]


_measured = _MeasuredPieces()


def _whole(job: Job, loaded: Fonts) -> Printed:
    pages: list[Page] = []
    for section in job.sections:
        measurer, measure = _measured.measurer(loaded, section.setting)
        pages += pages_of(section, measurer)
    numbers = range(len(pages)) if job.only_pages is None else job.only_pages
    wanted = {number: pages[number] for number in numbers if number < len(pages)}
    return written(job, wanted, measure.document)._replace(of_pages=len(pages))


def _share(job: Job, share: Share, loaded: Fonts) -> Printed:
    [section] = job.sections
    own, measure = _measured.measurer(loaded, section.setting)
    known = {key: box for boxes in share.measured for key, box in pickle.loads(boxes).items()}
    try:
        every_page = pages_of(section, SharingMeasurer(own, share.number, share.out_of, known))
    except ShareMeasured as stop:
        return Printed(b"", [], measured=pickle.dumps(stop.boxes))
    numbers = [n for n, owner in enumerate(shares_of(every_page)) if owner == share.number]
    pages = {number: every_page[number] for number in numbers}
    make_paintable([one for page in pages.values() for one, _ in with_cutouts(page, job)], own)
    return written(job, pages, measure.document)


def _printed(job: Job) -> Printed:
    with listening() as messages:
        loaded = loaded_fonts(fonts.is_latin(job.text), job.fonts)
        printed = _share(job, job.share, loaded) if job.share else _whole(job, loaded)
    fail_on(messages)
    return printed._replace(subsets_slowly=subsets_slowly(messages))


def prepare_to_print() -> None:
    loaded_fonts(True, ())


def print_job(job: Job) -> Printed:
    if not (job.share and job.share.measured):  # or it would lose the share that it has measured
        _measured.open(job.run)
    try:
        return _printed(job)
    except BaseException:
        _measured.clear()  # a fault is logged only when a piece is measured
        raise
