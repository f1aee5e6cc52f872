"""A monster that an encounter hides or disguises is not shown to players from its own file."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import filterfalse
from pathlib import Path

from sheetgen.choices import PROPS
from sheetgen.names import fold
from sheetgen.pages.audience import disguise_of, is_hidden
from sheetgen.pipeline.targets import Printout, file_of
from sheetgen.problems import ProblemError
from sheetgen.read.source import read_text
from sheetgen.rules.creature import Creature, Document
from sheetgen.schema.creatures import Monster


def _concealed_in(document: Document) -> Iterator[Monster]:
    """Those that are hidden or disguised by something other than their own files."""
    everyone = [*document.creatures, *document.members]
    listed = document.creatures if document.kind in ("encounter", "pack") else ()
    for creature in (*listed, *(one for hero in everyone for one in hero.companions)):
        monster = creature.definition
        assert isinstance(monster, Monster)
        keys = {"hidden": is_hidden(monster), "seen_as": disguise_of(monster)}
        sources = (monster.at(key).source.path for key, applies in keys.items() if applies)
        if any(path.resolve() not in monster.own_files for path in sources):
            yield monster


def _text_of(paths: Iterable[Path]) -> str:
    texts = []
    for path in paths:
        with suppress(ProblemError):
            texts.append(read_text(path).casefold())
    return "\n".join(texts)


def without_the_concealed(items: Sequence[Printout], unread: Iterable[Path]) -> list[Printout]:
    """A file with an error may hide any monster's file that it names, so those are left out too."""
    if not any(one.options.players or set(one.options.only) & set(PROPS) for one in items):
        return list(items)
    concealed = [monster for one in items for monster in _concealed_in(one.document)]
    files = {str(monster.own_files[-1]) for monster in concealed if monster.own_files}
    names = {fold(monster.name) for monster in concealed}
    in_doubt = _text_of(unread)

    def may_be_shown(creature: Creature) -> bool:
        file = file_of(creature)
        is_concealed = file in files or fold(creature.name) in names
        return creature.kind == "hero" or not (
            is_concealed or Path(file).name.casefold() in in_doubt
        )

    return [
        one._replace(concealed=frozenset(filterfalse(may_be_shown, one.creatures)))
        if one.document.kind in ("monster", "npc", "party")
        else one
        for one in items
    ]
