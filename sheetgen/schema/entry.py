"""What all entries share. An entry is a thing that a creature has, or that a pack defines."""

from collections.abc import Iterator, Mapping
from typing import ClassVar, NamedTuple, Protocol, Self

from sheetgen import limits
from sheetgen.names import fold
from sheetgen.schema.containers import Located, Many, Named, Nested
from sheetgen.schema.modifiers import MODIFIERS, Modifier
from sheetgen.schema.pictures import PICTURE, Picture
from sheetgen.schema.places import Where
from sheetgen.schema.tables import BadValue, Context, Key, Schema, Table, key
from sheetgen.schema.value_types import (
    Flag,
    Name,
    Number,
    Reference,
    Text,
    Typed,
)

TEXT, FLAG = Text(), Flag()
ILLUSTRATED_TEXT = Text()  # it may hold pictures
NAME, LINE = Name(), Name(optional=True)
NAMES = Many(NAME)
SHORT_NAME = Name(longest=40)
_EDGES = Named(LINE, names_alone=True)
LONG_NAME = Name(longest=limits.TEXT_CHARACTERS)


class Mention(NamedTuple):
    """A name that must be that of a known entry."""

    cls: type[Entry]
    name: str
    where: Where


class Phrase(NamedTuple):
    """Words from labels.toml, such as the label "hands" under [gm], with its gaps filled."""

    table: str
    label: str
    gaps: Mapping[str, str] = {}


class KnownEntries(Protocol):
    """What the game and the packs define."""

    def find[E: Entry](self, cls: type[E], name: str) -> E | None: ...

    def need[E: Entry](self, cls: type[E], name: str, where: Where) -> E | None: ...


class _Base(Name):
    """A name, or the path of a monster's file."""

    def read(self, raw: object, where: Where, context: Context) -> str:
        if isinstance(raw, str) and raw.strip().lower().endswith(".toml"):
            return str(Reference().read(raw, where, context).value)
        return super().read(raw, where, context)


