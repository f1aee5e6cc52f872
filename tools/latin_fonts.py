"""Cuts fonts/latin/ from the full faces. Run it after changing them, or `LATIN`."""

from fontTools import subset
from fontTools.ttLib import TTFont

from sheetgen.output.fonts import FACES, LATIN
from sheetgen.resources import FONTS

FEATURES = ["ccmp", "kern", "liga", "lnum", "smcp"]

for face in FACES:
    font = TTFont(FONTS / face.file, recalcTimestamp=False)
    cutter = subset.Subsetter(
        subset.Options(layout_features=FEATURES, hinting=False, name_IDs=["*"])
    )
    cutter.populate(text=LATIN)
    cutter.subset(font)
    font.save(FONTS / "latin" / face.file)
