"""The back of a sheet. Any of its blocks is left out where there is no room for it."""

from collections.abc import Iterator
from typing import NamedTuple

from sheetgen.pages.blocks.maker import Maker
from sheetgen.pages.pieces import Band, Growth, Piece, Stack, stack_widths
from sheetgen.rules.fields import has_card
from sheetgen.rules.values import ROUNDED_DOWN
from sheetgen.schema.entries import Ability

_SHARES = (1, 1)
_MOST_STEPS = 4  # of the ranks so far


class RoadStep(NamedTuple):
    rank: int
    words: str
    is_reached: bool
    abilities: list[Ability]


def _road(maker: Maker) -> Iterator[RoadStep]:
    hero, history = maker.creature, maker.own.history()
    for rank in range(max(1, hero.rank - _MOST_STEPS + 1), hero.rank + 1):
        words = list(map(maker.say.phrase, history.get(rank, ())))
        new = [one.name for one in hero.abilities if one.rank == rank and one not in hero.electives]
        yield RoadStep(rank, "; ".join(filter(None, [", ".join(new), *words])), True, [])
    coming = [one for one in hero.upcoming if one.rank == hero.rank + 1]
    yield RoadStep(hero.rank + 1, "", False, coming)


def back(maker: Maker, *, has_silhouette: bool) -> Band:
    """A silhouette has no room for the stats' hints, so they are among the reminders."""
    hero, say, words = maker.creature, maker.say, maker.context.labels["back"]

    def block(name: str, template: str, grows: Growth = "", **more: object) -> list[Piece]:
        html = maker.html(f"back/{template}", **more)
        return [piece._replace(grows=grows) for piece in maker.context.block(words[name], [html])]

    steps = list(_road(maker)) if hero.has_rank and not maker.is_blank else []
    has_a_road = any(step.words or step.abilities for step in steps)
    items = [one for one in maker.own.magic_items if one.text and has_card(one, maker.game)]
    has_slots = maker.game.list_rule("gear").show == "slots"
    pack = block("pack", "lines", "list", style="list", count=3)
    left = {
        "magic_items": block("magic_items", "items", entries=items),
        "road": block("road", "road", steps=steps) if has_a_road else [],
        "pack": [] if has_slots else [one._replace(is_for_overleaf=True) for one in pack],
        "journal": block("journal", "lines", "journal", style="journal", count=4),
    }
    workings = [one for one in hero.derived if say.source(one._replace(parts=(), overridden=False))]
    if not maker.is_blank:  # the result is on the front, and a line more may leave no room
        workings = [one._replace(basis=one.basis.replace(ROUNDED_DOWN, "")) for one in workings]
    hinted = [stat for stat, _ in hero.stats if stat.rule.hint and has_silhouette]
    reminders = maker.html(
        "back/reminders", hinted=hinted, workings=workings, odd_dice=say.odd_dice(hero.cells)
    )
    right = {
        "reminders": [Piece(reminders)] if hero.rolls or workings or hinted else [],
        "money": [] if maker.own.money else block("money", "money"),
        "people": block("people", "lines", "list", style="list", count=2),
        "promises": block("promises", "lines", "list", style="list", count=2),
        "places": block("places", "lines", "list", style="list", count=2),
        "portrait": [] if maker.own.portrait else [Piece(maker.html("back/portrait"))],
    }
    unwanted = maker.game.rules.back_without
    stacks = [
        [pieces for name, pieces in blocks.items() if pieces and name not in unwanted]
        for blocks in (left, right)
    ]
    sizes = [
        Stack(width, len(one)) for width, one in zip(stack_widths(_SHARES), stacks, strict=True)
    ]
    return Band(2, [*stacks[0], *stacks[1]], stacks=sizes)
