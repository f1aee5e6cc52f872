"""A hero's sheet: its head, the blocks that its layout names, and then the rest."""

from collections.abc import Iterator, Sequence
from copy import copy
from typing import NamedTuple

from sheetgen.names import fold, match
from sheetgen.pages import blocks
from sheetgen.pages.blocks.maker import Maker
from sheetgen.pages.context import PageContext
from sheetgen.pages.pieces import (
    MOST_DENSE_SAVING,
    Band,
    Block,
    Flow,
    Stack,
    column_width,
    room_beside,
    stack_widths,
)
from sheetgen.pages.sheet_back import back
from sheetgen.pages.sheet_head import Head
from sheetgen.rules.creature import Creature
from sheetgen.schema.classes import HeroClass
from sheetgen.schema.layout import BLOCKS, CLASS_PANELS, THE_REST, LayoutBand

_DENSE_SAVING, _DENSE_SAVING_OF_A_NAME = 30.0, 8.0  # mm of a page, at the most


class _Planned(NamedTuple):
    """A band by its blocks' folded names: one list if they flow, and else one for each stack."""

    columns: int
    names: list[list[str]]
    shares: Sequence[float] = ()


def _planned(band: LayoutBand) -> _Planned:
    names = [[fold(name) for name, _ in stack] for stack in band.stacks or [band.blocks]]
    return _Planned(band.columns, names, band.widths)


def _are_three_companions(made: Sequence[Block]) -> bool:
    """They stand side by side."""
    return len(made) == 1 and sum(piece.is_whole for piece in made[0]) == 3


class Sheet:
    def __init__(self, context: PageContext, hero: Creature) -> None:
        self.context, self.hero = context, hero
        self.hero_class = hero.hero_class or HeroClass()
        layout = self.hero_class.layout or hero.game.rules.layout
        self.plan = list(map(_planned, layout))
        self.named = {name for band in self.plan for names in band.names for name in names}
        self.maker = Maker(context, hero, hero.panels, self.named)
        self.head = Head(self.maker, self.named)
        drawn = self.head.silhouette
        self.tall = drawn if drawn and not drawn.side.startswith("top") else None
        self._put_in_the_rest()

    def _put_in_the_rest(self) -> None:
        """Where "class" and "rest" stand; else in the last long band, or in a new one."""
        of_classes = [fold(p.name) for one in self.hero.definition.classes for p in one.panels]
        lists = ["attacks" if name == "weapons" else fold(name) for name in self.maker.own_blocks]
        unnamed = [
            name
            for name in dict.fromkeys([*self.maker.panels, *lists, *BLOCKS])
            if name not in self.named
        ]
        own = [name for name in unnamed if name in of_classes and CLASS_PANELS in self.named]
        stand_ins = {
            **({"stats": []} if self.head.silhouette else {}),
            CLASS_PANELS: own,
            THE_REST: [name for name in unnamed if name not in own],
        }
        if THE_REST not in self.named:
            flowing = [band.names[0] for band in self.plan if band.columns == 2 and not band.shares]
            if flowing and len(flowing[-1]) > 2:
                flowing[-1].append(THE_REST)
            else:
                self.plan.append(_Planned(2, [[THE_REST]]))
        for names in (names for band in self.plan for names in band.names):
            names[:] = [one for name in names for one in stand_ins.pop(name, [name])]

    def _blocks(self, names: Sequence[str], width: float) -> list[Block]:
        """A game's own layout says which of the usual blocks have room for pencil."""
        filled_only = copy(self.maker)
        filled_only.is_blank = filled_only.has_spare_rows = False

        def maker_for(name: str) -> Maker:
            is_unwanted = name in BLOCKS and name not in self.named and self.hero.game.rules.layout
            return (
                filled_only
                if is_unwanted and not match(name, self.maker.own_blocks)
                else self.maker
            )

        return [made for name in names if (made := blocks.block(maker_for(name), name, width))]

    def _width(self, columns: int) -> float:
        """Of a column on the front. A tall silhouette leaves room for two at most."""
        if self.tall is None:
            return column_width(columns)
        room = room_beside(self.tall.side, self.tall.width)
        return room if self.tall.side == "middle" else stack_widths([1] * min(columns, 2), room)[0]

    def _flowing(self, columns: int, names: Sequence[str]) -> Band:
        made, best = self._blocks(names, self._width(columns)), columns
        if len(names) == columns and 0 < len(made) < columns:
            best = max(2, len(made))
        elif columns == 2 and _are_three_companions(made) and not self.tall:
            best = 3
        return Band(best, made if best == columns else self._blocks(names, self._width(best)))

    def _stacked(self, band: _Planned) -> Band:
        """The room of a stack with nothing in it goes to the others."""
        widths = stack_widths(band.shares, self._width(1))
        made = [self._blocks(names, width) for names, width in zip(band.names, widths, strict=True)]
        if not all(made):
            kept = [number for number, stack in enumerate(made) if stack]
            names, shares = [band.names[n] for n in kept], [band.shares[n] for n in kept]
            return self._stacked(_Planned(0, names, shares)) if kept else Band(1, [])
        stacks = [Stack(width, len(stack)) for width, stack in zip(widths, made, strict=True)]
        return Band(len(stacks), [block for stack in made for block in stack], stacks=stacks)

    def bands(self) -> Iterator[Band]:
        """Where stacks would be too narrow, their blocks flow."""
        yield from self.head.bands()
        is_parted = self.tall is not None and self.tall.side == "middle"
        for band in self.plan:
            if band.shares and not (self.context.options.large_print or is_parted):
                yield self._stacked(band)
            elif band.shares or is_parted:
                yield self._flowing(2, [name for names in band.names for name in names])
            else:
                yield self._flowing(band.columns, band.names[0])


def _dense_saving(flow: Flow) -> float:
    """Most of it comes from running each ability's name into its text."""
    pieces = (piece for band in flow.bands for block in band.blocks for piece in block)
    names = sum(piece.html.count("ability-name") for piece in pieces)
    return min(_DENSE_SAVING + names * _DENSE_SAVING_OF_A_NAME, MOST_DENSE_SAVING)


def sheet(context: PageContext, hero: Creature) -> Flow:
    notes = [context.say.classes(), *context.small_print([hero, *hero.companions])]
    title = hero.name or str(context.labels["hero"]["blank"])
    made = Sheet(context, hero)
    flow = context.flow(title, made.bands(), notes)
    return flow._replace(
        running_head=str(
            context.html("blocks/running-head", title=title, chapter=context.say.classes())
        ),
        notes=context.heading(context.labels["page"]["notes"]),
        back=back(made.maker, has_silhouette=bool(made.head.silhouette)),
        wants_back=context.options.journal,
        tightens=True,
        dense_saving=_dense_saving(flow),
    )
