"""Notices a table that was written for another game than the one that was assumed."""

from collections.abc import Callable, Iterable

from sheetgen.names import match
from sheetgen.problems import Report, fail
from sheetgen.read.spreadsheets.grid import CellGrid
from sheetgen.read.spreadsheets.headings import HeadedColumn, Meanings, find_headings, text_of
from sheetgen.schema.game import Game

_TELLING = 3  # so many more headings that another game knows are no accident


def _stats(columns: dict[int, HeadedColumn]) -> set[int]:
    return {at for at, one in columns.items() if one.table == "stats"}


def _details(columns: dict[int, HeadedColumn]) -> int:
    return sum(one.table == "details" for one in columns.values())


def check_game(
    grid: CellGrid,
    meanings: Meanings,
    others: Callable[[], Iterable[Game]],
    list_in: Callable[[Game], str | None],
    report: Report,
) -> None:
    """Another game's stats are an error, since its numbers would be misread."""
    row, ours = find_headings(grid, meanings) or (0, {})
    game, is_monsters = meanings.game, meanings.cls.LIST == "monsters"
    has_our_stats = all(
        match(name, (one.heading for one in ours.values())) for name in game.stat_names
    )
    if has_our_stats or _details(ours) < (1 if is_monsters else _TELLING):
        return
    fits = []
    for other in others():
        if other is not game and (name := list_in(other)):
            its = Meanings(other.table_for(other.lists[name]), other, other.context(Report()))
            theirs = its.columns_in([text_of(cell) for cell in grid.rows[row]])
            stats = _stats(theirs)
            has_its_stats = 2 * len(stats) > len(other.stat_names) and stats > _stats(ours)
            gain = _details(ours) - _details(theirs) if theirs else 0
            if has_its_stats or gain >= _TELLING:
                fits.append((has_its_stats, gain, other.id))
    if fits:
        has_its_stats, _, likely = max(fits)
        message = f"these headings are those of {likely}, but with no system given it is {game.id}"
        fix = (
            f'Add --system {likely}, or system = "{likely}" in the file that names this table.\n'
            f"If it is for {game.id}, say that in the same way."
        )
        if has_its_stats:
            fail(grid.spot(row, 0), "other-system", message, fix)
        report.warning(grid.spot(row, 0), "other-system", message, fix)
