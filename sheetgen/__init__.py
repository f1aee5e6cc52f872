"""Print-ready character sheets, ability cards and stat blocks from short TOML files."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sheetgen.api import (
        BuildResults,
        Creature,
        Document,
        Problem,
        ProblemError,
        Written,
        build,
        load,
        render,
    )

__version__ = "0.1.0"
__all__ = [
    "BuildResults",
    "Creature",
    "Document",
    "Problem",
    "ProblemError",
    "Written",
    "build",
    "load",
    "render",
]


def __getattr__(name: str) -> object:
    """The API is imported on first use, so that `--help` and the workers start quickly."""
    if name not in __all__:
        raise AttributeError(f"module 'sheetgen' has no attribute {name!r}")
    from sheetgen import api

    return getattr(api, name)
