"""The last touches to a piece's HTML before it is laid out. None changes what it says."""

import re
from itertools import count

_BLOCKS = "p|div|h[1-4]|header|table|thead|tbody|tr|td|th|ul|ol|li|blockquote"
_BLOCK_TAG = re.compile(rf"(?:(?<!\s)\s++)?(</?(?:{_BLOCKS})\b[^>]*+>)\s*+", re.ASCII)
_DRAWING = re.compile(r' id="art/[^"]*+')
_UNBROKEN = re.compile(r"<[^>]*+>|([^\s<]{100,}+)|[^\s<]++")
_STRETCH = re.compile(r"(?:&#?\w+;|.){16}")


def prepared(html: str) -> str:
    numbers = count()
    # WeasyPrint makes a box for the space between blocks, only to drop it.
    html = _BLOCK_TAG.sub(r"\1", html)
    # It keeps only the first of two like ids.
    html = _DRAWING.sub(lambda found: f"{found[0]}{next(numbers)}", html)
    # And it takes quadratic time over a huge word, unless it is given places to break.
    return _UNBROKEN.sub(lambda m: _STRETCH.sub("\\g<0>\u200b", m[0]) if m[1] else m[0], html)
