"""Forgiving names: when two spellings are one name, and which name a slip was meant to be."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
lazy from difflib import get_close_matches

_INVISIBLE = re.compile("[\u00ad\u200b\u2060\ufeff]")
_DASHES = "\u2010\u2011\u2012\u2013\u2014\u2015\u2212"
_FULL_WIDTH = {chr(ord(sign) + 0xFEE0): sign for sign in "0123456789+-./dD"}
_TO_PLAIN_MATHS = str.maketrans(dict.fromkeys(_DASHES, "-") | _FULL_WIDTH)
_IGNORED = re.compile(rf"[\s_\-{_DASHES}]+|(?<=\w)[.?!]$")
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|com\d|lpt\d")
_NEAR = 0.82
_PLAUSIBLE = 0.75


def tidy(name: str) -> str:
    """A name as it should print: composed accents, single plain spaces, nothing invisible."""
    if not name.isascii():
        name = unicodedata.normalize("NFC", _INVISIBLE.sub("", name))
    return " ".join(name.split())


def plain_maths(text: str) -> str:
    """A number, dice or a sum, less a word processor's dashes and East Asian wide digits."""
    return text if text.isascii() else text.translate(_TO_PLAIN_MATHS)


@lru_cache(maxsize=8192)
def fold(name: str) -> str:
    """What is left of a name without its case, spaces, hyphens and underscores."""
    plain = unicodedata.normalize("NFKC", tidy(name)).casefold().replace("\u2019", "'")
    return _IGNORED.sub("", plain) or plain


def any_spelling(names: Iterable[str]) -> str:
    """A regular expression for all that folds to one of these names, in JSON Schema's dialect."""

    def letter(char: str) -> str:
        if len(char.upper()) == 1 and char.upper() != char:
            return f"[{char}{char.upper()}]"
        return f"\\{char}" if char in "\\^$.|?*+()[]{}/" else char

    spellings = ("[ _-]*".join(map(letter, fold(name))) for name in names)
    return f"^[ _-]*({'|'.join(spellings)})[ _-]*$"


def slug(name: str, fallback: str) -> str:
    """A name as part of a file's name: small letters, digits and hyphens."""
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    words = "-".join(re.findall(r"[a-z0-9]+", plain.replace("'", "")))[:40].strip("-")
    if _WINDOWS_DEVICE.fullmatch(words):
        return f"{words}-{fallback}"
    return words or fallback


def match(name: str, known: Iterable[str]) -> str | None:
    """The known spelling of a name."""
    folded = fold(name)
    for other in known:
        if fold(other) == folded:
            return other
    return None


def value_named(name: str, table: Mapping[str, object]) -> object:
    """What a table holds under any spelling of a key, or else None."""
    key = match(name, table)
    return None if key is None else table[key]


def _one_slip_apart(a: str, b: str) -> bool:
    """Short words defeat a ratio: SRT, STT and STRR are each one slip from STR."""
    if len(a) == len(b):
        return sum(x != y for x, y in zip(a, b, strict=True)) == 1 or sorted(a) == sorted(b)
    short, long = sorted((a, b), key=len)
    return any(long[:i] + long[i + 1 :] == short for i in range(len(long)))


def _shares_a_word(name: str, known: str) -> bool:
    """A battleaxe is an axe, and "leather" is the start or the end of Hard Leather."""
    ours, theirs = fold(name), fold(known)
    if min(len(ours), len(theirs)) < 3:
        return False
    our_words, their_words = (
        set(re.findall(r"[^\W_]{4,}", one.casefold())) for one in (name, known)
    )
    is_compound = ours.endswith(theirs) and len(ours) >= len(theirs) + 4
    return is_compound or theirs.startswith(ours) or bool(our_words & their_words)


@lru_cache(maxsize=8192)
def _loosely(name: str) -> str:
    """Folded, without accents, and with "and" for &: the same name to anyone who hears it."""
    letters = unicodedata.normalize("NFD", fold(name).replace("&", "and"))
    if letters.isascii():
        return letters
    return "".join(char for char in letters if not unicodedata.combining(char))


def _closest(name: str, known: Iterable[str], cutoff: float) -> list[str]:
    aliases = known if isinstance(known, Mapping) else {other: other for other in known}
    meant = {fold(spelling): target for spelling, target in aliases.items()}
    folded = fold(name)
    found = get_close_matches(folded, meant, cutoff=cutoff)
    if 2 <= len(folded) <= 6 and (cutoff < _NEAR or name.isupper()):
        found[:0] = [other for other in meant if len(other) > 2 and _one_slip_apart(folded, other)]
    loose = _loosely(name)
    found[:0] = [other for other in meant if _loosely(other) == loose]
    if cutoff < _NEAR and not found:
        found = [fold(other) for other in aliases if _shares_a_word(name, other)]
    return list(dict.fromkeys(meant[other] for other in sorted(found, key=folded.__ne__)))


def near_miss(name: str, known: Iterable[str]) -> str | None:
    """The known name that this one is almost surely a slip for.

    `known` may be a mapping, from each spelling to the name that it stands for.
    """
    return next(iter(_closest(name, known, _NEAR)), None)


def closest(name: str, known: Iterable[str]) -> list[str]:
    """The known names that this one may have been meant as, the likeliest first."""
    return _closest(name, known, _PLAUSIBLE)[:3]


def series(words: Iterable[str], last: str = "or") -> str:
    """A, B or C."""
    *most, final = words
    return f"{', '.join(most)} {last} {final}" if most else final


def counted(number: int, noun: str) -> str:
    """1 elective, 2 electives."""
    return f"{number} {noun}{'' if number == 1 else 's'}"


def suggest(name: str, known: Iterable[str]) -> str:
    """Advice for an unknown name: the likely ones, or else the choices if they are few."""
    choices = list(dict.fromkeys(known.values() if isinstance(known, Mapping) else known))
    if likely := closest(name, known if isinstance(known, Mapping) else choices):
        return f"Did you mean {series(likely)}?"
    return f"Use {series(choices)}." if 0 < len(choices) <= 40 else ""


def in_order(name: str) -> list[str]:
    """A key to sort by, which puts Guard 2 before Guard 10."""
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", fold(name))]
