"""Checks that each entry of a list with labelled slots has the slot that its group names."""

from sheetgen.games.declared.working import Working
from sheetgen.names import counted, fold, match, series
from sheetgen.schema.entry import Entry
from sheetgen.schema.lists import ListRule
from sheetgen.schema.places import Where

SLOT_FULL = "slot-full"


def suits(group: str, label: str) -> bool:
    return fold(label).startswith(fold(group))


def _labels(rule: ListRule, working: Working) -> tuple[str, ...]:
    """Those of the slots that this hero has."""
    slots = rule.slots.value if rule.slots else ""
    if name := match(slots, working.builder.values):
        return rule.labels[: working.builder.values[name].marks[0] or None]
    return rule.labels[: int(slots) or None] if slots.isdecimal() else rule.labels


def _place(entry: Entry) -> Where:
    """A group that came from a pack is reported where the hero's file names the entry."""
    where = entry.at("group")
    return where if where.source is entry.where.source else entry.where


def _check_list(name: str, rule: ListRule, working: Working) -> None:
    builder, labels = working.builder, _labels(rule, working)
    free = list(labels)
    for entry in (one for one in builder.lists.get(name, ()) if one.group):
        group = entry.group
        if label := next((one for one in free if suits(group, one)), None):
            free.remove(label)
            continue
        groups = dict.fromkeys(f'"{one.partition(" (")[0]}"' for one in free)
        fix = f"Use {series(groups)}, or leave group out." if groups else "Leave group out."
        if any(suits(group, one) for one in rule.labels):
            has = counted(sum(suits(group, one) for one in labels), f"{group} slot")
            message = f"there is no room for {entry.name}: this hero has {has}"
            builder.flag("error", _place(entry), SLOT_FULL, message, fix)
        else:
            message = f"{name} has no slot called {group}"
            builder.report.error(_place(entry), "unknown-slot", message, fix)


def check_slots(working: Working) -> None:
    """Only a hero's sheet has slots: in a stat block every list is prose."""
    for name, rule in working.game.list_rules.items():
        if rule.show == "slots" and rule.labels and working.own.kind == "hero":
            _check_list(name, rule, working)
