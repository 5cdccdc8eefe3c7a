"""Rule 1: the ground, and the fixed places on it."""

from collections.abc import Iterable
from functools import cache, cached_property, lru_cache
from typing import Literal

from msgspec import Struct

from engine.foxtrot.hexes import Hex, Vector, crow_flight, distance
from engine.foxtrot.masks import (
    Mask,
    block,
    has,
    lowest,
    mask_of,
    members,
    only,
    ripples,
    union,
    widened,
    within,
)
from engine.foxtrot.sight import in_sight

Side = Literal["blue", "red"]
SIDES: tuple[Side, Side] = ("blue", "red")
WIDTH, HEIGHT = 31, 21
HOME_COLUMNS = 6
_SHORT_WAY_ROUND = 8


def enemy_of(side: Side) -> Side:
    return "red" if side == "blue" else "blue"


def turned_east(side: Side, way: Vector) -> Vector:
    """A direction in the terms of `Board.facing_east`, and back again."""
    return way if side == "blue" else (-way[0], way[1])


class Terrain(Struct, frozen=True, cache_hash=True):
    """A map as it is stored. The width is odd, so that it has a middle column to mirror about."""

    name: str
    craters: tuple[Hex, ...]
    width: int = WIDTH
    height: int = HEIGHT


class Board:
    """A map with what can be worked out from it once."""

    def __init__(self, terrain: Terrain) -> None:
        self.terrain = terrain
        self.width, self.height = terrain.width, terrain.height
        self.craters = frozenset(terrain.craters)
        self.whole = self.columns(1, self.width)
        self.open = self.whole & ~mask_of(self.craters)
        columns, rows = range(1, self.width + 1), range(1, self.height + 1)
        self.edges: dict[Vector, Mask] = {  # their open hexes, by the way that leads off them
            (2, 0): block(columns[-1:], rows) & self.open,
            (-2, 0): block(columns[:1], rows) & self.open,
            (0, -2): block(columns, rows[:1]) & self.open,
            (0, 2): block(columns, rows[-1:]) & self.open,
        }
        self.east_edge = self.edges[2, 0]
        self.centre = (self.width + 1) // 2 * 100 + (self.height + 1) // 2
        self._approaches: dict[Mask, list[Mask]] = {}
        self._surroundings = cache(lambda gap, steps: union(self.approaches(gap)[: steps + 1]))
        self._rings = lru_cache(maxsize=32)(lambda goal: ripples(goal, self.open, self.open))
        self._reach = cache(lambda spot: widened(widened(only(spot)) & self.open) & self.open)
        self._in_view = lru_cache(maxsize=1024)(self._look_round)
        self._three_moves = lru_cache(maxsize=256)(lambda spot: widened(self._reach(spot)))

    def columns(self, first: int, last: int) -> Mask:
        return block(range(first, last + 1), range(1, self.height + 1))

    def contains(self, spot: Hex) -> bool:
        return 1 <= spot // 100 <= self.width and 1 <= spot % 100 <= self.height

    def is_open(self, spot: Hex) -> bool:
        return has(self.open, spot)

    def mirror(self, spot: Hex) -> Hex:
        return (self.width + 1 - spot // 100) * 100 + spot % 100

    def facing_east(self, side: Side, spot: Hex) -> Hex:
        """A hex as the side would number it if its edge were the west one, and back again.

        Both sides plan in these terms, so no tie-break can favour either (rule 4.6).
        """
        return spot if side == "blue" else self.mirror(spot)

    def all_facing_east(self, side: Side, tanks: dict[int, Hex]) -> dict[int, Hex]:
        if side == "blue":
            return dict(tanks)
        return {number: self.mirror(spot) for number, spot in tanks.items()}

    def seen_by(self, side: Side) -> "Board":
        return self if side == "blue" else self._mirrored

    @cached_property
    def _mirrored(self) -> "Board":
        return Board(
            Terrain(self.terrain.name, tuple(map(self.mirror, self.craters)), self.width, self.height)
        )

    @cached_property
    def gaps(self) -> list[Mask]:
        """The passages one hex wide that have no short way round."""
        narrow = 0
        for spot in members(widened(mask_of(self.craters)) & self.open):
            ground = self.open & ~only(spot)
            around = within(1, spot) & ground
            way_round = ripples(only(lowest(around)), around, ground)[:_SHORT_WAY_ROUND] if around else []
            if around & ~union(way_round):
                narrow |= only(spot)
        found = []
        while narrow:
            found.append(union(ripples(only(lowest(narrow)), narrow, narrow)))
            narrow &= ~found[-1]
        return found

    def approaches(self, gap: Mask) -> list[Mask]:
        """The hexes 0, 1, 2... steps from a gap."""
        if gap not in self._approaches:
            self._approaches[gap] = [*ripples(gap, self.open, self.open), 0, 0][:16]
        return self._approaches[gap]

    def surroundings(self, gap: Mask, steps: int) -> Mask:
        """The hexes within some steps of a gap."""
        return self._surroundings(gap, steps)

    def rings_round(self, goal: Mask, until: Mask) -> list[Mask]:
        """`ripples` over open ground. Platoons keep their goals for many moves, so these are kept."""
        rings = self._rings(goal)
        for steps, ring in enumerate(rings, 1):
            if (met := until & ring) == until:
                return rings[:steps]
            if met:
                until &= ~met
        return rings[:]

    def command_post(self, side: Side) -> Hex:
        return self.facing_east(side, 300 + self.centre % 100)

    def home_columns(self, side: Side) -> tuple[int, int]:
        return (1, HOME_COLUMNS) if side == "blue" else (self.width - HOME_COLUMNS + 1, self.width)

    def home(self, side: Side) -> Mask:
        return self.columns(*self.home_columns(side)) & self.open

    def nearest(self, spot: Hex, among: Mask) -> Hex:
        spots = list(members(among))
        least = min(distances := [distance(spot, near) for near in spots])
        return min(
            (near for near, steps in zip(spots, distances, strict=True) if steps == least),
            key=lambda near: (
                abs(spot // 100 - near // 100),
                crow_flight(spot, near),
                near,
            ),
        )

    @cached_property
    def open_centre(self) -> Hex:
        """A scenario's own ground may have a crater in the middle."""
        return self.centre if self.is_open(self.centre) else self.nearest(self.centre, self.open)

    def in_view(self, spots: Iterable[Hex], steps: int) -> Mask:
        """Rule 1.6: the hexes that are this near one of these, with a clear line to it."""
        return union(self._in_view(spot, steps) for spot in spots)

    def _look_round(self, spot: Hex, steps: int) -> Mask:
        near = within(steps, spot) & self.whole
        if not near & ~self.open:
            return near
        return mask_of(each for each in members(near) if in_sight(spot, each, self.craters))

    def reachable(self, start: Hex) -> Mask:
        return union(ripples(only(start), self.open, self.open))

    def in_easy_reach(self, spot: Hex, without: Mask = 0) -> Mask:
        """The hexes that a tank could drive to in two moves."""
        if not (reach := self._reach(spot)) & without:
            return reach
        ground = self.open & ~without
        return widened(widened(only(spot)) & ground) & ground

    def three_moves_from(self, spot: Hex) -> Mask:
        """The hexes in easy reach, and their neighbours."""
        return self._three_moves(spot)


@lru_cache(maxsize=64)
def board_of(terrain: Terrain) -> Board:
    return Board(terrain)
