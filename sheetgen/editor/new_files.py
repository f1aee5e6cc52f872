"""A new file, with just enough in it to fill in."""

from collections.abc import Sequence
from pathlib import Path

from sheetgen.authoring import creating
from sheetgen.choices import GAMES
from sheetgen.editor.folder import Folder
from sheetgen.editor.listing import ListedFile
from sheetgen.editor.offers import Offer, text_of
from sheetgen.editor.pictures import emblem_of
from sheetgen.games.bundled import BUNDLED, engine_of, new_loader
from sheetgen.games.choosing import Chance, Nobody
from sheetgen.schema.classes import HeroClass

KIND_WORDS = {
    "hero": "Hero",
    "npc": "NPC",
    "monster": "Monster",
    "party": "Party",
    "encounter": "Encounter",
    "handout": "Handout",
    "pack": "Pack",
}


def games(listed: Sequence[ListedFile]) -> dict[str, str]:
    """The title of each, by what a file calls it."""
    own = {one.name: one.title for one in listed if one.kind == "system"}
    return {name: BUNDLED.game(name).rules.name for name in GAMES} | own


def about(game: str) -> str:
    return BUNDLED.game(game).rules.description if game in GAMES else ""


def _system(game: str, folder: Folder) -> str:
    return game if game in GAMES else str(folder.path(game))


def classes(game: str, folder: Folder, templates: Path | None) -> list[Offer]:
    loader, system = new_loader(templates), _system(game, folder)
    catalog = loader.named(system, loader.with_bundled_packs(system, ()))
    return [
        Offer(one.name, one.name, text=text_of(one, None), drawing=emblem_of(one, catalog.game))
        for one in catalog.all(HeroClass)
    ]


def new_file(
    folder: Folder,
    kind: str,
    game: str,
    name: str,
    class_name: str,
    *,
    templates: Path | None,
    by_chance: bool,
) -> tuple[Path, str]:
    """Its path and its text. A hero's kit and ordinary stats are there to start from."""
    request = creating.NewFileRequest(
        folder.root, name or None, class_name or None, None, _system(game, folder), (), templates
    )
    if kind != "hero":
        return creating.bare(request, kind)
    if by_chance:
        draft = creating.chosen(request, Chance(None))
    else:
        named = request._replace(name=name or "New hero")
        draft, catalog, _ = creating.begun(named, Nobody("Choose a class."))
        draft.stats = dict(engine_of(catalog.game).usual_stats(catalog.game))
    return draft.path, draft.text()
