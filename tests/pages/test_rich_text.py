"""What is markup and what is a sign, before any page is made."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markupsafe import Markup

from sheetgen.layout.markup import prepared
from sheetgen.pages.template_loader import template_loader_for
from sheetgen.pages.text.richtext import rich
from sheetgen.pages.text.setter import Setter


def setter(values):
    return Setter(values.get, template_loader_for(None).around)


TAGS = {"p", "em", "strong", "s", "code", "ul", "ol", "li", "h4", "hr", "br", "blockquote"}
TAGS |= {"div", "span", "table", "thead", "tbody", "tr", "th", "td"}
LONG = "A line that is long enough to have been wrapped by an editor, like"


def html(text):
    return prepared(str(rich(text, setter({"STR": "<b>D8</b>", "Brawn": "<b>5</b>"}))))


def shown(text):
    """The characters that print, with a list's marks, less the spaces."""
    marked = re.sub(r'<li data-mark="([^"]*)">', r"\1", html(text))
    return "".join(Markup(marked).striptags().split())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("**a** *b* _c_ ~~d~~", "<strong>a</strong> <em>b</em> <em>c</em> <s>d</s>"),
        ("***a***", "<em><strong>a</strong></em>"),
        ("***a** b*", "<em><strong>a</strong> b</em>"),
        ("*a **b***", "<em>a <strong>b</strong></em>"),
        ("**a *b* c**", "<strong>a <em>b</em> c</strong>"),
        ("**Hit:**4 or **F**ire", "<strong>Hit:</strong>4 or <strong>F</strong>ire"),
        ("(**2*STR**)", "(<strong>2*STR</strong>)"),
        ("**注意：**雨天无效。", "<strong>注意：</strong>雨天无效。"),
        ("掷**「火」**骰，加**2**点", "掷<strong>「火」</strong>骰，加<strong>2</strong>点"),
        ("`2*3`", "<code>2*3</code>"),
        (r"\*a\*", "*a*"),
        ("<b>&amp;", "&lt;b&gt;&amp;amp;"),
        ("{STR} {{STR}} {DEX}", "<b>D8</b> {{STR}} {DEX}"),
        ("[a](http://b)", "[a](http://b)"),
    ],
)
def test_words_within_a_paragraph(text, expected):
    assert html(text) == prepared(f"<p>{expected}</p>")


@pytest.mark.parametrize(
    "text",
    [
        *("2*3*4", "2*Brawn + 3*Nerve", "Brawn*2 + Nerve*3", "(1+2)*3 or (4+5)*6", "a*b*c"),
        *("2**3 + 4**2", "Brawn**2 + Nerve**2", "damage *2 or healing *3", "力量*2+敏捷*3"),
        *("Sword* and Axe*", "Sword**, Axe**", "* Only by night", "*/**/***", "~5 or ~~6"),
        *("hit_points and max_hp", "Name: ____ of ____", "__/__", "_____", "it`s a dog`s"),
        *(r"¯\_(ツ)_/¯", r"C:\\new\table", r"yes\no"),
        *(">=5 succeeds", "> 5 succeeds", ">5", "> half HP", "> Brawn: lift it", ">"),
        *("< Guard: miss\n> Guard: hit", "- > 5 hits", "1. - 2 to hit", "2. # of foes"),
        *("- 1 to all rolls", "+ 2 damage", "- 1 STR\n- 2 DEX", "+ Quick\n- Frail", "-", "+"),
        *("- Brawn to hit\n- Brawn to run", "- d4 to hit\n- no running"),
        *("# of targets", "# Targets: 3", "#1 fan", "# 1", "#", "== ==", "A\n==="),
        *("1. a\n2. b", "3. a\n7. b", "1. a\n1. b", "1) a\n2) b", "01. a\n00. b", "12."),
    ],
)
def test_what_a_player_could_mean_prints_as_typed(text):
    assert shown(text) == "".join(text.split())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("    - rope\n    - a lamp\n", "•rope•alamp"),
        ("* rope\n* lamp\n  - oil", "•rope•lamp•oil"),
        ("> The door creaks\n> open.\n>\n> Nobody is there.", "Thedoorcreaksopen.Nobodyisthere."),
        ("# Title\n## In the key of C #", "TitleInthekeyofC#"),
        ("a\n\n---\n\nb", "ab"),
    ],
)
def test_plain_markup_is_not_printed(text, expected):
    assert shown(text) == expected


