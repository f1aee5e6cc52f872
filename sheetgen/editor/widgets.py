"""Chooses the control for a key, by the type of its value."""

import os
import re

from sheetgen.authoring import toml_text
from sheetgen.dice import Die
from sheetgen.editor import entry_rows
from sheetgen.editor.controls import Control, Location
from sheetgen.names import fold, match
from sheetgen.problems import Report
from sheetgen.rules.creature import Creature
from sheetgen.schema.any_entries import AnyEntries
from sheetgen.schema.containers import Many, Named, Nested, Stats
from sheetgen.schema.creatures import CreatureEntry
from sheetgen.schema.entry import ILLUSTRATED_TEXT, TEXT, Entry, OneEntry
from sheetgen.schema.entry_lists import EntryList
from sheetgen.schema.layout import FILLINGS, Panel
from sheetgen.schema.look_ups import OnScale
from sheetgen.schema.pictures import PICTURE
from sheetgen.schema.tables import Key, Table, ValueType
from sheetgen.schema.value_types import (
    Colour,
    Flag,
    Name,
    OneDie,
    Reference,
    Text,
    Word,
    as_number,
)
lazy from sheetgen.editor.forms import Form

_FOR_A_FILE = re.compile(r",? in Markdown(, with any pictures)?|: see `.*`|, as in [{\[].*[}\]]")
FIRST_ROW = 10  # keys whose `in_form` is below this stand side by side
NARROW = ("line", "choice", "pick", "flag", "colour")
"""The widgets that can stand side by side."""


def as_typed(raw: object) -> str:
    if raw is None or isinstance(raw, str):
        return raw or ""
    return toml_text.inline(raw)


def _offers(value_type: ValueType) -> str:
    if isinstance(value_type, Reference):
        return f"files:{','.join(value_type.kinds)}" if value_type.kinds else ""
    return (
        f"names:{value_type.section}" if isinstance(value_type, Name) and value_type.section else ""
    )


def _read(form: Form, value_type: ValueType, raw: object) -> object:
    """The value as the game reads it, or None."""
    quiet = form.game.context(Report()) if raw is not None else None
    return quiet and quiet.read(value_type, raw, form.game.source.top)


def _options_of(form: Form, word: Word) -> list[tuple[object, str]]:
    return [(one, one[:1].upper() + one[1:]) for one in word.choices(form.context)]


def _as_a_choice(control: Control, options: list[tuple[object, str]], chosen: object) -> None:
    """What is typed stays among the choices, even if it is wrong."""
    raw, control.widget = control.value, "choice"
    control.value = raw if chosen is None else chosen
    is_other = control.value is not None and control.value not in [one for one, _ in options]
    control.options = [*options, (control.value, as_typed(raw))] if is_other else options


def plain(form: Form, value_type: ValueType, control: Control) -> Control:
    """For a value that holds no others. `control.value` is as it is in the file."""
    core, raw = value_type.core, control.value
    if isinstance(core, Flag):
        control.widget, control.value = "flag", _read(form, core, raw)
    elif isinstance(core, Word):
        _as_a_choice(control, _options_of(form, core), _read(form, core, raw))
    elif isinstance(core, OnScale):
        scale = [(number, word) for word, number in core.numbers.items()]
        _as_a_choice(control, list(scale), _read(form, core, raw))
    elif isinstance(core, Colour):
        control.widget, control.value = "colour", _read(form, core, raw)
    else:
        is_long = core is TEXT or core is ILLUSTRATED_TEXT or "\n" in as_typed(raw)
        control.offers, control.value = _offers(core), as_typed(raw)
        control.widget = "pick" if control.offers else "text" if is_long else "line"
        control.holds = (
            "number" if core.takes_numbers else "text" if isinstance(core, Text) else "toml"
        )
        control.takes_pictures = core is ILLUSTRATED_TEXT
        if control.offers == "names:icons" and raw:
            control.drawing = f"drawing/icon/{fold(str(raw))}"
    return control


