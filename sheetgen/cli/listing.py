"""A catalog as text."""

import shutil
import textwrap
from collections.abc import Iterator, Sequence

from sheetgen.names import match, series
from sheetgen.read.catalog import Catalog
from sheetgen.read.loader import Loader
from sheetgen.read.source import COMMAND_LINE
from sheetgen.schema import entries as e
from sheetgen.schema.classes import HeroClass

_GROUPS = {
    "gear": ("weapons", "armor", "shields", "magic_items", "gear"),
    "armor": ("armor", "shields"),
    "traits": ("traits", "flaws", "hooks"),
    "skills": ("combat_skills", "skills"),
}


def catalog_for(system: str | None, packs: Sequence[str]) -> Catalog:
    loader = Loader()
    return loader.named(system, loader.with_starter(system, packs))


def _facts(entry: e.Entry, catalog: Catalog) -> Iterator[str]:
    word = catalog.game.rules.rank_label.lower()
    if isinstance(entry, e.Ability):
        yield from (
            entry.class_name,
            f"{word} {entry.rank}" if word and entry.rank else "",
            entry.cost,
        )
    elif isinstance(entry, e.Monster):
        yield from (
            "NPC" if entry.kind == "npc" else f"{word} {entry.rank}" if word else "",
            entry.type,
        )
    elif isinstance(entry, HeroClass):
        yield from (skill.value for skill in entry.combat_skills)
    elif isinstance(entry, e.Race):
        yield from (trait.label for trait in entry.traits)
    yield from (getattr(entry, key, "") for key in ("skill", "stat", "group"))
    if (bonus := getattr(entry, "bonus", None)) is not None:
        yield f"bonus {bonus:+}"
    yield "two hands" if getattr(entry, "hands", 1) == 2 else ""
    yield from (f"{name} {by.value:+}" for name, by in entry.modifiers.items())
    yield from (f"{name} {value}" for name, value in entry.fields.items())


def _entry(entry: e.Entry, catalog: Catalog) -> Iterator[str]:
    facts = ", ".join(filter(None, _facts(entry, catalog)))
    packs = (pack for pack in catalog.packs if pack.where.source is entry.where.source)
    mark = "".join(f" [{pack.name}{', unofficial' * pack.unofficial}]" for pack in packs)
    yield f"  {entry.name}{f' ({facts})' if facts else ''}{mark}"
    text = entry.text or getattr(entry, "description", "")
    width = min(100, shutil.get_terminal_size().columns)
    yield from textwrap.wrap(text, width, initial_indent="      ", subsequent_indent="      ")


def _is_wanted(entry: e.Entry, owner: HeroClass | None, rank: int | None) -> bool:
    if rank is not None and (
        getattr(entry, "rank", None) != rank or getattr(entry, "kind", "") == "npc"
    ):
        return False
    if owner and isinstance(entry, e.Ability):
        return entry.identity in (ability.identity for ability in owner.abilities)
    if owner and isinstance(entry, e.CombatSkill):
        legal = [name for name, _ in (*owner.combat_skills, *owner.combat_choices)]
        return bool(match(entry.name, legal))
    return not (owner and isinstance(entry, HeroClass)) or entry.name == owner.name


def _training(owner: HeroClass) -> Iterator[str]:
    if owner.combat_skills:
        yield f"Always trained in: {series([name for name, _ in owner.combat_skills], 'and')}"
    if owner.learnable:
        names = [
            f"{one.name} (after {one.needs})" if one.needs else one.name for one in owner.learnable
        ]
        yield f"May learn ({owner.combat_count} at first): {series(names)}"


def lines(
    catalog: Catalog, what: str | None, class_name: str | None, rank: int | None
) -> Iterator[str]:
    if what is None:
        for section, entries in catalog.sections.items():
            if entries and section != "rules":
                yield f"{len(entries):5} {section.replace('_', ' ')}"
        yield "Name one to see it, as in: sheetgen list classes"
        return
    owner = catalog.need(HeroClass, class_name, COMMAND_LINE) if class_name else None
    owner = catalog.complete(owner) if owner else None
    catalog.report.stop_if_failed()
    is_empty = True
    for section in _GROUPS.get(what, [what.replace("-", "_")]):
        if wanted := [
            one for one in catalog.sections[section].values() if _is_wanted(one, owner, rank)
        ]:
            is_empty = False
            yield section.replace("_", " ").capitalize()
            yield from (line for entry in wanted for line in _entry(entry, catalog))
    if is_empty:
        yield "There are none."
    if owner and rank is None and what in ("abilities", "classes", "skills", "combat-skills"):
        yield from _training(owner)
