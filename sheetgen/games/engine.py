"""What every game supplies. A system file gets all of it from `declared`."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol

from sheetgen.games.choosing import Chooser
from sheetgen.names import fold, match, suggest
from sheetgen.problems import Problem, Spot, fail
from sheetgen.read.catalog import Catalog
from sheetgen.rules.builder import Calculator
from sheetgen.rules.creature import Creature
from sheetgen.schema.classes import HeroClass
from sheetgen.schema.game import Game, OwnKeys

type Paragraphs = Sequence[Mapping[str, str]]
"""The keys of a new file in their order, each with any comment that goes above it."""


class NewHero(Protocol):
    """A hero in the making: the values of a file that is not yet written."""

    keys: dict[str, object]
    stats: dict[str, object]

    def add(self, key: str, item: object) -> None:
        """Add to a list."""

    def problems(self) -> Sequence[Problem]:
        """What `check` would say of the hero as it stands."""


class HeroFile(Protocol):
    """A file that a user has written."""

    def set(self, path: tuple[str | int, ...], value: object) -> None: ...

    def add(self, path: tuple[str | int, ...], item: object, short_key: str = "name") -> None: ...


class Advance(NamedTuple):
    """The choices for a new rank that are already made."""

    gain: str | None
    raises: Sequence[str]
    elective: str | None
    learn: str | None
    hero_class: str | None = None
    into: str | None = None  # the list that `learn` goes to

    def stats(self, game: Game) -> list[str]:
        """The stats to raise, as the game spells them."""
        known = game.stat_names
        for name in self.raises:
            if not match(name, known):
                fail(Spot(), "unknown-stat", f"{name} is not a stat here", suggest(name, known))
        return [match(name, known) or name for name in self.raises]

    def refuse_what_is_known(self, hero: Creature) -> None:
        for name in (self.elective, self.learn):
            if name and fold(name) in known_to(hero):
                fail(Spot(), "already-known", f"{hero.name} already has {name}", "Choose another.")


def known_to(hero: Creature) -> set[str]:
    """The folded names of all that a hero has, and cannot have twice."""
    held = (entry for entries in hero.lists.values() for entry in entries)
    return {
        fold(entry.name) for entry in held if entry.IS_ONE_EACH or entry.LIST in hero.game.own_lists
    }


class Engine(Protocol):
    """A game's keys, its rules and checks, and how its heroes begin and advance."""

    @property
    def keys(self) -> OwnKeys: ...

    @property
    def paragraphs(self) -> Paragraphs: ...

    def calculator(self, catalog: Catalog) -> Calculator: ...

    def create(
        self, hero: NewHero, catalog: Catalog, hero_class: HeroClass, rank: int, chooser: Chooser
    ) -> None:
        """Make the choices that a new hero of this class and rank has."""

    def advance(
        self, file: HeroFile, hero: Creature, catalog: Catalog, given: Advance, chooser: Chooser
    ) -> None:
        """Write what the hero's next rank brings into the file."""

    def usual_stats(self, game: Game) -> Mapping[str, object]:
        """The stats of an ordinary creature, as a file gives them."""

    def usual_weapon(self, game: Game) -> Mapping[str, object]:
        """The keys that an ordinary weapon needs besides its name."""