def _stat(form: Form, name: str, at: Location, raw: object, entry: Entry | None) -> Control:
    value_type = form.context.stat_types[name]
    rule = form.game.rules.stats[form.game.stat_names.index(name)]
    own = _read(form, value_type, raw)
    creature = form.file.creature if len(at.path) == 2 else None
    inherited = entry.stats.get(name) if isinstance(entry, CreatureEntry) else None
    amount = own if raw is not None else inherited.value if inherited else rule.default
    control = Control("stat", rule.heading, at, as_typed(raw), rule.hint, holds="number")
    control.hint = "" if amount is None else str(amount)
    if isinstance(value_type, OneDie):
        scale = [Die(faces, value_type.scale) for faces in value_type.scale if faces]
        die = amount if isinstance(amount, Die) else None
        near = [die.stepped(-1), die.stepped(1)] if die and die.faces else [None, scale[0]]
        control.widget, control.hint = "die", str(die) if die else "?"
        control.drawing = f"drawing/die/{die.faces if die else 0}"
        steps = [f"d{one.faces}" if one and one.faces and one != die else None for one in near]
        control.options = list(zip(steps, ("Lower", "Raise"), strict=True))
    else:
        number = as_number(amount) or 0
        control.options = [(number - 1, "Lower"), (number + 1, "Raise")]
    if creature and creature.values[name].amount not in (amount, None):
        control.figure = f"{creature.values[name]} with modifiers"
    return control


def _stats(form: Form, control: Control, entry: Entry | None) -> None:
    given = control.value if isinstance(control.value, dict) else {}
    control.widget = "stats"
    has_races = form.document.kind == "hero"
    control.help = form.game.list_rule("races").text if has_races else ""
    for name in form.game.stat_names:
        typed = match(name, given) or name
        control.head.append(_stat(form, name, control.at.inside(typed), given.get(typed), entry))
    control.children = [
        Control("stray", name, control.at.inside(name), as_typed(value))
        for name, value in given.items()
        if not match(name, form.game.stat_names)
    ]


def _title(form: Form, typed: str) -> str:
    """A creature's name, in place of the path of its file."""
    path = os.path.normpath(form.file.path.parent / typed)
    found = (one for one in form.document.subjects if str(one.definition.where.source.path) == path)
    return next((one.name for one in found), typed)


def _several(form: Form, many: Many, control: Control) -> None:
    item, items = many.item.core, entry_rows.items_in(control.value, control.at)
    if isinstance(item, Word):
        control.widget = "ticks"
        control.options = _options_of(form, item)
        words = [str(word) for word, _ in control.options]
        control.value = [match(str(raw), words) or raw for raw, _ in items]
    elif isinstance(item, Nested):
        entry_rows.tables(form, item, control)
    elif isinstance(item, Text):
        control.widget, control.offers = "words", _offers(item)
        control.children = [Control("word", _title(form, as_typed(raw)), at) for raw, at in items]
    else:
        plain(form, many, control)


def _by_name(form: Form, named: Named, control: Control) -> None:
    if not isinstance(control.value, dict | None):
        plain(form, named, control)
        return
    control.widget, control.offers = "named", f"names:{named.section}" if named.section else ""
    control.holds = "number" if named.value.takes_numbers else "text"
    for name, raw in (control.value or {}).items():
        control.children.append(
            plain(form, named.value, Control("", name, control.at.inside(name), raw))
        )


def panels_to_fill(creature: Creature) -> list[Panel]:
    panels = creature.panels if creature.kind == "hero" else []
    return [one for one in panels if one.labels or one.checklist]


def _labels_and_boxes(panel: Panel, control: Control) -> None:
    rows = control.value if isinstance(control.value, dict) else {}
    for label in (*panel.labels, *panel.checklist):
        typed = match(label, rows) or label
        row = Control("flag", label, control.at.inside(typed), rows.get(typed))
        if label in panel.labels:
            row.widget, row.value, row.holds = "line", as_typed(row.value), "toml"
        control.children.append(row)


