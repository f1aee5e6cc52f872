"""Fits each card's text by measuring it: smaller by steps, and then over further cards."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from sheetgen.drawing import frames
from sheetgen.drawing.shapes import Drawing, Look, Rect
from sheetgen.layout.dressing import Request
from sheetgen.layout.measuring import Box, Measurer
from sheetgen.layout.page import Placed
from sheetgen.pages.pieces import BODY, NARROW_CARD, PAGE, PAGES, PART, Card, Deck
from sheetgen.problems import Spot, fail

_SIZES = (10, 9.25, 8.5, 8, 7.5)
_LARGE_SIZES: tuple[float, ...] = (12,)
_BIG_CARD = 70.0  # from this width, text starts large
_LEAST_ART = 13.0
_LEAST_EMBLEM = 16.0  # it has finer lines than an icon
_LEAST_ROOM = 9.0
_CLEARANCE = 0.6
_LEAST_LETTER = 2.0  # square mm: no card holds more letters than this allows
_UNPRINTED = re.compile(r"<[^>]*>|&#?\w+;|\s")
_FAR_OVER = -20.0  # a roomy card that is over by less may well fit once its picture goes


class CardFace(NamedTuple):
    """One side of one card, with its corner at (0, 0)."""

    card: Card
    layers: Sequence[Placed]


class Sides(NamedTuple):
    front: CardFace
    back: CardFace | None


class _Step(NamedTuple):
    size: float
    css_class: str  # "roomy" sets the text low, under a picture


def _least_art(card: Card) -> float:
    return _LEAST_EMBLEM if card.icon_kind == "emblem" and not card.picture else _LEAST_ART


class Fitter:
    def __init__(self, deck: Deck, measurer: Measurer) -> None:
        self.deck, self.measurer = deck, measurer
        sizes = _LARGE_SIZES if measurer.setting.large else _SIZES
        if min(deck.size) >= _BIG_CARD:
            sizes = tuple(dict.fromkeys([*_LARGE_SIZES, *sizes]))
        self._sizes = sizes
        self.steps = [_Step(sizes[0], "roomy"), *(_Step(size, "full") for size in sizes)]
        self.rect = Rect(0, 0, *deck.size)
        self._narrow = " card-narrow" if self.rect.width < NARROW_CARD else ""

    def _request(self, card: Card, html: str, step: _Step) -> Request:
        style = f"height:{self.rect.height}mm;font-size:{step.size}pt"
        return Request(
            html, self.rect.width, card.look, f"card card-{step.css_class}{self._narrow}", style
        )

    def _foot(self, card: Card, number: int = 0, count: int = 0) -> Request:
        part = card.part.replace(PAGE, str(number)).replace(PAGES, str(count)) if count > 1 else ""
        look = Look(card.look.accent, "", "")
        return Request(card.foot.replace(PART, part), self.rect.width, look, "card")

    def _die(self, card: Card) -> Request:
        look = Look(card.look.accent, "", "")
        return Request(card.die, self.rect.width, look, f"card card-over-art{self._narrow}")

    def _gap(self, front: Box, foot: Box, step: _Step) -> Rect:
        """The room that the text leaves: above it on a roomy card, and below it on any other."""
        try:
            head, body = front.anchors["kind"], front.anchors["body"]
        except KeyError as missing:
            fail(
                Spot("cards/front.html"),
                "template",
                f"it needs an element of class card-{missing.args[0]}",
            )
        below = self.rect.height - foot.height - body.bottom
        if step.css_class == "roomy" and below >= 0:
            return Rect(body.x, head.bottom, body.width, body.y - head.bottom)
        return Rect(body.x, body.bottom, body.width, below)

    def _low(self, foot: Box) -> Placed:
        return foot.at(0, self.rect.height - foot.height)

    def _art(self, card: Card, window: Rect, box: Box) -> Placed:
        if not card.picture:
            figures = self.measurer.painter.art(
                card.icon,
                card.pattern,
                window,
                box.colours.piece,
                beside_a_die=bool(card.die),
                kind=card.icon_kind,
            )
            return Placed(Drawing(figures))
        request = Request(
            card.picture, window.width, card.look, "card", f"height:{window.height:.1f}mm"
        )
        return self.measurer.measure([request])[0].at(window.x, window.y)

    def _face(self, card: Card, box: Box, gap: Rect | None, *more: Placed) -> CardFace:
        """Art has the gap that the text leaves, if that is enough for it."""
        colours = box.colours.piece
        figures, art = [frames.card(self.rect, colours, self.deck.bleed)], []
        if band := box.anchors.get("band"):
            figures.append(frames.card_head(self.rect, colours, band.bottom))
        if gap and gap.height >= _least_art(card):
            inside = self.rect.inset(frames.CARD_MARGIN + 0.22)
            above, below = (2, 1) if gap.y > box.anchors["kind"].bottom + 0.01 else (0, 0)
            window = Rect(inside.x, gap.y + above, inside.width, gap.height - above - below)
            art = [self._art(card, window, box)]
        return CardFace(card, [Placed(Drawing(figures)), *art, box.at(0, 0), *more])

    def printed(self, cards: Sequence[Card]) -> list[list[Sides]]:
        """What is cut out for each card: one piece, unless its text goes on."""
        fronts = self._fronts(cards)
        if self.deck.backs == "none":
            return [[Sides(face, None) for face in faces] for faces in fronts]
        printed = []
        for card, faces, back in zip(cards, fronts, self._backs(cards), strict=True):
            if card.back_is_free:
                printed.append(list(map(Sides, faces[::2], [*faces[1::2], back], strict=False)))
            else:
                printed.append([Sides(face, back) for face in faces])
        return printed

    def _backs(self, cards: Sequence[Card]) -> list[CardFace]:
        boxes = self.measurer.measure(
            [self._request(card, card.back, self.steps[0]) for card in cards]
        )
        return [self._face(card, box, None) for card, box in zip(cards, boxes, strict=True)]

    def _fronts(self, cards: Sequence[Card]) -> list[list[CardFace]]:
        """The faces of each card: one, unless its text goes on."""
        faces: dict[int, list[CardFace]] = {}
        most = self.rect.width * self.rect.height / _LEAST_LETTER
        largest = {  # the size that is worth trying
            number: self.steps[0].size if len(_UNPRINTED.sub("", card.body)) < most else 0
            for number, card in enumerate(cards)
        }
        for step in self.steps:
            trying = [(n, cards[n]) for n, size in largest.items() if size >= step.size]
            requests = [self._request(c, c.front.replace(BODY, c.body), step) for _, c in trying]
            is_roomy = step.css_class == "roomy"
            dice = [self._die(card) for _, card in trying if card.die and is_roomy]
            boxes = self.measurer.measure(
                [*requests, *(self._foot(card) for _, card in trying), *dice]
            )
            for (number, card), box, foot in zip(trying, boxes, boxes[len(trying) :], strict=False):
                gap, text = self._gap(box, foot, step), box.anchors["body"].height
                die = self.measurer.measure([self._die(card)])[0] if card.die and is_roomy else None
                least = max(_least_art(card), die.height if die else 0)
                if gap.height >= (least if is_roomy else _CLEARANCE):
                    over = [die.at(0, box.anchors["kind"].bottom)] if die else []
                    faces[number] = [self._face(card, box, gap, self._low(foot), *over)]
                    del largest[number]
                elif not is_roomy or gap.height < _FAR_OVER:
                    # Text takes room by the square of its size; the margin covers how lines break.
                    share = max(0, text + gap.height) / max(text, 1)
                    largest[number] = step.size * share**0.5 * 1.1
        faces |= {number: self._continued(cards[number]) for number in largest}
        return [faces[number] for number in range(len(cards))]

    def _split(self, card: Card, room: Rect, size: float) -> list[Box]:
        body, style = self.deck.continued.replace(BODY, card.body), f"font-size:{size}pt"
        request = Request(body, room.width, card.look, f"card-full{self._narrow}", style)
        return self.measurer.split(request, [room.height - _CLEARANCE])

    def _continued(self, card: Card) -> list[CardFace]:
        step = self.steps[-1]
        empty = self._request(card, card.front, step)
        frame, widest_foot = self.measurer.measure([empty, self._foot(card, 888, 888)])
        room = self._gap(frame, widest_foot, step)
        if room.height < _LEAST_ROOM:
            message = f"the card {card.title} has no room for text under its title"
            fail(Spot(), "card-size", message, "Choose a larger --card-size.")
        parts = self._split(card, room, step.size)
        larger = [size for size in self._sizes if size > step.size][-2:-1]
        for size in larger if len(parts) == 2 else ():  # a second side may have room to spare
            parts = min(self._split(card, room, size), parts, key=len)
        feet = self.measurer.measure(
            [self._foot(card, n + 1, len(parts)) for n in range(len(parts))]
        )
        faces = []
        for part, foot in zip(parts, feet, strict=True):
            left = room._replace(y=room.y + part.height, height=room.height - part.height)
            layers = part.at(room.x, room.y), self._low(foot)
            # A strip of a picture is no use.
            has_art = part is parts[-1] and not (card.picture or card.has_inset)
            faces.append(self._face(card, frame, left if has_art else None, *layers))
        return faces
