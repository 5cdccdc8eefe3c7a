"""A Foxtrot position. All of it is public: the only secrets are drafts, and the host keeps those."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from msgspec import UNSET, Struct, UnsetType, field, structs

from engine.foxtrot.board import Board, Side, Terrain, board_of
from engine.foxtrot.hexes import NOWHERE, Hex, Vector
from engine.protocol import Outcome

Speed = Literal["tactical", "strategic"]
Formation = Literal["line", "column", "box"]
Combat = Literal["engage_at_will", "halt_and_engage", "return_fire", "halt_and_return_fire", "evade"]
Facing = Literal["north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"]
Target = Hex | Literal["flag", "exit"] | None  # None is a hold

COMPANY_SIZE = 24
LETTERS = "ABCDE"
UNSTARTED = 9999
EAST: Vector = (2, 0)
FACINGS: dict[Facing, Vector] = {
    "north": (0, -2), "northeast": (1, -1), "east": EAST, "southeast": (1, 1),
    "south": (0, 2), "southwest": (-1, 1), "west": (-2, 0), "northwest": (-1, -1),
}  # fmt: skip
HEXES_A_TURN: dict[Speed, int] = {"tactical": 4, "strategic": 8}
COMBAT_NAMES: dict[Combat, str] = {
    "engage_at_will": "Engage at Will",
    "halt_and_engage": "Halt and Engage",
    "return_fire": "Return Fire",
    "halt_and_return_fire": "Halt and Return Fire",
    "evade": "Evade Engagement",
}


class Tank(NamedTuple):
    side: Side
    letter: str
    number: int

    @property
    def name(self) -> str:
        return f"{self.letter}{self.number}"


tank_named = lru_cache(maxsize=512)(Tank)  # several times quicker than making each anew


class Order(Struct, frozen=True):
    target: Target = None
    speed: Speed = "tactical"
    formation: Formation = "line"
    combat: Combat = "halt_and_engage"
    facing: Facing | UnsetType = (
        UNSET  # unset is not stored, so an order without one is written as it always was
    )


class March(Struct):
    """How far a platoon has got with its order. Hexes here are as `Board.facing_east` gives them."""

    heading: Vector = EAST
    aim: Hex = NOWHERE  # the hex it is making for
    guide: int = 0  # the tank that the others form on
    posts: tuple[Hex, ...] = ()  # where its tanks belong, once it has arrived or holds
    home: tuple[Hex, ...] = ()  # posts that it has lent to a friend, and will go back to
    contested: Hex = NOWHERE  # a hex that it and an enemy keep trying to enter
    settled: bool = False  # it has stood on those posts, so if it is off them it was pushed
    paused: bool = False  # the guide waited for the others on its last move
    under_way: int = 0  # moves since it was last at rest
    nearest: int = UNSTARTED  # the fewest hexes that its guide has had left to go
    stalled: int = 0  # moves since it last got nearer
    gap: Hex = NOWHERE  # the gap at which it has the right of way
    queuing: bool = False  # it is waiting its turn at a gap
    refuge: Hex = NOWHERE  # where it is going, to let another platoon through a gap
    patience: int = 0  # moves left for taking up its posts


class Platoon(Struct):
    tanks: dict[int, Hex]
    order: Order = Order()
    march: March = field(default_factory=March)
    consolidating: bool = False
    has_flag: bool = False  # Capture the Flag: it has reached the enemy's command post


class Company(Struct):
    platoons: dict[str, Platoon] = {}
    score: int = 0
    exited: int = 0

    @property
    def strength(self) -> int:
        return sum(len(platoon.tanks) for platoon in self.platoons.values())


class Position(Struct):
    scenario: str
    terrain: Terrain
    turn_limit: int | None
    min_exit: int
    companies: dict[Side, Company]
    turn: int = 0  # the turn that is open for orders; 0 is set-up
    flag: Hex | None = None
    carrier: Tank | None = None
    outcome: Outcome | None = None

    @property
    def board(self) -> Board:
        return board_of(self.terrain)

    def tanks(self, side: Side) -> Iterator[tuple[Tank, Hex]]:
        """A side's tanks in name order."""
        for letter, platoon in sorted(self.companies[side].platoons.items()):
            for number, spot in sorted(platoon.tanks.items()):
                yield tank_named(side, letter, number), spot

    def platoon(self, tank: Tank) -> Platoon:
        return self.companies[tank.side].platoons[tank.letter]

    def hex_of(self, tank: Tank) -> Hex:
        return self.platoon(tank).tanks[tank.number]

    def remove(self, tank: Tank) -> None:
        platoon = self.platoon(tank)
        del platoon.tanks[tank.number]
        if not platoon.tanks:
            del self.companies[tank.side].platoons[tank.letter]

    def bears_flag(self, side: Side, letter: str) -> bool:
        """In either scenario that has one."""
        carrying = self.carrier is not None and self.carrier[:2] == (side, letter)
        return carrying or self.companies[side].platoons[letter].has_flag

    def aim_of(self, order: Order) -> Hex | None:
        """The one hex that an order makes for just now, if there is one."""
        if order.target == "flag":
            return self.flag
        return order.target if isinstance(order.target, int) else None

    def copy(self) -> "Position":
        companies = {
            side: structs.replace(
                company,
                platoons={
                    letter: structs.replace(p, tanks=dict(p.tanks), march=structs.replace(p.march))
                    for letter, p in company.platoons.items()
                },
            )
            for side, company in self.companies.items()
        }
        return structs.replace(self, companies=companies)


class View(Struct, frozen=True):
    position: Position
    side: Side | None  # None is the public

    @property
    def own(self) -> Side:
        if self.side is None:
            raise ValueError("the public gives no orders")
        return self.side

    @property
    def platoons(self) -> dict[str, Platoon]:
        return self.position.companies[self.own].platoons

    @property
    def free(self) -> list[str]:
        """Rule 6.1: the letters of the platoons that can take an order."""
        return [letter for letter, platoon in self.platoons.items() if not platoon.consolidating]
