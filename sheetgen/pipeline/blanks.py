"""`blank`: a sheet with no file behind it."""

from pathlib import Path

from sheetgen.games.bundled import calculator_for
from sheetgen.names import slug
from sheetgen.pipeline.targets import Printout
from sheetgen.read.catalog import Catalog
from sheetgen.rules.creature import Document
from sheetgen.rules.derive import blank
from sheetgen.schema.classes import HeroClass
from sheetgen.schema.options import Options
from sheetgen.schema.places import COMMAND_LINE


def blank_item(catalog: Catalog, class_name: str | None, flags: Options) -> Printout:
    named = catalog.named(HeroClass, class_name, COMMAND_LINE) if class_name else None
    hero = blank(catalog, calculator_for(catalog), named)
    catalog.report.stop_if_failed()
    name = f"blank-{slug(class_name, 'class')}" if class_name else "blank"
    return Printout(Path(name), Document(catalog.game.rules, catalog), flags, [hero])
