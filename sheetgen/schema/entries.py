"""The kinds of entry that every game has."""

from collections.abc import Iterator, Mapping

from sheetgen import limits
from sheetgen.names import fold
from sheetgen.schema.containers import Many
from sheetgen.schema.entry import FLAG, LINE, LONG_NAME, NAME, Entry, Mention, Phrase
from sheetgen.schema.entry_lists import entries
from sheetgen.schema.modifiers import MODIFIERS, Modifier
from sheetgen.schema.tables import Table, key
from sheetgen.schema.value_types import Measure, Name, Number, StatName, Typed


class _FreeText(Entry):
    name: str = key(LONG_NAME, Entry.KEYS["name"].about, "", in_form=1)


class Trait(_FreeText):
    IS_ONE_EACH = True
    LIST = "traits"


class Flaw(_FreeText):
    IS_ONE_EACH = True
    LIST = "flaws"


class Hook(_FreeText):
    IS_ONE_EACH = True
    LIST = "hooks"


class Condition(Entry):
    LIST = "conditions"


class Item(Entry):
    """Whatever can be bought and carried."""

    price: str = key(
        Measure(optional=True),
        'What it sells for, such as "15 gp".',
        "",
        tried=("cost", "value"),
        is_reserved=False,
        in_form=7,
    )
    weight: str = key(
        Measure(optional=True), 'What it weighs, such as "3 lb".', "", is_reserved=False, in_form=8
    )


class Gear(_FreeText, Item):
    LIST = "gear"
    count: int = key(Number(0), "How many.", 1, in_form=3, label="How many")


class Skill(_FreeText):
    LIST = "skills"
    IS_ONE_EACH = True
    group: str = key(NAME, 'Its family. Those in "Languages" are listed as languages.', "")
    stat: str = key(StatName(), "The stat that it is tied to.", "", changes_numbers=True)

    def facts(self) -> list[str]:
        return [self.stat, self.group]

    def particulars(self) -> list[str | Phrase]:
        return [self.stat]


class Ability(Entry):
    LIST = "abilities"
    IS_ONE_EACH = True
    class_name: str = key(
        Name("classes"), "The class that it belongs to.", "", name="class", in_form=3
    )
    rank: int | None = key(
        Number(0, limits.RANK), "The rank from which it can be used.", other_name="level", in_form=4
    )
    cost: str = key(LINE, 'What it costs, such as "1 AP".', "", in_form=5)
    roll: str = key(Name("values"), "The value whose die is drawn on its card.", "", in_form=6)
    uses: int = key(Number(0, 10_000), "How many tick boxes it has.", 0, in_form=7)
    group: str = key(NAME, "Its heading in a stat block, or the class's panel that lists it.", "")
    companion: str = key(
        Name("monsters"),
        "The animal that it brings, unless the hero has one.",
        "",
        is_reserved=False,
    )
    shapes: tuple[str, ...] = key(
        Many(Name("monsters")), "The monsters that it lets a hero become.", (), is_reserved=False
    )
    companion_modifiers: Mapping[str, Typed[Modifier]] = key(
        MODIFIERS, "Modifiers for the hero's animal.", {}, is_reserved=False
    )

    def differs_from(self, namesake: Table) -> bool:
        if not isinstance(namesake, Ability):
            return False
        pairs = ((self.class_name, namesake.class_name), (self.group, namesake.group))
        return any(ours and theirs and fold(ours) != fold(theirs) for ours, theirs in pairs)

    @property
    def identity(self) -> tuple[str, ...]:
        return fold(self.label), fold(self.class_name), fold(self.group)

    def facts(self) -> list[str]:
        return [self.cost, self.group]


class MagicItem(Ability, Item):
    LIST = "magic_items"
    IS_ONE_EACH = False


class Equipment(Item):
    magic: bool = key(FLAG, "It is a magic item, and gets a card.", False)


class Shield(Equipment):
    LIST = "shields"


class Armor(Equipment):
    LIST = "armor"


class Weapon(Equipment):
    LIST = "weapons"
    skill: str = key(Name("skills"), "The skill that it rolls.", "", in_form=3)
    stat: str = key(
        StatName(),
        "The stat that it rolls, if not the usual one.",
        "",
        changes_numbers=True,
        in_form=4,
    )
    hands: int = key(Number(1, 2), "How many hands it takes.", 1)
    ranged: bool = key(FLAG, "It is shot or thrown.", False)

    @property
    def attack_name(self) -> str:
        return self.name

    def mentions(self) -> Iterator[Mention]:
        if self.skill:
            yield Mention(Skill, self.skill, self.at("skill"))

    def facts(self) -> list[str]:
        return [self.skill, self.stat, "two hands" if self.hands == 2 else ""]

    def particulars(self) -> list[str | Phrase]:
        hands = Phrase("gm", "hands") if self.hands == 2 else ""
        return [self.skill, self.stat, hands, Phrase("gm", "ranged") if self.ranged else ""]


class Race(Entry):
    LIST = "races"
    traits: tuple[Trait, ...] = entries(Trait, "The traits that it brings.", in_form=30)

    def facts(self) -> list[str]:
        return [trait.label for trait in self.traits]

    def particulars(self) -> list[str | Phrase]:
        return [*self.facts()]


class ListEntry(_FreeText, Item):
    """An entry of a list that a system file declares. A field may take any of these names."""

    rank: int | None = key(
        Number(0, limits.RANK),
        "The rank from which its class gives it.",
        other_name="level",
        is_reserved=False,
    )
    count: int = key(Number(0), "How many.", 1, is_reserved=False)
    cost: str = key(LINE, "What it costs.", "", is_reserved=False)
    roll: str = key(Name("values"), "The value whose die is on its card.", "", is_reserved=False)
    group: str = key(
        NAME, "Its heading, or the slot that it suits.", "", is_reserved=False, in_form=3
    )


class Rule(Entry):
    LIST = "rules"
