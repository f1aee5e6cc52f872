"""`say` in a template: the words for values, and those for entries."""

from collections.abc import Iterable

from markupsafe import Markup

from sheetgen.names import fold, match
from sheetgen.pages.audience import disguise_of, is_hidden
from sheetgen.pages.value_words import ValueWords
from sheetgen.read.unknown_names import noun
from sheetgen.rules.creature import Creature, Value, signed
from sheetgen.schema import entries as e
from sheetgen.schema.creatures import Monster
from sheetgen.schema.entry import Entry

_SHORT_TEXT, _SHORT_LINES = 700, 10


def is_short(text: str) -> bool:
    """A short entry moves whole to the next column or card, and is never split."""
    return len(text) <= _SHORT_TEXT and text.count("\n") < _SHORT_LINES


class Say(ValueWords):
    def _field(self, name: str, value: object) -> str:
        label = self._term(name).replace("_", " ")
        return label if value is True else f"{label} {value}"

    def fields(self, entry: Entry) -> list[str]:
        """The system's own fields, where no printed number already shows them."""
        has_a_line = isinstance(entry, e.Weapon | e.Skill)
        return [
            self._field(name, value)
            for name, value in entry.fields.items()
            if value is not False and value != ""
            if not (has_a_line and self._game.in_formulas(name))
        ]

    def _edges_of(self, entry: Entry) -> list[str]:
        """The bundled entries say theirs in their texts."""
        return [
            f"{self._hero[kind]}: {self._term(roll)} {when.value}".strip()
            for kind, rolls in (
                ("advantage", entry.advantage),
                ("disadvantage", entry.disadvantage),
            )
            for roll, when in rolls.items()
            if not when.where.source.is_bundled
        ]

    def effects(self, entry: Entry) -> str:
        """What an entry does to numbers and rolls, and whether it is in use."""
        known, words = self._game.spellings.values(), list(map(self.phrase, entry.effects()))
        for name, by in entry.modifiers.items():
            words.append(f"{self.name(match(name, known) or name)} {signed(by.value)}")
        words += [*self._edges_of(entry), *self.fields(entry)]
        is_untrained = self._creature and entry in self._creature.untrained
        if not entry.equipped:
            words.append(self._hero["not_equipped"])
        elif is_untrained and not isinstance(entry, e.Weapon):  # a weapon's line says so itself
            words.append(self._hero["untrained"])
        return "; ".join(words)

    def counted(self, entry: Entry) -> str:
        return entry.name if entry.count == 1 else f"{entry.name} \u00d7 {entry.count}"

    def item(self, entry: Entry) -> str:
        """An entry in a running list."""
        effects = self.effects(entry)
        return f"{self.counted(entry)} ({effects})" if effects else self.counted(entry)

    def run_in(self, entry: Entry, note: str = "", ticks: str = "") -> Markup:
        """An entry whose name runs into its text. `note` says what sort of thing it is."""
        name, remarks = self.counted(entry), ", ".join(filter(None, [note, self.effects(entry)]))
        if entry.text and remarks:
            remarks += "."
        elif entry.text and not ticks and entry.name[-1:].isalnum():
            name += "."
        text = self.text(entry.text, self._words("lead", name, remarks, ticks))
        return self._words("entry", text, is_short(entry.text))

    def roll(self, entry: Entry) -> Value | None:
        """The die that an ability or a weapon rolls."""
        name = entry.name if isinstance(entry, e.Weapon) else entry.roll
        value = self._creature.value(name) if name and self._creature else None
        return value if value and value.amount is not None else None

    def kind(self, entry: Entry) -> list[str]:
        """An ability's class or sort, and its rank."""
        card = self._labels.tables["card"]
        if isinstance(entry, e.Weapon | e.Armor | e.Shield) and entry.magic:
            return [card["magic_item"]]
        if isinstance(entry, e.MagicItem) or not isinstance(entry, e.Ability):
            return [card[noun(entry.LIST).replace(" ", "_")], *self._own_group(entry)]
        is_elective = self._creature and entry in self._creature.electives
        elective = self._hero["elective"] if is_elective else ""
        words = [elective, entry.class_name, self.rank(entry.rank), *self._own_group(entry)]
        return list(filter(None, words))

    def _own_group(self, entry: Entry) -> list[str]:
        """A user's group, unless a panel of the hero's class already heads it."""
        if not (isinstance(entry, e.Ability) and entry.group):
            return []
        hero_class = self._creature.hero_class if self._creature else None
        panels = [panel.group for panel in hero_class.panels] if hero_class else []
        is_shown = match(entry.group, panels) or entry.at("group").source.is_bundled
        return [] if is_shown else [self._term(entry.group)]

    def by_group(self, abilities: Iterable[e.Ability]) -> dict[str, list[e.Ability]]:
        """Under the first spelling of each group. A bundled group is a class's, not a monster's."""
        spellings: dict[str, str] = {}
        groups: dict[str, list[e.Ability]] = {}
        for ability in abilities:
            group = "" if ability.at("group").source.is_bundled else ability.group
            groups.setdefault(spellings.setdefault(fold(group), group), []).append(ability)
        return groups

    def concealment(self, creature: Creature) -> str:
        """For the GM: that a creature is hidden, or who it passes for."""
        words, disguise = self._labels.tables["gm"], disguise_of(creature.definition)
        notes: list[str] = [words["hidden"]] if is_hidden(creature.definition) else []
        if disguise:
            notes.append(words["seen_as"].plain(name=disguise.name))
        return " · ".join(notes)

    def price(self, ability: e.Ability) -> list[str]:
        """An ability's roll, unless its text gives that, and its cost."""
        roll = self.roll(ability)
        is_new = roll and f"{{{fold(ability.roll)}}}" not in fold(ability.text)
        rolled = f"{self.name(roll.name)} {self.brief(roll)}" if roll and is_new else ""
        return list(filter(None, [rolled, ability.cost]))

    def meta(self, ability: e.Ability) -> list[str]:
        """What stands beside an ability's name: where it is from, and its price."""
        own_class = self._creature.hero_class if self._creature else None
        is_own = own_class and match(ability.class_name, [own_class.name])
        obvious = ability.class_name if is_own or self._creature is None else ""
        return [*(word for word in self.kind(ability) if word != obvious), *self.price(ability)]

    def particulars(self, entry: Entry) -> str:
        """What a booklet says of an entry besides its effects."""
        return ", ".join(filter(None, map(self.phrase, entry.particulars())))

    def carried(self) -> list[str]:
        """A monster's things that have no text and no attack line to show them."""
        assert self._creature
        own = self._creature.definition
        weapons = [one for one in own.weapons if self.effects(one)]
        things = (*weapons, *own.armor, *own.shield, *own.gear)
        return [*(self.item(one) for one in things if not one.text), *filter(None, [own.money])]

    def skills(self) -> list[str]:
        assert self._creature
        values = {line.skill: f" {self.brief(line.value)}" for line in self._creature.skill_lines}
        return [self.item(one) + values.get(one, "") for one in self._creature.definition.skills]

    def companion_texts(self) -> list[str]:
        """The starter pack's descriptions are for a stranger, not for one's own animal."""
        assert self._creature
        own = self._creature.definition
        assert isinstance(own, Monster)
        is_stock = own.at("description").source.is_bundled
        return ["" if is_stock else own.description, own.tactics, own.notes]
