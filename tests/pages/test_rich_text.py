import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markupsafe import Markup

from sheetgen.layout.markup import prepared
from sheetgen.layout.richtext import rich

TAGS = {"p", "em", "strong", "s", "code", "ul", "ol", "li", "h4", "hr", "br", "blockquote"}
TAGS |= {"table", "thead", "tbody", "tr", "th", "td"}


def html(text):
    return prepared(str(rich(text, {"STR": "<b>D8</b>"}.get)))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("**a** *b*", "<p><strong>a</strong> <em>b</em></p>"),
        ("**a**\n*b*", "<p><strong>a</strong><br />\n<em>b</em></p>"),
        ("a" * 70 + "\nb", "<p>" + "a" * 70 + "\nb</p>"),
        ("2*3*4", "<p>2*3*4</p>"),
        ("`2*3`", "<p><code>2*3</code></p>"),
        ("<b>&amp;", "<p>&lt;b&gt;&amp;amp;</p>"),
        ("{STR} {{STR}} {DEX}", "<p><b>D8</b> {{STR}} {DEX}</p>"),
        ("    - a\n    - b\n", "<ul><li>a</li><li>b</li></ul>"),
        ("[a](http://b)", "<p>[a](http://b)</p>"),
    ],
)
def test_markdown(text, expected):
    assert html(text) == expected


def test_a_numbered_list_keeps_its_own_numbers():
    assert re.findall(r"list-item (\d+)", html("3. a\n7. b")) == ["3", "7"]


def test_a_cell_beyond_the_tables_width_is_kept():
    assert "extra" in html("| a |\n|---|\n| b | extra |")


PIECES = [
    "*",
    "**",
    "_",
    "`",
    "```",
    "\n",
    "\n\n",
    "- ",
    "> ",
    "# ",
    "|",
    "|---|",
    "<a>",
    "[",
    "]",
    "(",
    ")",
]


@given(st.lists(st.sampled_from([*PIECES, ":", "    ", "\\", "&", "word", "=", "~~"]), max_size=40))
def test_no_word_is_lost_and_no_markup_gets_through(pieces):
    text = "".join(pieces)
    assert Markup(html(text)).striptags().count("word") == text.count("word")
    assert set(re.findall(r"</?(\w+)", html(text))) <= TAGS
