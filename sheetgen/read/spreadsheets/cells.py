"""What is typed in a cell, as the value that a TOML file would give for the same key."""

import re
from datetime import datetime

import tomli

from sheetgen.names import fold, plain_maths, tidy
from sheetgen.read.spreadsheets import numbers
from sheetgen.read.spreadsheets.grid import Unsaved
from sheetgen.read.spreadsheets.headings import HeadedColumn, text_of
from sheetgen.schema.containers import Many, Named
from sheetgen.schema.entries import Equipment
from sheetgen.schema.entry import TEXT
from sheetgen.schema.entry_lists import EntryList
from sheetgen.schema.fields import WithUnit
from sheetgen.schema.tables import BadValue, Context
from sheetgen.schema.value_types import Flag, Measure, Text, Word, as_number

_FAILED_FORMULA = re.compile(r"#(?:[A-Z/0]{3,12}[!?]|N/A)|Err:\d{3}")
_KEPT_AS_TEXT = re.compile(r"""'(?=[-+=@\d])(.*)|="([^"]*)\"""", re.DOTALL)
_NOTHING = ("-", "--", "n/a")
_TICKED = ("x", "y", "1", "\u2713", "\u2714", "\u2611", "\u2705", "wahr", "vrai")
_UNTICKED = ("n", "0", "\u2610", "falsch", "faux")
_BULLET = re.compile(r"^[-*\u2022] +")
_NAME_AND_TEXT = re.compile(
    r"[*_]*((?:[^.:!?(*]|\([^()]*\)|(?<=\b[SMD][tr])\.|(?<=\bMrs)\.){1,80}?[!?]?)"
    r"[*_]*(?:(?<!\b[SMD][tr])(?<!\bMrs)[.:]|(?<=[!?]))[*_]*\s+(\S.*)"
)
_OUTCOME = re.compile(r"[*_]*(?:Hit|Miss|(?:\w+ ){0,2}(?:Failure|Success)|Trigger|Response)[*_]*:")
_MOST_WORDS_IN_A_NAME = 7
_COMMA = r"(?:(?<!\d),|,(?!\d))"
_OUTSIDE_BRACKETS = r"(?![^()]{0,200}\))"
_NAME_AND_NUMBER = re.compile(r"(.*?[^\s:=])(?: ?[:=] ?| )([+-]?(?:\d*d)?\d+)%?", re.IGNORECASE)
_SCORE_AND_MODIFIER = re.compile(r"(\d+) ?\([+-]?\d+\)")


def cleaned(cell: object) -> object:
    """Without stray spaces, or the marks that keep a spreadsheet from reading it as a formula."""
    if not isinstance(cell, str):
        return cell
    text = re.sub(r"\r\n?|\v", "\n", cell).strip().strip("\u200b\ufeff")
    kept = _KEPT_AS_TEXT.fullmatch(text)
    return (kept[1] or kept[2] or "") if kept else text


def parts_of_cell(text: str, *, at_semicolons: bool = True) -> list[str]:
    between = f"(?:{_COMMA}|;)" if at_semicolons else _COMMA
    parts = re.split(rf"\n|{between}{_OUTSIDE_BRACKETS}", text)
    return [part.strip() for part in parts if part.strip()]


def name_and_text(line: str) -> tuple[str, str] | None:
    found = _NAME_AND_TEXT.fullmatch(line)
    if found and len(re.sub(r"\(.*\)", "", found[1]).split()) <= _MOST_WORDS_IN_A_NAME:
        return found[1], found[2]
    return None


def name_and_number(part: str) -> tuple[str, str] | None:
    found = _NAME_AND_NUMBER.fullmatch(plain_maths(part))
    return (part[: found.end(1)], found[2]) if found else None


def _named(part: str, short_field: str) -> object:
    """Where a list has a short field, "Stealth +6" gives it."""
    pair = name_and_number(part) if short_field else None
    return {"name": pair[0], short_field: pair[1]} if pair else part


