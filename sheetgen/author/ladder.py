"""The choices that `ladder` offers: only legal ones, weighted by what suits the class."""

from collections.abc import Iterable

from sheetgen.author.chooser import Chooser, Option
from sheetgen.author.draft import Draft
from sheetgen.dice import LADDER, Die
from sheetgen.names import fold, match, near_miss
from sheetgen.read import entries as e
from sheetgen.read.catalog import Catalog
from sheetgen.rules.ladder.budget import FACES_PER_RANK, MORTAL_LIMIT, affordable, budget, raised
from sheetgen.rules.ladder.choices import elective_limit

_USUAL_SKILLS = 2  # where no pack gives the class its count
_FINE_DICE = (10, 6, 6, 4, 4)  # a good start, from the key stat down
_ROLLED_TRAITS = ("pair_bonus", "grips", "attack")


def _options(entries: Iterable[e.Entry], weight: float = 1) -> list[Option]:
    return [Option(entry.name, entry.text, weight) for entry in entries]


class Career:
    """What a hero has so far, and so what can be chosen next."""

    def __init__(self, catalog: Catalog, hero_class: e.HeroClass, chooser: Chooser) -> None:
        self.catalog, self.hero_class, self.chooser = catalog, hero_class, chooser
        self.order = list(dict.fromkeys([*hero_class.key_stats, *catalog.game.stat_names]))
        self.dice: dict[str, Die] = {}
        self.known = {fold(skill.value) for skill in hero_class.combat_skills}
        self.known |= {fold(ability.name) for ability in hero_class.abilities}

    def _new(self, options: Iterable[Option]) -> list[Option]:
        return list({fold(o.name): o for o in options if fold(o.name) not in self.known}.values())

    def _note(self, name: str | None) -> str | None:
        self.known |= {fold(name)} if name else set()
        return name

    def starting_dice(self) -> None:
        left = self.catalog.house.starting_budget
        for number, stat in enumerate(self.order):
            later = len(self.order) - number - 1
            legal = [f for f in LADDER[1:] if f <= min(MORTAL_LIMIT.faces, left - 2 * later)] or [2]
            fair = _FINE_DICE[number] * left / sum(_FINE_DICE[number:])
            options = [
                Option(f"d{f}", "", 1 / (0.3 + abs(f - fair)) ** 2.5 * (f > 2)) for f in legal
            ]
            self.chooser.tell(f"{left} faces are left, for {', '.join(self.order[number:])}.")
            self.dice[stat] = Die(int(self.chooser.pick(stat, options)[1:]))
            left -= self.dice[stat].faces
        while stat_to_raise := self._offer_raise(left, []):
            left -= self._raise(stat_to_raise)

    def _offer_raise(self, faces: int, done: list[str]) -> str | None:
        options = [
            Option(
                stat,
                f"{self.dice[stat]} to {raised(self.dice[stat])}",
                0.5 ** self.order.index(stat),
            )
            for stat in affordable(self.dice, faces)
            if stat not in done
        ]
        return (
            self.chooser.offer(f"Raise a stat ({faces} faces left)", options) if options else None
        )

    def _raise(self, stat: str) -> int:
        before, self.dice[stat] = self.dice[stat], raised(self.dice[stat])
        return self.dice[stat].faces - before.faces

    def raises(self, rank: int) -> list[str]:
        """Each step costs 2 faces or less below the mortal limit, so three always fit a rank."""
        spent = sum(die.faces for die in self.dice.values())
        faces = min(FACES_PER_RANK, budget(self.catalog.house.starting_budget, rank) - spent)
        done: list[str] = []
        while stat := self._offer_raise(faces, done):
            faces -= self._raise(stat)
            done.append(stat)
        return done

    def gain(self) -> str:
        is_hardy = self.order.index("FOR") < self.order.index("INT")
        options = [
            Option("hp", "2 HP and 1 MP", 1 + is_hardy),
            Option("mp", "1 HP and 2 MP", 2 - is_hardy),
        ]
        return self.chooser.pick("What does the rank bring", options)

    def elective(self, rank: int) -> str | None:
        """One that rolls a stat the hero is good at is likelier, and so is a higher rank."""
        options = [
            Option(
                one.name,
                f"{one.class_name} {one.rank or 1}: {one.text}",
                (one.rank or 1) ** 2
                * (4 if one.roll in self.order[:2] else 0.1 if one.roll else 0.5),
            )
            for one in self.catalog.all(e.Ability)
            if one.class_name and (one.rank or 1) <= elective_limit(rank)
        ]
        options = self._new(options)
        return self._note(self.chooser.offer("An elective ability", options)) if options else None

    def _combat_options(self) -> list[Option]:
        names = [skill.value for skill in self.hero_class.combat_choices]
        skills = (one for one in self.catalog.all(e.CombatSkill) if match(one.name, names))
        is_ready = (one for one in skills if not one.needs or fold(one.needs) in self.known)
        return self._new(Option(one.name, "combat skill") for one in is_ready)

    def combat_skill(self) -> str | None:
        options = self._combat_options()
        return self._note(self.chooser.offer("A combat skill", options)) if options else None

    def traits(self) -> list[Option]:
        """Chance keeps to traits that need no particular weapon or body."""
        return self._new(
            Option(
                one.name, one.text, 0 if any(map(one.given, _ROLLED_TRAITS)) or one.clashes else 0.3
            )
            for one in self.catalog.all(e.Trait)
        )

    def skill(self, *, or_combat: bool = False) -> tuple[str, str] | None:
        """A background skill or a trait, and the key that it goes under."""
        suited = self._new(Option(name, "", 3) for name in self.hero_class.common_skills)
        others = (
            [] if suited and self.chooser.is_person else _options(self.catalog.all(e.Skill), 0.05)
        )
        options = self._new(
            [*others, *suited, *(self._combat_options() if or_combat else ()), *self.traits()]
        )
        what = f"A background skill{', combat skill' * or_combat} or trait (or type your own skill)"
        while (name := self.chooser.offer(what, options, free=True)) is not None:
            key = self.key_for(name)
            if fold(name) not in self.known and (
                key != "combat_skills" or match(name, [o.name for o in options])
            ):
                self._note(name)
                return key, name
            self.chooser.tell(f"{name} cannot be taken here.")
        return None

    def key_for(self, name: str) -> str:
        """A near miss goes with what it is near, where the loader will point it out."""
        for cls in (e.CombatSkill, e.Trait):
            names = [one.name for one in self.catalog.all(cls)]
            if match(name, names) or (not self.chooser.is_person and self._is_slip(name, names)):
                return cls.SECTION
        return e.Skill.SECTION

    def _is_slip(self, name: str, names: list[str]) -> bool:
        is_skill = self.catalog.find(e.Skill, name) or match(name, self.hero_class.common_skills)
        return not is_skill and bool(near_miss(name, names))


