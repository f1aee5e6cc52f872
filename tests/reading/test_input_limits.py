"""Each limit: what is at it loads, and what is past it is refused by name."""

import pytest
from support import codes, hero, problems, write

import sheetgen


def with_line(line):
    path = hero()
    return write(path, f"# first\n{line}\n{path.read_text()}")


def of_size(size):
    return with_line("#" * (size - len(with_line("").read_bytes())))


def encounter(monsters):
    return write("f.toml", f'kind = "encounter"\nname = "F"\nmonsters = [{", ".join(monsters)}]')


def chain_of_files(kind, key, depth):
    for n in range(depth):
        write(f"{n}.toml", {"kind": kind, "name": f"N{n}", key: f"{n + 1}.toml"})
    write(f"{depth}.toml", {"kind": "npc" if kind == "party" else kind, "name": "Last"})
    return "0.toml"


def chain_of_bases(depth):
    variants = (f'{{ name = "M{n + 1}", base = "M{n}" }}' for n in range(depth))
    return encounter(['{ name = "M0" }', *variants])


def crowd(size):
    return encounter(
        f'{{ name = "M{n}", count = {min(200, size - n)} }}' for n in range(0, size, 200)
    )


def system(size):
    stats = ", ".join(f'"S{n}"' for n in range(size))
    return write("s.toml", f'kind = "system"\nname = "S"\nstats = [{stats}]')


LIMITS = {
    "file": (5_000_000, of_size),
    "text": (20_000, lambda n: with_line(f'notes = "{"x" * n}"')),
    "name": (300, lambda n: hero(name="x" * n)),
    "rank": (100, lambda n: hero(rank=n, rank_ups=["hp"] * (n - 1))),
    "count": (200, lambda n: encounter([f'{{ name = "Rat", count = {n} }}'])),
    "crowd": (5_000, crowd),
    "list": (5_000, lambda n: with_line(f"gear = {['Rope'] * n}")),
    "packs": (16, lambda n: chain_of_files("pack", "packs", n)),
    "parties": (16, lambda n: chain_of_files("party", "members", n)),
    "monster files": (16, lambda n: chain_of_files("monster", "file", n)),
    "bases": (16, chain_of_bases),
    "system": (1_000, system),
}


@pytest.mark.parametrize("name", LIMITS)
def test_a_limit(name):
    most, make = LIMITS[name]
    assert sheetgen.load(make(most)).name
    (problem,) = [one for one in problems(make(most + 1)) if one.level == "error"]
    assert "limit" in problem.message and problem.line
    assert ("5 MB" if name == "file" else f"{most:,}") in problem.message


@pytest.mark.parametrize(
    "line",
    [
        "gear = " + "[" * 50_000 + "]" * 50_000,
        "gear = " + "{a=" * 50_000,
        "a." * 50_000 + "a = 1",
        "gear = {" + '"a b".' * 50_000 + "a = 1}",
        "rank = " + "9" * 50_000,
        "rank = 0x" + "f" * 50_000,
        "notes = [0x" + "f" * 50_000 + "]",
        "rank = inf",
    ],
    ids=lambda line: line[:12],
)
def test_absurd_nesting_and_numbers_are_refused_at_their_line(line):
    (problem,) = problems(with_line(line))
    assert (problem.code in ("limit", "bad-value"), problem.line) == (True, 2)


def test_what_follows_an_overlong_list_is_still_located():
    path = with_line("gear = [" + "{ a = ['], #'] }, " * 5_010 + "] # ]\nrank = true")
    assert [(one.line, one.code) for one in problems(path)] == [(2, "limit"), (3, "bad-value")]


def test_variants_cannot_multiply_a_long_list_without_bound():
    write("mule.toml", f'kind = "monster"\nname = "Mule"\ngear = {["Sack"] * 5_000}')
    assert codes(encounter(['{ file = "mule.toml" }'] * 5_000)) == ["limit"]


def test_a_flood_of_errors_stops_at_a_hundred():
    assert len(codes(with_line("\n".join(f"key{n} = 1" for n in range(1_000))))) == 100


def test_an_error_at_the_end_of_a_large_file_has_its_line():
    entries = "".join(
        f'[[traits]]\nname = "T{n}"\ntext = "{"word " * 180}"\n' for n in range(5_000)
    )
    (problem,) = problems(write("p.toml", f'kind = "pack"\n{entries}equipped = 3'))
    assert (problem.line, problem.code) == (15_002, "bad-value")


def test_packs_that_all_include_each_other_are_each_read_once():
    for n in range(16):
        write(f"{n}.toml", {"kind": "pack", "packs": [f"{m}.toml" for m in range(n + 1, 16)]})
    assert len(sheetgen.load(hero(packs=["0.toml"])).packs) == 16
