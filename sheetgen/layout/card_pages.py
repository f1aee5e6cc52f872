"""Sets a deck's cards on pages, with their cut marks and backs."""

from collections.abc import Sequence

from sheetgen.drawing.shapes import BLACK, Drawing, Figure, Rect, Shape, line, rounded
from sheetgen.layout.card_fitting import CardFace, Fitter
from sheetgen.layout.card_grid import Grid
from sheetgen.layout.measuring import Measurer
from sheetgen.layout.page import Cutout, Page, Placed
from sheetgen.pages.pieces import Deck


def _put(page: Page, face: CardFace, at: Rect, *, upside_down: bool = False) -> None:
    for layer in face.layers:
        x, y = (
            (at.right - layer.x, at.bottom - layer.y)
            if upside_down
            else (at.x + layer.x, at.y + layer.y)
        )
        page.items.append(layer._replace(x=x, y=y, upside_down=upside_down))


def _cutout(face: CardFace, deck: Deck) -> Cutout:
    (width, height), bleed = deck.size, deck.bleed
    page = Page((width + 2 * bleed, height + 2 * bleed))
    _put(page, face, Rect(bleed, bleed, width, height))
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


def _leaf(
    fronts: Sequence[CardFace],
    backs: Sequence[CardFace],
    deck: Deck,
    grid: Grid,
    measurer: Measurer,
) -> list[Page]:
    page, other_side = measurer.new_page(), measurer.new_page()
    marks = "".join(line(*mark) for mark in grid.cut_marks(len(fronts)))
    for slot, front in enumerate(fronts):
        at = grid.front(slot)
        _put(page, front, at)
        page.cutouts.append(_cutout(front, deck))
        if backs:
            page.cutouts.append(_cutout(backs[slot], deck)._replace(is_back=True))
        if deck.backs == "fold":
            _put(page, _without_left_bleed(backs[slot], grid), at.moved(at.width, 0))
            marks += _fold_line(at)
        elif deck.backs == "duplex":
            behind = grid.behind(at, deck.flip, deck.back_offset)
            _put(other_side, backs[slot], behind, upside_down=deck.flip == "short")
    page.items.append(Placed(Drawing([Figure((Shape(marks, "", BLACK, 0.12),))])))
    return [page, other_side] if other_side.items else [page]


def paginate(deck: Deck, measurer: Measurer) -> list[Page]:
    grid = Grid(measurer.setting.paper, deck.size, deck.bleed, deck.backs == "fold")
    fitter = Fitter(deck, measurer)
    fronts = [face for faces in fitter.fronts(deck.cards) for face in faces]
    for faces in fitter.fronts(deck.spares[: -len(fronts) % grid.slots]):
        fronts += faces if len(faces) <= -len(fronts) % grid.slots else []
    backs = fitter.backs([face.card for face in fronts]) if deck.backs != "none" else []
    pages = []
    for start in range(0, len(fronts), grid.slots):
        end = start + grid.slots
        pages += _leaf(fronts[start:end], backs[start:end], deck, grid, measurer)
    pages[0].bookmarks.append((1, deck.title, 0))
    return pages
