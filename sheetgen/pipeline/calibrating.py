"""`calibrate`: writes the test page for a printer."""

from pathlib import Path

from sheetgen import resources
from sheetgen.choices import PAPERS
from sheetgen.layout.card_grid import Grid
from sheetgen.output import seals, writing
from sheetgen.output.replacing import Output, check_replaceable
from sheetgen.pages import labels
from sheetgen.pipeline.building import BuildRequest, Written
lazy from sheetgen.output.calibration import calibration_page


def calibrate(request: BuildRequest) -> Written:
    options, (file, folder) = request.flags, request.destination
    words = labels.Labels(resources.template_folders(request.templates)).tables
    grid, language = Grid(PAPERS[options.paper], options.card_size), str(words["page"]["language"])
    path = file or (folder or Path()) / "calibration.pdf"
    output = Output(path, seals.origin_mark("" if file else "calibration"), is_named=bool(file))
    check_replaceable(output, (), force=request.force)
    pdf = calibration_page(grid, options.flip, options.back_offset, words["calibrate"], language)
    writing.write(path, seals.sealed_pdf(pdf, output.origin), follows_link=output.is_named)
    return Written(path, 2)
