"""`draw` in a template: the elements that get a drawing under them."""

import base64
from functools import partial

from markupsafe import Markup

from sheetgen.dice import Dice, Die
from sheetgen.drawing import marks
from sheetgen.drawing.shapes import Look
from sheetgen.names import fold
from sheetgen.pages.template_loader import TemplateLoader
from sheetgen.read import pictures
from sheetgen.rules.creature import Value
from sheetgen.schema.options import Options
from sheetgen.schema.value_types import Typed

_MOST_DRAWN = 3  # of the dice in one roll
_LONGEST_INSIDE = 5  # characters of a value within its outline


class Draw:
    """Their HTML is in macros/widgets.html."""

    def __init__(self, templates: TemplateLoader, look: Look, options: Options) -> None:
        self.look, self._mono, self._fillable = look, options.theme == "mono", options.fillable
        self._widget = partial(templates.macro, "widgets")

    def id(self, kind: str, *arguments: object) -> str:
        """The id that puts a drawing under any element: "lines", "flourish", "plate" and others."""
        return "/".join(map(str, ("art", kind, *arguments, "")))

    def pencil(self) -> Markup:
        """The attribute that makes an element a form field, if the pages are to have any."""
        return self._widget("pencil", self.id("pencil")) if self._fillable else Markup()

    @property
    def emblem_name(self) -> str:
        return fold(self.look.emblem)

    def emblem(self) -> Markup:
        return self._widget("emblem", self.id("emblem", self.emblem_name))

    def frieze(self) -> Markup:
        return self._widget("frieze", self.id("frieze", fold(self.look.frieze)))

    def flourish(self) -> Markup:
        return self._widget("flourish", self.id("flourish"))

    def lines(self, count: int, *, spare: bool = False) -> Markup:
        """Ruled lines. Spare ones are left out if that saves a page."""
        return self._widget("lines", self.id("lines"), count * marks.LINE_PITCH, spare)

    def ticks(self, number: object, across: int = 10, *, square: bool = False) -> Markup:
        """Marks to tick off. For a blank, there are two rows of them."""
        number = number if isinstance(number, int) else 2 * across
        if number < 1:
            return Markup()
        width, height = (round(side, 1) for side in marks.ticks_size(number, across))
        anchor = self.id("ticks", number, across, "square" if square else "round")
        return self._widget("ticks", anchor, width, height)

    def is_several(self, value: Value) -> bool:
        """Whether it is drawn as more than one die, and so is wider than it is tall."""
        return isinstance(value.amount, Dice) and value.amount.count > 1

    def value(self, value: Value) -> Markup:
        """A value inside its own die, or else inside its outline."""
        amount, star = value.amount, "*" if value.overridden else ""
        text = f"{value}{star}"
        if isinstance(amount, Dice):
            drawn = min(max(amount.count, 1), _MOST_DRAWN)
            anchor = self.id("die", amount.faces, drawn)
            return self._widget("dice", anchor, drawn, amount.faces, text)
        if isinstance(amount, Die):
            text = text if amount.faces else f"\u2013{star}"
            return self._widget("die", self.id("die", amount.faces, 1), text, False)
        if len(text) > _LONGEST_INSIDE:
            return self._widget("words", text)
        shape = value.rule.shape or "box"
        anchor = self.id("badge", shape, "blank") if amount is None else self.id("badge", shape)
        return self._widget("die", anchor, text, True)

    def picture(
        self, portrait: Typed[str], width: float, height: float, *, crop: bool = True
    ) -> Markup:
        """A picture for a box of this many mm."""
        data = pictures.jpeg(portrait, (width, height), crop=crop, grey=self._mono)
        url = Markup(f"data:image/jpeg;base64,{base64.b64encode(data).decode()}")
        return self._widget("picture", url, width, height, crop)

    def portrait(
        self, portrait: Typed[str] | None, width: float, height: float, *, crop: bool = True
    ) -> Markup:
        """A picture in a frame, or nothing if there is none."""
        if not portrait:
            return Markup()
        picture = self.picture(portrait, width, height, crop=crop)
        return self._widget("portrait", self.id("picture"), picture)
