"""Portraits: only ever decoded, so nothing but their pixels can reach a page."""

import io
import warnings
from typing import TYPE_CHECKING

from sheetgen import limits
from sheetgen.problems import fail
from sheetgen.read.shapes import Typed, path_of
from sheetgen.read.source import check_file

if TYPE_CHECKING:
    from PIL.Image import Image

_PIXELS_PER_MM = 300 / 25.4
_SHRINK = "Save a smaller copy: 1,000 pixels across is plenty."


def load(portrait: Typed[str], least: int = 1) -> "Image":
    """The whole picture, upright, with at least `least` pixels a side if it has that many."""
    from PIL import Image, ImageFile, ImageOps

    path, where = path_of(portrait), portrait.where
    check_file(path, where, "picture")
    too_large = f"{path.name} is over the limit of {limits.PICTURE_PIXELS // 10**6} megapixels"
    # Importing WeasyPrint turns this public setting on, and then half a picture would pass.
    ImageFile.LOAD_TRUNCATED_IMAGES = False
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(path, formats=("JPEG", "PNG", "WEBP")) as file,
        ):
            if file.width * file.height > limits.PICTURE_PIXELS:
                raise Image.DecompressionBombError
            file.draft("RGB", (least, least))
            file.load()
            ImageOps.exif_transpose(file, in_place=True)
            return file
    except Image.DecompressionBombError:
        fail(where, "limit", too_large, _SHRINK)
    except MemoryError:
        fail(where, "limit", f"{path.name} is too large for this computer's memory", _SHRINK)
    except Exception:  # damage, above all to the camera's notes, can fail in any way
        message = f"{path.name} is damaged, or is not a JPEG, PNG or WebP picture"
        fail(where, "bad-picture", message, "Open it in a picture viewer, and save it again.")


def decode(portrait: Typed[str], least: int = 1) -> "Image":
    """The picture on white, and not much larger than is needed."""
    from PIL import Image

    image = load(portrait, least)
    image = image.point(lambda level: level / 256) if image.mode == "I;16" else image
    mode = "RGBA" if image.has_transparency_data else "RGB"
    image = image if image.mode == mode else image.convert(mode)
    image = image.reduce(max(1, min(image.size) // max(2 * least, 64)))
    page = Image.new("RGB", image.size, "white")
    page.paste(image, mask=image if image.mode == "RGBA" else None)
    return page


def jpeg(portrait: Typed[str], size: tuple[float, float], *, crop: bool, grey: bool) -> bytes:
    """The picture at 300 dpi for a box of some mm: cropped to fill it, or else whole."""
    from PIL import ImageOps

    width, height = (round(side * _PIXELS_PER_MM) for side in size)
    image = decode(portrait, max(width, height))
    if crop:
        scale = min(1, image.width / width, image.height / height)
        box = (max(1, round(width * scale)), max(1, round(height * scale)))
        image = ImageOps.fit(image, box, centering=(0.5, 0.25))
    else:
        image.thumbnail((width, height))
    encoded = io.BytesIO()
    image.convert("L" if grey else "RGB").save(encoded, "JPEG", quality=90)
    return encoded.getvalue()
