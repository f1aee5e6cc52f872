"""`new`: a hero made by choices, or a starting file of another kind."""

import os
import textwrap
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from string import Template
from typing import NamedTuple

from sheetgen.authoring import unwritten
from sheetgen.authoring.draft import Draft
from sheetgen.authoring.editing import TomlEditor
from sheetgen.authoring.toml_text import inline, line
from sheetgen.choices import DEFAULT_GAME, GAMES
from sheetgen.games.bundled import BUNDLED, engine_of, has_own_code, new_loader
from sheetgen.games.choosing import Choice, Chooser
from sheetgen.names import match, series, slug, tidy
from sheetgen.output.writing import make_room, write
from sheetgen.pipeline.reading import kind_in_folder, read, toml_files
from sheetgen.pipeline.targets import has_closing_slash
from sheetgen.problems import Problem, ProblemError, Spot, fail
from sheetgen.read.catalog import Catalog
from sheetgen.read.source import TomlSource
from sheetgen.schema.classes import HeroClass
from sheetgen.schema.game import Game
from sheetgen.schema.places import COMMAND_LINE

_SAMPLES = Path(__file__).parent / "samples"


class NewFileRequest(NamedTuple):
    """What the command line has already settled."""

    output: str | Path | None
    name: str | None
    class_name: str | None
    rank: int | None
    system: str | None
    packs: Sequence[str]
    templates: Path | None = None


def _seen_from(folder: Path, reference: str, builtin: Sequence[str]) -> str:
    """A path on the command line, as a file in this folder must give it."""
    if name := match(reference, builtin):
        return name
    path = Path(os.path.realpath(Path(reference).parent), Path(reference).name)
    with suppress(ValueError):  # on Windows, no relative path leads to another drive
        path = Path(os.path.relpath(path, os.path.realpath(folder)))
    return path.as_posix()


def _catalog(request: NewFileRequest) -> tuple[Catalog, list[str]]:
    loader = new_loader(request.templates)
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
        is_free = "classes" in catalog.game.free_text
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


def begun(request: NewFileRequest, chooser: Chooser) -> tuple[Draft, Catalog, HeroClass]:
    """A hero with its name, its class and that class's kit, and no other choice made."""
    catalog, packs = _catalog(request)
    if (request.rank or 1) > 1 and not catalog.game.rules.rank_label:
        fail(Spot(), "no-ranks", f"{catalog.game.id} has no ranks or levels", "Leave out --rank.")
    make_room(_path_for(request, "", "hero"))  # so that no answers are given in vain
    name = request.name or chooser.words("Name")
    hero_class = _class(request, catalog, chooser)
    path, game = _path_for(request, name, "hero"), catalog.game
    references = _references(request, packs, path.parent)
    draft = Draft(path, engine_of(game).paragraphs, request.templates, name=name, **references)
    draft.keys["class"] = hero_class.name if hero_class else None
    draft.keys[game.rank_key] = (request.rank or 1) if game.rules.rank_label else None
    if hero_class and hero_class.kit:
        draft.keys |= hero_class.kit.typed()
    return draft, catalog, hero_class or HeroClass()


def _chosen_in_game(request: NewFileRequest, chooser: Chooser) -> tuple[Draft, Game]:
    draft, catalog, hero_class = begun(request, chooser)
    engine_of(catalog.game).create(draft, catalog, hero_class, request.rank or 1, chooser)
    return draft, catalog.game


def chosen(request: NewFileRequest, chooser: Chooser) -> Draft:
    return _chosen_in_game(request, chooser)[0]


def _write_if_sound(
    path: Path, text: str, kind: str, game: Game, templates: Path | None
) -> Sequence[Problem]:
    """Gives any warnings about the file."""
    try:
        warnings = read(TomlSource(path, text), new_loader(templates)).warnings
    except ProblemError as error:
        errors = unwritten.blamed_on_game(error.problems, str(path), game, kind)
        raise unwritten.with_outcome(errors, "No file was written.") from None
    write(path, text.encode(), is_new=True)
    return warnings


