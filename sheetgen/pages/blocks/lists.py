"""A list as its game asks for it: prose, lines, a table, a checklist, slots or tiers."""

import itertools
import math
from collections.abc import Iterator, Sequence
from itertools import chain, groupby
from typing import NamedTuple

from sheetgen.names import fold, match
from sheetgen.pages.blocks.maker import Maker
from sheetgen.pages.blocks.table_columns import TableColumn, table_columns
from sheetgen.pages.context import in_a_run, in_rows
from sheetgen.pages.entry_words import is_short
from sheetgen.pages.pieces import Piece
from sheetgen.rules.fields import as_value, column_value, has_card
from sheetgen.rules.values import Value, size
from sheetgen.schema.entry import Entry
from sheetgen.schema.lists import ListRule

_RUN = 8  # rows that stay together
_MOST_SLOTS = 60
_LEAST_ACROSS = 38.0  # mm, for each of several side by side


class ListRow(NamedTuple):
    """With no entry, it is left for pencil."""

    entry: Entry | None = None
    cells: Sequence[Value] = ()
    remark: str = ""
    text: str = ""
    ticked: bool | None = None  # None: it has no box
    size: int = 1
    label: str = ""  # of a slot
    goes_on: bool = False  # a further slot of the entry above


class _List:
    def __init__(self, maker: Maker, name: str, width: float) -> None:
        self.maker, self.name, self.width = maker, name, width
        self.rule: ListRule = maker.game.list_rule(name)
        self.show = self.rule.show or ("checklist" if self.rule.offered else "prose")
        others = (match(other, maker.game.lists) or "" for other, _ in self.rule.includes)
        self.held = [one for n in (*others, name) for one in maker.creature.lists.get(n, ())]
        if maker.in_stat_block and self.rule.includes:
            # Its attacks have their own line, which lacks only their texts.
            in_hand = [line.entry for line in maker.creature.attacks]
            self.held = [one for one in self.held if one.text or one not in in_hand]

    def value(self, entry: Entry, field: str) -> Value:
        return column_value(entry, field, self.maker.game, self.maker.creature)

    def entries(self) -> list[Entry]:
        """What is offered, in its own order, and then whatever else the creature has."""
        held = {fold(one.name): one for one in self.held}
        offers = self.maker.creature.offers.get(self.name, ())
        offered = [held.get(fold(one.name), one) for one in offers]
        return [*offered, *(one for one in self.held if one not in offered)]

    def column_names(self) -> list[str]:
        rule, game = self.rule, self.maker.game
        if rule.columns is not None:
            return [name for name, _ in rule.columns]
        shown = (f for f in game.fields[self.name].values() if not game.is_helper(self.name, f))
        used = [one.value for one in (rule.group_by, rule.tick) if one]
        return [
            f.name
            for f in shown
            if (self.show == "table" or f.is_track) and not match(f.name, used)
        ]

    def _row(self, entry: Entry) -> ListRow:
        rule, say, game = self.rule, self.maker.say, self.maker.game
        cells = [self.value(entry, name) for name in self.column_names()]
        used = [
            self.value(entry, one.value) for one in (rule.group_by, rule.tick, rule.size) if one
        ]
        is_on_a_card = has_card(entry, game) and self.show != "prose" and not rule.offered
        leave_out = (
            [*game.fields[entry.LIST], "details", "measures"]
            if is_on_a_card
            else [v.name for v in (*cells, *used)]
        )
        ticked = None
        if (rule.offered or rule.tick) and not self.maker.in_stat_block:
            ticked = entry in self.held and (
                not rule.tick or bool(self.value(entry, rule.tick.value).amount)
            )
        elif self.show == "checklist":
            ticked = False
        remarks = [self._level_needed(entry), *say.price(entry), say.effects(entry, leave_out)]
        return ListRow(
            entry,
            cells,
            ", ".join(filter(None, remarks)),
            "" if is_on_a_card else entry.text,
            ticked,
            self._size(entry),
        )

    def _level_needed(self, entry: Entry) -> str:
        """For an offer that is still to be taken, unless a column or a heading says so."""
        shown = [*self.column_names(), *(one.value for one in [self.rule.group_by] if one)]
        if entry in self.held or match("level", shown) or match("rank", shown):
            return ""
        return self.maker.say.rank(entry.rank) if (entry.rank or 0) > 1 else ""

    def _size(self, entry: Entry) -> int:
        amount = self.value(entry, self.rule.size.value).amount if self.rule.size else None
        return min(max(int(amount), 0), _MOST_SLOTS) if isinstance(amount, int | float) else 1

    def groups(self) -> Iterator[tuple[Value | None, list[ListRow]]]:
        """Numbers ascend, but for tiers. Words keep the order of their choices, or of the file."""
        rows = list(map(self._row, self.entries()))
        if not self.rule.group_by:
            yield None, rows
            return
        by = self.rule.group_by.value
        field = self.maker.game.field(self.name, by)
        keyed = [(self.value(row.entry, by), row) for row in rows if row.entry]
        words = list(
            dict.fromkeys([*(field.choices if field else ()), *(str(v) for v, _ in keyed)])
        )
        way = -1 if self.rule.show == "tiers" else 1

        def place(pair: tuple[Value, ListRow]) -> tuple[float, int]:
            is_number = isinstance(pair[0].amount, int | float)
            return (
                (way * size(pair[0].amount), 0)
                if is_number
                else (-math.inf, words.index(str(pair[0])))
            )

        for _, group in groupby(sorted(keyed, key=place), key=place):
            pairs = list(group)
            yield pairs[0][0], [row for _, row in pairs]

    def heading(self, value: Value | None) -> str:
        if value is None or value.amount is None or value.is_nothing:
            return ""
        return self.maker.say.field(value)

    def spare_rows(self) -> list[ListRow]:
        if self.maker.in_stat_block:
            return []
        is_unfilled = self.maker.is_blank and not self.entries()
        count = max(self.rule.spare * 2, self.rule.on_blank) if is_unfilled else self.rule.spare
        has_box = self.show == "checklist" or self.rule.tick or self.rule.offered
        return [ListRow(ticked=False if has_box else None) for _ in range(count)]

    def slot_count(self) -> int:
        if not self.rule.slots or self.maker.in_stat_block:
            return 0
        value = self.maker.creature.value(self.rule.slots.value)
        if value is None:
            return min(int(self.rule.slots.value), _MOST_SLOTS)
        return min(value.marks[0], _MOST_SLOTS)

    def in_slots(self, rows: Sequence[ListRow]) -> list[ListRow]:
        """Each entry in as many as it fills, or in the one that its group names."""
        count = self.slot_count()
        words = [self.maker.context.term(label) for label in self.rule.labels][: count or None]
        labels = [*words, *("" if words else str(n + 1) for n in range(len(words), count))]
        filled: dict[int, ListRow] = {}
        for row in sorted(rows, key=lambda row: not (row.entry and row.entry.group)):
            wanted = fold(row.entry.group) if row.entry else ""
            suited = [
                n
                for n, label in enumerate(self.rule.labels)
                if wanted and fold(label).startswith(wanted)
            ]
            free = (n for n in chain(suited, itertools.count()) if n not in filled)
            for number in range(row.size):
                filled[next(free)] = row._replace(goes_on=number > 0)
        beyond = "+" if count and not words else ""
        slots = [
            filled.get(n, ListRow())._replace(label=labels[n] if n < len(labels) else beyond)
            for n in sorted({*range(len(labels)), *filled})
        ]
        return [*slots, *(row._replace(label="\u2013") for row in rows if not row.size)]


