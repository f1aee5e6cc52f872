"""Everything that a game and its packs define, each pack laid over those before it."""

from collections import Counter
from collections.abc import Callable, Container, Iterable, Mapping
from typing import NamedTuple, cast

from sheetgen import limits
from sheetgen.names import fold
from sheetgen.problems import Report, fail
from sheetgen.read.inheriting import inherit, is_among
from sheetgen.read.unknown_names import UnknownNames, noun, report_unclear
from sheetgen.schema import entries as e
from sheetgen.schema.classes import HeroClass
from sheetgen.schema.creatures import Monster
from sheetgen.schema.entry import Entry
from sheetgen.schema.files import Content, Pack
from sheetgen.schema.game import Game
from sheetgen.schema.places import Where
from sheetgen.schema.tables import Table
from sheetgen.schema.value_types import Typed


def _key(name: str, earlier_namesakes: int) -> str:
    return f"{fold(name)} {earlier_namesakes}" if earlier_namesakes else fold(name)


def _is_of_other_class(entry: Entry, known: Entry) -> bool:
    ours, theirs = fold(entry.class_name), fold(known.class_name)
    return bool(ours and theirs) and ours != theirs


def _file_of(entry: Entry) -> Typed[str] | None:
    if not isinstance(entry, Monster):
        return None
    is_path = entry.base.lower().endswith(".toml")
    return Typed(entry.base, entry.at("base")) if is_path else entry.file


class _Layers(NamedTuple):
    """What some packs came to, laid over each other. None of it may be changed."""

    sections: Mapping[str, Mapping[str, Entry]]
    other_names: Mapping[tuple[str, str], str]
    defined: Mapping[tuple[Content, str], list[str]]


_BUNDLED_LAYERS: dict[tuple[Content, ...], _Layers] = {}
"""Most files begin with the same game and pack, which have no problems to report."""


