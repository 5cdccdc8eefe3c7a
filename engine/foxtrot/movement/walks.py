"""How far each tank of a group is from each slot of its formation, and which steps bring it nearer.

This is the planner's busiest job, so all slots are searched at once. The few columns that matter are packed
into a short *strip* of bits, and one integer holds a copy of the strip for each slot. Most walks are as long
as the distance, so only those that are longer are read out.
"""

from collections.abc import Sequence
from functools import lru_cache, partial

from engine.foxtrot.board import Board
from engine.foxtrot.hexes import (
    Hex,
    Mask,
    apart,
    crow_flight,
    distance,
    dot,
    length,
    mask_of,
    neighbours,
    ring_of,
    ripples,
)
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


@lru_cache(maxsize=8)
def _packing(width: int, stride: int) -> list[int]:
    """Each hex's bit. Columns slide up one more place in every two, so a step is the same shift everywhere."""
    return [column * stride + row - (column + 1) // 2 for column in range(width + 2) for row in range(100)]


class Walks:
    """The walks that `ripples` would find. The first ground must lie within one hex of the slots and tanks.

    The methods take tanks and slots by their index.
    """

    def __init__(self, slots: Sequence[Hex], spots: Sequence[Hex], board: Board, *grounds: Mask) -> None:
        self._slots, self._spots = slots, spots
        self._width, self._stride = board.width, board.height + 2
        self._bit = bit = _packing(board.width, self._stride)
        tops = range(min(*slots, *spots) // 100 * 100 - 100, max(*slots, *spots) + 101, 100)
        self._origin, self._strip = bit[tops[0]], (len(tops) + 1) * self._stride
        ground = whole = 0
        rows = (1 << board.height + 1) - 2
        for top in tops:
            ground |= (grounds[0] >> top & rows) << bit[top] - self._origin
            whole |= rows << bit[top] - self._origin
        self._rings: list[int] = []
        self._long_ways: dict[int, list[Mask]] = {}
        self._longer: dict[tuple[int, int], int] = {}
        self.strayed = self._search(ground, whole)  # the slots that need more than the first ground
        for index in self.strayed:
            rings = self._long_ways[index] = ripples(1 << slots[index], mask_of(spots), *grounds)
            for tank, spot in enumerate(spots):
                self._longer[tank, index] = FAR if (walk := ring_of(rings, spot)) is None else walk

    def costs(self) -> list[list[int]]:
        """For each tank, each slot's `effort`. The straight distance breaks ties."""
        slots, tables, costs = self._slots, _plain_costs(self._width), []
        for spot in self._spots:
            plain = tables[spot // 100 % 2]
            costs.append([plain[slot - spot] for slot in slots])
        for (tank, slot), walk in self._longer.items():
            costs[tank][slot] = effort(walk) + crow_flight(self._spots[tank], slots[slot])
        return costs

    def moves(self, tank: int, slot: int) -> int:
        return self._longer.get((tank, slot)) or distance(self._spots[tank], self._slots[slot])

    def nearer(self, tank: int, slot: int, walk: int) -> list[Hex]:
        """A tank's neighbours that are one move nearer a slot, the most direct first."""
        if not 1 < walk < FAR:
            return [self._slots[slot]] if walk == 1 else []
        spot = self._spots[tank]
        if slot in self._long_ways:
            return downhill(self._long_ways[slot], walk, spot, self._slots[slot])
        ring, bit, nearer = self._rings[walk - 1], self._bit, []
        start = slot * self._strip - self._origin
        for near in neighbours(spot):
            if ring >> start + bit[near] & 1:
                nearer.append(near)
        if len(nearer) > 1:
            nearer.sort(key=partial(crow_flight, self._slots[slot]))
        return nearer

    def _search(self, ground: int, whole: int) -> list[int]:
        bit, origin, strip, stride = self._bit, self._origin, self._strip, self._stride
        front = start = 0
        for slot in self._slots:
            front |= 1 << start + bit[slot] - origin
            start += strip
        copies = ((1 << start) - 1) // ((1 << strip) - 1)  # the first bit of each
        tanks = [bit[spot] - origin for spot in self._spots]
        unreached, sought = ground * copies & ~front, mask_of(tanks) * copies
        whole *= copies
        # A second search ignores the ground. Whatever it reached a move sooner is a longer walk.
        near, before, slant, rings = front, 0, stride - 1, self._rings
        while front:
            met = front & sought
            late = met & before
            while late:
                late ^= 1 << (top := late.bit_length() - 1)
                self._longer[tanks.index(top % strip), top // strip] = len(rings)
            rings.append(front)
            if not (sought := sought ^ met):
                return []
            # A hexagon is three strokes, one along each pair of its sides.
            front |= front << 1
            front |= front << slant
            front = (front | front >> stride) & unreached
            unreached ^= front
            before = near
            near |= near << 1
            near |= near << slant
            near = (near | near >> stride) & whole
        return [index for index in range(len(self._slots)) if sought >> index * strip & (1 << strip) - 1]
