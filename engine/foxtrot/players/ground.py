"""Tables about a map that the computer player looks up many thousands of times a turn."""

from functools import cache, lru_cache

from engine.foxtrot.board import Side, Terrain, board_of, turned_east
from engine.foxtrot.hexes import STEPS, Hex, shifted
from engine.foxtrot.masks import Mask, members, ripples, union

_IMPASSABLE = 255


@lru_cache(maxsize=1024)
def walks_to(terrain: Terrain, goal: Mask) -> bytes:
    """By hex, the moves from it to the goal. A crater, or a hex just off the board, is further than any other."""
    board = board_of(terrain)
    walks = bytearray([_IMPASSABLE]) * (100 * (board.width + 2))
    rings = ripples(goal, board.open, board.open)
    for steps, ring in [*enumerate(rings), (board.width, board.open & ~union(rings))]:
        for spot in members(ring):
            walks[spot] = min(steps, _IMPASSABLE - 1)
    return bytes(walks)


@cache
def around(spot: Hex, side: Side) -> tuple[Hex, ...]:
    """Its six neighbours. Red has them in the mirror image of Blue's order, so that ties favour neither."""
    return tuple(shifted(spot, turned_east(side, step)) for step in STEPS)


class FieldsOfFire(dict[Hex, frozenset[Hex]]):
    """For a hex, those that it can fire on. Each is worked out when it is first wanted."""

    def __init__(self, terrain: Terrain, reach: int) -> None:
        self.board, self.reach = board_of(terrain), reach

    def __missing__(self, spot: Hex) -> frozenset[Hex]:
        return self.setdefault(
            spot, frozenset(members(self.board.in_view([spot], self.reach) & self.board.open))
        )


fields_of_fire = lru_cache(maxsize=2)(FieldsOfFire)
