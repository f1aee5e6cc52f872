"""Fills templates on behalf of one owner: a hero, an encounter or a book."""

import zlib
from collections.abc import Iterable, Sequence
from typing import TypeVar

from markupsafe import Markup

from sheetgen.layout.atoms import Draw
from sheetgen.layout.labels import Label
from sheetgen.layout.phrases import Say, shortened
from sheetgen.layout.pieces import NARROW_CARD, PAGE, PAGES, Band, Flow, Look, Piece
from sheetgen.layout.studio import Studio
from sheetgen.names import fold
from sheetgen.read.options import Options
from sheetgen.read.system import Game
from sheetgen.rules.model import Creature

T = TypeVar("T")

MONSTERS = Look("#7d211c", "beast", "beast")
_SPARE_ACCENTS = ("#1d5f73", "#74344f", "#4d6425", "#84461f", "#4b3f8a", "#27634b")
_SPARE_EMBLEMS = ("compass", "anchor", "crown", "key", "tower")


def look_of(creature: Creature) -> Look:
    """A class that chooses no colour or emblem gets one from its name, and always the same."""
    hero_class = creature.hero_class
    if creature.kind != "hero":
        return MONSTERS if creature.kind == "monster" else MONSTERS._replace(emblem="tower")
    if hero_class is None:
        return Look(creature.game.rules.accent, "compass", "compass")
    lot = zlib.crc32(fold(hero_class.name).encode())
    emblem = hero_class.emblem or _SPARE_EMBLEMS[lot % len(_SPARE_EMBLEMS)]
    accent = hero_class.accent or _SPARE_ACCENTS[lot % len(_SPARE_ACCENTS)]
    return Look(accent, emblem, hero_class.frieze or emblem)


def in_rows(items: Sequence[T], most: int) -> list[Sequence[T]]:
    """As few rows as will do, as evenly filled as they can be."""
    rows = -(-len(items) // most)
    across = -(-len(items) // rows) if rows else 1
    return [items[start : start + across] for start in range(0, len(items), across)]


class Scribe:
    def __init__(
        self,
        studio: Studio,
        options: Options,
        game: Game,
        look: Look,
        creature: Creature | None = None,
    ) -> None:
        self.studio, self.options, self.game, self.look = studio, options, game, look
        self.labels, self.term = studio.labels.tables, studio.labels.term
        self.say = Say(game, studio.labels, creature)
        self._context = {
            "c": creature,
            "own": creature.definition if creature else None,
            "game": game.rules,
            "say": self.say,
            "draw": Draw(look, options),
            "large": options.large_print,
            "narrow": options.card_size[0] < NARROW_CARD,
            "in_rows": in_rows,
            "shortened": shortened,
        }

    def of(self, creature: Creature | None, look: Look | None = None) -> "Scribe":
        return Scribe(self.studio, self.options, self.game, look or self.look, creature)

    def html(self, template: str, **context: object) -> Markup:
        return self.studio.render(template, self._context | context)

    def heading(self, title: str) -> str:
        return str(self.html("blocks/heading", title=title))

    def continued(self, title: str) -> str:
        return self.heading(self.labels["page"]["continued"].plain(name=shortened(title, 70)))

    def block(self, title: str, bodies: Iterable[str], css_class: str = "follows") -> list[Piece]:
        """Pieces under one heading, or nothing at all if they are empty."""
        filled, continued = [str(body) for body in bodies if body.strip()], self.continued(title)
        filled[:1] = [self.heading(title) + first for first in filled[:1]]
        first, later = filled[:1], filled[1:]
        return [Piece(html, continued) for html in first] + [
            Piece(html, continued, css_class=css_class) for html in later
        ]

    def packs_note(self, packs: Iterable[tuple[str, bool]]) -> str:
        page: dict[str, Label] = self.labels["page"]
        names = [page["unofficial"].plain(name=name) if marked else name for name, marked in packs]
        return (
            page["packs"].plain(names=shortened(", ".join(dict.fromkeys(names)), 400))
            if names
            else ""
        )

    def flow(
        self, title: str, bands: Iterable[Band], notes: Iterable[str] = (), aim: int = 0
    ) -> Flow:
        """`notes` are the small print that follows the title in the footer."""
        small_print = list(filter(None, notes))
        footer = self.html(
            "blocks/footer", title=title, notes=small_print, page=Markup(PAGE), pages=Markup(PAGES)
        )
        return Flow(
            title,
            self.look,
            [
                band._replace(blocks=blocks)
                for band in bands
                if (blocks := list(filter(None, band.blocks)))
            ],
            running_head=str(self.html("blocks/running-head", title=title)),
            footer=str(footer),
            notes=self.heading(self.labels["page"]["notes"]),
            aim=aim,
        )
