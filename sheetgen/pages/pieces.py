"""What the templates produce: HTML that is ready to be measured and placed. Lengths are in mm."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from sheetgen.drawing.shapes import Look

PRINTABLE = (200.0, 269.0)
"""The area that both A4 and Letter can print."""

WIDTH, GUTTER = 194.0, 6.0
NARROW, WIDE = 68.0, 130.0  # a piece is narrow below the one, and wide from the other
SILHOUETTE_GAP = 4.0
MOST_DENSE_SAVING = 95.0
NARROW_CARD = 52.0

# Gaps for what only layout knows. Users' text is escaped, so it can never hold these.
PAGE, PAGES, BODY, PART = "<!--page-->", "<!--pages-->", "<!--body-->", "<!--part-->"
CLASSES, STYLE = "<!--classes-->", "<!--style-->"
PAGE_OF = "<!--page of {}-->"

_PICTURE_DATA = re.compile(r";base64,[^\"]*+")


def letters_in(html: str) -> int:
    """A measure of the work of laying it out, to which a picture's data adds little."""
    return len(_PICTURE_DATA.sub("", html))


def column_width(columns: int) -> float:
    return (WIDTH - GUTTER * (columns - 1)) / columns


def stack_widths(shares: Sequence[float], width: float = WIDTH) -> list[float]:
    room = width - GUTTER * (len(shares) - 1)
    return [room * share / sum(shares) for share in shares]


type Growth = Literal["", "lines", "list", "journal", "height"]
"""More ruled lines of some style follow it; or with "height", it is laid out again, taller."""


class Piece(NamedTuple):
    """A run of HTML that moves as one, unless it is too long to."""

    html: str
    continued: str = ""  # the heading over whatever of it lands at the top of a column
    is_whole: bool = False  # it is split only if it is longer than a column
    is_short: bool = False  # likewise, though it is one of the entries of a block
    title: str = ""  # for its bookmark
    key: int = -1  # for PAGE_OF
    leads: bool = False  # it heads the next band, so it is not left at the foot of a page
    is_aside: bool = False  # a reminder that is not worth a page of its own
    grows: Growth = ""  # how it takes up spare room in its column
    is_extra: bool = False  # it is not used in play, so it may go overleaf
    is_for_overleaf: bool = False  # on a front, it would repeat what is there
    opens_page: bool = False
    chapter: str = ""  # for the running heads from here on
    is_headed: bool = False  # so it needs no other heading, unless it opens a page
    goes_on: bool = False  # the start of its block is further up
    css_class: str = "opens"  # which decides the space above it
    look: Look | None = None  # if not that of its flow
    essence: str = ""  # a handout's, which is the same whatever it shares a page with


type Block = Sequence[Piece]


def room_beside(side: str, taken: float) -> float:
    """The width that a silhouette leaves: for one in the middle, on each side of it."""
    if side == "middle":
        return (WIDTH - taken) / 2 - SILHOUETTE_GAP
    room = WIDTH - taken - SILHOUETTE_GAP
    return min(room, column_width(2)) if side.startswith("top-") else room


class Stack(NamedTuple):
    """A column that keeps its own blocks: the next `blocks` of its band."""

    width: float
    blocks: int


class Band(NamedTuple):
    """Blocks that flow through columns of equal width, or else stand in `stacks`."""

    columns: int
    blocks: Sequence[Block]
    any_order: bool = False  # a short block may come forward to fill a gap
    stacks: Sequence[Stack] = ()
    side: str = ""  # its one piece is a silhouette there, which later bands stand beside
    is_beside: bool = False  # it is made to stand beside a silhouette in a corner


class Flow(NamedTuple):
    """Bands down the pages of one sheet, handout or booklet."""

    title: str
    look: Look
    bands: Sequence[Band]
    running_head: str  # holds BODY, for a chapter
    footer: str
    heading: str  # any heading, to know the height of one
    notes: str = ""  # the heading over ruled lines, if it has any in its spare room
    back: Band | None = None  # stacks, of which as much as fits follows on the last page
    wants_back: bool = False  # on a side of its own
    tightens: bool = False  # it is set closer if that saves a page
    dense_saving: float = MOST_DENSE_SAVING  # the most mm that the closest setting may save
    even: bool = False  # it ends with a whole leaf


class Card(NamedTuple):
    title: str
    look: Look
    front: str  # holds BODY
    foot: str  # holds PART; it is apart so that heroes with the same card share its front
    part: str  # what marks a card as PAGE of PAGES
    body: str
    back: str
    die: str = ""  # to stand over its art
    icon: str = ""
    icon_kind: str = "icon"  # or "emblem"
    picture: str = ""  # in place of an icon
    has_inset: bool = False  # a long text has the icon or the picture within it
    pattern: int = 0  # which ground its art has
    back_is_free: bool = True  # a long text may go on there
    owner: str = ""
    copies: int = 1
    fingerprint: str = ""  # by which a later build knows that it was printed


class Deck(NamedTuple):
    title: str
    cards: Sequence[Card]
    spares: Sequence[Card]  # printed only where a page has a slot left over
    continued: str  # holds BODY, for a text that goes on over several cards
    size: tuple[float, float]
    bleed: float
    backs: str
    flip: str
    back_offset: tuple[float, float]


class PropFace(NamedTuple):
    """A strip of a prop, as wide as the prop is. A fold parts it from the next."""

    html: str
    height: float
    is_upside_down: bool = False


class Prop(NamedTuple):
    """A standee, a token or a tent: something to cut out, and perhaps to fold."""

    title: str
    look: Look
    width: float
    faces: Sequence[PropFace]
    is_round: bool = False

    @property
    def height(self) -> float:
        return sum(face.height for face in self.faces)


class Props(NamedTuple):
    title: str
    kind: str  # "standee", "token" or "tent"
    props: Sequence[Prop]
    footer: str  # holds PAGE and PAGES
    shared_footer: str  # for pages that hold several owners' props


type Content = Flow | Deck | Props


class Setting(NamedTuple):
    """What all the pages of a file have in common."""

    paper: tuple[float, float]
    mono: bool
    large: bool
    language: str
    document: str  # holds CLASSES, STYLE and BODY
    piece: str  # holds CLASSES and BODY
    run_of_text: str  # holds BODY
    folders: tuple[Path, ...]
    styles: tuple[tuple[Path, str], ...]
    has_own_backgrounds: bool


class Section(NamedTuple):
    content: Content
    setting: Setting
    has_empty_backs: bool = False  # it is cut up, and the printer prints on both sides
