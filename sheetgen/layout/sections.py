"""Decides what a document prints, in order, given the options."""

import re
from collections.abc import Iterator, Sequence

from sheetgen.choices import PAPERS
from sheetgen.layout.pages import books, cards, gm, hero
from sheetgen.layout.pages.scribe import MONSTERS, Scribe, look_of
from sheetgen.layout.pieces import Card, Deck, Flow, Look, Section, Setting
from sheetgen.layout.studio import Studio
from sheetgen.read.files import Pack
from sheetgen.read.options import Options
from sheetgen.rules.model import Creature, Document

_PARTY = Look("#2b4a5e", "banner", "compass")


def _setting(studio: Studio, options: Options, content: Flow | Deck, is_sheet: bool) -> Setting:
    mono = options.theme == "mono"
    names = [
        "base",
        *(["cards"] if isinstance(content, Deck) else ["sheet"] if is_sheet else ["gm"]),
    ]
    names += ["mono"] * mono + ["custom"]
    language = re.sub(r"[^\w-]", "", studio.labels.tables["page"]["language"])
    styles = tuple(map(studio.style, names))
    return Setting(
        PAPERS[options.paper], mono, options.large_print, language, studio.folders, styles
    )


class _Printer:
    def __init__(self, document: Document, options: Options, studio: Studio) -> None:
        self.document, self.options = document, options
        game = document.catalog.game
        self.scribe = Scribe(studio, options, game, Look(game.rules.accent, "book", "compass"))
        usual = ("overview", "sheet", "cards")
        self.parts = options.only or usual

    def _scribe(self, creature: Creature) -> Scribe:
        return self.scribe.of(creature, look_of(creature))

    def _flows(self, creatures: Sequence[Creature]) -> Iterator[tuple[Flow, bool]]:
        """Each flow, and whether it is a hero's sheet."""
        document, kind = self.document, self.document.kind
        if "overview" in self.parts and kind == "party":
            yield gm.overview(self.scribe.of(None, _PARTY), document), False
        if "sheet" not in self.parts:
            return
        if kind == "encounter":
            yield (
                gm.encounter(self.scribe.of(None, MONSTERS._replace(emblem="swords")), document),
                False,
            )
        elif kind == "pack":
            yield (
                books.booklet(self.scribe.of(None, MONSTERS._replace(emblem="book")), document),
                False,
            )
        else:
            yield from (
                (hero.sheet(self._scribe(c), c), True) for c in creatures if c.kind == "hero"
            )
            if others := [one for one in creatures if one.kind != "hero"]:
                yield gm.monsters(self.scribe.of(None, MONSTERS), others), False

    def _deck(self, creatures: Sequence[Creature]) -> Deck | None:
        document, is_asked_for = self.document, "cards" in self.options.only
        deck: list[Card] = []
        spares: list[Card] = []
        for creature in creatures:
            scribe = self._scribe(creature)
            if creature.kind == "hero" and creature.name:
                deck += cards.hero_cards(scribe, creature)
                spares.append(cards.quick_reference(scribe, creature))
            elif creature.kind != "hero" and is_asked_for:
                owner = document.name if document.kind in ("encounter", "pack") else creature.name
                deck.append(cards.monster_card(scribe, owner, creature))
        if isinstance(document.file, Pack) and is_asked_for:
            for section in ("abilities", "magic_items"):
                entries = books.own_entries(document.file, section, document.catalog)
                deck += [cards.entry_card(self.scribe, document.name, one) for one in entries]
        if not (deck or (spares and is_asked_for)):
            return None
        title = self.scribe.labels["card"]["owners"].plain(name=document.name)
        return cards.deck(title, deck, spares, self.options)

    def contents(
        self, creatures: Sequence[Creature], has_reference: bool
    ) -> Iterator[tuple[Flow | Deck, bool]]:
        if self.options.players:
            if creatures or self.document.kind == "encounter":
                look = MONSTERS._replace(emblem="compass", frieze="compass")
                yield gm.for_players(self.scribe.of(None, look), self.document, creatures), False
            return
        yield from self._flows(creatures)
        if "cards" in self.parts and (deck := self._deck(creatures)):
            yield deck, False
        if "reference" in self.parts and not has_reference:
            yield books.reference(self.scribe, self.document.catalog), False


def sections(
    document: Document,
    creatures: Sequence[Creature],
    options: Options,
    studio: Studio,
    has_reference: bool = False,
) -> list[Section]:
    """`creatures` are those whose own sheets and cards are wanted. A file needs one reference."""
    contents = _Printer(document, options, studio).contents(creatures, has_reference)
    return [Section(one, _setting(studio, options, one, is_sheet)) for one, is_sheet in contents]
