"""The blocks that a layout can name, each as pieces of HTML for a given width."""

from collections.abc import Callable, Mapping

from sheetgen.names import match
from sheetgen.pages.blocks import lists, numbers, panels, sections
from sheetgen.pages.blocks.maker import Maker
from sheetgen.pages.pieces import Block, Piece
from sheetgen.schema.layout import BLOCKS, Panel

UNHEADED: Mapping[str, Callable[[Maker, float], str]] = {
    "stats": numbers.stats,
    "values": numbers.values,
    "details": numbers.details,
}
SECTIONS: Mapping[str, Callable[[Maker, float], sections.Bodies]] = {
    "attacks": sections.attacks,
    "skills": sections.skills,
    "gear": sections.gear,
    "abilities": sections.abilities,
    "traits": sections.traits,
    "story": sections.story,
}
"""Any other name in BLOCKS is just its template, blocks/NAME.html."""


def _panel(maker: Maker, panel: Panel, width: float) -> Block:
    title, included = panels.title_of(maker, panel), ""
    if panel.include in ("attacks", "rack"):
        included = sections.attack_lines(maker, width, panel.include, panel.first)
    elif panel.include == "armor":
        defense = maker.creature.value(maker.game.defense)
        is_elsewhere = defense in maker.creature.derived
        included = maker.html("blocks/armor", defense=None if is_elsewhere else defense)
    grouped = sections.abilities_in(maker, panel.group) if panel.group else []
    if panel.group and maker.is_blank and not grouped:
        grouped.append(Piece(maker.html("blocks/lines", count=3), grows="lines"))
    companions = sections.companions(maker, width, title) if panel.include == "companions" else []
    frame = panels.framed(maker, panel, width, included, "".join(one.html for one in grouped))
    if frame is None:
        return [*maker.block(title, grouped), *companions]
    return [frame, *companions]


def _section(maker: Maker, name: str, width: float) -> Block:
    usual_heading = maker.context.labels["hero"].get(name, "") if name in BLOCKS else ""
    if name == "companions":
        is_elsewhere = "companions" in maker.included
        return [] if is_elsewhere else sections.companions(maker, width, usual_heading)
    list_name = match("weapons" if name == "attacks" else name, maker.game.lists) or ""
    bodies: list[str | Piece] = []
    if list_name in maker.own_blocks:
        bodies += lists.pieces(maker, list_name, width)
    if name in SECTIONS:
        bodies += SECTIONS[name](maker, width)
    elif name in BLOCKS:
        bodies.append(maker.html(f"blocks/{name}"))
    return maker.block(maker.say.heading_of(list_name, usual_heading), bodies)


def block(maker: Maker, name: str, width: float) -> Block:
    """`name` is folded. A panel that has another block's name is followed by that block."""
    panel = _panel(maker, maker.panels[name], width) if name in maker.panels else []
    if name in UNHEADED:
        html = UNHEADED[name](maker, width)
        return [*panel, Piece(html, is_whole=True)] if html else panel
    return [*panel, *_section(maker, name, width)]
