"""What happened in a turn. All of it is public, unless the game has fog."""

from typing import Literal

from msgspec import UNSET, Struct, UnsetType

from engine.foxtrot.board import Side
from engine.foxtrot.hexes import Hex
from engine.foxtrot.state import Combat, Order, Speed, Tank

# Why a platoon did not use a move.
Delay = Literal["halted", "arrived", "forming", "enemy", "friends", "occupied", "craters"]


class Roll(Struct, frozen=True):
    tank: Tank
    at: Hex
    die: int
    modifier: int

    @property
    def total(self) -> int:
        return self.die + self.modifier


class Fight(Struct, frozen=True):
    impulse: int
    rolls: tuple[Roll, ...]  # each side's lead comes before its joiners
    destroyed: Tank | None

    def rolls_of(self, side: Side) -> list[Roll]:
        return [roll for roll in self.rolls if roll.tank.side == side]


class Conduct(Struct):
    """One platoon's turn: the order in force, and how it went."""

    side: Side
    letter: str
    order: Order
    speed: Speed  # as it counts this turn, which for a platoon at rest is tactical
    fresh: bool  # ordered this turn, rather than carrying on
    consolidating: bool
    track: list[Hex]  # the way its guide went
    delays: list[Delay] = []

    @property
    def combat(self) -> Combat:
        return self.order.combat


class Feat(Struct, frozen=True):
    """Something done toward an objective, or a reinforcement's arrival."""

    kind: Literal["took_flag", "dropped_flag", "reached_post", "exited", "scored", "arrived"]
    tank: Tank
    at: Hex


class Tally(Struct, frozen=True):
    """Rule 9.6: all that the fog lets everyone know of one side's turn."""

    lost: int
    points: int


Glimpse = tuple[Hex, Hex]  # a contact: where it was seen an impulse before, or NOWHERE, and where it is now


class Events(Struct):
    turn: int  # 0 is set-up
    conduct: list[Conduct] = []
    fights: list[Fight] = []
    feats: list[Feat] = []
    moves: list[list[tuple[Tank, Hex]]] = []  # for each impulse, the tanks that moved and where to
    # Only under fog: each side's contacts as the turn opened, and after each impulse.
    glimpses: dict[Side, list[list[Glimpse]]] | UnsetType = UNSET
    tallies: dict[Side, Tally] | UnsetType = UNSET  # only in a view that hides something

    def losses(self, side: Side) -> int:
        if self.tallies:
            return self.tallies[side].lost
        return sum(1 for fight in self.fights if fight.destroyed and fight.destroyed.side == side)
