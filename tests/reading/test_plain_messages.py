"""Mistakes, each of which gets one message that names its cause, at its line."""

import io
import os
import struct
import zlib
from pathlib import Path

import pytest
from PIL import Image
from PIL.ExifTags import Base
from support import codes, hero, problems, run, write

import sheetgen
from sheetgen.read import pictures

TOP = 'name = "Tamsin"\nclass = "Rogue"\nflaws = ["Greedy"]\nhooks = ["One Last Duty"]\n'
STATS = '[stats]\nSTR = "d4"\nDEX = "d10"\nINT = "d6"\nPRE = "d6"\nFOR = "d4"\n'


def only(path):
    (problem,) = problems(path)
    return problem


FIFTH_LINES = [
    ("player = “Sam”", "curly-quotes", "straight quotes"),
    ("player = ‘Sam’", "curly-quotes", "straight quotes"),
    ('player = "Sam”', "curly-quotes", "straight quotes"),
    ("gear = [“Rope”]", "curly-quotes", "straight quotes"),
    ("player = Sam Hill", "unquoted-text", '"Sam Hill"'),
    ("player = nancy", "unquoted-text", '"nancy"'),
    ("player = `Sam`", "unquoted-text", '"Sam"'),
    ("money = 5 crowns", "unquoted-text", '"5 crowns"'),
    ('gear = ["Rope", 10ft pole]', "unquoted-text", '"10ft pole"'),
    ("print = { fillable = True }", "syntax", "small letters"),
    ("```toml", "code-fence", "Delete this line"),
    ('name = "a = b"', "duplicate-key", "name is given twice"),
    ('flaws = [\n  "Shunned",\n]', "duplicate-key", "flaws is given twice"),
    ('hooks = """\nlong\n"""', "duplicate-key", "hooks is given twice"),
    ('armor = { name = "a", name = "b" }', "duplicate-key", "name is given twice"),
    ('NAME = "Tam"', "duplicate-key", "name is the same key"),
    (r'portrait = "art\tam.png"', "backslash", "art/hero.png"),
    (r'portrait = "C:\Users\tam.png"', "backslash", "art/hero.png"),
    (r'packs = ["..\house.toml"]', "backslash", "single quotes"),
    (r'companions = [{ base = "pets\newt.toml" }]', "backslash", "single quotes"),
    ('player = "Sam', "syntax", "closing quote"),
    ('notes = """Sam', "syntax", "closing quote"),
    ("player = 'O'Neil'", "syntax", "apostrophe"),
    ('gear = ["a" "b"]', "syntax", "comma"),
    ("rank = 1,", "syntax", "comma"),
    ("player =", "syntax", "value is missing"),
    ("player: Sam", "syntax", 'key = "value"'),
    ("magic items = []", "syntax", "magic_items"),
    ("rank\u00a0= 1", "syntax", "no-break space"),
    ("overrides = { HP = –1 }", "syntax", "long dash"),
    ("rank = ２", "syntax", "full-width 2"),
    ("[print", "syntax", "not closed"),
    ('wepons = ["Rapier"]', "unknown-key", "weapons"),
    ("rank = true", "bad-value", "whole number"),
    ("rank = 1.5", "bad-value", "whole number"),
    ("money = 2020-02-02", "bad-value", "text in quotes"),
    (r'notes = "\u0007"', "bad-character", "U+0007"),
    ('kind = "hreo"', "bad-value", "Did you mean hero?"),
    ("format = 2", "newer-format", "Upgrade"),
    ('race = "Elff"', "unknown-race", "Did you mean Elf?"),
    ('weapons = ["Dagger"]', "unknown-weapon", "Knife"),
    ('traits = ["Dual Weilding"]', "near-miss", "Dual Wielding"),
    ("gear = { name = true }", "bad-value", "text in quotes"),
    ('gear = [{ text = "Heavy" }]', "missing-key", "no name"),
    ('gear = [{ name = "Belt", modifiers = { SRT = 1 } }]', "unknown-value", "STR"),
    ('notes = "Roll {SRT}."', "bad-placeholder", "{STR}"),
    ('notes = "Roll {Defence}."', "bad-placeholder", "{Defense}"),
    ('packs = ["startr"]', "bad-path", '"starter"'),
    ('packs = ["house.toml"]', "missing-file", "house.toml"),
    (f'packs = ["{"x" * 400}"]', "bad-path", "TOML"),
    ('system = "brwn"', "bad-path", '"brawn"'),
    ('portrait = "tam.png"', "missing-file", "tam.png"),
    ('portrait = "."', "not-a-file", "folder"),
    ('portrait = "https://example.invalid/a.png"', "bad-path", "never addresses"),
    ('companions = [{ base = "https://example.invalid/a.toml" }]', "bad-path", "never addresses"),
    ('print = { output = "x.pdf" }', "unknown-key", "output"),
    ('print = { templates = "mine" }', "unknown-key", "templates"),
]


