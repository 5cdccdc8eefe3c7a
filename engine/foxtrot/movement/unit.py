"""What the movement planner works with: one side's platoons and ground, in its own terms."""

from dataclasses import dataclass, field

from engine.foxtrot.board import Board
from engine.foxtrot.events import Delay
from engine.foxtrot.hexes import NOWHERE, Hex, Vector
from engine.foxtrot.masks import Mask, mask_of, only, ripples, union
from engine.foxtrot.state import EAST, March, Order


@dataclass(eq=False)
class Unit:
    """A platoon during one impulse."""

    letter: str
    tanks: dict[int, Hex]
    groups: list[dict[int, Hex]]
    order: Order
    march: March
    aim: Hex  # NOWHERE for a hold or an exit
    may_move: bool
    halted: bool
    carrier: int | None = None
    urgent: bool = False  # it is bringing a flag home, so its friends make way
    rally_on: int | None = None  # consolidating: a tank of the group that the others close on
    queuing: bool = False
    refuge: Hex = NOWHERE
    facing: Vector | None = None
    way_out: Vector = EAST  # off the edge that it can leave by
    spots: Mask = field(init=False)
    _rings: list[Mask] = field(default_factory=list, init=False, repr=False)

    def __post_init__(self) -> None:
        self.spots = mask_of(self.tanks.values())

    @property
    def front(self) -> Vector:
        """Rule 4.2: the way that its formation faces."""
        return self.facing or self.march.heading

    @property
    def guide_hex(self) -> Hex:
        return self.tanks[self.march.guide]

    def rings(self, board: Board) -> list[Mask]:
        """Rings of distance from its goal over open ground, out to its furthest tank."""
        if not self._rings:
            self._rings = board.rings_round(self.goal(board), self.spots)
        return self._rings[:]

    def goal(self, board: Board) -> Mask:
        return only(self.aim) if self.aim else board.edges[self.way_out]


@dataclass
class Ground:
    board: Board
    enemies: Mask
    free: Mask  # open, and no enemy on it
    friends: Mask
    parked: Mask = 0  # where friends stand at rest
    _detours: dict[tuple[Mask, Mask], list[Mask]] = field(default_factory=dict, init=False, repr=False)

    def rings_round_enemies(self, goal: Mask, here: Mask) -> list[Mask]:
        """`ripples` over free ground as far as one hex. Platoons often share a goal, and so the search."""
        rings = self._detours.get((goal, self.free), [])
        for steps, ring in enumerate(rings, 1):
            if ring & here:
                return rings[:steps]
        if rings:
            rings += ripples(rings[-1], here, self.free & ~union(rings))[1:]
        else:
            rings = self._detours[goal, self.free] = ripples(goal & self.free or goal, here, self.free)
        return rings[:]


@dataclass
class Intent:
    """What a linked group of tanks would like to do with one move."""

    steps: dict[int, list[Hex]] = field(default_factory=dict)  # useful hexes for each tank, best first
    leaders: tuple[int, ...] = ()  # these move first, and the rest stay linked to them
    anchor: Hex = NOWHERE  # where the guide should be afterwards
    delay: Delay | None = None
    insist: bool = False  # the leaders may change places with their own platoon's tanks
