"""Only the bundled rules that a document may use are parsed, and no page is the worse for it."""

import cssselect2
import pytest
import tinycss2
from pypdf import PdfReader
from support import ROOT

import sheetgen
from sheetgen.output.rule_groups import RuleGroup, rule_groups, words_of

SHEETS = [p for p in (ROOT / "templates" / "styles").glob("*.css") if p.stem != "screen"]


def rules_of(css):
    return tinycss2.parse_stylesheet(css, skip_comments=True, skip_whitespace=True)


def applies(selector, html):
    [group] = rule_groups(f"{selector} {{ color: red }}")
    return group.may_apply(words_of(html))


@pytest.mark.parametrize(
    ("selector", "html", "expected"),
    [
        (".card .title", '<div class="card"><b class="big title">', True),
        (".card .title", '<div class="card">', False),
        (".card, .plate > img", '<div class="plate"><IMG src="">', True),
        ("li:not(.ticked)::before", "<li>", True),
        ("li:not(:nth-child(2).ticked)", "<li>", True),
        ("p[dir=rtl]", "<p>", True),
        ("tbody > tr td", "<table><td>", True),
        ("*", "", True),
        ("@page", "", True),
    ],
)
def test_a_rule_is_left_out_only_if_it_names_what_is_not_there(selector, html, expected):
    assert applies(selector, html) == expected


@pytest.mark.parametrize("path", sorted(SHEETS), ids=lambda path: path.name)
def test_the_groups_hold_every_rule_of_a_bundled_sheet_on_its_own_line(path):
    def described(rules):
        return [(rule.source_line, tinycss2.serialize(rule.prelude)) for rule in rules]

    css = path.read_text("utf-8")
    in_groups = [rule for group in rule_groups(css) for rule in rules_of(group.css)]
    assert described(in_groups) == described(rules_of(css))
    for rule in in_groups:
        if rule.type == "qualified-rule":
            assert cssselect2.compile_selector_list(rule.prelude)


@pytest.mark.parametrize("name", ["hero.toml", "encounter.toml", "campaign/letter.toml"])
def test_the_pages_are_those_that_the_whole_sheets_give(name, monkeypatch):
    def contents():
        [written] = sheetgen.build(ROOT / "examples" / name, output="a.pdf", jobs=1)
        return [page.get_contents().get_data() for page in PdfReader(written.path).pages]

    with_groups = contents()
    monkeypatch.setattr(RuleGroup, "may_apply", lambda *_: True)
    assert contents() == with_groups
