"""The blocks that every game has, such as attacks, skills and gear."""

from collections.abc import Iterator, Sequence

from sheetgen.dice import Dice
from sheetgen.names import fold
from sheetgen.pages.blocks import panels, stat_block
from sheetgen.pages.blocks.maker import Maker
from sheetgen.pages.context import in_a_run, in_rows
from sheetgen.pages.pieces import NARROW, WIDE, Block, Piece
from sheetgen.rules.creature import Attack, SkillLine
from sheetgen.rules.fields import has_card
from sheetgen.schema import entries as e
from sheetgen.schema.entry import Entry

type Bodies = Sequence[str | Piece]

_BLANK_ATTACKS = 4
_SHORT_SOURCE = 12
_SKILL_RUN = 12  # rows that stay together
_COMPANION_HEAD = 85.0  # the width that holds its name and what it is in one line


def _has_weapons(maker: Maker) -> bool:
    return bool(maker.game.rules.attacks or maker.game.content.weapons)


def attack_lines(maker: Maker, width: float, template: str = "attacks", first: str = "") -> str:
    """As a table, or as a rack of dice. `first` is the kind that leads."""

    def leads(line: Attack) -> bool:
        return line.ranged if first == "ranged" else bool(first and not (line.entry or line.grip))

    say, columns, rule = maker.say, maker.game.rules.attacks, maker.game.list_rule("weapons")
    lines = sorted(maker.creature.attacks, key=lambda line: not leads(line))
    spare = rule.spare if rule.given("spare") else int(maker.has_spare_rows and _has_weapons(maker))
    spare = max(_BLANK_ATTACKS, spare) if maker.is_blank else spare
    if not (lines or spare):
        return ""
    if template == "attacks" or maker.is_blank or not columns:
        notes = [
            [
                say.source(line.cells[0]) if line.cells else "",
                *(say.fields(line.entry, say.tracks(line.entry)) if line.entry else ()),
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
    has_two = any(len({cell.amount for cell in line.cells} - {None}) > 1 for line in lines)
    has_notation = any(isinstance(cell.amount, Dice) for line in lines for cell in line.cells)
    tile = maker.context.templates.length("rack-width") * (
        max(1.4, len(columns) * 0.7) if has_two else 1
    )
    if maker.context.options.large_print or has_notation:
        tile *= 1.35
    rows = in_rows(lines, max(1, int((width - panels.PADDING) // tile)))
    return maker.html("blocks/rack", lines=lines, rows=rows, shown=[])


def attacks(maker: Maker, width: float) -> Bodies:
    is_elsewhere = maker.included & {"attacks", "rack"} or "weapons" in maker.own_blocks
    has_none = maker.is_blank and not _has_weapons(maker)
    return [] if is_elsewhere or has_none else [attack_lines(maker, width)]


def _spare_lines(maker: Maker) -> str:
    return maker.html("blocks/lines", count=3 if maker.is_blank else 1)


def _skill_tables(maker: Maker, width: float) -> Iterator[Piece]:
    """The skills that have numbers, under the headings of their groups."""
    groups: dict[str, list[SkillLine]] = {}
    for line in maker.creature.skill_lines:
        groups.setdefault(line.skill.group, []).append(line)
    if "" in groups and next(iter(groups)):  # or they would seem to be of the group above
        others = str(maker.context.labels["hero"]["other_skills"])
        groups[others] = groups.get(others, []) + groups.pop("")
    columns, rule = maker.game.rules.skill_value, maker.game.list_rule("skills")
    across = 3 if width >= WIDE else 1 if width < NARROW else 2
    if rule.given("across") or (len(columns) > 1 and width < WIDE):
        across = min(rule.across, across)
    has_marks = bool(columns) and bool(columns[0].trained or not maker.game.fields["skills"])
    shared = {"across": across, "has_marks": has_marks}
    for heading, lines in groups.items():
        for number, run in enumerate(in_rows(lines, _SKILL_RUN * across)):
            html = maker.html(
                "blocks/skill-table", heading=heading, lines=run, is_first=number == 0, **shared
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
    )
    if tables or has_own_block or not maker.has_spare_rows:
        return [*tables, others]
    return [Piece(others + _spare_lines(maker), grows="lines")]


def gear(maker: Maker, width: float) -> Bodies:
    in_hand = {line.entry for line in maker.creature.attacks}
    worn = [] if "armor" in maker.included else maker.left_in("armor", "shields")
    carried = [one for one in maker.left_in("weapons", "gear") if one not in in_hand]
    things = [*worn, *carried, *maker.left_in("magic_items")]
    described = [one for one in things if one.text and not has_card(one, maker.game)]
    html = maker.html(
        "blocks/gear", described=described, plain=[one for one in things if one not in described]
    )
    if "gear" in maker.own_blocks or not maker.has_spare_rows:
        return [html]
    return [Piece(html + _spare_lines(maker), grows="lines")]


def abilities_in(maker: Maker, group: str) -> list[Piece]:
    """Those of a panel's group; or with "", those that no panel lists."""
    listed = {fold(panel.group) for panel in maker.panels.values()}

    def group_of(ability: Entry) -> str:
        return fold(ability.group) if fold(ability.group) in listed else ""

    held = maker.left_in("abilities")
    held += _upcoming(maker) if maker.is_blank and "abilities" not in maker.own_blocks else []
    return [
        maker.context.ability(one, has_box=maker.is_blank)
        for one in held
        if group_of(one) == fold(group)
    ]


def _upcoming(maker: Maker) -> Sequence[e.Ability]:
    """A playbook has those of every rank. A hero's front has only what its own file gives early."""
    upcoming = sorted(maker.creature.upcoming, key=lambda one: one.rank or 0)
    return [one for one in upcoming if maker.is_blank or one in maker.own.abilities]


def abilities(maker: Maker, width: float) -> Bodies:
    *most, last = abilities_in(maker, "") or [Piece("")]
    has_own_block = "abilities" in maker.own_blocks
    has_lines = maker.is_blank and not has_own_block
    coming = _upcoming(maker) if has_own_block or not maker.is_blank else []
    upcoming = maker.html("blocks/upcoming", abilities=coming, has_lines=has_lines)
    return [*most, last._replace(html=last.html + upcoming, grows="lines" if has_lines else "")]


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
    return [
        Piece(
            maker.html("blocks/traits", entries=entries, blank=has_lines),
            grows="lines" if has_lines else "",
        )
    ]


def story(maker: Maker, width: float) -> Bodies:
    texts = (maker.own.description, maker.own.text, maker.own.notes)
    return [Piece(maker.html("blocks/story", text=text), is_extra=True) for text in texts if text]


def companions(maker: Maker, width: float, title: str) -> Block:
    """Each in a frame of its own, with no heading over them."""
    context = maker.context
    if maker.is_blank and "companions" in maker.included:
        return context.block(title, [Piece(maker.html("blocks/lines", count=3), grows="lines")])
    is_wide = width >= NARROW and not context.options.large_print
    has_one_line_head = is_wide and width >= _COMPANION_HEAD
    pieces = []
    for one in maker.creature.companions:
        own = context.of(one)
        body = stat_block.body(own, one, across=10 if is_wide else 5)
        html = own.html("blocks/companion", kicker=title, is_wide=has_one_line_head, body=body)
        pieces.append(Piece(str(html), context.continued(one.name), is_whole=True))
    return pieces
