"""Where the bundled content, templates and fonts are."""

from collections.abc import Sequence
from pathlib import Path

from sheetgen import fonts, templates

CONTENT = Path(__file__).parent / "content"
TEMPLATES = Path(templates.__file__).parent
FONTS = Path(fonts.__file__).parent


def is_bundled(path: Path) -> bool:
    return path.parent == CONTENT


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
