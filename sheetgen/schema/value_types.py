"""The kinds of value that a key can hold, each as forgiving as it can be without guessing."""

import math
import re
import unicodedata
from collections.abc import Iterable
from typing import Any, NamedTuple

lazy from PIL import ImageColor

from sheetgen import limits
from sheetgen.dice import Amount, Dice, Die
from sheetgen.names import any_spelling, closest, fold, match, plain_maths, series, tidy
from sheetgen.schema.describing import one_of
from sheetgen.schema.places import Where
from sheetgen.schema.tables import BadValue, Context, Schema, ValueType

ATTACK = "Attack"  # stands for any attack, wherever a value may be named
UNARMED = "Unarmed"
USE_SLASHES = "Write paths with /, as in \"art/hero.png\", or use single quotes: 'art\\hero.png'."

_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ufffe\uffff]")
_NOT_DICE = "Give a number. A system file's table or formula can turn it into dice."
_NOT_A_FORMULA = (
    'Give a number. A field of a system file takes formulas if it has type = "formula".'
)
_NUMBER_AND_SIGN = re.compile(r"([+-]?\d{1,9}) ?%")
_LIKE_A_FORMULA = re.compile(r"[^\W\d]{2} ?[*\u00d7/+] ?\d")
_NUMBER = re.compile(r"[+-]?\d{1,18}(\.\d{1,18})?", re.ASCII)


class Typed[V](NamedTuple):
    """A value, with where it was typed."""

    value: V
    where: Where


def wrong(raw: object, where: Where, needed: str, fix: str = "") -> BadValue:
    name = next((step for step in reversed(where.steps) if isinstance(step, str)), "this")
    kinds: dict[type, str] = {list: "a list", dict: "a table"}
    if isinstance(raw, str):
        found = f'"{raw[:40]}"'
    elif isinstance(raw, int) and abs(raw) > limits.NUMBER:
        found = "so large a number"
    else:
        found = kinds.get(type(raw)) or str(raw).lower()
    return BadValue("bad-value", f"{name} must be {needed}, not {found}", fix)


def as_number(raw: object) -> int | float | None:
    """A number, in quotes or not. `true` is not one."""
    if isinstance(raw, str):
        text = plain_maths(tidy(raw))
        raw = float(text) if _NUMBER.fullmatch(text) else None
    if isinstance(raw, bool) or not isinstance(raw, int | float):
        return None
    if isinstance(raw, float) and not math.isfinite(raw):
        return None
    return int(raw) if raw == int(raw) else raw


class Text(ValueType):
    """Markdown, or other text that keeps its lines."""

    def __init__(self, longest: int = limits.TEXT_CHARACTERS) -> None:
        self.longest = longest

    def check_length(self, text: str) -> None:
        if len(text) > self.longest:
            message = f"this has {len(text):,} characters, and the limit is {self.longest:,}"
            raise BadValue("limit", message, "Shorten it, or split it over several entries.")

    def read(self, raw: object, where: Where, context: Context) -> str:
        if isinstance(raw, int | float) and abs(as_number(raw) or 0) <= limits.NUMBER:
            raw = raw if isinstance(raw, bool) else str(raw)
        if not isinstance(raw, str):
            raise wrong(raw, where, "text in quotes")
        self.check_length(raw)
        if found := _CONTROL.search(raw):
            message = f"this holds a control character (U+{ord(found[0]):04X}), which cannot print"
            raise BadValue("bad-character", message, "Delete it. For a backslash, type two: \\\\.")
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
            raise BadValue("bad-value", "this is empty", "Fill it in, or take it out.")
        return name

    def schema(self, context: Context) -> Schema:
        known = list(context.names.get(self.section, ()))
        anything = super().schema(context)
        return {"anyOf": [{"enum": known}, anything]} if known else anything


def _advice_for_a_number(text: str) -> str:
    if Dice.parse(text):
        return _NOT_DICE
    if found := _NUMBER_AND_SIGN.fullmatch(plain_maths(tidy(text))):
        return f"Give the number alone: {found[1]}"
    return _NOT_A_FORMULA if _LIKE_A_FORMULA.search(text[:200]) else ""


class Number(ValueType):
    takes_numbers = True

    def __init__(
        self, least: float = -limits.NUMBER, most: float = limits.NUMBER, *, whole: bool = True
    ) -> None:
        self.least, self.most, self.whole = least, most, whole

    def read(self, raw: object, where: Where, context: Context) -> int | float:
        number = as_number(raw)
        if number is None or (self.whole and isinstance(number, float)):
            fix = _advice_for_a_number(raw) if isinstance(raw, str) else ""
            raise wrong(raw, where, "a whole number" if self.whole else "a number", fix)
        if number > self.most:
            bound = "at most" if self.most < limits.RANK else "within the limit of"
            raise wrong(number, where, f"{bound} {self.most:,}")
        if number < self.least:
            raise wrong(number, where, f"at least {self.least:,}")
        return number

    def schema(self, context: Context) -> Schema:
        return {
            "type": ["integer" if self.whole else "number", "string"],
            "minimum": self.least,
            "maximum": self.most,
            "pattern": r"^\s*[+-]?\d+(\.\d+)?\s*$",
        }


