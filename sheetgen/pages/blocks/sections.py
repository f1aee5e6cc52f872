"""The blocks that every game has, such as attacks, skills and gear."""

from collections.abc import Iterator, Sequence

from sheetgen.dice import Dice
from sheetgen.names import fold
from sheetgen.pages.blocks import stat_block
from sheetgen.pages.blocks.maker import Maker
from sheetgen.pages.context import in_a_run, in_rows
from sheetgen.pages.pieces import NARROW, WIDE, Block, Piece
from sheetgen.rules.creature import Attack, SkillLine
from sheetgen.schema import entries as e
from sheetgen.schema.entry import Entry

Bodies = Sequence[str | Piece]

_BLANK_ATTACKS = 4
_SHORT_SOURCE = 12
_SKILL_RUN = 12  # rows that stay together
_PANEL_PADDING = 6.0


def attack_lines(maker: Maker, width: float, template: str = "attacks", first: str = "") -> str:
    """As a table, or as a rack of dice. `first` is the kind that leads."""

    def leads(line: Attack) -> bool:
        return line.ranged if first == "ranged" else bool(first and not (line.entry or line.grip))

    say, columns, rule = maker.say, maker.game.rules.attacks, maker.game.list_rule("weapons")
    lines = sorted(maker.creature.attacks, key=lambda line: not leads(line))
    spare = max(_BLANK_ATTACKS, rule.spare) if maker.is_blank else rule.spare
    if not (lines or spare):
        return ""
    if template == "attacks" or maker.is_blank or not columns:
        notes = [
            [
                say.source(line.cells[0]) if line.cells else "",
                *(say.fields(line.entry) if line.entry else ()),
            ]
            for line in lines
        ]
        joined = [", ".join(filter(None, words)) for words in notes]
        has_notes = any(joined) or any(line.edges for line in lines) or maker.is_blank
        return maker.html(
            "blocks/attacks",
            lines=lines,
            notes=joined,
            shown=list(maker.game.fields["weapons"]),
            spare=spare,
            has_notes=has_notes and len(columns) < 4 and width >= NARROW,
            is_wordy=any(len(note) > _SHORT_SOURCE for note in joined),
        )
    has_notation = any(isinstance(cell.amount, Dice) for line in lines for cell in line.cells)
    tile = maker.context.templates.length("rack-width") * max(1, len(columns) / 2)
    if maker.context.options.large_print or has_notation:
        tile *= 1.35
    rows = in_rows(lines, max(1, int((width - _PANEL_PADDING) // tile)))
    return maker.html("blocks/rack", lines=lines, rows=rows, shown=[])


def attacks(maker: Maker, width: float) -> Bodies:
    is_elsewhere = maker.included & {"attacks", "rack"} or "weapons" in maker.own_blocks
    has_none = maker.is_blank and not (maker.game.rules.attacks or maker.game.content.weapons)
    return [] if is_elsewhere or has_none else [attack_lines(maker, width)]


def _skill_tables(maker: Maker, width: float) -> Iterator[Piece]:
    """The skills that have numbers, under the headings of their groups."""
    groups: dict[str, list[SkillLine]] = {}
    for line in maker.creature.skill_lines:
        groups.setdefault(line.skill.group, []).append(line)
    columns, rule = maker.game.rules.skill_value, maker.game.list_rule("skills")
    across = 3 if width >= WIDE else 1 if width < NARROW else 2
    if rule.given("across") or (len(columns) > 1 and width < WIDE):
        across = min(rule.across, across)
    has_marks = bool(columns) and bool(columns[0].trained or not maker.game.fields["skills"])
    for heading, lines in groups.items():
        for run in in_rows(lines, _SKILL_RUN * across):
            html = maker.html(
                "blocks/skill-table", heading=heading, lines=run, across=across, has_marks=has_marks
            )
            yield in_a_run(html, heading)
            heading = ""


def skills(maker: Maker, width: float) -> Bodies:
    has_own_block = "skills" in maker.own_blocks
    tables = [] if has_own_block else list(_skill_tables(maker, width))
    numbered = [line.skill for line in maker.creature.skill_lines]
    held = maker.left_in("skills")
    others = maker.html(
        "blocks/skills",
        skills=[skill for skill in held if skill not in numbered],
        described=[one for one in (*maker.own.trained, *held) if one.text],
        rolls=[roll for roll in maker.creature.rolls if roll.rule.skills],
        blank=maker.is_blank and not (tables or has_own_block),
    )
    return [*tables, others]


def gear(maker: Maker, width: float) -> Bodies:
    in_hand = {line.entry for line in maker.creature.attacks}
    worn = [] if "armor" in maker.included else maker.left_in("armor", "shields")
    carried = [one for one in maker.left_in("weapons", "gear") if one not in in_hand]
    has_lines = "gear" not in maker.own_blocks and bool(
        worn or carried or maker.own.money or maker.is_blank
    )
    html = maker.html(
        "blocks/gear",
        described=[
            one for one in (*worn, *carried) if one.text or (one in worn and maker.say.effects(one))
        ],
        plain=[
            one
            for one in (*worn, *carried)
            if not (one.text or (one in worn and maker.say.effects(one)))
        ],
    )
    items = [maker.context.ability(one) for one in maker.left_in("magic_items")]
    if not has_lines:
        return [html, *items]
    *most, last = [piece for piece in (Piece(html), *items) if piece.html] or [Piece("")]
    lines = maker.html("blocks/lines", count=3 if maker.is_blank else 1)
    return [*most, last._replace(html=last.html + lines, grows=True)]


def abilities_in(maker: Maker, group: str) -> list[Piece]:
    """Those of a panel's group; or with "", those that no panel lists."""
    listed = {fold(panel.group) for panel in maker.panels.values()}

    def group_of(ability: Entry) -> str:
        return fold(ability.group) if fold(ability.group) in listed else ""

    held = maker.left_in("abilities")
    return [maker.context.ability(one) for one in held if group_of(one) == fold(group)]


def _upcoming(maker: Maker) -> list[e.Ability]:
    """The class's abilities of the next rank, and any later ones that the file itself gives."""
    hero, has_own_block = maker.creature, "abilities" in maker.own_blocks
    return [
        one
        for one in hero.upcoming
        if (one.rank == hero.rank + 1 and not has_own_block) or one in maker.own.abilities
    ]


def abilities(maker: Maker, width: float) -> Bodies:
    *most, last = abilities_in(maker, "") or [Piece("")]
    has_lines = maker.is_blank and "abilities" not in maker.own_blocks
    upcoming = maker.html("blocks/upcoming", abilities=_upcoming(maker), blank=has_lines)
    return [*most, last._replace(html=last.html + upcoming, grows=has_lines)]


def traits(maker: Maker, width: float) -> Bodies:
    own, words = maker.own, maker.context.labels["hero"]
    entries: list[tuple[str, Entry]] = [
        ("", entry)
        for entry in filter(None, (*own.classes, own.race))
        if (entry.text and not entry.at("text").source.is_bundled) or maker.say.effects(entry)
    ]
    for kind in ("trait", "flaw", "hook", "condition"):
        is_plain = kind == "trait" and maker.game.list_rule("traits").heading
        entries += [("" if is_plain else words[kind], entry) for entry in maker.left_in(f"{kind}s")]
    has_lines = maker.is_blank and "traits" not in maker.own_blocks
    return [Piece(maker.html("blocks/traits", entries=entries, blank=has_lines), grows=has_lines)]


def story(maker: Maker, width: float) -> Bodies:
    return [
        maker.say.text(text) for text in (maker.own.description, maker.own.text, maker.own.notes)
    ]


def companions(maker: Maker, width: float, title: str) -> Block:
    """Each in a frame of its own, with no heading over them."""
    context = maker.context
    if maker.is_blank and "companions" in maker.included:
        return context.block(title, [Piece(maker.html("blocks/lines", count=3), grows=True)])
    is_wide = width >= NARROW and not context.options.large_print
    pieces = []
    for one in maker.creature.companions:
        own = context.of(one)
        body = stat_block.body(own, one, across=10 if is_wide else 5)
        html = own.html("blocks/companion", kicker=title, is_wide=is_wide, body=body)
        pieces.append(Piece(str(html), context.continued(one.name), is_whole=True))
    return pieces
