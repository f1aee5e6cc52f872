"""Print-ready character sheets, ability cards and stat blocks from short TOML files."""

# The API is imported on first use, so that `--help` and the workers start quickly.
lazy from sheetgen.api import (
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
