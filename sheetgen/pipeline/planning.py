"""What goes into one file, before any template is filled. `check` goes this far too."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from sheetgen import limits
from sheetgen.choices import PAPERS
from sheetgen.games.bundled import calculator_for
from sheetgen.layout.card_grid import Grid
from sheetgen.names import series
from sheetgen.pages.contents import Part, parts_of
from sheetgen.pipeline.targets import Printout, Target
from sheetgen.problems import Spot, fail
from sheetgen.rules.creature import Document
from sheetgen.rules.derive import blank
from sheetgen.rules.fields import with_cards
from sheetgen.schema.files import Pack
from sheetgen.schema.options import Options


class Planned(NamedTuple):
    item: Printout
    parts: Sequence[Part]
    packs: Sequence[Pack]  # for its reference page, which serves all the items of its game


def _with_monsters_together(items: Sequence[Printout]) -> list[Printout]:
    """Monsters' own files, when merged, share pages as an encounter's do."""
    joined: list[Printout] = []
    for one in items:
        if joined and _can_share_pages(joined[-1], one):
            last = joined[-1]
            creatures = [*last.creatures, *one.creatures]
            document = replace(last.document, creatures=creatures)
            joined[-1] = last._replace(
                document=document, creatures=creatures, concealed=last.concealed | one.concealed
            )
        else:
            joined.append(one)
    return joined


def _can_share_pages(first: Printout, second: Printout) -> bool:
    return (
        {first.document.kind, second.document.kind} <= {"monster", "npc"}
        and first.document.system == second.document.system
        and first.options.with_defaults() == second.options.with_defaults()
    )


def _parts(one: Printout) -> list[Part]:
    creatures = one.creatures
    if one.document.kind == "system" and not creatures and not one.options.players:
        catalog = one.document.catalog
        creatures = [blank(catalog, calculator_for(catalog), None)]
    parts = parts_of(one.document, creatures, one.options, one.concealed)
    _check_how_many(one, parts)
    if any(part.is_cards for part in parts):
        _check_card_size(one.options)
    return parts


def _check_how_many(one: Printout, parts: Sequence[Part]) -> None:
    for part in parts:
        held = [entry for hero in part.creatures for entry in with_cards(hero)]
        cards = (*part.entries, *held, *(creature.definition for creature in part.creatures))
        count = sum(entry.copies or 1 for entry in cards) if part.is_cards else len(part.figures)
        if count > limits.CUT_OUTS:
            message = (
                f"this asks for {count:,} things to cut out, and the limit is {limits.CUT_OUTS:,}"
            )
            fail(
                Spot(str(one.source)), "limit", message, "Ask for fewer copies, or split the file."
            )


def _with_handouts_together(planned: Sequence[Planned]) -> list[Planned]:
    """They share the pages of the first that is printed in the same way."""
    joined: list[Planned] = []
    shared: dict[str, list[Document]] = {}
    for one in planned:
        parts = list(one.parts)
        if parts and parts[0].kind == "handouts":
            documents = shared.setdefault(repr(one.item.options.with_defaults()), [])
            documents += parts[0].documents
            parts[:1] = [parts[0]._replace(documents=documents)] if len(documents) == 1 else []
        joined.append(one._replace(parts=parts))
    return joined


def _check_card_size(options: Options) -> None:
    grid = Grid(PAPERS[options.paper], options.card_size, options.bleed, options.backs == "fold")
    if grid.turned_if_better().slots:
        return
    (width, height), (most_across, most_down) = grid.cell, grid.room
    extras = [word for word, has in (("its back", grid.folds), ("its bleed", grid.bleed)) if has]
    card = f"a card with {series(extras, 'and')}" if extras else "a card"
    message = f"{card} is {width:g} x {height:g} mm, which does not fit"
    message += f" the {most_across:g} x {most_down:g} mm that the paper can print"
    place = options.places.get("card_size") or options.places.get("backs") or Spot()
    fail(place, "card-size", message, "Choose a smaller card size.")


def _check_one_audience(target: Target, planned: Sequence[Planned]) -> None:
    handouts = [one.item for one in planned if one.item.options.players and one.parts]
    secrets = [one.item for one in planned if any(part.is_for_the_gm for part in one.parts)]
    if handouts and secrets:
        message = f"{handouts[0].source} prints for the players and {secrets[0].source} for the GM"
        fix = "Build them to separate files, or add --players or --no-players for all of them."
        fail(
            Spot(str(target.path)), "mixed-audience", f"{message}, so they cannot share a file", fix
        )


def _check_not_empty(target: Target, planned: Sequence[Planned]) -> None:
    if any(one.parts for one in planned):
        return
    source, document, options, *_ = target.items[0]
    what = f" as {series(options.only)}" if options.only else ""
    whom = " for players" if options.players else ""
    message = f"this {document.kind} has nothing to print{what}{whom}"
    place = options.places.get("only") or options.places.get("players")
    spot = place.spot() if place else Spot()
    fail(spot if spot.file else Spot(str(source)), "nothing-to-print", message)


def plan(target: Target) -> list[Planned]:
    packs: dict[str, dict[Pack, None]] = {}
    for one in target.items:
        packs.setdefault(one.document.system, {}).update(dict.fromkeys(one.document.packs))
    planned, referenced = [], set[str]()
    for one in _with_monsters_together(target.items):
        system, parts = one.document.system, _parts(one)
        if system in referenced:
            parts = [part for part in parts if part.kind != "reference"]
        elif any(part.kind == "reference" for part in parts):
            referenced.add(system)
        planned.append(Planned(one, parts, list(packs[system])))
    _check_one_audience(target, planned)
    _check_not_empty(target, planned)
    return _with_handouts_together(planned)
