"""The icon for a creature that names none."""

import re

_USUAL = {"npc": "cloak", "monster": "monster"}
_PEOPLES = ("bandit", "cultist", "goblin", "ogre", "orc", "skeleton", "troll", "zombie")
_OTHERS = """bear boar crow devil dire-wolf dragon giant goblin-boss guard hawk heron hound merchant
noble ooze peddler rat scarecrow sea-witch spider spirit stag stone-golem wolf wyrm"""
_ICON_FOR = {icon.replace("-", " "): icon for icon in (*_PEOPLES, *_OTHERS.split())} | {
    "dog": "hound",
    "drake": "wyrm",
    "ghost": "spirit",
    "golem": "stone-golem",
    "hag": "sea-witch",
    "imp": "devil",
    "raven": "crow",
    "slime": "ooze",
    "wolves": "wolf",
}


def icon_in(name: str) -> str:
    """By its last word, or by a people: a Giant Spider is a spider, and an Orc Chief an orc."""
    words = re.findall(r"\w+", re.split(r",| of | in | with |\(", name.casefold())[0])
    peoples = (word for word in words if word in _PEOPLES)
    for some in (" ".join(words[-2:]), *words[-1:], *peoples):
        if icon := _ICON_FOR.get(some) or _ICON_FOR.get(some.removesuffix("s")):
            return icon
    return ""


def icon_for(name: str, kind: str) -> str:
    """A person is not known by name, since Captain Crow is no bird."""
    return (icon_in(name) if kind == "monster" else "") or _USUAL.get(kind, "")
