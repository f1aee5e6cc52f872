"""`new`: a spreadsheet with a game's columns for one list, and a row to start from."""

import csv
import io
from pathlib import Path

lazy import xlsxwriter

from sheetgen.games.bundled import engine_of
from sheetgen.names import fold, match, suggest
from sheetgen.output.writing import write
from sheetgen.problems import Spot, fail
from sheetgen.read.spreadsheets.books import words_for_lists
from sheetgen.read.unknown_names import noun
from sheetgen.schema.entries import Item
from sheetgen.schema.game import Game
from sheetgen.schema.quantities import as_heading
from sheetgen.schema.value_types import as_number

_WORDS = {
    "description": "What the players see.",
    "tactics": "How it fights.",
    "secret": "What only the GM knows.",
}
_USUAL_KEYS = ("class", "rank", "cost", "uses", "skill", "stat", "bonus", "price", "weight")


def _fields(game: Game, list_name: str) -> dict[str, object]:
    """Those that are typed. Of the hidden ones, only those that a new entry starts with."""
    row: dict[str, object] = {}
    abbreviations = [one.short for one in game.rules.values if one.short.isupper()]
    for name, rule in game.fields[list_name].items():
        is_plain = not (rule.hidden or rule.formula)
        if is_plain or rule.start is not None or rule.words or rule.also:
            is_fraction = rule.type == "fraction" and as_number(rule.start) is None
            start = "" if rule.first_value is None else rule.first_value
            heading = rule.label or match(name, abbreviations) or as_heading(name)
            row[heading] = 0.25 if is_fraction and start else start
    return row


def _monster_row(game: Game, kind: str) -> dict[str, object]:
    has_rank = kind != "npc" and game.ranks_monsters
    own_lists = [name for name, rule in game.own_lists.items() if kind in rule.kinds]
    return {
        **({"Kind": "npc"} if kind == "npc" else {}),
        "Type": "person" if kind == "npc" else "beast",
        **({as_heading(game.rank_key): 1} if has_rank else {}),
        **engine_of(game).usual_stats(game),
        **_fields(game, "monsters"),
        "Weapons": "",
        "Traits": "Keen Nose. It smells fear.\nShy. It flees from fire.",
        **dict.fromkeys(map(as_heading, own_lists or ["abilities"]), ""),
        "Icon": "cloak" if kind == "npc" else "wolf",
        **{as_heading(key): words for key, words in _WORDS.items()},
    }


def _entry_row(game: Game, list_name: str) -> dict[str, object]:
    cls = game.table_for(game.lists[list_name])
    usual = engine_of(game).usual_weapon(game) if list_name == "weapons" else {}
    is_item = issubclass(cls, Item) and list_name not in game.own_lists
    keys = [
        key.name
        for key in cls.KEYS.values()
        if key.name in _USUAL_KEYS and not game.field(list_name, key.name)
        if key.is_reserved or (is_item and key.name in ("price", "weight"))
    ]
    return {
        **{as_heading(key): 0 if key == "bonus" else "" for key in keys},
        **_fields(game, list_name),
        **{as_heading(key): value for key, value in usual.items()},
        "Icon": "",
        "Text": "What it does.",
    }


def _as_text_file(row: dict[str, object], delimiter: str) -> bytes:
    """An apostrophe keeps a spreadsheet program from running a name as a formula."""
    text = io.StringIO()
    for cells in (row, row.values()):
        guarded = (
            f"'{cell}" if isinstance(cell, str) and cell.startswith(("=", "+", "-", "@")) else cell
            for cell in cells
        )
        csv.writer(text, delimiter=delimiter).writerow(guarded)
    return text.getvalue().encode("utf-8-sig")


def _as_workbook(row: dict[str, object], tab: str) -> bytes:
    """Its columns are formatted as text, so that 1/4 never becomes a date."""
    data = io.BytesIO()
    options = {"in_memory": True, "strings_to_formulas": False, "strings_to_urls": False}
    with xlsxwriter.Workbook(data, options) as book:
        sheet = book.add_worksheet(tab[:31])
        plain = book.add_format({"num_format": "@", "text_wrap": True, "valign": "top"})
        headed = book.add_format({"bold": True, "bottom": 1})
        for column, (heading, cell) in enumerate(row.items()):
            width = min(max(len(heading), len(str(cell))) + 3, 36)
            sheet.set_column(column, column, width, plain)
            sheet.write_string(0, column, heading, headed)
            sheet.write_string(1, column, str(cell), plain)
        sheet.freeze_panes(1, 1)
        sheet.ignore_errors({"number_stored_as_text": "A1:GR10001"})
    return data.getvalue()


def list_for(kind: str, game: Game) -> str:
    known = words_for_lists(game)
    if fold(kind) not in known:
        message = f"{game.id} has no list called {kind} to make a table of"
        fail(Spot(), "unknown-list", message, suggest(kind, list(game.lists)))
    return known[fold(kind)]


def write_table(path: Path, game: Game, kind: str, name: str | None) -> None:
    list_name, suffix = list_for(kind, game), path.suffix.lower()
    if list_name == "monsters":
        row = _monster_row(game, "npc" if fold(kind).startswith("npc") else "monster")
    else:
        row = _entry_row(game, list_name)
    row = {"Name": name or f"My {noun(list_name)}", **row}
    if suffix == ".xlsx":
        data = _as_workbook(row, as_heading(list_name))
    elif suffix in (".csv", ".tsv"):
        data = _as_text_file(row, "," if suffix == ".csv" else "\t")
    else:
        message = f"sheetgen reads {suffix} files, but cannot write one"
        fail(Spot(str(path)), "bad-output", message, "Write an .xlsx, and save that as you like.")
    write(path, data, is_new=True)
