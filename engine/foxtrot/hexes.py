"""Hex geometry (rule 1.2).

A hex is its number: 804 is column 8, row 4. A vector counts columns across and half-rows down.
"""

from collections.abc import Collection
from functools import cache

Hex = int
Vector = tuple[int, int]

NOWHERE: Hex = 0
STEPS: tuple[Vector, ...] = ((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1))

LIMIT = 100  # columns and rows are numbered below this
_POINTS = [(h // 100, 2 * (h % 100) + (h // 100 % 2 == 0)) for h in range(LIMIT * 100)]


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
    return column * 100 + row if 0 < column < LIMIT and 0 < row < LIMIT else NOWHERE


@cache
def neighbours(spot: Hex) -> tuple[Hex, ...]:
    return tuple(near for step in STEPS if (near := shifted(spot, step)))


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
