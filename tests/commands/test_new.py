"""`new`, with nobody to ask."""

import random
import tomllib
from pathlib import Path

import pytest
from commanding import made, monster
from hypothesis import given, settings
from hypothesis import strategies as st
from support import EXAMPLES, codes, hero, run, write

import sheetgen
from sheetgen.authoring import advancing, creating
from sheetgen.choices import KINDS
from sheetgen.games.choosing import Chance
from sheetgen.games.engine import Advance

CLASSES = [path.stem for path in sorted((EXAMPLES / "classes").glob("*.toml"))]
SYSTEMS = ["ladder", "brawn", str(EXAMPLES / "lantern" / "system.toml")]
NOTHING_SETTLED = Advance(None, (), None, None)


def new(*words, file="new.toml"):
    result = run("new", *words, "-o", file)
    assert (result.exit_code, result.stderr) == (0, "")
    return tomllib.loads(Path(file).read_text("utf-8"))


@pytest.mark.parametrize("name", CLASSES)
def test_random_heroes_of_every_rank_are_legal_and_stay_so_through_rank_up(name):
    for rank in range(1, 9):
        path = Path(f"{rank}.toml")
        keys = new("--random", "--class", name, "--rank", rank, "--seed", rank, file=path)
        assert (keys["class"].lower(), keys["rank"], keys["packs"]) == (name, rank, ["starter"])
        advancing.rank_up(path, NOTHING_SETTLED, Chance(rank))
        assert sheetgen.load(path).rank == rank + 1
    result = run("check", "--strict", ".")
    assert (result.exit_code, result.output) == (0, "")


class Reckless(Chance):
    """Takes any option at all, leaves some open, and types odd words where it may."""

    is_person = True
    WORDS = (
        *("Dual Weilding", "dual wielding", "Heavy Armor", "Shields", "Greedy", "Gredy", "Wings"),
        *("Ancient Knowledge", "Claws", "Smith", "smith", "Low-Light Vision", "{STRR} *x*", 'a"\\'),
    )

    def pick(self, what, options, *, free=False):
        names = [option.name for option in options]
        return self.random.choice(self.WORDS if free and self.random.random() < 0.5 else names)

    def offer(self, what, options, *, free=False):
        return self.pick(what, options, free=free) if self.random.random() < 0.85 else None


@pytest.mark.parametrize("seed", range(40))
def test_no_answers_make_an_illegal_hero(seed):
    request = creating.NewFileRequest(
        "new.toml", None, None, random.Random(seed).randint(1, 5), None, ()
    )
    path, _ = creating.hero(request, Reckless(seed))
    advancing.rank_up(path, NOTHING_SETTLED, Reckless(seed))
    assert set(codes(path)) <= {"unspent-budget", "unspent-choice", "clash"}


def test_random_heroes_are_sensible():
    heroes = [new("--seed", seed, "--class", "Mage", file=f"{seed}.toml") for seed in range(60)]
    for keys in heroes:
        faces = {stat: int(die[1:]) for stat, die in keys["stats"].items()}
        assert faces["PRE"] >= faces["STR"] and min(faces.values()) > 2
    assert len({keys["name"] for keys in heroes}) > 50


def test_no_random_hero_hates_their_own_race():
    races = [{"name": "Troll", "slot": False}]
    flaws = [{"name": f"Grudge {n}", "text": "You loathe every troll."} for n in range(99)]
    write("pack.toml", {"kind": "pack", "races": races, "flaws": flaws})
    heroes = [new("--seed", n, "--pack", "pack.toml", file=f"{n}.toml") for n in range(20)]
    grudges = {(k["race"] == "Troll", k["flaws"][0].startswith("Grudge")) for k in heroes}
    assert {(True, False), (False, True)} <= grudges
    assert (True, True) not in grudges


def test_a_druid_gains_the_bear_with_the_ability():
    for rank in (2, 3):
        new("--seed", 1, "--class", "Druid", "--rank", rank, file=f"{rank}.toml")
    assert [one.name for one in sheetgen.load("3.toml").companions] == ["Wolf", "Hawk", "Bear"]
    assert "Gained: Bear" in run("rank-up", "2.toml", "--gain", "hp").stdout


def test_a_seed_gives_one_hero_for_each_class():
    first = new("--random", "--seed", 7, "--class", "Mage", file="a.toml")
    assert new("--random", "--seed", 7, "--class", "MAGE", file="b.toml") == first
    assert new("--random", "--seed", 7, "--class", "Monk")["name"] != first["name"]


