"""`say` in a template: a creature's values and entries, put into words."""

import re
import textwrap
from collections.abc import Iterable

from markupsafe import Markup, escape

from sheetgen.dice import Dice, Die
from sheetgen.layout.labels import Labels
from sheetgen.layout.richtext import rich
from sheetgen.names import fold, match
from sheetgen.read import entries as e
from sheetgen.read.system import Game, Measure
from sheetgen.rules.model import Attack, Creature, Edge, Roll, Value, signed

_LONGEST_FORMULA = 34


def shortened(text: str, most: int) -> str:
    """For a place where text is only a reminder of what is printed in full elsewhere."""
    return text if len(text) <= most else textwrap.wrap(text, most - 1)[0] + "…"


class Say:
    """With no creature, as for players or in a booklet, a {placeholder} prints only its name."""

    def __init__(self, game: Game, labels: Labels, creature: Creature | None = None) -> None:
        self._game, self._labels, self._creature = game, labels, creature
        self._hero, self._term = labels.tables["hero"], labels.term

    def label(self, rule: Measure) -> str:
        return self._term(rule.label or rule.name)

    def short(self, rule: Measure) -> str:
        return self._term(rule.short or rule.name)

    def name(self, name: str) -> str:
        """A value's name; one that belongs to a stat is translated in its two halves."""
        rule, stat = self._game.values.get(name, (None, ""))
        return f"{self._term(stat)} {self._term(rule.name)}" if rule and stat else self._term(name)

    def amount(self, value: Value) -> Markup:
        text = self._term(str(value)) + "*" * value.overridden
        return Markup('<b class="v">{}</b>').format(text) if text else Markup()

    def brief(self, value: Value | None) -> str:
        """For a cell of a table."""
        if value is None or value.amount is None:
            return "\u2013"
        return self._term(str(value)) + "*" * value.overridden

    def rank(self, rank: int | None) -> str:
        word = self._game.rules.rank_label
        return f"{self._term(word)} {rank}" if word and rank is not None else ""

    def _placeholder(self, typed: str) -> str | None:
        if match(typed, [self._game.rules.rank_label or "Rank"]):
            return escape(self.rank(self._creature.rank) if self._creature else typed) or None
        if self._creature and (value := self._creature.value(typed)):
            return Markup("{} {}").format(self.name(value.name), self.amount(value)).strip()
        name = match(typed, [*self._game.spellings.values(), "Attack"])
        return escape(self.name(name)) if name else None

    def text(self, markdown: str, lead: str = "") -> Markup:
        return rich(markdown, self._placeholder, lead)

    def source(self, value: Value) -> str:
        """Where a number came from: "FOR, Plate +1"."""
        formula = self._labels.formula(value.basis)
        used = re.findall(r"\{([^{}]+)\}", value.basis)
        is_worded = value.amount is None or bool(getattr(value.rule, "explain", ""))
        if len(formula) > _LONGEST_FORMULA and used and not is_worded:
            formula = ", ".join(dict.fromkeys(map(self.name, used)))
        for source, amount in value.parts:
            formula += f", {self._term(source)} " if source else " "
            formula += signed(amount)
        return formula.strip(", ")

    def change(self, value: Value) -> str:
        """For a value that is not what its file or formula gives: "base D6, Plate -1"."""
        if not (value.parts or value.overridden) or value.base is None:
            return ""
        base = self._hero["base"].plain(value=self._term(value.written(value.base)))
        return ", ".join(filter(None, [base, self.source(value._replace(basis=""))]))

    def descriptor(self, value: Value) -> str:
        is_die = isinstance(value.amount, Die)
        return (
            str(self._labels.tables["dice"][str(getattr(value.amount, "faces", 0))])
            if is_die
            else ""
        )

    def hint(self, value: Value) -> str:
        lacking = getattr(value.rule, "lacking", "") if value.amount == Die(0) else ""
        return self._term(lacking or value.rule.hint)

    def edges(self, edges: Iterable[Edge], *, briefly: bool = False) -> str:
        def phrase(edge: Edge) -> str:
            if not edge.source:
                return str(self._hero["untrained"])
            word = self._hero["advantage" if edge.is_advantage else "disadvantage"]
            return (
                f"{word} {edge.when}"
                if edge.when
                else word
                if briefly
                else f"{word} ({edge.source})"
            )

        return "; ".join(map(phrase, edges))

    def rolled(self, roll: Roll) -> str:
        """The values that a roll may use."""
        return "/".join(self.name(name.value) for name in roll.rule.of)

    def attack(self, attack: Attack) -> str:
        name = self._term(attack.name)
        return f"{name} ({self._term(attack.grip)})" if attack.grip else name

    def fields(self, entry: e.Entry) -> list[str]:
        """The system's own fields, where no printed number already shows them."""
        return [
            f"{self._term(name)} {value}".replace("_", " ")
            if value is not True
            else self._term(name)
            for name, value in entry.fields.items()
            if value is not False
            and value != ""
            and not (isinstance(entry, e.Weapon) and self._game.in_formulas(name))
        ]

    def effects(self, entry: e.Entry) -> str:
        """What an entry does to numbers, and whether it is in use: "Defense +1, DEX -1"."""
        changes = [(name, typed.value) for name, typed in entry.modifiers.items()]
        if isinstance(entry, e.Armor) and entry.bonus is not None:
            changes.insert(0, ("Defense", entry.bonus))
        known = self._game.spellings.values()
        words = [f"{self.name(match(name, known) or name)} {signed(by)}" for name, by in changes]
        words += self.fields(entry)
        if not entry.equipped:
            words.append(self._hero["not_equipped"])
        elif (
            self._creature and entry in self._creature.untrained and not isinstance(entry, e.Weapon)
        ):
            words.append(self._hero["untrained"])
        return ", ".join(words)

    def item(self, entry: e.Entry) -> str:
        """An entry in a running list."""
        count, effects = getattr(entry, "count", 1), self.effects(entry)
        name = entry.name if count == 1 else f"{entry.name} \u00d7 {count}"
        return f"{name} ({effects})" if effects else name

    def roll(self, entry: e.Entry) -> Value | None:
        name = getattr(entry, "roll", "")
        value = self._creature.value(name) if name and self._creature else None
        return value if value and value.amount is not None else None

    def kind(self, entry: e.Entry) -> list[str]:
        """An ability's class or sort, and its rank."""
        cards = self._labels.tables["card"]
        if isinstance(entry, e.MagicItem) or not isinstance(entry, e.Ability):
            return [cards["magic_item"]]
        is_elective = self._creature and entry in self._creature.electives
        words = [
            self._hero["elective"] if is_elective else "",
            entry.class_name,
            self.rank(entry.rank),
        ]
        return list(filter(None, words)) or [cards["ability"]]

    def meta(self, ability: e.Ability) -> list[str]:
        """What stands beside an ability's name: where it is from, its roll and its cost."""
        own_class = self._creature.hero_class if self._creature else None
        is_plain = self._creature is None or (
            own_class and match(ability.class_name, [own_class.name])
        )
        words = [w for w in self.kind(ability) if not (is_plain and w == ability.class_name)]
        words = [] if words == [self._labels.tables["card"]["ability"]] else words
        roll = self.roll(ability)
        if roll and f"{{{fold(ability.roll)}}}" not in fold(ability.text):
            words.append(f"{self.name(roll.name)} {roll}")
        return [*words, ability.cost] if ability.cost else words

    def particulars(self, entry: e.Entry) -> str:
        """What a booklet says of an entry besides its effects."""
        words = [getattr(entry, "skill", ""), self._term(getattr(entry, "stat", ""))]
        if isinstance(entry, e.Weapon):
            words += [signed(entry.bonus) if entry.bonus is not None else ""]
            words += [self._labels.tables["gm"]["hands"] if entry.hands == 2 else ""]
        words += [trait.label for trait in getattr(entry, "traits", ())]
        return ", ".join(filter(None, words))

    def carried(self) -> list[str]:
        """A monster's things that have no text and no attack line to show them."""
        assert self._creature
        own = self._creature.definition
        weapons = [one for one in own.weapons if self.effects(one)]
        things = (*weapons, *own.armor, *own.shield, *own.gear)
        return [*(self.item(one) for one in things if not one.text), *filter(None, [own.money])]

    def skills(self) -> list[str]:
        assert self._creature
        values = {line.skill: f" {line.value}" for line in self._creature.skill_lines}
        return [self.item(one) + values.get(one, "") for one in self._creature.definition.skills]

    def own_texts(self, *keys: str) -> list[str]:
        """Those of a companion's texts that were typed with it, and do not come from a pack."""
        assert self._creature
        own = self._creature.definition
        return [getattr(own, key) for key in keys if own.at(key).source is own.where.source]

    def odd_dice(self, values: Iterable[Value]) -> list[Markup]:
        """How to roll those of these dice that a common set lacks."""
        amounts = [value.amount for value in values]
        faces = sorted({one.faces for one in amounts if isinstance(one, Die | Dice)})
        ways = self._labels.tables["rolling"]
        return [
            self._hero["roll_as"](die=self._term(str(Die(n))), method=ways[str(n)])
            for n in faces
            if str(n) in ways
        ]
