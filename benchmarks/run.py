"""Times every command and the Python API, in floors, with peak memory. For Linux and macOS.

A floor is a fresh Python that imports WeasyPrint and writes a one-word PDF. It is measured again
beside each run, and each figure is the median of those ratios. Give words to run only the jobs
whose names hold them. Exits with 1 if a target is missed.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

SHEETGEN = str(Path(sys.executable).with_name("sheetgen"))
INPUTS = str(Path(__file__).resolve().with_name("inputs.py"))
EDITOR = str(Path(INPUTS).with_name("editor.py"))
FLOOR = "import weasyprint; weasyprint.HTML(string='word').write_pdf()"
HERO = "six/3.toml"
OTHER_GAMES = ("brawn/priest", "5e/wizard", "fate/hero", "blades/hero", "cairn/hero")
RAISES = "--raise STR --raise INT --raise FOR"
# Makes cffi fail to open the library, as on a machine that lacks it.
NO_SUBSET = """import cffi
opens = cffi.FFI.dlopen
cffi.FFI.dlopen = lambda ffi, name, *more: opens(ffi, name.replace("subset", "absent"), *more)
"""


class Run(NamedTuple):
    seconds: float
    megabytes: float = 0


class Case(NamedTuple):
    name: str
    run: Callable[[], Run]
    target: float = 0
    repeats: int = 7
    most_megabytes: float = 0


def timed(*command: str) -> Run:
    """A process's own time, or the one that it prints after "took"; and its largest process."""
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    if status:
        sys.exit(f"{command} failed")
    seconds = float(output.split()[-1]) if output.startswith("took") else seconds
    return Run(seconds, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))


def command(words: str) -> Callable[[], Run]:
    return partial(timed, SHEETGEN, *words.split())


def fresh(words: str) -> Callable[[], Run]:
    """For a command that will not overwrite its output, or that changes its input."""

    def run() -> Run:
        Path("new.toml").unlink(missing_ok=True)
        Path("up.toml").write_text(Path("examples/classes/monk.toml").read_text())
        return command(words)()

    return run


def api(call: str, *, again: bool = False) -> Callable[[], Run]:
    second = f"import time; t = time.perf_counter(); {call}; print('took', time.perf_counter() - t)"
    return partial(timed, sys.executable, "-c", f"import sheetgen; {call}; {second * again}")


def editor(job: str, file: str) -> Callable[[], Run]:
    return lambda: Run(timed(sys.executable, EDITOR, job, file).seconds)


