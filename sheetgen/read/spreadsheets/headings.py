"""Finds the row of headings, and what each heading means."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, NoReturn

from sheetgen import limits
from sheetgen.names import fold, near_miss, tidy
from sheetgen.problems import Level, Report, fail
from sheetgen.read.spreadsheets.grid import CellGrid
from sheetgen.read.unknown_names import noun
from sheetgen.schema.containers import Many
from sheetgen.schema.creatures import CreatureEntry
from sheetgen.schema.entries import Ability
from sheetgen.schema.entry import TEXT
from sheetgen.schema.game import Game
from sheetgen.schema.tables import Context, Table, ValueType
from sheetgen.schema.value_types import AnyAmount

_ROWS_TO_TRY = 40
_UNIT = re.compile(r"(.+?) ?[(\[](.+)[)\]]")
_NUMBERED = re.compile(r"(.+?) ?#?\d{1,2}")
_FOR_A_NAME = ("title", "item", "creature", "npc")
_ALSO = {"quantity": "count", "qty": "count", "number": "count", "wt": "weight", "lvl": "level"}
_OF_SEVERAL = ("classes", "groups", "types")  # no slips for keys that hold one
_MAY_BE_SECRET = ("background", "story")  # so they are never taken for what players see


class HeadedColumn(NamedTuple):
    """`table` is the key of the entry's table that it goes in, if it is not a key itself."""

    table: Literal["", "stats", "overrides", "details"]
    name: str
    value_type: ValueType
    heading: str = ""
    unit: str = ""

    @property
    def key(self) -> tuple[str, str]:
        """What its cells give, however it is headed."""
        return self.table, self.name

    @property
    def is_name(self) -> bool:
        return self.key == ("", "name")


def text_of(cell: object) -> str:
    is_whole = isinstance(cell, float) and cell.is_integer()
    return tidy(f"{cell:.0f}" if is_whole else str(cell))


class Meanings:
    """Each heading that an entry of one kind can have. Of two that are alike, the first wins."""

    def __init__(self, cls: type[Table], game: Game, context: Context) -> None:
        self.cls, self.game, self.context = cls, game, context
        self.fields = game.fields[cls.LIST]
        self.known: dict[str, HeadedColumn] = {}
        for spelling, column in self._all():
            self.known.setdefault(fold(spelling), column)
        self._for_a_name = {fold(one) for one in (noun(cls.LIST), cls.LIST, *_FOR_A_NAME)}
        self._for_a_name |= {f"{one}name" for one in self._for_a_name}

    def _all(self) -> Iterator[tuple[str, HeadedColumn]]:
        keys = self.context.keys(self.cls)
        own_names = {key.attribute: key.name for key in self.cls.KEYS.values()}
        columns = {
            spelling: HeadedColumn("", own_names.get(key.attribute, key.name), key.value_type)
            for spelling, key in keys.items()
        }
        for spelling, key in keys.items():  # a game's field may have taken the key's first name
            if key.attribute and not keys[fold(columns[spelling].name)].attribute:
                columns[spelling] = columns[spelling]._replace(name=key.name)
        yield from columns.items()
        for name, rule in self.fields.items():
            yield from ((one, columns[fold(name)]) for one in (rule.label, rule.short) if one)
        if issubclass(self.cls, CreatureEntry):
            for spelling, name in self.game.spellings.items():
                if name in self.game.stat_names:
                    yield spelling, HeadedColumn("stats", name, self.context.stat_types[name])
                elif self.game.values[name][0].print != "never":
                    yield spelling, HeadedColumn("overrides", name, AnyAmount())
        for spelling, key in keys.items():
            tried = (one for one in key.tried if one not in _MAY_BE_SECRET)
            yield from ((one, columns[spelling]) for one in tried)
            yield re.sub("ies$", "y", spelling).removesuffix("s"), columns[spelling]
        yield from ((one, columns[meant]) for one, meant in _ALSO.items() if meant in columns)

    def of(self, heading: str) -> HeadedColumn | None:
        """ "Weight (lb)" is the weight, and "Action 2" is more of the actions."""
        plain = heading.strip(" :*")[: limits.NAME_CHARACTERS]
        with_unit, numbered = _UNIT.fullmatch(plain), _NUMBERED.fullmatch(plain)
        if column := self.known.get(fold(plain)):
            return column._replace(heading=heading)
        if with_unit and (column := self.known.get(fold(with_unit[1]))):
            return column._replace(heading=heading, unit=with_unit[2])
        if numbered and (column := self.known.get(fold(numbered[1]))):
            return column._replace(heading=heading) if holds_several(column) else None
        return None

    def columns_in(self, row: list[str]) -> dict[int, HeadedColumn]:
        """By index. With no heading for the name, it is not a row of headings, and has none."""
        columns = {
            index: self.of(heading) or HeadedColumn("details", heading.strip(" :"), TEXT, heading)
            for index, heading in enumerate(row)
            if heading.strip(" :")
        }
        if any(column.is_name for column in columns.values()):
            return columns
        for index, column in columns.items():
            if fold(column.heading) in self._for_a_name:
                return columns | {index: self.known["name"]._replace(heading=column.heading)}
        return {}


class Headings(NamedTuple):
    """What the columns of a table mean, by index, for the entries of one list."""

    meanings: Meanings
    columns: dict[int, HeadedColumn]


def holds_several(column: HeadedColumn) -> bool:
    return isinstance(column.value_type.core, Many)


def find_headings(grid: CellGrid, meanings: Meanings) -> tuple[int, dict[int, HeadedColumn]] | None:
    """The index of their row: of those with a heading for the name, the one with most meaning."""
    filled = (index for index, row in enumerate(grid.rows) if any(cell != "" for cell in row))
    best, most = None, 0
    for index, _ in zip(filled, range(_ROWS_TO_TRY), strict=False):
        columns = meanings.columns_in([text_of(cell) for cell in grid.rows[index]])
        known = len({column.key for column in columns.values() if column.table != "details"})
        if known > most:
            best, most = (index, columns), known
        elif best and most > 1:
            break
    return best


def refuse_headless(grid: CellGrid) -> NoReturn:
    message = 'no column here is headed "Name"'
    fix = "Put a row of headings above the entries, with Name over their names."
    fail(grid.spot(0, 0), "no-headings", message, fix)


def point_out_near_misses(
    grid: CellGrid, row: int, readings: Sequence[Headings], report: Report
) -> None:
    """Taken for a detail, a slip would lose a number or a secret. Words would still print."""
    present = {column.key for one in readings for column in one.columns.values()}
    known = (pair for one in readings for pair in one.meanings.known.items())
    lacking = {name: one for name, one in known if one.key not in present}
    spellings = {name: name for name in lacking if len(name) > 2}
    for index, column in readings[0].columns.items():
        is_detail = all(one.columns[index].table == "details" for one in readings)
        is_several = fold(column.name) in _OF_SEVERAL
        if is_several and not issubclass(readings[0].meanings.cls, Ability):
            continue
        if is_detail and (near := near_miss(column.name[:99], spellings)):
            meant = lacking[near]
            message = f"the heading {column.heading} is very like {meant.name}"
            fix = f"Write {meant.name}. To print this column as a detail, name it otherwise."
            level: Level = "warning" if is_several or meant.value_type is TEXT else "error"
            report.add(level, grid.spot(row, index), "near-miss", message, fix)
