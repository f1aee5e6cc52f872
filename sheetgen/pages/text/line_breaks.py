"""A typed line break is kept, unless it is plainly where an editor wrapped a sentence."""

import re
from itertools import pairwise

_LEAST_WRAPPED = 60  # characters: a shorter line was ended on purpose
_RAGGED = 12  # how far short of the longest line another may stop, and still count as full
_CLOSED = re.compile(r"""[.!?:;…][)"'*_\u2019\u201d]*$""")
_LABEL = re.compile(r"[^.,:]{1,30}:\s|\(?\w\)|\w\.\s|[-+*>#<=|•]")
_SENTENCE_END = re.compile(r"""[.!?…][)"'*_\u2019\u201d]*(?:\s|$)|:$""")
_LAST_WORD = re.compile(
    r"(?:,|\b(?:a|an|the|and|or|of|to|with|against|for|from|by|your|its|their|than|roll))$"
)


def _is_wrapped(line: str, following: str, longest: int) -> bool:
    if len(line) < _LEAST_WRAPPED or _CLOSED.search(line[-9:]) or _LABEL.match(following):
        return False
    is_full = len(line) + len(following.split()[0]) + _RAGGED >= longest
    goes_on = following.lstrip("*_(\"'\u201c")[:1].islower() or _LAST_WORD.search(line[-9:])
    return is_full and bool(goes_on)


def unwrapped(paragraph: str) -> str:
    """The paragraph with only those line breaks that are to print."""
    typed = [line for line in paragraph.split("\n") if line.strip()]
    if not typed:
        return ""
    lines = [line.strip() for line in typed]
    longest = max(map(len, lines))
    # Lines that never come to a full stop are a list, not a sentence.
    last_stop = max((n for n, line in enumerate(lines) if _SENTENCE_END.search(line)), default=-1)
    parts = []
    for number, (line, following) in enumerate(pairwise(lines)):
        if line.endswith("\\") and line.count("\\") == 1 and len(line) > 1:
            parts += [line[:-1], "\n"]  # Markdown's own way to ask for a break
        elif typed[number].endswith("  ") or number >= last_stop:
            parts += [line, "\n"]
        else:
            parts += [line, " " if _is_wrapped(line, following, longest) else "\n"]
    return "".join([*parts, lines[-1]])
