"""The players' handout."""

from collections.abc import Sequence

from sheetgen.layout.audience import Sighting
from sheetgen.layout.pages import gm
from sheetgen.layout.pages.scribe import Scribe
from sheetgen.layout.pieces import Band, Block, Flow, Piece


def _block(scribe: Scribe, seen: Sighting) -> Block:
    html = scribe.html("pages/sighting", **seen._asdict())
    return [Piece(str(html), scribe.continued(seen.name), is_whole=True, title=seen.name)]


def handout(scribe: Scribe, title: str, read_aloud: str, sightings: Sequence[Sighting]) -> Flow:
    bands = [
        gm.title(scribe, title, []),
        scribe.across("pages/read-aloud", text=read_aloud),
        Band(2, [_block(scribe, seen) for seen in sightings], any_order=True),
    ]
    return scribe.flow(title, bands)
