"""The blocks of numbers: stats, values, a creature's own fields, and any set of them in a panel."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup

from sheetgen.names import match
from sheetgen.pages.blocks.maker import Maker
from sheetgen.pages.context import in_rows
from sheetgen.rules.fields import field_value, values_named
from sheetgen.rules.values import Value
from sheetgen.schema.layout import Panel
from sheetgen.schema.quantities import FieldRule, Quantity, ValueRule

_LARGE_PRINT = 1.2
_LEAST_FOR_A_GROUP = 50.0
_LEAST_FOR_A_DETAIL = 46.0
_LONGEST_DETAIL = 24  # characters, beside others
_LONGEST_IN_A_ROW = 16  # characters, before its name
_LEAST_FOR_TRACKS = 42.0
_HEADING_LETTER = 1.95
_FIVE_MARKS, _TEN_MARKS = 20.25, 38.5
_SMALL_POOL = 20
_SMALL_TRACK = 5


class Tile(NamedTuple):
    value: Value
    width: float
    across: int  # marks in a line, for a pool
    heading: str
    is_wordy: bool  # its heading takes two lines


class StatGroup(NamedTuple):
    heading: str
    total: Value | None  # the value that has the group's name
    rows: Sequence[Sequence[tuple[Value, list[Value]]]]


def _scale(maker: Maker) -> float:
    return _LARGE_PRINT if maker.context.options.large_print else 1


def marks_across(width: float) -> int:
    """How many marks fit in a row, in fives."""
    return 5 * max(1, int((width + 2) // _FIVE_MARKS))


def _group_total(maker: Maker, heading: str) -> Value | None:
    return maker.creature.values.get(match(heading, maker.game.values) or "")


def stats(maker: Maker, width: float, most: int = 0) -> str:
    """`most` is how many may stand in a row, if not as many as fit."""
    groups: dict[str, list[tuple[Value, list[Value]]]] = {}
    for stat, values in maker.creature.stats:
        if stat.name not in maker.placed:
            beneath = [value for value in values if value.name not in maker.placed]
            groups.setdefault(stat.rule.group, []).append((stat, beneath))
    if not groups:
        return ""
    side_by_side = min(len(groups), max(1, int(width // (_LEAST_FOR_A_GROUP * _scale(maker)))))
    tile = maker.context.templates.length("stat-width") * _scale(maker)
    fitting = max(1, int(width / side_by_side // tile))
    across = most if most and side_by_side == 1 else fitting
    made = [
        StatGroup(name, _group_total(maker, name), in_rows(group, across))
        for name, group in groups.items()
    ]
    return maker.html("blocks/stats", rows_of_groups=in_rows(made, side_by_side))


def _tile_width(maker: Maker, value: Value) -> float:
    length = maker.context.templates.length
    if value.rule.write_in:
        return length("value-width") + length("write-in-width") * len(value.rule.write_in)
    if not value.is_pool:
        return length("value-width") * _scale(maker)
    is_small = isinstance(value.amount, int) and value.amount <= _SMALL_POOL
    return length("pool-width") - (_FIVE_MARKS if is_small or maker.is_blank else 0)


def _heading(maker: Maker, value: Value, room: float) -> tuple[str, bool]:
    """Its label, or its short one if that is too long; and whether it takes two lines even so."""
    letters, label = room / (_HEADING_LETTER * _scale(maker)), maker.say.label(value.rule)
    if value.is_pool or value.rule.write_in or len(label) <= letters:
        return label, False
    short = maker.say.short(value.rule)
    return short, len(short) > letters


def _sized(maker: Maker, row: Sequence[Value], width: float, longest_row: int) -> list[Tile]:
    """Pools have ten marks to a line if all of them can. What room is left is shared evenly."""
    full = maker.context.templates.length("pool-width")
    least = [_tile_width(maker, value) for value in row]
    roomy = [
        max(one, full) if value.is_pool else one for value, one in zip(row, least, strict=True)
    ]
    widths = roomy if sum(roomy) <= width else least
    spare = max(0, width - sum(widths)) / len(row)
    return [
        Tile(
            value,
            round(one + spare, 1),
            10 if one >= full else 5,
            *_heading(maker, value, width / longest_row),
        )
        for value, one in zip(row, widths, strict=True)
    ]


def _tile_rows(maker: Maker, values: Sequence[Value], width: float) -> list[Sequence[Value]]:
    """Figures and pools share a row if they fit it, and otherwise have rows of their own."""
    pools = [value for value in values if value.is_pool or value.rule.write_in]
    figures = [value for value in values if not (value.is_pool or value.rule.write_in)]
    kinds = (pools, figures) if pools and pools[0] is values[0] else (figures, pools)
    if sum(_tile_width(maker, value) for value in values) <= width:
        return [[*kinds[0], *kinds[1]]] if values else []
    rows: list[Sequence[Value]] = []
    for kind in filter(None, kinds):
        widest = max(_tile_width(maker, value) for value in kind)
        rows += in_rows(kind, max(1, int(width // widest)))
    return rows


def _runs_of(tracks: Sequence[Value]) -> Iterator[list[Value]]:
    """Small tracks that follow one another share a line. Any other has its own."""

    def is_small(track: Value) -> bool:
        is_plain = track.rule.show in ("boxes", "dots") and not track.rule.hint
        return is_plain and track.marks[0] <= _SMALL_TRACK

    for are_small, run in groupby(tracks, is_small):
        together = list(run)
        yield from [together] if are_small else ([track] for track in together)


def _is_words(value: Value) -> bool:
    return value.rule.type in ("text", "flag", "list", "choice")


def _tiles(maker: Maker, values: Sequence[Value], width: float) -> str:
    tracks = [value for value in values if value.rule.is_track]
    words = list(filter(_is_words, values))
    tiles = [value for value in values if not (value.rule.is_track or value in words)]
    needed = sum(_tile_width(maker, value) for value in tiles)
    beside = (
        needed if tracks and tiles and width - needed >= _LEAST_FOR_TRACKS * _scale(maker) else 0
    )
    label = maker.context.templates.length("label-width")
    room = width - beside - label
    is_stacked = room < _TEN_MARKS
    rows = _tile_rows(maker, tiles, width)
    html = maker.html(
        "blocks/tiles",
        rows=[_sized(maker, row, beside or width, max(map(len, rows))) for row in rows],
        beside=beside,
        runs_of_tracks=list(_runs_of(tracks)),
        is_stacked=is_stacked,
        across=marks_across(room + label if is_stacked else room),
    )
    return html + _lines(maker, words, width)


def _is_long(maker: Maker, value: Value) -> bool:
    rule = value.rule
    is_checklist = isinstance(rule, FieldRule) and rule.type == "list" and rule.choices
    has_more = is_checklist or maker.say.options(value) or value.is_pool or rule.write_in
    return bool(has_more) or len(str(value)) > _LONGEST_DETAIL


def _marks_beside(width: float) -> int:
    """How many of a pool's marks stand in a row, at the end of its line."""
    return min(10, marks_across(width / 2))


