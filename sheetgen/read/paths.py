"""The paths that files give."""

import os
import unicodedata
from pathlib import Path

from sheetgen.schema.value_types import Typed


def _spelling(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def path_of(reference: Typed[str]) -> Path:
    """A path typed in a file, whichever system's letter case and accents it was typed with."""
    path = reference.where.source.path.parent
    for part in Path(reference.value).parts:
        if not os.path.exists(path / part) and os.access(path, os.R_OK) and os.path.isdir(path):
            on_disk = {
                _spelling(os.fsencode(name).decode(errors="replace")): name
                for name in os.listdir(path)
            }
            path /= on_disk.get(_spelling(part), part)
        else:
            path /= part
    return path
