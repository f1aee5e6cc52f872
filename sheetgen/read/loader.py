"""Loads a file together with everything that it refers to."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeVar, cast

from sheetgen import limits, resources
from sheetgen.choices import DEFAULT_GAME, GAMES
from sheetgen.names import closest, match, series
from sheetgen.problems import Place, Problem, ProblemError, Report, fail
from sheetgen.read import any_entries
from sheetgen.read.bundled import Bundled
from sheetgen.read.catalog import Catalog
from sheetgen.read.identify import check_game, check_kind, kind_of, peek
from sheetgen.read.paths import path_of
from sheetgen.read.references import References
from sheetgen.read.source import check_file, read_source
from sheetgen.schema.any_entries import Unread
from sheetgen.schema.creatures import CreatureEntry, Monster
from sheetgen.schema.entry import Entry
from sheetgen.schema.files import FILES, Encounter, File, Handout, Hero, MonsterFile, Pack, Party
from sheetgen.schema.game import Game
from sheetgen.schema.places import COMMAND_LINE, LooseSource, Source, Where
from sheetgen.schema.spreadsheets import is_spreadsheet
from sheetgen.schema.tables import Context, Rows, Table, read_table
from sheetgen.schema.value_types import Typed

if TYPE_CHECKING:
    from sheetgen.read.spreadsheets.reader import SpreadsheetReader

R = TypeVar("R")


def _how_to_join(game: Game, reference: Typed[str]) -> str:
    """For a file of a bundled game that is wanted in a user's own, which may be a copy of it."""
    try:
        path = Path(os.path.relpath(game.source.path, path_of(reference).parent))
    except ValueError:  # they are on different drives
        path = game.source.path.resolve()
    line = f'system = "{path.as_posix()}"'
    return f"Even a copy is a game of its own. In {reference.value}, write {line}."


class Loaded(NamedTuple):
    """A file's own creatures, and the documents of the members of its party."""

    file: File
    catalog: Catalog
    creatures: Sequence[CreatureEntry] = ()
    members: Sequence["Loaded"] = ()
    things: Sequence[Entry] = ()  # an encounter's loot, or what a shop sells
    cards: Sequence[Entry] = ()  # any others that an encounter hands out


class LooseFiles(NamedTuple):
    """What a spreadsheet that is given by itself cannot say: its game, its packs and its list."""

    system: str | None = None
    packs: Sequence[str] = ()
    as_list: str | None = None


