"""What one reader may know of a game. Messages and pictures are built from these, and `visible` makes them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from bot.host.core import teams
from bot.host.core.seated import SeatedGame
from db.games import Seat
from engine.protocol import Briefing, Draft, Phase, Review


@dataclass
class GameView(SeatedGame):
    """What anyone may know without a look at the position, so a lobby or a halted game has one too.

    Its `game.shuffle_key` is empty until the game is over.
    """

    shuffle_seal: str


@dataclass
class TurnView(GameView):
    """What anyone may know of the open step."""

    step_id: int
    phase: Phase
    dice_seal: str
    acting: list[Seat]  # those who must be ready before it locks
    ready: list[Seat]

    @property
    def awaited(self) -> list[Seat]:
        return [seat for seat in self.acting if seat not in self.ready]


@dataclass
class SeatView(TurnView):
    """What the player in one seat may know of the open step."""

    reader: Seat
    position: Any  # the game's own view for the reader's side
    events: Any  # what that side saw of the last step, or None
    orders: Draft
    ready_for: int  # for how many steps the reader is ready until contact
    before: Any = None  # the side's view of the last step, where it has been fetched
    secret_briefing: str = ""  # what the scenario tells this side alone
    # The rules can be slow to give these two, so a worker may have asked them already.
    known_review: Review | None = None
    known_briefing: Briefing | None = None

    @cached_property
    def review(self) -> Review:
        return self.known_review or self.rules.review(self.position, self.orders)

    @cached_property
    def briefing(self) -> Briefing:
        return self.known_briefing or self.rules.briefing(self.position)

    @property
    def to_move(self) -> bool:
        return self.reader.side in self.phase.acting

    @property
    def acts(self) -> bool:
        return self.reader in self.acting

    @property
    def is_ready(self) -> bool:
        return self.reader in self.ready

    @property
    def parts(self) -> tuple[str, ...]:
        """The parts of the reader's side that teammates can command this step."""
        return self.hosted.aids.parts(self.position)

    def commanded_by(self, teammate: Seat) -> list[str]:
        return teams.commands(self, teammate, self.parts)


@dataclass(frozen=True)
class StepView:
    """Any step of a game, as one side or the public saw it."""

    id: int
    position: Any
    events: Any  # those that led to it, or None
