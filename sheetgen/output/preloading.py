"""Imports a worker's libraries, and has Python put off the parts of them that few jobs use.

That saves a quarter of the time. The setting holds for the whole process, so only a worker uses it.
"""

import sys
from importlib import import_module

_ALWAYS_NEEDED = (
    "weasyprint",
    "email.policy",  # for the headers of a fetched font
    "fontTools.pens.recordingPen",  # this and the next, for drawings
    "fontTools.svgLib.path.parser",
)


def _may_wait(importer: str | None, imported: str, _names: object) -> bool:
    """WeasyPrint's own modules may not: some are imported only to register what they hold."""
    package = (importer or "").partition(".")[0]
    if package == "weasyprint":
        return imported.startswith(("fontTools", "PIL"))  # for unusual fonts, and for pictures
    return package == "fontTools" or package in sys.stdlib_module_names


def import_libraries() -> None:
    sys.set_lazy_imports_filter(_may_wait)
    sys.set_lazy_imports("all")
    try:
        for name in _ALWAYS_NEEDED:
            import_module(name)
    finally:
        sys.set_lazy_imports("normal")
        sys.set_lazy_imports_filter(None)
