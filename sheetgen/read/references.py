"""Checks the names that entries use: of values, rolls, classes, drawings and blocks."""

import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from sheetgen import resources
from sheetgen.names import fold, match, near_miss, plain_maths, suggest, tidy
from sheetgen.problems import ProblemError
from sheetgen.read.catalog import Catalog
from sheetgen.read.paths import path_of
from sheetgen.read.text_pictures import with_pictures
from sheetgen.schema import entries as e
from sheetgen.schema.classes import HeroClass
from sheetgen.schema.creatures import CreatureEntry, Monster
from sheetgen.schema.entry import TEXT, Entry
from sheetgen.schema.files import Encounter, File, Handout, Pack
from sheetgen.schema.game import Game
from sheetgen.schema.layout import BLOCKS, CLASS_PANELS, HEAD_BLOCKS, THE_REST, LayoutBand, Panel
from sheetgen.schema.pictures import Picture
from sheetgen.schema.places import Where
from sheetgen.schema.system import Rules
from sheetgen.schema.value_types import ATTACK, UNARMED, Typed, as_number
lazy from sheetgen.read import pictures

PLACEHOLDER = re.compile(r"(?<!\{)\{([^{}\n]{1,80})\}(?!\})")
NUMBER_ALONE = "="  # as in {=STR}, which prints no name
_STEPPED = re.compile(r"(.+?) ?([+-]) ?(\d{1,2})")
BUILT_IN_COLUMNS = ("group", "class", "cost", "count", "stat", "level", "rank")
GROUPS_OF_ROLLS = ("attacks", "melee", "ranged", "skills")


def stepped(name: str) -> tuple[str, int]:
    """ "PRE+1" is the value PRE, one step or point up."""
    found = _STEPPED.fullmatch(plain_maths(tidy(name)))
    return (found[1], int(found[2] + found[3])) if found else (name, 0)


def placeholders(game: Game) -> dict[str, str]:
    """Each name that may be tried between braces, to its real one."""
    skills = (skill.name for skill in game.content.skills if game.has_value(skill))
    others = (*skills, ATTACK, game.rules.rank_label or "Rank")
    labels = (stat.label for stat in game.rules.stats if stat.label)
    return game.spellings | {name: name for name in (*others, *labels)}


class _Known:
    """Names that may be used, from each spelling that may be tried to its real one."""

    def __init__(self, spellings: Mapping[str, str], wider: _Known | None = None) -> None:
        self._spellings, self._wider = spellings, wider
        self._folded = set(map(fold, spellings.values()))

    def __contains__(self, name: str) -> bool:
        return fold(name) in self._folded or name in (self._wider or ())

    def spellings(self) -> dict[str, str]:
        return {**(self._wider.spellings() if self._wider else {}), **self._spellings}


def _only(names: Iterable[str], wider: _Known | None = None) -> _Known:
    return _Known({name: name for name in names}, wider)


