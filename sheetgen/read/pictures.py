"""Pictures: only ever decoded, so nothing but their pixels can reach a page."""

import io
import math
from collections.abc import Callable
from contextlib import suppress

lazy from PIL import Image, ImageCms
lazy from PIL.Image import Transpose

from sheetgen import limits
from sheetgen.problems import fail
from sheetgen.read.paths import path_of
from sheetgen.read.source import check_file
from sheetgen.read.svg import as_png
from sheetgen.schema.pictures import Picture
from sheetgen.threads import without_warnings

_PIXELS_PER_MM = 300 / 25.4
_FACE_FROM_THE_TOP = 0.42
_REMEMBERED: dict[object, bytes] = {}
_MOST_BYTES_KEPT = 20_000_000
_ORIENTATION = 0x0112
_SHRINK = "Save a smaller copy: 1,000 pixels across is plenty."


def _upright(image: Image.Image) -> Image.Image:
    """Only the one tag is read, so that a mistake in the camera's other notes does no harm."""
    turns = {
        2: Transpose.FLIP_LEFT_RIGHT,
        3: Transpose.ROTATE_180,
        4: Transpose.FLIP_TOP_BOTTOM,
        5: Transpose.TRANSPOSE,
        6: Transpose.ROTATE_270,
        7: Transpose.TRANSVERSE,
        8: Transpose.ROTATE_90,
    }
    try:
        turn = turns[int(image.getexif()[_ORIENTATION])]
    except Exception:  # there is no such tag, or the notes are past reading
        return image
    return image.transpose(turn)


def _in_srgb(image: Image.Image, profile: bytes) -> Image.Image:
    """A profile that is damaged, or is for other channels, is passed over, as viewers do."""
    with suppress(ImageCms.PyCMSError):
        srgb = ImageCms.createProfile("sRGB")
        return (
            ImageCms.profileToProfile(image, io.BytesIO(profile), srgb, outputMode="RGB") or image
        )
    return image


def load(picture: Picture, least: int = 1) -> Image.Image:
    """The whole picture, upright, with at least `least` pixels a side if it has that many."""
    path, where = path_of(picture.file), picture.file.where
    check_file(path, where, "picture")
    source = io.BytesIO(as_png(path, where, least)) if path.suffix.lower() == ".svg" else path
    too_large = f"{path.name} is over the limit of {limits.PICTURE_PIXELS // 10**6} megapixels"
    try:
        with without_warnings(), Image.open(source, formats=("JPEG", "PNG", "WEBP")) as file:
            if file.width * file.height > limits.PICTURE_PIXELS:
                raise Image.DecompressionBombError
            file.draft("RGB", (least, least))
            file.load()
            return _upright(file)
    except Image.DecompressionBombError:
        fail(where, "limit", too_large, _SHRINK)
    except MemoryError:
        fail(where, "limit", f"{path.name} is too large for this computer's memory", _SHRINK)
    except Exception:  # damage can fail in any way
        message = f"{path.name} is damaged, or is not a JPEG, PNG, WebP or SVG picture"
        fail(where, "bad-picture", message, "Open it in a picture viewer, and save it again.")


def decode(picture: Picture, least: int = 1) -> Image.Image:
    """The picture on white, and not much larger than is needed."""
    image = load(picture, least)
    profile = image.info.get("icc_profile")
    if image.mode == "I;16":
        image = image.point(lambda level: level / 256).convert("L")
    is_grey = image.mode in ("1", "L", "LA")
    if image.has_transparency_data:
        image = image.convert("LA" if is_grey else "RGBA")
    elif image.mode not in ("RGB", "CMYK"):
        image = image.convert("L" if is_grey else "RGB")
    image = image.reduce(max(1, min(image.size) // max(2 * least, 64)))
    opacity = image.getchannel("A") if image.mode.endswith("A") else None
    image = image.convert(image.mode.removesuffix("A"))
    page = Image.new("RGB", image.size, "white")
    page.paste(_in_srgb(image, profile) if profile else image, mask=opacity)
    return page


def _around_the_face(image: Image.Image, picture: Picture, shape: float) -> Image.Image:
    """The largest part of this shape, less any zoom, with the face a little above its middle."""
    width = min(image.width, image.height * shape) / picture.zoom
    height = width / shape
    if picture.face:
        left = picture.face[0] * image.width - width / 2
        top = picture.face[1] * image.height - height * _FACE_FROM_THE_TOP
    else:
        left, top = (image.width - width) / 2, (image.height - height) / 4
    left, top = min(max(left, 0), image.width - width), min(max(top, 0), image.height - height)
    return image.crop((int(left), int(top), math.ceil(left + width), math.ceil(top + height)))


def _remembered(picture: Picture, what: object, make: Callable[[], bytes]) -> bytes:
    """For as long as its file is unchanged, since a watch or the editor asks again and again."""
    path = path_of(picture.file)
    check_file(path, picture.file.where, "picture")
    status = path.stat()
    key = (path.resolve(), status.st_mtime_ns, status.st_ctime_ns, status.st_size, what)
    if (made := _REMEMBERED.get(key)) is None:
        made = make()
        if sum(map(len, list(_REMEMBERED.values()))) > _MOST_BYTES_KEPT:
            _REMEMBERED.clear()
        _REMEMBERED[key] = made
    return made


def check(picture: Picture) -> None:
    _remembered(picture, "checked", lambda: load(picture).mode.encode())


def jpeg(picture: Picture, size: tuple[float, float], *, crop: bool, grey: bool) -> bytes:
    """The picture at 300 dpi for a box of some mm: cropped to fill it, or else whole."""
    how = (picture.face, picture.zoom, size, crop, grey)
    return _remembered(picture, how, lambda: _jpeg(picture, size, crop=crop, grey=grey))


def _jpeg(picture: Picture, size: tuple[float, float], *, crop: bool, grey: bool) -> bytes:
    width, height = (round(side * _PIXELS_PER_MM) for side in size)
    image = decode(picture, round(max(width, height) * (picture.zoom if crop else 1)))
    if crop:
        image = _around_the_face(image, picture, width / height)
    image.thumbnail((width, height))
    encoded = io.BytesIO()
    image.convert("L" if grey else "RGB").save(encoded, "JPEG", quality=90)
    return encoded.getvalue()
