"""What is printed or written from no file of the user's: blanks, the test page and templates."""

import json
import os
from pathlib import Path

from sheetgen import resources
from sheetgen.choices import PAPERS
from sheetgen.layout.card_grid import Grid
from sheetgen.names import slug
from sheetgen.output import seals, writing
from sheetgen.output.replacing import Output, check_replaceable
from sheetgen.pages import labels
from sheetgen.pipeline.building import BuildRequest, Written
from sheetgen.pipeline.targets import Printout
from sheetgen.problems import Spot, fail
from sheetgen.read.bundled import SYSTEMS, builtin_game
from sheetgen.read.catalog import Catalog
from sheetgen.read.source import COMMAND_LINE
from sheetgen.rules.creature import Document
from sheetgen.rules.derive import blank
from sheetgen.schema.classes import HeroClass
from sheetgen.schema.options import Options


def blank_item(catalog: Catalog, class_name: str | None, flags: Options) -> Printout:
    named = HeroClass(name=class_name, bare=True, where=COMMAND_LINE) if class_name else None
    hero = blank(catalog, named)
    catalog.report.stop_if_failed()
    name = f"blank-{slug(class_name, 'class')}" if class_name else "blank"
    return Printout(Path(name), Document(catalog.game.rules, catalog), flags, [hero])


def calibrate(request: BuildRequest) -> Written:
    from sheetgen.output.calibration import calibration_page

    options, (file, folder) = request.flags, request.destination
    words = labels.Labels(resources.template_folders(request.templates)).tables
    grid, language = Grid(PAPERS[options.paper], options.card_size), str(words["page"]["language"])
    path = file or (folder or Path()) / "calibration.pdf"
    output = Output(path, seals.origin_mark("" if file else "calibration"), is_named=bool(file))
    check_replaceable(output, (), force=request.force)
    pdf = calibration_page(grid, options.flip, options.back_offset, words["calibrate"], language)
    writing.write(path, seals.sealed_pdf(pdf, output.origin), follows_link=output.is_named)
    return Written(path, 2)


def _all_labels() -> bytes:
    """The bundled labels, followed by the words that the bundled games put on a page."""
    text = (resources.TEMPLATES / labels.FILE).read_text(encoding="utf-8")
    listed = labels.Labels([resources.TEMPLATES]).tables[labels.TERMS]
    terms = dict.fromkeys(term for name in SYSTEMS for term in labels.terms_of(builtin_game(name)))
    quoted = [json.dumps(term, ensure_ascii=False) for term in terms if term and term not in listed]
    return (text + "".join(f"{term} = {term}\n" for term in quoted)).encode()


def copy_templates(folder: Path) -> tuple[int, int]:
    """Copy whatever the folder lacks. Gives how many files were copied, and how many kept."""
    bundled = resources.TEMPLATES.rglob("*")
    files = sorted(path for path in bundled if path.suffix in (".html", ".css", ".svg", ".toml"))
    copies = {path: folder / path.relative_to(resources.TEMPLATES) for path in files}
    missing = {path: copy for path, copy in copies.items() if not os.path.lexists(copy)}
    for copy in missing.values():
        if copy.parent != folder and copy.parent.is_symlink():
            message = "this is a link to somewhere else, so nothing is copied into it"
            fail(Spot(str(copy.parent)), "overwrite", message, "Delete it, or name another folder.")
    for path, copy in missing.items():
        writing.write(
            copy, _all_labels() if path.name == labels.FILE else path.read_bytes(), is_new=True
        )
    return len(missing), len(files) - len(missing)
