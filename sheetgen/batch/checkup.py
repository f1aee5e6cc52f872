"""`doctor`: prints a real page, and reports what stands in the way."""

import os
from collections.abc import Iterator
from importlib.metadata import version
from typing import Literal, NamedTuple

from sheetgen.batch.jobs import jobs
from sheetgen.batch.sundries import blank_item
from sheetgen.batch.targets import Target
from sheetgen.layout.studio import studio_for
from sheetgen.output import faces, pango
from sheetgen.output.press import Press, cores
from sheetgen.problems import ProblemError
from sheetgen.read.documents import Loader
from sheetgen.read.options import Options
from sheetgen.resources import FONTS


class Finding(NamedTuple):
    verdict: Literal["ok", "advice", "fault"]
    text: str
    fix: str = ""


def _printing() -> Iterator[Finding]:
    item = blank_item(Loader().named(None, ()), None, Options())
    [job] = next(jobs(Target(item.source, [item], "pdf"), studio_for(None), ()))
    try:
        with Press(1) as press:
            printed = press.submit(job).result()
    except ProblemError as error:
        yield Finding("fault", error.problems[0].message, pango.advice())
        return
    yield Finding("ok", f"WeasyPrint {version('weasyprint')} and Pango printed a test page")
    if printed.subsets_slowly:
        yield Finding("advice", "HarfBuzz-Subset is missing, so builds take longer", pango.advice())
    else:
        yield Finding("ok", "HarfBuzz-Subset is installed")


def findings() -> Iterator[Finding]:
    paths = [folder / face.file for folder in (FONTS, FONTS / "latin") for face in faces.FACES]
    if missing := [path.name for path in paths if not path.is_file()]:
        yield Finding(
            "fault", f"the bundled font {missing[0]} is missing", "Install sheetgen again."
        )
        return
    yield Finding("ok", "the bundled fonts are in place")
    yield from _printing()
    if not os.access(".", os.W_OK):
        yield Finding("advice", "this folder is read-only", "Give build another folder with -o.")
    yield Finding("ok", f"batches will use {cores()} cores")
