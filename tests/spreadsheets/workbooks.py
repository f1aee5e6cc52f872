"""Writes real spreadsheets of each kind, and tells what sheetgen made of them."""

import csv
import io
from pathlib import Path

import openpyxl
import pytest
import xlwt
from odf import opendocument, table, text
from support import write

import sheetgen


def as_text(rows, **dialect):
    lines = io.StringIO()
    csv.writer(lines, **{"lineterminator": "\n"} | dialect).writerows(rows)
    return lines.getvalue()


def _xlsx(path, tabs, merged):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in tabs.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append([None if cell == "" else cell for cell in row])
        for top, bottom, left, right in merged:
            sheet.merge_cells(None, top + 1, left + 1, bottom + 1, right + 1)
    book.save(path)


def _xls(path, tabs, merged):
    book = xlwt.Workbook()
    for name, rows in tabs.items():
        sheet = book.add_sheet(name, cell_overwrite_ok=True)
        for span in merged:
            sheet.merge(*span)
        for down, row in enumerate(rows):
            for across, cell in enumerate(row):
                is_date = hasattr(cell, "month")
                style = xlwt.easyxf(num_format_str="D-MMM" if is_date else "general")
                if cell != "":
                    sheet.write(down, across, cell, style)
    book.save(str(path))


def _ods_cell(value, **spans):
    if value == "":
        return table.TableCell()
    if isinstance(value, str):
        cell = table.TableCell(valuetype="string", **spans)
    elif hasattr(value, "month"):
        cell = table.TableCell(valuetype="date", datevalue=value.isoformat(), **spans)
    else:
        cell = table.TableCell(valuetype="float", value=value, **spans)
    for line in str(value).split("\n"):
        cell.addElement(text.P(text=line))
    return cell


def _ods(path, tabs, merged):
    book = opendocument.OpenDocumentSpreadsheet()
    spans = {
        (top, left): {
            "numberrowsspanned": bottom - top + 1,
            "numbercolumnsspanned": right - left + 1,
        }
        for top, bottom, left, right in merged
    }
    for name, rows in tabs.items():
        book.spreadsheet.addElement(sheet := table.Table(name=name))
        for down, row in enumerate(rows):
            sheet.addElement(line := table.TableRow())
            for across, cell in enumerate(row or [""]):
                line.addElement(_ods_cell(cell, **spans.get((down, across), {})))
    book.save(str(path))


def saved(name, tabs, merged=()):
    """`tabs` are rows, or rows by tab. Each of `merged` is top, bottom, left, right, from 0."""
    path = Path(name)
    if path.suffix in (".csv", ".tsv"):
        return write(path, as_text(tabs, delimiter="," if path.suffix == ".csv" else "\t"))
    tabs = tabs if isinstance(tabs, dict) else {"Sheet1": tabs}
    {".xlsx": _xlsx, ".xls": _xls, ".ods": _ods}[path.suffix](path, tabs, merged)
    return path


def loaded(path, system="5e", **more):
    return sheetgen.load(path, system=system, **more)


def faults(path, **more):
    with pytest.raises(sheetgen.ProblemError) as caught:
        loaded(path, **more)
    return caught.value.problems


def fault(path, **more):
    """The only one, as it is printed."""
    [problem] = faults(path, **more)
    return str(problem)


def monster(cells, **more):
    """The creature of a table with one row, which has these cells by heading."""
    cells = {"Name": "Imp"} | cells
    [creature] = loaded(saved("monsters.csv", [cells, cells.values()]), **more).creatures
    return creature
