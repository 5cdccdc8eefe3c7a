"""A Foxtrot position. All of it is public, unless the game has fog: then `fog/views.py` hides a part."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from msgspec import UNSET, Struct, UnsetType, field, structs

from engine.foxtrot.board import SIDES, Board, Side, Terrain, board_of, enemy_of
from engine.foxtrot.hexes import NOWHERE, Hex, Vector, dot
from engine.foxtrot.scenario import library
from engine.foxtrot.scenario.values import Force, HouseRules, Reinforcement, Scenario
from engine.protocol import Outcome

Speed = Literal["tactical", "strategic"]
Formation = Literal["line", "column", "box"]
Combat = Literal["engage_at_will", "halt_and_engage", "return_fire", "halt_and_return_fire", "evade"]
Facing = Literal["north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"]
Target = Hex | Literal["flag", "exit"] | None  # None is a hold

CONTACT = "?"  # in a view, the letter of every enemy tank that is seen through fog
UNSTARTED = 9999
EAST: Vector = (2, 0)
FACINGS: dict[Facing, Vector] = {
    "north": (0, -2), "northeast": (1, -1), "east": EAST, "southeast": (1, 1),
    "south": (0, 2), "southwest": (-1, 1), "west": (-2, 0), "northwest": (-1, -1),
}  # fmt: skip
COMBAT_NAMES: dict[Combat, str] = {
    "engage_at_will": "Engage at Will",
    "halt_and_engage": "Halt and Engage",
    "return_fire": "Return Fire",
    "halt_and_return_fire": "Halt and Return Fire",
    "evade": "Evade Engagement",
}
_AUTHORS_RULES = HouseRules()


def nearest_facing(way: Vector) -> Facing:
    return max(FACINGS, key=lambda name: dot(way, FACINGS[name]) / dot(FACINGS[name], FACINGS[name]) ** 0.5)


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


class Knowledge(Struct, frozen=True):
    """Rule 9.2: what a side knows of where the enemy is."""

    contacts: tuple[Hex, ...] = ()
    sightings: tuple[tuple[Hex, int], ...] = ()  # where one was last seen, and in which turn


class Hidden(Struct, frozen=True):
    """What a view says of the part of a company that it does not show."""

    tanks: int
    flags: tuple[Hex, ...] = ()  # where its platoons that have a flag are


class Company(Struct):
    platoons: dict[str, Platoon] = {}
    score: int = 0
    exited: int = 0
    knows: Knowledge | UnsetType = UNSET  # only under fog
    hidden: Hidden | UnsetType = UNSET  # only in a view

    @property
    def strength(self) -> int:
        shown = sum(len(platoon.tanks) for platoon in self.platoons.values())
        return shown + self.hidden.tanks if self.hidden else shown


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
    custom: Scenario | UnsetType = UNSET  # unset for one of the author's, as he wrote it
    quiet: int | UnsetType = UNSET  # turns in a row in which nothing happened; unset if rule 7.9 is off

    @property
    def definition(self) -> Scenario:
        terrain = self.terrain
        return self.custom or library.authors(self.scenario, terrain.width, terrain.height, self.min_exit)

    @property
    def rules(self) -> HouseRules:
        return self.custom.rules if self.custom else _AUTHORS_RULES

    @property
    def fogged(self) -> bool:
        """Whether this is a view that hides something."""
        return any(company.hidden for company in self.companies.values())

    @property
    def viewer(self) -> Side | None:
        """The side that this is seen by, if it is one side's view through fog."""
        seeing = (s for s in SIDES if self.companies[enemy_of(s)].hidden and not self.companies[s].hidden)
        return next(seeing, None)

    def to_come(self, side: Side) -> list[Reinforcement]:
        waves = self.definition.force(side).reinforcements
        return [each for each in waves if self.turn < each.turn <= (self.turn_limit or each.turn)]

    @property
    def board(self) -> Board:
        return board_of(self.terrain)

    def tanks(self, side: Side) -> Iterator[tuple[Tank, Hex]]:
        """A side's tanks in name order."""
        for letter, platoon in sorted(self.companies[side].platoons.items()):
            for number, spot in sorted(platoon.tanks.items()):
                yield tank_named(side, letter, number), spot

    def spots(self, side: Side) -> list[Hex]:
        return [spot for _, spot in self.tanks(side)]

    def enemies_known(self, side: Side) -> list[Hex]:
        """Where a side's view has the enemy, or failing that where it last saw any."""
        known = self.companies[side].knows or Knowledge()
        return self.spots(enemy_of(side)) or [spot for spot, _ in known.sightings]

    def named_platoons(self, side: Side) -> dict[str, Platoon]:
        """None, for a side that the fog hides: its contacts belong to no known platoon."""
        company = self.companies[side]
        return {} if company.hidden else company.platoons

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
    def force(self) -> Force:
        return self.position.definition.force(self.own)

    @property
    def free(self) -> list[str]:
        """Rule 6.1: the letters of the platoons that can take an order."""
        return [letter for letter, platoon in self.platoons.items() if not platoon.consolidating]
