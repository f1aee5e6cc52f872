"""The GM's pages: stat blocks, encounters, a party's overview, and what players may be shown."""

from collections.abc import Sequence

from sheetgen.names import fold
from sheetgen.pages.blocks import stat_block
from sheetgen.pages.context import PageContext, look_of
from sheetgen.pages.pieces import Band, Flow, Piece
from sheetgen.pages.rosters import order_of_battle, overview_tables
from sheetgen.rules.creature import Creature, Document
from sheetgen.schema.files import Encounter, Party

_LANGUAGES = "languages"


def stat_blocks(
    context: PageContext, creatures: Sequence[Creature], *, is_alone: bool = False
) -> Band:
    """A block that has a page to itself gets marks for its pools, and its portrait drawn large."""

    def piece(key: int, creature: Creature) -> Piece:
        own = context.of(creature)
        html = own.html(
            "blocks/stat-block",
            is_alone=is_alone,
            subtitle=stat_block.subtitle(own, creature),
            body=stat_block.body(own, creature, marks=15 if is_alone else 0),
        )
        continued = context.continued(creature.name)
        return Piece(str(html), continued, is_whole=True, title=creature.name, key=key)

    blocks = [[piece(*numbered)] for numbered in enumerate(creatures)]
    if is_alone and (portrait := creatures[0].definition.portrait):
        blocks.append([Piece(str(context.html("pages/plate", portrait=portrait)), is_whole=True)])
    ways = context.say.odd_dice(value for one in creatures for value in one.cells)
    if ways and not is_alone:
        blocks.append(
            [Piece(str(context.html("pages/odd-dice", ways=ways, is_small=True)), is_aside=True)]
        )
    return Band(2, blocks, any_order=True)


def title(
    context: PageContext, name: str, line: Sequence[str], fight: Document | None = None
) -> Band:
    shared = fight.shared if fight else []
    return context.across("pages/title", title=name, line=line, shared=shared, rounds=bool(fight))


def monsters(context: PageContext, creatures: Sequence[Creature]) -> Flow:
    name = creatures[0].name if len(creatures) == 1 else context.labels["gm"]["bestiary"]
    head = title(context, name, [context.labels["page"]["gm_only"]])
    if len(creatures) > 1:
        head = context.across("pages/band")
    notes = context.small_print(creatures)
    return context.flow(
        str(name), [head, stat_blocks(context, creatures, is_alone=len(creatures) == 1)], notes
    )


def encounter(context: PageContext, document: Document) -> Flow:
    file, words = document.file, context.labels["gm"]
    assert isinstance(file, Encounter)
    line = [
        words["encounter"],
        words["creatures"].plain(count=sum(one.count for one in document.creatures)),
    ]
    bands = [
        title(context, file.name, line, document),
        context.across("pages/read-aloud", text=file.read_aloud),
        Band(1, [context.block(context.labels["page"]["gm_only"], [context.say.text(file.notes)])]),
        Band(1, [order_of_battle(context, document)]),
        stat_blocks(context, document.creatures),
    ]
    return context.flow(file.name, bands, context.small_print(document.creatures))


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
    return context.flow(file.name, bands, context.small_print(members), aim=1)
