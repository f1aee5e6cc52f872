"""Fills the templates for each part of a document."""

import re
from collections.abc import Sequence

from sheetgen.choices import PAPERS
from sheetgen.layout.contents import Part
from sheetgen.layout.pages import books, cards, gm, handout, hero
from sheetgen.layout.pages.scribe import FOR_PLAYERS, MONSTERS, Scribe, look_of
from sheetgen.layout.pieces import Deck, Flow, Look, Section, Setting
from sheetgen.layout.studio import Studio
from sheetgen.read.files import Encounter, Pack
from sheetgen.read.options import Options
from sheetgen.rules.model import Document

_PARTY = Look("#2b4a5e", "banner", "compass")


def _setting(studio: Studio, options: Options, part: Part) -> Setting:
    mono = options.theme == "mono"
    own_style = "cards" if part.is_cards else "sheet" if part.kind == "sheet" else "gm"
    names = ["base", own_style, "mono", "custom"] if mono else ["base", own_style, "custom"]
    language = re.sub(r"[^\w-]", "", studio.labels.tables["page"]["language"])
    styles = tuple(map(studio.style, names))
    return Setting(
        PAPERS[options.paper], mono, options.large_print, language, studio.folders, styles
    )


def _content(part: Part, document: Document, packs: Sequence[Pack], scribe: Scribe) -> Flow | Deck:
    encounter = document.file if isinstance(document.file, Encounter) else Encounter()
    players_title = encounter.players_title or str(scribe.labels["gm"]["players"])
    match part.kind:
        case "sheet":
            [own] = part.creatures
            return hero.sheet(scribe.of(own, look_of(own)), own)
        case "cards":
            return cards.players_deck(scribe, document.name, part.creatures, part.entries)
        case "handout":
            scribe = scribe.of(None, FOR_PLAYERS)
            return handout.handout(scribe, players_title, encounter.read_aloud, part.sightings)
        case "sighting cards":
            return cards.sightings_deck(scribe.of(None, FOR_PLAYERS), players_title, part.sightings)
        case "reference":
            return books.reference(scribe, document.catalog, packs)
        case "booklet" | "rulebook":
            scribe = scribe.of(None, MONSTERS._replace(emblem="book"))
            return books.booklet(scribe, document, part.creatures)
        case "overview":
            return gm.overview(scribe.of(None, _PARTY), document)
        case "encounter":
            return gm.encounter(scribe.of(None, MONSTERS._replace(emblem="swords")), document)
        case "stat blocks":
            return gm.monsters(scribe.of(None, MONSTERS), part.creatures)
        case "monster cards":
            return cards.monsters_deck(scribe, document, part.creatures)


def section(
    part: Part, document: Document, packs: Sequence[Pack], options: Options, studio: Studio
) -> Section:
    """`packs` are those whose rules of play stand on a reference page."""
    game = document.catalog.game
    look = Look(game.rules.accent, "book", "compass")
    scribe = Scribe(studio, options, game, look, is_for_the_gm=part.is_for_the_gm)
    return Section(_content(part, document, packs, scribe), _setting(studio, options, part))
