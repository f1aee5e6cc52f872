"""Everything that the core content and the packs define, and the look-up of names in it."""

from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar, cast

from sheetgen import limits
from sheetgen.names import closest, fold, near_miss, suggest
from sheetgen.problems import Report, fail
from sheetgen.read import entries as e
from sheetgen.read.classes import HeroClass
from sheetgen.read.files import SECTIONS, Content, Hero, HouseRules, Pack
from sheetgen.read.shapes import Typed
from sheetgen.read.source import Where
from sheetgen.read.system import Game

E = TypeVar("E", bound=e.Entry)

_ANY_WORDS = ("skills", "gear")
_PLAYERS_OWN = ("traits", "flaws", "hooks")
_ONE_EACH = (*_PLAYERS_OWN, "skills", "abilities")
_EFFECTS = (
    *("modifiers", "advantage", "disadvantage", "attack", "natural_armor", "pair_bonus"),
    *("grips", "skill_factor", "stat", "fields"),
)
_COMPARISONS = 500_000  # of names, in looking for near misses: only a huge file uses them up
_NOUNS = {"classes": "class", "abilities": "ability", "armor": "armor", "gear": "gear"}


def noun(section: str) -> str:
    return _NOUNS.get(section, section.replace("_", " ")[:-1])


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
        self.sections: dict[str, dict[str, e.Entry]] = {section: {} for section in SECTIONS}
        self.house = HouseRules()
        self.packs: list[Pack] = []
        self._by_class: dict[str, list[tuple[int, e.Ability]]] = {}
        self._near_misses: dict[tuple[str, str], str | None] = {}
        self._compared = self._held = 0
        self.add(game.content)

    def all(self, cls: type[E]) -> list[E]:
        return cast("list[E]", list(self.sections[cls.SECTION].values()))

    def find(self, cls: type[E], name: str) -> E | None:
        return cast("E | None", self.sections[cls.SECTION].get(fold(name)))

    def need(self, cls: type[E], name: str, where: Where) -> E | None:
        """The entry of this name; there being none is an error."""
        found = self.find(cls, name)
        if found is None:
            self._unknown(cls.SECTION, name, where)
        return found

    def add(self, content: Content) -> None:
        """Lay a pack over what is known. Names within its entries are looked up only when used."""
        lists = {section: list(getattr(content, section)) for section in SECTIONS}
        for number, owner in enumerate(content.classes):
            # Abilities written out under a class join the others, so that they can be electives.
            written = [one for one in owner.abilities if not one.bare]
            lists["abilities"] += [one.changed(class_name=owner.label) for one in written]
            lists["classes"][number] = owner.changed(
                abilities=tuple(one for one in owner.abilities if one.bare)
            )
        for section, entries in lists.items():
            self._add_section(section, entries)
        self._by_class, self._near_misses = {}, {}
        for number, ability in enumerate(self.all(e.Ability)):
            self._by_class.setdefault(fold(ability.class_name), []).append((number, ability))
        if isinstance(content, Pack):
            self.house = self.house.merged(content.house_rules)
            self.packs = [*(pack for pack in self.packs if pack is not content), content]

    def _add_section(self, section: str, entries: Iterable[e.Entry]) -> None:
        known = self.sections[section]
        waiting: dict[str, e.Entry] = {}
        for number, entry in enumerate(entries):
            if waiting.setdefault(fold(entry.label) or str(number), entry) is not entry:
                message = f"the {noun(section)} {entry.label} is defined twice in this file"
                self.report.error(entry.at("name"), "duplicate-entry", message, "Rename one.")
        for name in list(waiting):
            for entry in reversed(self._bases_first(name, waiting)):
                self._warn_if_taken(entry)
                made = self._laid_over(entry) or entry
                if made is entry and entry.bare and section == "monsters":
                    self._unknown(section, entry.name, entry.where)
                known[fold(made.label)] = made.changed(bare=False, base="", file=None)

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

    def _warn_if_taken(self, entry: e.Entry) -> None:
        if isinstance(entry, e.Ability) and entry.class_name and not entry.base:
            old = self.find(type(entry), entry.name)
            if old and old.class_name and fold(old.class_name) != fold(entry.class_name):
                message = f"this changes the {old.class_name}'s {old.name}, and takes it from them"
                fix = "If it is meant to be a new ability, give it another name."
                self.report.warning(entry.at("name"), "taken-ability", message, fix)

    def _laid_over(self, entry: E, siblings: Mapping[str, E] = {}) -> E | None:
        """The entry as a change to the one that it names, or None if it names none."""
        old: e.Entry | None
        if file := _file_of(entry):
            old = self._from_file(file)
        elif entry.base:
            old = self.find(type(entry), entry.base) or siblings.get(fold(entry.base))
            old = old or self.need(type(entry), entry.base, entry.at("base"))
        elif old := self.find(type(entry), entry.name):
            return old.merged(entry).changed(name=old.name, resolved=False)
        else:
            return None
        if old is None:
            return entry.changed(name=entry.label or "?", broken=frozenset(entry.KEYS))
        lineage = (*old.lineage, old.name)
        if len(lineage) == limits.REFERENCE_DEPTH + 1:
            message = f"base is followed more than {limits.REFERENCE_DEPTH} deep, the limit"
            self.report.error(entry.at("base"), "limit", message)
            self.report.stop_if_failed()
        variant = old.changed(also=(), **{"count": 1} if old.given("count") else {}).merged(entry)
        return variant.changed(lineage=lineage, resolved=False)

    def _spellings(self, section: str) -> dict[str, str]:
        known = self.sections[section].values()
        return {tried: one.name for one in known for tried in (*one.also, one.name)}

    def _near_miss(self, entry: e.Entry) -> str | None:
        section, name = asked = entry.SECTION, entry.name[:99]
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
        section = entry.SECTION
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
        if entry.bare and entry.SECTION not in free:
            self._unknown(entry.SECTION, entry.name, entry.where)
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
            if meant:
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
            entry = entry.changed(abilities=self._abilities_of(entry))
        for name, held in vars(entry).items():
            if name in entry.KEYS and held and e.held_by(entry.KEYS[name]):
                is_list = isinstance(held, tuple)
                self._refuse_twins(held if is_list else ())
                self._count(len(held) if is_list else 1, entry)
                parts[name] = tuple(map(self.resolve, held)) if is_list else self.resolve(held)
        if isinstance(entry, e.Weapon | e.Armor | e.Shield) and self.game.is_ladder:
            skill = entry.skill or ("Shields" if isinstance(entry, e.Shield) else "")
            if skill:
                parts["training"] = self.need(e.CombatSkill, skill, entry.at("skill"))
        if isinstance(entry, e.Creature):
            parts["house"] = entry.house or self.house
        done = entry.changed(**parts)
        if isinstance(done, Hero):
            done.trained = self._training_of(done)
        return done

    def _refuse_twins(self, entries: Iterable[e.Entry]) -> None:
        """One can own two knives, but of two traits with one name only one would print."""
        seen: dict[str, e.Entry] = {}
        for entry in entries:
            twin = seen.setdefault(fold(entry.label), entry)
            if twin is not entry and entry.SECTION in _ONE_EACH and not (twin.bare and entry.bare):
                message = f"the {noun(entry.SECTION)} {entry.label} is given twice"
                self.report.error(entry.where, "duplicate-entry", message, "Rename one.")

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

    def _abilities_of(self, hero_class: HeroClass) -> tuple[e.Ability, ...]:
        names = set(map(fold, (*hero_class.lineage, hero_class.name)))
        in_order = sorted(one for name in names if name for one in self._by_class.get(name, ()))
        own = [ability.changed(resolved=True) for _, ability in in_order]
        return tuple({fold(one.label): one for one in (*own, *hero_class.abilities)}.values())

    def _training_of(self, hero: Hero) -> tuple[e.CombatSkill, ...]:
        names = hero.hero_class.combat_skills if hero.hero_class else ()
        automatic = (self.need(e.CombatSkill, *name) for name in names)
        skills = [*filter(None, automatic), *hero.combat_skills]
        return tuple({fold(skill.name): skill for skill in skills}.values())
