"""A fix is written for someone at a file. This words it for someone at a form."""

import re
from collections.abc import Callable

from sheetgen.names import series
from sheetgen.schema.quantities import as_heading

type LabelOf = Callable[[str], str]
"""From a key's name to what its field is called."""

_QUOTED = r'"[^"]*"'
_PAIR = re.compile(rf"\b(\w+) = ({_QUOTED}|\[[^\]]*\]|-?\d+(?:\.\d+)?|true|false|N)")
_ENTRY = re.compile(rf"\{{ name = {_QUOTED}, ([^{{}}]+) \}}")
_AS_TYPED_OR_PAIR = re.compile(rf"{_PAIR.pattern}|\{{[^{{}}]*\}}")
_HEADER = re.compile(r"\[(stats|overrides)\]")
_FLAGS = {"true": "a tick", "false": "no tick"}

_FOR_A_TERMINAL = r"(?:[^.`]|\.(?=\w))*`sheetgen [^`]*`[^.]*\.?"
_REWORDINGS = {
    _FOR_A_TERMINAL: "",
    r" Add it, as \w+ = …": "",
    r"(?m)^To define your own, write a table.*": "",
    r"^Under \[stats\], add.*": "",
    r" at (?:the|its) top(?=[,.])": "",
    r"^Move it to the top of the file": "In the Text tab, move it to the top of the file",
    r"write a list: \[.*\]": "add each by itself",
    r"keep it as your own by writing \{.*\}": "add it again with “Write your own”",
    r"such as \w+ = \[?\"([^\"]+)\"\]?": r"such as \1",
    r", as (?:in )?(?=\w+ = |\{ name = )": ", such as ",
}


def usual_label(name: str) -> str:
    """For a key that has none. Two letters are initials."""
    return name.upper() if len(name) == 2 else as_heading(name)


def without_headers(words: str, label_of: LabelOf) -> str:
    return _HEADER.sub(lambda found: f"“{label_of(found[1])}”", words)


def _in_its_field(found: re.Match[str], label_of: LabelOf) -> str:
    """A table that is no entry, such as a modifier's, is typed into its field as it stands."""
    name, value = found.groups()
    if name is None:
        return found[0]
    if value == "N":
        return f"the number in “{label_of(name)}”, under “More things”"
    words = _FLAGS.get(value) or value.strip("[]").replace('"', "").replace("…", "something")
    return f"{words or 'nothing'} in “{label_of(name)}”"


def _keys_of_entry(found: re.Match[str]) -> str:
    return series([pair[0] for pair in _PAIR.finditer(found[1])] or [found[1]], "and")


def without_toml(fix: str, label_of: LabelOf) -> str:
    for pattern, words in _REWORDINGS.items():
        fix = re.sub(pattern, words, fix)
    fix, entries = _ENTRY.subn(_keys_of_entry, fix)
    fix = _AS_TYPED_OR_PAIR.sub(lambda found: _in_its_field(found, label_of), fix)
    fix = without_headers(fix, label_of).strip()
    return f"Press Edit on its row. {fix}" if entries else fix
