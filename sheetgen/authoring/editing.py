"""The one way to change a user's file. All that a change does not touch stays as it was typed.

Each change is made twice: to the file's values, and to its text, by splices. The text must then
parse to those values, so no change can drop a key or harm another.
"""

from collections.abc import Mapping
from copy import deepcopy
from pathlib import Path
from typing import Any, Self

from sheetgen.authoring import toml_text
from sheetgen.authoring.splicing import Splice, TomlText, inserting, spliced
from sheetgen.names import match
from sheetgen.problems import KeyPath, ProblemError, Spot, fail
from sheetgen.read.source import TomlSource, read_text

_BOM = "\ufeff"


def _has(holder: object, step: str | int) -> bool:
    if isinstance(holder, list):
        return isinstance(step, int) and 0 <= step < len(holder)
    return isinstance(holder, dict) and step in holder


def value_at(data: Any, path: KeyPath) -> Any:
    """None, if there is none."""
    for step in path:
        data = data[step] if _has(data, step) else None
    return data


def _plain(value: object) -> object:
    """As a parser would give it back."""
    if isinstance(value, Mapping):
        return {name: _plain(one) for name, one in value.items()}
    return list(map(_plain, value)) if isinstance(value, list | tuple) else value


def _comparable(value: object) -> object:
    """To Python, true is 1, and nan is not itself."""
    if isinstance(value, dict):
        return {name: _comparable(one) for name, one in value.items()}
    return list(map(_comparable, value)) if isinstance(value, list) else repr(value)


