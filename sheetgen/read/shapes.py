"""The kinds of value that a key can hold, each as forgiving as it can be without guessing."""

import math
import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from sheetgen import limits
from sheetgen.dice import LADDER, Amount, Dice, Die
from sheetgen.names import closest, fold, match, series, suggest, tidy
from sheetgen.read.source import Where, beside
from sheetgen.read.syntax import USE_SLASHES
from sheetgen.read.tables import Context, Schema, Shape, Table, Unfit, read_table, table_schema

V_co = TypeVar("V_co", covariant=True)

ATTACK = "Attack"  # stands for any attack, wherever a value may be named

_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ufffe\uffff]")
_NUMBER = re.compile(r"[+-]?\d{1,18}(\.\d{1,18})?", re.ASCII)


class Typed(NamedTuple, Generic[V_co]):
    """A value, with where it was typed."""

    value: V_co
    where: Where


def _wrong(raw: object, where: Where, needed: str, fix: str = "") -> Unfit:
    name = next((step for step in reversed(where.steps) if isinstance(step, str)), "this")
    kinds: dict[type, str] = {list: "a list", dict: "a table"}
    if isinstance(raw, str):
        found = f'"{raw[:40]}"'
    elif isinstance(raw, int) and abs(raw) > limits.NUMBER:
        found = "so large a number"
    else:
        found = kinds.get(type(raw)) or str(raw).lower()
    return Unfit("bad-value", f"{name} must be {needed}, not {found}", fix)


def as_number(raw: object) -> int | float | None:
    """A number, in quotes or not. `true` is not one."""
    if isinstance(raw, str):
        text = re.sub("[\u2212\u2013]", "-", tidy(raw))
        raw = float(text) if _NUMBER.fullmatch(text) else None
    if isinstance(raw, bool) or not isinstance(raw, int | float):
        return None
    if isinstance(raw, float) and not math.isfinite(raw):
        return None
    return int(raw) if raw == int(raw) else raw


class Text(Shape):
    """Markdown, or other text that keeps its lines."""

    def __init__(self, longest: int = limits.TEXT_CHARACTERS) -> None:
        self.longest = longest

    def read(self, raw: object, where: Where, context: Context) -> str:
        if isinstance(raw, int | float) and abs(as_number(raw) or 0) <= limits.NUMBER:
            raw = raw if isinstance(raw, bool) else str(raw)
        if not isinstance(raw, str):
            raise _wrong(raw, where, "text in quotes")
        if len(raw) > self.longest:
            message = f"this has {len(raw):,} characters, and the limit is {self.longest:,}"
            raise Unfit("limit", message, "Shorten it, or split it over several entries.")
        if found := _CONTROL.search(raw):
            message = f"this holds a control character (U+{ord(found[0]):04X}), which cannot print"
            raise Unfit("bad-character", message, "Delete it. For a backslash, type two: \\\\.")
        return unicodedata.normalize("NFC", raw)

    def schema(self, context: Context) -> Schema:
        return {"type": ["string", "number"], "maxLength": self.longest}


class Name(Text):
    """One line, which is never Markdown. An editor offers the names known in `section`."""

    def __init__(
        self, section: str = "", longest: int = limits.NAME_CHARACTERS, *, optional: bool = False
    ) -> None:
        super().__init__(longest)
        self.section, self.optional = section, optional

    def read(self, raw: object, where: Where, context: Context) -> str:
        name = tidy(super().read(raw, where, context))
        if not name and not self.optional:
            raise Unfit("bad-value", "this is empty", "Fill it in, or take it out.")
        return name

    def schema(self, context: Context) -> Schema:
        known = list(context.names.get(self.section, ()))
        anything = super().schema(context)
        return {"anyOf": [{"enum": known}, anything]} if known else anything


class Number(Shape):
    def __init__(
        self, least: float = -limits.NUMBER, most: float = limits.NUMBER, *, whole: bool = True
    ) -> None:
        self.least, self.most, self.whole = least, most, whole

    def read(self, raw: object, where: Where, context: Context) -> int | float:
        number = as_number(raw)
        if number is None or (self.whole and isinstance(number, float)):
            raise _wrong(raw, where, "a whole number" if self.whole else "a number")
        if number > self.most:
            bound = "at most" if self.most < limits.RANK else "within the limit of"
            raise _wrong(number, where, f"{bound} {self.most:,}")
        if number < self.least:
            raise _wrong(number, where, f"at least {self.least:,}")
        return number

    def schema(self, context: Context) -> Schema:
        return {
            "type": ["integer" if self.whole else "number", "string"],
            "minimum": self.least,
            "maximum": self.most,
            "pattern": r"^\s*[+-]?\d+(\.\d+)?\s*$",
        }


