"""What a picker offers, and why a choice is not allowed.

A picker asks for "entries:LIST" (of any list, if LIST is empty), "names:LIST", "files:KIND,KIND"
or "marks", which are the things that a hero can spend.
"""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from sheetgen import resources
from sheetgen.authoring.editing import TomlEditor
from sheetgen.choices import GAMES
from sheetgen.editor.advice import advice_for_form
from sheetgen.editor.changes import Change, apply
from sheetgen.editor.listing import ListedFile
from sheetgen.editor.open_file import OpenFile
from sheetgen.games.bundled import BUNDLED, calculator_for, new_loader
from sheetgen.names import closest, fold, match
from sheetgen.pipeline.drafts import read_so_far
from sheetgen.problems import ProblemError
from sheetgen.read.catalog import Catalog
from sheetgen.read.references import NUMBER_ALONE, PLACEHOLDER
from sheetgen.rules.creature import Creature
from sheetgen.rules.fields import field_value
from sheetgen.rules.play import spendable
from sheetgen.schema.creatures import Monster
from sheetgen.schema.entry import Entry
from sheetgen.schema.game import Game
from sheetgen.schema.quantities import ValueRule

_MOST_SHOWN, _MOST_TRIED = 60, 24
_THINGS = ("magic_items", "gear", "weapons", "armor", "shields", "conditions")


class Offer(NamedTuple):
    name: str
    value: object
    note: str = ""
    text: str = ""
    drawing: str = ""
    reason: str = ""  # that it is not allowed
    is_guess: bool = False  # what was typed is not in its name, so Enter does not choose it
    other_names: tuple[str, ...] = ()


def _field_notes(entry: Entry, game: Game) -> list[str]:
    """The field that its list is grouped by, such as a spell's level, and two other numbers."""
    rules, group_by = game.fields.get(entry.LIST, {}), game.list_rule(entry.LIST).group_by
    grouping = game.field(entry.LIST, group_by.value) if group_by else None
    notes = [
        f"{rules[name].heading} {value}"
        for name, value in entry.fields.items()
        if name in rules and rules[name] is not grouping
        if not rules[name].hidden and type(value) is int
    ][:2]
    if grouping and grouping.name in entry.fields:
        value = field_value(entry, grouping, None)
        return [value.word or f"{grouping.heading} {value}", *notes]
    return notes


def note_on(entry: Entry, catalog: Catalog) -> str:
    word = catalog.game.rules.rank_label
    has_rank = word and entry.given("rank") and entry.rank is not None
    bases = [name for name in entry.lineage[-1:] if name != entry.name]
    facts = [*bases, entry.class_name, f"{word} {entry.rank}" if has_rank else ""]
    facts += [*_field_notes(entry, catalog.game), entry.cost, *entry.facts()[:3], entry.price]
    return " · ".join(filter(None, dict.fromkeys(facts)))


def with_numbers(text: str, creature: Creature | None) -> str:
    """In one line, with the creature's own numbers in it."""

    def filled(found: re.Match[str]) -> str:
        value = creature.value_in_a_text(found[1].removeprefix(NUMBER_ALONE)) if creature else None
        return f"{value.name} {value}".strip() if value else found[1]

    return " ".join(PLACEHOLDER.sub(filled, text[:600]).replace("**", "").split())


def text_of(entry: Entry, creature: Creature | None) -> str:
    text = entry.text or (entry.description if isinstance(entry, Monster) else "")
    return with_numbers(text, creature)


def _entries(
    list_name: str, catalog: Catalog, creature: Creature | None, *, is_elective: bool = False
) -> Iterator[Offer]:
    """Those that suit the hero's class come first, and then those of the lowest rank."""
    hero_class = creature.hero_class if creature else None
    suited = hero_class.common_skills if hero_class and list_name == "skills" else ()
    held = (one for lists in creature.lists.values() for one in lists) if creature else ()
    had = {one.identity for one in held if one.IS_ONE_EACH or one.LIST in catalog.game.own_lists}
    known = [
        one
        for name in ([list_name] if list_name else _THINGS)
        for one in catalog.sections[name].values()
    ]
    for name in suited:
        if not catalog.find(catalog.game.lists[list_name], name) and (fold(name),) not in had:
            yield Offer(name, name, "suits the class")
    known.sort(key=lambda one: (not match(one.name, suited), one.rank or 0))
    known.sort(key=lambda one: is_elective and not one.class_name)
    for one in known:
        is_shared = len(catalog.namesakes(type(one), one.name)) > 1
        value = {"name": one.name, "class": one.class_name} if is_shared else one.name
        drawing = f"drawing/icon/{fold(one.icon)}" if one.icon else ""
        if one.identity not in had:
            yield Offer(one.name, value, note_on(one, catalog), text_of(one, creature), drawing)


def _values(game: Game) -> Iterator[Offer]:
    for rule in (*game.rules.stats, *game.rules.values):
        if isinstance(rule, ValueRule) and rule.print == "never":
            continue
        others = tuple(filter(None, (rule.short, rule.label, *rule.also)))
        if isinstance(rule, ValueRule) and rule.each_stat:
            yield Offer(rule.name, rule.name, "of every stat", other_names=others)
            yield from (
                Offer(f"{one} {rule.name}", f"{one} {rule.name}") for one in game.stat_names
            )
        else:
            yield Offer(rule.name, rule.name, other_names=others)


