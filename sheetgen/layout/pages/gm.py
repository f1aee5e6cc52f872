"""The GM's pages: stat blocks, encounters, a party's overview, and what players may be shown."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sheetgen.layout.pages.scribe import Scribe, in_rows, look_of
from sheetgen.layout.pieces import Band, Block, Flow, Piece
from sheetgen.names import fold
from sheetgen.read.files import Encounter, Party
from sheetgen.rules.model import Creature, Document, Value

_MOST_COLUMNS = 4  # of derived values, in a table of creatures
_BATTLE_RUN = 9  # rows of the order of battle that stay together
_LANGUAGES = "languages"


class Fighter(NamedTuple):
    """A row of the order of battle."""

    name: str
    is_hero: bool
    values: Sequence[Value | None]
    pool: Value | None


def stat_blocks(scribe: Scribe, creatures: Sequence[Creature], *, is_alone: bool = False) -> Band:
    """A block that has a page to itself gets marks for its pools, and its portrait drawn large."""

    def piece(key: int, creature: Creature) -> Piece:
        html = scribe.of(creature).html("blocks/stat-block", is_alone=is_alone)
        return Piece(str(html), scribe.continued(creature.name), True, creature.name, key)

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
    notes = [scribe.labels["page"]["gm_only"], *scribe.small_print(creatures)]
    return scribe.flow(
        str(name), [head, stat_blocks(scribe, creatures, is_alone=len(creatures) == 1)], notes
    )


def _columns(creatures: Sequence[Creature], *, pools: bool) -> list[Value]:
    printed = {v.name: v for one in creatures for v in one.derived if v.is_pool == pools}
    return list(printed.values())[:_MOST_COLUMNS]


def _cells(creature: Creature, columns: Sequence[Value]) -> list[Value | None]:
    printed = {value.name: value for value in creature.derived}
    return [printed.get(column.name) for column in columns]


def _fighters(document: Document, columns: Sequence[Value]) -> Iterator[Fighter]:
    everyone = [*document.members, *document.creatures]
    totals, seen = Counter[str](), Counter[str]()
    for creature in everyone:
        totals[creature.name] += creature.count
    for creature in everyone:
        pool = next((value for value in creature.derived if value.is_pool), None)
        for _ in range(creature.count):
            seen[creature.name] += 1
            number = f" {seen[creature.name]}" * (totals[creature.name] > 1)
            yield Fighter(
                creature.name + number,
                creature in document.members,
                _cells(creature, columns),
                pool,
            )


def _battle(scribe: Scribe, document: Document) -> list[Piece]:
    columns = _columns([*document.creatures, *document.members], pools=False)
    fighters = list(_fighters(document, columns))
    pools = [fighter.pool for fighter in fighters if fighter.pool]
    most = max((pool.amount for pool in pools if isinstance(pool.amount, int)), default=0)
    across = 10 if most <= 10 else 15 if most <= 15 or scribe.options.large_print else 20

    def table(run: Sequence[Fighter], *, is_headed: bool) -> str:
        shared = {"columns": columns, "pool": pools[0] if pools else None, "across": across}
        return str(scribe.html("pages/battle", fighters=run, is_headed=is_headed, **shared))

    runs, title = in_rows(fighters, _BATTLE_RUN), scribe.labels["gm"]["battle"]
    pieces = scribe.block(title, [table(run, is_headed=run is runs[0]) for run in runs], "run-on")
    if len(runs) > 1:
        continued = pieces[0].continued + table((), is_headed=True)
        pieces[1:] = [piece._replace(continued=continued) for piece in pieces[1:]]
    return pieces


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
        Band(1, [_battle(scribe, document)]),
        stat_blocks(scribe, document.creatures),
    ]
    notes = [scribe.labels["page"]["gm_only"], *scribe.small_print(document.creatures)]
    return scribe.flow(file.name, bands, notes)


def overview(scribe: Scribe, document: Document) -> Flow:
    file, members = document.file, document.members
    assert isinstance(file, Party)
    columns = [*_columns(members, pools=False), *_columns(members, pools=True)]
    rows = [
        (one, _cells(one, columns), [roll for roll in one.rolls if roll.rule.overview])
        for one in members
    ]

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
        scribe.across("pages/overview", columns=columns, rows=rows),
        Band(2, [*map(portrait, members), notes]),
    ]
    return scribe.flow(file.name, bands, scribe.small_print(members), aim=1)


def _sighting(scribe: Scribe, name: str, description: str, portrait: object) -> Block:
    html = scribe.html("pages/sighting", name=name, description=description, portrait=portrait)
    return [Piece(str(html), scribe.continued(name), is_whole=True, title=name)]


def for_players(scribe: Scribe, document: Document, creatures: Sequence[Creature]) -> Flow:
    """Only plain values are passed on, so that no template can reach a number or a secret."""
    name = getattr(document.file, "players_title", "") or str(scribe.labels["gm"]["players"])
    shown = (one.definition for one in creatures if not getattr(one.definition, "hidden", False))
    seen = {(getattr(d, "seen_as", "") or d.name, d.description, d.portrait): None for d in shown}
    bands = [
        title(scribe, name, []),
        scribe.across("pages/read-aloud", text=getattr(document.file, "read_aloud", "")),
        Band(2, [_sighting(scribe, *one) for one in seen], any_order=True),
    ]
    return scribe.flow(name, bands)
