"""`doctor`: prints a real page, and reports what stands in the way."""

import os
from collections.abc import Iterator
from importlib.metadata import version
from typing import Literal, NamedTuple

from sheetgen.games.bundled import new_loader
from sheetgen.output import fonts, pango
from sheetgen.output.worker_pool import WorkerPool, cores
from sheetgen.pages.template_loader import template_loader_for
from sheetgen.pipeline.blanks import blank_item
from sheetgen.pipeline.jobs import jobs_for
from sheetgen.pipeline.targets import Target
from sheetgen.problems import ProblemError
from sheetgen.resources import FONTS
from sheetgen.schema.options import Options


class Finding(NamedTuple):
    verdict: Literal["ok", "advice", "fault"]
    text: str
    fix: str = ""


def _printing() -> Iterator[Finding]:
    item = blank_item(new_loader().named(None, ()), None, Options())
    job = next(jobs_for(Target(item.source, [item], "pdf"), template_loader_for(None), ()))
    try:
        with WorkerPool(1) as pool:
            printed = pool.submit(job).result()
    except ProblemError as error:
        yield Finding("fault", error.problems[0].message, pango.advice())
        return
    yield Finding("ok", f"WeasyPrint {version('weasyprint')} and Pango printed a test page")
    if printed.subsets_slowly:
        yield Finding("advice", "HarfBuzz-Subset is missing, so builds take longer", pango.advice())
    else:
        yield Finding("ok", "HarfBuzz-Subset is installed")


def findings() -> Iterator[Finding]:
    paths = [folder / face.file for folder in (FONTS, FONTS / "latin") for face in fonts.FACES]
    if missing := [path.name for path in paths if not path.is_file()]:
        yield Finding(
            "fault", f"the bundled font {missing[0]} is missing", "Install sheetgen again."
        )
        return
    yield Finding("ok", "the bundled fonts are in place")
    if environment := pango.conda_environment():
        yield Finding("ok", f"Pango is installed in the conda environment {environment}")
    yield from _printing()
    if not os.access(".", os.W_OK):
        yield Finding("advice", "this folder is read-only", "Give build another folder with -o.")
    yield Finding("ok", f"batches will use {cores()} cores")