class Loader:
    """Reads each system and pack once, and remembers every path that it tried in `inputs`."""

    def __init__(
        self, bundled: Bundled, templates: Path | None = None, loose: LooseFiles | None = None
    ) -> None:
        self.bundled, self.loose = bundled, loose or LooseFiles()
        self.templates = templates
        self.folders = resources.template_folders(templates)
        self.inputs: set[Path] = set()
        self.sources: list[Source] = []
        self._cache: dict[object, tuple[object, tuple[Problem, ...]]] = {}
        self._open: list[Path] = []
        self._read: dict[Path, Source] = {}
        self._members: set[Path] = set()
        self._monsters: dict[Path, Loaded] = {}
        self._is_game_assumed = False
        self.report = Report()

    def load(self, given: Path | Source, report: Report) -> Loaded:
        """Problems that leave something to check go to `report`; any other is raised."""
        self.report, self._read, self._members, self._monsters = report, {}, set(), {}
        self._is_game_assumed = False
        if isinstance(given, Path) and is_spreadsheet(given):
            return self._loose_spreadsheet(given)
        if isinstance(given, Path):
            return self.document(self.read(given))
        self.sources.append(given)
        return self.document(given)

    @cached_property
    def _spreadsheets(self) -> "SpreadsheetReader":
        from sheetgen.read.spreadsheets.reader import SpreadsheetReader  # few files need it

        return SpreadsheetReader(self.inputs, self.sources, self._rival_games)

    def _rival_games(self) -> Iterable[Game]:
        return map(self.bundled.game, GAMES if self._is_game_assumed else ())

    def _note_what_names_the_game(self, system: object, packs: object) -> None:
        """A bundled pack says its game as plainly as `system` does."""
        named = packs if isinstance(packs, list | tuple) else [packs]
        is_implied = any(match(str(one), self.bundled.pack_games()) for one in named)
        self._is_game_assumed = not (system or is_implied)

    def _things(self, unread: Iterable[Unread], catalog: Catalog) -> list[Entry]:
        return any_entries.resolved(unread, catalog, lambda: self._spreadsheets)

    def _rows_in(
        self, game: Game, cls: type[Table], raw: object, where: Where, context: Context
    ) -> Rows:
        return self._spreadsheets.rows_in(game, cls, raw, where, context)

    def _spreadsheet_as_pack(self, path: Path, game: Game, as_list: str | None = None) -> Pack:
        lists = self._spreadsheets.as_a_pack(path, game, as_list, self.report)
        return self._pack_in(LooseSource(path, {"kind": "pack", **lists}), game)

    def _loose_spreadsheet(self, path: Path) -> Loaded:
        system, packs, as_list = self.loose
        self._note_what_names_the_game(system, packs)
        game = self.game(Typed(system, COMMAND_LINE) if system else None)
        catalog = self.catalog(game, [Typed(pack, COMMAND_LINE) for pack in packs])
        return self._checked(self._filled(self._spreadsheet_as_pack(path, game, as_list), catalog))

    def named(self, system: str | None, packs: Iterable[str]) -> Catalog:
        """The content of a system and some packs that were named on the command line."""
        self.report = Report()
        game = self.game(Typed(system, COMMAND_LINE) if system else None)
        catalog = self.catalog(game, [Typed(pack, COMMAND_LINE) for pack in packs])
        self._checked(Loaded(game.rules, catalog))
        self.report.stop_if_failed()
        return catalog

    def _bundled_packs(self, game: Game) -> list[str]:
        return [pack for pack, of in self.bundled.pack_games().items() if of == game.bundled_as]

    def with_bundled_packs(self, system: str | None, packs: Sequence[str]) -> list[str]:
        """These packs, after any that come with the system."""
        bundled = self._bundled_packs(self.named(system, ()).game)
        return [*(pack for pack in bundled if not match(pack, packs)), *packs]

    def read(self, path: Path, named_at: Place | None = None) -> Source:
        self.inputs.add(path)
        if path not in self._read:
            self._read[path] = read_source(path, named_at)
            self.sources.append(self._read[path])
        return self._read[path]

    def _once(self, key: object, make: Callable[[Report], R]) -> R:
        """Make a thing once, but report its problems to every file that uses it."""
        if key not in self._cache:
            report = Report()
            self._cache[key] = make(report), report.problems
        made, problems = self._cache[key]
        self.report.extend(problems)
        return cast("R", made)

    def _path(self, reference: Typed[str], builtin: Iterable[str] = ()) -> Path:
        path = path_of(reference)
        if path.suffix.lower() != ".toml":
            likely = closest(reference.value, builtin) or list(builtin)
            choices = series([*(f'"{name}"' for name in likely), "the path of a .toml file"])
            what = "a folder, not" if os.path.isdir(path) else "not"
            what = "neither a built-in name nor" if likely and what == "not" else what
            message = f"{reference.value} is {what} a TOML file"
            fail(reference.where, "bad-path", message, f"Write {choices}.")
        self.inputs.add(path)
        check_file(path, reference.where)
        return path

    def _follow(self, reference: Typed[str], *kinds: str) -> Source:
        path = self._path(reference)
        source = self.read(path, reference.where)
        if path.resolve() in self._open:
            loop = [*self._open[self._open.index(path.resolve()) :], path]
            message = f"{path.name} includes itself: {' -> '.join(p.name for p in loop)}"
            fail(reference.where, "loop", message, "Take this reference out.")
        if len(self._open) > limits.REFERENCE_DEPTH:
            message = f"files refer to files more than {limits.REFERENCE_DEPTH} deep, the limit"
            fail(reference.where, "limit", message)
        if (kind := kind_of(source)) not in kinds:
            message = f"{path.name} is of kind {kind}, but this needs kind {series(kinds)}"
            fix = f'If it is one, add kind = "{kinds[0]}" at its top.'
            fail(reference.where, "wrong-kind", message, fix)
        return source

    @contextmanager
    def _inside(self, source: Source) -> Iterator[None]:
        self._open.append(source.path.resolve())
        try:
            yield
        finally:
            self._open.pop()

    def _attempt(self, step: Callable[[], R]) -> R | None:
        try:
            return step()
        except ProblemError as error:
            self.report.extend(error.problems)
            return None

    def game(self, reference: Typed[str] | None) -> Game:
        if name := match(reference.value if reference else DEFAULT_GAME, GAMES):
            return self.bundled.game(name)
        assert reference
        self._path(reference, GAMES)
        return self._game_in(self._follow(reference, "system"))

    def _game_in(self, source: Source) -> Game:
        path = source.path.resolve()
        if resources.is_bundled(path):
            return self.bundled.game(resources.game_of(path))
        return self._once(path, lambda report: Game(source, report, rows_in=self._rows_in))

    def _same_game(self, found: Game, wanted: Game, reference: Typed[str], rule: str) -> None:
        if found is not wanted:
            message = f"{reference.value} is for the system {found.id}, not {wanted.id}"
            is_a_file = reference.value.lower().endswith(".toml")
            if is_a_file and found.bundled_as and not wanted.bundled_as:
                rule += f"\n{_how_to_join(wanted, reference)}"
            fail(reference.where, "mixed-systems", message, rule)

    def _add_pack(self, catalog: Catalog, reference: Typed[str]) -> None:
        game, rule = catalog.game, "A pack serves one game."
        pack_games = self.bundled.pack_games()
        if name := match(reference.value, pack_games):
            self._same_game(self.bundled.game(pack_games[name]), game, reference, rule)
            pack = self.bundled.pack(name)
        elif is_spreadsheet(reference.value):
            check_file(path_of(reference), reference.where)
            pack = self._spreadsheet_as_pack(path_of(reference), game)
        else:
            self._path(reference, list(pack_games))
            source = self._follow(reference, "pack")
            if system := peek(source, "system"):
                self._same_game(self.game(system), game, reference, rule)
            pack = self._pack_in(source, game)
        is_included = kind_of(reference.where.source) == "pack"
        if pack not in catalog.packs:
            with self._inside(pack.where.source):
                for included in pack.packs:
                    self._add_pack(catalog, included)
                catalog.add(pack)
        elif not is_included:
            catalog.add(pack)

    def _pack_in(self, source: Source, game: Game) -> Pack:
        def read(report: Report) -> Pack:
            pack = read_table(Pack, source.data, source.top, game.context(report, self._rows_in))
            return pack.changed(name=pack.name or source.path.stem)

        return self._once((source.path.resolve(), game), read)

    def catalog(self, game: Game, packs: Iterable[Typed[str]]) -> Catalog:
        def hint(section: str, name: str) -> str:
            for pack in self._bundled_packs(game):
                if match(name, (entry.label for entry in self.bundled.pack(pack).lists()[section])):
                    return f'It is in the {pack} pack: add packs = ["{pack}"].'
            return ""

        def from_file(reference: Typed[str]) -> Monster | None:
            return self._attempt(lambda: self._monster(reference, game))

        catalog = Catalog(game, self.report, from_file, hint)
        latest = {reference.value: reference for reference in reversed(list(packs))}
        for reference in reversed(latest.values()):
            self._add_pack(catalog, reference)
        return catalog

    def _monster(self, reference: Typed[str], game: Game) -> Monster:
        path = self._path(reference).resolve()
        if path not in self._monsters:
            self._monsters[path] = self.document(self._follow(reference, "monster", "npc"))
        document = self._monsters[path]
        self._same_game(document.catalog.game, game, reference, "Give both files the same system.")
        monster = document.creatures[0]
        assert isinstance(monster, Monster)
        return monster.changed(base="", file=None, own_files=(*monster.own_files, path))

    def _party(self, references: Iterable[Typed[str]], game: Game | None) -> list[Loaded]:
        members: list[Loaded] = []

        def join(reference: Typed[str]) -> None:
            path = self._path(reference).resolve()
            if path in self._members and path not in self._open:
                message = f"{reference.value} is listed more than once, and is printed once"
                self.report.warning(reference.where, "listed-twice", message)
                return
            source = self._follow(reference, "hero", "npc", "monster", "party")
            self._members.add(path)
            member = self.document(source)
            wanted = game or (members[0] if members else member).catalog.game
            self._same_game(member.catalog.game, wanted, reference, "A party plays one game.")
            members.extend(member.members if isinstance(member.file, Party) else [member])

        for reference in references:
            self._attempt(lambda: join(reference))  # noqa: B023 - called at once
        return members

    def document(self, source: Source) -> Loaded:
        kind = kind_of(source)
        with self._inside(source):
            if kind == "system":
                game = self._game_in(source)
                return self._checked(Loaded(game.rules, self.catalog(game, ())))
            check_kind(source)
            system = peek(source, "system")
            game = self.game(system)
            self._note_what_names_the_game(
                system, source.data.get(match("packs", source.data) or "")
            )
            check_game(source, game, self.bundled)
            if kind == "pack":
                file: File = self._pack_in(source, game)
            else:
                context = game.context(self.report, self._rows_in)
                file = read_table(FILES[kind], source.data, source.top, context)
            if isinstance(file, Party):
                members = self._party(file.members, game if system else None)
                if not file.members and file.sound("members"):
                    self.report.warning(
                        file.at("members"), "no-members", "the party has no members yet"
                    )
                catalog = self.catalog(members[0].catalog.game if members else game, ())
                return Loaded(file, catalog, (), members)
            assert isinstance(file, Hero | MonsterFile | Encounter | Handout | Pack)
            if not file.sound("packs", "system", "kind"):
                self.report.stop_if_failed()
            return self._checked(self._filled(file, self.catalog(game, file.packs)))

    def _filled(
        self, file: Hero | MonsterFile | Encounter | Handout | Pack, catalog: Catalog
    ) -> Loaded:
        if isinstance(file, Hero):
            return Loaded(file, catalog, [catalog.complete(file)])
        if isinstance(file, MonsterFile):
            if not (file.label or file.file) and file.sound("name", "base", "file"):
                self.report.error(file.where, "missing-key", "name is missing", 'Add name = "…".')
            return Loaded(file, catalog, [catalog.resolve(file)])
        if isinstance(file, Encounter):
            if sum(one.count for one in file.monsters) > limits.CREATURES_IN_ENCOUNTER:
                message = f"this is over the limit of {limits.CREATURES_IN_ENCOUNTER:,} creatures"
                fail(file.at("monsters"), "limit", message)
            party = self._party(file.party, catalog.game)
            loot, cards = (self._things(one, catalog) for one in (file.loot, file.cards))
            return Loaded(file, catalog, catalog.resolve_all(file.monsters), party, loot, cards)
        if isinstance(file, Handout):
            return Loaded(file, catalog, things=self._things(file.shop, catalog))
        catalog.add(file)
        own = cast("list[Monster]", catalog.defined_in(file, "monsters"))
        return Loaded(file, catalog, [catalog.complete(one) for one in own])

    def _checked(self, document: Loaded) -> Loaded:
        """Check the names used by a document's creatures, and by the user's packs and system."""
        catalog = document.catalog
        references = References(catalog, self.folders)
        if not catalog.game.bundled_as:
            references.check_game()
        references.check_file(document.file)
        for entry in (*document.creatures, *document.things, *document.cards):
            references.check(entry)
        for section in catalog.game.lists.values():
            for entry in catalog.all(section):
                if section is not Monster and not entry.where.source.is_bundled:
                    references.check(catalog.complete(entry))
        self.inputs.update(references.pictures)
        return document