class Flag(Shape):
    def read(self, raw: object, where: Where, context: Context) -> bool:
        word = fold(raw) if isinstance(raw, str) else raw
        if word is True or word in ("true", "yes"):
            return True
        if word is False or word in ("false", "no"):
            return False
        raise _wrong(raw, where, "true or false")

    def schema(self, context: Context) -> Schema:
        return {"type": "boolean"}


class Word(Shape):
    """One of a few keywords."""

    def __init__(self, *words: str) -> None:
        self.words = words

    def choices(self, context: Context) -> Iterable[str]:
        return self.words

    def read(self, raw: object, where: Where, context: Context) -> str:
        known = self.choices(context)
        if isinstance(raw, str) and (word := match(raw, known)):
            return word
        likely = closest(raw[:99], known) if isinstance(raw, str) else []
        fix = f"Did you mean {likely[0]}?" if likely else ""
        raise _wrong(raw, where, series(known or ["left out"]), fix)

    def schema(self, context: Context) -> Schema:
        return {"enum": list(self.choices(context))}


class StatName(Word):
    def choices(self, context: Context) -> Iterable[str]:
        return list(dict.fromkeys(context.stats.values()))


class LadderDie(Shape):
    def read(self, raw: object, where: Where, context: Context) -> Die:
        faces = as_number(raw)
        if isinstance(raw, str) and faces is None:
            dice = Dice.parse(tidy(raw))
            faces = dice.faces if dice and (dice.count, dice.bonus) == (1, 0) else None
            faces = 0 if fold(raw) == "none" else faces
        if not isinstance(faces, int) or not 0 <= faces <= limits.NUMBER:
            message = _wrong(raw, where, "one die").args[1]
            raise Unfit("bad-die", message, 'Write it as "d8", or "none" for no die.')
        if faces not in LADDER:
            below = [rung for rung in LADDER if 0 < rung < faces][-1:]
            above = [rung for rung in LADDER if rung > faces][:1]
            fix = f"Use {series(f'D{rung}' for rung in below + above)}."
            raise Unfit("bad-die", f"D{faces} is not a die in this game", fix)
        return Die(faces)

    def schema(self, context: Context) -> Schema:
        dice = [f"d{faces}" for faces in LADDER[1:]]
        loosely = rf"^\s*(1?[dD])?({'|'.join(map(str, LADDER))})\s*$"
        return {
            "anyOf": [{"enum": [*dice, "none", *LADDER]}, {"type": "string", "pattern": loosely}]
        }


class AnyAmount(Shape):
    """A number, dice notation or a few words."""

    def read(self, raw: object, where: Where, context: Context) -> Amount:
        if as_number(raw) is not None:
            return Number(whole=False).read(raw, where, context)
        if not isinstance(raw, str):
            raise _wrong(raw, where, "a number, dice or text")
        text = Name(optional=True).read(raw, where, context)
        return Dice.parse(text) or text

    def schema(self, context: Context) -> Schema:
        return {"type": ["number", "string"]}


class Colour(Shape):
    def read(self, raw: object, where: Where, context: Context) -> str:
        found = isinstance(raw, str) and re.fullmatch(
            r"#?((?:[0-9a-f]{3}){1,2})", tidy(raw).lower()
        )
        if not found:
            raise _wrong(raw, where, 'a colour such as "#1f4e79"')
        return "#" + (found[1] if len(found[1]) == 6 else "".join(c * 2 for c in found[1]))

    def schema(self, context: Context) -> Schema:
        return {"type": "string", "pattern": "^#?([0-9a-fA-F]{3}){1,2}$"}


class Reference(Text):
    """The name or path of another file."""

    def read(self, raw: object, where: Where, context: Context) -> Any:
        if isinstance(raw, str) and re.search("[\x00-\x1f]", raw):
            message = "a backslash in this path was read as a special character, such as a tab"
            raise Unfit("backslash", message, USE_SLASHES)
        Name(longest=1000).read(raw, where, context)
        text = str(raw).strip().replace("\\", "/")
        if re.match(r"//|[a-zA-Z][a-zA-Z+.-]+:/|data:", text):
            fix = "Save the file beside this one, and give its name."
            raise Unfit("bad-path", "sheetgen reads files on this computer, never addresses", fix)
        return Typed(text, where)


def path_of(reference: Typed[str]) -> Path:
    return beside(reference.where.source, reference.value)


class Located(Shape):
    """Any shape, for a value that a later stage may have to point at."""

    def __init__(self, shape: Shape) -> None:
        self.shape = shape

    def read(self, raw: object, where: Where, context: Context) -> Typed[Any]:
        return Typed(self.shape.read(raw, where, context), where)

    def schema(self, context: Context) -> Schema:
        return self.shape.schema(context)


