"""Which files a build writes, and what goes into each."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from sheetgen.choices import FORMATS, PARTS
from sheetgen.names import series
from sheetgen.output.seals import origin_mark
from sheetgen.problems import Problem, Spot, fail
from sheetgen.rules.creature import Creature, Document
from sheetgen.schema.options import Options


class Destination(NamedTuple):
    """What `-o` means: one file for everything, or a folder, or neither."""

    file: Path | None = None
    folder: Path | None = None


class Printout(NamedTuple):
    """A document to print. `creatures` are those whose own sheets and cards it prints."""

    source: Path
    document: Document
    options: Options
    creatures: Sequence[Creature]
    concealed: frozenset[Creature] = frozenset()  # by some other file, from the players
    variant: str = ""  # for its file's name, if only some of it is printed


class Target(NamedTuple):
    path: Path
    items: Sequence[Printout]
    format: str
    is_named: bool = False  # the user gave its name, with -o

    @property
    def is_form(self) -> bool:
        return self.format == "pdf" and any(one.options.fillable for one in self.items)

    @property
    def origin(self) -> bytes:
        return origin_mark("" if self.is_named else self.items[0].source.name)


def has_closing_slash(output: str | os.PathLike[str]) -> bool:
    return os.fspath(output).endswith(("/", os.sep))


def destination(output: str | os.PathLike[str] | None, flags: Options) -> Destination:
    if output is None:
        return Destination()
    path = Path(output)
    kind = path.suffix.lower()[1:]
    if has_closing_slash(output) or not kind or (os.path.isdir(path) and kind not in FORMATS):
        return Destination(folder=path)
    if kind not in FORMATS:
        message = (
            f"{path} cannot be the output: its name must end in {series(f'.{f}' for f in FORMATS)}"
        )
        fail(Spot(), "bad-output", message, f"For a folder, write {path}/")
    if flags.given("format") and flags.format != kind:
        fail(Spot(), "bad-output", f"{path} is not a name for --format {flags.format}")
    return Destination(file=path)


def item(source: Path, document: Document, flags: Options) -> Printout:
    return Printout(source, document, document.file.print.merged(flags), document.subjects)


def _name(one: Printout) -> str:
    """A part or a variant has a name of its own, so that it never replaces the whole."""
    options = one.options
    marks = [part for part in PARTS if part in options.only]
    is_its_whole = "sheet" in marks and set(marks) == set(one.document.file.print.only)
    if is_its_whole or one.variant.startswith("card-"):
        marks = []
    if options.players:
        marks = ["players"] if marks == ["sheet"] else ["players", *marks]
    marks += [one.variant] if one.variant else []
    if options.fillable and options.format == "pdf":
        marks.append("fillable")
    return "-".join([one.source.stem, *marks]) + f".{options.format}"


def alone(one: Printout, folder: Path | None = None) -> Target:
    return Target((folder or one.source.parent) / _name(one), [one], one.options.format)


def separate(items: Sequence[Printout], folder: Path | None) -> tuple[list[Target], list[Problem]]:
    """A file for each item. Items that would write the same file are left out, as problems."""
    by_path: dict[str, list[Target]] = {}
    for one in items:
        target = alone(one, folder)
        place = os.path.join(os.path.realpath(target.path.parent), target.path.name).casefold()
        by_path.setdefault(place, []).append(target)
    problems = [
        Problem(
            "error",
            "same-output",
            f"{series([str(t.items[0].source) for t in same], 'and')} would write the same file",
            "Rename one, or build them to different folders.",
            str(same[0].path),
        )
        for same in by_path.values()
        if len(same) > 1
    ]
    return [same[0] for same in by_path.values() if len(same) == 1], problems


def check_name_is_free(target: Target) -> None:
    """A part of hero.toml may not take the name that belongs to hero-cards.toml."""
    source = target.items[0].source
    if target.is_named or target.path.stem == source.stem:
        return
    for rival in {source.with_stem(target.path.stem), target.path.with_suffix(".toml")}:
        if os.path.isfile(rival):
            message = (
                f"{source.name} cannot be printed here, since this is the name for {rival.name}"
            )
            fix = "Choose another name with -o, or rename one of the two files."
            fail(Spot(str(target.path)), "same-output", message, fix)


def file_of(creature: Creature) -> str:
    return os.path.realpath(creature.definition.where.source.path)


def together(items: Sequence[Printout], path: Path) -> Target:
    """One file for all. A party's members print with it, and not again by themselves."""
    printed: set[str] = set()
    kept = dict(enumerate(items))
    for number, one in sorted(kept.items(), key=lambda pair: pair[1].document.kind != "party"):
        if one.document.kind in ("party", "hero", "npc", "monster"):
            kept[number] = one._replace(
                creatures=[c for c in one.creatures if file_of(c) not in printed]
            )
            printed.update(map(file_of, one.creatures))
    if any(one.options.backs == "duplex" for one in items):
        # One file is printed one way, so all of it must keep in step.
        flip = next(one.options.flip for one in items if one.options.backs == "duplex")
        kept = {
            n: i._replace(options=i.options.changed(backs="duplex", flip=flip))
            for n, i in kept.items()
        }
    return Target(path, list(kept.values()), path.suffix.lower()[1:], is_named=True)
