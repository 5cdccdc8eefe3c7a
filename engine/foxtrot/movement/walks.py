"""How far each tank of a group is from each slot of its formation, and which steps bring it nearer.

This is the planner's busiest job, so all slots are searched at once. The few columns that matter are packed
into a short *strip* of bits, and one integer holds a copy of the strip for each slot.
"""

from collections.abc import Sequence
from functools import lru_cache, partial

from engine.foxtrot.board import Board
from engine.foxtrot.hexes import Hex, Mask, crow_flight, mask_of, neighbours, ring_of, ripples
from engine.foxtrot.movement.routes import downhill

FAR = 200  # the walk to a hex that cannot be reached


@lru_cache(maxsize=8)
def _packing(width: int, stride: int) -> list[int]:
    """Each hex's bit. Every second column is set back by one, so neighbours are equally far apart everywhere."""
    return [column * stride + row - (column + 1) // 2 for column in range(width + 2) for row in range(100)]


class Walks:
    """The walks that `ripples` would find. The first ground must lie within one hex of the slots and tanks."""

    moves: list[list[int]]  # from each tank, to each slot
    strayed: bool  # some walk had to leave the first ground

    def __init__(self, slots: Sequence[Hex], spots: Sequence[Hex], board: Board, *grounds: Mask) -> None:
        self._slots, self._spots, self._stride = slots, spots, board.height + 2
        self._bit = bit = _packing(board.width, self._stride)
        tops = range(min(*slots, *spots) // 100 * 100 - 100, max(*slots, *spots) + 101, 100)
        self._origin, self._strip = bit[tops[0]], (len(tops) + 1) * self._stride
        ground, rows = 0, (1 << self._stride) - 1
        for top in tops:
            ground |= (grounds[0] >> top & rows) << bit[top] - self._origin
        self._rings: list[int] = []
        self._long_ways: dict[int, list[Mask]] = {}
        self.moves, self.strayed = self._search(slots, ground)
        for index, slot in enumerate(slots if self.strayed else ()):
            if any(moves[index] == FAR for moves in self.moves):
                rings = self._long_ways[index] = ripples(1 << slot, mask_of(spots), *grounds)
                for spot, moves in zip(spots, self.moves, strict=True):
                    moves[index] = FAR if (walk := ring_of(rings, spot)) is None else walk

    def nearer(self, tank: int, slot: int) -> list[Hex]:
        """A tank's neighbours that are one move nearer a slot, the most direct first. Both are given by index."""
        walk, spot = self.moves[tank][slot], self._spots[tank]
        if not 0 < walk < FAR:
            return []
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

    def _search(self, slots: Sequence[Hex], ground: int) -> tuple[list[list[int]], bool]:
        bit, origin, strip, stride = self._bit, self._origin, self._strip, self._stride
        front = start = 0
        for slot in slots:
            front |= 1 << start + bit[slot] - origin
            start += strip
        copies = ((1 << start) - 1) // ((1 << strip) - 1)  # the first bit of each
        tanks = [bit[spot] - origin for spot in self._spots]
        unreached, sought = ground * copies & ~front, mask_of(tanks) * copies
        found, moves = bytearray([FAR]) * start, 0
        while front and sought:
            self._rings.append(front)
            met = front & sought
            sought ^= met
            while met:
                found[top := met.bit_length() - 1] = moves
                met ^= 1 << top
            # A hexagon is three strokes, one along each pair of its sides.
            front |= front << 1
            front |= front << stride - 1
            front = (front | front >> stride) & unreached
            unreached ^= front
            moves += 1
        return [list(found[tank::strip]) for tank in tanks], bool(sought)
