"""Says why the TOML parser refused a text, by the habit that caused it."""

import re
import unicodedata
from typing import NamedTuple

SAVE_AS_UTF8 = 'Save it as UTF-8: in Notepad, choose "Save as", then "Encoding: UTF-8".'
USE_SLASHES = "Write paths with /, as in \"art/hero.png\", or use single quotes: 'art\\hero.png'."

_CURLY = re.compile("[\u201c\u201d\u201e\u2018\u2019\u201a\u00ab\u00bb\u2033]")
_DASHES = "\u2010\u2011\u2012\u2013\u2014\u2212"
_WORDS = re.compile(r"[^,\]}#]*[^,\]}#\s]")
_KEY = re.compile(r"[\w\"' .-]+$")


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
    if char and char in _DASHES:
        return Cause("syntax", "this is a long dash, not a minus sign", "Type a plain -.", at)
    if char and char not in " \t" and not char.isprintable():
        name = unicodedata.name(char, "control character").lower()
        message = f"there is an invisible character here: a {name} (U+{ord(char):04X})"
        return Cause("syntax", message, "Delete it, and type a plain space if one is needed.", at)
    return None


def _bad_value(line: str, at: int, reason: str) -> Cause | None:
    before = line[:at]
    if reason.startswith(("Unescaped", "Invalid hex", "Escaped")):
        message = "a backslash has a special meaning between double quotes"
        return Cause("backslash", message, USE_SLASHES, max(0, before.rfind("\\")))
    if reason.startswith(("Illegal", "Unterminated", "Expected \"'", "Found invalid")):
        fix = 'Close it. Text of several lines goes between three quotes: """like this""".'
        return Cause("syntax", "this text has no closing quote", fix, max(0, before.rfind('"')))
    after_number = re.search(r"[=\[,]\s*([-+]?\d[\d.]*)$", before)
    start = after_number.start(1) if after_number else at
    words = _WORDS.match(line, start)
    if words and words[0].lower() in ("true", "false"):
        return Cause("syntax", f"write {words[0].lower()} in small letters", "", at, len(words[0]))
    if words and (reason == "Invalid value" or after_number):
        fix = f'Write "{words[0].strip(chr(34))[:60]}".'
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
    if reason.startswith(("Cannot", "Duplicate")):
        key = _KEY.search(line[:at].rsplit("=", 1)[0].rstrip("] "))
        name = key[0].strip() if key else "this key"
        fix = "Keep one. Several entries go in one list, or each under its own [[double header]]."
        start = max(0, line.rfind(name, 0, at + 1))
        return Cause("duplicate-key", f"{name} is given twice", fix, start, len(name))
    if cause := _odd_character(line, at, reason) or _bad_value(line, at, reason):
        return cause
    if reason.startswith("Unclosed"):
        closer = "]" if "array" in reason else "}"
        fix = f"Put a comma between items, and close them with {closer}."
        return Cause("syntax", f"a comma or a closing {closer} is missing before this", fix, at)
    if reason.startswith("Expected newline"):
        fix = 'Several items go in [square brackets]. A quote inside text is written \\".'
        return Cause("syntax", "there is more after the end of the value", fix, at)
    if reason.startswith("Expected ']"):
        fix = "A header is one word in brackets: [stats], [[magic_items]]."
        return Cause("syntax", "this header is not closed", fix, at)
    fix = 'Write key = "value". A key with spaces or accents needs quotes; a comment starts with #.'
    return Cause("syntax", "this line is not a key, an = sign and a value", fix, at)