def _prose(of: _List) -> Iterator[Piece]:
    """Entries that have only a name run on in one paragraph."""
    for value, rows in of.groups():
        heading = of.heading(value)
        plain = [
            row
            for row in rows
            if not (
                row.text or row.cells or row.ticked is not None or (row.entry and row.entry.uses)
            )
        ]
        runs = [plain] if plain else []
        for run in (*runs, *([row] for row in rows if row not in plain)):
            html = of.maker.html(
                "lists/prose", heading=heading, rows=run, is_plain=run is plain, show="prose"
            )
            yield Piece(html, is_short=is_short(run[0].text))
            heading = ""
    if spare := of.spare_rows():
        yield Piece(of.maker.html("blocks/lines", count=len(spare)), grows="lines")


def _tiers(of: _List) -> Iterator[Piece]:
    """A row for each group, with empty places for what a new hero would have."""
    tiers = {value.amount: (value, rows) for value, rows in of.groups() if value}
    field = of.maker.game.field(of.name, of.rule.group_by.value if of.rule.group_by else "")
    for number in set(of.rule.start) if field else ():
        assert field
        value, rows = tiers.get(number, (as_value(field, number), []))
        tiers[number] = (
            value,
            [*rows, *(ListRow() for _ in range(of.rule.start.count(number) - len(rows)))],
        )
    ordered = sorted(tiers.values(), key=lambda tier: -size(tier[0].amount))
    most = max(1, min(max((len(rows) for _, rows in ordered), default=1), int(of.width // 30)))
    lines = [
        (of.heading(value), rows[n : n + most], n == 0)
        for value, rows in ordered
        for n in range(0, len(rows), most)
    ]
    if lines:
        yield Piece(
            of.maker.html("lists/tiers", lines=lines, most=most, show="tiers"), is_whole=True
        )


def _columns(of: _List) -> list[TableColumn] | None:
    empty = [of.value(of.maker.game.lists[of.name](), name) for name in of.column_names()]
    entries = of.entries()
    cells = [[of.value(entry, name) for name in of.column_names()] for entry in entries]
    return table_columns(empty, cells, (entry.name for entry in entries), of.width)


def _rows(of: _List, columns: Sequence[TableColumn]) -> Iterator[Piece]:
    groups = [(of.heading(value), rows) for value, rows in of.groups() if rows]
    if of.show == "slots":
        groups = [("", of.in_slots([row for _, rows in groups for row in rows]))]
    elif spare := of.spare_rows():
        groups = [*groups, ("", spare)]
    across = (
        1 if of.show == "table" else max(1, min(of.rule.across, int(of.width // _LEAST_ACROSS)))
    )
    is_first = True
    for heading, rows in groups:
        has_texts = any(row.text for row in rows)
        for run in in_rows(rows, across if has_texts else _RUN * across):
            html = of.maker.html(
                "lists/table" if of.show == "table" else "lists/rows",
                heading=heading,
                rows=run,
                across=across,
                show=of.show,
                has_labels=bool(of.rule.labels),
                columns=columns,
                is_first=is_first,
            )
            yield in_a_run(html, heading)
            heading, is_first = "", False


def pieces(maker: Maker, name: str, width: float) -> list[Piece]:
    """The list without its heading. In a stat block, or if its table is too wide, it is prose."""
    of = _List(maker, name, width)
    if maker.own.kind not in of.rule.kinds:
        return []
    columns = _columns(of) if of.show == "table" and not maker.in_stat_block else []
    if maker.in_stat_block or columns is None:
        of.show = "prose"
    is_tiered = of.show == "tiers" and of.rule.group_by
    if of.show == "prose":
        made = list(_prose(of))
    else:
        made = list(_tiers(of) if is_tiered else _rows(of, columns or []))
    if made and of.rule.text:
        opening = maker.html("lists/opening", text=of.rule.text)
        made[0] = made[0]._replace(html=opening + made[0].html)
    return made
