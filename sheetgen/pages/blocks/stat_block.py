"""The body of a stat block, of a monster's card and of a companion, by the game's layout."""

from collections.abc import Iterable, Iterator
from itertools import chain, pairwise
from typing import NamedTuple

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


class _Part(NamedTuple):
    html: str
    has_heading: bool = False  # its own, or one that it belongs under
    has_rule: bool = False  # above it


def subtitle(context: PageContext, creature: Creature) -> str:
    own, named = creature.definition, creature.game.rules.stat_block.subtitle
    kind = "".join(map(str, values_named(creature, named.value))) if named else own.type
    if own.size not in kind.casefold():
        kind = f"{context.labels['sizes'][own.size]} {kind}".strip()
    return ", ".join(filter(None, [kind, own.race.name if own.race else ""]))


def _list(maker: Maker, name: str) -> _Part:
    title = maker.say.heading_of(name)
    block = maker.block(title, lists.pieces(maker, name, _WIDTH))
    has_heading = bool(title or maker.game.list_rule(name).group_by)
    return _Part("".join(piece.html for piece in block), has_heading)


def _parts(maker: Maker, name: str, **more: object) -> Iterator[_Part]:
    if panel := maker.panels.get(name):
        piece = panels.framed(maker, panel, _WIDTH)
        yield _Part(piece.html if piece else "", bool(panels.title_of(maker, panel)), has_rule=True)
        return
    if list_name := match(name, maker.own_blocks):
        yield _list(maker, list_name)
    if name == "details":
        yield _Part(numbers.details(maker, _WIDTH))
    elif name in _FIRST:
        given = {"left_in": maker.left_in, "values": numbers.unplaced(maker)}
        yield _Part(maker.html(f"stat-block/{name}", **given, **more))
    if name == "stats":
        stats = (maker.creature.values[one] for one in maker.game.stat_names)
        if lacking := list(filter(maker.say.lack, stats)):
            yield _Part(maker.html("blocks/lacking", stats=lacking))


def _put_attacks_under(maker: Maker, name: str, parts: dict[str, list[_Part]]) -> None:
    """Attacks that a layout puts after a list stand under its heading, even if it is empty."""
    list_name = match(name, maker.own_blocks)
    title = maker.say.heading_of(list_name) if list_name else ""
    if title and parts["attacks"]:
        if not parts[name]:
            parts[name] = [_Part(maker.html("stat-block/group", title=title, body=""), True)]
        parts["attacks"] = [part._replace(has_heading=True) for part in parts["attacks"]]


def _with_lists_closed(maker: Maker, parts: Iterable[_Part]) -> Iterator[str]:
    """A rule keeps a part that has no heading from seeming to belong to the one above."""
    for above, part in pairwise([_Part(""), *parts]):
        if above.has_heading and not (part.has_heading or part.has_rule):
            yield maker.html("stat-block/list-end")
        yield part.html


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
    parts = {
        name: [one for one in _parts(maker, name, across=across, marks=marks) if one.html]
        for name in names
    }
    for before, name in pairwise(named):
        if name == "attacks":
            _put_attacks_under(maker, before, parts)
    html = "".join(_with_lists_closed(maker, chain.from_iterable(parts.values())))
    return Markup(html + maker.html("stat-block/groups", left_in=maker.left_in))
