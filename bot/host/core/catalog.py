"""The games on offer."""

from collections.abc import Iterator
from dataclasses import dataclass

from engine.aids import Aids, AnyAids
from engine.players import AnyPlayers, Players
from engine.pointing import AnyPointing, Pointing
from engine.protocol import AnyRules, Settings
from engine.settings import one_of
from engine.text import slug
from engine.umpiring import AnyUmpiring, Umpiring
from render.protocol import Painter, Studio
from render.surveying import Surveyor


@dataclass(frozen=True)
class Hosted:
    rules: AnyRules
    painter: Painter
    umpiring_type: type[AnyUmpiring] = Umpiring
    players_type: type[AnyPlayers] = Players
    aids_type: type[AnyAids] = Aids
    studio: Studio | None = None
    one_board: bool = False  # the sides see the same board as the public, unless a game is double-blind
    card_room: int = 360  # pixels for the words and buttons under the picture on a player's card
    pointing_type: type[AnyPointing] = Pointing
    surveyor: Surveyor | None = None

    @property
    def aids(self) -> AnyAids:
        return self.aids_type(self.rules)

    @property
    def pointing(self) -> AnyPointing:
        return self.pointing_type(self.aids)

    @property
    def players(self) -> AnyPlayers:
        return self.players_type(self.rules)

    @property
    def umpiring(self) -> AnyUmpiring:
        return self.umpiring_type(self.rules)

    def open_book(self, settings: Settings) -> bool:
        """Whether such a game's position, and its orders once they are carried out, are public while it goes on."""
        return self.umpiring.open_book and not self.rules.describe(settings).blind


class Catalog:
    def __init__(self, *games: Hosted) -> None:
        self._games = {game.rules.about.key: game for game in games}

    def __iter__(self) -> Iterator[Hosted]:
        return iter(self._games.values())

    def __getitem__(self, key: str) -> Hosted:
        return self._games[key]

    def named(self, typed: str | None) -> Hosted:
        """A game by its key or title, or the first if none is given. Raises SettingError."""
        if not typed:
            return next(iter(self))
        by_title = {slug(game.rules.about.title): game for game in self}
        return by_title.get(slug(typed)) or self._games[one_of("game", typed, self._games)]
