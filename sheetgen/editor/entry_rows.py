"""A list as rows, each of which unfolds into a form of its own."""

from sheetgen.editor import widgets
from sheetgen.editor.controls import Control, Location
from sheetgen.editor.offers import note_on, text_of
from sheetgen.names import fold, match
from sheetgen.schema.containers import Nested
from sheetgen.schema.entries import Gear
from sheetgen.schema.entry import Entry, OneEntry, held_by
from sheetgen.schema.quantities import as_heading
from sheetgen.schema.spreadsheets import SpreadsheetRows, names_a_spreadsheet
from sheetgen.schema.tables import Key, Table
lazy from sheetgen.editor.forms import Form


def items_in(raw: object, at: Location) -> list[tuple[object, Location]]:
    """A lone value stands for a list of one."""
    if isinstance(raw, list):
        return [(item, at.inside(index)) for index, item in enumerate(raw)]
    return [] if raw is None else [(raw, at.alone(0))]


def _title(raw: object, *keys: str) -> str:
    if not isinstance(raw, dict):
        return widgets.as_typed(raw)
    typed = (match(key, raw) for key in keys)
    return next((widgets.as_typed(raw[key]) for key in typed if key and raw[key]), "")


def _row(form: Form, cls: type[Table], short_key: str, raw: object, at: Location) -> Control:
    title = _title(raw, short_key or "name", "base", "file")
    row = Control("row", title or "No name yet", at)
    row.is_open = row.id in form.opened
    if row.is_open:
        form.fill(row, cls, raw, short_key)
    return row


def table(form: Form, nested: Nested, control: Control) -> None:
    control.widget = "table"
    control.is_open = control.id in form.opened
    control.note = _title(control.value, nested.short) if nested.short else ""
    if control.is_open:
        form.fill(control, nested.cls, control.value, nested.short)


def tables(form: Form, nested: Nested, control: Control) -> None:
    control.widget = "rows"
    items = items_in(control.value, control.at)
    control.children = [_row(form, nested.cls, nested.short, raw, at) for raw, at in items]


def _entry_row(form: Form, cls: type[Entry], raw: object, at: Location) -> Control:
    if names_a_spreadsheet(raw):
        row = _row(form, SpreadsheetRows, "file", raw, at)
        row.note = "every row of this spreadsheet"
        return row
    entry, creature = form.file.entries.get(at.typed), form.file.creature
    is_any_kind = cls is Gear and entry is not None
    row = _row(form, form.game.lists[entry.LIST] if entry and is_any_kind else cls, "name", raw, at)
    if entry:
        row.label = entry.name if entry.name not in ("", "?") else row.label
        row.note, row.help = note_on(entry, form.catalog), text_of(entry, creature)
        row.figure = f"\u00d7 {entry.count}" if entry.count != 1 else ""
        lines = [one for one in creature.attacks if one.entry is entry] if creature else []
        if lines and lines[0].cells:
            row.figure = " / ".join(dict.fromkeys(filter(None, map(str, lines[0].cells))))
    for stray in (one for one in row.children if is_any_kind and one.widget == "stray"):
        if fold(stray.label) in ("count", "list"):  # a thing of any kind has these, in loot
            stray.widget, stray.holds, stray.label = "line", "number", as_heading(stray.label)
    return row


def _short_rows(form: Form, field: Key, raw: dict[str, object], at: Location) -> list[Control]:
    """Each of { Fight = 4, Lore = 2 }."""
    rows = []
    for name, value in raw.items():
        row = Control("short-row", name, at.inside(name))
        inner = Control("", f"{name}: {as_heading(field.name)}", row.at, value, is_required=True)
        row.head.append(widgets.plain(form, field.value_type, inner))
        rows.append(row)
    return rows


def _is_short(raw: object) -> bool:
    named = isinstance(raw, dict) and any(fold(key) in ("name", "base", "file") for key in raw)
    return isinstance(raw, dict) and not named


def _is_rated(form: Form, cls: type[Entry]) -> bool:
    """Whether the list prints by its short field, so that an entry is of no use without one."""
    rule = form.game.list_rule(cls.LIST)
    return bool(rule.short and rule.group_by and rule.short.value == rule.group_by.value)


def _is_only_a_name(key: Key, raw: object) -> bool:
    """A class or a race is one small picker, until more is said of it."""
    return (
        0 < key.in_form < widgets.FIRST_ROW
        and isinstance(raw, str | None)
        and not names_a_spreadsheet(raw)
    )


def entries(form: Form, key: Key, control: Control, holder: Entry | None) -> None:
    cls, raw = held_by(key), control.value
    control.offers = f"entries:{cls.LIST if cls else ''}"
    if _is_only_a_name(key, raw):
        control.widget, control.value, control.help = "pick", raw or "", ""
        return
    control.widget = "rows"
    short = form.context.short_fields.get(cls.LIST) if cls else None
    is_one = isinstance(key.value_type, OneEntry)
    for item, at in [(raw, control.at)] if is_one and raw else items_in(raw, control.at):
        if short and isinstance(item, dict) and _is_short(item):
            control.children += _short_rows(form, short, item, at)
        else:
            control.children.append(_entry_row(form, cls or Gear, item, at))
    if is_one:
        control.adds = "one"
    elif cls and short and (_is_short(raw) or (raw is None and _is_rated(form, cls))):
        given = raw.values() if isinstance(raw, dict) else ()
        lowest = form.game.list_rule(cls.LIST).start[-1:] if _is_rated(form, cls) else ()
        control.adds, control.holds = "by name", "number"
        control.hint = widgets.as_typed([*lowest, *given, 0][0])
    typed_here = {fold(row.label) for row in control.children}
    held = holder.lists().get(key.attribute, ()) if holder else ()
    inherited = [one.name for one in held if one.where.source.path != form.file.path]
    control.note = ", ".join(name for name in inherited if fold(name) not in typed_here)