class References:
    def __init__(self, catalog: Catalog, folders: Sequence[Path]) -> None:
        self.catalog, self.folders = catalog, folders
        self.game, self.report = catalog.game, catalog.report
        skills = (skill.name for skill in catalog.all(e.Skill) if self.game.has_value(skill))
        values = _only(skills, _Known(self.game.spellings))
        rolls = (roll.name for roll in self.game.rules.rolls)
        self.rolls = _only([*rolls, *GROUPS_OF_ROLLS], values)
        entries = (entry for section in catalog.sections.values() for entry in section.values())
        self.values = _only(_attack_names(entries), values)
        asked = {name for name, (rule, _) in self.game.values.items() if rule.print != "never"}
        self.pools = _Known({k: name for k, name in self.game.spellings.items() if name in asked})
        fields = (*self.game.fields["heroes"], *self.game.fields["monsters"])
        of_stats = (rule.name for rule in self.game.rules.values)
        self.shown = _only([*fields, *of_stats, *self.game.lists], self.rolls)
        self.placeholders = placeholders(self.game)
        self._skills = {skill.name for skill in self.game.content.skills} - set(self.game.spellings)
        self.drawings: dict[str, _Known] = {}
        self.pictures: set[Path] = set()
        self.plain_text: set[str] = set()  # what has been seen between braces, and is no value

    def _known(self, name: str, known: _Known, where: Where, what: str) -> None:
        if name not in known:
            code, message = f"unknown-{what}", f"there is no {what} called {name}"
            self.report.error(where, code, message, suggest(name, known.spellings()))

    def _keys[V](self, table: Mapping[str, Typed[V]], known: _Known, what: str) -> None:
        for name, typed in table.items():
            self._known(name, known, typed.where.key, what)

    def check(self, top: Entry) -> None:
        entries = list(top.within())
        values = _only(_attack_names(entries), self.values)
        changeable = _only([ATTACK, *(rule.name for rule in self.game.rules.values)], values)
        for entry in entries:
            self._keys(entry.modifiers, changeable, "value")
            self._keys(entry.advantage, self.rolls, "roll")
            self._keys(entry.disadvantage, self.rolls, "roll")
            self._texts(entry)
            self._drawing("icon", entry.icon, entry.at("icon"))
            self._picture(entry.picture)
            self._number_as_name(entry)
            for mention in entry.mentions():
                self.catalog.need(*mention)
            if isinstance(entry, e.Ability):
                self._ability(entry, changeable)
            elif entry.class_name and (entry.automatic or self.game.list_rule(entry.LIST).offered):
                self.catalog.need(HeroClass, entry.class_name, entry.at("class_name"))
            elif isinstance(entry, HeroClass):
                self._class(entry)
            elif isinstance(entry, CreatureEntry):
                self._keys(entry.overrides, values, "value")
                self._pools(entry.pools)
                self._fillings(entry)
                self._picture(entry.portrait)
            if isinstance(entry, Monster) and entry.seen_as:
                self._picture(entry.seen_as.portrait)
                self._drawing("icon", entry.seen_as.icon, entry.seen_as.at("icon"))

    def check_file(self, file: File) -> None:
        """The names and pictures in a file's own keys, and in the odds of its packs."""
        texts = []
        if isinstance(file, Handout):
            self._drawing("icon", file.icon, file.at("icon"))
            texts = [(file.text, file.at("text"))]
        elif isinstance(file, Encounter):
            texts = [(file.notes, file.at("notes")), (file.read_aloud, file.at("read_aloud"))]
        for text, where in texts:
            for part in with_pictures(text, where, self.report):
                self._picture(None if isinstance(part, str) else part.picture)
        packs: list[Pack | Rules] = [*self.catalog.packs, self.game.rules]
        known = _only([column.name for column in self.game.rules.attacks], self.values)
        for odds in filter(None, (one.odds for one in packs)):
            for name, where in odds.names():
                self._known(name, known, where, "value")

    def _number_as_name(self, entry: Entry) -> None:
        """armor = 2 was not meant as a thing called "2", which has the numbers of any armor."""
        is_worn = isinstance(entry, e.Armor | e.Shield) and entry.bare and entry.own
        if not is_worn or as_number(entry.name) is None:
            return
        for one in self.game.fields[entry.LIST].values():
            if one.type == "number" and one.default:
                message = f"{entry.name} is a number, and a name belongs here"
                fix = f'Write {{ name = "…", {one.name} = {entry.name} }}.'
                self.report.error(entry.where, "number-as-name", message, fix)
                return

    def _texts(self, entry: Entry) -> None:
        for name, text in entry.typed().items():
            if entry.KEYS[name].value_type is TEXT and isinstance(text, str):
                for found in PLACEHOLDER.finditer(text):
                    self._placeholder(found[1], entry.at(name).pointing_at(found[0]))

    def _placeholder(self, name: str, where: Where) -> None:
        plain = name.removeprefix(NUMBER_ALONE)
        if name in self.plain_text or match(stepped(plain)[0], self.placeholders.values()):
            return
        if meant := near_miss(plain.strip(), self.placeholders):
            meant = name.removesuffix(plain) + meant
            message = f"{{{name}}} is not a value, but is very like {{{meant}}}"
            fix = f"Write {{{meant}}}, or use other brackets to print it as typed."
            is_a_skill = meant.removeprefix(NUMBER_ALONE) in self._skills  # many are plain words
            tell = self.report.warning if is_a_skill else self.report.error
            tell(where, "bad-placeholder", message, fix)
        else:
            self.plain_text.add(name)

    def _ability(self, ability: e.Ability, dice: _Known) -> None:
        if ability.roll and ability.roll not in dice:
            self._known(stepped(ability.roll)[0], dice, ability.at("roll"), "value")
        self._keys(ability.companion_modifiers, dice, "value")
        for key, names in (("companion", [ability.companion]), ("shapes", ability.shapes)):
            for name in filter(None, names):
                self.catalog.need(Monster, name, ability.at(key))
        owner = self.catalog.find(HeroClass, ability.class_name) if ability.group else None
        groups = [panel.group for panel in owner.panels if panel.group] if owner else []
        if (
            groups
            and not match(ability.group, groups)
            and (meant := near_miss(ability.group, groups))
        ):
            message = f"no panel lists the group {ability.group}, but one lists {meant}"
            self.report.warning(ability.at("group"), "near-miss", message, f'Write "{meant}".')
        if ability.class_name and "classes" not in self.game.free_text:
            self.catalog.need(HeroClass, ability.class_name, ability.at("class_name"))

    def _pools(self, names: Iterable[Typed[str]]) -> None:
        for name, where in names:
            self._known(name, self.pools, where, "pool")

    def check_game(self) -> None:
        """The names that the system file's own keys use."""
        game, rules = self.game, self.game.rules
        self._layout([*rules.layout, *rules.stat_block.layout], rules.panels)
        self._drawing("emblem", rules.emblem, rules.at("emblem"))
        self._drawing("silhouette", rules.silhouette, rules.at("silhouette"))
        named = (rules.stat_block.subtitle, rules.stat_block.tag, *rules.overview, *rules.battle)
        for name, where in filter(None, named):
            self._known(name, self.shown, where, "value")
        for name, typed in rules.raises.by_class.items() if rules.raises else ():
            self.catalog.need(HeroClass, name, typed.where.key)
        if rules.defense:
            self._known(rules.defense, self.values, rules.at("defense"), "value")
        for added in game.fields.values():
            for field in (one for one in added.values() if one.grows_with):
                self._known(field.grows_with, self.values, field.at("grows_with"), "value")
            for field in (one for one in added.values() if one.rest):
                of_stats = [value.name for value in rules.values if value.each_stat]
                known, what = (of_stats, "value") if field.type == "list" else (added, "field")
                self._known(field.rest, _only(known), field.at("rest"), what)
        for list_name, rule in game.list_rules.items():
            columns = (one.name for one in rules.skill_value if list_name == "skills")
            fields = _only([*game.fields[list_name], *columns, *BUILT_IN_COLUMNS])
            for name, where in rule.field_names():
                self._known(name, fields, where, "field")
            if rule.short:
                self._known(
                    rule.short.value, _only(game.fields[list_name]), rule.short.where, "field"
                )
            for name, where in rule.includes:
                self._known(name, _only(game.lists), where, "list")
            if rule.slots and not rule.slots.value.isdecimal():
                self._known(rule.slots.value, self.values, rule.slots.where, "value")

    def _layout(self, layout: Iterable[LayoutBand], panels: Sequence[Panel]) -> None:
        named = (panel.name for panel in (*self.game.rules.panels, *panels))
        built_in = (*HEAD_BLOCKS, *BLOCKS, CLASS_PANELS, THE_REST)
        blocks = _only([*built_in, *self.game.lists, *named])
        for name, where in (block for band in layout for block in band.names()):
            if name not in blocks and name in self.shown:
                fix = f'Put it in a panel: {{ name = "{name}", values = ["{name}"] }}.'
                self.report.error(where, "unknown-block", f"{name} is not a block", fix)
            else:
                self._known(name, blocks, where, "block")
        for panel in panels:
            self._keys(panel.ticks, _only(panel.columns), "column")
            for name, where in panel.rolls.values():
                self._known(name, _only([ATTACK], self.rolls), where, "value")
            for name, where in panel.values:
                self._known(name, self.shown, where, "value")

    def _fillings(self, creature: CreatureEntry) -> None:
        of_classes = [panel for one in creature.classes for panel in one.panels]
        panels = {panel.name: panel for panel in (*self.game.rules.panels, *of_classes)}
        self._keys(creature.panels, _only(panels), "panel")
        for name, (filling, _) in creature.panels.items():
            if panel := panels.get(match(name, panels) or ""):
                self._keys(filling.by_label, _only(panel.labels), "row")
                self._keys(filling.boxes, _only(panel.checklist), "box")

    def _drawing(self, kind: str, name: str, where: Where) -> None:
        if name and not where.source.is_bundled:
            if kind not in self.drawings:
                self.drawings[kind] = _only(resources.drawings(self.folders, f"{kind}s"))
            self._known(name, self.drawings[kind], where, kind)

    def _class(self, hero_class: HeroClass) -> None:
        self._drawing("emblem", hero_class.emblem, hero_class.at("emblem"))
        self._drawing("silhouette", hero_class.silhouette or "", hero_class.at("silhouette"))
        self._drawing("frieze", hero_class.frieze, hero_class.at("frieze"))
        self._layout(hero_class.layout, hero_class.panels)
        self._pools(hero_class.pools)
        if kit := hero_class.kit:
            lists: dict[str, tuple[type[Entry], Iterable[str]]] = {
                "weapons": (e.Weapon, kit.weapons),
                "armor": (e.Armor, [kit.armor]),
                "shield": (e.Shield, [kit.shield]),
                "companions": (Monster, kit.companions),
            }
            for key, (cls, names) in lists.items():
                if cls.LIST not in self.game.free_text:
                    for name in filter(None, names):
                        self.catalog.need(cls, name, kit.at(key))

    def _picture(self, picture: Picture | None) -> None:
        if picture and (path := path_of(picture.file)) not in self.pictures:
            self.pictures.add(path)
            try:
                pictures.check(picture)
            except ProblemError as error:
                self.report.extend(error.problems)


def _attack_names(entries: Iterable[Entry]) -> list[str]:
    return [UNARMED, *(entry.attack_name for entry in entries if entry.attack_name)]
