"""A user's text as HTML, with every character that is not plainly markup, and no HTML of theirs."""

import re
import textwrap

from markupsafe import Markup, escape

from sheetgen.pages.text.direction import has_right_to_left, is_right_to_left
from sheetgen.pages.text.setter import UNBROKEN, Setter
from sheetgen.read.references import PLACEHOLDER
lazy from sheetgen.pages.text.blocks import to_html

_MAY_NEED_PARSING = re.compile(r"[*_`~|\\\n]|^[-+#>\d]|\d[-+/\u2013\u2014\u2212]\d")


def _without_indent(text: str) -> str:
    """Text between triple quotes is often indented as a whole, or from its second line."""
    first, _, rest = text.strip("\n").partition("\n")
    if first.startswith((" ", "\t")):
        return textwrap.dedent(text).strip()
    return f"{first}\n{textwrap.dedent(rest)}".strip()


def _html(text: str, setter: Setter) -> str:
    if _MAY_NEED_PARSING.search(text) or has_right_to_left(text):
        return to_html(text, setter)
    around = setter.around("unbroken")
    unbroken = UNBROKEN.sub(lambda found: found[0].join(map(str, around)), str(escape(text)))
    filled = PLACEHOLDER.sub(
        lambda found: setter.fill(Markup(found[1]).unescape()) or found[0], unbroken
    )
    opening, closing = setter.around("paragraph")
    return f"{opening}{filled}{closing}" if text else ""


def rich(text: str, setter: Setter, lead: str = "") -> Markup:
    """`lead` runs into the first line."""
    html = _html(_without_indent(text), setter)
    if not lead.strip():
        return Markup(html)
    lead = str(escape(lead)).strip()
    is_leftward = is_right_to_left(Markup(lead).striptags())
    opening, closing = setter.around("right_to_left_paragraph" if is_leftward else "paragraph")
    if html.startswith(opening):
        return Markup(f"{opening}{lead} {html.removeprefix(opening)}")
    return Markup(f"{opening}{lead}{closing}{html}")
