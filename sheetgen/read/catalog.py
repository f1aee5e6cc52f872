"""Everything that the core content and the packs define, and the look-up of names in it."""

from collections import Counter
from collections.abc import Callable, Container, Iterable, Mapping
from typing import TypeVar, cast

from sheetgen import limits
from sheetgen.names import closest, fold, near_miss, series, suggest
from sheetgen.problems import Report, fail
from sheetgen.read.abilities import with_companions, with_replacements
from sheetgen.read.inheriting import inherit
from sheetgen.read.source import Where
from sheetgen.schema import entries as e
from sheetgen.schema.classes import HeroClass
from sheetgen.schema.files import LISTS, Content, Hero, HouseRules, Pack
from sheetgen.schema.system import Game
from sheetgen.schema.value_types import Typed

E = TypeVar("E", bound=e.Entry)

_ANY_WORDS = ("skills", "gear")
_PLAYERS_OWN = ("traits", "flaws", "hooks")
_ONE_EACH = (*_PLAYERS_OWN, "skills", "abilities")
_EFFECTS = (
    *(
        "modifiers",
        "advantage",
        "disadvantage",
        "attack",
        "natural_armor",
        "unarmored",
        "pair_bonus",
    ),
    *("grips", "skill_factor", "stat", "fields"),
)
_COMPARISONS = 500_000  # of names, in looking for near misses: only a huge file uses them up
_NOUNS = {"classes": "class", "abilities": "ability", "armor": "armor", "gear": "gear"}


def noun(section: str) -> str:
    return _NOUNS.get(section, section.replace("_", " ")[:-1])


def _key(name: str, earlier_namesakes: int) -> str:
    return f"{fold(name)} {earlier_namesakes}" if earlier_namesakes else fold(name)


def _is_of_other_class(entry: e.Entry, known: e.Entry) -> bool:
    if not (isinstance(entry, e.Ability) and isinstance(known, e.Ability)):
        return False
    ours, theirs = fold(entry.class_name), fold(known.class_name)
    return bool(ours and theirs) and ours != theirs


def _changes_numbers(entry: e.Entry) -> bool:
    return any(entry.given(effect) and getattr(entry, effect) != {} for effect in _EFFECTS)


def _file_of(entry: e.Entry) -> Typed[str] | None:
    if not isinstance(entry, e.Monster):
        return None
    is_path = entry.base.lower().endswith(".toml")
    return Typed(entry.base, entry.at("base")) if is_path else entry.file


