"""What the loader needs of the games and packs that come with sheetgen."""

from collections.abc import Mapping
from typing import Protocol

from sheetgen.schema.files import Pack
from sheetgen.schema.game import Game


class Bundled(Protocol):
    """`games.bundled` is this. It is handed to the loader, which so needs to import no game."""

    def game(self, name: str) -> Game:
        """One of `choices.GAMES`."""

    def pack_games(self) -> Mapping[str, str]:
        """The name of each pack, to that of its game."""

    def pack(self, name: str) -> Pack: ...
