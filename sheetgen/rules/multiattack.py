"""Reads how many attacks a creature makes, from words such as "one bite and two claws"."""

import re
from collections import Counter
from collections.abc import Sequence

_NUMBERS = "one two three four five six seven eight nine ten eleven twelve"
_COUNTS = {word: number for number, word in enumerate(_NUMBERS.split(), 1)}
_COUNTS |= {str(number): number for number in _COUNTS.values()}
_COUNTS |= {"once": 1, "twice": 2, "thrice": 3}
_ANOTHER_CHOICE = "|".join([*_COUNTS, "it", "he", "she", "they", "can", "makes?", "uses?"])
_BETWEEN_SENTENCES = re.compile(rf"[.;]|\bor (?=(?:\w+ )?(?:{_ANOTHER_CHOICE})\b)")
_BETWEEN_CLAUSES = re.compile(r"[:,\u2013\u2014]|\b(?:and|then|plus)\b")
_BESIDES = re.compile(r"\b(?:other|more|additional|further)\b")


def _count_in(clause: str) -> int:
    return next((_COUNTS[word] for word in re.findall(r"\w+", clause) if word in _COUNTS), 0)


def _name_in(clause: str, names: Sequence[str]) -> str:
    """Claw is named by "claws", and Claws by "claw"."""
    for name in sorted(filter(None, names), key=len, reverse=True):
        stem = re.escape(name.partition("(")[0].strip().lower().removesuffix("s"))
        if re.search(rf"\b{stem}(?:e?s)?\b", clause):
            return name
    return ""


def attacks_made(text: str, names: Sequence[str]) -> Counter[str]:
    """How many of each of these attacks. Those that may be any are counted under "".

    Where the text gives a choice, its first is taken.
    """
    for sentence in _BETWEEN_SENTENCES.split(text.lower()):
        made, in_all = Counter[str](), 0
        after_its_name = re.split(r"\bmakes?\b", sentence, maxsplit=1)[-1]  # as of the Old One
        for clause in _BETWEEN_CLAUSES.split(after_its_name):
            count, name = _count_in(clause), _name_in(clause, names)
            if name or (count and _BESIDES.search(clause)):
                made[name] += count or 1
            elif "attack" in clause:
                in_all += count
        if in_all or (made and _count_in(after_its_name)) or made.total() > 1:
            return made + Counter({"": max(0, in_all - made.total())})
    return Counter()
