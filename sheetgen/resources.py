"""Where the bundled content, templates and fonts are."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
# A wheel has them inside the package, and a checkout beside it.
_ROOT = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

GAMES, TEMPLATES, FONTS = _PACKAGE / "games", _ROOT / "templates", _ROOT / "fonts"
DRAWING_FOLDERS = ("emblems", "friezes", "icons", "silhouettes")


def is_bundled(path: Path) -> bool:
    return path.is_relative_to(GAMES)


def game_of(path: Path) -> str:
    """The bundled game that a file belongs to: each is a file or a folder of its name."""
    return Path(path.relative_to(GAMES).parts[0]).stem


def template_folders(own: Path | None) -> tuple[Path, ...]:
    """The folders to look in, the first of which wins."""
    return (own, TEMPLATES) if own else (TEMPLATES,)


def files_in(folder: Path) -> Iterator[Path]:
    """Hidden files, such as an editor's swap file, are not templates."""
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith((".", "__")))
        yield from (
            Path(parent, name) for name in sorted(names) if not name.startswith((".", "__"))
        )


def drawings(folders: Sequence[Path], kind: str) -> dict[str, Path]:
    """The files in one of DRAWING_FOLDERS, by name."""
    return {
        path.stem: path
        for folder in reversed(folders)
        for path in sorted((folder / kind).glob("*.svg"))
    }
