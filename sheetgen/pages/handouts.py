"""Letters, notices and plain pages to hand to players. Small ones share a page."""

import hashlib
from collections.abc import Sequence
from typing import NamedTuple

from sheetgen.drawing.shapes import Look
from sheetgen.pages import items
from sheetgen.pages.audience import without_details
from sheetgen.pages.context import FOR_PLAYERS, PageContext
from sheetgen.pages.illustrated import illustrated, parts_of_text
from sheetgen.pages.pieces import WIDTH, Band, Flow, Piece, column_width
from sheetgen.rules.creature import Document
from sheetgen.schema.files import Handout


class _Size(NamedTuple):
    width: float
    height: float
    letters: int  # about as many as it holds, in type of the usual size


_SIZES = {
    "page": _Size(WIDTH, 258.0, 2600),
    "half": _Size(WIDTH, 127.0, 1150),
    "quarter": _Size(column_width(2), 127.0, 480),
}
_LOOKS = {
    "plain": FOR_PLAYERS,
    "letter": Look("#7a2a1d", "compass", "compass"),
    "notice": Look("#3b2a1a", "crown", "compass"),
}
_LINE, _SHOP_ROW, _PICTURE = 45, 85, 600  # what each takes the room of, in letters
_LARGER_TYPE = 2.0  # how much more room a few words beside a picture take
_MARGINS, _HEAD, _LEAST_PICTURE = 0.17, 62.0, 40.0


def _letters(file: Handout, document: Document) -> tuple[int, int]:
    """About how much room its words take, and how many pictures it has."""
    parts = parts_of_text(file.text, file.at("text"))
    texts = [part for part in parts if isinstance(part, str)]
    words = sum(len(text) + _LINE * text.strip().count("\n") for text in texts)
    shop = sum(_SHOP_ROW + len(one.text) for one in document.things)
    return words + shop + (2 * _LINE if file.signed else 0), len(parts) - len(texts)


def _size_of(file: Handout, document: Document, *, is_alone: bool) -> str:
    if file.size or (is_alone and file.style != "letter"):
        return file.size or "page"
    letters, pictures = _letters(file, document)
    if letters <= _SIZES["quarter"].letters and not (pictures or document.things or is_alone):
        return "quarter"
    return "half" if letters + pictures * _PICTURE * 2 <= _SIZES["half"].letters else "page"


def _piece(context: PageContext, file: Handout, document: Document, size_name: str) -> Piece:
    size, (letters, pictures) = _SIZES[size_name], _letters(file, document)
    fullness = letters / size.letters
    left = (size.height - _HEAD) * (1 - _LARGER_TYPE * fullness) / max(pictures, 1)
    tallest = left if left >= _LEAST_PICTURE else size.height * 0.45
    room = size.width * (1 - _MARGINS), tallest - 8
    shop = without_details(document.things)
    html = context.html(
        "pages/handout",
        handout=file,
        size=size_name,
        height=size.height,
        fullness=fullness + 0.35 if pictures else fullness,
        parts=illustrated(context, file.text, file.at("text"), room),
        shop=items.table(context, shop, has_totals=False) if shop else "",
    )
    return Piece(
        str(html),
        context.continued(file.name),
        is_whole=True,
        title=file.name,
        css_class="opens handout-piece",
        look=context.look,
    )


def handouts(context: PageContext, documents: Sequence[Document]) -> Flow:
    by_size: dict[str, list[list[Piece]]] = {name: [] for name in _SIZES}
    for document in documents:
        file = document.file
        assert isinstance(file, Handout)
        size = _size_of(file, document, is_alone=len(documents) == 1 and file.copies == 1)
        game, look = document.catalog.game, _LOOKS[file.style]
        own = PageContext(context.templates, context.options, game, look, is_for_the_gm=False)
        piece, usual = _piece(own, file, document, size), file.size or "page"
        html = piece.html if size == usual else _piece(own, file, document, usual).html
        essence = hashlib.sha256(html.encode(errors="surrogatepass")).hexdigest()
        piece = piece._replace(essence=essence)
        by_size[size] += [[piece] for _ in range(file.copies)]
    bands = [Band(1, [*by_size["page"], *by_size["half"]]), Band(2, by_size["quarter"])]
    title = documents[0].name if len(documents) == 1 else str(context.labels["gm"]["handouts"])
    return context.flow(title, bands)._replace(running_head="")
