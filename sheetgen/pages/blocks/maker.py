"""What every block is given: the creature, and what its layout has already placed."""

from collections.abc import Iterable, Sequence

from markupsafe import Markup

from sheetgen.names import fold, match
from sheetgen.pages.context import PageContext
from sheetgen.pages.pieces import Block, Piece
from sheetgen.rules.creature import Creature
from sheetgen.rules.fields import values_named
from sheetgen.schema.entry import Entry
from sheetgen.schema.layout import Panel

SECTION_LISTS = ("skills", "gear", "abilities", "traits", "weapons")
"""Lists whose block is there in every game. Their rule changes it only if it has `show`."""

_NOT_HELD = ("heroes", "monsters", "classes", "races", "rules")


class Maker:
    """`panels` are those that will print. In a stat block, nothing is left for pencil."""

    def __init__(
        self,
        context: PageContext,
        creature: Creature,
        panels: Iterable[Panel],
        *,
        in_stat_block: bool = False,
    ) -> None:
        self.context, self.creature, self.in_stat_block = context, creature, in_stat_block
        self.own, self.game, self.say = creature.definition, creature.game, context.say
        self.is_blank = not creature.name
        self.panels = {fold(panel.name): panel for panel in panels}
        self.included = {panel.include for panel in self.panels.values()}
        named = [name for panel in self.panels.values() for name, _ in panel.values]
        self.placed = {value.name for name in named for value in values_named(creature, name)}
        self.own_blocks = [
            name
            for name, rule in self.game.list_rules.items()
            if name not in _NOT_HELD and (rule.show or name not in SECTION_LISTS)
        ]
        inside = [one for name in self.own_blocks for one, _ in self.game.list_rule(name).includes]
        self.in_other_blocks = {name for name in self.game.lists if match(name, [*inside, *named])}

    def html(self, template: str, **more: object) -> str:
        given = {"blank": self.is_blank, "in_stat_block": self.in_stat_block}
        return str(self.context.html(template, **given | more))

    def left_in(self, *list_names: str) -> list[Entry]:
        """The entries of these lists, less any that have a block of their own or are in another."""
        apart = {*self.own_blocks, *self.in_other_blocks}
        return [
            one
            for name in list_names
            if name not in apart
            for one in self.creature.lists.get(name, ())
        ]

    def block(self, title: str, bodies: Sequence[str | Piece]) -> Block:
        if not self.in_stat_block:
            return self.context.block(title, bodies)
        html = "".join(body.html if isinstance(body, Piece) else body for body in bodies)
        return (
            [Piece(self.html("stat-block/group", title=title, body=Markup(html)))]
            if html.strip()
            else []
        )
