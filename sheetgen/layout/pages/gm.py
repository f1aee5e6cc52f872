"""The GM's pages: stat blocks, encounters, a party's overview, and what players may be shown."""

from collections.abc import Sequence

from sheetgen.layout.pages.rosters import order_of_battle, overview_tables
from sheetgen.layout.pages.scribe import Scribe, look_of
from sheetgen.layout.pieces import Band, Flow, Piece
from sheetgen.names import fold
from sheetgen.read.files import Encounter, Party
from sheetgen.rules.model import Creature, Document

_LANGUAGES = "languages"


def stat_blocks(scribe: Scribe, creatures: Sequence[Creature], *, is_alone: bool = False) -> Band:
    """A block that has a page to itself gets marks for its pools, and its portrait drawn large."""

    def piece(key: int, creature: Creature) -> Piece:
        html = scribe.of(creature).html("blocks/stat-block", is_alone=is_alone)
        continued = scribe.continued(creature.name)
        return Piece(str(html), continued, is_whole=True, title=creature.name, key=key)

    blocks = [[piece(*numbered)] for numbered in enumerate(creatures)]
    if is_alone and (portrait := creatures[0].definition.portrait):
        blocks.append([Piece(str(scribe.html("pages/plate", portrait=portrait)), is_whole=True)])
    ways = scribe.say.odd_dice(value for one in creatures for value in one.cells)
    if ways and not is_alone:
        blocks.append(
            [Piece(str(scribe.html("pages/odd-dice", ways=ways, is_small=True)), is_aside=True)]
        )
    return Band(2, blocks, any_order=True)


def title(scribe: Scribe, name: str, line: Sequence[str], **more: object) -> Band:
    return scribe.across("pages/title", leads=False, title=name, line=line, **more)


def monsters(scribe: Scribe, creatures: Sequence[Creature]) -> Flow:
    name = creatures[0].name if len(creatures) == 1 else scribe.labels["gm"]["bestiary"]
    head = title(scribe, name, [scribe.labels["page"]["gm_only"]])
    if len(creatures) > 1:
        head = scribe.across("pages/band")
    notes = scribe.small_print(creatures)
    return scribe.flow(
        str(name), [head, stat_blocks(scribe, creatures, is_alone=len(creatures) == 1)], notes
    )


def encounter(scribe: Scribe, document: Document) -> Flow:
    file, words = document.file, scribe.labels["gm"]
    assert isinstance(file, Encounter)
    line = [
        words["encounter"],
        words["creatures"].plain(count=sum(one.count for one in document.creatures)),
    ]
    bands = [
        title(scribe, file.name, line, shared=document.shared, rounds=True),
        scribe.across("pages/read-aloud", text=file.read_aloud),
        Band(1, [scribe.block(scribe.labels["page"]["gm_only"], [scribe.say.text(file.notes)])]),
        Band(1, [order_of_battle(scribe, document)]),
        stat_blocks(scribe, document.creatures),
    ]
    return scribe.flow(file.name, bands, scribe.small_print(document.creatures))


def overview(scribe: Scribe, document: Document) -> Flow:
    file, members = document.file, document.members
    assert isinstance(file, Party)

    def portrait(member: Creature) -> list[Piece]:
        skills = member.definition.skills
        html = scribe.of(member, look_of(member)).html(
            "pages/member",
            languages=[skill for skill in skills if fold(skill.group) == _LANGUAGES],
            skills=[skill for skill in skills if fold(skill.group) != _LANGUAGES],
            hooks=getattr(member.definition, "hooks", ()),
        )
        return [
            Piece(str(html), scribe.continued(member.name), is_whole=True, look=look_of(member))
        ]

    notes = scribe.block(scribe.labels["page"]["gm_only"], [scribe.say.text(file.notes)])
    bands = [
        title(scribe, file.name, [scribe.labels["gm"]["party"]]),
        Band(1, [overview_tables(scribe, members)]),
        Band(2, [*map(portrait, members), notes]),
    ]
    return scribe.flow(file.name, bands, scribe.small_print(members), aim=1)
