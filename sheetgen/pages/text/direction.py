"""Right-to-left text.

WeasyPrint orders words rightly within one run of text, and sets the runs of a line in the line's
own direction. So words that go against that direction must not be cut into several runs.
"""

import re
import unicodedata
from collections.abc import Sequence

from sheetgen.read.references import PLACEHOLDER

_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff]")
_WORD = re.compile(r"[^\W\d_]+")


def has_right_to_left(text: str) -> bool:
    return bool(_RIGHT_TO_LEFT.search(text))


def is_right_to_left(text: str) -> bool:
    """Whether most of the typed words are. A {value} does not count, since it was not typed so."""
    if not has_right_to_left(text):
        return False
    words = _WORD.findall(PLACEHOLDER.sub("", text))
    leftward = sum(map(has_right_to_left, words))
    if 2 * leftward == len(words):
        return not words or has_right_to_left(words[0])
    return 2 * leftward > len(words)


def can_be_styled(runs: Sequence[str], right_to_left: bool) -> bool:
    """Whether the words keep their order when each of these runs is set by itself."""
    against = ("L", "EN", "AN") if right_to_left else ("R", "AL")
    decisive = ("L", "R", "AL", *against)
    ended_against = False
    for run in runs:
        ways = [way for way in map(unicodedata.bidirectional, run) if way in decisive]
        if ways and ended_against and ways[0] in against:
            return False
        if ways:
            ended_against = ways[-1] in against
    return True
