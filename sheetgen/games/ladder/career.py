"""The choices that `ladder` offers: only legal ones, weighted by what suits the class."""

from collections.abc import Iterable
from functools import cache

from sheetgen.dice import Die
from sheetgen.games.choosing import Choice, Chooser
from sheetgen.games.ladder.budget import FACES_PER_RANK, MORTAL_LIMIT, affordable, budget, raised
from sheetgen.games.ladder.choices import elective_limit
from sheetgen.games.ladder.dice import LADDER, d
from sheetgen.games.ladder.entries import CombatSkill
from sheetgen.games.ladder.keys import LadderClass, rulings
from sheetgen.names import fold, match, near_miss, series
from sheetgen.read.catalog import Catalog
from sheetgen.schema import entries as e
from sheetgen.schema.entry import Entry

_FINE_DICE = (10, 6, 6, 4, 4)  # a good start, from the key stat down
_TRIES = 20  # at starting dice that waste nothing
_WASTEFUL = 1e-12  # the weight of a raise after which some faces can never be spent
_PARTICULAR = ("pair_bonus", "grips", "attack", "natural_armor", "clashes")


def _options(entries: Iterable[Entry], weight: float = 1) -> list[Choice]:
    return [Choice(entry.name, entry.text, weight) for entry in entries]


@cache
def _can_spend(waiting: tuple[Die, ...], done: tuple[Die, ...], faces: int, unspent: int) -> bool:
    """Whether these dice can use up this rank's `faces`, and all those of each rank to come.

    A rank raises a stat only once, so whoever takes the best stats to the limit first is left with
    too few others to spend on. `done` have had their turn in this rank.
    """
    if choices := affordable(_numbered(waiting), faces):
        return any(
            _can_spend(
                (*waiting[: int(n)], *waiting[int(n) + 1 :]),
                tuple(sorted((*done, raised(waiting[int(n)])))),
                faces - cost,
                unspent - cost,
            )
            for n, cost in choices.items()
        )
    dice = tuple(sorted((*waiting, *done)))
    if min(dice) >= MORTAL_LIMIT:
        return True
    is_wasteful = affordable(_numbered(dice), unspent) or unspent < 0
    return not is_wasteful and _can_spend(dice, (), FACES_PER_RANK, unspent + FACES_PER_RANK)


def _numbered(dice: Iterable[Die]) -> dict[str, Die]:
    return {str(number): die for number, die in enumerate(dice)}


