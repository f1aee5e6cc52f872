"""`new`: a hero made by choices, or a starting file of another kind."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from string import Template
from typing import NamedTuple

from sheetgen.authoring.draft import Draft
from sheetgen.authoring.toml_text import inline
from sheetgen.choices import DEFAULT_GAME, GAMES
from sheetgen.games.bundled import BUNDLED, engine_of, new_loader
from sheetgen.games.choosing import Choice, Chooser
from sheetgen.names import match, slug, tidy
from sheetgen.output.writing import make_room, write
from sheetgen.pipeline.reading import kind_in_folder, read, toml_files
from sheetgen.pipeline.targets import has_closing_slash
from sheetgen.problems import Problem, ProblemError, Spot, fail
from sheetgen.read.catalog import Catalog
from sheetgen.read.source import TomlSource
from sheetgen.schema.classes import HeroClass
from sheetgen.schema.places import COMMAND_LINE


class NewFileRequest(NamedTuple):
    """What the command line has already settled."""

    output: str | Path | None
    name: str | None
    class_name: str | None
    rank: int | None
    system: str | None
    packs: Sequence[str]


def _seen_from(folder: Path, reference: str, builtin: Sequence[str]) -> str:
    """A path on the command line, as a file in this folder must give it."""
    if name := match(reference, builtin):
        return name
    path = Path(os.path.realpath(Path(reference).parent), Path(reference).name)
    with suppress(ValueError):  # on Windows, no relative path leads to another drive
        path = Path(os.path.relpath(path, os.path.realpath(folder)))
    return path.as_posix()


def _catalog(request: NewFileRequest) -> tuple[Catalog, list[str]]:
    loader = new_loader()
    packs = loader.with_bundled_packs(request.system, request.packs)
    return loader.named(request.system, packs), packs


def _references(request: NewFileRequest, packs: Sequence[str], folder: Path) -> dict[str, object]:
    system = _seen_from(folder, request.system, GAMES) if request.system else None
    return {
        "system": None if system == DEFAULT_GAME else system,
        "packs": [_seen_from(folder, pack, list(BUNDLED.pack_games())) for pack in packs],
    }


def _class(request: NewFileRequest, catalog: Catalog, chooser: Chooser) -> HeroClass | None:
    options = [Choice(one.name, one.text) for one in catalog.all(HeroClass)]
    if catalog.game.own_keys.needs_class:
        name: str | None = request.class_name or chooser.pick("Class", options)
    else:
        is_free = "classes" in catalog.game.rules.free_text
        name = request.class_name or (
            chooser.offer("Class", options, free=is_free) if options else None
        )
    found = catalog.named(HeroClass, tidy(name), COMMAND_LINE) if name else None
    catalog.report.stop_if_failed()
    return found


def _path_for(request: NewFileRequest, name: str, kind: str) -> Path:
    output = Path(request.output or "")
    if os.path.isdir(output) or has_closing_slash(request.output or ""):
        stem = slug(name, kind)
        free = (output / f"{stem}{ending}.toml" for ending in ("", *range(-2, -1000, -1)))
        return next((path for path in free if not os.path.lexists(path)), output / f"{stem}.toml")
    return output if output.suffix.lower() == ".toml" else output.with_name(f"{output.name}.toml")


def hero(request: NewFileRequest, chooser: Chooser) -> tuple[Path, Sequence[Problem]]:
    """Write a hero. Gives its path, and any warnings about it."""
    catalog, packs = _catalog(request)
    if (request.rank or 1) > 1 and not catalog.game.rules.rank_label:
        fail(Spot(), "no-ranks", f"{catalog.game.id} has no ranks or levels", "Leave out --rank.")
    make_room(_path_for(request, "", "hero"))  # so that no answers are given in vain
    name = request.name or chooser.words("Name")
    hero_class = _class(request, catalog, chooser)
    path, rank = _path_for(request, name, "hero"), request.rank or 1
    game, engine = catalog.game, engine_of(catalog.game)
    draft = Draft(path, engine.paragraphs, name=name, **_references(request, packs, path.parent))
    draft.keys["class"] = hero_class.name if hero_class else None
    draft.keys[game.rank_key] = rank if game.rules.rank_label else None
    if hero_class and hero_class.kit:
        draft.keys |= hero_class.kit.typed()
    engine.create(draft, catalog, hero_class or HeroClass(), rank, chooser)
    text = draft.text()
    warnings = read(TomlSource(path, text), new_loader()).warnings
    write(path, text.encode(), is_new=True)
    return path, warnings


def _heroes_in(folder: Path, catalog: Catalog) -> list[str]:
    def plays(path: Path) -> bool:
        try:
            return read(path, new_loader()).system == catalog.game.id
        except ProblemError:
            return False

    return [
        path.name for path in toml_files(folder) if kind_in_folder(path) == "hero" and plays(path)
    ]


def other(request: NewFileRequest, kind: str) -> tuple[Path, Sequence[Problem]]:
    """Write a starting file of any kind but a hero."""
    catalog, packs = _catalog(request)
    name, game = request.name or f"My {kind}", catalog.game
    path = _path_for(request, request.name or kind, kind)
    make_room(path)
    references = _references(request, [] if kind == "party" else packs, path.parent)
    stats, weapon = engine_of(game).usual_stats(game), engine_of(game).usual_weapon(game)
    has_rank = kind != "npc" and bool(game.rules.rank_label)
    sample = (
        Path(__file__).parent / "samples" / f"{'monster' if kind == 'npc' else kind}.txt"
    ).read_text("utf-8")
    text = Template(sample).substitute(
        kind=inline(kind),
        name=inline(name),
        game="".join(f"{key} = {inline(value)}\n" for key, value in references.items() if value),
        rank=f"rank = {1 if request.rank is None else request.rank}\n" if has_rank else "",
        stats=inline(stats),
        stat=game.stat_names[0],
        weapon=inline({"name": "Cudgel" if kind == "npc" else "Claws", **weapon}),
        members=inline(_heroes_in(path.parent, catalog) if kind == "party" else []),
    )
    warnings = read(TomlSource(path, text), new_loader()).warnings
    write(path, text.encode(), is_new=True)
    return path, warnings