def rebuild() -> Run:
    """From saving the file to hearing that its PDF is written."""
    words = [SHEETGEN, "build", HERO, "--watch"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        assert process.stdout
        written = (line for line in process.stdout if line.startswith(b"Wrote"))
        next(written)
        before = Path(HERO).read_text()
        time.sleep(0.4)
        start = time.perf_counter()
        Path(HERO).write_text(f'money = "12 silver"\n{before}')
        next(written)
        seconds = time.perf_counter() - start
        process.terminate()
    Path(HERO).write_text(before)
    return Run(seconds)


CASES = (
    Case("--help", command("--help"), 0.15),
    Case("check, one hero", command(f"check {HERO}"), 0.3),
    *(Case(f"check, {file}", command(f"check examples/{file}.toml"), 0.3) for file in OTHER_GAMES),
    Case("show, one hero", command(f"show {HERO}"), 0.4),
    Case("check, with a portrait", command("check examples/hero.toml"), 0.4),
    Case("one hero, sheet and cards", command(f"build {HERO}"), 1.4),
    Case("the same, no HarfBuzz-Subset", command(f"build {HERO}"), 2.2),
    Case("examples/hero.toml, with a portrait", command("build examples/hero.toml")),
    Case("a rank 4 hero", command("build examples/classes/mage.toml"), 1.6),
    Case("a 5e wizard with 18 spell cards", command("build examples/5e/wizard.toml"), 2),
    Case("a rebuild under --watch", rebuild, 0.25),
    Case("API: a second build", api(f"sheetgen.build('{HERO}')", again=True), 0.7),
    Case("editor: the first page", editor("first", HERO), 2.5, 3),
    Case("editor: the first page, among 200 files", editor("first", "crowd/0.toml"), 2.5, 3),
    Case("editor: a keystroke", editor("keystroke", HERO), 0.4, 3),
    Case("editor: a keystroke, among 200 files", editor("keystroke", "crowd/0.toml"), 0.4, 3),
    Case("editor: a keystroke, with a portrait", editor("keystroke", "examples/hero.toml"), 0.4, 3),
    Case("editor: a keystroke, 5e wizard", editor("keystroke", "examples/5e/wizard.toml"), 0.4, 3),
    Case("editor: a keystroke, encounter", editor("keystroke", "examples/encounter.toml"), 0.4, 3),
    Case("a party of six", command("build party.toml"), 3),
    Case("six monsters", command("build monsters.toml"), 1.2),
    Case("60 heroes, ranks 1 to 4", command("build sixty -o out/"), 16, 3, 300),
    Case("60 heroes, one PDF", command("build sixty -o out/all.pdf"), 0, 3, 300),
    Case("a bestiary of 30", command("build bestiary-30.toml"), 0, 3),
    Case("a bestiary of 300, CSV", command("build bestiary-300.csv --pack starter"), 11, 3, 400),
    Case("check, 5,000 monsters", command("check bestiary-5000.csv --pack starter"), 0, 3),
    Case("an encounter with loot and props", command("build examples/campaign/weir.toml"), 0, 3),
    Case("a letter", command("build examples/campaign/letter.toml")),
    Case("a whole campaign, one PDF", command("build examples/campaign -o out/all.pdf"), 0, 3),
    Case("one card", command("build examples/hero.toml --card Take_Heart")),
    Case("a fate hero", command("build examples/fate/hero.toml")),
    Case("a blades hero", command("build examples/blades/hero.toml")),
    Case("a cairn hero", command("build examples/cairn/hero.toml")),
    Case("a hero set tighter to save a page", command("build full.toml")),
    Case("examples/party.toml, duplex", command("build examples/party.toml --backs duplex")),
    Case("one hero, duplex", command(f"build {HERO} --backs duplex")),
    Case("one hero, fillable", command(f"build {HERO} --fillable --force")),
    Case("one hero, PNG", command(f"build {HERO} --format png -o out/")),
    Case("one hero, HTML", command(f"build {HERO} --format html")),
    Case("one hero, Greek and Vietnamese", command("build greek.toml")),
    Case("one hero, a 12-megapixel portrait", command("build photo.toml")),
    Case("one hero, 1,000 more words", command("build long-1.toml")),
    Case("one hero, 10,000 more words", command("build long-10.toml"), 0, 3),
    Case("a brawn hero", command("build examples/brawn/priest.toml")),
    Case("check, 60 heroes", command("check sixty")),
    Case("new --random", fresh("new --random --rank 4 -o new.toml")),
    Case("rank-up", fresh(f"rank-up up.toml --gain hp {RAISES} --learn Cook --elective Tailwind")),
    Case("blank", command("blank Mage")),
    Case("calibrate", command("calibrate")),
    Case("list", command("list abilities")),
    Case("schema", command("schema")),
    Case("templates", command("templates look")),
    Case("doctor", command("doctor")),
    Case("API: load", api(f"sheetgen.load('{HERO}')")),
    Case("API: a first build", api(f"sheetgen.build('{HERO}')")),
    Case("API: a party of six", api("sheetgen.build('party.toml')")),
    Case("API: 60 heroes", api("sheetgen.build('sixty', 'out/')"), 0, 3),
)  # fmt: skip


def measure(case: Case) -> bool:
    os.environ["PYTHONPATH"] = os.path.abspath("no-subset") if "no HarfBuzz" in case.name else ""
    if case.repeats > 3:
        case.run()  # compiles the bytecode
    pairs = [(timed(sys.executable, "-c", FLOOR), case.run()) for _ in range(case.repeats)]
    floors = statistics.median(run.seconds / floor.seconds for floor, run in pairs)
    seconds = statistics.median(run.seconds for _, run in pairs)
    megabytes = max(run.megabytes for _, run in pairs)
    is_met = floors <= (case.target or floors) and megabytes <= (case.most_megabytes or megabytes)
    cells = [case.name, f"{floors:.2f}", f"{case.target or ''}{' MISSED' * (not is_met)}"]
    print("|", " | ".join([*cells, f"{seconds:.2f}", f"{megabytes:.0f}" * bool(megabytes)]), "|")
    return is_met


def main() -> int:
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        # In a process of its own: a child's peak memory starts from its parent's.
        timed(sys.executable, INPUTS, folder)
        Path("no-subset").mkdir()
        Path("no-subset/sitecustomize.py").write_text(NO_SUBSET)
        floor = min(timed(sys.executable, "-c", FLOOR).seconds for _ in range(3))
        print(f"One floor is {floor:.2f} s.\n\n| Job | Floors | Target | Seconds | Peak MB |")
        print("|---|--:|--:|--:|--:|")
        wanted = [case for case in CASES if any(word in case.name for word in sys.argv[1:] or [""])]
        results = [measure(case) for case in wanted]
        command(f"build {HERO}")()
        size = Path(HERO).with_suffix(".pdf").stat().st_size / 1000
        print(f"\nOne hero's PDF is {size:.0f} kB; the target is 150.")
    return int(not all(results) or size > 150)


if __name__ == "__main__":
    sys.exit(main())
