"""Says why the TOML parser refused a text, by the habit that caused it."""

import re
import unicodedata
from typing import NamedTuple

from sheetgen.names import plain_maths
from sheetgen.schema.value_types import USE_SLASHES

KEEP_ONE = "Keep one. Several entries go in one list, or each under its own [[double header]]."

_CURLY = re.compile("[\u201c\u201d\u201e\u2018\u2019\u201a\u00ab\u00bb\u2033]")
_QUOTES = "\"'`"
_WORDS = re.compile(r"[^,\]}#]*[^,\]}#\s]")
_READ_AS_VALUE = re.compile(r"[=\[,][ \t]*+((?:[-+]?\d[\w.:+-]*+|true|false|nan|inf)[ \t]*+)$")
_NEXT_KEY = re.compile(r"[\w-]++[ \t]*+=")
_SPACED_KEY = re.compile(r"[ \t]*+([\w-]++(?: ++[\w-]++)+) *+=")
_NEARBY = 200  # characters


class Cause(NamedTuple):
    code: str
    message: str
    fix: str
    start: int
    width: int = 1


def _odd_character(line: str, at: int, reason: str) -> Cause | None:
    char = line[at : at + 1]
    curly = _CURLY.search(line, at if char else 0)
    if curly and (curly.start() == at or reason.startswith(("Illegal", "Unterminated"))):
        fix = 'A word processor put them in. Type straight quotes, "like these", in a text editor.'
        return Cause("curly-quotes", "TOML does not take curly quotes", fix, curly.start())
    if (plain := plain_maths(char)) != char:
        what = "a long dash, not a minus sign" if plain == "-" else f"a full-width {plain}"
        return Cause("syntax", f"this is {what}", f"Type a plain {plain}.", at)
    if char and char not in " \t" and not char.isprintable():
        name = unicodedata.name(char, "control character").lower()
        message = f"there is an invisible character here: a {name} (U+{ord(char):04X})"
        return Cause("syntax", message, "Delete it, and type a plain space if one is needed.", at)
    return None


def _bad_value(line: str, at: int, reason: str) -> Cause | None:
    before = line[:at]
    if reason.startswith(("Unescaped", "Invalid hex", "Escaped")):
        message = "a backslash has a special meaning between double quotes"
        fix = f"{USE_SLASHES}\nIn other text, type two for one: \\\\."
        return Cause("backslash", message, fix, max(0, before.rfind("\\")))
    if reason.startswith(("Illegal", "Unterminated", "Expected \"'", "Found invalid")):
        fix = 'Close it. Text of several lines goes between three quotes: """like this""".'
        return Cause("syntax", "this text has no closing quote", fix, max(0, before.rfind('"')))
    if reason == "Invalid value" and not before.strip() and _NEXT_KEY.match(line, at):
        message = "a list above this line is not closed"
        return Cause("syntax", message, "Put a ] after its last item.", at)
    begun = _READ_AS_VALUE.search(line, max(0, at - _NEARBY), at)
    if begun and (
        line[at : at + 1] in ",]}" or (reason.startswith("Unclosed") and begun[1][-1] == " ")
    ):
        begun = None
    start = begun.start(1) if begun else at
    words = _WORDS.match(line, start)
    if words and words[0].lower() in ("true", "false"):
        return Cause("syntax", f"write {words[0].lower()} in small letters", "", at, len(words[0]))
    if words and (reason == "Invalid value" or begun):
        fix = f'Write "{words[0].strip(_QUOTES)[:60]}".'
        return Cause("unquoted-text", "text needs quotes around it", fix, start, len(words[0]))
    if reason == "Invalid value":
        return Cause("syntax", "a value is missing here", "Give one, or close the list above.", at)
    return None


def explain(reason: str, line: str, at: int) -> Cause:
    """The cause of the parser's complaint about the character at index `at` of a line."""
    indent = len(line) - len(line.lstrip())
    if line.lstrip().startswith(("```", "~~~")):
        fix = "Delete this line, and the one like it at the other end."
        return Cause("code-fence", "a code fence was pasted in with the text", fix, indent, 3)
    if cause := _odd_character(line, at, reason) or _bad_value(line, at, reason):
        return cause
    if reason.startswith("Unclosed"):
        closer = "]" if "array" in reason else "}"
        fix = f"Put a comma between items, and close them with {closer}."
        return Cause("syntax", f"a comma or a closing {closer} is missing before this", fix, at)
    if reason.startswith("Expected newline") and line[at:].strip() == ",":
        return Cause("syntax", "a comma only goes between the items of a list", "Delete it.", at)
    if reason.startswith("Expected newline") and line[:at].endswith("'"):
        fix = "Put text that holds an apostrophe between double quotes."
        return Cause("syntax", "this apostrophe ends the text too soon", fix, at - 1)
    if reason.startswith("Expected newline"):
        fix = 'Several items go in [square brackets]. A quote inside text is written \\".'
        return Cause("syntax", "there is more after the end of the value", fix, at)
    if reason.startswith("Expected ']"):
        fix = "A header is one word in brackets: [stats], [[magic_items]]."
        return Cause("syntax", "this header is not closed", fix, at)
    if spaced := _SPACED_KEY.match(line):
        fix = f'Write {"_".join(spaced[1].split())}, or put it in quotes: "{spaced[1]}".'
        return Cause("syntax", "a key cannot hold a space", fix, indent, len(spaced[1]))
    fix = 'Write key = "value". A key with spaces or accents needs quotes; a comment starts with #.'
    return Cause("syntax", "this line is not a key, an = sign and a value", fix, at)