def hero(request: NewFileRequest, chooser: Chooser) -> tuple[Path, Sequence[Problem]]:
    """Write a hero. Gives its path, and any warnings about it."""
    draft, game = _chosen_in_game(request, chooser)
    return draft.path, _write_if_sound(draft.path, draft.text(), "hero", game, request.templates)


def bare(request: NewFileRequest, kind: str) -> tuple[Path, str]:
    """The path and the text of a file of any kind but a hero, with nothing in it to take out."""
    catalog, packs = _catalog(request)
    path = _path_for(request, request.name or kind, kind)
    references = _references(request, [] if kind == "party" else packs, path.parent)
    editor = TomlEditor(path, "")
    keys = {"kind": kind, **references, "name": request.name or f"My {kind}"}
    if kind in ("monster", "npc"):
        keys["stats"] = engine_of(catalog.game).usual_stats(catalog.game)
    for key, value in keys.items():
        if value:
            editor.set((key,), value)
    return path, editor.text.lstrip()


def _heroes_in(folder: Path, game: Game, templates: Path | None) -> list[str]:
    def plays(path: Path) -> bool:
        try:
            return read(path, new_loader(templates)).system == game.id
        except ProblemError:
            return False

    return [
        path.name for path in toml_files(folder) if kind_in_folder(path) == "hero" and plays(path)
    ]


def _monster_fields(game: Game) -> Iterator[str]:
    """Those that the game starts a monster with, and comments that name the others."""
    fields = game.fields["monsters"]
    for name, rule in fields.items():
        if rule.first_value is not None:
            yield line([name], rule.first_value)
    others = [name for name, rule in fields.items() if rule.start is None and not rule.formula]
    others += [name for name, rule in game.own_lists.items() if "monster" in rule.kinds]
    if others:
        yield from textwrap.wrap(
            f"It can also have {series(others, 'and')}.",
            98,
            initial_indent="# ",
            subsequent_indent="# ",
        )


def _copy_of(game: Game, request: NewFileRequest) -> Path:
    """A game's system file, with all its comments."""
    if has_own_code(game.bundled_as):
        message = f"the rules of {game.id} are not a system file, so they cannot be copied"
        fail(Spot(), "no-system-file", message, "Change it with a pack: sheetgen new --kind pack")
    editor = TomlEditor.open(game.source.path)
    if request.name:
        editor.set(("name",), request.name)
    path = _path_for(request, request.name or f"my {game.id}", "system")
    make_room(path)
    write(path, editor.as_bytes(), is_new=True)
    return path


def other(request: NewFileRequest, kind: str) -> tuple[Path, Sequence[Problem]]:
    """Write a starting file of any kind but a hero."""
    catalog, packs = _catalog(request)
    if kind == "system" and request.system:
        return _copy_of(catalog.game, request), ()
    name, game = request.name or f"My {kind}", catalog.game
    path = _path_for(request, request.name or kind, kind)
    make_room(path)
    references = _references(request, [] if kind == "party" else packs, path.parent)
    stats, weapon = engine_of(game).usual_stats(game), engine_of(game).usual_weapon(game)
    has_rank = kind != "npc" and game.ranks_monsters
    sample = _SAMPLES / f"{'monster' if kind == 'npc' else kind}.txt"
    text = Template(sample.read_text("utf-8")).substitute(
        kind=inline(kind),
        name=inline(name),
        game="".join(f"{key} = {inline(value)}\n" for key, value in references.items() if value),
        fields="".join(f"{one}\n" for one in _monster_fields(game)),
        rank=f"rank = {1 if request.rank is None else request.rank}\n" if has_rank else "",
        stats=inline(stats),
        roll=f"Roll {{{game.stat_names[0]}}}" if game.stat_names else "Roll",
        rolls=inline({"Stand firm": game.stat_names[0]} if game.stat_names else {}),
        weapon=inline({"name": "Cudgel" if kind == "npc" else "Claws", **weapon}),
        members=inline(_heroes_in(path.parent, game, request.templates) if kind == "party" else []),
    )
    return path, _write_if_sound(path, text, kind, game, request.templates)
