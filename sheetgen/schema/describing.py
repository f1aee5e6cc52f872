"""Describes tables and words in JSON Schema, for the editors that check a file as it is typed."""

from collections.abc import Iterable

from sheetgen.names import any_spelling
from sheetgen.schema.tables import Context, Schema, Table


def table_schema(cls: type[Table], context: Context) -> Schema:
    keys = context.keys(cls).values()
    properties = {
        key.name: {"description": key.about, **key.value_type.schema(context)} for key in keys
    }
    # An editor offers the usual spelling of each key, and lets the others pass.
    names = {"type": "string", "pattern": any_spelling(context.keys(cls))}
    schema: Schema = {"type": "object", "properties": properties, "propertyNames": names}
    required = [key.name for key in keys if key.required]
    return schema | requiring(required) if required else schema


def one_of(words: Iterable[str]) -> Schema:
    """One of these words, however it is spelled."""
    listed = list(words)
    return {"anyOf": [{"enum": listed}, {"type": "string", "pattern": any_spelling(listed)}]}


def requiring(names: Iterable[str]) -> Schema:
    """A table that has each of these keys, however it is spelled."""

    def has(name: str) -> Schema:
        lacks_it = {"propertyNames": {"not": {"pattern": any_spelling([name])}}}
        return {"anyOf": [{"required": [name]}, {"not": lacks_it}]}

    return {"allOf": [has(name) for name in names]}
