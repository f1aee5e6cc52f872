"""The names that a game's formulas can use, and what each means."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from sheetgen.games.declared.arithmetic import Function
from sheetgen.games.declared.formula import Vocabulary
from sheetgen.names import fold, match
from sheetgen.schema.game import HEROES, Game

PREFIXES = {"armor": "armor", "shields": "shield", "classes": "class", "races": "race"}
"""The lists whose first entry's fields any formula can use, as in armor_weight."""

_OF_THE_CREATURE = (
    "level",
    "rank",
    "kind",
    "stats",
    "base stats",
    "class name",
    "race name",
    "skill count",
    "class skill count",
)
_OF_ANY_ENTRY = ("name", "count", "equipped", "gained", "position")
_OF_SOME_ENTRIES = {
    "weapons": ("skill", "hands", "ranged"),
    "skills": ("trained",),
    "classes": ("level", "rank"),
}
_NOT_HELD = ("monsters", "rules")


class Meaning(NamedTuple):
    spelling: str
    kind: str
    name: str = ""
    list_name: str = ""


def reserved_meanings(game: Game) -> list[Meaning]:
    """Those that no stat or value may share a name with."""
    meanings = []
    for list_name, prefix in PREFIXES.items():
        meanings += [
            Meaning(f"{prefix} {name}", "field of first", name, list_name)
            for name in game.fields[list_name]
        ]
    meanings += [Meaning(f"base {name}", "base stat", name) for name in game.stat_names]
    return [*meanings, *(Meaning(name, name) for name in _OF_THE_CREATURE)]


def _meanings_in(game: Game) -> dict[str, Meaning]:
    """By folded name. Of two with one name the later wins, so automatic names come first."""
    fields = (*game.fields["monsters"], *game.fields[HEROES])
    meanings = [Meaning("type", "type")]
    meanings += [Meaning(f"base {name}", "own field", name) for name in fields]
    meanings += [
        Meaning(f"{one.label} level", "class level", one.label) for one in game.content.classes
    ]
    meanings += [Meaning(name, "list", name) for name in game.lists if name not in _NOT_HELD]
    meanings += [
        Meaning(one.label, "skill", one.label) for one in game.content.skills if game.has_value(one)
    ]
    meanings += [Meaning(name, "list", name) for name in game.own_lists]
    meanings += [Meaning(name, "own field", name) for name in fields]
    meanings += reserved_meanings(game)
    meanings += [Meaning(name, "stat", name) for name in game.stat_names]
    meanings += [Meaning(name, "value", name) for name in game.values]
    return {fold(one.spelling): one for one in meanings}


def _meanings_for_a_stat(game: Game, taken: Mapping[str, Meaning]) -> dict[str, Meaning]:
    """Where a formula is about one stat, `stat` and short names such as `Mod` mean that stat's."""
    short = [
        Meaning(one.name, "of its stat", one.name) for one in game.rules.values if one.each_stat
    ]
    meanings = [Meaning("stat", "of its stat"), *short]
    if fold("stat name") not in taken:
        meanings.insert(0, Meaning("stat name", "stat name"))
    return {fold(one.spelling): one for one in meanings}


def _spellings_of(meanings: Mapping[str, Meaning]) -> dict[str, str]:
    return {name: one.spelling.replace(" ", "_") for name, one in meanings.items()}


class Vocabularies:
    def __init__(self, game: Game, functions: Mapping[str, Function]) -> None:
        self.game, self._functions = game, functions
        self.meanings = _meanings_in(game)
        self.for_a_stat = _meanings_for_a_stat(game, self.meanings)
        self._spellings = _spellings_of(self.meanings)
        self._lists = {name: one.name for name, one in self.meanings.items() if one.kind == "list"}
        self.for_an_entry = cache(self._for_an_entry)

    def _for_an_entry(self, list_name: str) -> dict[str, Meaning]:
        """What is nearer to a formula about one entry than the creature's own names are."""
        game = self.game
        meanings = [
            Meaning(name, name) for name in _OF_ANY_ENTRY if fold(name) not in self.meanings
        ]
        if list_name in ("weapons", "skills"):
            meanings += self.for_a_stat.values()
        if list_name == "skills":
            names = (one.name for one in game.rules.skill_value)
            free = [name for name in names if fold(name) not in self.meanings]
            meanings += [
                Meaning(name, "column", name) for name in free if not match(name, self.for_a_stat)
            ]
        meanings += [Meaning(name, f"its {name}") for name in _OF_SOME_ENTRIES.get(list_name, ())]
        meanings += [Meaning(name, "field", name) for name in game.fields[list_name]]
        return {fold(one.spelling): one for one in meanings}

    def words(self, near: Mapping[str, Meaning] = {}) -> Vocabulary:
        return Vocabulary(
            self._spellings | _spellings_of(near),
            self._functions,
            {name: one for name, one in self._lists.items() if name not in near},
            lambda list_name: self.words({**near, **self.for_an_entry(list_name)}),
            self._advice,
        )

    def _advice(self, name: str) -> str:
        game = self.game
        if match(name, [game.rules.rank_label]):
            return "Write level, whatever the game calls it."
        if skill := match(name, (one.label for one in game.content.skills)):
            return f"{skill} is a skill with no number. Give the game a skill_value, and it a stat."
        for list_name in game.lists:
            if field := game.field(list_name, name):
                spelling, prefix = field.name.replace(" ", "_"), PREFIXES.get(list_name)
                use = f"{prefix}_{spelling}" if prefix else f"sum({list_name}, {spelling})"
                return f"It is a field of {list_name}. Write {use}."
        if meaning := self.for_a_stat.get(fold(name)):
            one = f"{''.join(game.stat_names[:1])} {meaning.name}".strip().replace(" ", "_")
            return (
                f"There is one for each stat. Name the stat, as in {one}, or add each_stat = true."
            )
        if meant := match(name, game.spellings):
            return f"Write {game.spellings[meant].replace(' ', '_')}."
        return ""
