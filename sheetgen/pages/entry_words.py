"""`say` in a template: the words for values, and those for entries."""

from collections.abc import Collection, Iterable

from markupsafe import Markup

from sheetgen.names import fold, match
from sheetgen.pages.audience import details_of, disguise_of, is_hidden
from sheetgen.pages.template_loader import TemplateLoader
from sheetgen.pages.value_words import ValueWords
from sheetgen.pages.widgets import Draw
from sheetgen.read.unknown_names import noun
from sheetgen.rules.creature import Creature
from sheetgen.rules.fields import column_value, measure_of, shown_fields
from sheetgen.rules.values import Value, signed
from sheetgen.schema import entries as e
from sheetgen.schema.creatures import CreatureEntry, Monster
from sheetgen.schema.entry import Entry
from sheetgen.schema.game import Game
from sheetgen.schema.quantities import as_heading

_SHORT_TEXT, _SHORT_LINES = 700, 10


def is_short(text: str) -> bool:
    """A short entry moves whole to the next column or card, and is never split."""
    return len(text) <= _SHORT_TEXT and text.count("\n") < _SHORT_LINES


class Say(ValueWords):
    def __init__(
        self,
        game: Game,
        templates: TemplateLoader,
        creature: Creature | None,
        draw: Draw,
        *,
        is_for_the_gm: bool,
        hides_details: bool,
    ) -> None:
        super().__init__(game, templates, creature)
        self._draw, self._is_for_the_gm, self._hides_details = draw, is_for_the_gm, hides_details

    def details(self, entry: Entry) -> dict[str, str]:
        """Its texts by their labels, less any that the page's reader may not see."""
        if self._hides_details:
            return {}
        return details_of(entry, self._creature, is_for_the_gm=self._is_for_the_gm)

    def field(self, value: Value) -> str:
        """One field in running text. A flag is its label, and a word may speak for itself."""
        rule = value.rule
        if value.amount is True:
            return self.short(rule)
        is_word = rule.type in ("choice", "list", "formula") and isinstance(value.amount, str)
        if value.word or (is_word and not rule.label):
            return self.brief(value)
        return f"{self.short(rule)} {self.brief(value)}"

    def fields(self, entry: Entry, leave_out: Collection[str] = ()) -> list[str]:
        """A creature's own fields are not here, since they have a block."""
        if isinstance(entry, CreatureEntry):
            return []
        shown = shown_fields(entry, self._game, self._creature)
        return [self.field(value) for value in shown if value.name not in leave_out]

    def tracks(self, entry: Entry | None) -> dict[str, Markup]:
        """Its fields that are drawn as marks, each after its heading, by name."""
        if entry is None or isinstance(entry, CreatureEntry):
            return {}
        shown = shown_fields(entry, self._game, self._creature)
        return {
            one.name: self._words("track", self.short(one.rule), self._draw.track(one))
            for one in shown
            if one.rule.is_track
        }

    def _modifier(self, entry: Entry, name: str) -> str:
        """A formula shows as what it came to, and without a creature not at all."""
        way, amount = entry.modifiers[name].value
        label = self.name(match(name, self._game.spellings.values()) or name)
        if isinstance(amount, str):
            came_to = self._creature.modifiers.get((entry, name)) if self._creature else None
            if came_to is None:
                return ""
            amount = came_to.amount if way == "add" else came_to.sets
        if way == "add":
            return f"{label} {signed(amount)}" if amount and isinstance(amount, int) else ""
        return "" if amount is None else self._hero[way].plain(name=label, value=amount)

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

    def measure(self, entry: Entry, name: str) -> str:
        """Its "price" or its "weight"."""
        return measure_of(entry, name, self._game)

    def measures(self, entry: Entry) -> list[str]:
        words, given = self._labels.tables["things"], {"price": entry.price, "weight": entry.weight}
        return [f"{words[name]} {measure}" for name, measure in given.items() if measure]

    def _typed_measures(self, entry: Entry) -> list[str]:
        """A game's own prices are for shops and cards, and would crowd a sheet."""
        places = (entry.at(name) for name in ("price", "weight") if entry.given(name))
        return self.measures(entry) if any(not one.source.is_bundled for one in places) else []

    def effects(self, entry: Entry, leave_out: Collection[str] = ()) -> str:
        """What an entry does to numbers and rolls, its fields, and whether it is in use."""
        words = list(map(self.phrase, entry.effects()))
        words += filter(None, (self._modifier(entry, name) for name in entry.modifiers))
        words += [*self._edges_of(entry), *self.fields(entry, leave_out)]
        words += [] if "measures" in leave_out else self._typed_measures(entry)
        if "details" not in leave_out:
            words += [f"{label}: {text}" for label, text in self.details(entry).items()]
        is_untrained = self._creature and entry in self._creature.untrained
        if not entry.equipped:
            words.append(self._hero["not_equipped"])
        elif is_untrained and not isinstance(entry, e.Weapon):  # a weapon's line says so itself
            words.append(self._hero["untrained"])
        return "; ".join(words)

    def heading_of(self, list_name: str, usual: str = "") -> str:
        heading = self._game.list_rule(list_name).heading
        if heading is not None:
            return self._term(heading)
        return (
            usual
            or self._labels.tables["lists"].get(list_name)
            or self._term(as_heading(list_name))
        )

    def classes(self) -> str:
        """ "Wizard", or "Fighter 2 / Wizard 3"."""
        own = self._creature.definition if self._creature else None
        if own and len(own.classes) > 1:
            return " / ".join(f"{one.name} {own.level_in(one)}" for one in own.classes)
        return own.hero_class.name if own and own.hero_class else ""

    def counted(self, entry: Entry) -> str:
        return entry.name if entry.count == 1 else f"{entry.name} \u00d7 {entry.count}"

    def item(self, entry: Entry) -> str:
        """An entry in a running list."""
        effects = self.effects(entry)
        return f"{self.counted(entry)} ({effects})" if effects else self.counted(entry)

    def stop(self, name: str, text: str) -> str:
        """The mark between a name and its text, unless the name ends with one of its own."""
        if not (name[-1:].isalnum() or name.endswith(")")):
            return ""
        return ":" if text[:1].islower() else "."

    def run_in(self, entry: Entry, note: str = "", leave_out: Collection[str] = ()) -> Markup:
        """An entry whose name runs into its text. `note` says what sort of thing it is."""
        tracks = {name: one for name, one in self.tracks(entry).items() if name not in leave_out}
        name, remarks = (
            self.counted(entry),
            ", ".join(filter(None, [note, self.effects(entry, [*leave_out, *tracks])])),
        )
        marks = [*tracks.values(), self._draw.marks_for(entry.name, entry.uses)]
        ticks = Markup(" ").join(filter(None, marks))
        if entry.text and remarks:
            remarks += "."
        elif entry.text and not ticks:
            name += self.stop(entry.name, entry.text)
        text = self.text(entry.text, self._words("lead", name, remarks, ticks))
        return self._words("entry", text, is_short(entry.text))

    def roll(self, entry: Entry) -> Value | None:
        """The die that an ability or a weapon rolls."""
        name = entry.name if isinstance(entry, e.Weapon) else entry.roll
        value = self._creature.value(name) if name and self._creature else None
        return value if value and value.amount is not None else None

    def kind(self, entry: Entry) -> list[str]:
        """An ability's class or sort, and its rank."""
        card, rule = self._labels.tables["card"], self._game.list_rule(entry.LIST)
        if rule.band:
            values = (
                column_value(entry, name, self._game, self._creature) for name, _ in rule.band
            )
            if shown := [one for one in values if one.amount is not None and not one.is_nothing]:
                return list(map(self.field, shown))
        if rule.one or entry.LIST in self._game.own_lists:
            return [self._term(rule.one or as_heading(noun(entry.LIST))), entry.class_name]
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

    def by_group(self, abilities: Iterable[Entry]) -> dict[str, list[Entry]]:
        """Under the first spelling of each group. A bundled group is a class's, not a monster's."""
        spellings: dict[str, str] = {}
        groups: dict[str, list[Entry]] = {}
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

    def price(self, ability: Entry) -> list[str]:
        """An ability's roll, unless its text gives that, and its cost."""
        roll = self.roll(ability)
        is_new = roll and f"{{{fold(ability.roll)}}}" not in fold(ability.text)
        name = "" if isinstance(ability, e.Weapon) or not roll else self.name(roll.name)
        rolled = f"{name} {self.brief(roll)}".strip() if roll and is_new else ""
        return list(filter(None, [rolled, ability.cost]))

    def meta(self, ability: Entry) -> list[str]:
        """What stands beside an ability's name: its price and, but on a hero's sheet, its rank."""
        is_on_a_sheet = self._creature and self._creature.name
        if not isinstance(ability, e.Ability) or is_on_a_sheet:
            return [*self._own_group(ability), *self.price(ability)]
        return [
            *(word for word in self.kind(ability) if word != ability.class_name),
            *self.price(ability),
        ]

    def particulars(self, entry: Entry) -> str:
        """What a booklet says of an entry besides its effects."""
        return ", ".join(filter(None, map(self.phrase, entry.particulars())))

    def in_a_list(self, entry: Entry) -> str:
        """Its particulars, after whatever only its card's band would say, such as a level."""
        shown, game = self.fields(entry), self._game
        band = self.kind(entry) if game.list_rule(entry.LIST).band else []
        words = [*(word for word in band if word not in shown), self.particulars(entry)]
        return ", ".join(filter(None, words))

    def carried(self, things: Iterable[Entry]) -> list[str]:
        """Those of a monster's things that have no text and no attack line to show them."""
        assert self._creature
        on_its_line = self._game.fields["weapons"]
        shown = (
            one for one in things if not isinstance(one, e.Weapon) or self.effects(one, on_its_line)
        )
        items = [self.item(one) for one in shown if not one.text]
        return [*items, *filter(None, [self._creature.definition.money])]

    def skills(self) -> list[str]:
        assert self._creature
        own = self._creature.definition
        lines = [one for one in self._creature.skill_lines if one.trained or one.value.overridden]
        numbered = {line.skill: f"{line.skill.name} {self.brief(line.value)}" for line in lines}
        return [*numbered.values(), *(self.item(one) for one in own.skills if one not in numbered)]

    def companion_texts(self) -> list[str]:
        """The starter pack's descriptions are for a stranger, not for one's own animal."""
        assert self._creature
        own = self._creature.definition
        assert isinstance(own, Monster)
        is_stock = own.at("description").source.is_bundled
        return ["" if is_stock else own.description, own.tactics, own.notes]