class Entry(Table):
    """A game with keys of its own subclasses these tables, and overrides the methods below."""

    IS_ONE_EACH: ClassVar[bool] = False  # one can own two knives, but not have one flaw twice
    HAS_TEXT_ALONE: ClassVar[bool] = True  # a name and a text are enough to define one

    name: str = key(
        NAME, "A known name changes that entry; any other defines a new one.", "", in_form=1
    )
    base: str = key(
        _Base(), "The known entry that this one starts from.", "", in_form=2, label="Based on"
    )
    without: tuple[Typed[str], ...] = key(
        Many(Located(LONG_NAME), whole=True),
        "The names of weapons, abilities and the like that it does not inherit.",
        (),
        is_reserved=False,
        label="Leave out",
    )
    replace: bool = key(
        FLAG,
        "true inherits nothing from the known entry of this name.",
        False,
        is_reserved=False,
        label="Inherit nothing",
        help="Take nothing from the known entry of this name.",
    )
    text: str = key(
        TEXT,
        "What it does, in Markdown. {STAT} prints that value.",
        "",
        tried=("description", "desc", "effect"),
        in_form=60,
        label="What it does",
        help="**Two stars** make bold. A stat's name in {braces} prints its value.",
    )
    modifiers: Mapping[str, Typed[Modifier]] = key(
        MODIFIERS,
        "Steps for dice and points for numbers, by value.",
        {},
        changes_numbers=True,
    )
    equipped: bool = key(
        FLAG,
        "false lists the thing without its effects.",
        True,
        help="Untick it to list it without its effects.",
    )
    advantage: Mapping[str, Typed[str]] = key(
        _EDGES, "Rolls at advantage, and when.", {}, changes_numbers=True
    )
    disadvantage: Mapping[str, Typed[str]] = key(
        _EDGES, "Rolls at disadvantage, and when.", {}, changes_numbers=True
    )
    also: tuple[str, ...] = key(
        NAMES, "Other names that people may try for it.", (), label="Names that people may try"
    )
    other_names: tuple[str, ...] = key(NAMES, "Names that do as well.", (), is_reserved=False)
    class_name: str = key(
        Name("classes"), "The class that offers it.", "", name="class", is_reserved=False
    )
    icon: str = key(
        Name("icons"),
        "Its drawing: see `sheetgen list icons`.",
        "",
        is_reserved=False,
        in_form=70,
        help="A small drawing for it.",
    )
    picture: Picture | None = key(
        PICTURE, "A picture for its card.", is_reserved=False, label="Picture for its card"
    )
    uses: int = key(Number(0, 10_000), "How many tick boxes it has.", 0, is_reserved=False)
    automatic: bool = key(
        FLAG,
        "Every hero has it: of its class, if it names one.",
        False,
        is_reserved=False,
        label="Comes with its class",
    )

    card: bool | None = key(FLAG, "Whether it gets a card.", is_reserved=False, label="Gets a card")
    copies: int | None = key(
        Number(0, limits.COUNT),
        "How many cards it gets.",
        is_reserved=False,
        label="Copies of its card",
    )
    details: Mapping[str, Typed[str]] = key(
        Named(TEXT), "Anything else to print with it, by label.", {}, is_reserved=False
    )
    gained: bool = key(
        FLAG,
        "It came in play, so it counts against no budget.",
        False,
        is_reserved=False,
        in_form=65,
        label="Gained in play",
    )

    bare = False  # typed as a name alone
    own = False  # defined where it is used, not in a pack
    resolved = False
    lineage: tuple[str, ...] = ()  # the names of its bases

    # These are keys of only some kinds of entry.
    count = 1
    cost = ""
    roll = ""
    group = ""
    price = ""
    weight = ""
    rank: int | None = None

    @property
    def label(self) -> str:
        return self.name or self.base

    @property
    def identity(self) -> tuple[str, ...]:
        """What two entries in one list may not share."""
        return (fold(self.label),)

    @property
    def attack_name(self) -> str:
        """The name of the line that it adds to the attacks, if it adds one."""
        return ""

    @classmethod
    def example_key(cls, similar: str) -> str:
        """What to write beside a name to define one's own. `similar` may name a known entry."""
        return 'text = "…"' if cls.HAS_TEXT_ALONE else ""

    def lists(self) -> dict[str, tuple[Entry, ...]]:
        """The entries that it holds, by key. Its class and its race are lists of one."""
        typed = vars(self)
        return {
            name: held if isinstance(held, tuple) else (held,)
            for name in self.KEYS
            if name in typed and isinstance(held := typed[name], Entry | tuple)
            if held_by(self.KEYS[name])
        }

    def within(self) -> Iterator[Entry]:
        """This entry, and every entry that it holds."""
        yield self
        for held in self.lists().values():
            for entry in held:
                yield from entry.within()

    def mentions(self) -> Iterator[Mention]:
        """The other entries that it names."""
        yield from ()

    def definitions(self) -> list[Entry]:
        """Entries that it holds, and that the others that it holds may name."""
        return []

    def linked(self, known: KnownEntries) -> Self:
        """This entry, with whatever it needs from other entries looked up."""
        return self

    def facts(self) -> list[str]:
        """What `sheetgen list` says of it, in brackets."""
        return []

    def particulars(self) -> list[str | Phrase]:
        """What a booklet or a card says of it besides its text and its effects."""
        return []

    def terms(self) -> list[str]:
        """Its words that head something on a page, for a translator."""
        return []

    def effects(self) -> list[Phrase]:
        """What it does to numbers in some other way than by `modifiers`."""
        return []


class OneEntry(Nested):
    """A name, or a table."""

    def __init__(self, cls: type[Entry]) -> None:
        super().__init__(cls, "name")
        self.entry = cls

    def read(self, raw: object, where: Where, context: Context) -> Entry | None:
        entry: Entry = super().read(raw, where, context)
        entry.bare = not isinstance(raw, dict)
        if entry.label or entry.given("file"):
            return entry
        if entry.sound("name", "base", "file"):
            raise BadValue("missing-key", "this entry has no name", 'Add name = "…" to it.')
        return None

    def schema(self, context: Context) -> Schema:
        known = Name(self.cls.LIST, limits.TEXT_CHARACTERS).schema(context)
        table = super().schema(context)["anyOf"][1]
        for name in ("name", "base"):
            table["properties"][name] = {"description": self.cls.KEYS[name].about, **known}
        return {"anyOf": [known, table]}

    def merge(self, old: Table, new: Table) -> Table:
        return new


def held_by(declared: Key) -> type[Entry] | None:
    """The class of the entries that a key holds, if it holds any."""
    value_type = declared.value_type
    item = value_type.item if isinstance(value_type, Many) else value_type
    return item.entry if isinstance(item, OneEntry) else None