class Career:
    """What a hero has so far, and so what can be chosen next."""

    def __init__(self, catalog: Catalog, hero_class: LadderClass, chooser: Chooser) -> None:
        self.catalog, self.hero_class, self.chooser = catalog, hero_class, chooser
        self.order = list(dict.fromkeys([*hero_class.key_stats, *catalog.game.stat_names]))
        self.dice: dict[str, Die] = {}
        self.known = {fold(skill.value) for skill in hero_class.combat_skills}
        self.known |= {fold(self._label(ability)) for ability in hero_class.abilities}

    def _new(self, options: Iterable[Choice]) -> list[Choice]:
        return list({fold(o.name): o for o in options if fold(o.name) not in self.known}.values())

    def _note(self, name: str | None) -> str | None:
        self.known |= {fold(name)} if name else set()
        return name

    def starting_dice(self) -> None:
        for _ in range(_TRIES):
            unspent = self._share_faces()
            if self.chooser.is_person or _can_spend((), tuple(self.dice.values()), 0, unspent):
                return

    def _share_faces(self) -> int:
        """Gives the faces that are left over."""
        left = rulings(self.catalog.house).starting_budget
        self.chooser.tell(f"Share {left} faces among {series(self.order, 'and')}: a D8 takes 8.")
        for number, stat in enumerate(self.order):
            later = len(self.order) - number - 1
            legal = [f for f in LADDER[1:] if f <= min(MORTAL_LIMIT.faces, left - 2 * later)] or [2]
            fair = _FINE_DICE[number] * left / sum(_FINE_DICE[number:])
            options = [
                Choice(f"d{f}", "", 1 / (0.3 + abs(f - fair)) ** 2.5 if f > 2 else 0) for f in legal
            ]
            name = self.chooser.pick(f"{stat}, with {left} faces left", options)
            self.dice[stat] = d(int(name[1:]))
            left -= self.dice[stat].faces
        while stat_to_raise := self._offer_raise(left, left, []):
            left -= self._raise(stat_to_raise)
        return left

    def _offer_raise(self, faces: int, unspent: int, done: list[str]) -> str | None:
        def weight(stat: str, cost: int) -> float:
            dice = self.dice | {stat: raised(self.dice[stat])}
            past = sorted(dice.pop(name) for name in (*done, stat))
            waiting = tuple(sorted(dice.values()))
            is_thrifty = _can_spend(waiting, tuple(past), faces - cost, unspent - cost)
            return 0.5 ** self.order.index(stat) * (1 if is_thrifty else _WASTEFUL)

        options = [
            Choice(stat, f"{self.dice[stat]} to {raised(self.dice[stat])}", weight(stat, cost))
            for stat, cost in affordable(self.dice, faces).items()
            if stat not in done
        ]
        return (
            self.chooser.offer(f"Raise a stat (faces left: {faces})", options) if options else None
        )

    def _raise(self, stat: str) -> int:
        before, self.dice[stat] = self.dice[stat], raised(self.dice[stat])
        return self.dice[stat].faces - before.faces

    def raises(self, rank: int) -> list[str]:
        spent = sum(die.faces for die in self.dice.values())
        unspent = budget(rulings(self.catalog.house).starting_budget, rank) - spent
        faces = min(FACES_PER_RANK, unspent)
        done: list[str] = []
        while stat := self._offer_raise(faces, unspent, done):
            cost = self._raise(stat)
            faces, unspent = faces - cost, unspent - cost
            done.append(stat)
        return done

    def gain(self) -> str:
        is_hardy = self.order.index("FOR") < self.order.index("INT")
        options = [
            Choice("hp", "2 HP and 1 MP", 1 + is_hardy),
            Choice("mp", "1 HP and 2 MP", 2 - is_hardy),
        ]
        return self.chooser.pick("What the rank brings", options)

    def _label(self, ability: e.Ability) -> str:
        """A name that stands in several classes is offered once for each."""
        is_shared = len(self.catalog.namesakes(e.Ability, ability.name)) > 1
        return f"{ability.name} ({ability.class_name})" if is_shared else ability.name

    def ability_called(self, label: str) -> e.Ability | None:
        abilities = self.catalog.all(e.Ability)
        return next((one for one in abilities if match(label, [self._label(one)])), None)

    def as_typed(self, label: str | None) -> str | dict[str, str] | None:
        """An elective as a file must give it."""
        ability = self.ability_called(label) if label else None
        if ability and self._label(ability) != ability.name:
            return {"name": ability.name, "class": ability.class_name}
        return ability.name if ability else label

    def _fit_of(self, ability: e.Ability) -> float:
        if ability.companion or ability.shapes or ability.companion_modifiers:
            return 0  # an animal is for a player to want, not for chance to bring
        fit = 4 if ability.roll in self.order[:2] else 0.1 if ability.roll else 0.5
        return fit * (ability.rank or 1) ** 2

    def elective(self, rank: int) -> str | None:
        """One that rolls a stat the hero is good at is likelier, and so is a higher rank."""
        options = [
            Choice(
                self._label(one),
                f"{one.class_name} {one.rank or 1}: {one.text}",
                self._fit_of(one),
            )
            for one in self.catalog.all(e.Ability)
            if one.class_name and (one.rank or 1) <= elective_limit(rank)
        ]
        options = self._new(options)
        return self._note(self.chooser.offer("An elective ability", options)) if options else None

    def _combat_options(self) -> list[Choice]:
        names = self.hero_class.may_learn
        skills = (one for one in self.catalog.all(CombatSkill) if match(one.name, names))
        is_ready = (one for one in skills if not one.needs or fold(one.needs) in self.known)
        return self._new(Choice(one.name, "combat skill") for one in is_ready)

    def combat_skill(self) -> str | None:
        options = self._combat_options()
        return self._note(self.chooser.offer("A combat skill", options)) if options else None

    def traits(self) -> list[Choice]:
        """Chance keeps to traits that need no particular weapon or body."""
        return self._new(
            Choice(one.name, one.text, 0 if any(map(one.given, _PARTICULAR)) else 0.3)
            for one in self.catalog.all(e.Trait)
        )

    def skill(self, *, or_combat: bool = False) -> tuple[str, str] | None:
        """A background skill or a trait, and the key that it goes under."""
        suited = self._new(Choice(name, "", 3) for name in self.hero_class.common_skills)
        others = (
            [] if suited and self.chooser.is_person else _options(self.catalog.all(e.Skill), 0.05)
        )
        options = self._new(
            [*others, *suited, *(self._combat_options() if or_combat else ()), *self.traits()]
        )
        skills = "A background skill, combat skill" if or_combat else "A background skill"
        what = f"{skills} or trait (or type your own skill)"
        while (name := self.chooser.offer(what, options, free=True)) is not None:
            key, name = self.place_for(name)
            if fold(name) not in self.known and (
                key != "combat_skills" or match(name, [o.name for o in options])
            ):
                self._note(name)
                return key, name
            self.chooser.tell(f"{name} cannot be taken here.")
        return None

    def place_for(self, name: str) -> tuple[str, str]:
        """The key that a name goes under, and its spelling there.

        A near miss goes with what it is near, where the loader will point it out.
        """
        for cls in (CombatSkill, e.Trait):
            names = [one.name for one in self.catalog.all(cls)]
            if match(name, names) or (not self.chooser.is_person and self._is_slip(name, names)):
                return cls.LIST, match(name, names) or name
        return e.Skill.LIST, name

    def _is_slip(self, name: str, names: list[str]) -> bool:
        is_skill = self.catalog.find(e.Skill, name) or match(name, self.hero_class.common_skills)
        return not is_skill and bool(near_miss(name, names))