def _fillings(form: Form, creature: Creature, control: Control) -> None:
    given = control.value if isinstance(control.value, dict) else {}
    control.widget, control.label, control.help = "group", "On the sheet", ""
    for panel in panels_to_fill(creature):
        name = match(panel.name, given) or panel.name
        one = Control(
            "group", panel.heading or panel.name, control.at.inside(name), given.get(name)
        )
        is_a_table = isinstance(one.value, dict) or (panel.labels and one.value is None)
        if panel.checklist and not is_a_table:
            _several(form, Many(Word(*panel.checklist)), one)
        else:
            _labels_and_boxes(panel, one)
        control.children.append(one)


def _picture(control: Control, beside: str) -> None:
    """Its value becomes its file, the file that names it, its face in percent, and its zoom."""
    raw = control.value
    table = {fold(key): one for key, one in raw.items()} if isinstance(raw, dict) else {"file": raw}
    face = table.get("face")
    across, down = face if isinstance(face, list) and len(face) == 2 else (50, 35)
    control.widget, control.help = "picture", ""
    control.value = table.get("file") and {
        "file": str(table["file"]),
        "beside": beside,
        "across": as_number(across) or 0,
        "down": as_number(down) or 0,
        "zoom": as_number(table.get("zoom")) or 1,
    }


def _help(key: Key, label: str) -> str:
    """What the key is for, without what only a file or a terminal needs."""
    words = key.help or _FOR_A_FILE.sub("", key.about)
    if key.value_type.core is ILLUSTRATED_TEXT:
        words += " *Stars* make italics, **two** make bold, and - starts a list."
    return "" if fold(words.rstrip(".")) in (fold(label), fold(key.name)) else words


def _hint(key: Key, entry: Entry | None) -> str:
    """What it inherits, or else its default."""
    own = entry.typed() | dict(entry.fields) if entry else {}
    value = own.get(key.attribute or key.name, key.default)
    if isinstance(value, bool):
        return "yes" if value else ""
    return "" if isinstance(value, tuple | dict | Table | None) else str(value)


def for_key(
    form: Form, key: Key, label: str, at: Location, raw: object, entry: Entry | None
) -> Control:
    """`entry` is the one that has this key, in full."""
    core, creature = key.value_type.core, form.file.creature
    control = Control("", label, at, raw, _help(key, label), _hint(key, entry))
    control.is_required, is_short = key.required, 0 < key.in_form < FIRST_ROW
    control.budget = creature.budgets.get(key.name) if creature and len(at.path) == 1 else None
    if isinstance(core, Stats):
        _stats(form, control, entry)
    elif isinstance(core, EntryList | OneEntry | AnyEntries):
        entry_rows.entries(form, key, control, entry)
    elif core is PICTURE:
        _picture(control, form.file.name)
    elif core is FILLINGS and creature and panels_to_fill(creature):
        _fillings(form, creature, control)
    elif isinstance(core, Many):
        _several(form, core, control)
    elif isinstance(core, Named):
        _by_name(form, core, control)
        control.offers = "marks" if key.attribute == "spent" else control.offers
    elif isinstance(core, Nested):
        entry_rows.table(form, core, control)
    else:
        plain(form, key.value_type, control)
        if control.widget == "text" and is_short and "\n" not in as_typed(raw):
            control.widget = "line"
        if key.attribute == "group" and entry and (slots := form.game.list_rule(entry.LIST).labels):
            control.label, control.value = "Slot", raw
            _as_a_choice(control, [(one, one) for one in dict.fromkeys(slots)], raw)
        if key.attribute == "base" and entry:
            control.widget, control.offers = "pick", f"names:{entry.LIST}"
    return control
