"""Makes a file's form from its keys' declarations, so a new key or game needs nothing here."""

from collections.abc import Collection, Mapping
from functools import partial
from typing import NamedTuple

from sheetgen.authoring.editing import value_at
from sheetgen.editor import widgets
from sheetgen.editor.advice import Advice, advice_for_form
from sheetgen.editor.controls import TOP, Control, Location
from sheetgen.editor.open_file import OpenFile
from sheetgen.editor.plain_words import usual_label
from sheetgen.names import fold
from sheetgen.problems import KeyPath, Problem, Report
from sheetgen.rules.creature import Document
from sheetgen.schema.creatures import CreatureEntry
from sheetgen.schema.entries import ListEntry, MagicItem
from sheetgen.schema.entry import held_by
from sheetgen.schema.files import FILES, File, Hero
from sheetgen.schema.quantities import FieldRule, as_heading
from sheetgen.schema.tables import Key, Table

_FIELDS_IN_FORM, _TRACKS_IN_FORM, _LONG_FIELDS_IN_FORM, _LAST = 9, 54, 61, 99
_ALWAYS_USEFUL = {"hero": ("gear",), "monster": ("weapons", "traits", "abilities", "gear")}


class _Placed(NamedTuple):
    key: Key
    label: str
    in_form: int
    is_offered: bool = True  # or it is shown only if the file has it


def _field_label(name: str, rule: FieldRule) -> str:
    """A track's label leans on its panel's heading, which a form does not have."""
    if rule.is_track and fold(rule.heading) != fold(name):
        return f"{as_heading(name)} ({rule.heading.lower()})"
    return rule.label or usual_label(name)


def _is_offered(rule: FieldRule) -> bool:
    """A hidden formula is only a step on the way to some number."""
    return rule.in_editor != "never" if rule.in_editor else not (rule.hidden and rule.formula)


class _Folds:
    """Where the keys go that few people need. Those of one game's rules are a fold further in."""

    def __init__(self, holder: Control, at: Location, opened: Collection[str]) -> None:
        self._holder, self._has_any, self._has_special = holder, False, False
        self._more = Control("more", "More things", at)
        self._special = Control("more", "Special rules", at.inside("special rules"))
        self._more.is_open = self._more.id in opened
        self._special.is_open = self._more.is_open and self._special.id in opened

    def parent_for(self, *, is_special: bool, is_in_use: bool) -> Control | None:
        """None, if it is folded away. What the file uses never is."""
        self._has_any, self._has_special = True, self._has_special or is_special
        own = self._special if is_special else self._more
        if own.is_open:
            return own
        if is_in_use:
            return self._more if self._more.is_open else self._holder
        return None

    def add_to_holder(self) -> None:
        if self._has_special and self._more.is_open:
            self._more.children.append(self._special)
        if self._has_any:
            self._holder.children.append(self._more)


