"""From printed jobs to the bytes of each file. Each format's library loads only if it is used."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from sheetgen.output import seals
from sheetgen.output.job import Job, Printed
from sheetgen.output.manifest import with_manifest
from sheetgen.pipeline.selecting import Selection
from sheetgen.pipeline.targets import Target
lazy from sheetgen.output.forms import fillable
lazy from sheetgen.output.merge import merged
lazy from sheetgen.output.png import pictures
lazy from sheetgen.output.web_page import html
lazy from sheetgen.pages.template_loader import template_loader_for


class OutputFile(NamedTuple):
    path: Path
    data: bytes
    pages: int


def _html(target: Target, whole: Job, templates: Path | None) -> OutputFile:
    return OutputFile(target.path, html(whole, template_loader_for(templates)), 0)


def _picture_path(whole: Path, ending: str) -> Path:
    """A picture of hero-tokens.png is hero-tokens-01-maren.png, and does not say "token" twice."""
    kind, _, rest = ending.partition("-")
    ending = rest if rest and whole.stem.endswith(f"-{kind}s") else ending
    return whole.with_stem(f"{whole.stem}-{ending}")


def _pictures(target: Target, printed: Printed) -> list[OutputFile]:
    endings = pictures(printed)
    paths = [_picture_path(target.path, ending) for ending, _ in endings]
    if target.is_named and sum(not page.cutout for page in printed.pages) == 1:
        paths[0] = target.path
    return [
        OutputFile(path, seals.sealed_png(data, path.name, target.path.name), 1)
        for path, (_, data) in zip(paths, endings, strict=True)
    ]


def _pdf(target: Target, printed: Printed, selection: Selection) -> OutputFile:
    if target.is_form:
        printed = fillable(printed)
    cards = {mark for page in printed.pages for mark in page.fingerprints}
    pdf = with_manifest(printed.pdf, selection.manifest(cards))
    return OutputFile(target.path, seals.sealed_pdf(pdf, target.origin), len(printed.pages))


def files_of(
    target: Target,
    jobs: Sequence[Job],
    parts: Iterable[Printed],
    templates: Path | None,
    selection: Selection,
) -> list[OutputFile]:
    """`parts` are the jobs as printed. An HTML file needs none of them."""
    whole = jobs[0]._replace(sections=[section for job in jobs for section in job.sections])
    if target.format == "html":
        return [_html(target, whole, templates)]
    if len(jobs) == 1:
        [printed] = parts
    else:
        printed = merged(parts, whole.title, whole.sections)
    if target.format == "png":
        return _pictures(target, printed)
    return [_pdf(target, printed, selection)]
