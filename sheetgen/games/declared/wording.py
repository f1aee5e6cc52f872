"""Words with {formulas} in them, such as "{Hit_Points}[ ({Hit_Dice})]"."""

import re
from collections.abc import Callable
from functools import lru_cache

from sheetgen.read.references import PLACEHOLDER
from sheetgen.schema.value_types import Typed

_OPTIONAL = re.compile(r"\[([^\[\]]*\{[^\[\]]*)\]")


def formulas_in(words: Typed[str]) -> list[Typed[str]]:
    return [Typed(text, words.where) for text in PLACEHOLDER.findall(words.value)]


@lru_cache(maxsize=256)
def _parts_of(words: Typed[str]) -> list[tuple[str, list[Typed[str]]]]:
    """The text and the formulas of each. Every second one was in [brackets]."""
    return [(text, formulas_in(Typed(text, words.where))) for text in _OPTIONAL.split(words.value)]


def filled(words: Typed[str], written: Callable[[Typed[str]], str]) -> str:
    """A part in [brackets] is left out if a formula in it is blank. Otherwise the whole is."""

    def whole_or_nothing(text: str, formulas: list[Typed[str]]) -> str | None:
        results = {one.value: written(one) for one in formulas}
        if not all(results.values()):
            return None
        return PLACEHOLDER.sub(lambda found: results[found[1]], text)

    parts = [whole_or_nothing(text, held) if held else text for text, held in _parts_of(words)]
    return "" if None in parts[::2] else "".join(filter(None, parts)).strip(" ,;")