@pytest.mark.parametrize("ending", ["\n", "\r\n"], ids=["lf", "crlf"])
@pytest.mark.parametrize(("line", "code", "words"), FIFTH_LINES, ids=lambda text: text[:40])
def test_a_mistake_on_the_fifth_line(line, code, words, ending):
    problem = only(write("h.toml", f"{TOP}{line}\n{STATS}".replace("\n", ending)))
    assert (problem.file, problem.line, problem.code) == ("h.toml", 5, code)
    assert words in f"{problem.message} {problem.fix}"


def test_a_list_left_open():
    problem = only(write("h.toml", f'{TOP}gear = ["Rope",\nplayer = "Sam"\n{STATS}'))
    assert (problem.line, "not closed" in problem.message) == (6, True)


@pytest.mark.parametrize(
    "header", ["", "[overrides]\n", "[print]\n", '[[abilities]]\nname = "Feint"\n']
)
def test_a_key_below_a_header_is_told_where_to_go(header):
    text = f'{TOP.replace("hooks", "# hooks")}{STATS}{header}hooks = ["One Last Duty"]'
    problem = only(write("h.toml", text))
    assert (problem.code, problem.line) == ("misplaced-key", text.count("\n") + 1)
    assert (header or "[stats]").split()[0] in problem.message
    assert "top of the file" in problem.fix


@pytest.mark.parametrize(
    ("content", "line", "code", "words"),
    [
        *[(TOP.encode(name), 1, "encoding", "UTF-16") for name in ("utf-16", "utf-16-be")],
        (f'{TOP}player = "Zoë"'.encode("cp1252"), 5, "encoding", "code page"),
        (b"", 1, "empty-file", "empty"),
        (b"\xef\xbb\xbf\n# later\n", 1, "empty-file", "empty"),
        (b"%PDF-1.7\n\xff", 1, "not-toml", "a PDF"),
        (b"PK\x03\x04\0\0", 1, "not-toml", "word processor"),
        (b"\xd0\xcf\x11\xe0\xa1", 1, "not-toml", "word processor"),
        (b"{\\rtf1 name}", 1, "not-toml", "rich-text"),
        (b"\x89PNG\r\n", 1, "not-toml", "picture"),
        (b'name = "Us"\nmembers = []', 2, "wrong-kind", "no kind"),
    ],
)
def test_a_file_that_is_not_what_it_should_be(content, line, code, words):
    problem = only(write("h.toml", content))
    assert (problem.file, problem.line, problem.code) == ("h.toml", line, code)
    assert words in problem.message


def test_all_problems_come_at_once_as_a_compiler_gives_them():
    text = TOP.replace("Rogue", "Rouge") + "rank = true\n" + STATS.replace("d10", "d7")
    result = run("check", write("h.toml", text))
    assert (result.exit_code, result.stdout) == (1, "")
    assert [one.line for one in problems("h.toml")] == [2, 5, 8]
    assert result.stderr.splitlines()[-4:] == [
        "h.toml:8:7: error[bad-die]: D7 is not a die in this game",
        '    8 | DEX = "d7"',
        "      |       ^^^^",
        "    Use D6 or D8.",
    ]


