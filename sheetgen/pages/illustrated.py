"""A text that may have pictures in it."""

from markupsafe import Markup

from sheetgen.pages.context import PageContext
from sheetgen.problems import Report
from sheetgen.read.text_pictures import Illustration, with_pictures
from sheetgen.schema.places import Where


def parts_of_text(text: str, where: Where) -> list[str | Illustration]:
    """Any fault in them was reported when the file was read."""
    return list(with_pictures(text, where, Report()))


def illustrated(
    context: PageContext, text: str, where: Where, room: tuple[float, float]
) -> list[Markup]:
    """Each stretch of words, and each picture, which is at most as wide and as tall as `room`."""
    width, height = room
    return [
        context.say.text(part)
        if isinstance(part, str)
        else context.html("pages/illustration", width=width, height=height, **part._asdict())
        for part in parts_of_text(text, where)
    ]
