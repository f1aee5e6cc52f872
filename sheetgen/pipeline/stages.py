"""The pipeline, from start to end. `building` runs these same stages for many files at once."""

import os
from pathlib import Path

from sheetgen.output.job import MissingGlyphs
from sheetgen.output.submitting import submit
from sheetgen.output.worker_pool import WorkerPool
from sheetgen.pages.template_loader import template_loader_for
from sheetgen.pipeline import targets
from sheetgen.pipeline.finishing import OutputFile, files_of
from sheetgen.pipeline.glyphs import missing_glyphs
from sheetgen.pipeline.jobs import jobs_for
from sheetgen.pipeline.reading import read
from sheetgen.pipeline.selecting import Selection, Wanted, read_earlier
from sheetgen.pipeline.targets import Target
from sheetgen.problems import ProblemError, Spot, fail
from sheetgen.read.loader import Loader
from sheetgen.schema.options import Options
from sheetgen.schema.places import Source


def render(
    source: Source | Path,
    loader: Loader,
    options: Options,
    pool: WorkerPool,
    fonts: tuple[Path, ...] = (),
    wanted: Wanted | None = None,
) -> list[OutputFile]:
    """A file's text or values in, and bytes out. Nothing is written."""
    path = source if isinstance(source, Path) else source.path
    wanted = wanted or Wanted()
    options = options.changed(only=("cards",)) if wanted.cards else options
    # read and rules: typed tables, then creatures with every number worked out
    target = targets.alone(targets.item(path, read(source, loader), options))
    selection = Selection(
        target, wanted.cards, read_earlier(wanted.since) if wanted.since else None
    )
    files = render_target(target, selection, loader, pool, fonts)
    if unknown := wanted.not_found(selection.card_names):
        raise ProblemError(unknown)
    if wanted.since and not files:
        fail(Spot(str(path)), "nothing-to-print", f"nothing here is new since {wanted.since}")
    return files


def render_target(
    target: Target,
    selection: Selection,
    loader: Loader,
    pool: WorkerPool,
    fonts: tuple[Path, ...] = (),
) -> list[OutputFile]:
    # pages: pieces of HTML
    templates = template_loader_for(loader.templates)
    jobs, started, run = [], [], os.urandom(8)
    for job in jobs_for(target, templates, fonts, selection, apart=pool.is_parallel):
        jobs.append(job._replace(run=run))
        # layout and output: each piece measured, placed and painted
        if target.format != "html":
            started.append(submit(jobs[-1], pool, is_alone=True))
    printed = (result.result() for result in started)
    try:
        return files_of(target, jobs, printed, loader.templates, selection) if jobs else []
    except MissingGlyphs as error:
        raise ProblemError(missing_glyphs(error.args[0], target, loader.sources)) from None
