"""Tables with a row for each creature: the order of battle, and a party's overview.

Each column is as wide as its longest word, so that no game's values can push a table off the page.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from sheetgen.drawing import marks
from sheetgen.names import match
from sheetgen.pages.actions import Action, best_action
from sheetgen.pages.context import PageContext, in_rows
from sheetgen.pages.numbering import numbers_of
from sheetgen.pages.pieces import WIDTH, Piece
from sheetgen.rules.creature import Creature, Document
from sheetgen.rules.fields import values_named
from sheetgen.rules.odds import rule_for
from sheetgen.rules.values import Value
from sheetgen.schema.quantities import FieldRule
from sheetgen.schema.value_types import Typed

_BATTLE_RUN = 12  # rows of the order of battle that stay together
# Widths in mm. Those of letters are generous means, at the usual size of type.
_TURN, _WHO, _ATTACK, _LEAST_TO_WRITE = 9.0, 34.0, 30.0, 30.0
_WIDEST_ATTACK = 64.0
_MOST_MARKS = 20  # more hit points than this are written in a box
_NARROWEST, _WIDEST, _PADDING = 9.5, 30.0, 2.0
_HEADING_LETTER, _VALUE_LETTER, _LARGE_PRINT = 1.3, 1.75, 1.28


class Column(NamedTuple):
    heading: str
    width: float
    cells: Sequence[Value | None]  # one for each creature
    beneath: Sequence[Sequence[Value]] = ()  # a stat's own values, for each creature


class Fighter(NamedTuple):
    """A row of the order of battle."""

    name: str
    creature: Creature
    is_hero: bool
    values: Sequence[Value | None]
    pool: Value | None
    best_action: Action | None  # if it has no attack line


def _column(
    context: PageContext,
    heading: str,
    cells: Sequence[Value | None],
    beneath: Sequence[Sequence[Value]] = (),
) -> Column:
    def longest_word(texts: Iterable[str]) -> int:
        return max((len(word) for text in texts for word in text.split()), default=0)

    small_print = [heading, *(context.say.brief(one) for values in beneath for one in values)]
    width = max(
        _HEADING_LETTER * longest_word(small_print),
        _VALUE_LETTER * longest_word(map(context.say.brief, cells)),
    )
    scale = _LARGE_PRINT if context.options.large_print else 1
    return Column(heading, scale * min(max(width + _PADDING, _NARROWEST), _WIDEST), cells, beneath)


def _value_columns(
    context: PageContext, creatures: Sequence[Creature], *, pools: bool
) -> list[Column]:
    printed = [{v.name: v for v in one.derived if not v.rule.is_track} for one in creatures]
    rules = {v.name: v.rule for values in printed for v in values.values() if v.is_pool == pools}
    return [
        _column(context, context.say.short(rule), [values.get(name) for values in printed])
        for name, rule in rules.items()
    ]


def _in_a_cell(value: Value) -> Value:
    """Labelled boxes are told by the last that is ticked, and not by how many there are."""
    if value.rule.show != "labelled":
        return value
    ticked = value.rule.labels[: value.marks[1]]
    return value._replace(amount=ticked[-1] if ticked else "\u2013")


def _named_columns(
    context: PageContext, creatures: Sequence[Creature], names: Iterable[Typed[str]]
) -> Iterator[Column]:
    """Those that the game asks for, less any that no one here has."""
    for name, _ in names:
        for cells in zip_longest(*(values_named(one, name) for one in creatures)):
            shown = [
                _in_a_cell(one) if one and not one.is_nothing and one.amount is not None else None
                for one in cells
            ]
            if first := next(filter(None, shown), None):
                say, is_one_of_several = context.say, first.rule.name != first.name
                heading = say.name(first.name) if is_one_of_several else say.short(first.rule)
                yield _column(context, heading, shown)


def _to_tick_off(value: Value) -> Value:
    """A track as a pool: the dots that it starts with, or else all its marks."""
    if not value.rule.is_track:
        return value
    if value.rule.show == "dots":
        return value._replace(amount=value.most_to_spend)
    count, ticked = value.marks
    return value._replace(amount=count, spent=ticked)


def _pool_of(creature: Creature) -> Value | None:
    """What is ticked off in a fight: the first pool or track, of those named or of all.

    Dots are mostly a rating, so they come last, and those of a stat or a skill never count.
    """
    game = creature.game
    named = [one for name, _ in game.rules.battle for one in values_named(creature, name)]
    marked = [one for one in (*named, *creature.derived) if one.is_pool or one.rule.is_track]
    pools = [one for one in marked if one.is_pool or one.rule.show != "dots"]
    dots = [one for one in marked if one.name in game.values or isinstance(one.rule, FieldRule)]
    return next((_to_tick_off(one) for one in (*pools, *dots) if not one.is_nothing), None)


def _is_defence(column: Column, defense: str) -> bool:
    return any(cell.name == defense for cell in column.cells if cell)


def _those_that_fit(columns: Sequence[Column], room: float, defense: str) -> list[Column]:
    """In their own order. The defence is the last to be left out."""
    kept = []
    for index, column in sorted(
        enumerate(columns), key=lambda pair: not _is_defence(pair[1], defense)
    ):
        if column.width <= room:
            kept.append(index)
            room -= column.width
    return [columns[index] for index in sorted(kept)]


def _numbered(name: str, number: int) -> str:
    """The first of several called Mark 1 must not read as Mark 11."""
    if not number:
        return name
    return f"{name} ({number})" if name[-1:].isdigit() else f"{name} {number}"


def _fighters(
    context: PageContext,
    document: Document,
    columns: Sequence[Column],
    pools: Sequence[Value | None],
) -> Iterator[Fighter]:
    everyone = [*document.members, *document.creatures]
    numbers = numbers_of(everyone)
    for row, creature in enumerate(everyone):
        values = [column.cells[row] for column in columns]
        action = (
            None if creature.best_attack else best_action(context, creature, rule_for(document))
        )
        for number in numbers[creature]:
            name = _numbered(creature.name, number)
            yield Fighter(name, creature, row < len(document.members), values, pools[row], action)


def order_of_battle(context: PageContext, document: Document) -> list[Piece]:
    everyone = [*document.members, *document.creatures]
    pools = list(map(_pool_of, everyone))
    pool = next(filter(None, pools), None)
    pool_width = _column(context, context.say.short(pool.rule), pools).width if pool else 0
    room = WIDTH - _TURN - _WHO - _ATTACK - _LEAST_TO_WRITE - pool_width
    if named := context.game.rules.battle:
        others = [one for one in named if not (pool and match(one.value, [pool.name]))]
        columns = list(_named_columns(context, everyone, others))
    else:
        columns = _value_columns(context, everyone, pools=False)
    marks_width = marks.ticks_size(10, 10)[0] + _PADDING if pool else 0
    columns = _those_that_fit(columns, room - marks_width, context.game.defense)
    spare = room - marks_width - sum(column.width for column in columns)
    widths = {
        "turn": _TURN,
        "who": _WHO,
        "attack": min(_ATTACK + spare, _WIDEST_ATTACK),
        "pool": pool_width,
        "marks": marks_width,
    }

    def table(run: Sequence[Fighter], *, is_headed: bool) -> str:
        shared = {"columns": columns, "pool": pool, "most_marks": _MOST_MARKS, "widths": widths}
        return str(context.html("pages/battle", fighters=run, is_headed=is_headed, **shared))

    runs = in_rows(list(_fighters(context, document, columns, pools)), _BATTLE_RUN)
    tables = [table(run, is_headed=run is runs[0]) for run in runs]
    pieces = context.block(context.labels["gm"]["battle"], tables, "run-on")
    if len(runs) > 1:
        continued = pieces[0].continued + table((), is_headed=True)
        pieces[1:] = [piece._replace(continued=continued) for piece in pieces[1:]]
    return pieces


def _overview_columns(context: PageContext, members: Sequence[Creature]) -> Iterator[Column]:
    if context.game.rules.overview:
        yield from _named_columns(context, members, context.game.rules.overview)
        return
    stats = [one.stats for one in members]
    for index, rule in enumerate(context.game.rules.stats):
        cells, beneath = [own[index][0] for own in stats], [own[index][1] for own in stats]
        yield _column(context, context.say.short(rule), cells, beneath)
    yield from _value_columns(context, members, pools=False)
    yield from _value_columns(context, members, pools=True)
    for index, roll in enumerate(context.game.rules.rolls):
        if roll.overview:
            rolled = [one.rolls[index].value for one in members]
            yield _column(context, context.term(roll.name), rolled)


def overview_tables(context: PageContext, members: Sequence[Creature]) -> list[Piece]:
    """Columns that the page has no room for go on in a further table."""
    tables: list[list[Column]] = [[]]
    for column in _overview_columns(context, members):
        if sum(one.width for one in tables[-1]) + column.width > WIDTH - _WHO:
            tables.append([])
        tables[-1].append(column)
    pieces = []
    for columns in filter(None, tables):
        stretch = (WIDTH - _WHO) / sum(column.width for column in columns)
        columns = [column._replace(width=column.width * stretch) for column in columns]
        pieces.append(Piece(str(context.html("pages/overview", columns=columns, members=members))))
    return pieces
