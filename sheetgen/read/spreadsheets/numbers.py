"""Numbers as spreadsheets write them, and the dates that they make of fractions."""

import re
from datetime import date, time, timedelta

from sheetgen.names import plain_maths
from sheetgen.schema.tables import BadValue

_MONTHS = "jan|feb|m[aä]r|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz]|ene|f[eé]v|avr|ao[uû]"
_MONTH = rf"(?:{_MONTHS})[a-z]{{0,6}}\.?"
_DATE = re.compile(
    rf"\d\d?[-./ ] ?{_MONTH}(?:[- ]\d{{2,4}})?|{_MONTH}[- ]\d\d?"
    r"|\d\d?([-./])\d\d?\1(?:\d\d|\d{4})|\d{4}-\d\d-\d\d",
    re.IGNORECASE,
)
_ORDINAL = re.compile(r"(\d+)(?:st|nd|rd|th)(?:[ -]level)?", re.IGNORECASE)
_EITHER = re.compile(r"[+-]?[1-9]\d{0,2}([.,])\d{3}")
_GROUPED = re.compile(r"([+-]?[1-9]\d{0,2}([., '\u2019])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?")
_DECIMAL_COMMA = re.compile(r"[+-]?\d+,\d+")
_EXPONENT = re.compile(r"[+-]?\d(?:[.,]\d{1,17})?e[+-]\d\d?", re.IGNORECASE)
_FRACTIONS = {(1, 2), (1, 3), (1, 4), (1, 8), (3, 4), (2, 3)}


def is_date(cell: object) -> bool:
    return isinstance(cell, date | time | timedelta) or (
        isinstance(cell, str) and bool(_DATE.fullmatch(cell))
    )


def was_a_fraction(cell: object) -> bool:
    """Whether a date is one that 1/4 or the like turns into."""
    if isinstance(cell, date):
        return not _FRACTIONS.isdisjoint([(cell.day, cell.month), (cell.month, cell.day)])
    return bool(re.fullmatch(r"(?i)0?[2348]-jan|jan-0?[2348]|0?1-(feb|mar|apr|aug)", str(cell)))


def turned_into_a_date(cell: object) -> BadValue:
    message = f"this is the date {cell}: a spreadsheet turns what looks like 1/4 or 1-4 into a date"
    fix = "Type it again with an apostrophe first, as '1/4, or as a decimal, as 0.25."
    return BadValue("date", message, fix)


def plain_number(text: str, delimiter: str) -> str:
    """With a decimal point, and nothing between its thousands. Other text is as it was."""
    number = plain_maths(text)
    if ordinal := _ORDINAL.fullmatch(number):
        return ordinal[1]
    if _EXPONENT.fullmatch(number):
        return f"{float(number.replace(',', '.')):.9f}"
    if either := _EITHER.fullmatch(number):
        if delimiter == ",":  # where commas part the cells, they never mark decimals
            return number.replace(",", "")
        whole, decimal = number.replace(either[1], ""), number.replace(",", ".")
        message = f"{text} could be {whole} or {float(decimal):g}"
        fraction = f"{float(decimal):g}" if decimal.endswith("0") else f"{decimal}0"
        fix = f"Write {whole} or {fraction}, whichever is meant."
        raise BadValue("ambiguous-number", message, fix)
    if grouped := _GROUPED.fullmatch(number):
        return grouped[1].replace(grouped[2], "") + (f".{grouped[3]}" if grouped[3] else "")
    return number.replace(",", ".") if _DECIMAL_COMMA.fullmatch(number) else text