def _entries(text: str, short_field: str, *, are_whole: bool) -> list[object]:
    """Each line is `Name. Text`, or some names. A sentence with no name goes on with the last."""
    entries: list[object] = []
    for line in filter(None, (_BULLET.sub("", one.strip()) for one in text.split("\n"))):
        last = entries[-1] if entries else None
        names = [_named(part, short_field) for part in parts_of_cell(line)]
        is_numbered = any(isinstance(one, dict) for one in names)
        is_sentence = line.endswith((".", "!", "?", ":")) and line.count(" ") > 1
        if _OUTCOME.match(line) and isinstance(last, dict) and "text" in last:
            last["text"] += f"\n{line}"
        elif (pair := name_and_text(line)) and not (is_numbered and not is_sentence):
            entries.append({"name": pair[0], "text": pair[1], "replace": are_whole})
        elif is_sentence and isinstance(last, dict) and "text" in last:
            last["text"] += f"\n{line}"
        elif is_sentence and any(str(one).count(" ") >= _MOST_WORDS_IN_A_NAME for one in names):
            entries.append(line)
        else:
            entries += names
    return entries


def _pairs(text: str, value_type: Named) -> dict[str, str]:
    """ "STR +1, Defense -1", or "Stealth: in the dark"."""
    pairs = {}
    for part in parts_of_cell(text):
        name, colon, value = re.sub(" ?= ?", ":", part, count=1).partition(":")
        if pair := name_and_number(part):
            name, value = pair
        elif not (colon or value_type.names_alone):
            raise BadValue("bad-value", f"{part[:40]} has no number", "Write it like: STR +1")
        if name.strip() in pairs:
            raise BadValue("duplicate-key", f"{name} is given twice", "Keep one.")
        pairs[name.strip()] = value.strip()
    return pairs


def _as_toml(text: str) -> object:
    """A cell can hold what a TOML file would: { name = "Bite", bonus = 1 }."""
    tables = re.sub(r"\}\s*\n\s*\{", "}, {", text)
    try:
        value = tomli.loads(f"cell = [{tables}]")["cell"]
    except tomli.TOMLDecodeError, RecursionError:
        fix = 'Write it like { name = "Bite", bonus = 1 }, with straight quotes.'
        raise BadValue("syntax", "this opens with {, but is not a table", fix) from None
    return value[0] if len(value) == 1 else value


def _as_words(cell: object) -> str:
    if isinstance(cell, datetime) and not (cell.hour or cell.minute):
        return str(cell.date())
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, float):
        return f"{cell:.15g}"
    return str(cell)


def _number(cell: object, column: HeadedColumn, delimiter: str) -> object:
    value_type = column.value_type.core
    if isinstance(cell, float):
        is_share = isinstance(value_type, WithUnit) and "%" in value_type.units and 0 < cell < 1
        cell = as_number(f"{cell * 100 if is_share else cell:.12f}")
    elif isinstance(cell, str):
        scored = (
            _SCORE_AND_MODIFIER.fullmatch(plain_maths(cell)) if column.table == "stats" else None
        )
        cell = scored[1] if scored else numbers.plain_number(tidy(cell), delimiter)
    if isinstance(value_type, Measure) and (number := as_number(cell)) is not None:
        return f"{number} {column.unit}".strip()
    return cell


def value_in(cell: object, column: HeadedColumn, delimiter: str, context: Context) -> object:
    """None, if it gives nothing. `cell` has been cleaned, and is not empty."""
    value_type = column.value_type.core
    if isinstance(cell, Unsaved):
        fix = "Open the file in a spreadsheet program, and save it again."
        raise BadValue("formula", "this formula has no saved value", fix)
    if isinstance(cell, str) and _FAILED_FORMULA.fullmatch(cell):
        raise BadValue("formula", f"the formula here has failed, with {cell}", "Mend it, and save.")
    if isinstance(cell, str):
        Text().check_length(cell)
    if plain_maths(str(cell)).lower() in _NOTHING:
        return None
    if value_type is TEXT:
        return _as_words(cell)
    if numbers.is_date(cell) and (value_type.takes_numbers or not isinstance(cell, str)):
        raise numbers.turned_into_a_date(cell)
    if value_type.takes_numbers:
        return _number(cell, column, delimiter)
    if isinstance(value_type, Flag):
        word = fold(text_of(cell))
        return word in _TICKED if word in (*_TICKED, *_UNTICKED) else word
    text = _as_words(cell)
    if re.match(r"\{\s*[\w\"]+\s*=", text):
        return _as_toml(text)
    if isinstance(value_type, EntryList):
        short = context.short_fields.get(value_type.cls.LIST)
        are_whole = not issubclass(value_type.cls, Equipment)  # a known weapon keeps its numbers
        entries = _entries(text, short.name if short else "", are_whole=are_whole)
        return [] if fold(text) == "none" else entries
    if isinstance(value_type, Many):
        return parts_of_cell(text, at_semicolons=isinstance(value_type.item.core, Word))
    return _pairs(text, value_type) if isinstance(value_type, Named) else text
