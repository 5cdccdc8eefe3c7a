"""The way that a platoon's guide takes. The whole platoon follows it round the same side of an obstacle."""

from functools import cache

from engine.foxtrot.formations import Shape
from engine.foxtrot.hexes import (
    Hex,
    Mask,
    Vector,
    cross,
    crow_flight,
    dot,
    has,
    mask_of,
    neighbours,
    ripples,
    shifted,
    vector,
)
from engine.foxtrot.movement.unit import Ground, Unit

ROUND_ENEMIES = 6  # extra hexes that a fighting platoon will go; an evading one goes any distance
ROUND_FRIENDS = 3  # any further, and it passes through them instead
_LOOK_AHEAD = 4


def way_to(goal: Mask, start: Hex, unit: Unit, ground: Ground) -> list[Mask] | None:
    """Rings of distance from `goal`, the last of which holds `start`. None if craters cut it off."""
    here = 1 << start
    best = ripples(goal, here, ground.board.open)
    if not best[-1] & here:
        return None
    clear = ground.free
    if ground.enemies & sum(best):
        detour = ripples(goal & clear or goal, here, clear)
        worth_it = unit.order.combat == "evade" or len(detour) <= len(best) + ROUND_ENEMIES
        if detour[-1] & here and worth_it:
            best = detour
        else:
            clear = ground.board.open
    parked = ground.parked & ~mask_of(unit.tanks.values())
    if parked & sum(best):
        detour = ripples(best[0], here, clear & ~parked)
        if detour[-1] & here and len(detour) <= len(best) + ROUND_FRIENDS:
            best = detour
    return best


def next_hexes(way: list[Mask], start: Hex, unit: Unit, shape: Shape, clear: Mask) -> list[Hex]:
    """The guide's next few hexes: of the shortest ways, the one with most room, then the straightest."""
    heading = unit.march.heading

    def astray(spot: Hex) -> int:
        if unit.aim:
            return abs(cross(vector(unit.aim, spot), heading))
        return abs(spot % 100 - start % 100)

    @cache
    def best_from(spot: Hex, left: int) -> tuple[int, int, tuple[Hex, ...]]:
        if left == 0 or left <= len(way) - 1 - _LOOK_AHEAD:
            return 0, 0, ()
        choices = []
        for near in neighbours(spot):
            if has(way[left - 1], near):
                cramped, bent, rest = best_from(near, left - 1)
                # The board's edge is not counted: edging away from it would only bend the march.
                cramped += (mask_of(shifted(near, offset) for offset in shape) & ~clear).bit_count()
                choices.append((cramped, bent + astray(near), (near, *rest)))
        return min(choices)

    return list(best_from(start, len(way) - 1)[2])


def downhill(rings: list[Mask], steps_away: int, spot: Hex, toward: Hex | Vector) -> list[Hex]:
    """The neighbours of `spot` in the next ring in, those that lie most `toward` a hex or direction first."""
    if steps_away == 0:
        return []
    nearer = [near for near in neighbours(spot) if has(rings[steps_away - 1], near)]
    if isinstance(toward, int):
        return sorted(nearer, key=lambda near: crow_flight(near, toward))
    return sorted(nearer, key=lambda near: -dot(vector(spot, near), toward))
