"""What is past a limit is refused quickly, and what is within them takes time in step."""

import time
from contextlib import contextmanager, suppress
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from support import write
from workbooks import fault, loaded, saved

import sheetgen

IMPS = [["Name", "HP"], ["Imp", 10]]
SHEET = "xl/worksheets/sheet1.xml"


@contextmanager
def within(seconds):
    start = time.process_time()
    yield
    assert time.process_time() - start < seconds


def altered(name, member, before, added):
    """A real workbook, with more put before some text in one of its parts."""
    with ZipFile(saved(name, IMPS)) as book:
        parts = {one: book.read(one).decode() for one in book.namelist()}
    assert before in parts[member]
    parts[member] = parts[member].replace(before, added + before)
    with ZipFile(name, "w", ZIP_DEFLATED, compresslevel=1) as book:
        for one, content in parts.items():
            book.writestr(one, content)
    return name


def refused(path):
    with within(2):
        said = fault(path)
    assert "error[limit]" in said
    return said


def test_too_many_rows_or_columns():
    assert "A10002" in refused(write("monsters.csv", "Name\n" + "Imp\n" * 1_000_000))
    assert "200 columns" in refused(write("monsters.csv", "Name" + ",x" * 200))


def test_the_last_row_within_the_limit_is_read():
    rows = "Name,Price\n" + "".join(f"Pie {n},1\n" for n in range(10_000))
    assert len(loaded(write("gear.csv", rows)).file.gear) == 10_000


def test_millions_of_empty_lines_are_not_read_one_by_one():
    with within(2), suppress(sheetgen.ProblemError):
        loaded(write("monsters.csv", "Name,HP\nImp,3" + "\n" * 30_000_000))


def test_a_workbook_that_unpacks_too_large():
    assert "50 MB" in refused(altered("monsters.xlsx", SHEET, "</sheetData>", " " * 51_000_000))


@pytest.mark.parametrize(
    ("row", "column"), [(1_048_576, "XFD"), (900_000, "A"), (3, "XFD"), (3, "xfd")]
)
def test_a_far_cell(row, column):
    cell = f'<row r="{row}"><c r="{column}{row}"><v>1</v></c></row>'
    assert f"{column.upper()}{row}" in refused(
        altered("monsters.xlsx", SHEET, "</sheetData>", cell)
    )


def test_a_far_cell_in_an_old_workbook():
    rows = [*IMPS, *[[]] * 12_000, [""] * 255 + ["x"]]
    assert "IV12003" in refused(saved("monsters.xls", rows))


def test_a_far_cell_that_is_only_formatted_is_nothing():
    cell = '<row r="900000"><c r="XFD900000" s="0"/></row>'
    assert len(loaded(altered("monsters.xlsx", SHEET, "</sheetData>", cell)).creatures) == 1


def test_merged_cells_that_cover_everything_many_times():
    far = '<row r="10000"><c r="GR10000"><v>0</v></c></row>'
    merges = '<mergeCell ref="A3:GR10000"/>' * 2000
    ending = f"{far}</sheetData><mergeCells>{merges}</mergeCells><sheetData>"
    with within(3), suppress(sheetgen.ProblemError):
        loaded(altered("monsters.xlsx", SHEET, "</sheetData>", ending))


@pytest.mark.parametrize(
    ("rows", "columns", "letters"), [(10**9, 1, 1), (1, 10**9, 1), (9000, 190, 5000)]
)
def test_repeated_cells(rows, columns, letters):
    row = (
        f'<table:table-row table:number-rows-repeated="{rows}"><table:table-cell'
        f' table:number-columns-repeated="{columns}" office:value-type="string">'
        f"<text:p>{'x' * letters}</text:p></table:table-cell></table:table-row>"
    )
    refused(altered("monsters.ods", "content.xml", "</table:table>", row))


def test_repeated_spaces():
    refused(altered("monsters.ods", "content.xml", "Imp<", 'x<text:s text:c="300000000"/>'))


def test_the_empty_rows_that_end_an_ods_are_nothing():
    row = (
        '<table:table-row table:number-rows-repeated="1048574">'
        '<table:table-cell table:number-columns-repeated="1024"/></table:table-row>'
    )
    with within(2):
        assert loaded(altered("monsters.ods", "content.xml", "</table:table>", row)).creatures


@pytest.mark.parametrize(
    "piece", ["(", "a ", " ", "1", "*", "a,", "(a)", "} ", "1 ", "a:", "_", "\n ", "1,"]
)
def test_a_long_cell_is_no_trap(piece):
    headings = ["Name", "HP", "AC", "Skills", "Traits", "Modifiers", "Saves", "Seen as", "Notes"]
    cell = "a" + piece * (19_000 // len(piece)) + "!"
    rows = [[*headings, cell], ["Imp", *[cell] * len(headings)]]
    with within(2), suppress(sheetgen.ProblemError):
        loaded(saved("monsters.csv", rows))


def test_a_bestiary_takes_time_in_step_with_its_rows():
    def seconds(count):
        rows = [[f"Imp {n}", 5 + n, 8 + n % 9, "1/4", "Bite. It bites."] for n in range(count)]
        path, start = (
            saved("monsters.csv", [["Name", "HP", "STR", "CR", "Actions"], *rows]),
            time.process_time(),
        )
        assert len(loaded(path).creatures) == count
        return time.process_time() - start

    seconds(1)
    assert seconds(400) < 8 * seconds(100)
