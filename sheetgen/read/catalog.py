"""Resolves the entries of a file: each name becomes the whole of what the packs define."""

import re
from collections.abc import Iterable, Mapping
from typing import cast

from sheetgen import limits
from sheetgen.dice import Dice
from sheetgen.names import fold, match
from sheetgen.problems import fail
from sheetgen.read.abilities import with_companions, with_replacements
from sheetgen.read.definitions import Definitions
from sheetgen.read.unknown_names import ANY_WORDS
from sheetgen.schema import entries as e
from sheetgen.schema.classes import HeroClass
from sheetgen.schema.creatures import CreatureEntry, Monster
from sheetgen.schema.entry import Entry, held_by
from sheetgen.schema.files import Hero
from sheetgen.schema.places import Where

_PLUS = re.compile(r"^\+(\d\d?) |,? ?\(?\+ ?(\d\d?)\)?$")  # "+2 Axe", "Axe +2" or "Axe (+2)"
_PLAYERS_OWN = ("traits", "flaws", "hooks")


class Catalog(Definitions):
    _held = 0

    def _new[E: Entry](self, entry: E) -> E:
        """An entry whose name no pack knows."""
        free = (*ANY_WORDS, *_PLAYERS_OWN, *self.game.free_text)
        if entry.bare and entry.LIST not in free:
            self._unknown.refuse(type(entry), entry.name, entry.where)
            return entry.changed(broken=frozenset(entry.KEYS))
        self._unknown.question(entry)
        return entry.changed(own=True)

    def _with_its_plus[E: Entry](self, entry: E) -> E:
        """Where a list's `bonus` is 0 unless typed, "Axe +2" is an Axe with a bonus of 2.

        An entry that has numbers of its own may have counted the plus in them already.
        """
        plus = _PLUS.search(entry.name) if "+" in entry.name and not entry.replace else None
        field = self.game.field(entry.LIST, "bonus") if plus else None
        if not (plus and field and field.default == 0) or self.find(type(entry), entry.name):
            return entry
        others = (value for name, value in entry.fields.items() if name != field.name)
        if entry.modifiers or any(type(value) in (int, float, Dice) for value in others):
            return entry
        known = self.find(type(entry), entry.base or _PLUS.sub("", entry.name))
        if known is None or field.name in known.fields:
            return entry
        fields = {field.name: int(plus[1] or plus[2]), **entry.fields}
        return entry.changed(base=known.name, fields=fields)

    def named[E: Entry](self, cls: type[E], name: str, where: Where) -> E:
        """The entry that a file would get by giving only this name."""
        return self.resolve(self.game.table_for(cls)(name=name, bare=True, where=where))

    def resolve[E: Entry](self, entry: E, siblings: Mapping[str, E] = {}) -> E:
        """An entry in full, and likewise every entry within it."""
        if entry.resolved:
            return entry
        entry = self._with_its_plus(entry)
        return self.complete(self._laid_over(entry, siblings) or self._new(entry))

    def resolve_all(self, monsters: Iterable[Monster]) -> list[Monster]:
        """Monsters that stand in one list, where each may be the base of another."""
        listed = list(monsters)
        bases = {fold(one.base) for one in listed if not self.find(Monster, one.base)}
        waiting: dict[str, Entry] = {fold(m.name): m for m in listed if m.name}
        done: dict[int, Monster] = {}
        siblings: dict[str, Monster] = {}
        for name in [name for name in waiting if name in bases]:
            for base in reversed(self._take_with_bases(name, waiting)):
                done[id(base.where)] = self.resolve(cast("Monster", base), siblings)
                siblings[fold(base.name)] = done[id(base.where)]
        return [done.get(id(one.where)) or self.resolve(one, siblings) for one in listed]

    def complete[E: Entry](self, entry: E) -> E:
        """Resolve the entries that an entry holds."""
        if defined := entry.definitions():
            self._add_section(defined[0].LIST, defined)
        entry = self._with_names_settled(self._with_abilities_within_classes(entry))
        parts: dict[str, object] = {"resolved": True}
        for name, held in entry.lists().items():
            if held and held[0].IS_ONE_EACH:
                self._refuse_twins(held, "is given twice", unless_bare=True)
            self._count(len(held), entry)
            resolved = tuple(map(self.resolve, held))
            is_list = isinstance(vars(entry)[name], tuple)
            parts[name] = resolved if is_list else resolved[0]
        if isinstance(entry, CreatureEntry):
            parts["house"] = entry.house or self.house
        done = entry.changed(**parts).linked(self)
        if isinstance(done, Hero):
            hero = self._with_everyones(self._with_automatic(self._with_level(done)))
            return hero.changed(companions=with_companions(hero, self.named))
        return done

    def _with_level[H: Hero](self, hero: H) -> H:
        """A hero's level is the sum of those of its classes, where they give any."""
        self._refuse_twins(hero.classes, "is given twice")
        lacking = [one for one in hero.classes if one.level is None]
        if lacking and len(hero.classes) > 1 and "level" in lacking[0].KEYS:
            message = "a hero with several classes gives each its level"
            fix = f'Write {{ name = "{lacking[0].name}", level = 1 }}.'
            self.report.error(lacking[0].where, "missing-key", message, fix)
        total = sum(one.level or 0 for one in hero.classes)
        if lacking or not total:
            return hero
        if hero.given("rank") and hero.rank != total:
            message = f"this is {hero.rank}, but the levels of the classes add up to {total}"
            self.report.error(
                hero.at("rank"), "bad-value", message, "Correct one, or leave this out."
            )
        return hero.changed(rank=total)

    def _with_automatic[H: Hero](self, hero: H) -> H:
        """With what its classes give in the game's own lists, and in any that are offered."""
        for key, declared in hero.KEYS.items():
            cls = held_by(declared)
            if cls and cls is not e.Ability and cls.LIST in self.game.list_rules:
                own = hero.lists().get(key, ())
                names = {fold(one.name) for one in own}
                given = [
                    self.complete(one)
                    for hero_class in hero.classes
                    for one in self.of_class(cls.LIST, hero_class)
                    if one.automatic and (one.rank or 0) <= hero.level_in(hero_class)
                    if fold(one.name) not in names
                ]
                hero = hero.changed(**{key: (*given, *own)}) if given else hero
        return hero

    def _everyones(self, section: str) -> list[Entry]:
        """The automatic entries that belong to no class. Every hero has numbered skills anyway."""
        given = [
            one
            for one in self.sections[section].values()
            if one.automatic and not one.class_name
            if not (isinstance(one, e.Skill) and self.game.has_value(one))
        ]
        classes = self.all(HeroClass) if given else ()
        listed = (one for owner in classes for one in self.of_class(section, owner))
        of_classes = {fold(one.label) for one in listed}
        return [one for one in given if fold(one.name) not in of_classes]

    def _with_everyones[H: Hero](self, hero: H) -> H:
        """They come first, in the game's order."""
        for key, declared in hero.KEYS.items():
            cls, own = held_by(declared), getattr(hero, key)
            if not (cls and isinstance(own, tuple) and fold(declared.name) == fold(cls.LIST)):
                continue
            if hero.kind not in self.game.list_rule(cls.LIST).kinds:
                continue
            named = {fold(one.name): one for one in own}
            given = [
                named.get(fold(one.name)) or self.complete(one)
                for one in self._everyones(cls.LIST)
                if (one.rank or 0) <= hero.rank
            ]
            if given:
                hero = hero.changed(**{key: (*given, *(one for one in own if one not in given))})
        return hero

    def offers(self, section: str, creature: CreatureEntry) -> list[Entry]:
        """What a hero may choose from in a list that is `offered`: its classes' first."""
        of_classes = [one for owner in creature.classes for one in self.of_class(section, owner)]
        for_all = [one for one in self.sections[section].values() if not one.class_name]
        return list({fold(one.name): one for one in (*of_classes, *for_all)}.values())

    def _with_names_settled[E: Entry](self, entry: E) -> E:
        """Say which entry is meant, wherever a name could stand for more than one."""
        if isinstance(entry, Monster):
            return entry.changed(traits=tuple(map(self._any_trait, entry.traits)))
        if isinstance(entry, HeroClass):
            return entry.changed(abilities=self._abilities_of(entry))
        if isinstance(entry, Hero) and entry.hero_class:
            own_class = entry.hero_class.label
            abilities = (self._narrowed(one, own_class) for one in entry.abilities)
            electives = (self._narrowed(one, own_class, others=True) for one in entry.electives)
            return entry.changed(abilities=tuple(abilities), electives=tuple(electives))
        return entry

    @property
    def _is_class_only(self) -> bool:
        return self.game.list_rule("abilities").class_only

    def _with_abilities_within_classes[E: Entry](self, entry: E) -> E:
        if self._is_class_only and isinstance(entry, CreatureEntry | HeroClass) and entry.abilities:
            classes = self._class_names([entry] if isinstance(entry, HeroClass) else entry.classes)
            within = tuple(self._within_classes(one, classes) for one in entry.abilities)
            return cast("E", entry.changed(abilities=within))
        return entry

    def _class_names(self, classes: Iterable[HeroClass]) -> list[str]:
        """Those of some classes, each followed by those of its bases."""
        names = []
        for one in classes:
            names += [one.label, *reversed(one.lineage)]
            if known := self.find(HeroClass, one.base or one.name):
                names += [known.name, *reversed(known.lineage)]
        return names

    def _within_classes(self, ability: e.Ability, class_names: list[str]) -> e.Ability:
        """A name means the first of these classes' that has it. Another's is not inherited."""
        if ability.resolved or ability.base or ability.class_name:
            return ability
        owners = [one.class_name for one in self.namesakes(e.Ability, ability.name)]
        for name in class_names:
            if owner := match(name, owners):
                return ability.changed(class_name=owner)
        is_new = ability.given("text") and owners and all(owners)
        return ability.changed(replace=True) if is_new else ability

    def _narrowed(self, ability: e.Ability, class_name: str, *, others: bool = False) -> e.Ability:
        """A name that stands in several classes means this class's, or as an elective another's."""
        namesakes = self.namesakes(e.Ability, ability.label)
        if len(namesakes) < 2 or ability.class_name:
            return ability
        fitting = [one for one in namesakes if (fold(one.class_name) == fold(class_name)) != others]
        owners = {one.class_name for one in fitting}
        return ability.changed(class_name=owners.pop()) if len(owners) == 1 else ability

    def _count(self, more: int, holder: Entry) -> None:
        """Each variant has all that its base has, so a short file can ask for a great deal."""
        self._held += more
        if self._held > limits.ENTRIES:
            message = f"this passes the limit of {limits.ENTRIES:,} weapons, traits and the like"
            fail(holder.where, "limit", message, "Split the file in two.")

    def _any_trait(self, trait: Entry) -> Entry:
        """A monster has no slots, so a flaw or an ability may stand among its traits."""
        if trait.resolved or self.find(e.Trait, trait.label):
            return trait
        if self._is_class_only and trait.given("text") and not (trait.base or trait.class_name):
            return trait
        other = self.find(e.Flaw, trait.label) or self.find(e.Ability, trait.label)
        return type(other)(**vars(trait)) if other else trait

    def _abilities_of(self, hero_class: HeroClass) -> tuple[e.Ability, ...]:
        naming = [one.changed(resolved=True) for one in self._abilities_naming(hero_class)]
        listed = [self._narrowed(one, hero_class.name) for one in hero_class.abilities]
        if self.game.list_rule("abilities").offered:
            naming = [one for one in naming if one.automatic]
        return tuple(with_replacements(naming, listed))
