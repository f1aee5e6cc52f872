"""Where the bundled content, templates and fonts are."""

from collections.abc import Sequence
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
# A wheel has them inside the package, and a checkout beside it.
_ROOT = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

GAMES, TEMPLATES, FONTS = _PACKAGE / "games", _ROOT / "templates", _ROOT / "fonts"


def is_bundled(path: Path) -> bool:
    return path.is_relative_to(GAMES)


def game_of(path: Path) -> str:
    """The bundled game that a file belongs to: each is a file or a folder of its name."""
    return Path(path.relative_to(GAMES).parts[0]).stem


def template_folders(own: Path | None) -> tuple[Path, ...]:
    """The folders to look in, the first of which wins."""
    return (own, TEMPLATES) if own else (TEMPLATES,)


def drawings(folders: Sequence[Path], kind: str) -> dict[str, Path]:
    """The "emblems" or "friezes", by name."""
    return {
        path.stem: path
        for folder in reversed(folders)
        for path in sorted((folder / kind).glob("*.svg"))
    }
