"""A hero's sheet: the blocks that the class names, in order, and then the rest."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sheetgen.dice import Dice
from sheetgen.names import fold, match
from sheetgen.pages.context import PageContext, in_rows
from sheetgen.pages.pieces import Band, Block, Flow, Piece, column_width
from sheetgen.rules.creature import Attack, Creature, Edge, Value
from sheetgen.schema import entries as e
from sheetgen.schema.classes import BLOCKS, HeroClass, Panel
from sheetgen.schema.entry import Entry
from sheetgen.schema.files import Hero

_BLANK_ATTACKS = 4
_SHORT_FORMULA = 12
_TRACKER_ROW = {1: 40, 2: 15, 3: 10}  # ticks, by the columns on the page


class NamedRoll(NamedTuple):
    label: str
    value: Value
    edges: Sequence[Edge]


def _value_rows(values: Sequence[Value], context: PageContext) -> list[list[Value]]:
    """Numbers and pools share a row if they fit it, and otherwise have rows of their own."""
    pools = [value for value in values if value.is_pool]
    others = [value for value in values if not value.is_pool]
    tile = context.templates.length("value-width") * (1.2 if context.options.large_print else 1)
    pool_tile = context.templates.length("pool-width")
    if len(others) * tile + len(pools) * pool_tile <= column_width(1):
        return [[*others, *pools]] if values else []
    return [
        list(row) for row in (*in_rows(others, int(column_width(1) // tile)), *in_rows(pools, 3))
    ]


def _are_three_companions(blocks: Sequence[Block]) -> bool:
    """They stand side by side."""
    return len(blocks) == 1 and sum(piece.is_whole for piece in blocks[0]) == 3


class Sheet:
    def __init__(self, context: PageContext, hero: Creature) -> None:
        assert isinstance(hero.definition, Hero)
        self.context, self.hero, self.own = context, hero, hero.definition
        self.words = context.labels["hero"]
        self.is_blank = not hero.name
        self.hero_class = hero.hero_class or HeroClass()
        self.panels = {fold(panel.name): panel for panel in self.hero_class.panels}
        self.included = {panel.include for panel in self.panels.values()}
        self.groups = {fold(panel.group) for panel in self.panels.values() if panel.group}

    def _html(self, name: str, **context: object) -> str:
        return self.context.html(f"blocks/{name}", blank=self.is_blank, **context)

    def _plan(self) -> list[tuple[int, list[str]]]:
        plan = [
            (band.columns, [fold(n.value) for n in band.blocks]) for band in self.hero_class.layout
        ]
        named = {name for _, names in plan for name in names}
        rest = [name for name in dict.fromkeys([*self.panels, *BLOCKS]) if name not in named]
        flowing = [names for columns, names in plan if columns == 2]
        if flowing and len(flowing[-1]) > 2:
            flowing[-1] += rest
            return plan
        return [*plan, (2, rest)]

    def bands(self) -> Iterator[Band]:
        yield Band(1, [self._top()])
        for columns, names in self._plan():
            blocks = [block for name in names if (block := self._block(name, columns))]
            best = columns
            if len(names) == columns and 0 < len(blocks) < columns:
                best = max(2, len(blocks))
            elif columns == 2 and _are_three_companions(blocks):
                best = 3
            if best != columns:
                columns, blocks = best, [b for name in names if (b := self._block(name, best))]
            yield Band(columns, blocks)

    def _top(self) -> Block:
        hero, say, large = self.hero, self.context.say, self.context.options.large_print
        wide = any(values for _, values in hero.stats)
        across = (8 if not wide else 6) - bool(self.own.portrait) - large
        line = [self.own.race.name if self.own.race else "", *say.fields(self.own)]
        head = self._html(
            "masthead",
            style=self.hero_class.masthead,
            line=list(filter(None, [say.rank(hero.rank), *line])),
            rows=in_rows(hero.stats, across),
        )
        values = self._html(
            "values",
            rows=_value_rows(hero.derived, self.context),
            rolls=[roll for roll in hero.rolls if not roll.rule.skills],
            odd_dice=say.odd_dice(hero.cells),
        )
        return [Piece(str(head) + str(values))]

    def _block(self, name: str, columns: int) -> Block:
        """A panel that has a section's name is followed by that section."""
        panel = self._panel(self.panels[name], columns) if name in self.panels else []
        return [*panel, *self._section(name, columns)] if name in BLOCKS else panel

    def _section(self, name: str, columns: int) -> Block:
        bodies: Sequence[str | Piece] = ()
        match name:
            case "attacks" if not self.included & {"attacks", "rack"}:
                bodies = [self._attacks("attacks", "", columns)]
            case "abilities":
                *most, last = self._abilities("") or [Piece("")]
                upcoming = str(self._html("upcoming", abilities=self._upcoming()))
                bodies = [*most, last._replace(html=last.html + upcoming)]
            case "skills":
                bodies = [self._html("skills", rolls=[r for r in self.hero.rolls if r.rule.skills])]
            case "traits":
                bodies = [self._html("traits", entries=list(self._character()))]
            case "gear":
                bodies = [self._gear(), *map(self.context.ability, self.own.magic_items)]
            case "companions" if "companions" not in self.included:
                return self._companions(self.words["companions"], columns)
            case "story":
                bodies = [
                    self.context.say.text(t)
                    for t in (self.own.description, self.own.text, self.own.notes)
                ]
            case _ if name not in ("attacks", "companions"):
                bodies = [self._html(name)]
        return self.context.block(self.words[name], bodies)

    def _upcoming(self) -> list[e.Ability]:
        """The class's abilities of the next rank, and any later ones that the file itself gives."""
        return [
            a for a in self.hero.upcoming if a.rank == self.hero.rank + 1 or a in self.own.abilities
        ]

    def _abilities(self, group: str) -> list[Piece]:
        def group_of(ability: e.Ability) -> str:
            return fold(ability.group) if fold(ability.group) in self.groups else ""

        listed = (one for one in self.hero.abilities if group_of(one) == fold(group))
        return [self.context.ability(one) for one in listed]

    def _attacks(self, template: str, first: str, columns: int) -> str:
        def leads(line: Attack) -> bool:
            return (
                line.ranged if first == "ranged" else bool(first and not (line.entry or line.grip))
            )

        lines = sorted(self.hero.attacks, key=lambda line: not leads(line))
        if not (lines or self.is_blank):
            return ""
        if self.is_blank or not self.context.game.rules.attacks:
            return self._html(
                "attacks",
                lines=lines,
                spare=_BLANK_ATTACKS if self.is_blank else 0,
                is_worked=False,
            )
        has_notation = any(isinstance(c.amount, Dice) for line in lines for c in line.cells)
        tile = self.context.templates.length("rack-width") * (
            1.35 if self.context.options.large_print or has_notation else 1
        )
        tile *= max(1, len(self.context.game.rules.attacks) / 2)
        is_worked = any(len(line.cells[0].basis) > _SHORT_FORMULA for line in lines)
        rows = in_rows(lines, max(1, int((column_width(columns) - 6) // tile)))
        return self._html(template, lines=lines, rows=rows, spare=0, is_worked=is_worked)

    def _character(self) -> Iterator[tuple[str, Entry]]:
        own = self.own
        for entry in filter(None, (own.hero_class, own.race)):
            is_users = entry.text and not entry.at("text").source.is_bundled
            if is_users or self.context.say.effects(entry):
                yield "", entry
        lists = {
            "trait": self.hero.traits,
            "flaw": own.flaws,
            "hook": own.hooks,
            "condition": own.conditions,
        }
        for kind, entries in lists.items():
            yield from ((self.words[kind], entry) for entry in entries)

    def _gear(self) -> str:
        own, listed = self.own, {line.entry for line in self.hero.attacks}
        worn = [] if "armor" in self.included else [*own.armor, *own.shield]
        carried = [*(weapon for weapon in own.weapons if weapon not in listed), *own.gear]
        return self._html(
            "gear",
            described=[*worn, *(one for one in carried if one.text)],
            plain=[one for one in carried if not one.text],
        )

    def _companions(self, title: str, columns: int) -> Block:
        def piece(companion: Creature) -> Piece:
            is_wide = columns < 3 and not self.context.options.large_print
            html = self.context.of(companion).html(
                "blocks/companion", kicker=title, is_wide=is_wide
            )
            return Piece(str(html), self.context.continued(companion.name), is_whole=True)

        if self.is_blank and "companions" in self.included:
            return self.context.block(title, [self._html("lines")])
        return [piece(one) for one in self.hero.companions]

    def _roll(self, label: str, name: str) -> NamedRoll | None:
        for roll in self.hero.rolls:
            if match(name, [roll.rule.name]):
                return NamedRoll(label, roll.value, roll.edges)
        value = self.hero.value(name)
        return NamedRoll(label, value, ()) if value else None

    def _panel(self, panel: Panel, columns: int) -> Block:
        title, included = self.context.term(panel.name), ""
        if panel.include in ("attacks", "rack"):
            included = self._attacks(panel.include, panel.first, columns)
        elif panel.include == "armor":
            included = self._html("armor", defense=self.hero.value(self.hero.game.defense))
        after = self._abilities(panel.group) if panel.group else []
        after += [Piece(str(self._html("lines")))] if panel.group and self.is_blank else []
        companions = self._companions(title, columns) if panel.include == "companions" else []
        if not (included or panel.rolls or panel.trackers or panel.columns):
            return [*self.context.block(title, after), *companions]
        rolls = [self._roll(label, name.value) for label, name in panel.rolls.items()]
        ticks = {match(name, panel.columns): number.value for name, number in panel.ticks.items()}
        framed = self._html(
            "panel",
            panel=panel,
            included=included,
            rolls=list(filter(None, rolls)),
            ticks=ticks,
            across=_TRACKER_ROW[columns],
            is_alone=not (included or panel.trackers or panel.columns),
        )
        continued = self.context.continued(title)
        pieces = [one._replace(continued=continued, css_class="follows") for one in after]
        return [Piece(str(framed), continued, is_whole=True), *pieces, *companions]


def sheet(context: PageContext, hero: Creature) -> Flow:
    notes = [hero.hero_class.name] if hero.hero_class else []
    notes += context.small_print([hero, *hero.companions])
    title = hero.name or str(context.labels["hero"]["blank"])
    return context.flow(title, Sheet(context, hero).bands(), notes, aim=1 if hero.rank <= 2 else 2)
