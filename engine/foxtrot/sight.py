"""Rule 1.6: which craters block a line of sight."""

from collections import defaultdict
from fractions import Fraction
from functools import cache

from engine.foxtrot.hexes import Hex, Vector, cross, length, shifted, vector

# Stretched so that corners fall on whole numbers, a hex is where a * x + b * y <= limit for all six.
_SIDES = ((0, 1, 1), (0, -1, 1), (1, 1, 2), (1, -1, 2), (-1, 1, 2), (-1, -1, 2))


def in_sight(start: Hex, end: Hex, craters: frozenset[Hex]) -> bool:
    for screen in _screens(vector(start, end)):  # one hex, or two
        if shifted(start, screen[0]) in craters and shifted(start, screen[-1]) in craters:
            return False
    return True


@cache
def _screens(line: Vector) -> tuple[tuple[Vector, ...], ...]:
    """Each hex that the line passes through, and each pair whose shared edge it runs along."""
    reach = length(line)
    by_stretch = defaultdict(list)
    for x in range(min(0, line[0]) - 1, max(0, line[0]) + 2):
        for y in range(min(0, line[1]) - 2, max(0, line[1]) + 3):
            between = (x + y) % 2 == 0 and 0 < length((x, y)) <= reach and (x, y) != line
            near_the_line = abs(cross(line, (x, y))) <= 4 * reach  # a quick way to rule most out
            if between and near_the_line and (stretch := _stretch_inside(line, (x, y))):
                by_stretch[stretch].append((x, y))
    return tuple(tuple(screen) for screen in by_stretch.values())


def _stretch_inside(line: Vector, centre: Vector) -> tuple[Fraction, Fraction] | None:
    """The part of the line that lies in or on a hex, if it is more than a point."""
    enters, leaves = Fraction(0), Fraction(1)
    for a, b, limit in _SIDES:
        rate = 3 * a * line[0] + b * line[1]
        room = limit + 3 * a * centre[0] + b * centre[1]
        if rate > 0:
            leaves = min(leaves, Fraction(room, rate))
        elif rate < 0:
            enters = max(enters, Fraction(room, rate))
        elif room < 0:
            return None
    return (enters, leaves) if enters < leaves else None
