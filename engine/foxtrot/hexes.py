"""Hex geometry (rule 1.2).

A hex is its number: 804 is column 8, row 4. A vector counts columns across and half-rows down.
A mask is a set of hexes kept as the bits of one integer, which makes route finding cheap.
"""

from collections.abc import Collection, Iterable, Iterator
from functools import cache, lru_cache

Hex = int
Mask = int
Vector = tuple[int, int]

NOWHERE: Hex = 0
STEPS: tuple[Vector, ...] = ((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1))

_LIMIT = 100
_POINTS = [(h // 100, 2 * (h % 100) + (h // 100 % 2 == 0)) for h in range(_LIMIT * 100)]
# The neighbours of a hex in an even and an odd column, as bits counted from 101 before it.
_AROUND = [sum(1 << 101 + way for way in (-1, 1, -100, 100, -100 + down, 100 + down)) for down in (1, -1)]
_EVEN_COLUMNS = sum((2**100 - 1) << 100 * column for column in range(0, _LIMIT, 2))


def label(spot: Hex) -> str:
    return f"{spot:04d}"


def point(spot: Hex) -> Vector:
    return _POINTS[spot]


def vector(start: Hex, end: Hex) -> Vector:
    (x0, y0), (x1, y1) = _POINTS[start], _POINTS[end]
    return x1 - x0, y1 - y0


def shifted(spot: Hex, by: Vector) -> Hex:
    x, y = _POINTS[spot]
    column, row = x + by[0], (y + by[1]) // 2
    return column * 100 + row if 0 < column < _LIMIT and 0 < row < _LIMIT else NOWHERE


def all_shifted(spot: Hex, offsets: Iterable[Vector]) -> list[Hex]:
    """`shifted` by each, without a call for each."""
    x, y = _POINTS[spot]
    spots = []
    for across, down in offsets:
        column, row = x + across, (y + down) // 2
        spots.append(column * 100 + row if 0 < column < _LIMIT and 0 < row < _LIMIT else NOWHERE)
    return spots


@cache
def neighbours(spot: Hex) -> tuple[Hex, ...]:
    return tuple(near for step in STEPS if (near := shifted(spot, step)))


def ways_into(mask: Mask, spot: Hex) -> tuple[int, ...]:
    """What to add to a hex on the board to get each of its neighbours that lie in a mask."""
    return _ways(mask >> spot - 101 & _AROUND[spot // 100 % 2])


@cache
def _ways(around: Mask) -> tuple[int, ...]:
    return tuple(bit - 101 for bit in members(around))


def apart(difference: int, odd_column: int) -> Vector:
    """The vector from a hex to the one whose number is this much greater, if it is within 49 rows."""
    across, down = divmod(difference + 50, 100)
    return across, 2 * (down - 50) + across % 2 * (1 if odd_column else -1)


def length(by: Vector) -> int:
    across, down = abs(by[0]), abs(by[1])
    return across + (down - across) // 2 if down > across else across


def distance(start: Hex, end: Hex) -> int:
    (x0, y0), (x1, y1) = _POINTS[start], _POINTS[end]
    across, down = abs(x1 - x0), abs(y1 - y0)
    return (across + down) // 2 if down > across else across


def dot(a: Vector, b: Vector) -> int:
    """The true dot product, scaled so that one step has a square of 4."""
    return 3 * a[0] * b[0] + a[1] * b[1]


def cross(a: Vector, b: Vector) -> int:
    return a[0] * b[1] - a[1] * b[0]


def crow_flight(start: Hex, end: Hex) -> int:
    """The squared straight distance, for breaking ties between equally long walks."""
    (x0, y0), (x1, y1) = _POINTS[start], _POINTS[end]
    return 3 * (x1 - x0) * (x1 - x0) + (y1 - y0) * (y1 - y0)


def from_centre(spots: Collection[Hex], to: Hex) -> Vector:
    """The direction from the middle of some hexes to another, at no particular length."""
    x, y = _POINTS[to]
    across = down = 0
    for spot in spots:
        a, b = _POINTS[spot]
        across, down = across + x - a, down + y - b
    return across, down


def mask_of(spots: Iterable[Hex]) -> Mask:
    mask = 0
    for spot in spots:
        mask |= 1 << spot
    return mask


def footprint(anchor: Hex, shape: tuple[Vector, ...]) -> Mask:
    return mask_of(all_shifted(anchor, shape))


@lru_cache(maxsize=1024)
def stencils(shape: tuple[Vector, ...]) -> tuple[tuple[Mask, Mask], int]:
    """A shape's footprint round a hex in an even and an odd column, and the bit that stands for that hex.

    The shape must keep within 49 rows of it.
    """
    middle = 50 - 100 * min(x for x, _ in shape)
    even, odd = (mask_of(middle + 100 * x + (y + lower) // 2 for x, y in shape) for lower in (1, 0))
    return (even, odd), middle


def has(mask: Mask, spot: Hex) -> bool:
    return mask >> spot & 1 == 1


def members(mask: Mask) -> Iterator[Hex]:
    while mask:
        spot = mask.bit_length() - 1
        yield spot
        mask ^= 1 << spot


def widened(mask: Mask) -> Mask:
    """These hexes and all their neighbours. Bits off the board may be set too, and mean nothing."""
    raised = mask | mask >> 1
    beside = raised << 100 | raised >> 100
    # In an even column a hex's neighbours are on its row and the one above; in an odd one, a row lower.
    even = beside & _EVEN_COLUMNS
    return raised | even | (raised | (beside ^ even)) << 1


def within(steps: int, spot: Hex) -> Mask:
    """The hexes this near one, whatever the ground. Some of them may be off the board."""
    disc, middle = _disc(steps, spot // 100 % 2)
    return disc << spot - middle if spot > middle else disc >> middle - spot


@cache
def _disc(steps: int, odd_column: int) -> tuple[Mask, Hex]:
    disc = 1 << (middle := 100 * (steps + (steps + odd_column) % 2) + 50)
    for _ in range(steps):
        disc = widened(disc)
    return disc, middle


def ripples(start: Mask, until: Mask, *grounds: Mask) -> list[Mask]:
    """The hexes 0, 1, 2... steps from `start`, until all of `until` is reached or nothing more can be.

    The walk keeps to the first ground, and uses each later one only when it can get no further.
    """
    rings, reached = [start], start
    for ground in grounds:
        if until & reached == until:
            break
        front, unreached = reached, ground & ~reached
        beyond = until & (ground | reached) != until
        while (beyond or until & unreached) and (front := widened(front) & unreached):
            rings.append(front)
            unreached ^= front
        reached |= ground ^ unreached
    return rings


def ring_of(rings: list[Mask], spot: Hex) -> int | None:
    bit = 1 << spot
    return next((steps for steps, ring in enumerate(rings) if ring & bit), None)


@cache
def in_link(spot: Hex) -> frozenset[Hex]:
    """Rule 2.2: the hexes within two, where a tank leaves no gap wider than one hex."""
    return frozenset(far for near in neighbours(spot) for far in (near, *neighbours(near)))


def groups(tanks: dict[int, Hex]) -> list[dict[int, Hex]]:
    """Rule 2.2: the linked groups of a platoon, in the order of their lowest-numbered tanks."""
    left, in_order = set(tanks.values()), sorted(tanks.items())
    found: list[dict[int, Hex]] = []
    for _, first in in_order:
        if first in left:
            left.remove(first)
            group = [first]
            for spot in group:
                if not left:
                    break
                linked = left & in_link(spot)
                left -= linked
                group += linked
            if len(group) == len(tanks):
                return [dict(in_order)]
            found.append({number: spot for number, spot in in_order if spot in group})
    return found
