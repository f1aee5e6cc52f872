"""The icon for a creature that names none."""

import re

_USUAL = {"npc": "cloak", "monster": "monster"}
_OF_CREATURES = """bandit bear boar crow cultist devil dire-wolf dragon giant goblin goblin-boss
guard hawk heron hound merchant noble ogre ooze orc peddler rat scarecrow sea-witch skeleton spider
spirit stag stone-golem troll wolf wyrm zombie"""
_ICON_FOR = {icon.replace("-", " "): icon for icon in _OF_CREATURES.split()} | {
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


def icon_for(name: str, kind: str) -> str:
    """By the last word of its name that says what it is: a Wolf Spider is a spider.

    A person is not known by name, since Captain Crow is no bird.
    """
    head = re.split(r",| of | in | with |\(", name.casefold())[0]
    words = re.findall(r"\w+", head) if kind == "monster" else []
    for end in range(len(words), 0, -1):
        for some in (" ".join(words[max(0, end - 2) : end]), words[end - 1]):
            if icon := _ICON_FOR.get(some) or _ICON_FOR.get(some.removesuffix("s")):
                return icon
    return _USUAL.get(kind, "")
