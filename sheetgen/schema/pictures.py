"""A picture's file, and where the face is in it."""

from typing import NamedTuple

from sheetgen.schema.containers import Many, Nested
from sheetgen.schema.places import Where
from sheetgen.schema.tables import BadValue, Context, Schema, Table, ValueType, key
from sheetgen.schema.value_types import Number, Reference, Typed


class Picture(NamedTuple):
    """`face` is a share of the width and of the height, from the top left."""

    file: Typed[str]
    face: tuple[float, float] | None = None
    zoom: float = 1


class _Framing(Table):
    file: Typed[str] = key(Reference(), "A JPEG, PNG, WebP or SVG file.", required=True)
    face: tuple[float, ...] = key(
        Many(Number(0, 100, whole=False)), "Where the face is: [across, down], in percent.", ()
    )
    zoom: float = key(Number(1, 10, whole=False), "How much closer to crop around it.", 1)


class _OnePicture(ValueType):
    """A file's name, or a table. A new picture keeps nothing of an old one."""

    def read(self, raw: object, where: Where, context: Context) -> Picture | None:
        given: _Framing = Nested(_Framing, "file").read(raw, where, context)
        if not given.sound("file", "face"):
            return None
        if len(given.face) not in (0, 2):
            fix = (
                "Write face = [50, 20] for one that is halfway across and a fifth of the way down."
            )
            raise BadValue("bad-value", "face is two numbers", fix)
        face = (given.face[0] / 100, given.face[1] / 100) if given.face else None
        return Picture(given.file, face, given.zoom)

    def schema(self, context: Context) -> Schema:
        return Nested(_Framing, "file").schema(context)


PICTURE = _OnePicture()
