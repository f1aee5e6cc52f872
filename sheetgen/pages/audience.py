"""What players may know. A page for them is given nothing but what this module lets through."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from sheetgen.names import match
from sheetgen.rules.creature import Attack, Creature
from sheetgen.rules.values import Value
from sheetgen.schema import entries as e
from sheetgen.schema.creatures import SIZES, CreatureEntry, Disguise, Monster
from sheetgen.schema.entry import Entry
from sheetgen.schema.pictures import Picture
from sheetgen.schema.places import Source, Where
from sheetgen.schema.value_types import UNARMED


class Sighting(NamedTuple):
    """A creature as players see it."""

    name: str
    description: str
    portrait: Picture | None
    icon: str = ""
    size: str = ""


def size_of(definition: CreatureEntry) -> str:
    """By its own key, by a game's field of that name, or by a word in its type."""
    field = match("size", definition.fields)
    said = [
        definition.size,
        str(definition.fields[field]) if field else "",
        *definition.type.split(),
    ]
    return next(filter(None, (match(word.strip(","), SIZES) for word in said)), "")


def without_details(entries: Iterable[Entry]) -> list[Entry]:
    """A spreadsheet's other columns may hold anything, such as what an item really is."""
    return [entry.without_keys("details") for entry in entries]


def details_of(entry: Entry, holder: Creature | None, *, is_for_the_gm: bool) -> dict[str, str]:
    """Texts by their labels. A hero's pages leave out those that come from a pack."""
    is_all_shown = is_for_the_gm or holder is None
    return {
        label: text
        for label, (text, where) in entry.details.items()
        if is_all_shown or (holder and holder.kind == "hero" and where.source is entry.where.source)
    }


def disguise_of(definition: CreatureEntry) -> Disguise | None:
    disguise = definition.seen_as if isinstance(definition, Monster) else None
    return disguise if disguise and disguise.name else None


def is_hidden(definition: CreatureEntry) -> bool:
    return isinstance(definition, Monster) and definition.hidden


def _is_beside(place: Where, other: Where) -> bool:
    """Whether something was typed in the table that holds `other`."""
    table = other.steps[:-1]
    return place.source is other.source and place.steps[: len(table)] == table


def sighting_of(definition: CreatureEntry) -> Sighting | None:
    """A disguise shows only what was given together with it, never what it covers."""
    if is_hidden(definition):
        return None
    disguise = disguise_of(definition)
    if disguise is None:
        looks = definition.portrait, definition.icon, size_of(definition)
        return Sighting(definition.name, definition.description, *looks)
    if not disguise.is_name_alone:
        return Sighting(
            disguise.name, disguise.description, disguise.portrait, disguise.icon, disguise.size
        )

    def is_given_with_it(key: str) -> bool:
        place, beside = definition.at(key), definition.at("seen_as")
        return _is_beside(place, beside) and len(place.steps) == len(beside.steps)

    return Sighting(
        disguise.name,
        definition.description if is_given_with_it("description") else "",
        definition.portrait if is_given_with_it("portrait") else None,
    )


def _as_a_bare_number(value: Value) -> Value:
    """Words, such as a game's line for size and type, could tell what it is."""
    amount = "" if isinstance(value.amount, str) else value.amount
    return value._replace(amount=amount, parts=(), edges=())


def _in_disguise(companion: Creature, seen: Sighting, heros_file: Source) -> Creature:
    """It keeps its numbers, the weapons given with the disguise, and what the player typed."""
    true = companion.definition
    assert isinstance(true, Monster)

    def is_known(entry: Entry) -> bool:
        is_in_hand = isinstance(entry, e.Weapon) and _is_beside(entry.where, true.at("seen_as"))
        return is_in_hand or entry.where.source is heros_file

    def is_seen(line: Attack) -> bool:
        return is_known(line.entry) if line.entry else line.name == UNARMED

    texts = {"text": true.text, "tactics": true.tactics, "notes": true.notes}
    lists = {key: held for key, held in true.lists().items() if key != "race"}
    known = type(true)(
        **seen._asdict(),
        **{key: tuple(filter(is_known, held)) for key, held in lists.items()},
        **{key: text for key, text in texts.items() if true.at(key).source is heros_file},
        count=companion.count,
        pools=true.pools,
        kind=true.kind,
        rank=None,
        where=true.where,
    )
    values = companion.values.items()
    return Creature(
        known,
        companion.game,
        {name: _as_a_bare_number(value) for name, value in values},
        attacks=[line._replace(edges=()) for line in companion.attacks if is_seen(line)],
        lists={key: list(filter(is_known, held)) for key, held in companion.lists.items()},
        abilities=list(filter(is_known, companion.abilities)),
        traits=list(filter(is_known, companion.traits)),
        skill_lines=[line for line in companion.skill_lines if line.skill in known.skills],
        packs=companion.packs,
    )


def _as_companion(companion: Creature, heros_file: Source) -> Creature | None:
    true = companion.definition
    seen = sighting_of(true)
    if seen is None:
        return None
    if disguise_of(true):
        return _in_disguise(companion, seen, heros_file)
    for_the_gm = [key for key in ("tactics", "notes") if true.at(key).source is not heros_file]
    return companion.with_definition(true.without_keys("secret", "details", *for_the_gm))


def as_its_player_knows(hero: Creature) -> Creature:
    """A hero whose companions keep the GM's secrets."""
    known = (_as_companion(one, hero.definition.where.source) for one in hero.companions)
    companions = [one for one in known if one]
    definition = hero.definition.changed(companions=tuple(one.definition for one in companions))
    return replace(hero.with_definition(definition), companions=companions)
