"""What typed text needs from outside itself to become HTML."""

from collections.abc import Callable
from typing import NamedTuple


class Setter(NamedTuple):
    fill: Callable[[str], str | None]  # the HTML for a {placeholder}, if it is one
    around: Callable[[str], tuple[str, str]]  # the two halves of a macro in typed-text.html
