"""Words with {formulas} in them, such as "{Hit_Points}[ ({Hit_Dice})]"."""

import re
from collections.abc import Callable

from sheetgen.read.references import PLACEHOLDER
from sheetgen.schema.value_types import Typed

_OPTIONAL = re.compile(r"\[([^\[\]]*\{[^\[\]]*)\]")


def formulas_in(words: Typed[str]) -> list[Typed[str]]:
    return [Typed(text, words.where) for text in PLACEHOLDER.findall(words.value)]


def filled(words: Typed[str], written: Callable[[Typed[str]], str]) -> str:
    """A part in [brackets] is left out if a formula in it is blank. Otherwise the whole is."""

    def whole_or_nothing(text: str) -> str | None:
        results = {one.value: written(one) for one in formulas_in(Typed(text, words.where))}
        if not all(results.values()):
            return None
        return PLACEHOLDER.sub(lambda found: results[found[1]], text)

    parts = [whole_or_nothing(part) for part in _OPTIONAL.split(words.value)]
    return "" if None in parts[::2] else "".join(filter(None, parts)).strip(" ,;")
