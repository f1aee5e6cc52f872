"""Formulas as a rule book would write them: names as they print, and signs that are not ours."""

import keyword
import re
from collections.abc import Callable, Collection, Iterator

from sheetgen.games.declared.arithmetic import FormulaError
from sheetgen.games.declared.formula import QUOTED, WORD_OR_QUOTED, Formula, Vocabulary
from sheetgen.names import fold

_MOST_PARTS = 12  # words and signs, in one name
_PART = re.compile(r"\w+|\S")
_SPACED_DASH = re.compile(r"\s[-\u2010-\u2015\u2212]|[-\u2010-\u2015\u2212]\s")
_HABITS: dict[str, str | Callable[[re.Match[str]], str]] = {
    r"(?i)^if (.+?),? then (.+?),? (?:else|otherwise) (.+)": r"\2 if \1 else \3",
    r"(?i)^(.+?),? \(?round(?:ed|ing)? up\)?$": r"ceil(\1)",
    r"(?i)^(.+?),? \(?round(?:ed|ing)? down\)?$": r"floor(\1)",
    r"(?<=\d)%(?= ?(?:$|[-+*/)]))": "",
    r"(?<![<>=!])=(?![<>=])": "==",
    r"=<": "<=",
    r"=>": ">=",
    r"<>": "!=",
    r"\^": "**",
    r"(?<=[\w)] )[xX](?= [\w(])|(?<=\d)[xX](?=\d)": "*",
    r"(?<=[\w)] )(AND|OR)(?= )": lambda found: found[0].lower(),
    r"\b\d*[dD]\d+\b": lambda found: f"'{found[0].lower()}'",
}
_POOL = re.compile(r"\b(?!(?:if|else|and|or|not|in)\b)(\w+ |\w*\) ?)(?='d\d+')")


def _reads_as_it_is(typed: str, names: Collection[str]) -> bool:
    """ "Will-Fear" is a subtraction if Will and Fear are both known."""
    words = re.findall(r"\w+", typed)
    known = (one.isdecimal() or keyword.iskeyword(one) or fold(one) in names for one in words)
    has_other_signs = re.search(r"[^\w\s\-\u2010-\u2015\u2212]", typed)
    side_by_side = re.findall(r"(?=\b(\w+) (\w+))", typed)
    has_gap = any(not any(map(keyword.iskeyword, pair)) for pair in side_by_side)
    return all(known) and not (has_other_signs or has_gap)


def _name_at(text: str, start: int, names: Collection[str]) -> str:
    """The longest name of several parts that begins here."""
    ends = [part.end() for part in _PART.finditer(text, start)][1:_MOST_PARTS]
    for typed in (text[start:end] for end in reversed(ends)):
        is_whole = typed[-1].isalnum() or fold(typed) != fold(typed[:-1])
        if is_whole and fold(typed) in names and not _SPACED_DASH.search(typed):
            return "" if _reads_as_it_is(typed, names) else typed
    return ""


def _with_names_joined(text: str, names: Collection[str]) -> str:
    """With each of these folded names as one word: Hit_Points, for "Hit Points"."""

    def pieces() -> Iterator[str]:
        done = 0
        while found := WORD_OR_QUOTED.search(text, done):
            name = "" if found[1] else _name_at(text, found.start(), names)
            yield text[done : found.start()]
            yield re.sub(r"\W+|^(?=\d)", "_", name).rstrip("_") or found[0]
            done = found.start() + len(name or found[0])
        yield text[done:]

    return "".join(pieces())


def _with_our_signs(text: str) -> str:
    """A guess at what was meant, to offer as advice: == for =, * for x, and dice in quotes."""
    pieces = QUOTED.split(text)
    for index in range(0, len(pieces), 2):
        for habit, ours in _HABITS.items():
            pieces[index] = re.sub(habit, ours, pieces[index])
        pieces[index] = _POOL.sub(lambda found: f"{found[1].rstrip()} * ", pieces[index])
    return "".join(pieces)


def respelled(text: str, words: Vocabulary, own_name: str) -> Formula:
    """With its names taken as they print. Signs that are not ours earn only advice."""
    text, names = " ".join(text.split()), set(words.names)
    for folded, list_name in words.lists.items():
        if folded in fold(text):
            names.update(words.within(list_name).names)
    joined = _with_names_joined(text, names)
    try:
        return Formula(joined, words, own_name)
    except FormulaError as error:
        try:
            meant = Formula(_with_our_signs(joined), words, own_name)
        except FormulaError as further:  # a name says more than that nothing can be read
            raise (further if further.code == "unknown-name" else error) from None
        raise FormulaError(error.code, error.args[1], f"Did you mean this? {meant.text}") from None
