"""What players see of an encounter or a monster."""

from collections.abc import Sequence

from sheetgen.pages import gm
from sheetgen.pages.audience import Sighting
from sheetgen.pages.context import PageContext
from sheetgen.pages.pieces import Band, Block, Flow, Piece, column_width
from sheetgen.schema.files import Encounter

_MOST_IN_TWO_COLUMNS = 4


def _block(context: PageContext, seen: Sighting, width: float) -> Block:
    html = context.html("pages/sighting", width=width, **seen._asdict())
    return [Piece(str(html), context.continued(seen.name), is_whole=True, title=seen.name)]


def sightings_page(
    context: PageContext, title: str, encounter: Encounter, sightings: Sequence[Sighting]
) -> Flow:
    columns = 3 if len(sightings) > _MOST_IN_TWO_COLUMNS else 2
    blocks = [_block(context, seen, column_width(columns)) for seen in sightings]
    bands = [
        gm.title(context, title, []),
        gm.read_aloud(context, encounter),
        Band(1 if len(blocks) == 1 else columns, blocks, any_order=True),
    ]
    return context.flow(title, bands)
