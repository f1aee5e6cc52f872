"""Values, written as TOML. Whatever a text holds, it stays text."""

from collections.abc import Iterable, Mapping

import tomlkit

_LONGEST_LINE = 96


def inline(value: object) -> str:
    """A value on one line."""
    if isinstance(value, Mapping):
        pairs = [f"{dotted([name])} = {inline(one)}" for name, one in value.items()]
        return f"{{ {', '.join(pairs)} }}" if pairs else "{}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(inline, value))}]"
    return str(tomlkit.item(value).as_string())


def with_room(value: object, indent: int = 0) -> str:
    """A value that may take several lines: a text that has them, or a long list."""
    if isinstance(value, str) and "\n" in value:
        lines = (inline(line)[1:-1] for line in value.split("\n"))
        return '"""\n' + "\n".join(lines) + '"""'
    if isinstance(value, list | tuple) and indent + len(inline(value)) > _LONGEST_LINE:
        return "[\n" + "".join(f"  {inline(item)},\n" for item in value) + "]"
    return inline(value)


def dotted(steps: Iterable[str | int]) -> str:
    """The keys of a key path, without its indexes."""
    return ".".join(tomlkit.key(step).as_string() for step in steps if isinstance(step, str))


def line(steps: Iterable[str | int], value: object) -> str:
    start = f"{dotted(steps)} = "
    return start + with_room(value, len(start))
