"""The style sheets of a page, with their tokens filled in.

WeasyPrint works out each var() again for every element, so a token that has one value for the
whole page is replaced by that value here.
"""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from sheetgen.drawing.shapes import COLOUR_VARIABLES
from sheetgen.resources import TEMPLATES

SHARED = ("tokens", "base", "typed-text", "drawings", "blocks")
SHEET_STYLES = ("masthead", "sheet", "silhouette", "back")
CARD_STYLES = ("cards",)
GM_STYLES = ("stat-block", "gm", "items")
HANDOUT_STYLES = ("handouts", "items")
PROP_STYLES = ("props",)

_COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
_ROOT = re.compile(r"(?:\A|(?<=\}))\s*+(?::root|html)\s*+\{([^{}]*+)\}")
_DECLARATION = re.compile(r"--([\w-]++)\s*+:([^;{}]*+)")
_USE = re.compile(r"var\(\s*--([\w-]+)\s*(?:,[^()]*)?\)")
_BACKGROUND = re.compile(r"\bbackground[\w-]*+\s*+:[^;{}]*+", re.IGNORECASE)
_IMPORTANT = re.compile(r"!\s*important", re.IGNORECASE)
_DEEPEST = 8  # tokens that are made of tokens


class Styles(NamedTuple):
    sheets: tuple[tuple[Path, str], ...]
    has_own_backgrounds: bool


def tokens_in(texts: Sequence[str]) -> dict[str, str]:
    """Those that are set only for the page as a whole. The last setting of each wins."""
    tokens: dict[str, str] = {}
    set_elsewhere = set(COLOUR_VARIABLES)
    for text in (_COMMENT.sub("", text) for text in texts):
        for name, value in _DECLARATION.findall(";".join(_ROOT.findall(text))):
            tokens[name] = " ".join(_IMPORTANT.sub("", value).split())
        set_elsewhere |= {name for name, _ in _DECLARATION.findall(_ROOT.sub("}", text))}
    return {name: value for name, value in tokens.items() if name not in set_elsewhere}


def _filled(text: str, tokens: dict[str, str]) -> str:
    for _ in range(_DEEPEST):
        before, text = text, _USE.sub(lambda use: tokens.get(use[1], use[0]), text)
        if text == before:
            break
    return text


def _has_own_backgrounds(path: Path, text: str) -> bool:
    bundled = TEMPLATES / "styles" / path.name
    if path == bundled:
        return False
    return _BACKGROUND.findall(text) != _BACKGROUND.findall(bundled.read_text("utf-8"))


def styles_from(sheets: Sequence[tuple[Path, str]]) -> Styles:
    """Measuring must be able to turn backgrounds off, so none stays !important."""
    tokens = tokens_in([text for _, text in sheets])
    filled = tuple(
        (path, _BACKGROUND.sub(lambda found: _IMPORTANT.sub("", found[0]), _filled(text, tokens)))
        for path, text in sheets
    )
    return Styles(filled, any(_has_own_backgrounds(path, text) for path, text in sheets))
