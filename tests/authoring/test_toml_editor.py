"""The editor of users' files, against the same changes made to plain values."""

import re
from pathlib import Path

import pytest
import tomli
from hypothesis import given, settings
from hypothesis import strategies as st

from sheetgen.authoring.draft import Draft
from sheetgen.authoring.editing import TomlEditor

FILE = """# opening
name = 'Wren'   # single quotes
rank=3
looks.hair = "red"
looks.eyes.left = "blue"
gear = [
  # what she climbs with
  "Rope",  # fifty feet
  { name = "Torch", count = 3 },
  "Chalk"
]
flaws = ["Greedy", "Proud",]
empty = []
box = { a = 1, b.c = [1, [2, 3]], d = {} }
odd = [ 1
  , 2 # two
  , 3 ]
notes = \"""
# not a comment
[not.a.header]\"""

# her dice
[stats]
  STR = "d4"
  "Hit Points" = 0x10

# the first
[[weapons]]
name = "Knife"
[weapons.modifiers]
STR = 1

[deep.er.still]
on = true

[[weapons]]  # the second
name = "Bow"
[[weapons.grips]]
tag = "a"
[[weapons.grips]]
tag = "b"

[print]

[weapons.extra]
late = 1
"""

KEYS = st.sampled_from(["x", "new key", "é.#", "name"])
TEXTS = st.text("a \"'\\\n\t\r#=[]{},é\x7f\x00", max_size=8) | st.just('a"""\n"')
VALUES = st.recursive(
    TEXTS | st.integers(-5, 5) | st.booleans() | st.just(1.5),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=2),
    max_leaves=4,
)


def editor(text):
    return TomlEditor(Path("hero.toml"), text)


def holders(value, path=()):
    if isinstance(value, dict | list):
        yield path, value
        for step in value if isinstance(value, dict) else range(len(value)):
            yield from holders(value[step], (*path, step))


@settings(max_examples=300)
@given(st.data())
def test_any_changes_give_the_values_that_were_asked_for(data):
    file, model = editor(FILE), tomli.loads(FILE)
    for _ in range(data.draw(st.integers(1, 6))):
        path, holder = data.draw(st.sampled_from(list(holders(model))))
        steps = list(holder) if isinstance(holder, dict) else list(range(len(holder)))
        action = data.draw(st.sampled_from(["add", "set", "remove", "move"] if steps else ["add"]))
        step = data.draw(st.sampled_from(steps)) if steps else None
        value = data.draw(VALUES)
        if isinstance(holder, list) and path[-1] in ("weapons", "grips"):
            value = {"name": value}
        if action == "set":
            file.set((*path, step), value)
            holder[step] = value
        elif action == "remove":
            file.remove((*path, step))
            del holder[step]
        elif isinstance(holder, dict):
            key = data.draw(KEYS)
            file.set((*path, key), value)
            holder[key] = value
        elif action == "add":
            index = data.draw(st.integers(0, len(holder)))
            file.add(path, value, index=index)
            holder.insert(index, value)
        else:
            index = data.draw(st.sampled_from(steps))
            file.move((*path, step), index)
            holder.insert(index, holder.pop(step))
        assert tomli.loads(file.text) == model


def changed_lines(before, after):
    old, new = before.splitlines(), after.splitlines()
    return [line for line in old if line not in new], [line for line in new if line not in old]


@pytest.mark.parametrize(
    ("change", "gone", "come"),
    [
        (
            ("set", ("NAME",), "Ada"),
            "name = 'Wren'   # single quotes",
            'name = "Ada"   # single quotes',
        ),
        (("set", ("stats", "hit_points"), 5), '  "Hit Points" = 0x10', '  "Hit Points" = 5'),
        (("set", ("stats", "DEX"), "d6"), None, '  DEX = "d6"'),
        (("set", ("looks", "nose"), "long"), None, 'looks.nose = "long"'),
        (
            ("set", ("gear", 0, "count"), 2),
            '  "Rope",  # fifty feet',
            '  { name = "Rope", count = 2 },  # fifty feet',
        ),
        (("set", ("rank",), 3), None, None),
        (("remove", ("gear", 1)), '  { name = "Torch", count = 3 },', None),
        (("remove", ("flaws", 0)), 'flaws = ["Greedy", "Proud",]', 'flaws = ["Proud",]'),
        (("remove", ("nothing", "here")), None, None),
        (("add", ("empty",), "a"), "empty = []", 'empty = ["a"]'),
        (("add", ("rank",), 4), "rank=3", "rank=[3, 4]"),
        (("add", ("weapons",), "Axe"), None, 'name = "Axe"'),
        (("move", ("weapons", 0), 1), None, None),
    ],
)
def test_a_change_touches_only_its_own_line(change, gone, come):
    file = editor(FILE)
    getattr(file, change[0])(*change[1:])
    assert changed_lines(FILE, file.text) == ([gone] if gone else [], [come] if come else [])


def test_comments_move_with_their_items():
    file = editor(FILE)
    file.move(("gear", 0), 2)
    assert '  "Chalk",\n  # what she climbs with\n  "Rope",  # fifty feet\n]' in file.text
    file.move(("weapons", 1), 0)
    assert re.search(
        r'(?s)the second\nname = "Bow".*# the first\n\[\[weapons]]\nname = "K', file.text
    )


def test_the_last_item_leaves_an_empty_list_which_means_none():
    file = editor('name = "Imp"\narmor = "Hide"\n\n[[weapons]]\nname = "Claws"\n')
    file.remove(("weapons", 0))
    file.remove(("armor", 0))
    assert file.text == 'name = "Imp"\narmor = []\nweapons = []\n'


def test_a_byte_order_mark_and_line_ends_are_kept():
    file = editor('\ufeffname = "A"\r\n')
    file.set(("notes",), "one\ntwo")
    assert file.as_bytes() == '\ufeffname = "A"\r\nnotes = """\r\none\r\ntwo"""\r\n'.encode()


def test_a_draft_writes_keys_that_it_has_no_place_for():
    draft = Draft(Path("hero.toml"), [{"name": "Who."}], spells=["Spark"], name="Ada", gold=0)
    draft.stats = {"Hit Points": 3}
    assert tomli.loads(draft.text()) == draft.keys | {"stats": draft.stats}
