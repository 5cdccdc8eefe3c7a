"""A game's settings and seats: the part that a whole table and every view of it have in common."""

from dataclasses import dataclass
from functools import cached_property

import msgspec

from bot.host.core.catalog import Hosted
from bot.host.core.clock import Clock
from bot.host.core.terms import Terms
from db.games import NO_SERVER, Game, Seat
from engine.protocol import AnyRules, Description, briefing_key

__all__ = ["Seat", "SeatedGame"]  # fronts may not import the database's modules


@dataclass
class SeatedGame:
    hosted: Hosted
    game: Game
    seats: list[Seat]

    @property
    def rules(self) -> AnyRules:
        return self.hosted.rules

    @property
    def settings(self) -> dict[str, str]:
        return msgspec.json.decode(self.game.settings, type=dict[str, str])

    @cached_property
    def description(self) -> Description:
        return self.rules.describe(self.settings)

    @property
    def public_settings(self) -> dict[str, str]:
        secret = [briefing_key(side.key) for side in self.rules.about.sides]
        return {key: value for key, value in self.settings.items() if key not in secret}

    @property
    def open_book(self) -> bool:
        return self.hosted.open_book(self.settings)

    @cached_property
    def terms(self) -> Terms:
        return msgspec.json.decode(self.game.terms, type=Terms)

    @cached_property
    def clock(self) -> Clock:
        return msgspec.json.decode(self.game.clock, type=Clock)

    @property
    def private(self) -> bool:
        return self.game.guild_id == NO_SERVER

    @property
    def over(self) -> bool:
        return self.game.status in ("finished", "cancelled")

    @property
    def people(self) -> frozenset[int]:
        """Whose work the game's own work counts as, so that nobody gets a larger share by opening more games."""
        return frozenset(seat.user_id or 0 for seat in self.seats if not seat.computer)

    @property
    def needs_review(self) -> bool:
        """Whether the open step's orders wait for the umpire once they are locked."""
        review = self.terms.review if self.terms.umpired else "never"
        return review == "always" or (review == "flagged" and self.clock.flagged)

    def seat(self, seat_id: int | None) -> Seat | None:
        return next((seat for seat in self.seats if seat.id == seat_id), None)

    def seat_of(self, user_id: int) -> Seat | None:
        return next((seat for seat in self.seats if seat.user_id == user_id), None)

    def team(self, seat: Seat) -> list[Seat]:
        """A side's seats. The first is its captain's, and holds the side's orders."""
        return [other for other in self.seats if other.side == seat.side]

    def others(self, seat: Seat) -> list[Seat]:
        return [other for other in self.seats if other.side != seat.side]

    def captain(self, seat: Seat) -> Seat:
        return self.team(seat)[0]

    @property
    def captains(self) -> list[Seat]:
        return [seat for seat in self.seats if seat == self.captain(seat)]