class TomlEditor:
    """A key may be given in any spelling. `short_key` is what a lone value stands for."""

    def __init__(self, path: Path, text: str) -> None:
        self._mark = _BOM if text.startswith(_BOM) else ""
        self._line_end = "\r\n" if "\r\n" in text else "\n"
        self.source = TomlSource(path, text.removeprefix(_BOM).removesuffix(self._line_end) + "\n")
        self._text = TomlText(self.source.text)

    @classmethod
    def open(cls, path: Path) -> Self:
        read_text(path)  # which refuses whatever is not text
        return cls(path, path.read_bytes().decode())

    @property
    def text(self) -> str:
        return self.source.text

    def as_bytes(self) -> bytes:
        """With the byte-order mark and the line ends that it came with."""
        return (self._mark + self.text.replace("\n", self._line_end)).encode()

    def get(self, path: KeyPath) -> object:
        return value_at(self.source.data, self.as_typed(path))

    def set(self, path: KeyPath, value: object, short_key: str = "name", above: str = "") -> None:
        """Any missing tables are made. `above` is lines to put above a new key, as a comment."""
        path, value = self.as_typed(path), _plain(value)
        old, holder = self.get(path), self.get(path[:-1])
        if _comparable(old) == _comparable(value):
            return
        if old is not None:
            self._replace(path, old, value, short_key)
        elif isinstance(path[-1], int):
            self.add(path[:-1], value, short_key)
        elif isinstance(holder, dict):
            self._change(self._new_key(path, value, above), path, value)
        elif holder is None:
            self.set(path[:-1], {path[-1]: value}, short_key)
        else:
            self.set(path[:-1], {short_key: holder, path[-1]: value})

    def add(
        self, path: KeyPath, item: object, short_key: str = "name", index: int | None = None
    ) -> None:
        """Add to a list: at its end, or before the item that is now at `index`."""
        path, item = self.as_typed(path), _plain(item)
        if self.get(path) is None:
            self.set(path, [item])
            return
        items = self._as_list(path)
        index = len(items) if index is None else min(index, len(items))
        whole = self._text.at(path)
        if whole is None:
            item = item if isinstance(item, dict) else {short_key: item}
            splices = self._new_table(path, index, item)
        elif not items:
            splices = [inserting(whole.span.value_start + 1, toml_text.inline(item))]
        elif index < len(items):
            splices = self._text.before(self._text.typed_in(path)[index], toml_text.inline(item))
        else:
            splices = self._text.after(self._text.typed_in(path)[-1], toml_text.inline(item))
        self._change(splices, path, [*items[:index], item, *items[index:]])

    def remove(self, path: KeyPath, *, keeps_comments: bool = False) -> None:
        """A table or a list that is left empty stays, since an empty list means none."""
        is_first_item, path = path[-1] == 0, self.as_typed(path)
        if self.get(path) is None:
            return
        if is_first_item and path[-1] != 0:
            self.set(path, [])  # a lone value stood for the list
            return
        holder = deepcopy(value_at(self.source.data, path[:-1]))
        del holder[path[-1]]
        if not holder and len(path) > 1 and self._text.at(path[:-1]) is None:
            self._write_again(path[:-1], holder)
        else:
            self._change_to(self._without(path, keeps_comments=keeps_comments), path[:-1], holder)

    def move(self, path: KeyPath, index: int) -> None:
        """Move an item of a list, with its comments, so that it comes to stand at `index`."""
        path = self.as_typed(path)
        items, old = self.get(path[:-1]), path[-1]
        if not (isinstance(items, list) and isinstance(old, int) and _has(items, old)):
            return
        index = min(max(index, 0), len(items) - 1)
        way = 1 if index > old else -1
        for number in range(old, index, way):
            self._swap(path[:-1], min(number, number + way))

    def as_typed(self, path: KeyPath) -> KeyPath:
        """In the file's own spelling. Where one value stands for a list, it needs no index."""
        typed: KeyPath = ()
        for step in path:
            holder = value_at(self.source.data, typed)
            if isinstance(step, str) and isinstance(holder, dict) and step not in holder:
                step = match(step, holder) or step
            if step != 0 or holder is None or isinstance(holder, list):
                typed = (*typed, step)
        return typed

    def _change(self, splices: list[Splice], path: KeyPath, value: object) -> None:
        self._change_to(spliced(self.text, splices), path, value)

    def _change_to(self, text: str, path: KeyPath, value: object) -> None:
        """Take a new text, if all that differs is that `path` now holds `value`."""
        expected = {"": deepcopy(self.source.data)}
        *holder, last = ("", *path)
        value_at(expected, tuple(holder))[last] = value
        try:
            source = TomlSource(self.source.path, text)
        except ProblemError:
            source = self.source
        if _comparable(source.data) != _comparable(expected[""]):
            message = "this cannot be changed without harm to the rest of the file"
            where = Spot(str(self.source.path), key_path=path)
            fail(where, "not-changed", message, "Change it in a text editor.")
        self.source, self._text = source, TomlText(source.text)

    def _replace(self, path: KeyPath, old: object, new: object, short_key: str) -> None:
        whole = self._text.at(path)
        if whole and whole.span.is_header and isinstance(path[-1], int):
            new = new if isinstance(new, dict) else {short_key: new}
        if isinstance(old, dict) and isinstance(new, dict):
            for name in [name for name in old if name not in new]:
                self.remove((*path, name))
            for name, value in new.items():
                self.set((*path, name), value)
        elif whole and not whole.span.is_header:
            write = toml_text.inline if whole.is_in_brackets else toml_text.with_room
            splice = Splice(whole.span.value_start, whole.span.value_end, write(new))
            self._change([splice], path, new)
        else:
            self._write_again(path, new)

    def _without(self, path: KeyPath, *, keeps_comments: bool = False) -> str:
        """The text without the statements that give a value."""
        text = self._text
        for _ in text.under(path):
            cuts = text.cutting(text.under(path)[-1], keeps_comment=keeps_comments)
            text = TomlText(spliced(text.text, cuts))
        return text.text

    def _write_again(self, path: KeyPath, value: object) -> None:
        """As one `key = value`, in place of headers or dotted keys."""
        rest = TomlEditor(self.source.path, self._without(path, keeps_comments=True))
        rest.set(path, value)
        self._change_to(rest.text, path, value)

    def _new_key(self, path: KeyPath, value: object, above: str) -> list[Splice]:
        text, table = self._text, path[:-1]
        whole = text.at(table)
        if table and whole is None:
            return self._new_key_of_implied_table(path, value)
        last = next(reversed(text.typed_in(table)), None)
        if whole and not whole.span.is_header:
            pair = toml_text.inline({path[-1]: value})[2:-2]
            if last:
                return text.after(last, pair)
            return [inserting(whole.span.value_start + 1, f" {pair} ")]
        lines = above + toml_text.line(path[-1:], value)
        if earlier := last or whole:
            return text.after(earlier, lines)
        if text.statements:  # the file's own keys go above its first [header]
            return [inserting(text.comments_start(text.statements[0]), f"{lines}\n\n")]
        return [inserting(len(self.text), f"{lines}\n")]

    def _new_key_of_implied_table(self, path: KeyPath, value: object) -> list[Splice]:
        """Such a table is given only by dotted keys, or only by the headers of tables in it."""
        text, table = self._text, path[:-1]
        parts = text.under(table)
        dotted = [one for one in parts if not one.span.is_header and len(one.table) < len(table)]
        if dotted:
            key = toml_text.dotted(path[len(dotted[-1].table) :])
            return text.after(dotted[-1], f"{key} = {toml_text.inline(value)}")
        lines = f"[{toml_text.dotted(table)}]\n{toml_text.line(path[-1:], value)}\n\n"
        return [inserting(text.comments_start(parts[0]), lines)]

    def _as_list(self, path: KeyPath) -> list[object]:
        """A lone value or a lone [table] becomes the first item of a list."""
        old, whole = self.get(path), self._text.at(path)
        if isinstance(old, list):
            return old
        if whole and (not whole.span.is_header or whole == self._text.under(path)[0]):
            start, end = whole.span.value_start, whole.span.value_end
            self._change([inserting(start, "["), inserting(end, "]")], path, [old])
        else:
            self._write_again(path, [old])
        return [old]

    def _new_table(self, path: KeyPath, index: int, table: dict[str, object]) -> list[Splice]:
        """Under a [[header]] of its own."""
        text = self._text
        first = text.under(path)[0].span
        lines = [self.text[first.key_start : first.key_end]]
        lines += [toml_text.line([name], value) for name, value in table.items()]
        block = "\n".join(lines) + "\n"
        if following := text.at((*path, index)):
            return [inserting(text.comments_start(following), f"{block}\n")]
        return [inserting(text.line_end(text.under(path)[-1]), f"\n{block}")]

    def _swap(self, path: KeyPath, index: int) -> None:
        """Exchange an item of a list with the next."""
        items = list(value_at(self.source.data, path))
        items[index : index + 2] = items[index + 1], items[index]
        self._change_to(self._text.with_items_swapped(path, index), path, items)
