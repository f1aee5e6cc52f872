"""Fills the templates for each part of a document."""

import re
from collections.abc import Sequence

from markupsafe import Markup, escape

from sheetgen.choices import PAPERS
from sheetgen.drawing.shapes import Look
from sheetgen.games.bundled import calculator_for
from sheetgen.pages import booklet, cards, gm, handouts, props, reference, sheet, sightings
from sheetgen.pages.contents import Part
from sheetgen.pages.context import FOR_PLAYERS, MONSTERS, PageContext, look_of
from sheetgen.pages.pieces import BODY, CLASSES, STYLE, Band, Content, Piece, Section, Setting
from sheetgen.pages.styles import CARD_STYLES, GM_STYLES, HANDOUT_STYLES, PROP_STYLES, SHEET_STYLES
from sheetgen.pages.template_loader import TemplateLoader
from sheetgen.rules.creature import Document
from sheetgen.rules.derive import with_bands
from sheetgen.schema.files import Encounter, Pack
from sheetgen.schema.game import Game
from sheetgen.schema.options import Options

_PARTY = Look("#2b4a5e", "banner", "compass")


def _style_sheets(part: Part) -> tuple[str, ...]:
    if part.is_cards:
        return CARD_STYLES
    own = {"sheet": SHEET_STYLES, "handouts": HANDOUT_STYLES, "props": PROP_STYLES}
    return own.get(part.kind, GM_STYLES)


def _setting(templates: TemplateLoader, options: Options, part: Part) -> Setting:
    mono = options.theme == "mono"
    own = _style_sheets(part)
    styles = templates.styles(*own, "mono") if mono else templates.styles(*own)
    language = re.sub(r"[^\w-]", "", templates.labels.tables["page"]["language"])
    classes, body = Markup(CLASSES), Markup(BODY)
    return Setting(
        PAPERS[options.paper],
        mono,
        options.large_print,
        language,
        str(templates.macro("frames", "document", language, classes, Markup(STYLE), body)),
        str(templates.macro("frames", "piece", classes, body)),
        str(templates.macro("frames", "run_of_text", body)),
        templates.folders,
        styles.sheets,
        styles.has_own_backgrounds,
    )


def _content(
    part: Part, document: Document, packs: Sequence[Pack], context: PageContext
) -> Content:
    encounter = document.file if isinstance(document.file, Encounter) else Encounter()
    players_title = encounter.players_title or str(context.labels["gm"]["players"])
    match part.kind:
        case "sheet":
            [own] = part.creatures
            return sheet.sheet(context.of(own, look_of(own)), own)
        case "cards":
            loot = encounter.players_title or str(context.labels["things"]["loot"])
            owner = loot if document.kind == "encounter" else document.name
            entries = with_bands(part.entries, document.catalog, calculator_for(document.catalog))
            return cards.players_deck(context, owner, part.creatures, entries)
        case "sightings":
            context = context.of(None, FOR_PLAYERS)
            return sightings.sightings_page(context, players_title, encounter, part.sightings)
        case "handouts":
            return handouts.handouts(context, part.documents)
        case "props":
            is_players_own = document.kind in ("hero", "party")
            owner = document.name if is_players_own else encounter.players_title
            return props.props(context, part.props, owner, part.figures)
        case "sighting cards":
            return cards.sightings_deck(
                context.of(None, FOR_PLAYERS), players_title, part.sightings
            )
        case "reference":
            return reference.reference(context, document.catalog, packs)
        case "booklet" | "rulebook":
            context = context.of(None, MONSTERS._replace(emblem="book"))
            return booklet.booklet(context, document, part.creatures)
        case "overview":
            return gm.overview(context.of(None, _PARTY), document)
        case "encounter":
            return gm.encounter(context.of(None, MONSTERS._replace(emblem="swords")), document)
        case "stat blocks":
            return gm.monsters(context.of(None, MONSTERS), part.creatures)
        case "monster cards":
            return cards.monsters_deck(context, document, part.creatures)


def section(
    part: Part,
    document: Document,
    packs: Sequence[Pack],
    options: Options,
    templates: TemplateLoader,
) -> Section:
    """`packs` are those whose rules of play stand on a reference page."""
    game = document.catalog.game
    look = Look(game.rules.accent, "book", "compass")
    context = PageContext(templates, options, game, look, is_for_the_gm=part.is_for_the_gm)
    content, setting = _content(part, document, packs, context), _setting(templates, options, part)
    is_cut_up = part.kind in ("handouts", "props")
    return Section(content, setting, has_empty_backs=is_cut_up and options.backs == "duplex")


def sample(words: Sequence[str], game: Game, templates: TemplateLoader) -> Section:
    """Some words and no more, to find whether the fonts have their letters."""
    options = Options()
    context = PageContext(templates, options, game, FOR_PLAYERS, is_for_the_gm=False)
    flow = context.flow("", [Band(1, [[Piece(str(escape(" ".join(words))))]])])
    return Section(flow, _setting(templates, options, Part("reference")))
