"""How far each tank of a group is from each slot of its formation, and which steps bring it nearer."""

from collections.abc import Sequence
from functools import lru_cache, partial

from engine.foxtrot.board import Board
from engine.foxtrot.hexes import Hex, apart, crow_flight, distance, dot, length, neighbours
from engine.foxtrot.masks import ManyRipples, Mask, mask_of, only, ring_of, ripples
from engine.foxtrot.movement.routes import downhill

FAR = 200  # the walk to a hex that cannot be reached


def effort(walk: int) -> int:
    """Squared, so that a whole file shifts one hex rather than one tank going the length of it."""
    return 1000 * walk * walk


@lru_cache(maxsize=8)
def _plain_costs(width: int) -> tuple[list[int], list[int]]:
    """From an even and an odd column, the cost of a clear walk. The index is the end less the start."""
    differences = [*range(100 * width), *range(-100 * width, 0)]
    even, odd = (
        [effort(length(by)) + dot(by, by) for by in (apart(each, column) for each in differences)]
        for column in (0, 1)
    )
    return even, odd


class Walks:
    """The walks that `ripples` would find. The first ground must lie within one hex of the slots and tanks.

    The methods take tanks and slots by their index.
    """

    def __init__(self, slots: Sequence[Hex], spots: Sequence[Hex], board: Board, *grounds: Mask) -> None:
        self._slots, self._spots, self._width = slots, spots, board.width
        self._search = ManyRipples(slots, spots, grounds[0], board.height)
        self._detours = dict(self._search.detours)
        self.strayed = self._search.unfinished  # the slots that need more than the first ground
        self._long_ways = {
            slot: ripples(only(slots[slot]), mask_of(spots), *grounds) for slot in self.strayed
        }
        for slot, rings in self._long_ways.items():
            for spot in spots:
                walk = ring_of(rings, spot)
                self._detours[slot, spot] = FAR if walk is None else walk

    def costs(self) -> list[list[int]]:
        """For each tank, each slot's `effort`. The straight distance breaks ties."""
        slots, tables, costs = self._slots, _plain_costs(self._width), []
        for spot in self._spots:
            plain = tables[spot // 100 % 2]
            costs.append([plain[slot - spot] for slot in slots])
        for (slot, spot), walk in self._detours.items():
            costs[self._spots.index(spot)][slot] = effort(walk) + crow_flight(spot, slots[slot])
        return costs

    def moves(self, tank: int, slot: int) -> int:
        spot = self._spots[tank]
        return self._detours.get((slot, spot)) or distance(spot, self._slots[slot])

    def nearer(self, tank: int, slot: int, walk: int) -> list[Hex]:
        """A tank's neighbours that are one move nearer a slot, the most direct first."""
        if not 1 < walk < FAR:
            return [self._slots[slot]] if walk == 1 else []
        spot = self._spots[tank]
        if slot in self._long_ways:
            return downhill(self._long_ways[slot], walk, spot, self._slots[slot])
        nearer = self._search.in_ring(slot, walk - 1, neighbours(spot))
        return sorted(nearer, key=partial(crow_flight, self._slots[slot]))
