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


@cache
def neighbours(spot: Hex) -> tuple[Hex, ...]:
    return tuple(near for step in STEPS if (near := shifted(spot, step)))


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
    return sum(x - _POINTS[s][0] for s in spots), sum(y - _POINTS[s][1] for s in spots)


def mask_of(spots: Iterable[Hex]) -> Mask:
    mask = 0
    for spot in spots:
        mask |= 1 << spot
    return mask


@lru_cache(maxsize=8192)
def footprint(anchor: Hex, shape: tuple[Vector, ...]) -> Mask:
    return mask_of(shifted(anchor, offset) for offset in shape)


def has(mask: Mask, spot: Hex) -> bool:
    return mask >> spot & 1 == 1


def members(mask: Mask) -> Iterator[Hex]:
    while mask:
        spot = mask.bit_length() - 1
        yield spot
        mask ^= 1 << spot


def widened(mask: Mask) -> Mask:
    """These hexes and all their neighbours."""
    even = mask & _EVEN_COLUMNS
    beside = mask | even << 1 | (mask ^ even) >> 1
    return mask | mask << 1 | mask >> 1 | beside << 100 | beside >> 100


def ripples(start: Mask, until: Mask, *grounds: Mask) -> list[Mask]:
    """The hexes 0, 1, 2... steps from `start`, until all of `until` is reached or nothing more can be.

    The walk keeps to the first ground, and uses each later one only when it can get no further.
    """
    rings, reached = [start], start
    for ground in grounds:
        front, unreached = reached, ground & ~reached
        while until & reached != until and (front := widened(front) & unreached):
            rings.append(front)
            reached |= front
            unreached ^= front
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
    number_at = {spot: number for number, spot in tanks.items()}
    left = set(number_at)
    found = []
    for first in sorted(tanks):
        if tanks[first] in left:
            left.remove(tanks[first])
            group = [tanks[first]]
            for spot in group:
                linked = left & in_link(spot)
                left -= linked
                group += linked
            found.append(dict(sorted((number_at[spot], spot) for spot in group)))
    return found
