"""The GM's pages: stat blocks, encounters, a party's overview, and what players may be shown."""

from collections.abc import Sequence

from sheetgen.names import fold
from sheetgen.pages import items
from sheetgen.pages.blocks import stat_block
from sheetgen.pages.context import PageContext, look_of
from sheetgen.pages.illustrated import illustrated
from sheetgen.pages.likenesses import icon_for
from sheetgen.pages.pieces import PRINTABLE, Band, Flow, Piece, Stack, column_width
from sheetgen.pages.rosters import order_of_battle, overview_tables
from sheetgen.rules.creature import Creature, Document
from sheetgen.rules.odds import odds_of, percent
from sheetgen.schema.files import Encounter, Party

_LANGUAGES = "languages"
_ROOM_FOR_A_PICTURE = (178.0, 88.0)


def _stat_block(
    context: PageContext, creature: Creature, key: int, *, is_alone: bool = False
) -> Piece:
    own = context.of(creature)
    html = own.html(
        "blocks/stat-block",
        is_alone=is_alone,
        subtitle=stat_block.subtitle(own, creature),
        body=stat_block.body(own, creature, marks=15 if is_alone else 0),
    )
    return Piece(
        str(html), context.continued(creature.name), is_whole=True, title=creature.name, key=key
    )


def _odd_dice(context: PageContext, creatures: Sequence[Creature]) -> list[Piece]:
    ways = context.say.odd_dice(value for one in creatures for value in one.cells)
    return (
        [Piece(str(context.html("pages/odd-dice", ways=ways, is_small=True)), is_aside=True)]
        if ways
        else []
    )


def stat_blocks(context: PageContext, creatures: Sequence[Creature]) -> Band:
    blocks = [[_stat_block(context, creature, key)] for key, creature in enumerate(creatures)]
    return Band(2, [*blocks, _odd_dice(context, creatures)], any_order=True)


def _plate(context: PageContext, creature: Creature) -> list[Band]:
    """A lone monster, under a picture that has whatever room its numbers leave."""
    usual_icon = icon_for(creature.name, creature.kind)
    picture = Piece(
        str(context.of(creature).html("pages/lone-picture", usual_icon=usual_icon)),
        grows="height",
        css_class="plate-picture",
    )
    block = _stat_block(context, creature, 0, is_alone=True)
    return [
        context.across("pages/band"),
        Band(1, [[picture]]),
        Band(1, [[block], _odd_dice(context, [creature])]),
    ]


def title(
    context: PageContext, name: str, line: Sequence[str], fight: Document | None = None
) -> Band:
    shared = fight.shared if fight else []
    return context.across("pages/title", title=name, line=line, shared=shared, rounds=bool(fight))


def monsters(context: PageContext, creatures: Sequence[Creature]) -> Flow:
    notes = context.small_print(creatures)
    if len(creatures) == 1:
        return context.flow(
            creatures[0].name, _plate(context.of(None, look_of(creatures[0])), creatures[0]), notes
        )
    bands = [context.across("pages/band"), stat_blocks(context, creatures)]
    return context.flow(str(context.labels["gm"]["bestiary"]), bands, notes)


def framed_text(context: PageContext, parts: Sequence[str]) -> Band:
    return context.across("pages/read-aloud", parts=list(filter(None, parts)))


def read_aloud(context: PageContext, file: Encounter) -> Band:
    if not file.read_aloud:
        return Band(1, [])
    where = file.at("read_aloud")
    return framed_text(context, illustrated(context, file.read_aloud, where, _ROOM_FOR_A_PICTURE))


def _room_for_notes(context: PageContext, *headings: str) -> Band:
    """A ruled column under each heading, down to the foot of the last page, if it has room."""
    lines = str(context.html("blocks/lines", count=3))
    blocks = [[Piece(context.heading(one) + lines, grows="lines")] for one in headings]
    stacks = [Stack(column_width(len(headings)), 1) for _ in headings]
    return Band(len(headings), blocks, stacks=stacks)


def _odds(context: PageContext, document: Document) -> list[Piece]:
    odds = odds_of(document)
    html = context.html("pages/odds", odds=odds, percent=percent) if odds else ""
    return context.block(context.labels["odds"]["title"], [Piece(str(html), is_whole=True)])


def _loot(context: PageContext, document: Document) -> list[Piece]:
    html = items.table(context, document.things, has_totals=True) if document.things else ""
    return context.block(context.labels["things"]["loot"], [html])


def encounter(context: PageContext, document: Document) -> Flow:
    file, words = document.file, context.labels["gm"]
    assert isinstance(file, Encounter)
    line = [
        words["encounter"],
        words["creatures"].plain(count=sum(one.count for one in document.creatures)),
    ]
    notes = illustrated(context, file.notes, file.at("notes"), _ROOM_FOR_A_PICTURE)
    bands = [
        title(context, file.name, line, document),
        read_aloud(context, file),
        Band(1, [context.block(context.labels["page"]["gm_only"], notes)]),
        Band(1, [order_of_battle(context, document), _odds(context, document)]),
        stat_blocks(context, document.creatures),
        Band(1, [_loot(context, document)]),
    ]
    flow = context.flow(file.name, bands, context.small_print(document.creatures))
    back = _room_for_notes(context, context.labels["page"]["notes"], words["outcome"])
    return flow._replace(tightens=True, dense_saving=0, back=back)


def overview(context: PageContext, document: Document) -> Flow:
    file, members = document.file, document.members
    assert isinstance(file, Party)

    def portrait(member: Creature) -> list[Piece]:
        skills = member.definition.skills
        html = context.of(member, look_of(member)).html(
            "pages/member",
            languages=[skill for skill in skills if fold(skill.group) == _LANGUAGES],
            skills=[skill for skill in skills if fold(skill.group) != _LANGUAGES],
        )
        return [
            Piece(str(html), context.continued(member.name), is_whole=True, look=look_of(member))
        ]

    notes = context.block(context.labels["page"]["gm_only"], [context.say.text(file.notes)])
    bands = [
        title(context, file.name, [context.labels["gm"]["party"]]),
        Band(1, [overview_tables(context, members)]),
        Band(2, [*map(portrait, members), notes]),
    ]
    flow = context.flow(file.name, bands, context.small_print(members))
    back = _room_for_notes(context, context.labels["page"]["notes"])
    return flow._replace(tightens=True, dense_saving=PRINTABLE[1], back=back)
