"""What to say about a name that no pack defines."""

from collections.abc import Callable, Mapping

from sheetgen.names import closest, fold, near_miss, series, suggest
from sheetgen.problems import Report
from sheetgen.schema import entries as e
from sheetgen.schema.entry import Entry
from sheetgen.schema.game import Game
from sheetgen.schema.places import Where

ANY_WORDS = ("skills", "gear")
_COMPARISONS = 500_000  # of names, in looking for near misses: only a huge file uses them up
_NOUNS = {"classes": "class", "abilities": "ability", "armor": "armor", "gear": "gear"}


def noun(section: str) -> str:
    return _NOUNS.get(section, section.replace("_", " ").removesuffix("s"))


def _changes_numbers(entry: Entry) -> bool:
    keys = (name for name, value in entry.typed().items() if value != {})
    has_numbers = entry.fields and not isinstance(entry, e.ListEntry)
    return bool(has_numbers) or any(entry.KEYS[name].changes_numbers for name in keys)


def report_unclear(entry: Entry, name: str, rivals: list[Entry], report: Report) -> None:
    by_class = len({fold(one.class_name) for one in rivals}) > 1
    key = "class" if by_class else "group"
    owners = [one.class_name if by_class else one.group for one in rivals]
    choices = [f'{{ name = "{name}", {key} = "{owner}" }}' for owner in owners[:6] if owner]
    message = f"there is more than one {noun(entry.LIST)} called {name}"
    report.error(entry.where, "which-one", message, f"Write {series(choices or [key])}.")


class UnknownNames:
    """`sections` are the known entries, and `hint` says where else a name is to be found."""

    def __init__(
        self,
        game: Game,
        sections: Mapping[str, Mapping[str, Entry]],
        report: Report,
        hint: Callable[[str, str], str],
    ) -> None:
        self.game, self.sections, self.report, self._hint = game, sections, report, hint
        self._near_misses: dict[tuple[str, str], str | None] = {}
        self._compared = 0

    def forget(self) -> None:
        """More names are known now."""
        self._near_misses.clear()

    def _spellings(self, section: str) -> dict[str, str]:
        known = self.sections[section].values()
        return {tried: one.name for one in known for tried in (*one.also, one.name)}

    def _near_miss(self, entry: Entry) -> str | None:
        section, name = asked = entry.LIST, entry.name[:99]
        if asked not in self._near_misses and self._compared < _COMPARISONS:
            self._compared += len(self.sections[section])
            self._near_misses[asked] = near_miss(name, self._spellings(section))
        return self._near_misses.get(asked)

    def refuse(self, cls: type[Entry], name: str, where: Where) -> None:
        section, spellings = cls.LIST, self._spellings(cls.LIST)
        homes = [other for other, known in self.sections.items() if fold(name) in known]
        elsewhere = f"It is among the {homes[0].replace('_', ' ')}." if homes else ""
        fix = self._hint(section, name) or elsewhere or suggest(name, spellings)
        key = cls.example_key(next(iter(closest(name, spellings)), ""))
        if key:
            fix += f'\nTo define your own, write a table: {{ name = "{name[:40]}", {key} }}'
        message = f"there is no {noun(section)} called {name}"
        self.report.error(where, f"unknown-{noun(section).replace(' ', '-')}", message, fix.strip())

    def _point_out_near_miss(self, entry: Entry) -> None:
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
        if _changes_numbers(meant) or entry.fields:
            self.report.error(entry.where, "near-miss", f"{message}, and that changes rolls", fix)
        elif section not in ANY_WORDS:
            self.report.warning(entry.where, "near-miss", message, fix)

    def question(self, entry: Entry) -> None:
        """An entry that is taken as the user's own may still be a slip."""
        is_one_text = entry.where.steps[-1:] == ("skills",)
        if isinstance(entry, e.Skill) and "," in entry.name and is_one_text:
            fix = 'For several, write a list: ["Cook", "Rider"].'
            self.report.warning(entry.where, "one-skill", "this is counted as one skill", fix)
        elif entry.bare:
            self._point_out_near_miss(entry)
        elif isinstance(entry, e.Skill) and entry.fields and not entry.replace:
            if meant := self._near_miss(entry):
                message = f"{entry.name} is taken as a new skill, though it is very like {meant}"
                fix = f'Write "{meant}", or keep it as your own by adding replace = true.'
                self.report.warning(entry.at("name"), "near-miss", message, fix)
        elif isinstance(entry, e.Weapon | e.Armor) and not entry.replace:
            says_how_it_is_used = entry.given("skill") or entry.given("stat")
            if not says_how_it_is_used and (meant := self._near_miss(entry)):
                message = f"{entry.name} is taken as new, though it is very like {meant}"
                fix = f'If it is that, correct the name or add base = "{meant}".'
                self.report.warning(entry.at("name"), "near-miss", message, fix)