def test_the_file_is_commented_and_the_next_step_is_given():
    result = run("new", "--random", "--name", "Zoë O'Hara", "-o", "my heroes/")
    assert result.stdout.endswith("run: sheetgen build 'my heroes/zoe-ohara.toml'\n")
    assert "starter pack is unofficial" in Path("my heroes/zoe-ohara.toml").read_text("utf-8")


@pytest.mark.parametrize("system", SYSTEMS, ids=["ladder", "brawn", "lantern"])
@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_in_every_system_is_sound_and_prints(kind, system):
    new("--seed", 1, "--system", system, file="game/member.toml")
    game = [] if (kind, system) == ("system", "ladder") else ["--system", system]
    keys = new("--seed", 2, "--kind", kind, *game, file="game/new.toml")
    assert keys.get("kind", "hero") == kind
    assert run("check", "--strict", "game/new.toml").exit_code == 0
    assert run("build", "game/new.toml", "--format", "html").exit_code == 0


def test_a_new_system_and_a_new_pack_can_be_played():
    new("--kind", "system", file="game.toml")
    new("--kind", "pack", "--system", "game.toml", file="pack.toml")
    words = "--seed 1 --system game.toml --pack pack.toml --class warden --level 3"
    keys = new(*words.split(), file="heroes/a.toml")
    assert (keys["system"], keys["packs"], keys["level"]) == ("../game.toml", ["../pack.toml"], 3)
    new("--kind", "pack", file="ours.toml")
    assert new("--seed", 1, "--pack", "ours.toml", "--class", "Warden")["class"] == "Warden"


def test_a_pack_is_found_from_a_linked_folder():
    write("pack.toml", {"kind": "pack", "traits": ["Lucky"]})
    Path("far/away").mkdir(parents=True)
    Path("near").symlink_to("far/away")
    new("--seed", 1, "--pack", "pack.toml", file="near/a.toml")
    assert codes("near/a.toml") == []


def test_a_new_party_holds_the_heroes_beside_it():
    hero("b.toml"), hero("a.toml"), monster(), hero("bad.toml", rank=0)
    assert new("--kind", "party")["members"] == ["a.toml", "b.toml"]


@pytest.mark.parametrize("words", ["--random -o mine.toml", "-o mine", "--kind pack -o mine"])
def test_a_file_is_never_overwritten(words):
    write("mine.toml", "precious")
    result = run("new", *words.split())
    assert (result.exit_code, Path("mine.toml").read_text()) == (1, "precious")
    assert "error[overwrite]" in result.stderr


def test_a_name_that_is_taken_gets_a_number():
    write("ada.toml", "precious")
    assert run("new", "--random", "--name", "Ada").stdout.startswith("Wrote ada-2.toml\n")
    assert run("new", "--random", "--name", "../日本").stdout.startswith("Wrote hero.toml\n")


@settings(max_examples=30)
@given(st.lists(st.sampled_from([*"\"'\\#=[]{}$%é日🎲a", "$name", "'''", "x y"]), min_size=1))
def test_an_awkward_name_stays_text(pieces):
    name = "".join(pieces)
    for kind in ("hero", "monster"):
        Path("new.toml").unlink(missing_ok=True)
        assert new("--seed", 1, "--kind", kind, f"--name={name}")["name"] == name


def test_a_name_loses_what_cannot_print():
    assert new("--random", "--name", ' A"\nrank = 9\x07\uffff')["name"] == 'A" rank = 9'


@pytest.mark.parametrize(
    ("words", "status", "told"),
    [
        ([], 1, "add --random"),
        (["--random", "--class", "Mge"], 1, "Did you mean Mage?"),
        (["--random", "--system", "brwn"], 1, '"brawn"'),
        (["--random", "--system", "brawn", "--rank", "3"], 1, "no ranks"),
        (["--random", "--pack", "none.toml"], 1, "error[missing-file]"),
        (["--random", "-o", f"{__file__}/a.toml"], 1, "error[write]"),
        (["--random", "--rank", "0"], 2, "--rank"),
        (["--random", "--name", " "], 2, "--name"),
        (["--random", "--name", "x" * 301], 2, "--name"),
        (["--kind", "party", "--class", "Mage"], 2, "--class"),
    ],
)
def test_what_cannot_be_done_writes_nothing(words, status, told):
    result = run("new", *words)
    assert (result.exit_code, made(), list(Path().iterdir())) == (status, [], [])
    assert told in result.stderr