def _names(section: str, catalog: Catalog, file: OpenFile) -> Iterator[Offer]:
    if section in resources.DRAWING_FOLDERS:
        kind = section.removesuffix("s")
        for name in resources.drawings(file.loader.folders, section):
            yield Offer(
                name, name, drawing=f"drawing/{kind}/{name}" if kind in ("icon", "emblem") else ""
            )
    elif section in catalog.sections:
        yield from (one._replace(value=one.name) for one in _entries(section, catalog, None))
    elif section == "checks":
        yield from (Offer(code, code) for code in calculator_for(catalog).codes)
    else:
        yield from _values(catalog.game)


def _marks(hero: Creature) -> Iterator[Offer]:
    spent = {fold(name) for name in hero.definition.spent}
    for name, most in spendable(hero).items():
        if most and fold(name) not in spent:
            yield Offer(name, name, f"up to {most}")


def _settled_game(file: OpenFile) -> str | None:
    """The bundled game that it is for. A party that names none takes its first member's."""
    document = file.document
    if not (document and (document.file.system or document.creatures or document.members)):
        return None
    return match(document.system, GAMES)


def _files(kinds: Sequence[str], file: OpenFile, listed: Sequence[ListedFile]) -> Iterator[Offer]:
    if "system" in kinds:
        yield from (Offer(BUNDLED.game(name).rules.name, name) for name in GAMES)
    for pack, game in BUNDLED.pack_games().items() if "pack" in kinds else ():
        if file.document and file.document.system == game:
            yield Offer(pack, pack, "comes with sheetgen", BUNDLED.pack(pack).description)
    ours = _settled_game(file)
    for one in listed:
        if one.kind in kinds and one.name != file.name:
            path = Path(os.path.relpath(one.name, Path(file.name).parent)).as_posix()
            theirs = match(one.system, GAMES) if one.kind not in ("pack", "system") else None
            reason = "It is for another game." if ours and theirs and ours != theirs else ""
            yield Offer(one.title, path, path, reason=reason)


def _matching(offers: list[Offer], typed: str) -> list[Offer]:
    """By name; then by note and text; and failing those, by a near miss."""
    words = fold(typed) if typed.strip() else ""
    by_name = [one for one in offers if words in fold(one.name) or match(typed, one.other_names)]
    by_name.sort(key=lambda one: not fold(one.name).startswith(words))
    by_name.sort(key=lambda one: not (words and match(typed, (one.name, *one.other_names))))
    lowered = typed.strip().casefold()
    others = (one for one in offers if one not in by_name and len(lowered) > 2)
    by_text = [one for one in others if lowered in f"{one.note} {one.text}".casefold()]
    if by_name or by_text:
        return [*by_name, *(one._replace(is_guess=True) for one in by_text)]
    near = closest(typed[:99], [one.name for one in offers])
    return [one._replace(is_guess=True) for one in offers if one.name in near]


def _reason_against(offer: Offer, change: Change, file: OpenFile) -> str:
    """The choice is tried, on a copy, and the game's own checks say what they make of it."""
    editor = TomlEditor(file.path, file.data.decode())
    try:
        apply(change._replace(value=offer.value), file, editor)
    except ProblemError:
        return ""
    before = {(one.code, one.key_path) for one in file.problems}
    for problem in read_so_far(editor.source, new_loader(file.loader.templates)).problems:
        if problem.level == "error" and (problem.code, problem.key_path) not in before:
            return advice_for_form(problem, file.path).message
    return ""


def _likeliest_first(offer: Offer) -> tuple[bool, bool]:
    return offer.is_guess, bool(offer.reason)


def offers_for(
    asked: str, typed: str, change: Change, file: OpenFile, listed: Sequence[ListedFile]
) -> tuple[list[Offer], int]:
    """Those to show, and how many more there are. `change` is what choosing one would make."""
    if file.document is None:
        return [], 0
    sort, _, what = asked.partition(":")
    catalog, creature = file.document.catalog, file.creature if len(change.path) == 1 else None
    if sort == "entries":
        offers = list(_entries(what, catalog, creature, is_elective=change.path == ("electives",)))
        own_files = _files(["monster", "npc"], file, listed) if what == "monsters" else ()
        offers[:0] = [one._replace(value={"file": one.value}) for one in own_files]
    elif sort == "files":
        offers = list(_files(what.split(","), file, listed))
    elif sort == "marks":
        offers = list(_marks(creature)) if creature else []
    else:
        offers = list(_names(what, catalog, file))
    found = _matching(offers, typed)
    is_checked = creature and creature.kind == "hero" and sort == "entries" and what != "classes"
    if not is_checked:
        most = len(found) if what in resources.DRAWING_FOLDERS else _MOST_SHOWN
        found.sort(key=_likeliest_first)
        return found[:most], len(found[most:])
    tried = [one._replace(reason=_reason_against(one, change, file)) for one in found[:_MOST_TRIED]]
    return sorted(tried, key=_likeliest_first), len(found[_MOST_TRIED:])
