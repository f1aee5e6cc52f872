"""Fills templates on behalf of one owner: a hero, an encounter or a book."""

import zlib
from collections.abc import Iterable, Sequence

from markupsafe import Markup

from sheetgen.drawing.shapes import Look
from sheetgen.names import fold
from sheetgen.pages.entry_words import Say, is_short
from sheetgen.pages.labels import Label
from sheetgen.pages.pieces import BODY, NARROW_CARD, PAGE, PAGES, Band, Flow, Piece
from sheetgen.pages.template_loader import TemplateLoader
from sheetgen.pages.value_words import shortened
from sheetgen.pages.widgets import Draw
from sheetgen.rules.creature import Creature
from sheetgen.rules.values import Value
from sheetgen.schema.classes import HeroClass
from sheetgen.schema.entry import Entry
from sheetgen.schema.game import Game
from sheetgen.schema.options import Options

MONSTERS = Look("#7d211c", "beast", "beast")
FOR_PLAYERS = MONSTERS._replace(emblem="compass", frieze="compass")
_SPARE_ACCENTS = ("#1d5f73", "#74344f", "#4d6425", "#84461f", "#4b3f8a", "#27634b")
_SPARE_EMBLEMS = ("compass", "anchor", "crown", "key", "tower")


def class_look(hero_class: HeroClass, game: Game) -> Look:
    """A class that chooses no colour or emblem gets one from its name, and always the same."""
    lot = zlib.crc32(fold(hero_class.name).encode())
    emblem = hero_class.emblem or game.rules.emblem or _SPARE_EMBLEMS[lot % len(_SPARE_EMBLEMS)]
    spare = [game.rules.accent] if game.rules.given("accent") else _SPARE_ACCENTS
    accent = hero_class.accent or spare[lot % len(spare)]
    return Look(accent, emblem, hero_class.frieze or emblem, hero_class.frame)


def look_of(creature: Creature) -> Look:
    if creature.kind != "hero":
        return MONSTERS if creature.kind == "monster" else MONSTERS._replace(emblem="tower")
    if creature.hero_class is None:
        emblem = creature.game.rules.emblem or "compass"
        return Look(creature.game.rules.accent, emblem, emblem)
    return class_look(creature.hero_class, creature.game)


def in_rows[T](items: Sequence[T], most: int) -> list[Sequence[T]]:
    """As few rows as will do, as evenly filled as they can be."""
    rows = -(-len(items) // most)
    across = -(-len(items) // rows) if rows else 1
    return [items[start : start + across] for start in range(0, len(items), across)]


def in_a_run(html: str, heading: str) -> Piece:
    """Some rows of a long table, which join those above unless they have a heading."""
    css_class = "follows" if heading else "run-on"
    return Piece(html, is_short=True, is_headed=bool(heading), css_class=css_class)


def _number_rows(
    creature: Creature, values: Sequence[Value], most: int
) -> list[Sequence[tuple[Value, list[Value]]]]:
    """The stats and these values in rows. Stats with values beneath need their own."""
    derived: list[tuple[Value, list[Value]]] = [
        (one, []) for one in values if not one.rule.is_track
    ]
    if any(beneath for _, beneath in creature.stats):
        return [*in_rows(creature.stats, min(most, 6)), *in_rows(derived, most)]
    return in_rows([*creature.stats, *derived], most)


class PageContext:
    def __init__(
        self,
        templates: TemplateLoader,
        options: Options,
        game: Game,
        look: Look,
        creature: Creature | None = None,
        *,
        is_for_the_gm: bool,
    ) -> None:
        self.is_for_the_gm, self.creature = is_for_the_gm, creature
        self.templates, self.options, self.game, self.look = templates, options, game, look
        self.labels, self.term = templates.labels.tables, templates.labels.term
        draw = Draw(templates, look, options, creature.spent if creature else {})
        self.say = Say(
            game,
            templates,
            creature,
            draw,
            is_for_the_gm=is_for_the_gm,
            hides_details=options.players,
        )
        self._context = {
            "c": creature,
            "own": creature.definition if creature else None,
            "game": game.rules,
            "say": self.say,
            "draw": draw,
            "is_for_the_gm": is_for_the_gm,
            "large": options.large_print,
            "narrow": options.card_size[0] < NARROW_CARD,
            "in_rows": in_rows,
            "number_rows": _number_rows,
            "shortened": shortened,
        }

    def of(self, creature: Creature | None, look: Look | None = None) -> PageContext:
        look, for_gm = look or self.look, self.is_for_the_gm
        return PageContext(
            self.templates, self.options, self.game, look, creature, is_for_the_gm=for_gm
        )

    def html(self, template: str, **context: object) -> Markup:
        return self.templates.render(template, self._context | context)

    def heading(self, title: str) -> str:
        return str(self.html("blocks/heading", title=title))

    def continued(self, title: str) -> str:
        return self.heading(self.labels["page"]["continued"].plain(name=shortened(title, 70)))

    def block(
        self, title: str, bodies: Iterable[str | Piece], css_class: str = "follows"
    ) -> list[Piece]:
        """Pieces under one heading, or nothing at all if they are empty."""
        continued = self.continued(title)
        given = [body if isinstance(body, Piece) else Piece(str(body)) for body in bodies]
        pieces = [
            piece._replace(
                continued=continued if title else "",
                css_class=css_class if piece.css_class == "opens" else piece.css_class,
            )
            for piece in given
            if piece.html.strip()
        ]
        if pieces:
            html = (self.heading(title) if title else "") + pieces[0].html
            pieces[0] = pieces[0]._replace(html=html, css_class="opens")
        return pieces

    def ability(self, entry: Entry, *, has_box: bool = False) -> Piece:
        html = self.html("blocks/ability", entry=entry, has_box=has_box)
        return Piece(str(html), is_short=is_short(entry.text))

    def packs_note(self, packs: Iterable[tuple[str, bool]]) -> str:
        page: dict[str, Label] = self.labels["page"]
        names = [page["unofficial"].plain(name=name) if marked else name for name, marked in packs]
        return (
            page["packs"].plain(names=shortened(", ".join(dict.fromkeys(names)), 400))
            if names
            else ""
        )

    def small_print(self, creatures: Sequence[Creature], own_pack: str = "") -> list[str]:
        """The packs in use, what the GM has waived, and what a star means."""
        page = self.labels["page"]
        waived = ", ".join(dict.fromkeys(code for one in creatures for code in one.waived))
        is_overridden = any(value.overridden for one in creatures for value in one.cells)
        return [
            self.packs_note(
                pack for one in creatures for pack in one.packs if pack[1] or pack[0] != own_pack
            ),
            page["gm_allows"].plain(codes=waived) if waived else "",
            page["overridden"] if is_overridden else "",
        ]

    def across(self, template: str, *, leads: bool = False, **context: object) -> Band:
        """A band of one piece, as wide as the page. It is empty if the template gives nothing."""
        html = str(self.html(template, **context))
        return Band(1, [[Piece(html, leads=leads)] if html.strip() else []])

    def flow(self, title: str, bands: Iterable[Band], notes: Iterable[str] = ()) -> Flow:
        """`notes` are the small print that follows the title in the footer."""
        audience = self.labels["page"]["gm_only"] if self.is_for_the_gm else ""
        small_print = list(filter(None, [audience, *notes]))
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
            running_head=str(self.html("blocks/running-head", title=title, chapter=Markup(BODY))),
            footer=str(footer),
            heading=self.heading(self.labels["page"]["notes"]),
        )
