"""The players' handout."""

from collections.abc import Sequence

from sheetgen.pages import gm
from sheetgen.pages.audience import Sighting
from sheetgen.pages.context import PageContext
from sheetgen.pages.pieces import Band, Block, Flow, Piece


def _block(context: PageContext, seen: Sighting) -> Block:
    html = context.html("pages/sighting", **seen._asdict())
    return [Piece(str(html), context.continued(seen.name), is_whole=True, title=seen.name)]


def handout(
    context: PageContext, title: str, read_aloud: str, sightings: Sequence[Sighting]
) -> Flow:
    bands = [
        gm.title(context, title, []),
        context.across("pages/read-aloud", text=read_aloud),
        Band(2, [_block(context, seen) for seen in sightings], any_order=True),
    ]
    return context.flow(title, bands)
