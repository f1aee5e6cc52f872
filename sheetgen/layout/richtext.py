"""Markdown to HTML, losing no word and letting no markup through."""

import re
import textwrap
import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from typing import TYPE_CHECKING

from markupsafe import Markup, escape

from sheetgen.read.references import PLACEHOLDER

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_TIMES = re.compile(r"(?<=[\d}])\*(?=[\d{])")
_NOT_A_STAR = "\ufffe"  # stands in for a times sign; no text that was read can hold it
# A short line was ended on purpose; a long one was only wrapped to fit an editor.
_SHORT_LINE = re.compile(r"^.{0,58}[^\s\\](?=\n)", re.MULTILINE)
_LETTERS = re.compile(r"[^\W_]")
_MAYBE_MARKDOWN = re.compile(r"[*_`~|\\\n]|^[-+#>\d]")
_WIDEST_TABLE = 8


@cache
def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    off = ["link", "image", "autolink", "reference", "entity", "code", "fence", "lheading"]
    return MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"]).disable(off)


def _size_columns(tokens: Sequence["Token"], start: int) -> bool:
    """Share out a table's width by what its columns hold; False if they are too many to read."""
    heads, longest, column = [], Counter[int](), 0
    for token, inline in zip(tokens[start:], tokens[start + 1 :], strict=False):
        if token.type == "table_close":
            break
        column = 0 if token.type == "tr_open" else column
        if token.type in ("th_open", "td_open"):
            heads += [token] if token.type == "th_open" else []
            longest[column] = max(longest[column], min(len(inline.content), 30) + 6)
            column += 1
    for column, head in enumerate(heads):
        width = 100 * longest[column] / longest.total()
        head.attrSet("style", f"width:{width:.1f}%;{head.attrGet('style') or ''}")
    return len(heads) <= _WIDEST_TABLE


def _rendered(text: str) -> str | None:
    """None if Markdown would drop something: a cell too many, or too deep a list."""
    markdown = _markdown()
    text = _SHORT_LINE.sub(r"\g<0>  ", text)
    tokens = markdown.parse(_TIMES.sub(_NOT_A_STAR, text))
    kept = ""
    for index, token in enumerate(tokens):
        kept += token.content
        if token.type == "list_item_open" and token.info:
            token.attrSet("style", f"counter-set:list-item {int(token.info)}")
            kept += token.info
        elif token.type == "table_open" and not _size_columns(tokens, index):
            return None
        elif token.type.startswith("heading_"):
            token.tag = "h4"
    if len(_LETTERS.findall(kept)) < len(_LETTERS.findall(text)):
        return None
    html: str = markdown.renderer.render(tokens, markdown.options, {})
    return html.replace(_NOT_A_STAR, "*").strip() if html else None


def _reads_leftward(text: str) -> bool:
    ways = (unicodedata.bidirectional(char) for char in text[:200])
    return next((way for way in ways if way in ("L", "R", "AL")), "L") != "L"


def rich(text: str, fill: Callable[[str], str | None], lead: str = "") -> Markup:
    """`fill` gives the HTML for a {placeholder}, if it is one. `lead` runs into the first line."""
    first, _, rest = text.strip("\n").partition("\n")
    is_indented = first.startswith((" ", "\t"))
    text = (textwrap.dedent(text) if is_indented else f"{first}\n{textwrap.dedent(rest)}").strip()
    html = _rendered(text) if _MAYBE_MARKDOWN.search(text) else None
    html = html or "".join(f"<p>{escape(row)}</p>" for row in text.split("\n") if row.strip())
    html = PLACEHOLDER.sub(lambda found: fill(Markup(found[1]).unescape()) or found[0], html)
    if lead:
        opens = html.startswith("<p>")
        html = f"<p>{escape(lead)} {html[3:]}" if opens else f"<p>{escape(lead)}</p>{html}"
    return Markup(f'<div dir="rtl">{html}</div>' if _reads_leftward(text) else html)
