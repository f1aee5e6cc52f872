"""How a list names a spreadsheet in place of its entries."""

from sheetgen.choices import SPREADSHEETS
from sheetgen.names import value_named
from sheetgen.schema.places import Where
from sheetgen.schema.tables import BadValue, Context, Rows, Table, key
from sheetgen.schema.value_types import Name, Reference, Typed


class SpreadsheetRows(Table):
    file: Typed[str] = key(Reference(), "A CSV, TSV, xlsx, xls or ods file.", required=True)
    sheet: str = key(Name(), "The tab to read, if it has several.", "", other_name="tab")


def is_spreadsheet(path: object) -> bool:
    return str(path).strip().lower().endswith(SPREADSHEETS)


def names_a_spreadsheet(raw: object) -> bool:
    """Whether this is { file = "x.csv" }, or only "x.csv"."""
    if isinstance(raw, dict):
        raw = value_named("file", raw)
    return isinstance(raw, str) and is_spreadsheet(raw)


def rows_in(cls: type[Table], raw: object, where: Where, context: Context) -> Rows:
    if context.rows_in is None:
        raise BadValue("bad-value", "a spreadsheet cannot stand here", "Write its entries out.")
    return context.rows_in(cls, raw, where, context)