def test_a_line_below_a_table_is_not_one_of_its_rows():
    assert html("| a | b |\n|-|-|\n| c | d |\nAfter").endswith("</div><p>After</p>")


@pytest.mark.parametrize(
    ("text", "breaks"),
    [
        (f"{LONG}\nthis one.", 0),
        (f"{LONG} the\nGM said.", 0),
        ("A short line that\ngoes on.", 1),
        (f"{LONG} this.\nAnother.", 1),
        (f"{LONG}\nAnother line.", 1),
        (f"{LONG}\ntwice a day: hurry.", 1),
        (f"{LONG}\nb) the next choice.", 1),
        (f"{LONG}\nrope, lamp, oil", 1),
        (f"{LONG}  \nthis one.", 1),
        (f"{LONG}\n2-3 frogs.", 1),
    ],
)
def test_a_break_is_kept_unless_it_wraps_a_sentence(text, breaks):
    assert html(text).count("<br>") == breaks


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


@given(st.text("*_~`\\-+>#|. 1a\n", max_size=30))
def test_what_prints_was_typed_and_in_that_order(text):
    typed = iter(text)
    assert all(char in typed for char in shown(text).replace("•", ""))
    assert re.sub("[^1a]", "", shown(text)) == re.sub("[^1a]", "", text)


@pytest.mark.parametrize(
    ("typed", "html"),
    [
        ("Damage *2 vs undead*", "Damage *2 vs undead*"),
        ("Crit: *2 with a sword, *3 with an axe*", "*2 with a sword, *3 with an axe*"),
        ("It deals *2d6 fire*.", "<em>2d6 fire</em>"),
        (
            "On a hit the target is knocked prone and takes an extra 1d6 damage\n" + "on a miss.",
            "damage<br>",
        ),
        (
            "The target is knocked prone and then it takes an extra 1d6 damage\n"
            "allies move\nTime: a day.",
            "damage<br>",
        ),
        ("| d4 | Loot |\n|---|---|\n| 1 | Rope | frayed |", "<td>frayed</td>"),
        ("| d4 | Loot |\n|---|---|\n| 1 | Rope |\n| --- | --- |\n| - | - |", ">-</td>"),
    ],
)
def test_what_a_player_could_mean_is_kept(typed, html):
    assert html in rich(typed, setter({}))


@pytest.mark.parametrize(
    ("text", "ending"),
    [
        ("- cold\n- slow\nEnds at dawn", "slow</li></ul><p>Ends at dawn</p>"),
        ("1. Go\n2. Stay\n\n1492. That year", "Stay</li></ol><p>1492. That year</p>"),
        ("- cold\n- slow\nand tired", "slow<br>\nand tired</li></ul>"),
        ("- Ask for\nBrother Tom\n- rope", 'Tom</li><li data-mark="•">rope</li></ul>'),
        ("- cold\n- slow\n\nAlso\n\n- might", '<li data-mark="-">might</li></ul>'),
        ("- cold\n- slow\n* tired", '<li data-mark="•">tired</li></ul>'),
    ],
)
def test_a_list_ends_where_its_writer_meant(text, ending):
    assert html(text).endswith(ending)


@pytest.mark.parametrize("dice", ["2d6 + 8", "15 (2d6 + 8)", "d4 \u2212 1"])
def test_dice_with_spaces_stay_on_one_line(dice):
    assert f'<span class="unbroken">{dice}</span>' in html(f"It deals {dice} damage.")
