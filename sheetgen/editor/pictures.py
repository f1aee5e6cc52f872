"""Pictures for the page: uploads, thumbnails, and the drawings of dice, icons and emblems."""

import os
import tempfile
from pathlib import Path

from sheetgen.choices import GAMES
from sheetgen.drawing.painter import Painter
from sheetgen.drawing.shapes import Look, Rect, palette
from sheetgen.editor.folder import Folder
from sheetgen.editor.listing import ListedFile
from sheetgen.games.bundled import BUNDLED
from sheetgen.names import match, slug
from sheetgen.pages.context import MONSTERS, class_look
from sheetgen.pages.template_loader import TemplateLoader
from sheetgen.problems import ProblemError, Spot, fail
from sheetgen.read import pictures
from sheetgen.schema.classes import HeroClass
from sheetgen.schema.game import Game
from sheetgen.schema.pictures import Picture
from sheetgen.schema.places import Source
from sheetgen.schema.value_types import Typed

MOST_UPLOAD_BYTES = 20_000_000
_ACCENT = "#9a2620"
_SIGNATURES = {b"\xff\xd8": ".jpg", b"\x89PNG": ".png", b"RIFF": ".webp"}
_EMBLEMS = {"party": "banner", "encounter": "swords", "handout": "compass", "pack": "book"}
_ICONS = {"monster": "monster", "npc": "cloak", "system": "gears", "": "scroll"}


def _picture(typed: str, beside: Path) -> Picture:
    return Picture(Typed(typed, Source(beside, {}).top))


def keep_upload(folder: Folder, beside: str, name: str, data: bytes) -> str:
    """Keeps it only if it decodes. Gives its path, as the file `beside` must give it."""
    ending = next((end for start, end in _SIGNATURES.items() if data.startswith(start)), ".svg")
    with tempfile.TemporaryDirectory() as scratch:
        trial = Path(scratch, f"picture{ending}")
        trial.write_bytes(data)
        try:
            pictures.load(_picture(trial.name, trial))
        except ProblemError as error:
            [problem] = error.problems
            is_plain = problem.code == "limit" or "outside itself" in problem.message
            message = problem.message if is_plain else "that is not a picture that can be read"
            fail(Spot(), "bad-picture", message, "Choose a JPEG, PNG, WebP or SVG picture.")
    kept = folder.keep(f"pictures/{slug(Path(name).stem, 'picture')}", ending, data)
    return Path(os.path.relpath(kept, folder.path(beside).parent)).as_posix()


def thumbnail(typed: str, beside: Path) -> bytes:
    return pictures.jpeg(_picture(typed, beside), (36, 36), crop=False, grey=False)


def drawing(kind: str, name: str, accent: str, templates: TemplateLoader) -> str:
    """As SVG. `kind` is "die", "icon" or "emblem"."""
    accent = f"#{accent}" if accent else _ACCENT
    anchor = f"art/die/{int(name)}/1/" if kind == "die" else f"art/{kind}/{name}/"
    drawn = Painter(templates.folders).draw(
        anchor, Rect(0, 0, 20, 20), Look(accent, "", ""), palette(accent, mono=False)
    )
    return templates.macro("frames", "svg", 20, 20, drawn.figures)


def emblem_of(hero_class: HeroClass, game: Game) -> str:
    look = class_look(hero_class, game)
    return f"drawing/emblem/{look.emblem}?accent={look.accent[1:]}"


def drawing_for(file: ListedFile) -> str:
    """The address of what stands beside a file in the list. No file is read for it."""
    if file.kind in _EMBLEMS:
        return f"drawing/emblem/{_EMBLEMS[file.kind]}?accent={MONSTERS.accent[1:]}"
    if file.kind in _ICONS:
        return f"drawing/icon/{_ICONS[file.kind]}?accent={MONSTERS.accent[1:]}"
    system = match(file.system, GAMES)
    game = BUNDLED.game(system) if system else None
    for hero_class in game.content.classes if game else ():
        if game and match(hero_class.name, [file.hero_class]):
            return emblem_of(hero_class, game)
    emblem, accent = (game.rules.emblem, game.rules.accent) if game else ("", _ACCENT)
    return f"drawing/emblem/{emblem or 'compass'}?accent={accent[1:]}"
