"""Tables about a map that the computer player looks up many thousands of times a turn."""

from functools import lru_cache

from engine.foxtrot.board import Terrain, board_of
from engine.foxtrot.hexes import Hex
from engine.foxtrot.masks import Mask, members, ripples


@lru_cache(maxsize=32)
def walks_to(terrain: Terrain, goal: Mask) -> dict[Hex, int]:
    """For each open hex, the moves from it to the goal."""
    board = board_of(terrain)
    walks = dict.fromkeys(members(board.open), board.width)
    for steps, ring in enumerate(ripples(goal, board.open, board.open)):
        walks.update(dict.fromkeys(members(ring), steps))
    return walks


class FieldsOfFire(dict[Hex, frozenset[Hex]]):
    """For a hex, those that it can fire on. Each is worked out when it is first wanted."""

    def __init__(self, terrain: Terrain, reach: int) -> None:
        self.board, self.reach = board_of(terrain), reach

    def __missing__(self, spot: Hex) -> frozenset[Hex]:
        return self.setdefault(
            spot, frozenset(members(self.board.in_view([spot], self.reach) & self.board.open))
        )


fields_of_fire = lru_cache(maxsize=2)(FieldsOfFire)
