"""The last touches to a piece's HTML before it is laid out. None changes what it says."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import count

from sheetgen.drawing.shapes import Rect
from sheetgen.pages.pieces import BODY

_BLOCKS = "section|p|div|col|colgroup|h[1-4]|header|table|thead|tbody|tr|td|th|ul|ol|li|blockquote"
_BLOCK_TAG = re.compile(rf"(?:(?<!\s)\s++)?(</?(?:{_BLOCKS})\b[^>]*+>)\s*+", re.ASCII)
_SPACE_BEFORE_EMPHASIS = re.compile(r'(?<=[^\s>])([ \xa0])(<(?:em|strong|b class="value")>)')
_DRAWING = re.compile(r' id="art/[^"]*+')
_CLASS_AND_ID = re.compile(r'class="([^"]*+)"\s++id="(art/[\w/-]*+)"')
_WORTH_A_RULE = 3
_UNBROKEN = re.compile(r"<[^>]*+>|([^\s<]{100,}+)|[^\s<]++")
_STRETCH = re.compile(r"(?:&#?\w+;|.){16}")
_TABLE = re.compile(r' id="room/"><table[^>]* id="table/"')
_ROOM = re.compile(r'( as-lines)?(?=" id="room/">)')


def _numbered_table(tags: str, number: int) -> str:
    return tags.replace('/"', f'/{number}"')


def with_wide_tables_as_lines(html: str, anchors: Mapping[str, Rect]) -> str:
    """The same HTML, but each table that came out wider than its room has the class as-lines."""
    numbers = count()

    def more_classes(found: re.Match[str]) -> str:
        number = next(numbers)
        room, table = anchors.get(f"room/{number}"), anchors.get(f"table/{number}")
        is_too_wide = room and table and table.width > room.width + 0.05
        return " as-lines" if is_too_wide else found[0]

    return _ROOM.sub(more_classes, html)


def with_ids_as_classes(pieces: Sequence[str]) -> tuple[list[str], str]:
    """And the CSS that names the same places. Only an id that many pieces have is worth a rule."""
    counts = Counter(name for piece in pieces for _, name in _CLASS_AND_ID.findall(piece))
    common = [name for name, times in counts.items() if times >= _WORTH_A_RULE]
    classes = {name: f"place-{number}" for number, name in enumerate(common)}

    def as_a_class(found: re.Match[str]) -> str:
        return f'class="{found[1]} {classes[found[2]]}"' if found[2] in classes else found[0]

    css = "".join(f'.{one}{{-weasy-anchor:"{name}"}}' for name, one in classes.items())
    return [_CLASS_AND_ID.sub(as_a_class, piece) for piece in pieces], css


def with_text_in(element: str, html: str) -> str:
    """Each run of text in an element of its own, which `visibility` can hide by itself."""
    return re.sub(r"(?<=>)\s*+[^<]++(?=<)", lambda text: element.replace(BODY, text[0]), html)


def prepared(html: str) -> str:
    numbers = count()
    # WeasyPrint makes a box for the space between blocks, only to drop it.
    html = _BLOCK_TAG.sub(r"\1", html)
    # It can end a line after one word, if a run of text fits but for the space at its end.
    html = _SPACE_BEFORE_EMPHASIS.sub(r"\2\1", html)
    # It keeps only the first of two like ids.
    html = _TABLE.sub(lambda found: _numbered_table(found[0], next(numbers)), html)
    html = _DRAWING.sub(lambda found: f"{found[0]}{next(numbers)}", html)
    # And it takes quadratic time over a huge word, unless it is given places to break.
    return _UNBROKEN.sub(lambda m: _STRETCH.sub("\\g<0>\u200b", m[0]) if m[1] else m[0], html)
