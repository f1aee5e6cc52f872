"""However a table was saved, it gives what the clean one does."""

import csv
from datetime import date

import openpyxl
import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st
from support import write
from workbooks import as_text, fault, loaded, saved

HEAD = ["Name", "Size", "AC", "HP", "STR", "CR", "Actions", "Habitat"]
ROWS = [
    ["Goblin", "Small", 15, 7, 8, 0.25, 'Stab. Low, and "mean"; twice.\nHide. Fast.', "Forêt"],
    ["Ogre", "Large", 11, 59, 19, 2, "", "Hills, caves"],
    ["Troll", "Large", 15, 84, 18, 5, "Claw. It rends.", "Hills, caves"],
]
CLEAN = [HEAD, *ROWS]
STAB = [("Stab", 'Low, and "mean"; twice.'), ("Hide", "Fast.")]
EXPECTED = [
    ("Goblin", "Small", 15, 7, 8, 50, STAB, ["Forêt"]),
    ("Ogre", "Large", 11, 59, 19, 450, [], ["Hills, caves"]),
    ("Troll", "Large", 15, 84, 18, 1800, [("Claw", "It rends.")], ["Hills, caves"]),
]
WORKBOOKS = ["monsters.xlsx", "monsters.xls", "monsters.ods"]


def result(path):
    document = loaded(path)
    assert not document.warnings
    return [
        (
            one.name,
            one.definition.fields["size"],
            *(one.values[name].amount for name in ("Armor Class", "Hit Points", "STR", "XP")),
            [(action.name, action.text) for action in one.lists.get("actions", ())],
            [detail.value for detail in one.definition.details.values()],
        )
        for one in document.creatures
    ]


def each_cell(change):
    return lambda rows: [[change(cell) for cell in row] for row in rows]


def headed(change):
    return lambda rows: [[change(cell) if cell in HEAD else cell for cell in row] for row in rows]


LONG = {"AC": "Armor Class", "HP": "hit_points", "STR": "Strength", "CR": "Challenge"}
SHAPES = {
    "clean": lambda rows: rows,
    "title": lambda rows: [["Monsters of the fen, by name"], [], *rows],
    "empty rows": lambda rows: [one for row in rows for one in ([], row, [""] * 8)],
    "empty columns": lambda rows: [["", *row, "", ""] for row in rows],
    "headings again": lambda rows: [*rows[:2], rows[0], *rows[2:]],
    "totals": lambda rows: [*rows, ["Total", "", 41, 150, 45, "", "", ""]],
    "reversed columns": lambda rows: [row[::-1] for row in rows],
    "spaces": each_cell(lambda cell: f" {cell}\u00a0 " if cell != "" else " "),
    "numbers as text": each_cell(str),
    "decimal commas": each_cell(lambda cell: "0,25" if cell == 0.25 else cell),
    "fractions": each_cell(lambda cell: "'1/4" if cell == 0.25 else cell),
    "dashes for nothing": each_cell(lambda cell: "\u2014" if cell == "" else cell),
    "exponents": each_cell(lambda cell: "2.50E-01" if cell == 0.25 else cell),
    "capitals": headed(str.upper),
    "colons": headed(lambda cell: f"{cell.lower()}:"),
    "long headings": headed(lambda cell: LONG.get(cell, cell)),
}
DIALECTS = {
    "commas": {},
    "semicolons": {"delimiter": ";"},
    "tabs": {"delimiter": "\t"},
    "all quoted": {"quoting": csv.QUOTE_ALL},
    "windows": {"lineterminator": "\r\n"},
    "old mac": {"lineterminator": "\r", "quoting": csv.QUOTE_NONNUMERIC},
}


@pytest.mark.parametrize("name", ["monsters.csv", "monsters.tsv", *WORKBOOKS])
@pytest.mark.parametrize("shape", SHAPES)
def test_a_table_of_any_shape_in_any_format(name, shape):
    assert result(saved(name, SHAPES[shape](CLEAN))) == EXPECTED


@settings(max_examples=60)
@given(
    st.sets(st.sampled_from(list(SHAPES)), max_size=4),
    st.sampled_from(list(DIALECTS)),
    st.sampled_from(["utf-8", "utf-8-sig"]),
)
def test_a_text_file_with_several_habits_at_once(shapes, dialect, encoding):
    rows = CLEAN
    for name in (one for one in reversed(SHAPES) if one in shapes):
        rows = SHAPES[name](rows)
    data = as_text(rows, **DIALECTS[dialect]).encode(encoding)
    assert result(write("monsters.csv", data)) == EXPECTED


def test_excels_line_that_names_the_delimiter():
    assert result(write("monsters.csv", "sep=;\n" + as_text(CLEAN, delimiter=";"))) == EXPECTED


@pytest.mark.parametrize("name", WORKBOOKS)
def test_a_merged_cell_stands_for_each_that_it_covers(name):
    troll = ["Troll", "", *ROWS[2][2:7], ""]
    rows = [["The fen"], HEAD, ROWS[0], ["The big ones"], ROWS[1], troll]
    merged = [(0, 0, 0, 7), (3, 3, 0, 7), (4, 5, 1, 1), (4, 5, 7, 7)]
    assert result(saved(name, rows, merged)) == EXPECTED


