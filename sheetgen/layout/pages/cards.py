"""Which cards a creature has, and what is on them."""

from collections.abc import Sequence

from markupsafe import Markup

from sheetgen.layout.audience import Sighting, sighting_of
from sheetgen.layout.pages.scribe import FOR_PLAYERS, Scribe, look_of
from sheetgen.layout.pieces import BODY, PAGE, PAGES, PART, Card, Deck
from sheetgen.names import fold
from sheetgen.read import entries as e
from sheetgen.rules.model import Creature, Document

_LONGEST_TITLE, _LONGEST_COST, _LONGEST_KIND = 44, 14, 44
_TITLE_LETTER, _COST_LETTER = 2.1, 1.45  # the usual width of one, in mm
_BESIDE_A_PORTRAIT, _PORTRAITS_SHARE = 14.0, 0.42


def _back(scribe: Scribe, owner: str) -> str:
    return str(scribe.html("cards/back", owner=owner)) if scribe.options.backs != "none" else ""


def _card(
    scribe: Scribe, owner: str, title: str, kind: Sequence[str], body: str, cost: str = ""
) -> Card:
    """Whatever is too long for its place is also given in full, at the top of the text."""
    line = " · ".join(filter(None, kind))
    places = ((title, _LONGEST_TITLE), (cost, _LONGEST_COST), (line, _LONGEST_KIND))
    in_full = scribe.html(
        "cards/in-full", texts=[text for text, most in places if len(text) > most]
    )
    cost = cost if len(cost) <= _LONGEST_COST else ""
    room = scribe.options.card_size[0] - 9 - (len(cost) * _COST_LETTER + 4.5 if cost else 0)
    front = scribe.html(
        "cards/front",
        title=title,
        cost=cost,
        crowding=len(title) * _TITLE_LETTER / max(room, 1),
        kind=line,
        longest=_LONGEST_TITLE,
        body=Markup(BODY),
    )
    part = scribe.labels["card"]["part"](number=Markup(PAGE), count=Markup(PAGES))
    part = Markup('<b class="part">{}</b>').format(part)
    foot = scribe.html("cards/foot", owner=owner, part=Markup(PART))
    texts = map(str, (front, foot, part, in_full + Markup(body), _back(scribe, owner)))
    return Card(title, scribe.look, *texts)


def entry_card(scribe: Scribe, owner: str, entry: e.Entry) -> Card:
    roll = scribe.say.roll(entry)
    die = scribe.html("cards/roll", roll=roll) if roll else Markup()
    body = scribe.html("cards/ability", entry=entry, die=die)
    kind = scribe.say.kind(entry) or [scribe.labels["card"]["ability"]]
    card = _card(scribe, owner, scribe.say.counted(entry), kind, body, getattr(entry, "cost", ""))
    return card._replace(die=str(die))


def hero_cards(scribe: Scribe, hero: Creature) -> list[Card]:
    """An elective shows the emblem of the class that it is from; every back shows the hero's."""
    emblems = {fold(one.name): one.emblem for one in scribe.game.content.classes}
    back = _back(scribe, hero.name)

    def card(entry: e.Entry, emblem: str | None) -> Card:
        front = scribe.of(hero, scribe.look._replace(emblem=emblem)) if emblem else scribe
        return entry_card(front, hero.name, entry)._replace(back=back)

    return [
        *(
            card(a, emblems.get(fold(a.class_name)) if a in hero.electives else None)
            for a in hero.abilities
        ),
        *(card(item, "gem") for item in hero.definition.magic),
    ]


def quick_reference(scribe: Scribe, hero: Creature) -> Card:
    words = scribe.labels["card"]
    body = scribe.html("cards/reference")
    return _card(scribe, hero.name, words["reference"], [words["quick_reference"]], body)


def _monster_card(scribe: Scribe, owner: str, monster: Creature) -> Card:
    """Players see its back, which is alike for all and gives only the name that they know."""
    own, words = monster.definition, scribe.labels["gm"]
    kind = [getattr(own, "type", "") or words[own.kind]]
    kind += [own.race.name] if own.race else []
    kind += [scribe.say.rank(own.rank)] if own.kind == "monster" else []
    card = _card(scribe, owner, monster.name, kind, scribe.html("cards/monster"))
    seen = sighting_of(own)
    return card._replace(back=_back(scribe.of(None, FOR_PLAYERS), seen.name if seen else ""))


def _deck(scribe: Scribe, name: str, cards: Sequence[Card], spares: Sequence[Card] = ()) -> Deck:
    options, title = scribe.options, scribe.labels["card"]["owners"].plain(name=name)
    how = options.card_size, options.bleed, options.backs, options.flip, options.back_offset
    return Deck(title, cards, spares, *how) if cards else Deck(title, spares, (), *how)


def players_deck(
    scribe: Scribe, name: str, heroes: Sequence[Creature], entries: Sequence[e.Entry]
) -> Deck:
    scribes = [(scribe.of(hero, look_of(hero)), hero) for hero in heroes]
    cards = [card for own, hero in scribes for card in hero_cards(own, hero)]
    cards += [entry_card(scribe, name, entry) for entry in entries]
    return _deck(scribe, name, cards, [quick_reference(own, hero) for own, hero in scribes])


def monsters_deck(scribe: Scribe, document: Document, monsters: Sequence[Creature]) -> Deck:
    is_collection = document.kind in ("encounter", "pack")
    cards = [
        _monster_card(
            scribe.of(one, look_of(one)), document.name if is_collection else one.name, one
        )
        for one in monsters
    ]
    return _deck(scribe, document.name, cards)


def sightings_deck(scribe: Scribe, title: str, sightings: Sequence[Sighting]) -> Deck:
    width, height = scribe.options.card_size
    room = width - _BESIDE_A_PORTRAIT, height * _PORTRAITS_SHARE

    def card(seen: Sighting) -> Card:
        body = scribe.html("cards/sighting", room=room, **seen._asdict())
        front = _card(scribe, title, seen.name, [scribe.labels["gm"]["players"]], body)
        return front._replace(back=_back(scribe, seen.name))

    return _deck(scribe, title, list(map(card, sightings)))
