"""Says where a character that no font has was typed."""

import os
from collections.abc import Iterable, Sequence

from sheetgen.output import pango
from sheetgen.pipeline.targets import Target
from sheetgen.problems import Problem, Spot
from sheetgen.schema.places import Source, Where


def missing_glyphs(
    characters: Iterable[str], target: Target, read: Sequence[Source]
) -> list[Problem]:
    """A problem for each text that holds any of these."""
    own = {os.path.realpath(one.source) for one in target.items}
    sources = sorted(read, key=lambda source: os.path.realpath(source.path) not in own)
    first_seen: dict[str, Where] = {}
    for text, place in (string for source in sources for string in source.strings()):
        for char in set(text).difference(first_seen):
            first_seen[char] = place
    by_place: dict[Where | None, list[str]] = {}
    for char in characters:
        by_place.setdefault(first_seen.get(char), []).append(char)
    problems = []
    for where, missing in by_place.items():
        spot = where.pointing_at(missing[0]).spot() if where else Spot(str(target.items[0].source))
        named = ", ".join(f"{char} (U+{ord(char):04X})" for char in missing[:5])
        message, fix = f"no font has the character {named}", pango.font_advice(missing[0])
        problems.append(Problem("error", "missing-glyph", message, fix, *spot))
    return problems
