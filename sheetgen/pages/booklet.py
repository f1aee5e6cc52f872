"""A pack as a book: a cover with its contents, chapters, and an index."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from markupsafe import Markup, escape

from sheetgen.games.bundled import calculator_for
from sheetgen.names import fold, in_order, match
from sheetgen.pages import gm
from sheetgen.pages.context import PageContext, class_look, in_rows
from sheetgen.pages.pieces import PAGE_OF, Band, Block, Flow, Piece
from sheetgen.pages.reference import house_rules
from sheetgen.read.catalog import Catalog
from sheetgen.rules.creature import Creature, Document
from sheetgen.rules.derive import with_bands
from sheetgen.rules.fields import values_named
from sheetgen.rules.values import size
from sheetgen.schema.classes import HeroClass
from sheetgen.schema.entry import Entry
from sheetgen.schema.files import Pack

_RUN = 6  # lines of a table or of the index that stay together
_FEWEST_FOR_A_BOOK = 8  # entries; a smaller pack has no cover and no index
_IN_TABLES = ("weapons", "armor", "shields", "gear")


class Listed(NamedTuple):
    """A line of the contents or of the index."""

    name: str
    tag: str
    page: Markup


def _might(creature: Creature) -> float:
    """Its rank, or the game's own measure of a monster."""
    if tag := creature.game.rules.stat_block.tag:
        return max((size(one.amount) for one in values_named(creature, tag.value)), default=-1)
    return creature.rank if creature.has_rank else -1


class _Book:
    def __init__(
        self, context: PageContext, pack: Pack, catalog: Catalog, monsters: Sequence[Creature]
    ) -> None:
        self.context, self.pack, self.catalog = context, pack, catalog
        self.words = context.labels["gm"]
        self.monsters = sorted(monsters, key=lambda one: in_order(one.name))
        self._keys = count(len(monsters))  # a stat block's key is its number
        self.index = [self._monster(key) for key in range(len(monsters))]
        self.contents: list[Listed] = []

    def _monster(self, key: int) -> Listed:
        one = self.monsters[key]
        return Listed(one.name, self.context.say.tag(one), Markup(PAGE_OF.format(key)))

    def _indexed(self, piece: Piece, entries: Sequence[Entry]) -> Piece:
        key = next(self._keys)
        self.index += [Listed(one.name, "", Markup(PAGE_OF.format(key))) for one in entries]
        return piece._replace(key=key)

    def _abilities(self, entries: Sequence[Entry]) -> list[Piece]:
        return [self._indexed(self.context.ability(one), [one]) for one in entries]

    def _named_by(self, hero_class: HeroClass) -> list[Entry]:
        """Those under its own `abilities` key, in full."""
        names = {fold(one.label) for one in hero_class.abilities}
        held = self.catalog.resolve(hero_class).abilities if names else ()
        return [one for one in held if fold(one.label) in names]

    def classes(self) -> Iterator[Block]:
        context = self.context
        by_class: dict[str, list[Entry]] = {fold(one.label): [] for one in self.pack.classes}
        for ability in self.catalog.defined_in(self.pack, "abilities"):
            by_class.setdefault(fold(ability.class_name), []).append(ability)
        for hero_class in self.pack.classes:
            named, listed = self._named_by(hero_class), by_class[fold(hero_class.label)]
            names = [one.label for one in named]
            listed[:] = [*named, *(one for one in listed if not match(one.label, names))]
        for name, abilities in by_class.items():
            owner = self.catalog.find(HeroClass, name)
            bodies = self._abilities(sorted(abilities, key=lambda one: one.rank or 0)) or [
                Piece("", key=next(self._keys))
            ]
            if owner is None:
                other = abilities[0].class_name if abilities else ""
                yield context.block(other or self.words["other_abilities"], bodies)
                continue
            look = class_look(owner, context.game)
            opening = str(context.of(None, look).html("pages/class", entry=owner))
            bodies[0] = bodies[0]._replace(html=opening + bodies[0].html)
            self.index.append(Listed(owner.name, "", Markup(PAGE_OF.format(bodies[0].key))))
            yield [piece._replace(look=look) for piece in context.block(owner.name, bodies)]

    def lists(self) -> Iterator[Block]:
        context = self.context
        for name in (*context.game.own_lists, *context.labels["lists"]):
            entries, heading = (
                self.catalog.defined_in(self.pack, name),
                context.say.heading_of(name),
            )
            if name == "magic_items":
                yield context.block(heading, self._abilities(entries))
                continue
            entries = with_bands(entries, self.catalog, calculator_for(self.catalog))
            template = "pages/gear-table" if name in _IN_TABLES else "pages/entries"
            pieces = [
                self._indexed(Piece(str(context.html(template, entries=run))), run)
                for run in in_rows(entries, _RUN)
            ]
            yield context.block(heading, pieces, "run-on" if name in _IN_TABLES else "close")
        yield house_rules(context, self.pack)

    def _lines(self, title: str, lines: Sequence[Listed]) -> Block:
        runs = (lines[start : start + _RUN] for start in range(0, len(lines), _RUN))
        return self.context.block(
            title, [self.context.html("pages/index", lines=run) for run in runs], "run-on"
        )

    def _by_might(self) -> str:
        tag = self.context.game.rules.stat_block.tag
        for value in values_named(self.monsters[0], tag.value) if tag else ():
            return self.words["by_measure"].plain(measure=self.context.say.short(value.rule))
        return self.words["by_rank"]

    def indexes(self) -> Iterator[Block]:
        yield self._lines(
            self.words["by_name"], sorted(self.index, key=lambda line: in_order(line.name))
        )
        mights = [_might(one) for one in self.monsters]
        if len(set(mights)) > 1 and len(mights) > _RUN:
            keys = sorted(range(len(mights)), key=mights.__getitem__)
            yield self._lines(self._by_might(), list(map(self._monster, keys)))

    def chapter(self, title: str, band: Band) -> list[Band]:
        if not any(band.blocks):
            return []
        key, html = next(self._keys), str(self.context.html("pages/chapter", title=title))
        opening = Piece(
            html,
            leads=True,
            title=title,
            key=key,
            chapter=str(escape(title)),
            opens_page=not self.contents,
        )
        self.contents.append(Listed(title, "", Markup(PAGE_OF.format(key))))
        return [Band(1, [[opening]]), band]


