"""`draw` in a template: the elements that get a drawing under them."""

import base64
from collections.abc import Mapping
from functools import partial

from markupsafe import Markup

from sheetgen.dice import Dice, Die
from sheetgen.drawing import marks
from sheetgen.drawing.shapes import Look
from sheetgen.names import fold
from sheetgen.pages.template_loader import TemplateLoader
from sheetgen.read import pictures
from sheetgen.rules.values import Value
from sheetgen.schema.options import Options
from sheetgen.schema.pictures import Picture

_WIDE_TRACK = 36.0
_MOST_DRAWN = 3  # of the dice in one roll
_LONGEST_INSIDE = 5  # characters of a value within its outline


def _if_blank(value: Value) -> list[str]:
    """What makes a drawing a form field."""
    return ["blank"] if value.amount is None else []


class Draw:
    """Their HTML is in macros/widgets.html."""

    def __init__(
        self, templates: TemplateLoader, look: Look, options: Options, spent: Mapping[str, int]
    ) -> None:
        self.look, self._mono, self._fillable = look, options.theme == "mono", options.fillable
        self._widget = partial(templates.macro, "widgets")
        self._spent = spent
        self._term = templates.labels.term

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

    def icon(self, name: str) -> Markup:
        return self._widget("icon", self.id("icon", fold(name))) if name else Markup()

    def frieze(self) -> Markup:
        return self._widget("frieze", self.id("frieze", fold(self.look.frieze)))

    def flourish(self) -> Markup:
        return self._widget("flourish", self.id("flourish"))

    def lines(self, count: int, style: str = "", *, spare: bool = False) -> Markup:
        """Ruled lines, a "list" or a "journal". Spare ones are left out if that saves a page."""
        return self._widget("lines", self.id("lines", style), count * marks.LINE_PITCH, spare)

    def ticks(
        self,
        number: object,
        across: int = 10,
        *,
        square: bool = False,
        filled: int = 0,
        spent: int = 0,
    ) -> Markup:
        """Marks to tick off. For a blank, there are two rows of them."""
        number = number if isinstance(number, int) else 2 * across
        if number < 1:
            return Markup()
        width, height = (round(side, 1) for side in marks.ticks_size(number, across))
        form = "square" if square else "round" if spent else "dot"
        anchor = self.id("ticks", number, across, form, filled + spent)
        left = str(number - spent) if spent and number > marks.MOST_TICKS else ""
        return self._widget("ticks", anchor, width, height, left)

    def marks_for(self, name: str, number: int, across: int = 10) -> Markup:
        """The marks of an ability's uses or of a tracker, with those that are spent ticked."""
        return self.ticks(number, across, spent=min(number, self._spent.get(fold(name), 0)))

    def trained(self, level: int | None) -> Markup:
        """The mark of a skill or a save: empty, filled or doubled."""
        return Markup() if level is None else self._widget("trained", self.id("trained", level))

    def track(self, value: Value, across: int = 10) -> Markup:
        """A value as dots, boxes or a clock. One with too many marks is a figure and a box."""
        (count, filled), show = value.marks, value.rule.show
        if count > marks.MOST_TICKS:
            return self._widget(
                "long_track",
                count if value.spent else filled or count,
                self.ticks(count, spent=value.spent),
            )
        if show == "clock":
            return self._widget("clock", self.id("clock", count, filled))
        if show == "numbered":
            boxes = [(number + 1, number < filled) for number in range(count)]
            return self._widget("numbered_boxes", self.id("box", "tick"), boxes)
        if show == "labelled":
            labels = [*map(self._term, value.rule.labels), *[""] * count][:count]
            ticks = (self.ticks(1, square=True, filled=int(n < filled)) for n in range(count))
            return self._widget("labelled_boxes", list(zip(ticks, labels, strict=True)))
        return self.ticks(count, across, square=show != "dots", filled=filled)

    def track_width(self, value: Value) -> float:
        """In mm, for the column of a table that holds it."""
        count, show = max(1, value.marks[0]), value.rule.show
        return _WIDE_TRACK if show not in ("dots", "boxes") else marks.ticks_size(count, 10)[0] + 1

    def plain(self, name: str) -> str:
        """The name of an icon, as an id can hold it."""
        return fold(name)

    def is_die(self, value: Value) -> bool:
        return isinstance(value.amount, Die)

    def is_drawing(self, picture: Picture) -> bool:
        """An SVG is shown whole. Any other picture is cropped to fill its place."""
        return picture.file.value.lower().endswith(".svg")

    def is_several(self, value: Value) -> bool:
        """Whether it is drawn as more than one die, and so is wider than it is tall."""
        return isinstance(value.amount, Dice) and value.amount.count > 1

    def value(self, value: Value) -> Markup:
        """A value inside its own die, or else inside its outline."""
        amount, star = value.amount, "*" if value.overridden else ""
        if value.rule.show == "die" and isinstance(amount, int) and amount > 0:
            amount = Die(amount, ())
        text = value.written(amount)
        if len(value.rule.unit) > 1 and isinstance(amount, int | float):
            text = text.removesuffix(value.rule.unit).strip()  # a template prints it beneath
        text += star
        if value.rule.is_track:
            return self.track(value)
        if value.word and not value.rule.signed:
            return self._widget("words", self._term(value.word) + star)
        if value.rule.show == "figure":
            return self._widget("figure", self.id("plate", *_if_blank(value)), text)
        if (
            isinstance(amount, Dice)
            and (amount.count, amount.bonus) == (1, 0)
            and value.rule.show == "die"
        ):
            amount, text = Die(amount.faces, ()), f"D{amount.faces}{star}"
        if isinstance(amount, Dice):
            drawn = min(max(amount.count, 1), _MOST_DRAWN)
            anchor = self.id("die", amount.faces, drawn)
            return self._widget("dice", anchor, drawn, amount.faces, text)
        if isinstance(amount, Die):
            text = text if amount.faces else f"\u2013{star}"
            return self._widget("die", self.id("die", amount.faces, 1), text, False)
        if len(text) > _LONGEST_INSIDE:
            return self._widget("words", text)
        anchor = self.id("badge", value.rule.shape or "box", *_if_blank(value))
        return self._widget("die", anchor, text, True)

    def picture(
        self, portrait: Picture, width: float, height: float, *, crop: bool = True
    ) -> Markup:
        """A picture for a box of this many mm."""
        data = pictures.jpeg(portrait, (width, height), crop=crop, grey=self._mono)
        url = Markup(f"data:image/jpeg;base64,{base64.b64encode(data).decode()}")
        return self._widget("picture", url, width, height, crop)

    def portrait(
        self, portrait: Picture | None, width: float, height: float, *, crop: bool = True
    ) -> Markup:
        """A picture in a frame, or nothing if there is none."""
        if not portrait:
            return Markup()
        picture = self.picture(portrait, width, height, crop=crop)
        return self._widget("portrait", self.id("picture"), picture)
