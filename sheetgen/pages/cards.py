"""Which cards a creature has, and what is on them."""

from collections.abc import Sequence

from markupsafe import Markup

from sheetgen.names import fold
from sheetgen.pages.audience import Sighting, sighting_of
from sheetgen.pages.blocks import stat_block
from sheetgen.pages.context import FOR_PLAYERS, PageContext, look_of
from sheetgen.pages.pieces import BODY, NARROW_CARD, PAGE, PAGES, PART, Card, Deck
from sheetgen.rules.creature import Creature, Document
from sheetgen.rules.fields import column_value, with_cards
from sheetgen.schema.entry import Entry

_LONGEST_TITLE, _LONGEST_COST, _LONGEST_KIND = 44, 14, 44
_TITLE_LETTER, _COST_LETTER = 2.1, 1.45  # the usual width of one, in mm
_BESIDE_A_PORTRAIT, _PORTRAITS_SHARE = 14.0, 0.42


def _numbers_across(context: PageContext) -> int:
    if not context.options.large_print:
        return 5
    return 3 if context.options.card_size[0] < NARROW_CARD else 4


def _back(context: PageContext, owner: str) -> str:
    return str(context.html("cards/back", owner=owner)) if context.options.backs != "none" else ""


def _card(
    context: PageContext, owner: str, title: str, kind: Sequence[str], body: str, cost: str = ""
) -> Card:
    """Whatever is too long for its place is also given in full, at the top of the text."""
    line = " · ".join(filter(None, kind))
    places = ((title, _LONGEST_TITLE), (cost, _LONGEST_COST), (line, _LONGEST_KIND))
    in_full = context.html(
        "cards/in-full", texts=[text for text, most in places if len(text) > most]
    )
    cost = cost if len(cost) <= _LONGEST_COST else ""
    room = context.options.card_size[0] - 9 - (len(cost) * _COST_LETTER + 4.5 if cost else 0)
    front = context.html(
        "cards/front",
        title=title,
        cost=cost,
        crowding=len(title) * _TITLE_LETTER / max(room, 1),
        kind=line,
        longest=_LONGEST_TITLE,
        body=Markup(BODY),
    )
    part = context.html("cards/part", number=Markup(PAGE), count=Markup(PAGES))
    foot = context.html("cards/foot", owner=owner, part=Markup(PART))
    texts = map(str, (front, foot, part, in_full + Markup(body), _back(context, owner)))
    return Card(title, context.look, *texts)


def entry_card(context: PageContext, owner: str, entry: Entry) -> Card:
    roll = context.say.roll(entry)
    die = context.html("cards/roll", roll=roll) if roll else Markup()
    rule, game, hero = context.game.list_rule(entry.LIST), context.game, context.creature
    in_band = [column_value(entry, name, game, hero).name for name, _ in rule.band]
    named = [column_value(entry, name, game, hero) for name, _ in rule.head or ()]
    head = [value for value in named if value.amount is not None and not value.is_nothing]
    leave_out = [
        *in_band,
        *(value.name for value in head),
        *([rule.tick.value] if rule.tick else []),
    ]
    body = context.html("cards/ability", entry=entry, die=die, head=head, leave_out=leave_out)
    kind = context.say.kind(entry) or [context.labels["card"]["ability"]]
    card = _card(context, owner, context.say.counted(entry), kind, body, entry.cost)
    return card._replace(die=str(die))


def hero_cards(context: PageContext, hero: Creature) -> list[Card]:
    """An elective shows the emblem of the class that it is from; every back shows the hero's."""
    emblems = {fold(one.name): one.emblem for one in context.game.content.classes}
    back = _back(context, hero.name)

    def card(entry: Entry, emblem: str | None) -> Card:
        front = context.of(hero, context.look._replace(emblem=emblem)) if emblem else context
        return entry_card(front, hero.name, entry)._replace(back=back)

    def emblem_of(entry: Entry) -> str | None:
        if entry in hero.electives:
            return emblems.get(fold(entry.class_name))
        return "gem" if entry in hero.definition.magic else None

    return [card(entry, emblem_of(entry)) for entry in with_cards(hero)]


def quick_reference(context: PageContext, hero: Creature) -> Card:
    words = context.labels["card"]
    body = context.html("cards/reference", across=_numbers_across(context), values=hero.derived)
    return _card(context, hero.name, words["reference"], [words["quick_reference"]], body)


def _monster_card(context: PageContext, owner: str, monster: Creature) -> Card:
    """Players see its back, which is alike for all and gives only the name that they know."""
    own, words = monster.definition, context.labels["gm"]
    kind = [stat_block.subtitle(context, monster) or words[own.kind], context.say.tag(monster)]
    is_narrow = context.options.card_size[0] < NARROW_CARD
    body = stat_block.body(
        context, monster, across=_numbers_across(context), marks=5 if is_narrow else 10
    )
    html = context.html("cards/monster", body=body)
    card = _card(context, owner, monster.name, list(dict.fromkeys(kind)), html)
    seen = sighting_of(own)
    return card._replace(back=_back(context.of(None, FOR_PLAYERS), seen.name if seen else ""))


def _deck(
    context: PageContext, name: str, cards: Sequence[Card], spares: Sequence[Card] = ()
) -> Deck:
    options, title = context.options, context.labels["card"]["owners"].plain(name=name)
    continued = str(context.html("cards/continued", body=Markup(BODY)))
    how = (
        continued,
        options.card_size,
        options.bleed,
        options.backs,
        options.flip,
        options.back_offset,
    )
    return Deck(title, cards, spares, *how) if cards else Deck(title, spares, (), *how)


def players_deck(
    context: PageContext, name: str, heroes: Sequence[Creature], entries: Sequence[Entry]
) -> Deck:
    contexts = [(context.of(hero, look_of(hero)), hero) for hero in heroes]
    cards = [card for own, hero in contexts for card in hero_cards(own, hero)]
    cards += [entry_card(context, name, entry) for entry in entries]
    return _deck(context, name, cards, [quick_reference(own, hero) for own, hero in contexts])


def monsters_deck(context: PageContext, document: Document, monsters: Sequence[Creature]) -> Deck:
    is_collection = document.kind in ("encounter", "pack")
    cards = [
        _monster_card(
            context.of(one, look_of(one)), document.name if is_collection else one.name, one
        )
        for one in monsters
    ]
    return _deck(context, document.name, cards)


def sightings_deck(context: PageContext, title: str, sightings: Sequence[Sighting]) -> Deck:
    width, height = context.options.card_size
    room = width - _BESIDE_A_PORTRAIT, height * _PORTRAITS_SHARE

    def card(seen: Sighting) -> Card:
        body = context.html("cards/sighting", room=room, **seen._asdict())
        front = _card(context, title, seen.name, [context.labels["gm"]["players"]], body)
        return front._replace(back=_back(context, seen.name))

    return _deck(context, title, list(map(card, sightings)))
