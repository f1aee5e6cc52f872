"""Reads a PDF as it would come out of a printer: words with their places, in mm, and real ink."""

import re
from functools import cache, cached_property
from io import BytesIO
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import pdfplumber
import pypdfium2
from PIL import ImageChops, ImageStat
from pypdf import PdfWriter

import sheetgen

MM = 25.4 / 72
PIXELS_PER_MM = 4
EDGES = ("x0", "top", "x1", "bottom")
NOT_TEXT = re.compile(  # our own paths, then colours, then WeasyPrint's boxes
    rb"^(?:[-\d. mlch]+[BfS]|[-\d. ]+(?:rg|RG(?: [\d.]+ w)?|re)|/\S+ gs|f\*?|W\*?|n)\n",
    re.MULTILINE,
)
EMPTY_FIGURE = re.compile(rb"^q [^\n]* cm\n+Q\n", re.MULTILINE)


class Word(NamedTuple):
    text: str
    left: float
    top: float
    right: float
    bottom: float
    size: float

    def is_within(self, box, margin=0.0):
        left, top, right, bottom = box
        gaps = (self.left - left, self.top - top, right - self.right, bottom - self.bottom)
        return min(gaps) >= margin


def squeezed(text):
    return "".join(text.split())


class Side:
    """`page` has only its words. `whole_page` gives it with its drawings, which is slow."""

    def __init__(self, page, picture, whole_page):
        self.is_turned, self._whole_page = bool(page.rotation), whole_page
        self.width, self.height = page.width * MM, page.height * MM
        self.picture, self.grey = picture, picture.convert("L")
        found = page.extract_words(use_text_flow=True, x_tolerance=1.4, y_tolerance=2)
        self.words = [Word(w["text"], *(w[e] * MM for e in EDGES), w["height"]) for w in found]
        self.text = " ".join(word.text for word in self.words)
        self.fonts = {char["fontname"] for char in page.chars}

    def _outlines(self, sort):
        shapes = self._whole_page().objects.get(sort, [])
        return [tuple(shape[edge] * MM for edge in EDGES) for shape in shapes]

    @cached_property
    def boxes(self):
        return self._outlines("rect")

    @cached_property
    def lines(self):
        return self._outlines("line")

    @cached_property
    def curves(self):
        return self._outlines("curve")

    def shows(self, text):
        return squeezed(text) in squeezed(self.text)

    def find(self, text):
        return next(word for word in self.words if word.text == text)

    def text_in(self, box):
        return " ".join(word.text for word in self.words if word.is_within(box))

    @property
    def ink(self):
        return 1 - ImageStat.Stat(self.grey).mean[0] / 255

    @property
    def inked_area(self):
        box = ImageChops.invert(self.grey).point(lambda level: 255 * (level > 25)).getbbox()
        return tuple(edge / PIXELS_PER_MM for edge in box)

    def boxes_of(self, width, height):
        """The rectangles of this size, to 0.1 mm, in reading order."""
        fits = [
            box
            for box in self.boxes
            if abs(box[2] - box[0] - width) < 0.1 and abs(box[3] - box[1] - height) < 0.1
        ]
        return sorted(set(fits), key=lambda box: (round(box[1]), box[0]))

    def ticks(self, box=(0, 0, 999, 999)):
        """How many round or square marks of 3 mm or a little more lie in a rectangle."""
        marks = [Word("", *curve, 0) for curve in set(self.curves)]
        return sum(
            mark.is_within(box)
            and 3 <= mark.right - mark.left < 3.5
            and 3 <= mark.bottom - mark.top < 3.5
            for mark in marks
        )

    def faults(self):
        width, height = (269, 200) if self.is_turned else (200, 269)
        across, down = (self.width - width) / 2, (self.height - height) / 2
        printable = (across, down, self.width - across, self.height - down)
        if not self.words:
            yield "no words"
        elif not Word("", *self.inked_area, 0).is_within(printable, -0.3):
            yield f"ink outside the printable area: {self.inked_area}"
        for word in self.words:
            pixels = [round(edge * PIXELS_PER_MM) for edge in word[1:5]]
            darkest, lightest = self.grey.crop(
                (*pixels[:2], pixels[2] + 1, pixels[3] + 1)
            ).getextrema()
            if word.size < 6.95 or lightest - darkest < 30 or not word.is_within(printable, -0.1):
                yield f"too small, hidden or off the page: {word}"
        by_top = sorted(self.words, key=lambda word: word.top)
        for index, one in enumerate(by_top):
            for other in by_top[index + 1 : index + 60]:
                down = min(one.bottom, other.bottom) - other.top
                across = min(one.right, other.right) - max(one.left, other.left)
                if across > 0.7 and down > min(one.size, other.size) * MM / 2:
                    yield f"{one.text} overlaps {other.text}"

    def longest_void(self, left, right):
        """The tallest stretch with no ink, in a strip of the page."""
        strip = self.grey.crop((left * PIXELS_PER_MM, 0, right * PIXELS_PER_MM, self.grey.height))
        rows = [
            y
            for y in range(strip.height)
            if strip.crop((0, y, strip.width, y + 1)).getextrema()[0] < 245
        ]
        return max(b - a for a, b in pairwise(rows)) / PIXELS_PER_MM


def _is_turned(page):
    return bool(page.chars) and not any(char["upright"] for char in page.chars)


def _as_bytes(writer):
    writer.write(written := BytesIO())
    return written.getvalue()


def _words_alone(pdf):
    """The drawings are nearly all that there is to parse."""
    writer = PdfWriter(clone_from=BytesIO(pdf))
    for page in writer.pages:
        if (contents := page.get_contents()) is not None:
            contents.set_data(EMPTY_FIGURE.sub(b"", NOT_TEXT.sub(b"", contents.get_data())))
            page.replace_contents(contents)
    return pdfplumber.open(BytesIO(_as_bytes(writer))).pages


def sides(path):
    """A page of turned cards is turned back, as a reader would hold it."""
    pdf = path.getvalue() if isinstance(path, BytesIO) else Path(path).read_bytes()
    pages = _words_alone(pdf)
    if any(map(_is_turned, pages)):
        writer = PdfWriter(clone_from=BytesIO(pdf))
        for page, read in zip(writer.pages, pages, strict=True):
            if _is_turned(read):
                page.rotate(90 if read.chars[0]["matrix"][1] > 0 else 270)
        pdf = _as_bytes(writer)
        pages = _words_alone(pdf)
    whole = cache(lambda: pdfplumber.open(BytesIO(pdf)).pages)
    with pypdfium2.PdfDocument(pdf) as drawn:
        pictures = [page.render(scale=PIXELS_PER_MM * MM).to_pil() for page in drawn]
    return [
        Side(page, pictures[number], lambda number=number: whole()[number])
        for number, page in enumerate(pages)
    ]


def printed(source, **options):
    """A file's pages, which must be free of faults."""
    [written] = sheetgen.build(source, "out.pdf", jobs=1, force=True, **options)
    pages = sides(written.path)
    assert [(n, fault) for n, page in enumerate(pages, 1) for fault in page.faults()][:5] == []
    return pages


def all_text(pages):
    return " ".join(page.text for page in pages)


def in_order(words, text):
    """Whether every word is in the text, in this order, however lines broke it."""
    remaining = iter(squeezed(text))
    return all(char in remaining for char in squeezed(" ".join(words)))
