"""Loads a file together with everything that it refers to."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple, cast

from sheetgen import limits, resources
from sheetgen.names import match, value_named
from sheetgen.problems import ProblemError, Report, fail
from sheetgen.read import any_entries
from sheetgen.read.bundled import Bundled
from sheetgen.read.catalog import Catalog
from sheetgen.read.following import FileTrail
from sheetgen.read.identify import check_game, check_kind, kind_of, peek
from sheetgen.read.packs import GamesAndPacks, check_same_game
from sheetgen.read.references import References
from sheetgen.schema.any_entries import Unread
from sheetgen.schema.creatures import CreatureEntry, Monster
from sheetgen.schema.entry import Entry
from sheetgen.schema.files import FILES, Encounter, File, Handout, Hero, MonsterFile, Pack, Party
from sheetgen.schema.game import Game
from sheetgen.schema.places import COMMAND_LINE, Source
from sheetgen.schema.spreadsheets import is_spreadsheet
from sheetgen.schema.tables import read_table
from sheetgen.schema.value_types import Typed


class Loaded(NamedTuple):
    """A file's own creatures, and the documents of the members of its party."""

    file: File
    catalog: Catalog
    creatures: Sequence[CreatureEntry] = ()
    members: Sequence[Loaded] = ()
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
        self.templates, self._loose = templates, loose or LooseFiles()
        self.folders = resources.template_folders(templates)
        self._files = FileTrail()
        self._packs = GamesAndPacks(bundled, self._files)
        self.inputs, self.sources = self._files.inputs, self._files.sources
        self._members: set[Path] = set()
        self._monsters: dict[Path, Loaded] = {}
        self._report = Report()

    def load(self, given: Path | Source, report: Report) -> Loaded:
        """Problems that leave something to check go to `report`; any other is raised."""
        self._report, self._members, self._monsters = report, set(), {}
        self._files.start_again()
        self._packs.forget_what_names_the_game()
        if isinstance(given, Source):
            self.sources.append(given)
            return self._document(given)
        if is_spreadsheet(given):
            return self._loose_spreadsheet(given)
        return self._document(self._files.read(given))

    def named(self, system: str | None, packs: Iterable[str]) -> Catalog:
        """The content of a system and some packs that were named on the command line."""
        self._report = Report()
        catalog = self._catalog_named(system, packs)
        self._checked(Loaded(catalog.game.rules, catalog))
        self._report.stop_if_failed()
        return catalog

    def with_bundled_packs(self, system: str | None, packs: Sequence[str]) -> list[str]:
        """These packs, after any that come with the system."""
        bundled = self._packs.bundled_packs(self.named(system, ()).game)
        return [*(pack for pack in bundled if not match(pack, packs)), *packs]

    def _loose_spreadsheet(self, path: Path) -> Loaded:
        system, packs, as_list = self._loose
        self._packs.note_what_names_the_game(system, packs)
        catalog = self._catalog_named(system, packs)
        pack = self._packs.spreadsheet_as_pack(path, catalog.game, self._report, as_list)
        return self._checked(self._filled(pack, catalog))

    def _catalog_named(self, system: str | None, packs: Iterable[str]) -> Catalog:
        game = self._packs.game(Typed(system, COMMAND_LINE) if system else None, self._report)
        return self._catalog(game, [Typed(pack, COMMAND_LINE) for pack in packs])

    def _catalog(self, game: Game, packs: Iterable[Typed[str]]) -> Catalog:
        def from_file(reference: Typed[str]) -> Monster | None:
            return self._attempt(lambda: self._monster(reference, game))

        catalog = Catalog(game, self._report, from_file, partial(self._packs.hint, game))
        self._packs.add_packs(catalog, packs)
        return catalog

    def _attempt[R](self, step: Callable[[], R]) -> R | None:
        try:
            return step()
        except ProblemError as error:
            self._report.extend(error.problems)
            return None

    def _monster(self, reference: Typed[str], game: Game) -> Monster:
        path = self._files.path(reference).resolve()
        if path not in self._monsters:
            self._monsters[path] = self._document(self._files.follow(reference, "monster", "npc"))
        document = self._monsters[path]
        check_same_game(document.catalog.game, game, reference, "Give both files the same system.")
        monster = document.creatures[0]
        assert isinstance(monster, Monster)
        return monster.changed(base="", file=None, own_files=(*monster.own_files, path))

    def _party(self, references: Iterable[Typed[str]], game: Game | None) -> list[Loaded]:
        members: list[Loaded] = []

        def join(reference: Typed[str]) -> None:
            path = self._files.path(reference).resolve()
            if path in self._members and not self._files.is_open(path):
                message = f"{reference.value} is listed more than once, and is printed once"
                self._report.warning(reference.where, "listed-twice", message)
                return
            source = self._files.follow(reference, "hero", "npc", "monster", "party")
            self._members.add(path)
            member = self._document(source)
            wanted = game or (members[0] if members else member).catalog.game
            check_same_game(member.catalog.game, wanted, reference, "A party plays one game.")
            members.extend(member.members if isinstance(member.file, Party) else [member])

        for reference in references:
            self._attempt(partial(join, reference))
        return members

    def _document(self, source: Source) -> Loaded:
        kind = kind_of(source)
        with self._files.inside(source):
            if kind == "system":
                game = self._packs.game_in(source, self._report)
                return self._checked(Loaded(game.rules, self._catalog(game, ())))
            check_kind(source)
            game = self._game_of(source)
            if kind == "pack":
                file: File = self._packs.pack_in(source, game, self._report)
            else:
                context = game.context(self._report, self._packs.rows_in)
                file = read_table(FILES[kind], source.data, source.top, context)
            if isinstance(file, Party):
                return self._with_members(file, game)
            assert isinstance(file, Hero | MonsterFile | Encounter | Handout | Pack)
            if not file.sound("packs", "system", "kind"):
                self._report.stop_if_failed()
            return self._checked(self._filled(file, self._catalog(game, file.packs)))

    def _game_of(self, source: Source) -> Game:
        system = peek(source, "system")
        game = self._packs.game(system, self._report)
        self._packs.note_what_names_the_game(system, value_named("packs", source.data))
        check_game(source, game, self._packs.bundled)
        return game

    def _with_members(self, party: Party, game: Game) -> Loaded:
        """A party that names no game plays that of its first member."""
        members = self._party(party.members, game if party.system else None)
        if not party.members and party.sound("members"):
            self._report.warning(party.at("members"), "no-members", "the party has no members yet")
        catalog = self._catalog(members[0].catalog.game if members else game, ())
        return Loaded(party, catalog, (), members)

    def _things(self, unread: Iterable[Unread], catalog: Catalog) -> list[Entry]:
        return any_entries.resolved(unread, catalog, lambda: self._packs.spreadsheets)

    def _filled(
        self, file: Hero | MonsterFile | Encounter | Handout | Pack, catalog: Catalog
    ) -> Loaded:
        if isinstance(file, Hero):
            return Loaded(file, catalog, [catalog.complete(file)])
        if isinstance(file, MonsterFile):
            if not (file.label or file.file) and file.sound("name", "base", "file"):
                self._report.error(file.where, "missing-key", "name is missing", 'Add name = "…".')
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
