"""A panel: a block that a game or a class designs, and that a hero's file may fill."""

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from sheetgen.names import match
from sheetgen.pages.blocks import numbers
from sheetgen.pages.blocks.maker import Maker
from sheetgen.pages.pieces import Piece
from sheetgen.rules.values import Edge, Value
from sheetgen.schema.layout import Filling, Panel

PADDING = 6.0  # mm that a frame takes from the width


class NamedRoll(NamedTuple):
    label: str
    value: Value
    edges: Sequence[Edge]


class TableRow(NamedTuple):
    label: str
    cells: Sequence[str]


def title_of(maker: Maker, panel: Panel) -> str:
    return maker.context.term(panel.name if panel.heading is None else panel.heading)


def _rolls(maker: Maker, panel: Panel) -> list[NamedRoll]:
    rolls = []
    for label, (name, _) in panel.rolls.items():
        if roll := next(
            (one for one in maker.creature.rolls if match(name, [one.rule.name])), None
        ):
            rolls.append(NamedRoll(label, roll.value, roll.edges))
        elif value := maker.creature.value(name):
            rolls.append(NamedRoll(label, value, ()))
    return rolls


def _filling(maker: Maker, panel: Panel) -> Filling:
    name = match(panel.name, maker.own.panels)
    return maker.own.panels[name].value if name else Filling((), {})


def _table_rows(panel: Panel, filling: Filling) -> list[TableRow]:
    """Whatever is typed beyond the last column joins it, so that no word is lost."""
    width = len([name for name in panel.columns if not match(name, panel.ticks)]) or 1

    def row(label: str, cells: Sequence[str]) -> TableRow:
        fitted = [*cells[: width - 1], " · ".join(cells[width - 1 :]), *[""] * width]
        return TableRow(label, fitted[:width])

    typed = {match(label, panel.labels): cells for label, (cells, _) in filling.by_label.items()}
    rows = [row(label, typed.get(label, ())) for label in panel.labels]
    if panel.labels or panel.columns:
        rows += [row("", cells) for cells in ([] if panel.checklist else filling.items)]
    has_rows = panel.given("rows") or (panel.columns and not panel.labels)
    return [*rows, *(row("", ()) for _ in range(panel.rows - len(rows) if has_rows else 0))]


def _checklist(panel: Panel, filling: Filling) -> list[tuple[str, bool]]:
    ticked = [item for cells in filling.items for item in cells]
    ticked += [item for item, (is_ticked, _) in filling.boxes.items() if is_ticked]
    others = [item for item in ticked if not match(item, panel.checklist)]
    items = (*panel.checklist, *others) if panel.checklist else ()
    return [(item, bool(match(item, ticked))) for item in items]


def framed(
    maker: Maker, panel: Panel, width: float, included: str = "", abilities: str = ""
) -> Piece | None:
    """All that stands inside the frame, or None if that is nothing but its group's abilities."""
    inner = width - PADDING if panel.framed else width
    filling = _filling(maker, panel)
    rows, checklist = _table_rows(panel, filling), _checklist(panel, filling)
    has_a_place = panel.checklist or panel.labels or panel.columns
    texts = [] if has_a_place else [text for cells in filling.items for text in cells]
    values = numbers.in_panel(maker, panel, inner)
    rolls = _rolls(maker, panel)
    beside_label = inner - maker.context.templates.length("label-width")
    is_stacked = numbers.marks_across(beside_label) < 10
    others = included or values or rows or checklist or texts or panel.trackers
    if not (others or rolls or (panel.text and not panel.values)):
        return None
    html = maker.html(
        "stat-block/panel" if maker.in_stat_block else "blocks/panel",
        panel=panel,
        title=title_of(maker, panel),
        included=Markup(included),
        values=Markup(values),
        abilities=Markup(abilities),
        rolls=rolls,
        rows=rows,
        checklist=checklist,
        texts=texts,
        ticks={match(name, panel.columns): number for name, (number, _) in panel.ticks.items()},
        is_stacked=is_stacked,
        across=numbers.marks_across(inner if is_stacked else beside_label),
        is_alone=not others,
    )
    return Piece(html, maker.context.continued(title_of(maker, panel) or panel.name), is_whole=True)
