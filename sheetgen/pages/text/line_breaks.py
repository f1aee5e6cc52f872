"""A typed line break is kept, unless it is plainly where an editor wrapped a sentence."""

import re
from itertools import pairwise

LEAST_WRAPPED = 60  # characters: a shorter line was ended on purpose
_RAGGED = 12  # how far short of the longest line another may stop, and still count as full
_CLOSED = re.compile(r"""[.!?:;…][)"'*_\u2019\u201d]*$""")
_LABEL = re.compile(r"[^.,:]{1,30}:\s|\(?\w\)|\w\.\s|[-+*>#<=|•]")
_SENTENCE_END = re.compile(r"""[.!?…][)"'*_\u2019\u201d]*(?:\s|$)|:$""")
_LAST_WORD = re.compile(
    r"(?:,|\b(?:a|an|the|and|or|of|to|with|against|for|from|by|your|its|their|than|roll))$"
)


def _is_wrapped(line: str, following: str, longest: int) -> bool:
    if len(line) < LEAST_WRAPPED or _CLOSED.search(line[-9:]) or _LABEL.match(following):
        return False
    if line.split()[0].casefold() == following.split()[0]:
        return False  # as in "On a hit …" and then "on a miss …"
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
    parts, comes_to_a_stop = [lines[-1]], False
    for number, (line, following) in reversed(list(enumerate(pairwise(lines)))):
        # Lines that never come to a full stop are a list, not a sentence.
        comes_to_a_stop = comes_to_a_stop or bool(_SENTENCE_END.search(following))
        asks_for_a_break = line.endswith("\\") and line.count("\\") == 1 and len(line) > 1
        may_go_on = comes_to_a_stop and not (asks_for_a_break or typed[number].endswith("  "))
        if may_go_on and _is_wrapped(line, following, longest):
            parts.append(f"{line} ")
        else:
            parts.append(f"{line[:-1] if asks_for_a_break else line}\n")
            comes_to_a_stop = False
    return "".join(reversed(parts))
