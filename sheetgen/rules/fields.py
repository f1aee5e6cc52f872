"""An entry's fields as values, so that a page can write and draw them like any other."""

from typing import cast

from sheetgen.dice import Amount
from sheetgen.names import fold, match
from sheetgen.rules.creature import Creature
from sheetgen.rules.values import Value
from sheetgen.schema import entries as e
from sheetgen.schema.entry import Entry
from sheetgen.schema.game import Game
from sheetgen.schema.quantities import FieldRule, Quantity


def as_value(rule: FieldRule, given: object) -> Value:
    amount = ", ".join(given) if isinstance(given, tuple) else cast("Amount", given)
    if rule.type == "flag" and amount is not None:
        amount = bool(amount)
    is_dots = rule.show == "dots" and len(rule.range) > 1
    most = int(rule.of.value) if rule.of and rule.of.value.isdecimal() else None
    return Value(rule.name, amount, rule, base=amount, most=rule.range[1] if is_dots else most)


def field_value(entry: Entry, rule: FieldRule, creature: Creature | None) -> Value:
    """As it was worked out, or typed, or else its default."""
    worked = creature.worked_fields.get((entry, rule.name)) if creature else None
    value = worked or as_value(rule, entry.fields.get(rule.name, rule.default))
    if creature and creature.spent and entry.LIST == creature.definition.LIST:
        return value._replace(spent=creature.spent.get(fold(rule.name), 0))
    return value


def shown_fields(entry: Entry, game: Game, creature: Creature | None) -> list[Value]:
    """Those that were typed or worked out, and have something to say. A track always has.

    With no creature, no number shows what a helper does. So it prints if it has a label, or if it
    was typed and is not `hidden`.
    """

    def speaks_alone(rule: FieldRule) -> bool:
        return bool(rule.label) or (rule.name in entry.fields and not rule.hidden)

    values = [
        field_value(entry, rule, creature)
        for rule in game.fields[entry.LIST].values()
        if rule.name in entry.fields or rule.formula or rule.is_track
        if not game.is_helper(entry.LIST, rule) or (creature is None and speaks_alone(rule))
    ]
    return [value for value in values if value.amount is not None and not value.is_nothing]


def column_value(entry: Entry, name: str, game: Game, creature: Creature | None) -> Value:
    """What a list's keys mean by a name: a field, a skill's number, or one of the entry's keys."""
    if rule := game.field(entry.LIST, name):
        return field_value(entry, rule, creature)
    for line in creature.skill_lines if creature and isinstance(entry, e.Skill) else ():
        for value in (line.value, *line.others):
            if line.skill.name == entry.name and fold(value.rule.name) == fold(name):
                return value
    if column := next((one for one in game.rules.skill_value if match(name, [one.name])), None):
        return Value(name, None, column)
    keys: dict[str, Amount] = {
        "group": entry.group,
        "class": entry.class_name,
        "cost": entry.cost,
        "count": entry.count,
        "stat": entry.stat if isinstance(entry, e.Skill | e.Weapon) else "",
        "level": entry.rank,
        "rank": entry.rank,
    }
    return Value(
        name,
        keys.get(fold(name)),
        Quantity(
            name=name, type="choice" if fold(name) in ("group", "class", "cost", "stat") else ""
        ),
    )


def values_named(creature: Creature, name: str) -> list[Value]:
    """What a layout means by a name: a value, one for each stat, a skill, a roll or a field."""
    game, own = creature.game, creature.definition
    if found := match(name, creature.values):
        return [creature.values[found]]
    of_stats = [
        full for full, (rule, stat) in game.values.items() if stat and match(name, [rule.name])
    ]
    if of_stats:
        return [creature.values[full] for full in of_stats]
    if rule := game.field(own.LIST, name):
        return [field_value(own, rule, creature)]
    rolls = [roll.value for roll in creature.rolls if match(name, [roll.rule.name])]
    value = None if rolls else creature.value(name)
    if value is None:
        return rolls[:1]
    return [value._replace(rule=value.rule.changed(label=value.name, short=""))]  # not its column


def has_card(entry: Entry, game: Game) -> bool:
    """Whether a hero's entry gets a card. Abilities and magic items do, as a rule."""
    if entry.card is not None or entry.copies is not None:
        return entry.card is not False and entry.copies != 0
    is_magic = isinstance(entry, e.Equipment) and entry.magic
    usual = "all" if is_magic or isinstance(entry, e.Ability) else "none"
    cards = game.list_rule(entry.LIST).cards or usual
    return cards == "all" or (cards == "with text" and bool(entry.text))


def with_cards(hero: Creature) -> list[Entry]:
    """In the order in which they print: abilities, the game's own lists, and then things."""
    names = dict.fromkeys(["abilities", *hero.game.own_lists, "magic_items", *hero.lists])
    held = [entry for name in names for entry in hero.lists.get(name, ())]
    held += filter(None, (*hero.definition.classes, hero.definition.race))
    return [entry for entry in held if has_card(entry, hero.game)]


def measure_of(item: Entry, name: str, game: Game) -> str:
    """Its "price" or its "weight": by the game's own field for that, if there is one."""
    typed = item.price if name == "price" else item.weight
    rule = game.field(item.LIST, name) or (
        game.field(item.LIST, "cost") if name == "price" else None
    )
    return typed or (
        str(field_value(item, rule, None)) if rule and rule.name in item.fields else ""
    )
