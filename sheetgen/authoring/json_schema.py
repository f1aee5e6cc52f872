"""The JSON Schema of every kind of file, made from the classes that read them."""

import json
from pathlib import Path
from typing import Any

from sheetgen import resources
from sheetgen.choices import DEFAULT_GAME, GAMES, KINDS
from sheetgen.games.bundled import new_loader
from sheetgen.names import any_spelling
from sheetgen.problems import Report
from sheetgen.read.catalog import Catalog
from sheetgen.schema.describing import one_of, requiring, table_schema
from sheetgen.schema.files import FILES, File
from sheetgen.schema.game import Game
from sheetgen.schema.system import SystemFile
from sheetgen.schema.tables import Context, Schema

_WORTH_NAMING = 300  # characters


def _opened(schema: Any) -> Any:
    """For a game that is not known here, whose stats and fields may be anything."""
    if isinstance(schema, list):
        return [_opened(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    is_table = "properties" in schema
    return {
        key: _opened(value)
        for key, value in schema.items()
        if not (is_table and key == "propertyNames")
    }


def _opened_at_top(table: Schema) -> Schema:
    return {key: value for key, value in table.items() if key != "propertyNames"}


def _says(key: str, word: str, *, by_default: bool = False) -> Schema:
    """A file whose key is this word."""
    is_word = {"type": "string", "pattern": any_spelling([word])}
    has_no_other = {"patternProperties": {any_spelling([key]): is_word}}
    return has_no_other if by_default else has_no_other | requiring([key])


def _what_a_hero_needs(game: Game) -> Schema:
    stats = [stat.name for stat in game.rules.stats if stat.default is None]
    keys = ["class"] if game.own_keys.needs_class else []
    if not stats:
        return requiring(keys) if keys else {}
    return requiring([*keys, "stats"]) | {"properties": {"stats": requiring(stats)}}


def _kinds(context: Context, game: Game | None = None) -> Schema:
    rules = [
        {"if": _says("kind", kind, by_default=kind == "hero"), "then": table_schema(cls, context)}
        for kind, cls in FILES.items()
    ]
    if game:
        is_hero = _says("kind", "hero", by_default=True)
        rules.append({"if": is_hero, "then": _what_a_hero_needs(game)})
    return {"allOf": rules}


def _context(catalog: Catalog, templates: Path | None) -> Context:
    names = {
        section: [one.name for one in known.values()] for section, known in catalog.sections.items()
    }
    for kind in resources.DRAWING_FOLDERS:
        names[kind] = list(resources.drawings(resources.template_folders(templates), kind))
    return catalog.game.context(Report(), **names)


def _shared(schema: Schema, named: dict[str, tuple[str, Schema]]) -> Any:
    """Each large table or list of names stands once, under $defs."""
    done: dict[int, Schema] = {}  # by id, since one part may stand in very many places

    def visit(part: Any) -> Any:
        if isinstance(part, list):
            return [visit(item) for item in part]
        if not isinstance(part, dict):
            return part
        if id(part) not in done:
            done[id(part)] = refer_if_large({key: visit(value) for key, value in part.items()})
        return done[id(part)]

    def refer_if_large(part: Schema) -> Schema:
        is_whole = part.get("type") == "object" or list(part) == ["enum"]
        if not is_whole or len(text := json.dumps(part)) < _WORTH_NAMING:
            return part
        name, _ = named.setdefault(text, (f"part{len(named) + 1}", part))
        return {"$ref": f"#/$defs/{name}"}

    return visit(schema)


def json_schema(catalog: Catalog, templates: Path | None = None) -> Schema:
    """Files of the catalog's game get its names; those of the bundled games get their own."""
    if catalog.game.bundled_as:
        by_game = _opened(_kinds(Context(Report())))
    else:
        by_game = _kinds(_context(catalog, templates), catalog.game)
    for name in reversed(GAMES):
        packs = new_loader().with_bundled_packs(name, ())
        known = catalog if catalog.game.bundled_as == name else new_loader().named(name, packs)
        is_named = _says("system", name, by_default=name == DEFAULT_GAME)
        kinds = _kinds(_context(known, templates), known.game)
        by_game = {"if": is_named, "then": kinds, "else": by_game}
    system_file = table_schema(SystemFile, Context(Report()))
    system_file["properties"] |= {
        name: _opened(one)
        for name, one in system_file["properties"].items()
        if name in catalog.sections
    }
    # The lists that it declares are keys of its own.
    system_file = {
        "if": requiring(["lists"]),
        "then": _opened_at_top(system_file),
        "else": system_file,
    }
    named: dict[str, tuple[str, Schema]] = {}
    is_system = _says("kind", "system")
    body = _shared({"if": is_system, "then": system_file, "else": by_game}, named)
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "A sheetgen file",
        "x-tombi-toml-version": "v1.1.0",
        "type": "object",
        "properties": {
            "kind": {"description": File.KEYS["kind"].about, **one_of(KINDS)},
            "system": {
                "description": File.KEYS["system"].about,
                "type": "string",
                "examples": list(GAMES),
            },
        },
        **body,
        "$defs": dict(named.values()),
    }
