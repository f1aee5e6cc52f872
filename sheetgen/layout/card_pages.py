"""Sets a deck's cards on pages, with their cut marks and backs."""

from collections.abc import Sequence

from sheetgen.drawing.shapes import BLACK, Drawing, Figure, Point, Rect, Shape, line, rounded
from sheetgen.layout.card_fitting import CardFace, Fitter, Sides
from sheetgen.layout.card_grid import Grid
from sheetgen.layout.measuring import Measurer
from sheetgen.layout.page import NOTHING, Cutout, Page, Placed
from sheetgen.pages.pieces import Deck


def _put(page: Page, face: CardFace, frame: Placed) -> None:
    page.items += [layer.within(frame) for layer in face.layers]


def _at(x: float, y: float, turns: int = 0) -> Placed:
    return Placed(NOTHING, None, x, y, turns)


def _cutout(face: CardFace, deck: Deck) -> Cutout:
    (width, height), bleed = deck.size, deck.bleed
    page = Page((width + 2 * bleed, height + 2 * bleed))
    _put(page, face, _at(bleed, bleed))
    return Cutout("card", face.card.title, page)


def _without_left_bleed(face: CardFace, grid: Grid) -> CardFace:
    """A back that folds must not bleed onto its front."""
    ground, *others = face.layers
    clip = rounded(Rect(0, 0, *grid.card).inset(-grid.bleed)._replace(x=0), 0)
    border, *figures = ground.drawing.figures
    drawing = Drawing([border._replace(clip=clip), *figures])
    return face._replace(layers=[ground._replace(drawing=drawing), *others])


def _fold_line(front: Rect) -> str:
    dashes = range(2, int(front.height) - 2, 3)
    return "".join(line((front.right, front.y + y), (front.right, front.y + y + 1)) for y in dashes)


def _behind(front: Placed, grid: Grid, deck: Deck, paper: Point) -> Placed:
    """A back is a card's mirror image in place, and upright when the card is turned sideways."""
    x, y = front.on_page(grid.card[0], 0)
    if deck.flip == "long":
        x, turns = paper[0] - x, -front.turns
    else:
        y, turns = paper[1] - y, 2 - front.turns
    return _at(x + deck.back_offset[0], y + deck.back_offset[1], turns)


def _leaf(cards: Sequence[Sides], deck: Deck, grid: Grid, measurer: Measurer) -> list[Page]:
    page, other_side = measurer.new_page(), measurer.new_page()
    whole = _at(page.size[0], 0, 1) if grid.is_turned else _at(0, 0)
    marks = "".join(line(*mark) for mark in grid.cut_marks(len(cards)))
    for slot, (front, back) in enumerate(cards):
        rect = grid.front(slot)
        place = _at(rect.x, rect.y).within(whole)
        _put(page, front, place)
        page.cutouts.append(_cutout(front, deck))
        page.fingerprints.append(front.card.fingerprint)
        if back:
            page.cutouts.append(_cutout(back, deck)._replace(is_back=True))
        if back and deck.backs == "fold":
            _put(page, _without_left_bleed(back, grid), _at(rect.right, rect.y).within(whole))
            marks += _fold_line(rect)
        elif back:
            _put(other_side, back, _behind(place, grid, deck, page.size))
    page.items.append(Placed(Drawing([Figure((Shape(marks, "", BLACK, 0.12),))])).within(whole))
    return [page, other_side] if other_side.items else [page]


def paginate(deck: Deck, measurer: Measurer) -> list[Page]:
    grid = Grid(
        measurer.setting.paper, deck.size, deck.bleed, deck.backs == "fold"
    ).turned_if_better()
    fitter = Fitter(deck, measurer)
    cards: list[Sides] = []
    for card, printed in zip(deck.cards, fitter.printed(deck.cards), strict=True):
        cards += printed * card.copies
    for printed in fitter.printed(deck.spares[: -len(cards) % grid.slots]):
        cards += printed if len(printed) <= -len(cards) % grid.slots else []
    pages = []
    for start in range(0, len(cards), grid.slots):
        pages += _leaf(cards[start : start + grid.slots], deck, grid, measurer)
    pages[0].bookmarks.append((1, deck.title, 0))
    return pages