class Nested(Shape):
    """A table. With `short`, a lone value stands for a table that has only that key."""

    def __init__(self, cls: type[Table], short: str = "") -> None:
        self.cls, self.short = cls, short

    def read(self, raw: object, where: Where, context: Context) -> Any:
        if isinstance(raw, dict):
            return read_table(self.cls, raw, where, context)
        if not self.short:
            raise _wrong(raw, where, "a table")
        value = self.cls.KEYS[self.short].shape.read(raw, where, context)
        return self.cls(**{self.short: value}, where=where)

    def schema(self, context: Context) -> Schema:
        table = table_schema(self.cls, context)
        if not self.short:
            return table
        return {"anyOf": [self.cls.KEYS[self.short].shape.schema(context), table]}

    def merge(self, old: Table, new: Table) -> Table:
        return old.merged(new)


def _identity(item: Any) -> object:
    name = item.value if isinstance(item, Typed) else getattr(item, "label", item)
    return fold(name) if isinstance(name, str) else id(item)


class Many(Shape):
    """A list; a single item may stand for one. Changes add to it unless it is `whole`."""

    def __init__(self, item: Shape, *, whole: bool = False) -> None:
        self.item, self.whole = item, whole

    def read(self, raw: object, where: Where, context: Context) -> tuple[Any, ...]:
        if isinstance(raw, list | tuple):
            items = [context.read(self.item, one, where.inside(i)) for i, one in enumerate(raw)]
        else:
            items = [self.item.read(raw, where, context)]
        return tuple(item for item in items if item is not None)

    def schema(self, context: Context) -> Schema:
        item = self.item.schema(context)
        return {"anyOf": [{"type": "array", "items": item}, item]}

    def merge(self, old: tuple[Any, ...], new: tuple[Any, ...]) -> tuple[Any, ...]:
        if self.whole:
            return new
        namesakes: dict[object, list[Any]] = {}
        for item in new:
            namesakes.setdefault(_identity(item), []).append(item)
        replaced, merged = set(namesakes), []
        for item in old:
            name = _identity(item)
            merged += namesakes.pop(name, []) if name in replaced else [item]
        return (*merged, *(item for item in new if _identity(item) in namesakes))


class Named(Shape):
    """A table whose keys are names of the writer's choosing."""

    def __init__(self, value: Shape, section: str = "", *, names_alone: bool = False) -> None:
        self.value, self.section, self.names_alone = value, section, names_alone

    def name(self, typed: str, where: Where, context: Context) -> str | None:
        name: str | None = context.read(Name(), typed, where.key)
        return name

    def read(self, raw: object, where: Where, context: Context) -> dict[str, Typed[Any]]:
        if self.names_alone and not isinstance(raw, dict):
            names = Many(Located(Name())).read(raw, where, context)
            return {name: Typed("", place) for name, place in names}
        if not isinstance(raw, dict):
            raise _wrong(raw, where, "a table, as in { name = value }")
        table = {}
        for typed, value, place in context.pairs(raw, where):
            is_known = match(typed, (*context.stats, *context.names.get("values", ()), ATTACK))
            if self.section and not is_known and context.is_misplaced(typed, place):
                continue
            name = self.name(typed, place, context)
            if name and (read := context.read(self.value, value, place)) is not None:
                table[name] = Typed(read, place)
        return table

    def schema(self, context: Context) -> Schema:
        value = self.value.schema(context)
        known = dict.fromkeys(context.names.get(self.section, ()), value)
        table = {"type": "object", "properties": known, "additionalProperties": value}
        return {"anyOf": [table, Many(Name()).schema(context)]} if self.names_alone else table

    def merge(self, old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
        changed = set(map(fold, new))
        return {name: value for name, value in old.items() if fold(name) not in changed} | new


class Stat(Shape):
    """A die in `ladder`, and a whole number in the other games."""

    def _shape(self, context: Context) -> Shape:
        return LadderDie() if context.is_ladder else Number()

    def read(self, raw: object, where: Where, context: Context) -> Any:
        return self._shape(context).read(raw, where, context)

    def schema(self, context: Context) -> Schema:
        return self._shape(context).schema(context)


class Stats(Named):
    def __init__(self) -> None:
        super().__init__(Stat(), "stats")

    def name(self, typed: str, where: Where, context: Context) -> str | None:
        name = match(typed, context.stats.values())
        if name is None:
            fix = suggest(typed, context.stats)
            if match(typed, context.names.get("values", ())):
                fix = (
                    f"{typed} is worked out for you. To set it yourself, put it under [overrides]."
                )
            context.report.error(where.key, "unknown-stat", f"{typed} is not a stat here", fix)
        return name

    def schema(self, context: Context) -> Schema:
        value = self.value.schema(context)
        stats = dict.fromkeys(context.stats.values(), value)
        return {"type": "object", "properties": stats, "additionalProperties": value}
