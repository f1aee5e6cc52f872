"""`draw` in a template: the elements that get a drawing under them."""

import base64

from markupsafe import Markup

from sheetgen.dice import Dice, Die
from sheetgen.drawing import marks
from sheetgen.drawing.shapes import Look
from sheetgen.names import fold
from sheetgen.read import pictures
from sheetgen.rules.creature import Value
from sheetgen.schema.options import Options
from sheetgen.schema.value_types import Typed

_MOST_DRAWN = 3  # of the dice in one roll
_LONGEST_INSIDE = 5  # characters of a value within its outline


class Draw:
    def __init__(self, look: Look, options: Options) -> None:
        self.look, self._mono, self._fillable = look, options.theme == "mono", options.fillable

    def id(self, kind: str, *arguments: object) -> str:
        """The id that puts a drawing under any element: "lines", "flourish", "plate" and others."""
        return "/".join(map(str, ("art", kind, *arguments, "")))

    def pencil(self) -> Markup:
        """The attribute that makes an element a form field, if the pages are to have any."""
        return Markup(' id="{}"').format(self.id("pencil")) if self._fillable else Markup()

    @property
    def emblem_name(self) -> str:
        return fold(self.look.emblem)

    def emblem(self) -> Markup:
        anchor = self.id("emblem", self.emblem_name)
        return Markup('<i class="emblem" id="{}"></i>').format(anchor)

    def frieze(self) -> Markup:
        return Markup('<i class="frieze" id="{}"></i>').format(
            self.id("frieze", fold(self.look.frieze))
        )

    def ticks(self, number: object, across: int = 10, *, square: bool = False) -> Markup:
        """Marks to tick off. For a blank, there are two rows of them."""
        number = number if isinstance(number, int) else 2 * across
        if number < 1:
            return Markup()
        size = marks.ticks_size(number, across)
        anchor = self.id("ticks", number, across, "square" if square else "round")
        tag = Markup('<i class="ticks" id="{}" style="width:{:.1f}mm;height:{:.1f}mm"></i>')
        return tag.format(anchor, *size)

    def is_several(self, value: Value) -> bool:
        """Whether it is drawn as more than one die, and so is wider than it is tall."""
        return isinstance(value.amount, Dice) and value.amount.count > 1

    def value(self, value: Value) -> Markup:
        """A value inside its own die, or else inside its outline."""
        amount, mark = value.amount, "*" * value.overridden
        text, shape = f"{value}{mark}", value.rule.shape
        if isinstance(amount, Dice):
            drawn = min(max(amount.count, 1), _MOST_DRAWN)
            tag = Markup(
                '<b class="dice x{}" id="{}"><b class="face">{}</b></b><b class="notation">{}</b>'
            )
            return tag.format(drawn, self.id("die", amount.faces, drawn), amount.faces, text)
        if len(text) > _LONGEST_INSIDE and not isinstance(amount, Die):
            return Markup('<b class="notation words">{}</b>').format(text)
        if isinstance(amount, Die):
            text = text if amount.faces else f"\u2013{mark}"
            anchor = self.id("die", amount.faces, 1)
        else:
            anchor = self.id("badge", shape or "box", *["blank"] * (amount is None))
        label = Markup("<small>{}</small>").format(text) if len(text) > 2 else text
        kind = "die" if isinstance(amount, Die) else "die badge"
        return Markup('<b class="{}" id="{}">{}</b>').format(kind, anchor, label)

    def picture(
        self, portrait: Typed[str], width: float, height: float, *, crop: bool = True
    ) -> Markup:
        """A portrait for a box of this many mm."""
        data = pictures.jpeg(portrait, (width, height), crop=crop, grey=self._mono)
        limit = "" if crop else "max-"
        tag = Markup('<img src="data:image/jpeg;base64,{}" style="{}width:{}mm;{}height:{}mm">')
        return tag.format(base64.b64encode(data).decode(), limit, width, limit, height)
