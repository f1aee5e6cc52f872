"""Which sheets and cards a file gets: all, those named by `--card`, or those changed `--since`."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from sheetgen.names import fold, match, slug, suggest
from sheetgen.output.manifest import Manifest, Record, manifest_in
from sheetgen.output.seals import digest, origin_mark
from sheetgen.pages.contents import Part
from sheetgen.pages.pieces import Card, Deck, Piece, Props, Section, Setting
from sheetgen.pipeline.targets import Printout, Target
from sheetgen.problems import Problem, Spot, fail
from sheetgen.read.source import check_file

_COUNT = re.compile(r" \u00d7 \d+$")
_HANDOUT = "handout"  # the source of each, whichever files it is printed with
_CHANGES = re.compile(r"-changes(?:-(\d{1,6}))?$")


class Wanted(NamedTuple):
    """With neither, everything is."""

    cards: Sequence[str] = ()
    since: Path | None = None

    @property
    def variant(self) -> str:
        """The end of the file's name. Changes to changes are numbered, so none replaces another."""
        if self.since:
            earlier = _CHANGES.search(self.since.stem)
            return f"changes-{int(earlier[1] or 1) + 1}" if earlier else "changes"
        more = f"-and-{len(self.cards) - 1}-more" if len(self.cards) > 1 else ""
        return f"card-{slug(self.cards[0], 'one')}{more}" if self.cards else ""

    def not_found(self, card_names: Sequence[str]) -> list[Problem]:
        """A problem for each card that is asked for, and is not among these."""
        return [
            Problem(
                "error",
                "unknown-card",
                f"there is no card called {name}",
                suggest(name, card_names),
            )
            for name in self.cards
            if not match(name, card_names)
        ]


def read_earlier(path: Path) -> Manifest:
    check_file(path, Spot(str(path)))
    manifest = manifest_in(path.read_bytes())
    if manifest is None:
        message = "this has no list of what is in it, so nothing can be compared with it"
        fix = (
            "It must be a PDF just as this sheetgen wrote it. A viewer may drop the list on saving."
        )
        fail(Spot(str(path)), "not-ours", message, fix)
    return manifest


def _fingerprint(*parts: object) -> str:
    return digest(repr(parts).encode(errors="surrogatepass")).decode()[:16]


def _looks(setting: Setting) -> str:
    """All of a setting that shows on a card."""
    return _fingerprint(setting.mono, setting.large, [css for _, css in setting.styles])


class Selection:
    """It sees each section of one file, and keeps what is wanted of it."""

    def __init__(
        self, target: Target, cards: Sequence[str] = (), earlier: Manifest | None = None
    ) -> None:
        self.earlier, self.is_partial = earlier, bool(cards or earlier)
        self.card_names: list[str] = []  # of all that were seen
        self._wanted = set(map(fold, cards))
        self._is_for_players = any(one.options.players for one in target.items)
        asked = [(one.source.name, one.options.only, one.options.players) for one in target.items]
        self._request = _fingerprint(sorted(asked), sorted(self._wanted))
        self._records: list[Record] = []
        self._spares: list[Record] = []
        self._scopes: set[tuple[bool, str, str]] = set()
        self._unclaimed = Counter[str]()
        for record in earlier.records if earlier else ():
            self._unclaimed[record.fingerprint] += record.copies

    def _lacking(self, record: Record) -> int:
        """How many copies of it are still to be printed."""
        held = min(self._unclaimed[record.fingerprint], record.copies)
        self._unclaimed[record.fingerprint] -= held
        self._records.append(record)
        return record.copies - held

    def _was_printed(self, card: Card) -> bool:
        records = self.earlier.records if self.earlier else ()
        return any((one.title, one.owner) == (card.title, card.owner) for one in records)

    def _of_deck(self, deck: Deck, looks: str, source: str) -> Deck | None:
        cards, spares = [], []
        for number, card in enumerate((*deck.cards, *deck.spares)):
            mark = _fingerprint(card._replace(pattern=0, copies=1, back=""), deck.size, looks)
            record = Record(True, card.title, card.owner, source, mark, card.copies)
            card, name = card._replace(fingerprint=mark), _COUNT.sub("", card.title)
            self.card_names.append(name)
            if self._wanted and fold(name) not in self._wanted:
                continue
            self._scopes.add((True, card.owner, source))
            if number < len(deck.cards) or self._wanted or self._was_printed(card):
                copies = self._lacking(record)
                cards += [card._replace(copies=copies)] if copies else []
            elif not self.is_partial:
                spares.append(card)
                self._spares.append(record)
        return deck._replace(cards=cards, spares=spares) if cards else None

    def _lacks(self, handout: Piece, setting: Setting) -> bool:
        self._scopes.add((False, handout.title, _HANDOUT))
        mark = _fingerprint(handout.essence, handout.look, setting.paper, _looks(setting))
        return bool(self._lacking(Record(False, handout.title, "", _HANDOUT, mark)))

    def of(self, section: Section, part: Part, item: Printout) -> Section | None:
        content, setting, _ = section
        is_heros = part.kind in ("sheet", "cards") and part.creatures
        source = "" if is_heros else origin_mark(item.source.name).decode()
        if isinstance(content, Deck):
            deck = self._of_deck(content, _looks(setting), source)
            return deck and section._replace(content=deck)
        self._scopes.add((False, content.title, source))
        looks = _looks(setting)

        def is_lacking(thing: object) -> bool:
            mark = _fingerprint(thing, setting.paper, looks)
            return bool(self._lacking(Record(False, content.title, "", source, mark)))

        if isinstance(content, Props):
            props = list(filter(is_lacking, content.props))
            return section._replace(content=content._replace(props=props)) if props else None
        if part.kind == "handouts":
            kept = (
                band._replace(blocks=[one for one in band.blocks if self._lacks(one[0], setting)])
                for band in content.bands
            )
            bands = [one for one in kept if one.blocks]
            return section._replace(content=content._replace(bands=bands)) if bands else None
        return section if is_lacking(content._replace(even=False)) else None

    def _is_replaced(self, record: Record) -> bool:
        """Whether this build would have had it, if it were still wanted."""
        if self.earlier and self.earlier.request == self._request:
            return True
        if self._wanted:
            named = fold(_COUNT.sub("", record.title)) in self._wanted
            return named and (True, record.owner, record.source) in self._scopes
        return (record.is_card, record.owner or record.title, record.source) in self._scopes

    def _left_over(self) -> Iterator[Record]:
        unclaimed = Counter(self._unclaimed)
        for record in self.earlier.records if self.earlier else ():
            if copies := min(unclaimed[record.fingerprint], record.copies):
                unclaimed[record.fingerprint] -= copies
                yield record._replace(copies=copies)

    def discards(self) -> list[str]:
        """The cards to throw away, in words."""
        return [
            f"{one.title} ({one.owner})" + (f", {one.copies} copies" if one.copies > 1 else "")
            for one in self._left_over()
            if one.is_card and self._is_replaced(one)
        ]

    def manifest(self, printed: Collection[str]) -> Manifest:
        """`printed` are the fingerprints of the cards that found room."""
        spares = [one for one in self._spares if one.fingerprint in printed]
        carried = [one for one in self._left_over() if not self._is_replaced(one)]
        carried = [] if self._is_for_players else carried  # they may name what is secret
        records = [*self._records, *spares, *carried]
        return Manifest(records, "" if carried else self._request, self.is_partial)
