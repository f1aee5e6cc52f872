"""Figures as PDF operators."""

import re
from collections.abc import Iterable
from functools import lru_cache

from sheetgen.drawing.shapes import Figure, Shape, channels

_STEP = re.compile(r"([MLC])([^MLCZ]*)")


def _path(path: str) -> str:
    return _STEP.sub(lambda step: f"{step[2]} {step[1].lower()} ", path).replace("Z", "h ")


def _colour(colour: str) -> str:
    return " ".join(f"{level:.3f}" for level in channels(colour))


@lru_cache(maxsize=512)
def _shapes(shapes: tuple[Shape, ...]) -> str:
    operators = []
    for path, fill, stroke, width, _ in shapes:
        if path and (fill or stroke):
            operators += [f"{_colour(fill)} rg"] if fill else []
            operators += [f"{_colour(stroke)} RG {width:.3f} w"] if stroke else []
            operators.append(_path(path) + ("B" if fill and stroke else "f" if fill else "S"))
    return "\n".join(operators)


def operators(figures: Iterable[Figure], points_per_mm: float) -> bytes:
    drawn = [f"q {points_per_mm:.6f} 0 0 {points_per_mm:.6f} 0 0 cm 1 j 1 J"]
    for shapes, x, y, scale, clip in figures:
        cut = f"{_path(clip)}W n " if clip else ""
        drawn.append(f"q {cut}{scale:.5f} 0 0 {scale:.5f} {x:.3f} {y:.3f} cm\n{_shapes(shapes)}\nQ")
    return "\n".join([*drawn, "Q"]).encode()
