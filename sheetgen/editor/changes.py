"""What the page can ask to have changed in a file. Each change touches only its own lines."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

import tomli

from sheetgen.authoring.editing import TomlEditor
from sheetgen.editor.open_file import OpenFile
from sheetgen.names import fold
from sheetgen.problems import KeyPath, Spot, fail
from sheetgen.schema.entry import Entry
from sheetgen.schema.value_types import as_number

_NOT_TEXT = re.compile("[\ud800-\udfff]")  # half of a pair, which a browser can send


class Change(NamedTuple):
    """`action` is "type", "set", "add", "remove", "move", "text" or "delete"."""

    action: str
    path: KeyPath
    value: Any = None
    holds: str = "text"  # what typed words stand for: "text", "number" or "toml"
    short_key: str = "name"  # what a lone value above it stands for

    @classmethod
    def from_page(cls, sent: Mapping[str, Any]) -> Change:
        path = tuple(step if isinstance(step, int) else str(step) for step in sent.get("path", ()))
        value = sent.get("value")
        value = _NOT_TEXT.sub("", value) if isinstance(value, str) else value
        return cls(
            sent["action"], path, value, sent.get("holds", "text"), sent.get("short") or "name"
        )


def _as_held(typed: str, holds: str) -> object:
    """What is not yet a number or a list is kept as text, so that its problem can be shown."""
    if holds == "toml" and typed.lstrip().startswith(("[", "{")):
        try:
            return tomli.loads(f"value = {typed}")["value"]
        except tomli.TOMLDecodeError, RecursionError:
            return typed
    number = as_number(typed) if holds != "text" else None
    return typed if number is None else number


def _renamed_entry(
    file: OpenFile, editor: TomlEditor, path: KeyPath
) -> tuple[KeyPath, Entry] | None:
    """A known entry whose name is at this path, and that has no base yet."""
    is_key = isinstance(path[-1], str) and fold(path[-1]) == "name"
    place = path[:-1] if is_key else path
    entry = file.entries.get(editor.as_typed(place)) if place else None
    if entry is None or entry.own or entry.lineage or entry.replace or not entry.sound("name"):
        return None
    is_defined_here = file.document and file.document.kind == "pack" and len(place) <= 2
    return None if is_defined_here else (place, entry)


def _type(file: OpenFile, editor: TomlEditor, change: Change) -> None:
    value = _as_held(change.value, change.holds)
    if renamed := _renamed_entry(file, editor, change.path):  # it keeps its numbers and its text
        place, entry = renamed
        editor.set((*place, "base"), entry.name)
        editor.set((*place, "name"), value)
    else:
        editor.set(change.path, value, change.short_key)


def apply(change: Change, file: OpenFile, editor: TomlEditor) -> None:
    match change.action:
        case "type":
            _type(file, editor, change)
        case "set":
            editor.set(change.path, change.value, change.short_key)
        case "add":
            editor.add(change.path, change.value, change.short_key)
        case "remove":
            editor.remove(change.path, keeps_comments=True)
        case "move":
            editor.move(change.path, int(change.value))
        case _:
            fail(Spot(), "not-changed", f"there is no such change as {change.action}")


def changed(change: Change, file: OpenFile) -> bytes:
    """The file's new bytes, with its own line ends and any byte-order mark."""
    if file.text is None:
        fail(Spot(file.name), "not-changed", "this file is not text that the editor can change")
    if change.action == "text":
        text = str(change.value).replace("\n", "\r\n" if b"\r\n" in file.data else "\n")
        return text.encode("utf-8-sig" if file.data.startswith(b"\xef\xbb\xbf") else "utf-8")
    editor = TomlEditor(file.path, file.data.decode())
    before = editor.text
    apply(change, file, editor)
    return file.data if editor.text == before else editor.as_bytes()