class Form:
    """`opened` are the ids of the rows that are unfolded. The insides of others are not made."""

    def __init__(self, file: OpenFile, document: Document, opened: Collection[str]) -> None:
        self.file, self.document, self.opened = file, document, opened
        self.catalog, self.game = document.catalog, document.catalog.game
        self.context = self.game.context(Report())

    def _is_of_use(self, key: Key, cls: type[Table]) -> bool:
        """Whether a list that every game has means anything in this one."""
        held, game = held_by(key), self.game
        if key.attribute == "panels":
            return bool(self.file.creature and widgets.panels_to_fill(self.file.creature))
        if key.attribute in ("adventures", "companions") and self.file.creature:
            return bool(self.file.creature.adventures or self.file.creature.companions)
        if key.attribute == "gained":
            is_held = not issubclass(cls, CreatureEntry) and self.document.kind == "hero"
            return bool(is_held and self.file.creature and self.file.creature.budgets)
        if key.attribute in ("class_name", "rank") and issubclass(cls, MagicItem):
            return False
        if key.attribute in ("group", "price", "weight") and issubclass(cls, ListEntry):
            return key.attribute == "group" and bool(game.list_rule(cls.LIST).labels)
        if key.attribute in ("stats", "money"):
            return bool(game.stat_names) and (key.attribute == "stats" or issubclass(cls, Hero))
        if held is None or not issubclass(cls, CreatureEntry):
            return True
        if key.attribute == "electives":
            return bool(self.file.creature and "electives" in self.file.creature.budgets)
        is_hero = issubclass(cls, Hero)
        always = (*_ALWAYS_USEFUL["hero" if is_hero else "monster"], *game.own_lists)
        is_declared = held.LIST in (*game.free_text, *game.list_rules)
        is_known = is_declared or bool(self.catalog.sections[held.LIST])
        return held.LIST in always or (is_hero and is_known)

    def _label(self, key: Key) -> str:
        held = held_by(key)
        if key.attribute in ("rank", "level"):
            return self.game.rules.rank_label or "Rank"
        if held and key.name in ("class", "race"):
            return self.game.list_rule(held.LIST).one or as_heading(key.name)
        is_the_list = held and fold(held.LIST) == fold(key.name)
        heading = self.game.list_rule(held.LIST).heading if held and is_the_list else ""
        return key.label or heading or as_heading(key.name)

    def _field_place(self, rule: FieldRule, cls: type[Table]) -> int:
        if rule.in_editor:
            return _FIELDS_IN_FORM if rule.in_editor == "first" else 0
        listed = self.game.list_rule(cls.LIST)
        on_the_sheet = (listed.tick, None if rule.formula else listed.group_by)
        if any(one and fold(one.value) == fold(rule.name) for one in on_the_sheet):
            return _FIELDS_IN_FORM
        is_for_few = rule.hidden and (issubclass(cls, Hero) or rule.default is not None)
        if rule.formula or (is_for_few and rule.start is None and not rule.words):
            return 0
        if rule.is_track and issubclass(cls, Hero):
            return _TRACKS_IN_FORM
        is_long = rule.type == "list" or (rule.type == "text" and issubclass(cls, Hero))
        return _LONG_FIELDS_IN_FORM if is_long else _FIELDS_IN_FORM

    def _keys(self, cls: type[Table]) -> list[_Placed]:
        placed = []
        for spelling, key in self.context.keys(cls).items():
            if not key.attribute and spelling == fold(key.name):
                rule = self.game.fields[cls.LIST][key.name]
                in_form = self._field_place(rule, cls)
                key = key._replace(about=rule.hint, default=rule.default, in_form=in_form)
                label = _field_label(key.name, rule)
                placed.append(_Placed(key, label, in_form, _is_offered(rule)))
            elif key.attribute and key.name == cls.KEYS[key.attribute].name:
                has_no_use = key.attribute == "rank" and not self.game.rules.rank_label
                is_useful = self._is_of_use(key, cls) and not has_no_use
                is_about_a_creature = issubclass(cls, CreatureEntry) and key.attribute == "text"
                in_form = key.in_form if is_useful and not is_about_a_creature else 0
                placed.append(_Placed(key, self._label(key), in_form))
        is_a_file = issubclass(cls, File)
        return [one for one in placed if not (is_a_file and one.key.name in ("kind", "format"))]

    def _label_near(self, path: KeyPath, name: str) -> str:
        """What a key's field is called: in the nearest entry that has it, or else in the file."""
        around = (self.file.entries.get(path[:steps]) for steps in range(len(path), 0, -1))
        for cls in (*map(type, filter(None, around)), FILES[self.document.kind]):
            for key, label, *_ in self._keys(self.context.table_for(cls)):
                if fold(key.name) == fold(name):
                    return label
        return usual_label(name)

    def advice_for(self, problem: Problem) -> Advice:
        return advice_for_form(problem, self.file.path, partial(self._label_near, problem.key_path))

    def _typed_names(self, cls: type[Table], raw: Mapping[str, object]) -> dict[str, str]:
        """How the file spells each key that it has."""
        keys = {name: self.context.key_for(cls, name, value) for name, value in raw.items()}
        return {key.attribute or key.name: name for name, key in keys.items() if key}

    def fill(self, holder: Control, cls: type[Table], raw: object, short_key: str = "") -> None:
        """Give a control one for each key of a table. A lone value stands for `short_key`."""
        in_any_game, cls = cls.KEYS, self.context.table_for(cls)
        at = holder.at._replace(is_lone_key=False)
        is_lone = raw is not None and not isinstance(raw, dict)
        table = raw if isinstance(raw, dict) else {short_key: raw} if is_lone else {}
        typed_names, entry = self._typed_names(cls, table), self.file.entries.get(at.typed)
        keys = sorted(self._keys(cls), key=lambda one: one.in_form or _LAST)
        folds = _Folds(holder, at, self.opened)
        for key, label, in_form, is_offered in keys:
            name = typed_names.get(key.attribute or key.name)
            if not (is_offered or in_form or name):
                continue
            parent: Control | None = holder
            if keys[0].in_form and not in_form:
                is_special = bool(key.attribute) and key.attribute not in in_any_game
                is_in_use = name is not None and key.attribute != "system"  # which few change
                parent = folds.parent_for(is_special=is_special, is_in_use=is_in_use)
            if parent is None:
                continue
            usual = self.game.rank_key if key.other_name == "level" else key.name
            place = at.alone(name) if is_lone and name else at.inside(name or usual, short_key)
            control = widgets.for_key(self, key, label, place, table.get(name or ""), entry)
            is_in_head = 0 < in_form < widgets.FIRST_ROW and control.widget in widgets.NARROW
            (parent.head if is_in_head else parent.children).append(control)
        holder.children += [
            Control("stray", name, at.inside(name), widgets.as_typed(value))
            for name, value in table.items()
            if name not in typed_names.values()
        ]
        folds.add_to_holder()


def _folded(path: KeyPath) -> KeyPath:
    return tuple(fold(step) if isinstance(step, str) else step for step in path)


def _nearest(controls: Mapping[KeyPath, Control], advice: Advice) -> Control:
    steps = _folded(advice.path)
    return next(controls[steps[:n]] for n in range(len(steps), -1, -1) if steps[:n] in controls)


def errors_in(file: OpenFile) -> list[Advice]:
    """In the words that its form has for them."""
    if not (file.document and file.document.kind in FILES):
        return [advice_for_form(one, file.path) for one in file.errors]
    return list(map(Form(file, file.document, ()).advice_for, file.errors))


def form_for(file: OpenFile, opened: Collection[str]) -> Control | None:
    """None, for a file that can be edited only as text."""
    if not (file.document and file.source) or file.document.kind not in FILES:
        return None
    form, whole = Form(file, file.document, opened), Control("form", "", TOP)
    form.fill(whole, FILES[file.document.kind], file.source.data)
    controls = {_folded(one.at.typed): one for one in whole.within() if one.widget != "more"}
    for problem in file.problems:
        advice = form.advice_for(problem)
        if advice.meant and not isinstance(value_at(file.source.data, advice.path), str):
            fix = f"Did you mean {' or '.join(advice.meant)}? {advice.fix}"
            advice = advice._replace(fix=fix, meant=())  # a button could only put a name there
        control = _nearest(controls, advice)
        if problem.code == "missing-key" and control.is_required and control.value is None:
            is_a_list = control.widget in ("rows", "words")
            advice = advice._replace(
                message="Add at least one." if is_a_list else "Fill this in.", fix=""
            )
        control.advice.append(advice)
    return whole
