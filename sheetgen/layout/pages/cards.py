"""Which cards a creature has, and what is on them."""

from collections.abc import Sequence

from markupsafe import Markup

from sheetgen.choices import PAPERS
from sheetgen.layout.grid import Grid
from sheetgen.layout.pages.scribe import Scribe
from sheetgen.layout.pieces import BODY, PAGE, PAGES, PART, Card, Deck
from sheetgen.names import fold
from sheetgen.problems import Spot, fail
from sheetgen.read import entries as e
from sheetgen.read.options import Options
from sheetgen.rules.model import Creature

_LONGEST_TITLE, _LONGEST_COST, _LONGEST_KIND = 44, 14, 44
_TITLE_LETTER, _COST_LETTER = 2.1, 1.45  # the usual width of one, in mm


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
    card = _card(scribe, owner, entry.name, kind, body, getattr(entry, "cost", ""))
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


def monster_card(scribe: Scribe, owner: str, monster: Creature) -> Card:
    own, words = monster.definition, scribe.labels["gm"]
    kind = [getattr(own, "type", "") or words[own.kind]]
    kind += [own.race.name] if own.race else []
    kind += [scribe.say.rank(own.rank)] if own.kind == "monster" else []
    return _card(scribe, owner, monster.name, kind, scribe.html("cards/monster"))


def check_fit(options: Options) -> None:
    grid = Grid(PAPERS[options.paper], options.card_size, options.bleed, options.backs == "fold")
    if not grid.slots:
        (width, height), (most_across, most_down) = grid.cell, grid.room
        extras = " and ".join(["its back"] * grid.folds + ["its bleed"] * bool(grid.bleed))
        message = f"a card{f' with {extras}' if extras else ''} is {width:g} x {height:g} mm"
        message += (
            f", which does not fit the {most_across:g} x {most_down:g} mm that the paper can print"
        )
        fail(
            options.places.get("card_size", Spot()),
            "card-size",
            message,
            "Choose a smaller card size.",
        )


def deck(title: str, cards: Sequence[Card], spares: Sequence[Card], options: Options) -> Deck:
    check_fit(options)
    how = options.card_size, options.bleed, options.backs, options.flip, options.back_offset
    return Deck(title, cards, spares, *how) if cards else Deck(title, spares, (), *how)