class Catalog:
    """`from_file` gives the monster in a file of its own, and `hint` says where else a name is."""

    def __init__(
        self,
        game: Game,
        report: Report,
        from_file: Callable[[Typed[str]], e.Monster | None],
        hint: Callable[[str, str], str],
    ) -> None:
        self.game, self.report, self._from_file, self._hint = game, report, from_file, hint
        self.sections: dict[str, dict[str, e.Entry]] = {section: {} for section in LISTS}
        self.house = HouseRules()
        self.packs: list[Pack] = []
        self._by_class: dict[str, list[tuple[int, e.Ability]]] = {}
        self._defined: dict[tuple[Content, str], list[str]] = {}
        self._near_misses: dict[tuple[str, str], str | None] = {}
        self._compared = self._held = 0
        self.add(game.content)

    def all(self, cls: type[E]) -> list[E]:
        return cast("list[E]", list(self.sections[cls.LIST].values()))

    def find(self, cls: type[E], name: str) -> E | None:
        """Of several abilities with one name, this is the latest."""
        found = self.namesakes(cls, name)
        return found[-1] if found else None

    def namesakes(self, cls: type[E], name: str) -> list[E]:
        known = self.sections[cls.LIST]
        return [cast("E", known[key]) for key in self._keys_named(cls.LIST, name)]

    def _keys_named(self, section: str, name: str) -> list[str]:
        keys: list[str] = []
        while (key := _key(name, len(keys))) in self.sections[section]:
            keys.append(key)
        return keys

    def defined_in(self, content: Content, section: str) -> list[e.Entry]:
        """What a pack defines or changes, in its own order, as it stands after the change."""
        keys = self._defined.get((content, section), [])
        return [self.sections[section][key] for key in keys]

    def need(self, cls: type[E], name: str, where: Where) -> E | None:
        """The entry of this name; there being none is an error."""
        found = self.find(cls, name)
        if found is None:
            self._unknown(cls.LIST, name, where)
        return found

    def add(self, content: Content) -> None:
        """Lay a pack over what is known. Names within its entries are looked up only when used."""
        lists = {section: list(getattr(content, section)) for section in LISTS}
        for number, owner in enumerate(content.classes):
            # Abilities written out under a class join the others, so that they can be electives.
            written = [one for one in owner.abilities if not one.bare]
            lists["abilities"] += [one.changed(class_name=owner.label) for one in written]
            named = tuple(one for one in owner.abilities if one.bare)
            if written:
                owner = owner.changed(abilities=named) if named else owner.without_keys("abilities")
                lists["classes"][number] = owner
        for section, entries in lists.items():
            self._defined[content, section] = self._add_section(section, entries)
        self._by_class, self._near_misses = {}, {}
        for number, ability in enumerate(self.all(e.Ability)):
            self._by_class.setdefault(fold(ability.class_name), []).append((number, ability))
        if isinstance(content, Pack):
            self.house = self.house.merged(content.house_rules)
            self.packs = [*(pack for pack in self.packs if pack is not content), content]

    def _add_section(self, section: str, entries: Iterable[e.Entry]) -> list[str]:
        """Gives the key under which each entry now stands."""
        waiting: dict[str, e.Entry] = {}
        earlier: Counter[str] = Counter()
        listed = list(entries)
        self._refuse_twins(listed, "is defined twice in this file")
        for number, entry in enumerate(listed):
            name = entry.label or str(number)
            waiting[_key(name, earlier[fold(name)])] = entry
            earlier[fold(name)] += 1
        placed: dict[str, Where] = {}
        for name in list(waiting):
            for entry in reversed(self._bases_first(name, waiting)):
                placed[self._define(entry, placed)] = entry.where
        order = {id(entry.where): number for number, entry in enumerate(listed)}
        return sorted(placed, key=lambda key: order[id(placed[key])])

    def _define(self, entry: e.Entry, taken: Container[str]) -> str:
        """Put an entry in the place of the one that it changes, or else in a new place."""
        section = entry.LIST
        meant = self._meant_by(entry, entry.label, taken)
        made = self._laid_over(entry, taken=taken) or entry
        if made is entry and entry.bare and section == "monsters":
            self._unknown(section, entry.name, entry.where)
        namesakes = self._keys_named(section, made.label)
        key = _key(made.label, len(namesakes) if isinstance(made, e.Ability) else 0)
        key = meant[-1] if meant else key
        self.sections[section][key] = made.changed(bare=False, base="", file=None)
        return key

    def _meant_by(self, entry: e.Entry, name: str, taken: Container[str] = ()) -> list[str]:
        """The keys of the known entries of this name that an entry could be a change to."""
        known = self.sections[entry.LIST]
        keys = [
            key
            for key in self._keys_named(entry.LIST, name)
            if key not in taken and not _is_of_other_class(entry, known[key])
        ]
        return [key for key in keys if not entry.differs_from(known[key])] or keys

    def _namesake(self, entry: e.Entry, name: str, taken: Container[str] = ()) -> e.Entry | None:
        """The known entry that is meant. A later pack wins, but within one it must be clear."""
        meant = [self.sections[entry.LIST][key] for key in self._meant_by(entry, name, taken)]
        rivals = [one for one in meant if one.where.source is meant[-1].where.source]
        if len(rivals) > 1:
            self._report_unclear(entry, name, cast("list[e.Ability]", rivals))
        return meant[-1] if meant else None

    def _report_unclear(self, entry: e.Entry, name: str, rivals: list[e.Ability]) -> None:
        by_class = len({fold(one.class_name) for one in rivals}) > 1
        key = "class" if by_class else "group"
        owners = [one.class_name if by_class else one.group for one in rivals]
        choices = [f'{{ name = "{name}", {key} = "{owner}" }}' for owner in owners[:6] if owner]
        message = f"there is more than one {noun(entry.LIST)} called {name}"
        self.report.error(entry.where, "which-one", message, f"Write {series(choices or [key])}.")

    def _bases_first(self, name: str, waiting: dict[str, e.Entry]) -> list[e.Entry]:
        """Take an entry and the chain of its bases out of those waiting."""
        chain: list[e.Entry] = []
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

    def _warn_of_namesake(self, entry: e.Entry, old: e.Entry) -> None:
        """A monster that is given in full was seldom meant to inherit."""
        if isinstance(entry, e.Monster) and len(entry.stats) == len(self.game.stat_names):
            message = f"this has all its own stats, but also inherits from the known {old.name}"
            fix = f'To inherit nothing, add replace = true. To inherit, add base = "{old.name}".'
            self.report.warning(entry.at("name"), "namesake", message, fix)

    def _inherit(self, old: e.Entry, entry: E) -> E:
        if not (isinstance(old, HeroClass) and isinstance(entry, HeroClass)):
            return inherit(old, entry, self.report)
        naming_it = tuple(self._abilities_naming(old))
        unwanted = {fold(name) for name, _ in entry.without}
        wants_none = entry.given("abilities") and not entry.abilities
        dropped = {one.identity for one in naming_it if wants_none or fold(one.name) in unwanted}
        made = inherit(old, entry, self.report, naming_it)
        return made.changed(dropped_abilities=old.dropped_abilities | dropped)

    def _changing_namesake(self, entry: E, taken: Container[str]) -> E | None:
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

    def _laid_over(
        self, entry: E, siblings: Mapping[str, E] = {}, taken: Container[str] = ()
    ) -> E | None:
        """The entry as a change to the one that it names, or None if it names none."""
        old: e.Entry | None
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
        variant = self._inherit(old.without_keys("also", "count"), entry)
        return variant.changed(lineage=lineage, resolved=False)

    def _spellings(self, section: str) -> dict[str, str]:
        known = self.sections[section].values()
        return {tried: one.name for one in known for tried in (*one.also, one.name)}

    def _near_miss(self, entry: e.Entry) -> str | None:
        section, name = asked = entry.LIST, entry.name[:99]
        if asked not in self._near_misses and self._compared < _COMPARISONS:
            self._compared += len(self.sections[section])
            self._near_misses[asked] = near_miss(name, self._spellings(section))
        return self._near_misses.get(asked)

    def _unknown(self, section: str, name: str, where: Where) -> None:
        fix = self._hint(section, name) or suggest(name, self._spellings(section))
        likely = closest(name, self._spellings(section))
        if section in ("weapons", "armor") and self.game.is_ladder:
            own = f'base = "{likely[0]}"' if likely else "bonus = 0"
            fix += f'\nTo define your own, write a table: {{ name = "{name[:40]}", {own} }}'
        elif section not in ("classes", "monsters", "combat_skills"):
            fix += f'\nTo define your own, write a table: {{ name = "{name[:40]}", text = "…" }}'
        message = f"there is no {noun(section)} called {name}"
        self.report.error(where, f"unknown-{noun(section).replace(' ', '-')}", message, fix.strip())

    def _point_out_near_miss(self, entry: e.Entry) -> None:
        section = entry.LIST
        others = ("traits", "flaws", "abilities") if section in ("traits", "flaws") else ()
        homes = [other for other in others if fold(entry.name) in self.sections[other]]
        home = homes[0] if homes else section
        name = entry.name if homes else self._near_miss(entry)
        if name is None:
            return
        meant = self.sections[home][fold(name)]
        message = f"{entry.name} is very like the {noun(section)} {meant.name}"
        fix = f'Write "{meant.name}"'
        if homes:
            message = f"{meant.name} is among the {home}, not the {section}"
            fix = f"Move it to {'electives' if home == 'abilities' else home}"
        fix += f', or keep it as your own by writing {{ name = "{entry.name}" }}.'
        if _changes_numbers(meant):
            self.report.error(entry.where, "near-miss", f"{message}, and that changes rolls", fix)
        elif section not in _ANY_WORDS:
            self.report.warning(entry.where, "near-miss", message, fix)

    def _new(self, entry: E) -> E:
        """An entry whose name no pack knows."""
        free = (*_ANY_WORDS, *_PLAYERS_OWN, *self.game.rules.free_text)
        if entry.bare and entry.LIST not in free:
            self._unknown(entry.LIST, entry.name, entry.where)
            return entry.changed(broken=frozenset(entry.KEYS))
        if (
            isinstance(entry, e.Skill)
            and "," in entry.name
            and entry.where.steps[-1:] == ("skills",)
        ):
            fix = 'For several, write a list: ["Cook", "Rider"].'
            self.report.warning(entry.where, "one-skill", "this is counted as one skill", fix)
        elif entry.bare:
            self._point_out_near_miss(entry)
        elif isinstance(entry, e.Weapon | e.Armor) and not (entry.skill or entry.given("stat")):
            meant = self._near_miss(entry)
            if meant and not entry.replace:
                message = f"{entry.name} is taken as new, though it is very like {meant}"
                fix = f'If it is that, correct the name or add base = "{meant}".'
                self.report.warning(entry.at("name"), "near-miss", message, fix)
        return entry.changed(own=True)

    def resolve(self, entry: E, siblings: Mapping[str, E] = {}) -> E:
        """An entry in full, and likewise every entry within it."""
        if entry.resolved:
            return entry
        return self.complete(self._laid_over(entry, siblings) or self._new(entry))

    def resolve_all(self, monsters: Iterable[e.Monster]) -> list[e.Monster]:
        """Monsters that stand in one list, where each may be the base of another."""
        listed = list(monsters)
        bases = {fold(one.base) for one in listed if not self.find(e.Monster, one.base)}
        waiting: dict[str, e.Entry] = {fold(m.name): m for m in listed if m.name}
        done: dict[int, e.Monster] = {}
        siblings: dict[str, e.Monster] = {}
        for name in [name for name in waiting if name in bases]:
            for base in reversed(self._bases_first(name, waiting)):
                done[id(base.where)] = self.resolve(cast("e.Monster", base), siblings)
                siblings[fold(base.name)] = done[id(base.where)]
        return [done.get(id(one.where)) or self.resolve(one, siblings) for one in listed]

    def complete(self, entry: E) -> E:
        """Resolve the entries that an entry holds."""
        parts: dict[str, object] = {"resolved": True}
        if isinstance(entry, Hero):
            self._add_section("combat_skills", [s for s in entry.combat_skills if not s.bare])
        if isinstance(entry, e.Monster):
            entry = entry.changed(traits=tuple(map(self._any_trait, entry.traits)))
        if isinstance(entry, HeroClass):
            choices = (self.find(e.CombatSkill, name) for name, _ in entry.combat_choices)
            parts["learnable"] = tuple(filter(None, choices))
            entry = entry.changed(abilities=self._abilities_of(entry))
        if isinstance(entry, Hero) and entry.hero_class:
            own_class = entry.hero_class.label
            entry = entry.changed(
                abilities=tuple(self._narrowed(one, own_class) for one in entry.abilities),
                electives=tuple(
                    self._narrowed(one, own_class, others=True) for one in entry.electives
                ),
            )
        for name, held in vars(entry).items():
            if name in entry.KEYS and held and e.held_by(entry.KEYS[name]):
                is_list = isinstance(held, tuple)
                if is_list and held[0].LIST in _ONE_EACH:
                    self._refuse_twins(held, "is given twice", unless_bare=True)
                self._count(len(held) if is_list else 1, entry)
                parts[name] = tuple(map(self.resolve, held)) if is_list else self.resolve(held)
        if isinstance(entry, e.Weapon | e.Armor | e.Shield) and self.game.is_ladder:
            skill = entry.skill or ("Shields" if isinstance(entry, e.Shield) else "")
            if skill:
                parts["training"] = self.need(e.CombatSkill, skill, entry.at("skill"))
        if isinstance(entry, e.CreatureEntry):
            parts["house"] = entry.house or self.house
        done = entry.changed(**parts)
        if isinstance(done, Hero):
            done.trained = self._training_of(done)
            done.companions = with_companions(done, self.resolve)
        return done

    def _refuse_twins(
        self, entries: Iterable[e.Entry], fault: str, *, unless_bare: bool = False
    ) -> None:
        """One can own two knives, but of two traits with one name only one would print."""
        seen: dict[tuple[str, ...], e.Entry] = {}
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

    def _narrowed(self, ability: e.Ability, class_name: str, *, others: bool = False) -> e.Ability:
        """A name that stands in several classes means this class's, or as an elective another's."""
        namesakes = self.namesakes(e.Ability, ability.label)
        if len(namesakes) < 2 or ability.class_name:
            return ability
        fitting = [one for one in namesakes if (fold(one.class_name) == fold(class_name)) != others]
        owners = {one.class_name for one in fitting}
        return ability.changed(class_name=owners.pop()) if len(owners) == 1 else ability

    def _count(self, more: int, holder: e.Entry) -> None:
        """Each variant has all that its base has, so a short file can ask for a great deal."""
        self._held += more
        if self._held > limits.ENTRIES:
            message = f"this passes the limit of {limits.ENTRIES:,} weapons, traits and the like"
            fail(holder.where, "limit", message, "Split the file in two.")

    def _any_trait(self, trait: e.Entry) -> e.Entry:
        """A monster has no slots, so a flaw or an ability may stand among its traits."""
        if trait.resolved or self.find(e.Trait, trait.label):
            return trait
        other = self.find(e.Flaw, trait.label) or self.find(e.Ability, trait.label)
        return type(other)(**vars(trait)) if other else trait

    def _abilities_naming(self, hero_class: HeroClass) -> list[e.Ability]:
        """A variant's own ability takes the place of its base's namesake."""
        owners = list(dict.fromkeys(map(fold, (*hero_class.lineage, hero_class.name))))
        naming = [one for owner in owners if owner for one in self._by_class.get(owner, ())]
        latest = {(fold(one.name), fold(one.group)): (number, one) for number, one in naming}
        in_order = (ability for _, ability in sorted(latest.values(), key=lambda pair: pair[0]))
        return [one for one in in_order if one.identity not in hero_class.dropped_abilities]

    def _abilities_of(self, hero_class: HeroClass) -> tuple[e.Ability, ...]:
        naming = [one.changed(resolved=True) for one in self._abilities_naming(hero_class)]
        listed = [self._narrowed(one, hero_class.name) for one in hero_class.abilities]
        return tuple(with_replacements(naming, listed))

    def _training_of(self, hero: Hero) -> tuple[e.CombatSkill, ...]:
        names = hero.hero_class.combat_skills if hero.hero_class else ()
        automatic = (self.need(e.CombatSkill, *name) for name in names)
        skills = [*filter(None, automatic), *hero.combat_skills]
        return tuple({fold(skill.name): skill for skill in skills}.values())