def _lines(maker: Maker, values: Sequence[Value], width: float, *, abreast: bool = False) -> str:
    """Short ones may stand abreast. A long text has the whole width."""
    across = max(1, int(width // (_LEAST_FOR_A_DETAIL * _scale(maker)))) if abreast else 1
    long = [one for one in values if across > 1 and _is_long(maker, one)]
    rows = [*in_rows([one for one in values if one not in long], across), *([one] for one in long)]
    template = "stat-block/lines" if maker.in_stat_block else "blocks/details"
    return maker.html(template, rows=rows, across=_marks_beside(width)) if values else ""


def _rows(maker: Maker, values: Sequence[Value], width: float) -> Iterator[str]:
    """Words are set as lines, since they read badly before their names."""

    def is_a_line(value: Value) -> bool:
        return _is_words(value) or len(maker.say.brief(value)) > _LONGEST_IN_A_ROW

    for are_lines, run in groupby(values, is_a_line):
        if are_lines:
            yield _lines(maker, list(run), width)
        else:
            yield maker.html("blocks/value-rows", values=list(run), across=_marks_beside(width))


def _is_worth_printing(maker: Maker, value: Value) -> bool:
    """A sheet has room to write in a field. A value that only some heroes have needs none."""
    rule = value.rule
    if isinstance(rule, FieldRule) and not (maker.in_stat_block or rule.is_track or rule.formula):
        return True
    if value.is_nothing or (value.is_pool and value.amount == 0):
        return False
    is_usual = not isinstance(rule, ValueRule) or rule.print == "always"
    has_room = maker.is_blank or (is_usual and not maker.in_stat_block)
    return value.amount is not None or has_room


def _for_pencil(maker: Maker, value: Value) -> Value:
    """A blank sheet leaves out a field's default."""
    is_typed = maker.is_blank and isinstance(value.rule, FieldRule)
    return (
        value._replace(amount=False if value.rule.type == "flag" else None) if is_typed else value
    )


def unplaced(maker: Maker) -> list[Value]:
    """The printed values that no panel and no group of stats shows."""
    groups = [stat.group for stat in maker.game.rules.stats]
    values = (one for one in maker.creature.derived if one.name not in maker.placed)
    return [one for one in values if not match(one.name, groups)]


def values(maker: Maker, width: float) -> str:
    creature = maker.creature
    shown = [one for one in unplaced(maker) if _is_worth_printing(maker, one) or one.amount is None]
    return maker.html(
        "blocks/values",
        tiles=Markup(_tiles(maker, shown, width)),
        rolls=[roll for roll in creature.rolls if roll.edges],
    )


def details(maker: Maker, width: float) -> str:
    """A creature's own fields. One that was not typed prints if there is a line to write on."""
    own, shown = maker.own, []
    for rule in maker.game.fields[own.LIST].values():
        value = _for_pencil(maker, field_value(own, rule, maker.creature))
        is_default = rule.name not in own.fields and not rule.formula and not rule.is_track
        has_nothing_to_add = maker.in_stat_block and is_default
        if not (rule.hidden or rule.name in maker.placed or has_nothing_to_add):
            shown += [value] if _is_worth_printing(maker, value) else []
    return _lines(maker, shown, width, abreast=not maker.in_stat_block)


def _in_one_line(label: str, parts: Sequence[str]) -> Value:
    return Value(label, ", ".join(parts), Quantity(name=label, label=label))


def _named_in(maker: Maker, panel: Panel) -> Iterator[Value]:
    """On one line, a value of each stat lists those that are trained, and a list its names."""
    say, creature = maker.say, maker.creature
    for name, _ in panel.values:
        found = values_named(creature, name)
        if len(found) > 1 and panel.show == "lines":
            notable = [one for one in found if one.trained != 0 or one.overridden or one.parts]
            stats = (maker.game.values[one.name][1] for one in notable)
            parts = [
                f"{say.name(stat)} {say.brief(one)}"
                for stat, one in zip(stats, notable, strict=True)
            ]
            yield _in_one_line(found[0].rule.heading, parts)
        elif found:
            yield from (_for_pencil(maker, one) for one in found)
        elif list_name := match(name, maker.game.lists):
            held = creature.lists.get(list_name, ())
            parts = say.skills() if list_name == "skills" else list(map(say.item, held))
            yield _in_one_line(say.heading_of(list_name), parts)


def in_panel(maker: Maker, panel: Panel, width: float) -> str:
    shown = [one for one in _named_in(maker, panel) if _is_worth_printing(maker, one)]
    if panel.show == "lines" or maker.in_stat_block:
        return _lines(maker, shown, width, abreast=not maker.in_stat_block and not panel.framed)
    if panel.show == "rows":
        return "".join(_rows(maker, shown, width))
    return _tiles(maker, shown, width)
