"""Makes the tables of a game whose system file declares lists of its own."""

from collections.abc import Mapping

from sheetgen.schema.classes import HeroClass
from sheetgen.schema.creatures import Monster
from sheetgen.schema.entries import ListEntry
from sheetgen.schema.entry_lists import entries
from sheetgen.schema.files import Content, Hero, MonsterFile, Pack
from sheetgen.schema.lists import ListRule
from sheetgen.schema.tables import OwnTables, Table

_HOLDERS: Mapping[type[Table], tuple[str, ...]] = {
    Hero: ("hero",),
    Monster: ("monster", "npc"),
    MonsterFile: ("monster", "npc"),
    HeroClass: ("hero",),
    Content: (),
    Pack: (),
}
"""Each table that can hold lists, with the kinds of creature whose lists it holds, if not all."""


def attribute_for(list_name: str) -> str:
    """No name that a game chooses can be that of a method."""
    return f"list of {list_name}"


def tables_with(lists: Mapping[str, ListRule]) -> OwnTables:
    kinds_of_entry = {name: type(name, (ListEntry,), {"LIST": name}) for name in lists}
    tables: dict[type[Table], type[Table]] = {}
    for holder, kinds in _HOLDERS.items() if lists else ():
        in_form = 65 if holder is HeroClass else 22
        keys = {
            attribute_for(name): entries(
                kinds_of_entry[name], rule.heading or name, name=name, in_form=in_form
            )
            for name, rule in lists.items()
            if not kinds or set(kinds) & set(rule.kinds)
        }
        parents = (tables[Monster], holder) if holder is MonsterFile else (holder,)
        tables[holder] = type(holder.__name__, parents, keys)
    return tables