def _cover(context: PageContext, pack: Pack, line: Sequence[str], book: _Book) -> list[Band]:
    icons = [one.icon for entries in pack.lists().values() for one in entries if one.icon]
    picture = context.html("pages/cover-picture", icon=icons[-1] if icons else "")
    return [
        context.across("pages/cover-title", title=pack.name, line=line),
        Band(1, [[Piece(str(picture), grows="height", css_class="plate-picture")]]),
        gm.framed_text(context, [context.say.text(pack.description)]),
        context.across("pages/contents", lines=book.contents),
    ]


def booklet(context: PageContext, document: Document, monsters: Sequence[Creature]) -> Flow:
    pack, words = document.file, context.labels["gm"]
    assert isinstance(pack, Pack)
    book = _Book(context, pack, document.catalog, monsters)
    chapters = {
        "classes": Band(2, list(book.classes())),
        "things": Band(2, list(book.lists())),
        "bestiary": gm.stat_blocks(context, book.monsters),
    }
    unofficial = context.labels["page"]["unofficial"].plain(name=words["pack"])
    line = [context.term(context.game.rules.name), unofficial if pack.unofficial else words["pack"]]
    if len(book.index) < _FEWEST_FOR_A_BOOK:
        bands = [
            gm.title(context, pack.name, line),
            gm.framed_text(context, [context.say.text(pack.description)]),
            *chapters.values(),
        ]
    else:
        chapters["index"] = Band(3, list(book.indexes()))
        inside = [one for name, band in chapters.items() for one in book.chapter(words[name], band)]
        bands = [*_cover(context, pack, line, book), *inside]
    return context.flow(pack.name, bands, context.small_print(monsters, own_pack=pack.name))
