"""The body of a stat block, of a monster's card and of a companion, by the game's layout."""

from itertools import pairwise

from markupsafe import Markup

from sheetgen.names import fold, match
from sheetgen.pages.blocks import lists, numbers, panels
from sheetgen.pages.blocks.maker import Maker
from sheetgen.pages.context import PageContext
from sheetgen.pages.pieces import column_width
from sheetgen.rules.creature import Creature
from sheetgen.rules.fields import values_named

_FIRST = ("values", "attacks", "stats", "details", "traits", "abilities", "gear", "skills", "story")
_WIDTH = column_width(2)


def subtitle(context: PageContext, creature: Creature) -> str:
    own, named = creature.definition, creature.game.rules.stat_block.subtitle
    kind = "".join(map(str, values_named(creature, named.value))) if named else own.type
    if own.size not in kind.casefold():
        kind = f"{context.labels['sizes'][own.size]} {kind}".strip()
    return ", ".join(filter(None, [kind, own.race.name if own.race else ""]))


def _part(maker: Maker, name: str, **more: object) -> str:
    if panel := maker.panels.get(name):
        piece = panels.framed(maker, panel, _WIDTH)
        return piece.html if piece else ""
    html = ""
    if list_name := match(name, maker.own_blocks):
        block = maker.block(maker.say.heading_of(list_name), lists.pieces(maker, list_name, _WIDTH))
        html = "".join(piece.html for piece in block)
    if name == "details":
        return numbers.details(maker, _WIDTH)
    if name in _FIRST:
        html += maker.html(
            f"stat-block/{name}", left_in=maker.left_in, values=numbers.unplaced(maker), **more
        )
    return html


def _heading_alone(maker: Maker, name: str) -> str:
    """Attacks that a layout puts after a list stand under its heading, even if it is empty."""
    list_name = match(name, maker.own_blocks)
    title = maker.say.heading_of(list_name) if list_name else ""
    return maker.html("stat-block/group", title=title, body="") if title else ""


def body(context: PageContext, creature: Creature, *, across: int = 0, marks: int = 0) -> Markup:
    """With `across`, its numbers are a small table. `marks` are those in a row of its pools."""
    rules = creature.game.rules
    named = [fold(name) for band in rules.stat_block.layout for name, _ in band.names()]
    shown = [
        one
        for one in rules.panels
        if fold(one.name) in named or match(one.name, creature.definition.panels)
    ]
    maker = Maker(context, creature, shown, named, in_stat_block=True)
    for name, _ in filter(None, (rules.stat_block.subtitle, rules.stat_block.tag)):
        maker.placed |= {value.name for value in values_named(creature, name)}
    usual = ("stats", *_FIRST) if across else _FIRST  # a small table has the values too
    names = dict.fromkeys([*named, *usual, *maker.panels, *map(fold, maker.own_blocks)])
    parts = {name: _part(maker, name, across=across, marks=marks) for name in names}
    for before, name in pairwise(named):
        if name == "attacks" and creature.attacks and not parts[before].strip():
            parts[before] = _heading_alone(maker, before)
    return Markup(
        "".join([*parts.values(), maker.html("stat-block/groups", left_in=maker.left_in)])
    )