def with_formula(formula, value):
    with xlsxwriter.Workbook("monsters.xlsx") as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(CLEAN):
            sheet.write_row(number, 0, row)
        sheet.write_formula("D3", formula, None, value)
    return "monsters.xlsx"


def test_a_formula_gives_its_saved_value():
    assert result(with_formula("=C3*5+4", 59)) == EXPECTED


@pytest.mark.parametrize("error", ["#DIV/0!", "#N/A", "#REF!", "#NAME?"])
def test_a_failed_formula_is_named(error):
    said = fault(with_formula("=1/0", error))
    assert said.startswith("monsters.xlsx:D3: error[formula]") and error in said


def test_a_formula_that_was_never_worked_out():
    said = fault(saved("monsters.xlsx", [["Name", "HP"], ["Imp", "=2*3"]]))
    assert said.startswith("monsters.xlsx:B2: error[formula]") and "no saved value" in said


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        *((name, date(2026, 1, 4)) for name in WORKBOOKS),
        *(("monsters.csv", one) for one in ("4-Jan", "01-Apr", "Jan-04", "1/4/2026", "01.04.26")),
    ],
)
def test_a_fraction_that_became_a_date(name, cell):
    said = fault(saved(name, [["Name", "HP", "CR"], ["Imp", 3, cell]]))
    assert said.startswith(f"{name}:C2: error[date]") and "1/4" in said


def test_a_column_of_real_dates_is_a_detail():
    rows = [["Name", "HP", "Met on"], ["Imp", 3, date(2026, 5, 17)]]
    [imp] = loaded(saved("monsters.xlsx", rows)).creatures
    assert imp.definition.details["Met on"].value == "2026-05-17"


@pytest.mark.parametrize(("encoding", "cause"), [("cp1252", "code page"), ("utf-16", "UTF-16")])
def test_text_that_is_not_utf8(encoding, cause):
    said = fault(write("monsters.csv", as_text(CLEAN).encode(encoding)))
    assert cause in said and "CSV UTF-8" in said


def test_full_width_digits_are_digits():
    rows = [["Name", "HP", "CR", "STR"], ["Imp １", "１２", "１／４", "１４ (+２)"]]
    [imp] = loaded(saved("monsters.csv", rows)).creatures
    assert (imp.name, imp.values["Hit Points"].amount) == ("Imp １", 12)
    assert (imp.values["XP"].amount, imp.values["STR"].amount) == (50, 14)


@pytest.mark.parametrize("number", ["1,800", "1.800"])
def test_a_number_that_could_be_either(number):
    said = fault(write("monsters.csv", f"Name;HP\nImp;{number}\n"))
    assert "B2: error[ambiguous-number]" in said and "1800 or 1.8" in said


@pytest.mark.parametrize(
    "text", ['Name,HP\nImp,"1,800"', "Name;HP\nImp;1 800", "Name;HP\nImp;1.800,00"]
)
def test_thousands_that_cannot_be_mistaken(text):
    [imp] = loaded(write("monsters.csv", text)).creatures
    assert imp.values["Hit Points"].amount == 1800


@pytest.mark.parametrize("name", ["monsters.csv", *WORKBOOKS])
def test_a_problem_names_the_cell_that_a_spreadsheet_program_shows(name):
    rows = [["Title"], [], ["", *HEAD], ["", *ROWS[0]], [], ["", "Ogre", "Large", "tough", 59]]
    assert fault(saved(name, rows)).startswith(f"{name}:D6: error[bad-value]")


@pytest.mark.parametrize("name", WORKBOOKS)
def test_a_problem_names_its_tab_if_there_are_several(name):
    tabs = {"Monsters": CLEAN, "Spells": [["Name", "Level"], ["Zap", 12]]}
    assert fault(saved(name, tabs)).startswith(f"{name}:Spells!B2: ")


def test_a_hidden_tab_is_left_alone():
    book = openpyxl.load_workbook(saved("monsters.xlsx", {"Old": [HEAD, ROWS[0]], "New": CLEAN}))
    book["Old"].sheet_state = "hidden"
    book.save("monsters.xlsx")
    assert result("monsters.xlsx") == EXPECTED


@pytest.mark.parametrize(
    ("name", "data", "code"),
    [
        ("monsters.csv", b"", "empty-file"),
        ("monsters.csv", b"Goblin,7\nOgre,59", "no-headings"),
        ("monsters.csv", b'Name,HP\n"Imp,3\nOgre,5', "syntax"),
        ("monsters.csv", b"Name,HP\n,3", "missing-key"),
        ("monsters.csv", b"Name,HP\nImp,3,stray", "no-heading"),
        ("monsters.csv", b"PK\x03\x04", "not-a-spreadsheet"),
        *((name, data, "not-a-spreadsheet") for name in WORKBOOKS for data in (b"", b"PK\x03\x04")),
    ],
)
def test_a_file_that_is_no_table(name, data, code):
    assert f"error[{code}]" in fault(write(name, data))
