"""Which cards a creature has, and what is on them."""

from collections.abc import Iterable, Sequence

from markupsafe import Markup

from sheetgen.names import fold
from sheetgen.pages.audience import Sighting, sighting_of
from sheetgen.pages.blocks import stat_block
from sheetgen.pages.context import FOR_PLAYERS, PageContext, look_of
from sheetgen.pages.pieces import BODY, NARROW_CARD, PAGE, PAGES, PART, Card, Deck
from sheetgen.rules.creature import Creature, Document
from sheetgen.rules.fields import column_value, with_cards
from sheetgen.schema.entry import Entry
from sheetgen.schema.pictures import Picture

_LONGEST_TITLE, _LONGEST_COST, _LONGEST_KIND = 44, 14, 44
_TITLE_LETTER, _COST_LETTER = 2.1, 1.45  # the usual width of one, in mm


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
    text = str(in_full + Markup(body))
    return Card(
        str(title),  # or a worker would import a label's class, and all that it needs
        context.look,
        str(front),
        str(foot),
        str(part),
        text,
        _back(context, owner),
        owner=owner,
    )


def _with_art(context: PageContext, card: Card, icon: str, picture: Picture | None) -> Card:
    side = context.options.card_size[0]
    html = context.html("cards/picture", picture=picture, side=side) if picture else ""
    return card._replace(icon=fold(icon), picture=str(html))


def _each_with_its_own_pattern(cards: Iterable[Card]) -> list[Card]:
    return [card._replace(pattern=number) for number, card in enumerate(cards)]


def entry_card(context: PageContext, owner: str, entry: Entry) -> Card:
    roll = context.say.roll(entry)
    die = context.html("cards/roll", roll=roll) if roll else Markup()
    rule, game, hero = context.game.list_rule(entry.LIST), context.game, context.creature
    in_band = [column_value(entry, name, game, hero).name for name, _ in rule.band]
    named = [column_value(entry, name, game, hero) for name, _ in rule.head or ()]
    head = [value for value in named if value.amount is not None and not value.is_nothing]
    leave_out = [
        *("details", "measures"),
        *in_band,
        *(value.name for value in head),
        *([rule.tick.value] if rule.tick else []),
    ]
    body = context.html("cards/ability", entry=entry, die=die, head=head, leave_out=leave_out)
    kind = context.say.kind(entry) or [context.labels["card"]["ability"]]
    copies = entry.copies or 1
    title = entry.name if copies == entry.count else context.say.counted(entry)
    card = _card(context, owner, title, kind, body, entry.cost)._replace(copies=copies)
    over_art = context.html("cards/continued", body=die) if roll else ""
    return _with_art(context, card, entry.icon, entry.picture)._replace(die=str(over_art))


def hero_cards(context: PageContext, hero: Creature) -> list[Card]:
    return [entry_card(context, hero.name, entry) for entry in with_cards(hero)]


def quick_reference(context: PageContext, hero: Creature) -> Card:
    words = context.labels["card"]
    body = context.html("cards/reference", across=_numbers_across(context), values=hero.derived)
    card = _card(context, hero.name, words["reference"], [words["quick_reference"]], body)
    own = hero.definition
    card = _with_art(context, card, own.icon or context.look.emblem, own.portrait)
    return card._replace(icon_kind="icon" if own.icon else "emblem")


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
    back = _back(context.of(None, FOR_PLAYERS), seen.name if seen else "")
    return _with_art(context, card, own.icon, own.portrait)._replace(
        back=back,
        back_is_free=False,
        has_inset=bool(own.portrait or own.icon),
        copies=own.copies or 1,
    )


def _deck(
    context: PageContext, name: str, cards: Sequence[Card], spares: Sequence[Card] = ()
) -> Deck:
    options, title = context.options, context.labels["card"]["owners"].plain(name=name)
    cards = _each_with_its_own_pattern(cards)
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
    def card(seen: Sighting) -> Card:
        body = context.html("cards/sighting", **seen._asdict())
        front = _card(context, title, seen.name, [context.labels["gm"]["players"]], body)
        return _with_art(context, front, seen.icon, seen.portrait)._replace(
            back=_back(context, seen.name)
        )

    return _deck(context, title, list(map(card, sightings)))
