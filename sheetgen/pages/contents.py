"""Decides what a document prints, in order, and whether each part is for the players or the GM."""

from collections.abc import Container, Iterator, Sequence
from typing import Literal, NamedTuple, get_args

from sheetgen.choices import PROPS
from sheetgen.pages.audience import (
    Sighting,
    as_its_player_knows,
    disguise_of,
    sighting_of,
    without_details,
)
from sheetgen.pages.figures import OnTheTable, on_the_table
from sheetgen.pages.likenesses import icon_in
from sheetgen.read.paths import path_of
from sheetgen.rules.creature import Creature, Document
from sheetgen.rules.fields import has_card, with_cards
from sheetgen.schema.entry import Entry
from sheetgen.schema.files import Encounter, Pack
from sheetgen.schema.options import Options

type PlayersPart = Literal[
    "sheet", "cards", "sightings", "sighting cards", "rulebook", "reference", "handouts", "props"
]
type GMsPart = Literal["overview", "encounter", "booklet", "stat blocks", "monster cards"]

_USUAL = ("overview", "sheet", "cards")
_THINGS = ("abilities", "magic_items", "weapons", "armor", "shields", "gear", "conditions")


class Part(NamedTuple):
    """Some pages with one audience. A players' part holds only what `audience` lets them know."""

    kind: PlayersPart | GMsPart
    creatures: Sequence[Creature] = ()
    entries: Sequence[Entry] = ()
    sightings: Sequence[Sighting] = ()
    documents: Sequence[Document] = ()  # handouts that share pages
    props: str = ""  # "standees", "tokens" or "tents"
    figures: Sequence[OnTheTable] = ()

    @property
    def is_for_the_gm(self) -> bool:
        return self.kind in get_args(GMsPart.__value__)

    @property
    def is_cards(self) -> bool:
        return self.kind.endswith("cards")


def _pack_entries(document: Document) -> list[Entry]:
    """Each thing that can be handed over, and any other entry that has something to say."""
    if not isinstance(document.file, Pack):
        return []
    others = [
        name for name in document.catalog.sections if name not in (*_THINGS, "classes", "monsters")
    ]
    return [
        entry
        for section in (*_THINGS, *others)
        for entry in document.catalog.defined_in(document.file, section)
        if section in _THINGS
        or entry.text
        or entry.modifiers
        or has_card(entry, document.catalog.game)
    ]


def _is_wanted_as_a_card(entry: Entry) -> bool:
    return entry.card is not False and entry.copies != 0


def _loose_entries(document: Document, options: Options) -> list[Entry]:
    """Those that get cards, and belong to no hero. Loot is a secret until it is found."""
    is_asked_for, entries = "cards" in options.only, []
    if document.kind == "encounter" and not options.players:
        entries = without_details([*document.things, *document.cards])
    elif is_asked_for and document.kind == "handout":
        entries = without_details(document.things)
    elif is_asked_for:
        entries = _pack_entries(document)
    return list(filter(_is_wanted_as_a_card, entries))


def _has_details(document: Document) -> bool:
    pack, catalog = document.file, document.catalog
    return isinstance(pack, Pack) and any(
        one.details for section in catalog.sections for one in catalog.defined_in(pack, section)
    )


def _sighting(creature: Creature) -> Sighting | None:
    """One that is only a name has the icon in that name, as a disguise must too."""
    seen = sighting_of(creature.definition)
    is_a_person = creature.kind != "monster" and not disguise_of(creature.definition)
    if seen and not (seen.description or seen.portrait or seen.icon or is_a_person):
        return seen._replace(icon=icon_in(seen.name))
    return seen


def _sightings(creatures: Sequence[Creature]) -> list[Sighting]:
    """Each once, so that their number tells nothing."""
    distinct: dict[object, Sighting] = {}
    for seen in filter(None, map(_sighting, creatures)):
        picture = path_of(seen.portrait.file) if seen.portrait else None
        distinct.setdefault((seen.name, seen.description, picture), seen)
    return list(distinct.values())


def _pages(document: Document, heroes: list[Creature], others: list[Creature]) -> Iterator[Part]:
    if document.kind == "encounter":
        yield Part("encounter", others)
    elif document.kind == "pack":
        yield Part("booklet" if others or _has_details(document) else "rulebook", others)
    else:
        yield from (Part("sheet", [hero]) for hero in heroes)
        if others:
            yield Part("stat blocks", others)


def _handout(document: Document, creatures: Sequence[Creature]) -> Iterator[Part]:
    sightings = _sightings(creatures)
    if sightings or (isinstance(document.file, Encounter) and document.file.read_aloud):
        yield Part("sightings", sightings=sightings)


def _cards(
    document: Document, heroes: list[Creature], others: list[Creature], options: Options
) -> Iterator[Part]:
    """Heroes have cards as a rule; monsters and packs only when cards are asked for."""
    is_asked_for = "cards" in options.only
    heroes = [hero for hero in heroes if hero.name]
    entries = _loose_entries(document, options)
    has_any = any(map(with_cards, heroes))
    if entries or has_any or (heroes and is_asked_for):
        yield Part("cards", heroes, entries)
    if is_asked_for and options.players and (sightings := _sightings(others)):
        yield Part("sighting cards", sightings=sightings)
    elif not options.players:
        asking = [one for one in others if is_asked_for or has_card(one.definition, one.game)]
        if wanted := [one for one in asking if _is_wanted_as_a_card(one.definition)]:
            yield Part("monster cards", wanted)


def parts_of(
    document: Document,
    creatures: Sequence[Creature],
    options: Options,
    concealed: Container[Creature] = (),
) -> list[Part]:
    """`creatures` are those whose own sheets and cards are wanted.

    `concealed` are any of them that some other file keeps from the players.
    """
    in_sight = [one for one in creatures if one not in concealed]
    creatures = in_sight if options.players else creatures
    if options.players and document.kind in ("monster", "npc") and not _sightings(creatures):
        return []  # even a page of rules would give it away, by its file's name
    wanted = options.only or (("sheet",) if options.players else _USUAL)
    heroes = [as_its_player_knows(one) for one in creatures if one.kind == "hero"]
    others = [one for one in creatures if one.kind != "hero"]
    parts: list[Part] = []
    if "overview" in wanted and document.kind == "party" and not options.players:
        parts.append(Part("overview", document.members))
    if "sheet" in wanted and document.kind == "handout":
        parts.append(Part("handouts", documents=[document]))
    elif "sheet" in wanted:
        parts += (
            _handout(document, creatures) if options.players else _pages(document, heroes, others)
        )
    if "cards" in wanted:
        parts += _cards(document, heroes, others, options)
    for name in (one for one in PROPS if one in wanted):
        if figures := on_the_table(document, in_sight):
            parts.append(Part("props", props=name, figures=figures))
    if "reference" in wanted:
        parts.append(Part("reference"))
    return parts