class Flag(ValueType):
    def read(self, raw: object, where: Where, context: Context) -> bool:
        word = fold(raw) if isinstance(raw, str) else raw
        if word is True or word in ("true", "yes"):
            return True
        if word is False or word in ("false", "no"):
            return False
        raise wrong(raw, where, "true or false")

    def schema(self, context: Context) -> Schema:
        words = {"type": "string", "pattern": any_spelling(["true", "false", "yes", "no"])}
        return {"anyOf": [{"type": "boolean"}, words]}


class Word(ValueType):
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
        raise wrong(raw, where, series(known or ["left out"]), fix)

    def schema(self, context: Context) -> Schema:
        words = list(self.choices(context))
        return one_of(words) if words else {"type": "string"}


class StatName(Word):
    def choices(self, context: Context) -> Iterable[str]:
        return list(dict.fromkeys(context.stats.values()))


class OneDie(ValueType):
    """A die of one of these sizes. If 0 is among them, "none" will do as well."""

    takes_numbers = True

    def __init__(self, scale: tuple[int, ...]) -> None:
        self.scale = scale

    def read(self, raw: object, where: Where, context: Context) -> Die:
        faces = as_number(raw)
        if isinstance(raw, str) and faces is None:
            dice = Dice.parse(tidy(raw))
            faces = dice.faces if dice and (dice.count, dice.bonus) == (1, 0) else None
            faces = 0 if fold(raw) == "none" else faces
        if not isinstance(faces, int) or not 0 <= faces <= limits.NUMBER:
            message = wrong(raw, where, "one die").args[1]
            none = ', or "none" for no die' if 0 in self.scale else ""
            raise BadValue("bad-die", message, f'Write it as "d8"{none}.')
        if faces not in self.scale:
            below = [rung for rung in self.scale if 0 < rung < faces][-1:]
            above = [rung for rung in self.scale if rung > faces][:1]
            fix = f"Use {series(f'D{rung}' for rung in below + above)}."
            raise BadValue("bad-die", f"D{faces} is not a die in this game", fix)
        return Die(faces, self.scale)

    def schema(self, context: Context) -> Schema:
        names = [f"d{faces}" if faces else "none" for faces in self.scale]
        loosely = rf"^\s*(1?[dD])?({'|'.join(map(str, self.scale))})\s*$"
        if 0 in self.scale:
            loosely += f"|{any_spelling(['none'])}"
        return {"anyOf": [{"enum": [*names, *self.scale]}, {"type": "string", "pattern": loosely}]}


class AnyAmount(ValueType):
    """A number, dice notation or a few words."""

    takes_numbers = True

    def read(self, raw: object, where: Where, context: Context) -> Amount:
        if as_number(raw) is not None:
            return Number(whole=False).read(raw, where, context)
        if not isinstance(raw, str):
            raise wrong(raw, where, "a number, dice or text")
        text = Name(optional=True).read(raw, where, context)
        return Dice.parse(text) or text

    def schema(self, context: Context) -> Schema:
        return {"type": ["number", "string"]}


class Measure(Name):
    """A price or a weight: a number, or one with its unit in any words."""

    takes_numbers = True

    def read(self, raw: object, where: Where, context: Context) -> str:
        return super().read(as_number(raw) if isinstance(raw, float) else raw, where, context)


class AsTyped(ValueType):
    """Anything, to be read once its type is known."""

    def read(self, raw: object, where: Where, context: Context) -> object:
        return raw

    def schema(self, context: Context) -> Schema:
        return {}


class Colour(ValueType):
    def read(self, raw: object, where: Where, context: Context) -> str:
        word = fold(raw) if isinstance(raw, str) else ""
        if found := re.fullmatch(r"#?((?:[0-9a-f]{3}){1,2})", word):
            return "#" + (found[1] if len(found[1]) == 6 else "".join(c * 2 for c in found[1]))
        if word not in ImageColor.colormap:
            raise wrong(raw, where, 'a colour such as "#1f4e79" or "dark green"')
        return "#{:02x}{:02x}{:02x}".format(*ImageColor.getrgb(word))

    def schema(self, context: Context) -> Schema:
        return {"type": "string", "pattern": "^(#?([0-9a-fA-F]{3}){1,2}|[a-zA-Z _-]+)$"}


class Reference(Text):
    """The name or path of another file. An editor offers the files of these `kinds`."""

    def __init__(self, *kinds: str) -> None:
        super().__init__()
        self.kinds = kinds

    def read(self, raw: object, where: Where, context: Context) -> Any:
        if isinstance(raw, str) and re.search("[\x00-\x1f]", raw):
            message = "a backslash in this path was read as a special character, such as a tab"
            raise BadValue("backslash", message, USE_SLASHES)
        Name(longest=1000).read(raw, where, context)
        text = str(raw).strip().replace("\\", "/")
        if re.match(r"//|[a-zA-Z][a-zA-Z+.-]+:/|data:", text):
            fix = "Save the file beside this one, and give its name."
            raise BadValue(
                "bad-path", "sheetgen reads files on this computer, never addresses", fix
            )
        return Typed(text, where)
