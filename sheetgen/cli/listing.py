"""A catalog as text."""

import textwrap
from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from sheetgen import resources
from sheetgen.choices import GAMES
from sheetgen.cli.terminal import line_width
from sheetgen.games.bundled import BUNDLED, new_loader
from sheetgen.names import match, suggest
from sheetgen.read.catalog import Catalog
from sheetgen.rules.creature import has_rank
from sheetgen.rules.fields import as_value
from sheetgen.schema import entries as e
from sheetgen.schema.classes import HeroClass
from sheetgen.schema.creatures import Monster
from sheetgen.schema.entry import Entry
from sheetgen.schema.game import Game
from sheetgen.schema.places import COMMAND_LINE

_GROUPS = {
    "gear": ("weapons", "armor", "shields", "magic_items", "gear"),
    "armor": ("armor", "shields"),
    "traits": ("traits", "flaws", "hooks"),
    "skills": ("combat_skills", "skills"),
}


def catalog_for(system: str | None, packs: Sequence[str], templates: Path | None) -> Catalog:
    loader = new_loader(templates)
    return loader.named(system, loader.with_bundled_packs(system, packs))


def _rank_of(entry: Entry, game: Game) -> int | None:
    if isinstance(entry, Monster):
        return entry.rank if has_rank(entry, game) else None
    return entry.rank if isinstance(entry, e.Ability) else None


def _facts(entry: Entry, catalog: Catalog) -> Iterator[str]:
    word = catalog.game.rules.rank_label.lower()
    yield entry.class_name
    if isinstance(entry, Monster) and entry.kind == "npc":
        yield "NPC"
    elif word and (rank := _rank_of(entry, catalog.game)) is not None:
        yield f"{word} {rank}"
    yield from (*entry.facts(), entry.price, entry.weight)
    for name, ((way, amount), _) in entry.modifiers.items():
        if way != "add":
            yield f"{name} {way.replace('_', ' ')} {amount}"
        else:
            yield f"{name} {amount:+}" if isinstance(amount, int) else f"{name} + ({amount})"
    for name, given in entry.fields.items():
        value = as_value(catalog.game.fields[entry.LIST][name], given)
        yield name if given is True else f"{name} {value}"


def entry_lines(entry: Entry, catalog: Catalog) -> Iterator[str]:
    facts = ", ".join(filter(None, _facts(entry, catalog)))
    packs = (pack for pack in catalog.packs if pack.where.source is entry.where.source)
    mark = "".join(
        f" [{pack.name}, unofficial]" if pack.unofficial else f" [{pack.name}]" for pack in packs
    )
    yield f"  {entry.name}{f' ({facts})' if facts else ''}{mark}"
    text = entry.text or (entry.description if isinstance(entry, Monster) else "")
    yield from textwrap.wrap(
        text, line_width(), initial_indent="      ", subsequent_indent="      "
    )


def _is_wanted(entry: Entry, owner: HeroClass | None, rank: int | None, game: Game) -> bool:
    if rank is not None and _rank_of(entry, game) != rank:
        return False
    return owner is None or owner.allows(entry)


def _list_named(typed: str, catalog: Catalog) -> str:
    if name := match(typed, catalog.sections):
        return name
    known = (*catalog.sections, "games", *resources.DRAWING_FOLDERS)
    advice = suggest(typed, [name.replace("_", "-") for name in known])
    raise click.BadParameter(f"{catalog.game.id} has no list {typed}. {advice}", param_hint="WHAT")


def _list_lines(
    catalog: Catalog, what: str, class_name: str | None, rank: int | None
) -> Iterator[str]:
    owner = catalog.need(HeroClass, class_name, COMMAND_LINE) if class_name else None
    owner = catalog.complete(owner) if owner else None
    catalog.report.stop_if_failed()
    is_empty = True
    for section in _GROUPS.get(what, [what]):
        if wanted := [
            one
            for one in catalog.sections.get(section, {}).values()
            if _is_wanted(one, owner, rank, catalog.game)
        ]:
            is_empty = False
            yield section.replace("_", " ").capitalize()
            yield from (line for entry in wanted for line in entry_lines(entry, catalog))
    if is_empty:
        yield "There are none."
    if owner and rank is None and what in ("abilities", "classes", "skills", "combat_skills"):
        yield from owner.advice()


def lines(
    catalog: Catalog,
    what: str | None,
    class_name: str | None,
    rank: int | None,
    templates: Path | None,
) -> Iterator[str]:
    if what is None:
        for section, entries in catalog.sections.items():
            if entries and section != "rules":
                yield f"{len(entries):5} {section.replace('_', ' ')}"
        yield "Name one to see it, as in: sheetgen list classes"
    elif match(what, ["games"]):
        yield from (f"{name:8}{BUNDLED.game(name).rules.description}" for name in GAMES)
    elif kind := match(what, resources.DRAWING_FOLDERS):
        names = sorted(resources.drawings(resources.template_folders(templates), kind))
        yield from textwrap.wrap("  ".join(names), line_width(), break_on_hyphens=False)
    else:
        yield from _list_lines(catalog, _list_named(what, catalog), class_name, rank)