def _story(draft: Draft, career: Career, cls: type[e.Flaw | e.Hook], what: str) -> None:
    entries = career.catalog.all(cls)
    options = [
        Option(one.name, one.text, 0 if one.clashes or one.disadvantage else 1) for one in entries
    ]
    name = career.chooser.pick(f"{what} (or type your own)", options, free=True)
    draft.add(cls.SECTION, name if career.catalog.find(cls, name) else {"name": name})


def _race(draft: Draft, career: Career) -> int:
    """Gives how many of the background slots the race has taken."""
    races = [career.catalog.complete(race) for race in career.catalog.all(e.Race)]
    has_room = career.hero_class.skill_count != 0
    options = [
        Option(race.name, ", ".join(trait.name for trait in race.traits), 1 if race.slot else 4)
        for race in races
        if has_room or not race.slot
    ]
    name = career.chooser.offer("Race", options)
    race = next((one for one in races if one.name == name), None)
    if race is None:
        return 0
    draft.keys["race"] = race.name
    career.known |= {fold(trait.name) for trait in race.traits}
    if (
        race.slot
        and not race.traits
        and (trait := career.chooser.offer("Its trait", career.traits()))
    ):
        draft.add("traits", trait)
        career.known.add(fold(trait))
    return int(race.slot)


def create(
    draft: Draft, catalog: Catalog, hero_class: e.HeroClass, rank: int, chooser: Chooser
) -> None:
    career = Career(catalog, hero_class, chooser)
    background = _USUAL_SKILLS if hero_class.skill_count is None else hero_class.skill_count
    background -= _race(draft, career)
    career.starting_dice()
    _story(draft, career, e.Flaw, "A flaw")
    _story(draft, career, e.Hook, "A hook")
    picks: list[tuple[str, str | None] | None] = []
    picks += [("combat_skills", career.combat_skill()) for _ in range(hero_class.combat_count)]
    picks += [career.skill() for _ in range(background)]
    picks += [("electives", career.elective(1)) for _ in range(hero_class.elective_count or 0)]
    for reached in range(2, rank + 1):
        chooser.tell(f"Rank {reached}.")
        gain, raises = career.gain(), career.raises(reached)
        draft.add("rank_ups", {"gain": gain, "raised": raises} if raises else gain)
        picks += [("electives", career.elective(reached)), career.skill(or_combat=True)]
    for key, name in filter(None, picks):
        if name:
            draft.add(key, name)
    draft.stats = {name: f"d{career.dice[name].faces}" for name in catalog.game.stat_names}
