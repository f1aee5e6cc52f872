"""A creature's values, put into words."""

import textwrap
from collections.abc import Iterable
from functools import partial

from markupsafe import Markup, escape

from sheetgen.dice import Dice, Die
from sheetgen.names import match
from sheetgen.pages.template_loader import TemplateLoader
from sheetgen.pages.text.richtext import rich
from sheetgen.pages.text.setter import Setter
from sheetgen.read.references import NUMBER_ALONE, placeholders, stepped
from sheetgen.rules.creature import Attack, Creature, Roll
from sheetgen.rules.fields import values_named
from sheetgen.rules.values import Edge, Value, signed
from sheetgen.schema.entry import Phrase
from sheetgen.schema.game import Game
from sheetgen.schema.quantities import ColumnRule, FieldRule, Quantity, as_heading
from sheetgen.schema.value_types import ATTACK

_MOST_OPTIONS, _LONGEST_OPTION = 9, 16


def shortened(text: str, most: int) -> str:
    """For a place where text is only a reminder of what is printed in full elsewhere."""
    return text if len(text) <= most else textwrap.wrap(text, most - 1)[0] + "…"


class ValueWords:
    """With no creature, as for players or in a booklet, a {placeholder} prints only its name."""

    def __init__(
        self, game: Game, templates: TemplateLoader, creature: Creature | None = None
    ) -> None:
        labels, self._words = templates.labels, partial(templates.macro, "words")
        self._game, self._labels, self._creature = game, labels, creature
        self._hero, self._term = labels.tables["hero"], labels.term
        self._setter = Setter(self._placeholder, templates.around)

    def phrase(self, words: str | Phrase) -> str:
        if isinstance(words, str):
            return self._term(words)
        return self._labels.tables[words.table][words.label].plain(**words.gaps)

    def label(self, rule: Quantity) -> str:
        return self._term(rule.heading)

    def short(self, rule: Quantity) -> str:
        return self._term(
            rule.short or (rule.heading if isinstance(rule, FieldRule) else as_heading(rule.name))
        )

    def name(self, name: str) -> str:
        """A value's name; one that belongs to a stat is translated in its two halves."""
        rule, stat = self._game.values.get(name, (None, ""))
        return f"{self._term(stat)} {self._term(rule.name)}" if rule and stat else self._term(name)

    def amount(self, value: Value) -> Markup:
        is_blank = value.amount is None
        return Markup() if is_blank else self._words("amount", self.brief(value))

    def brief(self, value: Value | None) -> str:
        """For a cell of a table."""
        if value is None or value.amount is None:
            return "\u2013"
        text = self._term(str(value))
        if word := self._term(value.word):
            text = f"{word} ({text})" if value.rule.signed else word
        return f"{text}*" if value.overridden else text

    def caption(self, value: Value) -> str:
        """What a value is called among others: "Dexterity", for the Save that belongs to DEX."""
        _, stat = self._game.values.get(value.name, (None, ""))
        if stat:
            return self.label(self._game.rules.stats[self._game.stat_names.index(stat)])
        is_a_skill = value.rule in self._game.rules.skill_value
        return value.name if is_a_skill else self.label(value.rule)

    def options(self, value: Value) -> list[str]:
        """What a choice that is still to be made allows, if they are few and short."""
        rule = value.rule
        if value.amount or not isinstance(rule, FieldRule) or rule.type != "choice" or rule.formula:
            return []
        words = list(map(self._term, rule.choices))
        is_brief = len(words) <= _MOST_OPTIONS and all(len(one) <= _LONGEST_OPTION for one in words)
        return words if is_brief else []

    def tag(self, creature: Creature) -> str:
        """What stands beside a monster's name: its rank, or the game's own measure of it."""
        named = self._game.rules.stat_block.tag
        for value in values_named(creature, named.value) if named else ():
            if value.amount is not None and not value.is_nothing:
                return f"{self.short(value.rule)} {self.brief(value)}"
        if creature.kind == "npc":
            return str(self._labels.tables["gm"]["npc"])
        return self.rank(creature.rank) if creature.has_rank else ""

    def rank(self, rank: int | None) -> str:
        word = self._game.rules.rank_label
        return f"{self._term(word)} {rank}" if word and rank is not None else ""

    def _placeholder(self, typed: str) -> str | None:
        is_number_alone = typed.startswith(NUMBER_ALONE)
        typed = typed.removeprefix(NUMBER_ALONE)
        if match(typed, [self._game.rules.rank_label or "Rank"]):
            if self._creature and is_number_alone:
                return str(self._creature.rank)
            return escape(self.rank(self._creature.rank) if self._creature else typed) or None
        if self._creature and (value := self._creature.value_in_a_text(typed)):
            if is_number_alone and value.amount is not None:
                return self.amount(value)
            amount = self.amount(value)
            if (leader := self._creature.leader_of(value)) and leader.amount is not None:
                amount = Markup("{}\u00a0({})").format(amount, self.amount(leader))
            return Markup("{}\u00a0{}").format(self.name(value.name), amount).strip()
        plain, steps = stepped(typed)
        name = match(plain, placeholders(self._game).values())
        name = self._hero["your_weapon"] if match(plain, [ATTACK]) else name and self.name(name)
        return escape(f"{name} {signed(steps)}" if steps else name) if name else None

    def text(self, markdown: str, lead: str = "") -> Markup:
        return rich(markdown, self._setter, lead)

    def source(self, value: Value) -> str:
        """Where a number came from: "FOR, Plate +1"."""
        if value.overridden:
            return str(self._labels.tables["page"]["overridden"])
        rule = value.rule
        is_source_code = (
            isinstance(rule, ColumnRule | FieldRule) and rule.formula and not rule.explain
        )
        is_shown = value.basis != str(value) and not is_source_code
        formula = self._labels.formula(value.basis) if is_shown else ""
        for source, amount, sets, _ in value.parts:
            if sets is not None:
                return str(self._hero["set_by"].plain(name=self._term(source)))
            formula += f", {self._term(source)} " if source else " "
            formula += signed(amount)
        return formula.strip(", ")

    def changes(self, value: Value) -> str:
        """Only what has changed a value: "Plate +1"."""
        parts = tuple(part for part in value.parts if not part.is_usual)
        return self.source(value._replace(basis="", parts=parts))

    def change(self, value: Value) -> str:
        """For a value that is not what its file or formula gives: "base D6, Plate -1"."""
        if not (value.parts or value.overridden) or value.base is None:
            return ""
        base = self._hero["base"].plain(value=self._term(value.written(value.base)))
        return ", ".join(filter(None, [base, self.source(value._replace(basis=""))]))

    def descriptor(self, value: Value) -> str:
        """The word for a value, to stand under it."""
        die, words = value.amount, self._labels.tables["dice"]
        if isinstance(die, Die) and value.rule.scale:
            return self._term(value.rule.scale.word_for(die.faces))
        if isinstance(die, Die) and self._game.own_keys.names_its_dice:
            return str(words[str(die.faces)])
        return self._term(value.word) if value.rule.signed else ""

    def lack(self, value: Value) -> str:
        """What it means to have no die, if it has none."""
        has_no_die = isinstance(value.amount, Die) and not value.amount.faces
        return self._term(value.rule.lacking) if has_no_die else ""

    def hint(self, value: Value) -> str:
        return self.lack(value) or self._term(value.rule.hint)

    def edges(self, edges: Iterable[Edge], *, briefly: bool = False) -> str:
        def phrase(edge: Edge) -> str:
            if not edge.source:
                return str(self._hero["untrained"])
            word = self._hero["advantage" if edge.is_advantage else "disadvantage"]
            return f"{word} {edge.when or ('' if briefly else f'({edge.source})')}".strip()

        return "; ".join(dict.fromkeys(map(phrase, edges)))

    def rolled(self, roll: Roll) -> str:
        """The values that a roll may use."""
        return "/".join(self.name(name.value) for name in roll.rule.of)

    def attack(self, attack: Attack) -> str:
        name = self._term(attack.name)
        return f"{name} ({self._term(attack.grip)})" if attack.grip else name

    def results(self, attack: Attack) -> Markup:
        """An attack's numbers in a line of text: each by its name, unless one die says all."""
        cells = [cell for cell in attack.cells if cell.amount is not None]
        is_one_die = len({cell.amount for cell in cells}) == 1 and isinstance(cells[0].amount, Die)
        if cells and (is_one_die or len(attack.cells) == 1):
            return self.amount(cells[0])
        named = (Markup("{}\u00a0{}").format(self.short(c.rule), self.amount(c)) for c in cells)
        return Markup(", ").join(named)

    def odd_dice(self, values: Iterable[Value]) -> list[Markup]:
        """How to roll those of these dice that a common set lacks."""
        amounts = [value.amount for value in values]
        faces = sorted({one.faces for one in amounts if isinstance(one, Die | Dice)})
        ways = self._labels.tables["rolling"]
        return [
            self._hero["roll_as"](die=self._term(str(Die(n, ()))), method=ways[str(n)])
            for n in faces
            if str(n) in ways and (n or self._game.own_keys.rolls_without_a_die)
        ]
