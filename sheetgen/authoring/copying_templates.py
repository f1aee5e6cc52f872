"""`templates`: copies the bundled templates to a folder of the user's."""

import json
import os
from pathlib import Path

from sheetgen import resources
from sheetgen.choices import GAMES
from sheetgen.games.bundled import BUNDLED
from sheetgen.output import writing
from sheetgen.pages import labels
from sheetgen.problems import Spot, fail


def _all_labels() -> bytes:
    """The bundled labels, followed by the words that the bundled games put on a page."""
    text = (resources.TEMPLATES / labels.FILE).read_text(encoding="utf-8")
    listed = labels.Labels([resources.TEMPLATES]).tables[labels.TERMS]
    terms = dict.fromkeys(term for name in GAMES for term in labels.terms_of(BUNDLED.game(name)))
    quoted = [json.dumps(term, ensure_ascii=False) for term in terms if term and term not in listed]
    return (text + "".join(f"{term} = {term}\n" for term in quoted)).encode()


def copy_templates(folder: Path) -> tuple[int, int]:
    """Copy whatever the folder lacks. Gives how many files were copied, and how many kept."""
    bundled = resources.TEMPLATES.rglob("*")
    files = sorted(path for path in bundled if path.suffix in (".html", ".css", ".svg", ".toml"))
    copies = {path: folder / path.relative_to(resources.TEMPLATES) for path in files}
    missing = {path: copy for path, copy in copies.items() if not os.path.lexists(copy)}
    for copy in missing.values():
        if copy.parent != folder and copy.parent.is_symlink():
            message = "this is a link to somewhere else, so nothing is copied into it"
            fail(Spot(str(copy.parent)), "overwrite", message, "Delete it, or name another folder.")
    for path, copy in missing.items():
        writing.write(
            copy, _all_labels() if path.name == labels.FILE else path.read_bytes(), is_new=True
        )
    return len(missing), len(files) - len(missing)
