"""What every block is given: the creature, and what its layout has already placed."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from markupsafe import Markup

from sheetgen.names import fold, match
from sheetgen.pages.context import PageContext
from sheetgen.pages.pieces import Block, Piece
from sheetgen.read.references import PLACEHOLDER
from sheetgen.rules.creature import Creature
from sheetgen.rules.fields import values_named
from sheetgen.schema.entry import Entry
from sheetgen.schema.layout import Panel

SECTION_LISTS = ("skills", "gear", "abilities", "traits", "weapons")
"""Lists whose block is there in every game. Their rule changes it only if it has `show`."""

_NOT_HELD = ("heroes", "monsters", "classes", "races", "rules")


class Maker:
    """`panels` are those that will print, and `blocks` the folded names in the layout."""

    def __init__(
        self,
        context: PageContext,
        creature: Creature,
        panels: Iterable[Panel],
        blocks: Collection[str],
        *,
        in_stat_block: bool = False,
    ) -> None:
        self.context, self.creature, self.in_stat_block = context, creature, in_stat_block
        self.own, self.game, self.say = creature.definition, creature.game, context.say
        self.is_blank, self.has_spare_rows = not creature.name, not in_stat_block
        self.panels = {fold(panel.name): panel for panel in panels}
        self.included = {panel.include for panel in self.panels.values()}
        named = [name for panel in self.panels.values() for name, _ in panel.values]
        self.placed = {value.name for name in named for value in values_named(creature, name)}
        self.placed |= {one for name in named for one in self._mentioned_by(name)}
        self.own_blocks = [name for name in self.game.lists if self._has_own_block(name, blocks)]
        inside = [one for name in self.own_blocks for one, _ in self.game.list_rule(name).includes]
        self.in_other_blocks = {name for name in self.game.lists if match(name, [*inside, *named])}

    def _has_own_block(self, name: str, blocks: Collection[str]) -> bool:
        rule = self.game.list_rule(name)
        is_named = fold(name) in blocks and name not in SECTION_LISTS
        is_asked_for = rule.show or rule.offered or is_named or name in self.game.own_lists
        return bool(is_asked_for) and name not in _NOT_HELD

    def _mentioned_by(self, name: str) -> Iterator[str]:
        """The values in a line of text, such as "{Hit_Points} ({Hit_Dice})"."""
        rule, _ = self.game.values.get(match(name, self.game.values) or "", (None, ""))
        for typed in PLACEHOLDER.findall(rule.text.value) if rule and rule.text else ():
            yield from (value.name for value in values_named(self.creature, typed))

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
