"""Follows the colours that a user's style sheet sets, so that drawings can be painted in them.

WeasyPrint does not tell what colour an element came out. So these few declarations are taken out
of its hands: they are matched to elements here, and written into the HTML.
"""

from collections.abc import Iterator, Sequence
from pathlib import Path
from xml.etree import ElementTree

import cssselect2
import tinycss2
import tinyhtml5
from tinycss2.color4 import parse_color

from sheetgen.drawing.painter import Colours
from sheetgen.drawing.shapes import COLOUR_VARIABLES, WHITE, Palette, mixed, palette_of_exactly
from sheetgen.problems import Spot, fail


def _colour(declaration: tinycss2.ast.Declaration, path: Path) -> str:
    colour = parse_color(tinycss2.serialize(declaration.value).strip())
    if colour is None or isinstance(colour, str) or colour.space not in ("srgb", "hsl", "hwb"):
        spot = Spot(str(path), declaration.source_line, declaration.source_column)
        fail(spot, "template", f"{declaration.name} must be a colour, such as teal or #1f4e79")
    levels = (min(max(level or 0, 0), 1) for level in colour.to("srgb").coordinates)
    return mixed("#" + "".join(f"{round(255 * n):02x}" for n in levels), WHITE, colour.alpha)


def _style_rules(rules: Sequence[tinycss2.ast.Node]) -> Iterator[tinycss2.ast.QualifiedRule]:
    for rule in rules:
        if rule.type == "qualified-rule":
            yield rule
        elif rule.type == "at-rule" and "print" in tinycss2.serialize(rule.prelude):
            yield from _style_rules(tinycss2.parse_rule_list(rule.content or []))


class Recolourer:
    def __init__(self, styles: Sequence[tuple[Path, str]]) -> None:
        self._matcher = cssselect2.Matcher()
        for path, text in styles:
            for rule in _style_rules(tinycss2.parse_stylesheet(text)):
                colours = {
                    one.name[2:]: _colour(one, path)
                    for one in tinycss2.parse_blocks_contents(rule.content)
                    if one.type == "declaration" and one.name[2:] in COLOUR_VARIABLES
                }
                for selector in self._selectors(rule, path) if colours else ():
                    self._matcher.add_selector(selector, colours)

    def _selectors(self, rule: tinycss2.ast.QualifiedRule, path: Path) -> list[object]:
        try:
            return list(cssselect2.compile_selector_list(rule.prelude))
        except cssselect2.SelectorError:
            spot = Spot(str(path), rule.source_line, rule.source_column)
            fail(spot, "template", "this selector cannot be read")

    def _palette(self, element: cssselect2.ElementWrapper, inherited: Palette) -> Palette:
        own: dict[str, str] = {}
        for _, _, pseudo_element, colours in self._matcher.match(element):
            own |= {} if pseudo_element else colours
        if inherited.is_mono:
            return inherited
        return (palette_of_exactly(own["accent"]) if "accent" in own else inherited)._replace(**own)

    def recoloured(self, document: str, usual: Palette) -> tuple[str, Colours]:
        """The one piece in a document, with its colours written in."""
        root = cssselect2.ElementWrapper.from_html_root(
            tinyhtml5.parse(document, namespace_html_elements=False)
        )
        palettes: dict[object, Palette] = {None: usual}
        by_id: dict[str, Palette] = {}
        for element in root.iter_subtree():
            palette = palettes[element] = self._palette(element, palettes[element.parent])
            by_id[element.id] = palette
            if element.local_name == "section" or self._matcher.match(element):
                style = element.etree_element.get("style", "")
                important = palette.as_css().replace(";", "!important;")
                element.etree_element.set("style", f"{important}{style}")
        piece = root.query("section")
        html = ElementTree.tostring(piece.etree_element, "unicode", method="html")
        return html, Colours(palettes[piece], by_id)
