"""Distances and regions on the board."""

from collections.abc import Callable, Iterable
from functools import cache

from engine.fortress.components import SPACES, TERRITORIES, Code, Region


def walk(starts: Iterable[Code], passable: Callable[[Code], bool] = lambda _: True) -> dict[Code, int]:
    """The steps to every space that can be reached through passable ones."""
    steps = dict.fromkeys(starts, 0)
    queue = list(steps)
    for code in queue:
        for other in SPACES[code].borders:
            if other not in steps and passable(other):
                steps[other] = steps[code] + 1
                queue.append(other)
    return steps


@cache
def distances(start: Code) -> dict[Code, int]:
    return walk([start])


@cache
def territories_in(region: Region) -> tuple[Code, ...]:
    city = region.at or region.next_to
    if city:
        return tuple(code for code in TERRITORIES if code in SPACES[city].borders or code == region.at)
    core = {
        code
        for code in TERRITORIES
        if region.sector in (None, SPACES[code].sector) and region.feature in (None, *SPACES[code].features)
    }
    return tuple(
        c for c in TERRITORIES if c in core or (region.or_next_to and core.intersection(SPACES[c].borders))
    )