def test_a_near_miss_that_changes_no_number_is_a_warning_and_fails_only_strictly():
    path = hero(flaws=["Greeedy"])
    assert [(one.level, one.code) for one in sheetgen.load(path).warnings] == [
        ("warning", "near-miss")
    ]
    assert [run("check", *strict, path).exit_code for strict in ([], ["--strict"])] == [0, 1]


def test_a_placeholder_is_located_within_a_long_text():
    problem = only(write("h.toml", f'{TOP}notes = """\none\ntwo {{DEXX}}\n"""\n{STATS}'))
    assert (problem.line, problem.column, problem.width) == (7, 5, 6)


def test_a_message_is_short_and_cannot_steer_the_terminal():
    text = str(only(write("h.toml", f'{TOP}"\\u001b[2J{"x" * 50_000}" = 1\n{STATS}')))
    assert "\x1b" not in text and len(text) < 2_000


@pytest.mark.parametrize("colour", ["red; background: url(x)", "#12345", "</style>"])
def test_a_colour_is_only_a_colour(colour):
    assert codes(hero(cls={"name": "Rogue", "accent": colour})) == ["bad-value"]


def test_an_emblem_is_a_name_and_never_a_path():
    write("secret.svg", "<svg/>")
    assert codes(hero(cls={"name": "Rogue", "emblem": os.path.abspath("secret")})) == [
        "unknown-emblem"
    ]


def encoded(kind):
    data = io.BytesIO()
    Image.effect_noise((64, 64), 50).convert("RGB").save(data, kind)
    return data.getvalue()


def png_claiming(width, height):
    data = encoded("PNG")
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_picture_must_be_whole(kind):
    path = hero(portrait="face.jpg")
    write("face.jpg", encoded(kind))
    assert codes(path) == []
    write("face.jpg", encoded(kind)[:900])
    assert (only(path).code, only(path).line) == ("bad-picture", 5)


@pytest.mark.parametrize(
    ("mode", "kind"),
    [*((mode, "PNG") for mode in ("1", "L", "LA", "P", "I;16", "RGBA")), ("CMYK", "JPEG")],
)
def test_a_picture_of_any_depth_is_decoded_onto_white(mode, kind):
    Image.new(mode, (8, 8)).save("face.img", kind)
    portrait = sheetgen.load(hero(portrait="face.img")).definition.portrait
    is_blank = mode in ("LA", "RGBA", "CMYK")
    assert pictures.decode(portrait).getpixel((0, 0)) == (255 * is_blank,) * 3


def test_damage_to_a_cameras_notes_is_survived_or_reported():
    notes, path = Image.Exif(), hero(portrait="face.jpg")
    notes.update({Base.Orientation: 6, Base.ImageDescription: "Tamsin", Base.XResolution: 72})
    Image.new("RGB", (8, 8)).save("face.jpg", exif=notes)
    whole, outcomes = Path("face.jpg").read_bytes(), set()
    for at in range(40, 80):
        for byte in (2, 5, 40):
            write("face.jpg", whole[:at] + bytes([byte]) + whole[at + 1 :])
            outcomes.add(tuple(codes(path)))
    assert {()} <= outcomes <= {(), ("bad-picture",)}


@pytest.mark.parametrize("content", ["", "private words", "<svg/>", "%PDF-1.7"])
def test_nothing_but_a_picture_is_a_portrait(content):
    write("face.png", content)
    assert codes(hero(portrait="face.png")) == ["bad-picture"]


@pytest.mark.parametrize("size", [(10_000, 6_001), (100_000, 100_000)])
def test_a_huge_picture_is_refused_by_its_header(size):
    write("face.png", png_claiming(*size))
    problem = only(hero(portrait="face.png"))
    assert (problem.code, problem.line, "60 megapixels" in problem.message) == ("limit", 5, True)