class Definitions:
    """`from_file` gives the monster in a file of its own, and `hint` says where else a name is."""

    def __init__(
        self,
        game: Game,
        report: Report,
        from_file: Callable[[Typed[str]], Monster | None],
        hint: Callable[[str, str], str],
    ) -> None:
        self.game, self.report, self._from_file = game, report, from_file
        self.sections: dict[str, dict[str, Entry]] = {section: {} for section in game.lists}
        self.house = Table()
        self._unknown = UnknownNames(game, self.sections, report, hint)
        self.packs: list[Pack] = []
        self._other_names: dict[tuple[str, str], str] = {}
        self._by_class: dict[str, list[tuple[int, e.Ability]]] = {}
        self._defined: dict[tuple[Content, str], list[str]] = {}
        self._added: tuple[Content, ...] = ()
        self.add(game.content)

    def all[E: Entry](self, cls: type[E]) -> list[E]:
        return cast("list[E]", list(self.sections[cls.LIST].values()))

    def find[E: Entry](self, cls: type[E], name: str) -> E | None:
        """Of several abilities with one name, this is the latest."""
        found = self.namesakes(cls, name)
        return found[-1] if found else None

    def namesakes[E: Entry](self, cls: type[E], name: str) -> list[E]:
        known = self.sections[cls.LIST]
        return [cast("E", known[key]) for key in self._keys_named(cls.LIST, name)]

    def _keys_named(self, section: str, name: str) -> list[str]:
        keys: list[str] = []
        if fold(name) not in self.sections[section]:
            name = self._other_names.get((section, fold(name)), name)
        while (key := _key(name, len(keys))) in self.sections[section]:
            keys.append(key)
        return keys

    def defined_in(self, content: Content, section: str) -> list[Entry]:
        """What a pack defines or changes, in its own order, as it stands after the change."""
        keys = self._defined.get((content, section), [])
        return [self.sections[section][key] for key in keys]

    def need[E: Entry](self, cls: type[E], name: str, where: Where) -> E | None:
        """The entry of this name; there being none is an error."""
        found = self.find(cls, name)
        if found is None:
            self._unknown.refuse(self.game.table_for(cls), name, where)
        return found

    def _lay(self, content: Content) -> None:
        lists = {section: list(held) for section, held in content.lists().items()}
        lists["classes"] = [self._without_written(owner, lists) for owner in content.classes]
        for section, entries in lists.items():
            self._defined[content, section] = self._add_section(section, entries)

    def _lay_bundled(self, content: Content) -> None:
        if known := _BUNDLED_LAYERS.get(self._added):
            self.sections.update({name: dict(held) for name, held in known.sections.items()})
            self._other_names, self._defined = dict(known.other_names), dict(known.defined)
            return
        self._lay(content)
        sections = {name: dict(held) for name, held in self.sections.items()}
        _BUNDLED_LAYERS[self._added] = _Layers(
            sections, dict(self._other_names), dict(self._defined)
        )

    def add(self, content: Content) -> None:
        """Lay a pack over what is known. Names within its entries are looked up only when used."""
        self._added += (content,)
        if all(one.where.source.is_bundled for one in self._added):
            self._lay_bundled(content)
        else:
            self._lay(content)
        self._by_class = {}
        self._unknown.forget()
        for number, ability in enumerate(self.all(e.Ability)):
            self._by_class.setdefault(fold(ability.class_name), []).append((number, ability))
        if isinstance(content, Pack):
            self.house = self.house.merged(content.house_rules)
            self.packs = [*(pack for pack in self.packs if pack is not content), content]

    def _without_written(self, owner: HeroClass, lists: dict[str, list[Entry]]) -> HeroClass:
        """Entries written out under a class join the others, so that any hero can name them."""
        for key, held in owner.lists().items():
            if written := [one.changed(class_name=owner.label) for one in held if not one.bare]:
                lists[written[0].LIST] += written
                named = tuple(one for one in held if one.bare)
                owner = owner.changed(**{key: named}) if named else owner.without_keys(key)
        return owner

    def _add_section(self, section: str, entries: Iterable[Entry]) -> list[str]:
        """Gives the key under which each entry now stands."""
        waiting: dict[str, Entry] = {}
        earlier: Counter[str] = Counter()
        listed = list(entries)
        self._refuse_twins(listed, "is defined twice in this file")
        for number, entry in enumerate(listed):
            name = entry.label or str(number)
            waiting[_key(name, earlier[fold(name)])] = entry
            earlier[fold(name)] += 1
        placed: dict[str, Where] = {}
        for name in list(waiting):
            for entry in reversed(self._take_with_bases(name, waiting)):
                placed[self._define(entry, placed)] = entry.where
        order = {id(entry.where): number for number, entry in enumerate(listed)}
        return sorted(placed, key=lambda key: order[id(placed[key])])

    def _define(self, entry: Entry, taken: Container[str]) -> str:
        """Put an entry in the place of the one that it changes, or else in a new place."""
        section = entry.LIST
        meant = self._meant_by(entry, entry.label, taken)
        made = self._laid_over(entry, taken=taken) or entry
        if made is entry and entry.bare and section == "monsters":
            self._unknown.refuse(type(entry), entry.name, entry.where)
        namesakes = self._keys_named(section, made.label)
        key = _key(made.label, len(namesakes) if isinstance(made, e.Ability) else 0)
        key = meant[-1] if meant else key
        self.sections[section][key] = made.changed(bare=False, base="", file=None)
        self._other_names |= {(section, fold(other)): made.label for other in made.other_names}
        return key

    def _meant_by(self, entry: Entry, name: str, taken: Container[str] = ()) -> list[str]:
        """The keys of the known entries of this name that an entry could be a change to."""
        known = self.sections[entry.LIST]
        keys = [
            key
            for key in self._keys_named(entry.LIST, name)
            if key not in taken and not _is_of_other_class(entry, known[key])
        ]
        return [key for key in keys if not entry.differs_from(known[key])] or keys

    def _namesake(self, entry: Entry, name: str, taken: Container[str] = ()) -> Entry | None:
        """The known entry that is meant. A later pack wins, but within one it must be clear."""
        meant = [self.sections[entry.LIST][key] for key in self._meant_by(entry, name, taken)]
        rivals = [one for one in meant if one.where.source is meant[-1].where.source]
        if len(rivals) > 1:
            report_unclear(entry, name, rivals, self.report)
        return meant[-1] if meant else None

    def _take_with_bases(self, name: str, waiting: dict[str, Entry]) -> list[Entry]:
        """Take an entry out of those waiting, then its base, and so on."""
        chain: list[Entry] = []
        while name in waiting:
            chain.append(waiting.pop(name))
            name = fold(chain[-1].base)
        names = [fold(entry.label) for entry in chain]
        if name in names and not (name == names[-1] and self.find(type(chain[-1]), name)):
            loop = [entry.label for entry in chain[names.index(name) :]]
            message = f"base goes round in a loop: {' -> '.join([*loop, loop[0]][:20])}"
            self.report.error(chain[-1].at("base"), "loop", message, "Take base out of one.")
            chain[-1] = chain[-1].changed(base="")
        return chain

    def _warn_of_namesake(self, entry: Entry, old: Entry) -> None:
        """A monster that is given in full was seldom meant to inherit."""
        if isinstance(entry, Monster) and len(entry.stats) == len(self.game.stat_names):
            message = f"this has all its own stats, but also inherits from the known {old.name}"
            fix = f'To inherit nothing, add replace = true. To inherit, add base = "{old.name}".'
            self.report.warning(entry.at("name"), "namesake", message, fix)

    def _inherit[E: Entry](self, old: Entry, entry: E) -> E:
        if not (isinstance(old, HeroClass) and isinstance(entry, HeroClass)):
            return inherit(old, entry, self.report)
        naming_it = tuple(self._abilities_naming(old))
        unwanted = {fold(name) for name, _ in entry.without}
        wants_none = entry.given("abilities") and not entry.abilities
        dropped = {one.identity for one in naming_it if wants_none or is_among(one, unwanted)}
        made = inherit(old, entry, self.report, naming_it)
        return made.changed(dropped_abilities=old.dropped_abilities | dropped)

    def _changing_namesake[E: Entry](self, entry: E, taken: Container[str]) -> E | None:
        if entry.replace:
            return None
        old = self._namesake(entry, entry.name, taken)
        if old is None and isinstance(entry, e.Ability) and not entry.given("text"):
            # With no text of its own, it can only be another class's copy of a known ability.
            others = [key for key in self._keys_named(entry.LIST, entry.name) if key not in taken]
            old = self.sections[entry.LIST][others[-1]] if others else None
        if old is None:
            for name, where in entry.without[:1]:
                message = f"{entry.name} inherits nothing, so {name} cannot be left out"
                self.report.error(where, "not-inherited", message, 'Add base = "…".')
            return None
        self._warn_of_namesake(entry, old)
        return self._inherit(old, entry).changed(name=old.name, resolved=False)

    def _laid_over[E: Entry](
        self, entry: E, siblings: Mapping[str, E] = {}, taken: Container[str] = ()
    ) -> E | None:
        """The entry as a change to the one that it names, or None if it names none."""
        old: Entry | None
        if file := _file_of(entry):
            old = self._from_file(file)
        elif entry.base:
            old = self._namesake(entry, entry.base) or siblings.get(fold(entry.base))
            old = old or self.need(type(entry), entry.base, entry.at("base"))
        else:
            return self._changing_namesake(entry, taken)
        if old is None:
            return entry.changed(name=entry.label or "?", broken=frozenset(entry.KEYS))
        lineage = (*old.lineage, old.name)
        if len(lineage) == limits.REFERENCE_DEPTH + 1:
            message = f"base is followed more than {limits.REFERENCE_DEPTH} deep, the limit"
            self.report.error(entry.at("base"), "limit", message)
            self.report.stop_if_failed()
        variant = self._inherit(old.without_keys("also", "other_names", "count"), entry)
        return variant.changed(lineage=lineage, resolved=False)

    def _refuse_twins(
        self, entries: Iterable[Entry], fault: str, *, unless_bare: bool = False
    ) -> None:
        """One can own two knives, but of two traits with one name only one would print."""
        seen: dict[tuple[str, ...], Entry] = {}
        names: Counter[str] = Counter()
        for entry in (one for one in entries if one.label):
            twin = seen.setdefault(entry.identity, entry)
            names[fold(entry.label)] += twin is entry
            if names[fold(entry.label)] > limits.NAMESAKES:
                message = f"more than {limits.NAMESAKES} share this name, which is the limit"
                fail(entry.where, "limit", message)
            if twin is not entry and not (unless_bare and twin.bare and entry.bare):
                message = f"the {noun(entry.LIST)} {entry.label} {fault}"
                fix = "Rename one."
                if isinstance(entry, e.Ability):
                    fix = "Rename one, or give each its own group or class."
                self.report.error(entry.at("name"), "duplicate-entry", message, fix)

    def of_class(self, section: str, hero_class: HeroClass) -> list[Entry]:
        """The known entries that name a class or one of its bases, and those that it names."""
        owners = {fold(name) for name in (*hero_class.lineage, hero_class.name)}
        naming = [one for one in self.sections[section].values() if fold(one.class_name) in owners]
        named = [one for held in hero_class.lists().values() for one in held if section == one.LIST]
        return list({fold(one.label): one for one in (*naming, *named)}.values())

    def _abilities_naming(self, hero_class: HeroClass) -> list[e.Ability]:
        """A variant's own ability takes the place of its base's namesake."""
        owners = list(dict.fromkeys(map(fold, (*hero_class.lineage, hero_class.name))))
        naming = [one for owner in owners if owner for one in self._by_class.get(owner, ())]
        latest = {(fold(one.name), fold(one.group)): (number, one) for number, one in naming}
        in_order = (ability for _, ability in sorted(latest.values(), key=lambda pair: pair[0]))
        return [one for one in in_order if one.identity not in hero_class.dropped_abilities]
