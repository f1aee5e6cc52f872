"""What typed text needs from outside itself to become HTML."""

import re
from collections.abc import Callable
from typing import NamedTuple

# A line must not end within "1-2", "1 HP" or "7 (2d6)".
UNBROKEN = re.compile(
    r"((?<![\w.])(?:\d{1,4} \()?\d{0,3}d\d{1,3} [-+\u2013\u2212] \d{1,3}\b\)?"
    r"|(?<![\w.])\w{0,5}\d[-+/\u2013\u2014\u2212]\d\w{0,4}\b"
    r"|(?<![\w.])\d{1,4} (?:[A-Z]{2}\b|\(\d{1,3}d\d{1,3}\)))"
)


class Setter(NamedTuple):
    fill: Callable[[str], str | None]  # the HTML for a {placeholder}, if it is one
    around: Callable[[str], tuple[str, str]]  # the two halves of a macro in typed-text.html
